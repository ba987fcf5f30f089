//! What `ochimono match` prints, as text or as JSON.

use serde::Serialize;

use super::attacks::Attacks;
use super::opponent;
use crate::mods::game::Record;
use crate::rules::{Move, Turn, write_moves};
use crate::text::words::{counted, grouped};

/// The report counts the games with a chain of at least this many links.
const LONG_CHAIN: usize = 10;

#[derive(Serialize)]
pub struct Report {
    format: u32,
    seed: String,
    games: Vec<GameOutcome>,
}

#[derive(Serialize)]
pub struct GameOutcome {
    pub seed: String,
    pub winner: Option<usize>,
    /// The length of a versus game.
    pub frames: Option<u32>,
    /// The rounds that each side has won, with `--first-to`. The other fields are then of the last round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<[usize; 2]>,
    pub boards: Vec<BoardFigures>,
    #[serde(skip)]
    pub attacks: Option<[Attacks; 2]>,
}

#[derive(Serialize)]
pub struct BoardFigures {
    status: &'static str,
    score: i64,
    moves: usize,
    best_chain: usize,
    best_chain_score: i64,
    sent: u64,
    /// The moves of a solo game, as `run` takes them.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
}

impl BoardFigures {
    pub fn of(record: &Record) -> Self {
        let state = &record.state;
        let links_and_points = |turn: &Turn| {
            let points = turn.links().map(|link| link.points()).fold(0, i64::saturating_add);
            (turn.links().count(), points)
        };
        let (best_chain, best_chain_score) =
            record.turns[1..].iter().map(links_and_points).max().unwrap_or_default();
        // The rules count the end of the time as a step, but it is no move of the CPU's.
        let ends = record.turns.iter().filter(|turn| matches!(turn.played, Some(Move::End(..)))).count();
        Self {
            status: state.status.name(),
            score: state.score,
            moves: state.steps() - ends,
            best_chain,
            best_chain_score,
            sent: state.attacks.sent,
            line: None,
        }
    }

    /// The figures, and also the moves.
    pub fn with_moves(record: &Record) -> Self {
        let mut moves = record.line();
        // `run` has no clock, and so no token for running out of time.
        moves.retain(|played| !matches!(played, Move::End(..)));
        Self { line: Some(write_moves(&moves, record.state.settings())), ..Self::of(record) }
    }
}

impl Report {
    pub fn new(seed: String, games: Vec<GameOutcome>) -> Self {
        Self { format: 1, seed, games }
    }

    /// The report in words. `cpus` has each side's entry of `--cpu`.
    pub fn describe(&self, cpus: &[u8]) -> String {
        let mut lines = vec![format!("{}, seed {}", counted(self.games.len(), "game"), self.seed)];
        for (side, &cpu) in cpus.iter().enumerate() {
            let name = match opponent(cpu) {
                Some(opponent) => opponent.name.clone(),
                None => format!("CPU {cpu}"),
            };
            let result = if cpus.len() == 1 { self.survivals() } else { self.wins(side) };
            lines.push(format!("{name}: {result}, {}", self.garbage_sent(side)));
            lines.extend(self.best_chains(side));
            if opponent(cpu).is_some() {
                lines.extend(self.attacks(side));
            }
        }
        lines.join("\n") + "\n"
    }

    /// One side's board in each game.
    fn boards(&self, side: usize) -> impl Iterator<Item = &BoardFigures> {
        self.games.iter().map(move |game| &game.boards[side])
    }

    fn survivals(&self) -> String {
        format!("survived {}", self.boards(0).filter(|board| board.status != "lost").count())
    }

    fn wins(&self, side: usize) -> String {
        let games = self.games.iter().filter(|game| game.winner == Some(side)).count();
        let rounds: Option<usize> = self.games.iter().map(|game| Some(game.wins?[side])).sum();
        match rounds {
            Some(rounds) => format!("won {games} ({})", counted(rounds, "round")),
            None => format!("won {games}"),
        }
    }

    fn garbage_sent(&self, side: usize) -> String {
        let moves: usize = self.boards(side).map(|board| board.moves).sum();
        let sent: u64 = self.boards(side).map(|board| board.sent).sum();
        format!("{}, {:.2} garbage sent a move", counted(moves, "move"), sent as f64 / moves.max(1) as f64)
    }

    /// `None` if most games had no chain.
    fn best_chains(&self, side: usize) -> Option<String> {
        let links = median(self.boards(side).map(|board| board.best_chain)).filter(|&links| links > 1)?;
        let points = grouped(median(self.boards(side).map(|board| board.best_chain_score))?);
        let long = self.boards(side).filter(|board| board.best_chain >= LONG_CHAIN).count();
        Some(format!(
            "  Best chain: a median of {links} links and {points} points; {LONG_CHAIN} links or more in {long}"
        ))
    }

    /// `None` for solo games.
    fn attacks(&self, side: usize) -> Option<String> {
        let mut total = Attacks::default();
        let mut frames = 0;
        for game in &self.games {
            total += game.attacks?[side];
            frames += u64::from(game.frames?);
        }
        Some(format!("  Attacks: {}", total.describe(self.games.len(), frames)))
    }
}

/// The middle value, or the lower of the two middle ones.
fn median<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.get(values.len().checked_sub(1)? / 2).copied()
}

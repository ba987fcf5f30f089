//! Writing down a table's game, and playing one with no window.

use std::sync::Arc;
use std::time::Duration;

use super::seat::{Driver, Seat};
use super::table::Table;
use super::versus::Stage;
use crate::format::level::Level;
use crate::format::replay::{self, MAX_FRAMES, Replay, Side};
use crate::game::Failure;
use crate::problem::Problem;
use crate::rules::{Move, Overrides};
use crate::script::Script;

/// How long a game may go on after its last recorded move: far more than the longest chain takes to show.
const AFTERMATH: u32 = 100_000;

impl Table {
    /// Plays a recorded round by itself.
    pub fn replaying(level: &Arc<Level>, scripts: &[Script], round: &replay::Round) -> Self {
        let mut table =
            Self::driven(level, &round.seed, scripts, |side| Driver::Line(round.sides[side].moves.clone()));
        table.start();
        table
    }

    /// Whether a round has been decided, or every board's game has ended.
    pub fn is_over(&self) -> bool {
        self.stage().map_or(self.seats.iter().all(|seat| seat.result().is_some()), |stage| {
            matches!(stage, Stage::Over { .. })
        })
    }

    pub fn winner(&self) -> Option<usize> {
        if let Some(Stage::Over { winner, .. }) = self.stage() { winner } else { None }
    }

    /// Steps as fast as the threads allow, for up to `frames` or until it is over.
    pub fn rush(&mut self, frames: u32) -> Result<(), Failure> {
        let patience = std::mem::replace(&mut self.patience, Duration::from_millis(50));
        let mut left = frames;
        while self.failure().is_none()
            && !self.is_paused()
            && (!self.is_ready() || left > 0 && !self.is_over())
        {
            if self.is_ready() && left > 0 {
                self.step(0);
                left -= 1;
            }
        }
        self.patience = patience;
        match self.failure() {
            None if self.is_paused() => Err(Failure::Move("a move cannot be played".into())),
            failure => failure.map_or(Ok(()), Err),
        }
    }

    fn failure(&self) -> Option<Failure> {
        self.seats.iter().find_map(|Seat { session, .. }| {
            session.problem().cloned().map(Failure::Level).or(session
                .faults()
                .first()
                .cloned()
                .map(Failure::Mod))
        })
    }

    /// The game so far, as a replay holds it.
    pub fn round_record(&self) -> Option<replay::Round> {
        let side = |seat: &Seat| {
            let record = seat.session.record()?;
            Some(Side {
                moves: record.moves(),
                score: record.state.score,
                status: record.state.status.name().into(),
            })
        };
        let sides = self.seats.iter().map(side).collect::<Option<_>>()?;
        Some(replay::Round {
            seed: self.seats[0].session.recipe().seed.clone(),
            winner: self.winner(),
            sides,
        })
    }

    /// The text of a replay of these rounds, under this table's level and mods.
    pub fn replay_text(&self, rounds: Vec<replay::Round>) -> Result<String, Problem> {
        let session = &self.seats[0].session;
        let (mut level, scripts) = (Level::clone(&session.recipe().level), &session.recipe().scripts);
        level.mods = scripts.iter().map(|script| script.name.clone()).collect();
        level.scripts = scripts.iter().map(|script| (script.name.clone(), script.text.to_string())).collect();
        level.title = level.name().to_owned();
        let mods = session.record().into_iter().flat_map(|record| &record.mods);
        let from_mods: Overrides = mods.flat_map(|info| info.manifest.settings.clone()).collect();
        Replay { level, rounds }.write(&from_mods)
    }
}

/// Plays a recorded round again, garbage and all, and says how it differs from its record, if it does.
pub fn verify(
    level: &Arc<Level>,
    scripts: &[Script],
    round: &replay::Round,
) -> Result<Option<String>, Failure> {
    let moves = round.sides.iter().flat_map(|side| &side.moves);
    // A puzzle's moves have no frames, and are shown at a pace of their own.
    let frames = moves.clone().filter_map(|played| played.frame()).max().unwrap_or(0);
    let mut table = Table::replaying(level, scripts, round);
    match table
        .rush((frames + AFTERMATH).saturating_add(1000 * moves.count() as u32).min(MAX_FRAMES + AFTERMATH))
    {
        Ok(()) | Err(Failure::Move(_)) => {}
        Err(failure) => return Err(failure),
    }
    let Some(found) = table.round_record() else { return Ok(Some("it does not start".into())) };
    let difference = |(number, (found, recorded)): (usize, (&Side, &Side))| {
        // Only between two boards does the frame of a move make a difference.
        let agree = |(a, b): &(&Move, &Move)| a == b || table.round.is_none() && a.at(0) == b.at(0);
        let (board, same) = (number + 1, found.moves.iter().zip(&recorded.moves).take_while(agree).count());
        if same < found.moves.len().max(recorded.moves.len()) {
            Some(format!("board {board} leaves its record at move {}", same + 1))
        } else if (found.score, &found.status) != (recorded.score, &recorded.status) {
            let [found, recorded] =
                [found, recorded].map(|side| format!("{} with {} points", side.status, side.score));
            Some(format!("board {board} ends {found}, but the record says {recorded}"))
        } else {
            None
        }
    };
    let other_winner =
        (found.winner != round.winner).then(|| "it has another winner than the record says".into());
    Ok(found.sides.iter().zip(&round.sides).enumerate().find_map(difference).or(other_winner))
}

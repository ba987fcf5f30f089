//! A finished game or match as TOML: its level with the mods' sources, its seeds and its moves.

mod media;
mod moves;
mod old_mods;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Spanned;

pub use media::{leave_out_media, separate_media};
pub use moves::timed_move;
pub use old_mods::OLD_MOD_MARK;

use super::level;
use super::saved::SavedToml;
use super::text::Lines;
use crate::rules::level::Level;
use crate::rules::saved::SavedData;
use crate::rules::{Loss, Mode, Move, Overrides};
use crate::text::Problem;
use crate::text::words::{clip, counted};

/// The format that is written. Each older one can be read.
const FORMAT: u32 = 3;

/// The longest game, which is a day of play. It bounds the time that checking a replay takes.
pub const MAX_FRAMES: u32 = 24 * 60 * 60 * 60;

/// A recorded game or match.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The level, carrying every mod that ran.
    pub level: Level,
    /// At least one round, and outside versus just one.
    pub rounds: Vec<Round>,
}

/// One game on each of a level's boards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub seed: String,
    /// The index of the side that won a versus round.
    pub winner: Option<usize>,
    pub sides: Vec<Side>,
    /// Each mod's `game.saved` at the start, by the mod's name. An empty one is left out.
    pub saved: SavedData,
    /// Whether the round ends as soon as either board runs out of time, even during the other's chain.
    /// Only versus rounds of format 1 do.
    pub cuts_off: bool,
}

/// The game on one board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub moves: Vec<Move>,
    pub score: i64,
    /// `playing`, `won` or `lost`.
    pub status: String,
    /// Only a person's timed game of tetrominoes has these, and older replays never do.
    pub keys: Option<KeyCounts>,
}

/// What a player has pressed in a game of tetrominoes. Unlike all else, this does not follow from the moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyCounts {
    /// Every press of a key that steers, drops or holds. A key that stays down is one press.
    pub presses: u32,
    /// The shifts and turns beyond the fewest that each piece needed.
    pub faults: u32,
}

impl KeyCounts {
    pub fn plus(self, other: Self) -> Self {
        Self {
            presses: self.presses.saturating_add(other.presses),
            faults: self.faults.saturating_add(other.faults),
        }
    }
}

/// The one key that every format has.
#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// The file as serde sees it. `T` is `String` for writing, and [`Located`] for reading.
#[derive(Serialize, Deserialize)]
struct File<T> {
    format: u32,
    level: T,
    round: Vec<RoundTable<T>>,
}

#[derive(Serialize, Deserialize)]
struct RoundTable<T> {
    seed: T,
    winner: Option<usize>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    saved: BTreeMap<String, SavedToml>,
    board: Vec<BoardTable<T>>,
}

#[derive(Serialize, Deserialize)]
struct BoardTable<T> {
    status: String,
    score: i64,
    moves: T,
    keys: Option<KeyCounts>,
}

/// A string with its place in the file.
type Located = Spanned<String>;

/// How many rounds each side of a match has won, given the winner of each round.
pub fn round_wins(winners: impl Iterator<Item = Option<usize>> + Clone) -> [usize; 2] {
    [0, 1].map(|side| winners.clone().filter(|&winner| winner == Some(side)).count())
}

impl Replay {
    /// The text of its file. `from_mods` sizes the boards whose level leaves that to a mod.
    pub fn write(&self, from_mods: &Overrides) -> Result<String, Problem> {
        self.write_with(level::write(&self.level, from_mods))
    }

    /// Like [`Self::write`], with its level as [`level::write_compact`] writes it.
    pub fn write_compact(&self) -> Result<String, Problem> {
        self.write_with(level::write_compact(&self.level))
    }

    fn write_with(&self, level: String) -> Result<String, Problem> {
        let board = |side: &Side| BoardTable {
            status: side.status.clone(),
            score: side.score,
            moves: moves::write(&side.moves),
            keys: side.keys,
        };
        let round = |round: &Round| RoundTable {
            seed: round.seed.clone(),
            winner: round.winner,
            saved: round.saved.iter().map(|(name, table)| (name.clone(), SavedToml(table.clone()))).collect(),
            board: round.sides.iter().map(board).collect(),
        };
        File { format: FORMAT, level, round: self.rounds.iter().map(round).collect() }.to_text()
    }

    /// Reads a replay of any format. `name` is what messages call the file.
    pub fn read(name: &str, text: &str) -> Result<Self, Problem> {
        let reader = Reader { name, lines: Lines::new(text) };
        if reader.parse::<Version>(text)?.format > FORMAT {
            return Err(Problem::in_file(name, t!("this replay was made by a newer version of Ochimono")));
        }
        let file: File<Located> = reader.parse(text)?;
        let (level, _warnings) = level::read(name, file.level.get_ref()).map_err(|problem| {
            reader.problem(&file.level, t!("in its level: %{cause}", cause = problem.cause))
        })?;
        let rounds = file.round.iter().map(|round| reader.round(round, &level));
        let mut replay = Self { rounds: rounds.collect::<Result<_, _>>()?, level };
        if replay.rounds.is_empty() {
            return Err(Problem::in_file(name, t!("this replay has no round")));
        }
        replay.upgrade_from(file.format);
        Ok(replay)
    }

    /// Makes a replay of an older format play as it was recorded.
    fn upgrade_from(&mut self, format: u32) {
        if format < 3 {
            old_mods::mark(&mut self.level);
        }
        if format < 2 && self.level.mode() == Mode::Versus {
            let ran_out_of_time =
                |side: &Side| matches!(side.moves.last(), Some(Move::End(Loss::OutOfTime, _)));
            for round in &mut self.rounds {
                round.cuts_off = round.sides.iter().any(ran_out_of_time);
            }
        }
    }
}

impl File<String> {
    fn to_text(&self) -> Result<String, Problem> {
        toml::to_string(self).map_err(|error| Problem::in_file(t!("the replay"), error))
    }
}

/// Turns a file's tables into a replay's parts, and gives each fault its line.
struct Reader<'a> {
    name: &'a str,
    lines: Lines,
}

impl Reader<'_> {
    fn parse<T: serde::de::DeserializeOwned>(&self, text: &str) -> Result<T, Problem> {
        toml::from_str(text).map_err(|error| {
            let line = error.span().map(|span| self.lines.at(span.start));
            Problem::new(self.name, line, t!("this is not a replay: %{error}", error = error.message()))
        })
    }

    fn problem(&self, at: &Located, cause: String) -> Problem {
        Problem::new(self.name, Some(self.lines.at(at.span().start)), cause)
    }

    fn round(&self, table: &RoundTable<Located>, level: &Level) -> Result<Round, Problem> {
        let wanted = level.sides().len();
        if table.board.len() != wanted {
            let count = counted(table.board.len(), "board");
            let cause = t!("this round has %{count}, but the level has %{wanted}", wanted, count);
            return Err(self.problem(&table.seed, cause));
        }
        let sides = table.board.iter().map(|board| self.side(board)).collect::<Result<_, _>>()?;
        let saved = table.saved.iter().map(|(name, saved)| (name.clone(), saved.0.clone())).collect();
        Ok(Round { seed: table.seed.get_ref().clone(), winner: table.winner, sides, saved, cuts_off: false })
    }

    fn side(&self, table: &BoardTable<Located>) -> Result<Side, Problem> {
        let read = |token| {
            let cause = || t!("`%{token}` is not a move", token = clip(token, 20));
            timed_move(token, 0).ok_or_else(|| self.problem(&table.moves, cause()))
        };
        let moves = table.moves.get_ref().split_whitespace().map(read).collect::<Result<_, _>>()?;
        Ok(Side { moves, score: table.score, status: table.status.clone(), keys: table.keys })
    }
}

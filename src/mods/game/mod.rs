//! Plays moves under a level's mods. A game is its level, its mods and its moves, and everything else is derived
//! by playing them.
//!
//! | Type | For |
//! |---|---|
//! | [`Session`] | The window, which never waits. It also has undo and reload |
//! | [`Game`] | The command line, which waits for each move |
//! | [`Engine`] | Code that is already inside a job |
//! | [`Stepper`] | Code inside a job that looks ahead, and so plays many moves from one position |

mod engine;
mod inspection;
mod mod_tests;
mod runner;
mod session;
mod setup;
mod solution;
mod stepper;
mod test_level;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use engine::Engine;
pub use inspection::{Inspect, inspect};
pub use mod_tests::run_mod_tests;
pub use runner::Game;
pub use session::{Session, Update};
pub use solution::{Proof, play_solution};
pub use stepper::{Position, Stepper};

use crate::formats::replay::Round;
use crate::host::{JobError, random_number};
use crate::mods::lua::{Fault, ModInfo, Script};
use crate::mods::media::Skin;
use crate::rules::level::Level;
use crate::rules::saved::SavedData;
use crate::rules::{Mode, Move, Note, State, Turn};
use crate::text::Problem;

/// All that decides one board's game, except its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameConfig {
    pub level: Arc<Level>,
    pub board: usize,
    pub seed: String,
    pub scripts: Vec<Script>,
}

impl GameConfig {
    /// The game on one of the level's [sides](Level::sides).
    pub fn of_side(level: &Arc<Level>, side: usize, seed: &str, scripts: &[Script]) -> Self {
        let match_side = if level.mode().has_rival() { side } else { 0 };
        let scripts = scripts.iter().map(|script| Script { side: match_side, ..script.clone() }).collect();
        Self { level: level.clone(), board: level.sides()[side], seed: seed.to_owned(), scripts }
    }

    /// The game on one side of a recorded round.
    pub fn of_round(level: &Arc<Level>, side: usize, round: &Round, scripts: &[Script]) -> Self {
        Self::of_side(level, side, &round.seed, &Script::starting_from(scripts, &round.saved))
    }

    /// What each mod's `game.saved` starts with, by the mod's name. An empty one is left out.
    pub fn saved(&self) -> SavedData {
        let with_data = self.scripts.iter().filter(|script| !script.saved.is_empty());
        with_data.map(|script| (script.name.clone(), script.saved.clone())).collect()
    }

    /// The skin of the mods that are running. Those of the game take the place of the player's overlays.
    pub fn skin(&self, record: &Record) -> Skin {
        let mut mods: Vec<_> = record.mods.iter().collect();
        mods.sort_by_key(|info| !self.is_overlay(&info.name));
        Skin::layered(mods.into_iter().map(|info| &info.manifest.skin))
    }

    /// Whether the mod with this name is an overlay: see [`Script::is_overlay`].
    pub fn is_overlay(&self, name: &str) -> bool {
        self.scripts.iter().any(|script| script.is_overlay && script.name == name)
    }

    /// The level, carrying the source of every mod that runs.
    pub fn level_with_mods(&self) -> Level {
        let scripts = self.scripts.iter().filter(|script| script.is_of_the_game());
        Level {
            title: self.level.name().to_owned(),
            mods: scripts.clone().map(|script| script.name.clone()).collect(),
            scripts: scripts.map(|script| (script.name.clone(), script.source())).collect(),
            ..Level::clone(&self.level)
        }
    }
}

/// The level's own seed, or else a new one. A puzzle never draws one, so that its solution
/// holds even under a mod that rolls dice.
pub fn seed_for(level: &Level) -> String {
    if !level.seed.is_empty() || level.mode() == Mode::Puzzle {
        return level.seed.clone();
    }
    new_seed()
}

/// A seed that is different each time.
pub fn new_seed() -> String {
    format!("{:08x}", random_number())
}

/// A game so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub state: State,
    /// The opening, then a turn for each move.
    pub turns: Vec<Turn>,
    /// The running mods, in order.
    pub mods: Vec<ModInfo>,
    /// Each mod's `game.saved` after the last turn, by the mod's name.
    pub saved: SavedData,
    /// If the game was played again and one of its moves was no longer legal, why not.
    pub cut_short: Option<String>,
}

impl Record {
    fn push(&mut self, state: State, turn: Turn, saved: SavedData) {
        self.state = state;
        self.saved = saved;
        self.cut_short = None;
        self.turns.push(turn);
    }

    /// The moves as they were played.
    pub fn moves(&self) -> Vec<Move> {
        self.turns.iter().filter_map(|turn| turn.played).collect()
    }

    /// The moves as solutions write them.
    pub fn line(&self) -> Vec<Move> {
        self.turns.iter().filter_map(|turn| turn.usual).collect()
    }

    /// The mods' warnings, and what they printed as their files ran.
    pub fn loading_notes(&self) -> impl Iterator<Item = Note> + '_ {
        self.mods.iter().flat_map(|info| {
            let warnings = info.warnings.iter().map(|warning| Note::Warn(warning.to_string()));
            warnings.chain(info.console.iter().cloned())
        })
    }
}

/// Why a game cannot start or go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Level(Problem),
    Mod(Fault),
    /// Why a move is not legal. The game can go on with another.
    Move(String),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Mod(fault)
    }
}

impl From<JobError> for Failure {
    fn from(error: JobError) -> Self {
        Self::Mod(error.into())
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Level(problem) | Self::Mod(Fault { problem, .. }) => problem.fmt(f),
            Self::Move(cause) => cause.fmt(f),
        }
    }
}

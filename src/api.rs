//! The types that other Rust programs see. They are opaque, so that the insides can change.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use crate::ai::solver::{Limits, Solver, check_searchable};
use crate::host::all_cores;
use crate::host::clock::Stopwatch;
use crate::mods::game::{self, GameConfig, seed_for};
use crate::mods::lua::Script;
use crate::rules;
use crate::store::{Input, LevelFile, Place, Store};

/// Bad input or a failing mod. It displays as the file, the line and the cause.
#[derive(Debug)]
pub struct Error(String);

impl Error {
    fn of(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

/// A level, with the mods that it names.
#[derive(Clone, Debug)]
pub struct Level {
    file: LevelFile,
    scripts: Vec<Script>,
}

impl Level {
    /// Reads a level's file, a share link, or the bundled level of that name.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::with_mods(Input::find(path.as_ref()).and_then(|input| input.level()).map_err(Error::of)?)
    }

    /// Reads a level from TOML.
    pub fn parse(toml: &str) -> Result<Self, Error> {
        Self::with_mods(LevelFile::parse("<level>", Place::Nowhere, toml.as_bytes()).map_err(Error::of)?)
    }

    /// Counts the solutions of the first board under the level's mods, on all cores, and lists the
    /// first 20. It stops at `timeout` with what it has found.
    pub fn solve(&self, timeout: Duration) -> Result<Solutions, Error> {
        check_searchable(&self.config()).map_err(Error::of)?;
        let settings = *Game::new(self)?.0.record.state.settings();
        let stopwatch = Stopwatch::start();
        let mut solver = Solver::start(&self.config(), Limits::all(20), all_cores());
        let tally = loop {
            match solver.poll(Duration::from_millis(20)) {
                Some(result) => break result.map_err(Error::of)?,
                None if stopwatch.elapsed() > timeout => break solver.findings().tally(),
                None => {}
            }
        };
        let listed = tally.lines.iter().map(|line| rules::write_moves(line, &settings)).collect();
        Ok(Solutions { count: tally.count, complete: tally.complete, listed })
    }

    fn config(&self) -> GameConfig {
        let level = self.file.level.clone();
        GameConfig { seed: seed_for(&level), level, board: 0, scripts: self.scripts.clone() }
    }

    fn with_mods(file: LevelFile) -> Result<Self, Error> {
        let scripts = Store::of_user().scripts_of(&file.level, &file.place).map_err(Error::of)?;
        Ok(Self { file, scripts })
    }
}

/// What [`Level::solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// How many were found.
    pub count: u64,
    /// Whether that is all there are.
    pub complete: bool,
    /// The first ones, as [`Game::play`] takes them.
    pub listed: Vec<String>,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It waits for a move.
    Playing,
    /// Every goal was met.
    Won,
    /// The board topped out, or a puzzle's queue ran out.
    Lost,
}

/// A game on a level's first board.
pub struct Game(game::Game);

impl Game {
    /// Loads the level's mods and plays its opening.
    pub fn new(level: &Level) -> Result<Self, Error> {
        game::Game::start(level.config()).map(Self).map_err(Error::of)
    }

    /// Plays moves such as `"3N 34 --"`, up to the first that fails.
    ///
    /// After an illegal move the game can go on. After a mod has failed it cannot.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        self.0.play_text(moves).map_err(Error::of)
    }

    /// The total so far, mods included.
    pub fn score(&self) -> i64 {
        self.0.record.state.score
    }

    /// Whether the game is won, lost or still going.
    pub fn status(&self) -> Status {
        match self.0.record.state.status {
            rules::Status::Playing => Status::Playing,
            rules::Status::Won => Status::Won,
            rules::Status::Lost(_) => Status::Lost,
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("status", &self.status())
            .field("score", &self.score())
            .finish_non_exhaustive()
    }
}

//! The types that other Rust programs see. They are opaque, so that the insides can change.

use std::fmt;
use std::path::Path;

use crate::game::{self, Recipe, seed_for};
use crate::rules;
use crate::script::Script;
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
    /// Reads a level's file, or the bundled level of that name.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::with_mods(Input::find(path.as_ref()).and_then(|input| input.level()).map_err(Error::of)?)
    }

    /// Reads a level from TOML.
    pub fn parse(toml: &str) -> Result<Self, Error> {
        Self::with_mods(LevelFile::parse("<level>", Place::Nowhere, toml.as_bytes()).map_err(Error::of)?)
    }

    fn with_mods(file: LevelFile) -> Result<Self, Error> {
        let scripts = Store::of_user().scripts_of(&file.level, &file.place).map_err(Error::of)?;
        Ok(Self { file, scripts })
    }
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
        let (level, scripts) = (level.file.level.clone(), level.scripts.clone());
        let recipe = Recipe { seed: seed_for(&level), level, board: 0, scripts };
        game::Game::start(recipe).map(Self).map_err(Error::of)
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

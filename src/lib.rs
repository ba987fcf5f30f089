//! Ochimono is a falling-block puzzle game with a board editor and Lua mods.
//!
//! The library is the program itself, [`main`], and a small way to play levels from Rust:
//!
//! ```
//! use ochimono::{Game, Level, Status};
//!
//! let level = Level::parse(
//!     "[[goal]]
//!      kind = 'clear'
//!      [[board]]
//!      queue = [[4, 4]]
//!      cells = [[4, 4, 0, 0, 0, 0]]",
//! )?;
//! let mut game = Game::new(&level)?;
//! game.play("3N")?;
//! assert_eq!((game.status(), game.score()), (Status::Won, 2140));
//! # Ok::<(), ochimono::Error>(())
//! ```

// Much of the core is there for the window alone.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod cli;
mod editor;
mod format;
mod game;
mod problem;
mod puzzle;
mod realtime;
mod rules;
mod script;
mod search;
mod start;
mod store;
#[cfg(feature = "gui")]
mod ui;
mod words;

pub use api::{Error, Game, Level, Status};

/// Runs the command line that the process was given.
pub fn main() -> std::process::ExitCode {
    cli::main()
}

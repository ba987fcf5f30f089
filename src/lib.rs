//! Ochimono is a falling-block puzzle game with a board editor and Lua mods.
//!
//! The library is the program itself, [`main`], and a small way to play and solve levels from Rust:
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
//! let solutions = level.solve(std::time::Duration::from_secs(60))?;
//! assert_eq!((solutions.count, solutions.complete), (6, true));
//! game.play(&solutions.listed[0])?;
//! assert_eq!((game.status(), game.score()), (Status::Won, 2140));
//! # Ok::<(), ochimono::Error>(())
//! ```

// Much of the core is there for the window alone, and some for the command line alone.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]

// Nearly every type of plain data derives these, so that a job can be sent it.
#[macro_use]
extern crate serde;
#[macro_use]
mod text;

mod ai;
mod api;
#[cfg(feature = "bench")]
#[doc(hidden)]
#[path = "../benches/cases/mod.rs"]
pub mod bench;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod editor;
mod formats;
mod host;
mod mods;
mod play;
mod rules;
mod store;
#[cfg(feature = "gui")]
mod ui;

pub use api::{Error, Game, Level, Solutions, Status};

/// Runs the command line that the process was given.
#[cfg(not(target_family = "wasm"))]
pub fn main() -> std::process::ExitCode {
    cli::main()
}

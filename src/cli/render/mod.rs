//! `ochimono render`: makes a PNG, a GIF or a sheet to print, with no display.

#[cfg(feature = "gui")]
mod pictures;

use std::path::PathBuf;
use std::time::Duration;

#[cfg(feature = "gui")]
pub use self::pictures::main;
use super::LevelArgs;
use super::waiting::seconds;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// A .png of the position, a .gif of the moves, or for a pack an .html sheet to print
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// One token a step, such as "3N 34 --". A GIF shows the recorded solution if not given
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// The board, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    board: usize,
    /// Use this seed in place of the level's, or of a new one
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// The round of a replay, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    round: usize,
    /// Start the GIF this far into the game
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    from: Option<Duration>,
    /// End the GIF, or take the PNG, this far into the game
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    to: Option<Duration>,
    /// Make the GIF of the longest chain alone
    #[arg(long, conflicts_with_all = ["from", "to"])]
    chain: bool,
    /// Keep the recorded solution in the level that a PNG carries
    #[arg(long)]
    with_solution: bool,
}

#[cfg(not(feature = "gui"))]
pub fn main(_: &crate::store::Store, _: &Args) -> Result<std::process::ExitCode, super::Error> {
    Err(super::Error("this build has no painter: `render` needs the `gui` feature, though no display".into()))
}

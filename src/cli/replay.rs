//! `ochimono replay`: checks that a replay plays as it was recorded.

use std::path::PathBuf;
use std::process::ExitCode;

use super::{Error, output, read_input};
use crate::formats::replay::Round;
use crate::play::realtime::verify;
use crate::rules::Move;
use crate::store::{ReplayFile, Store};
use crate::text::words::{counted, grouped};

#[derive(clap::Args)]
pub struct Args {
    /// A replay's path, a link that holds one, or `-` for standard input
    file: PathBuf,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let input = read_input(&args.file)?;
    let ReplayFile { file, rounds } = input.replay()?;
    let scripts = store.scripts_of(&file.level, &file.place)?;
    for (round, number) in rounds.iter().zip(1..) {
        if let Some(difference) = verify(&file.level, &scripts, round)? {
            output::remark("error", format!("{}: round {number}: {difference}", input.file));
            return Ok(ExitCode::FAILURE);
        }
        output::report(&format!("Round {number}: {}\n", describe(round)))?;
    }
    output::report(&format!("{}: it plays as recorded\n", input.file))?;
    Ok(ExitCode::SUCCESS)
}

fn describe(round: &Round) -> String {
    let mut sides = Vec::new();
    for (index, side) in round.sides.iter().enumerate() {
        let status = if round.winner == Some(index) { "won" } else { &side.status };
        let moves = side.moves.iter().filter(|played| is_counted(played)).count();
        sides.push(format!("{status}, {} points in {}", grouped(side.score), counted(moves, "move")));
    }
    sides.join("; ")
}

/// What the opponent or the clock brings about does not count as a move of the board.
fn is_counted(played: &Move) -> bool {
    !matches!(played, Move::Incoming(_) | Move::Tray(_) | Move::End(..) | Move::Timer(_) | Move::Opponent(_))
}

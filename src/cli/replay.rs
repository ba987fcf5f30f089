//! `ochimono replay`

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
    /// A replay's path, or `-` for standard input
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
    output::report(&format!("{}: it plays as recorded\n", input.file)).map(|()| ExitCode::SUCCESS)
}

fn describe(round: &Round) -> String {
    let sides = round.sides.iter().enumerate().map(|(index, side)| {
        let status = if round.winner == Some(index) { "won" } else { &side.status };
        let own = side.moves.iter().filter(|played| {
            !matches!(played, Move::Incoming(_) | Move::Tray(_) | Move::End(..) | Move::Timer(_))
        });
        format!("{status}, {} points in {}", grouped(side.score), counted(own.count(), "move"))
    });
    sides.collect::<Vec<_>>().join("; ")
}

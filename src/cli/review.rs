//! `ochimono review`

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::{Error, output, read_input};
use crate::ai::review::{JudgedMove, Review};
use crate::rules::Move;
use crate::store::{ReplayFile, Store};
use crate::text::words::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A replay's path, or `-` for standard input
    file: PathBuf,
    /// The board whose moves are judged, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    board: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    moves: Vec<Entry>,
    moments: Vec<Entry>,
    /// Whether every move has been judged.
    complete: bool,
}

#[derive(Serialize)]
struct Entry {
    round: usize,
    number: usize,
    played: String,
    best: String,
    standing: i32,
    loss: f64,
    mistake: Option<&'static str>,
    text: Option<String>,
}

impl Entry {
    fn of(round: usize, judged: &JudgedMove) -> Self {
        let (token, blame) = (|played: Move| played.token(judged.before.settings()), judged.blame.as_ref());
        Self {
            round,
            number: judged.number,
            played: token(judged.played),
            best: token(judged.best()),
            standing: judged.standing,
            loss: blame.map_or(0.0, |blame| f64::from(blame.loss) / 1000.0),
            mistake: blame.map(|blame| blame.mistake.name()),
            text: blame.map(|blame| blame.mistake.to_string()),
        }
    }
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let ReplayFile { file, rounds } = read_input(&args.file)?.replay()?;
    let (scripts, sides) = (store.scripts_of(&file.level, &file.place)?, file.level.sides().len());
    let side = args.board.checked_sub(1).filter(|&side| side < sides).ok_or_else(|| {
        Error(format!("--board {}: the replay has {}, counted from 1", args.board, counted(sides, "board")))
    })?;
    let mut report = Report { format: 1, moves: Vec::new(), moments: Vec::new(), complete: true };
    for (round, number) in rounds.iter().zip(1..) {
        let review = Review::start(&file.level, &scripts, round, side);
        let progress = indicatif::ProgressBar::new(review.total as u64);
        let review = review.finished(|judged| progress.set_position(judged as u64));
        progress.finish_and_clear();
        if let Some(failure) = &review.failure {
            if report.moves.is_empty() && review.moves.is_empty() {
                return Err(failure.clone().into());
            }
            let judged = counted(review.moves.len(), "move");
            output::remark("warning", format!("round {number} is reviewed for only {judged}: {failure}"));
            report.complete = false;
        }
        report.moves.extend(review.moves.iter().map(|judged| Entry::of(number, judged)));
        report.moments.extend(review.moments().into_iter().map(|(judged, _)| Entry::of(number, judged)));
        if !args.json {
            output::report(&describe(number, &review))?;
        }
    }
    if args.json { output::json(&report) } else { Ok(()) }.map(|()| ExitCode::SUCCESS)
}

fn describe(round: usize, review: &Review) -> String {
    let (moves, mistakes) =
        (counted(review.moves.len(), "move"), counted(review.blamed().count(), "mistake"));
    let mut text = format!("Round {round}: {moves}, {mistakes}\n");
    for (judged, blame) in review.moments() {
        let Entry { number, played, best, .. } = Entry::of(round, judged);
        let _ = writeln!(text, "  Move {number}, {played}: {} Better: {best}", blame.mistake);
    }
    text
}

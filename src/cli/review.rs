//! `ochimono review`

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::{Error, output, read_input};
use crate::ai::review::{self, JudgedMove};
use crate::play::Review;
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

/// What `--json` prints.
#[derive(Serialize)]
struct Report {
    format: u32,
    /// Of all rounds together.
    accuracy: Option<f64>,
    rounds: Vec<Summary>,
    moves: Vec<Entry>,
    moments: Vec<Entry>,
    /// Whether every move has been judged.
    complete: bool,
}

/// What one round adds up to, as `--json` prints it.
#[derive(Serialize)]
struct Summary {
    accuracy: Option<f64>,
    advice: Option<&'static str>,
}

/// One judged move, as `--json` prints it.
#[derive(Serialize)]
struct Entry {
    round: usize,
    number: usize,
    played: String,
    best: String,
    standing: i32,
    /// In links.
    loss: f64,
    mistake: Option<&'static str>,
    text: Option<String>,
}

impl Entry {
    fn of(round: usize, judged: &JudgedMove) -> Self {
        let settings = judged.before.settings();
        let blame = judged.blame.as_ref();
        Self {
            round,
            number: judged.number,
            played: judged.played.token(settings),
            best: judged.best().token(settings),
            standing: judged.standing,
            loss: blame.map_or(0.0, |blame| f64::from(blame.loss) / 1000.0),
            mistake: blame.map(|blame| blame.mistake.name()),
            text: blame.map(|blame| match blame.hold_advice(judged.played) {
                Some(advice) => format!("{} {advice}", blame.mistake),
                None => blame.mistake.to_string(),
            }),
        }
    }
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let ReplayFile { file, rounds } = read_input(&args.file)?.replay()?;
    let scripts = store.scripts_of(&file.level, &file.place)?;
    let sides = file.level.sides().len();
    if !(1..=sides).contains(&args.board) {
        let boards = counted(sides, "board");
        return Err(Error(format!("--board {}: the replay has {boards}, counted from 1", args.board)));
    }
    let mut report = Report {
        format: 1,
        accuracy: None,
        rounds: Vec::new(),
        moves: Vec::new(),
        moments: Vec::new(),
        complete: true,
    };
    let mut all_moves = Vec::new();
    for (round, number) in rounds.iter().zip(1..) {
        let review = Review::start(&file.level, &scripts, round, args.board - 1);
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
        report.rounds.push(Summary { accuracy: review.accuracy().ok(), advice: review.advice() });
        if !args.json {
            output::report(&describe(number, &review))?;
        }
        all_moves.extend(review.moves);
    }
    report.accuracy = review::accuracy(all_moves.iter()).ok();
    if args.json {
        output::json(&report)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A round's summary and its key moments in words.
fn describe(round: usize, review: &Review) -> String {
    let moves = counted(review.moves.len(), "move");
    let mistakes = counted(review.blamed().count(), "mistake");
    let mut lines = vec![match review.accuracy() {
        Ok(accuracy) => format!("Round {round}: {moves}, {mistakes}, accuracy {accuracy:.0}"),
        Err(missing) => format!("Round {round}: {moves}, {mistakes}. {}", missing.reason()),
    }];
    lines.extend(review.pace().map(|pace| pace.sentences().join(" ")));
    lines.extend(review.advice().map(str::to_owned));
    for (judged, _) in review.moments() {
        let Entry { number, played, best, text, .. } = Entry::of(round, judged);
        lines.push(format!("Move {number}, {played}: {} Better: {best}", text.unwrap_or_default()));
    }
    lines.join("\n  ") + "\n"
}

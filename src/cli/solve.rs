//! `ochimono solve`

use std::process::ExitCode;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use serde::Serialize;

use super::waiting::{Threads, Wait, seconds};
use super::{Error, LevelArgs, output};
use crate::ai::solver::{Difficulty, Limits, Solver, Tally, Verdict, check_searchable};
use crate::mods::game::{Failure, Game, GameConfig};
use crate::rules::write_moves;
use crate::store::Store;

/// The most solutions that can be listed, since all of them are held in memory.
const MAX_SHOWN: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The board to solve, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    board: usize,
    /// Stop on finding this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    stop_after: Option<u64>,
    /// How many solutions to list
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = RangedU64ValueParser::<usize>::new().range(..=MAX_SHOWN))]
    show: usize,
    #[command(flatten)]
    threads: Threads,
    /// Stop after this many seconds, and report what is known
    #[arg(long, value_name = "S", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SolveJson {
    format: u32,
    verdict: &'static str,
    count: u64,
    complete: bool,
    solutions: Vec<String>,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let config = args.level.config(store, args.board)?;
    check_searchable(&config)?;
    let mut game = Game::start(config.clone())?;
    output::console(game.record.loading_notes());
    let tally = search(&config, args)?;
    let settings = *game.record.state.settings();
    let solutions: Vec<String> = tally.lines.iter().map(|line| write_moves(line, &settings)).collect();
    if args.json {
        let Tally { count, complete, .. } = tally;
        output::json(&SolveJson { format: 1, verdict: tally.verdict().name(), count, complete, solutions })?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut text = format!("{tally}\n");
    for solution in &solutions {
        let shown = if solution.is_empty() { "(it is won before the first move)" } else { solution };
        text += &format!("  {shown}\n");
    }
    // With `--show 0` there is a solution, but no line to measure.
    if tally.verdict() == Verdict::Unknown || !solutions.is_empty() {
        game.play_text(solutions.first().map_or("", String::as_str))?;
        text += &format!("Difficulty: {}\n", Difficulty::of(&game.record, &tally));
    }
    output::report(&text)?;
    Ok(ExitCode::SUCCESS)
}

/// Runs the search with a progress bar. If it is cut short, the result is what it has found by then.
fn search(config: &GameConfig, args: &Args) -> Result<Tally, Failure> {
    let limits = Limits { stop_after: args.stop_after.unwrap_or(u64::MAX), list: args.show };
    let wait = Wait::start(args.timeout);
    let mut solver = Solver::start(config, limits, args.threads.count());
    let mut has_warned = false;
    let cause = loop {
        let result = solver.poll(Duration::from_millis(50));
        if let Some(slowness) = solver.slowness().filter(|_| !has_warned) {
            output::remark("note", slowness);
            has_warned = true;
        }
        if let Some(result) = result {
            return result;
        }
        if let Some(cause) = wait.cut_short() {
            break cause;
        }
        wait.show(solver.findings().progress(), format!("{} found", solver.findings().count()));
    };
    drop(wait);
    let percent = (100.0 * solver.findings().progress()).floor();
    output::remark("stopped", format!("{cause}, with {percent:.0}% searched"));
    Ok(solver.findings().tally())
}

//! `ochimono solve`

use std::process::ExitCode;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use serde::Serialize;

use super::waiting::{Threads, Wait, seconds};
use super::{Error, LevelArgs, output};
use crate::ai::solver::{
    Difficulty, FindNearest, FindShortest, Limits, Nearest, Shortest, Solver, Tally, Verdict,
    check_searchable,
};
use crate::host::{Job, Task};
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
    /// If the puzzle cannot be won, find the line that comes nearest to its first goal
    #[arg(long)]
    nearest: bool,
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
    shortest: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<NearestJson>,
}

#[derive(Serialize)]
struct NearestJson {
    reached: i64,
    moves: String,
    /// Whether it is proved that no line comes nearer.
    complete: bool,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let config = args.level.config(store, args.board)?;
    check_searchable(&config)?;
    let mut game = Game::start(config.clone())?;
    output::console(game.record.loading_notes());
    let wait = Wait::start(args.timeout);
    let mut tally = search(&config, args, &wait)?;
    let shortest = find_shortest(&config, &tally, args, &wait)?;
    let nearest = find_nearest(&config, &tally, args, &wait)?;
    drop(wait);
    tally.lines.truncate(args.show);
    let settings = *game.record.state.settings();
    let solutions: Vec<String> = tally.lines.iter().map(|line| write_moves(line, &settings)).collect();
    if args.json {
        let Tally { count, complete, .. } = tally;
        let verdict = tally.verdict().name();
        let shortest = shortest.map(|shortest| shortest.steps);
        let nearest = nearest.map(|Nearest { reached, moves, is_best, .. }| NearestJson {
            reached,
            moves,
            complete: is_best,
        });
        output::json(&SolveJson { format: 1, verdict, count, complete, solutions, shortest, nearest })?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut text = match &nearest {
        Some(nearest) if nearest.line.is_empty() => format!("{tally}: {nearest}\n"),
        Some(nearest) => format!("{tally}: {nearest}\n  {}\n", nearest.moves),
        None => format!("{tally}\n"),
    };
    for solution in &solutions {
        let shown = if solution.is_empty() { "(it is won before the first move)" } else { solution };
        text += &format!("  {shown}\n");
    }
    // With `--show 0` there is a solution, but no line to measure.
    if tally.verdict() == Verdict::Unknown || !solutions.is_empty() {
        game.play_text(solutions.first().map_or("", String::as_str))?;
        text += &format!("Difficulty: {}\n", Difficulty::of(&game.record, &tally).eased_by(tally.count));
    }
    if let Some(shortest) = shortest.filter(|shortest| shortest.steps > 0)
        && let Some(waste) = shortest.waste()
    {
        text += &format!("`{}` wins with {waste}\n", shortest.moves);
    }
    output::report(&text)?;
    Ok(ExitCode::SUCCESS)
}

/// Runs the search with a progress bar. If it is cut short, the result is what it has found by then.
fn search(config: &GameConfig, args: &Args, wait: &Wait) -> Result<Tally, Failure> {
    let limits = Limits { stop_after: args.stop_after.unwrap_or(u64::MAX), list: args.show.max(1) };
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
    let percent = (100.0 * solver.findings().progress()).floor();
    wait.aside(|| output::remark("stopped", format!("{cause}, with {percent:.0}% searched")));
    Ok(solver.findings().tally())
}

fn find_shortest(
    config: &GameConfig,
    tally: &Tally,
    args: &Args,
    wait: &Wait,
) -> Result<Option<Shortest>, Failure> {
    if tally.count == 0 {
        return Ok(None);
    }
    // After a search that was cut short, only the listed solutions are looked at.
    let time_limit = if tally.complete { None } else { Some(Duration::ZERO) };
    let task = FindShortest {
        config: config.clone(),
        tally: tally.clone(),
        threads: args.threads.count(),
        time_limit,
    };
    let job = Job::start(task);
    let listed = job.wait_for_next().transpose()?;
    Ok(last_answer(&job, wait)?.or(listed))
}

fn find_nearest(
    config: &GameConfig,
    tally: &Tally,
    args: &Args,
    wait: &Wait,
) -> Result<Option<Nearest>, Failure> {
    if !args.nearest || tally.verdict() != Verdict::Unsolvable {
        return Ok(None);
    }
    let job =
        Job::start(FindNearest { config: config.clone(), threads: args.threads.count(), time_limit: None });
    let nearest = last_answer(&job, wait)?;
    if nearest.is_none() {
        let cause = wait.cut_short().unwrap_or("its first goal counts nothing, or a mod has failed");
        wait.aside(|| output::remark("note", format!("there is no nearest result: {cause}")));
    }
    Ok(nearest)
}

/// The last answer that a job gives before it ends or is cut short.
fn last_answer<T: Task>(job: &Job<T>, wait: &Wait) -> Result<Option<T::Answer>, Failure> {
    let mut last = None;
    while !job.is_done() && wait.cut_short().is_none() {
        last = job.wait_for(Duration::from_millis(50)).transpose()?.or(last);
    }
    Ok(last)
}

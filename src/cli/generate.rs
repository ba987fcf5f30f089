//! `ochimono generate`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;

use super::destination::check_output_folder;
use super::waiting::{Threads, Wait, seconds};
use super::{Error, add_mods, check_recordable, goal, named, output};
use crate::ai::generator::{Generator, Request};
use crate::formats::level;
use crate::mods::game::{GameConfig, new_seed};
use crate::mods::lua::Script;
use crate::rules::level::{Board, Level, MAX_GOALS, MAX_MODS};
use crate::rules::parts::short_name;
use crate::rules::{Overrides, RuleSet};
use crate::store::{Place, Store, files};
use crate::text::Problem;
use crate::text::words::{Named, clip, counted};

#[derive(clap::Args)]
pub struct Args {
    /// KIND, then =N for exactly N or =N+ for at least N, then :COLOR, as in `chain=5`, `clear:red`
    /// or `count_at_once=12+`. A mod's goal has its parameters there: `MOD.GOAL=2:NAME=VALUE,NAME=VALUE`.
    /// May be repeated
    #[arg(long = "goal", value_name = "GOAL", required = true)]
    goals: Vec<String>,
    /// The number of pieces, every one of which is needed
    #[arg(long, value_name = "N", default_value_t = 2)]
    pieces: usize,
    /// The most colors to use
    #[arg(long, value_name = "N", default_value_t = 4)]
    colors: usize,
    /// The number of garbage cells on the board; left to chance if not given
    #[arg(long, value_name = "N")]
    garbage: Option<usize>,
    /// The height of the tallest column; left to chance if not given
    #[arg(long, value_name = "N")]
    height: Option<usize>,
    #[arg(long, value_parser = named::<RuleSet>(), ignore_case = true, default_value = "tsu")]
    rules: RuleSet,
    /// A mod's path or name. May be repeated
    #[arg(long = "mod", value_name = "MOD")]
    mods: Vec<PathBuf>,
    /// Use none of the mods' cells and pieces
    #[arg(long)]
    plain: bool,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = RangedU64ValueParser::<usize>::new().range(1..=100_000))]
    count: usize,
    /// The same seed gives the same puzzles; a new one is drawn if not given
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    #[command(flatten)]
    threads: Threads,
    /// Stop after this many seconds, with the puzzles made so far
    #[arg(long, value_name = "S", value_parser = seconds, default_value = "30")]
    timeout: Duration,
    /// The folder to write to. No file in it is replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    check_output_folder(&args.output)?;
    let request = request(store, args)?;
    let mut generator = Generator::start(request.clone(), args.threads.count()).map_err(Error)?;
    if args.seed.is_none() {
        output::remark("seed", &request.seed);
    }
    request.config.scripts.iter().try_for_each(|script| keep_within_reach(store, script, &args.output))?;
    let (wait, mut made, mut number) = (Wait::start(Some(args.timeout)), 0, 0);
    while made < args.count {
        if let Some(cause) = wait.cut_short() {
            drop(wait);
            let (made, advice) = (counted(made, "puzzle"), request.advice());
            output::remark(
                "stopped",
                format!(
                    "{cause}, with {made} of {} from {} tries; {advice}",
                    args.count,
                    generator.attempts()
                ),
            );
            break;
        }
        match generator.poll()? {
            Some(board) => {
                let path = save(&request, board, &args.output, &mut number)?;
                wait.aside(|| output::report(&format!("{}\n", path.display())))?;
                made += 1;
            }
            None => std::thread::sleep(Duration::from_millis(5)),
        }
        wait.show(made as f32 / args.count as f32, format!("{made} made"));
    }
    Ok(ExitCode::SUCCESS)
}

fn request(store: &Store, args: &Args) -> Result<Request, Error> {
    if args.goals.len() > MAX_GOALS || args.mods.len() > MAX_MODS {
        return Err(Error(format!("a level holds at most {MAX_GOALS} goals and {MAX_MODS} mods")));
    }
    let mut scripts = Vec::new();
    add_mods(store, &mut scripts, &args.mods, &Place::Nowhere)?;
    check_recordable(&scripts)?;
    let mods = scripts.iter().map(|script| script.name.clone()).collect();
    let level = Level { rules: args.rules, mods, ..Level::blank("generate") };
    let mut config = GameConfig { level: Arc::new(level), board: 0, seed: String::new(), scripts };
    let content = Request::new(config.clone())?.content;
    let read = |text: &String| {
        goal::parse(text, &content).map_err(|cause| Error(format!("`--goal {}`: {cause}", clip(text, 60))))
    };
    Arc::make_mut(&mut config.level).goals = args.goals.iter().map(read).collect::<Result<_, _>>()?;
    let &Args { pieces, colors, garbage, height, plain: is_plain, .. } = args;
    let seed = args.seed.clone().unwrap_or_else(new_seed);
    Ok(Request { is_plain, pieces, colors, garbage, height, seed, ..Request::new(config)? })
}

/// Copies a mod beside the levels, unless they would find it by its name anyway.
fn keep_within_reach(store: &Store, script: &Script, folder: &Path) -> Result<(), Problem> {
    let path = folder.join(format!("{}.lua", script.name));
    let found = store.find_script(&script.name, &Place::File(files::absolute(&path)));
    match found.ok().and_then(|found| found.read().ok()) {
        Some(found) if found.same_source(script) => Ok(()),
        _ if path.exists() || script.is_folder() && folder.join(&script.name).exists() => {
            Err(Problem::in_file(
                path.display(),
                "the levels would run this mod, which differs from the one given",
            ))
        }
        _ => crate::store::write_mod(folder, script).map(drop),
    }
}

/// Saves under the next number that is free, or that already holds this very puzzle.
fn save(request: &Request, board: Board, folder: &Path, number: &mut usize) -> Result<PathBuf, Problem> {
    let mut level = request.level_of(board);
    let from_mods: Overrides =
        crate::rules::Setting::all().map(|setting| (setting, request.settings.get(setting))).collect();
    loop {
        *number += 1;
        level.title = format!("{}, no. {number}", level.goals[0].brief());
        let text = level::write(&level, &from_mods);
        let kind = short_name(level.goals[0].kind_name()).replace('_', "-");
        let path = folder.join(sanitize_filename::sanitize(format!("{kind}-{number:03}.toml")));
        if !path.exists() || files::read(&path).is_ok_and(|bytes| bytes == text.as_bytes()) {
            return files::write(&path, text.as_bytes()).map(|()| path);
        }
    }
}

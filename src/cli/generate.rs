//! `ochimono generate`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;

use super::destination::check_output_folder;
use super::waiting::{Threads, Wait, seconds};
use super::{Error, add_mods, check_recordable, goal, named, output};
use crate::ai::generator::{Brief, Generator, Request};
use crate::formats::level;
use crate::mods::game::{Game, GameConfig, new_seed};
use crate::mods::lua::Script;
use crate::rules::level::{Board, Level, MAX_GOALS, MAX_MODS};
use crate::rules::parts::short_name;
use crate::rules::{ActionName, ActionUses, Overrides, RuleSet, Setting};
use crate::store::{Place, Store, files, write_mod};
use crate::text::Problem;
use crate::text::words::{Named, clip, counted};

/// How long it waits for the generator before it looks for Ctrl-C and at the time limit again.
const MAX_WAIT: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Args {
    /// KIND, then =N for exactly N or =N+ for at least N, then :COLOR, as in `chain=5`, `clear:red`
    /// or `count_at_once=12+`. A mod's goal has its parameters there: `MOD.GOAL=2:NAME=VALUE,NAME=VALUE`.
    /// May be repeated
    #[arg(long = "goal", value_name = "GOAL", required = true)]
    goals: Vec<String>,
    /// The number of pieces, every one of which is needed [default: 2]. Under a mod that deals no pieces, it is
    /// how often that mod's action is played, unless `--action` is given
    #[arg(long, value_name = "N")]
    pieces: Option<usize>,
    /// A mod's action that the solution plays, then =N for N times, as in `spin` or `swap=3`. May be repeated
    #[arg(long = "action", value_name = "ACTION", value_parser = action_with_uses)]
    actions: Vec<(ActionName, u16)>,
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
    let mut generator = Generator::start(request(store, args)?, args.threads.count());
    let brief = generator.wait_for_brief().map_err(Error)?;
    if args.seed.is_none() {
        output::remark("seed", &brief.request.seed);
    }
    for script in &brief.request.config.scripts {
        copy_mod_if_needed(store, script, &args.output)?;
    }
    let wait = Wait::start(Some(args.timeout));
    let mut made = 0;
    let mut file_number = 0;
    while made < args.count {
        if let Some(cause) = wait.cut_short() {
            drop(wait);
            let result =
                format!("{} of {} from {} tries", counted(made, "puzzle"), args.count, generator.attempts());
            output::remark("stopped", format!("{cause}, with {result}; {}", brief.advice()));
            break;
        }
        if let Some(board) = generator.wait_for_report(MAX_WAIT).map_err(Error)? {
            let path = save(&brief, board, &args.output, &mut file_number)?;
            wait.aside(|| output::report(&format!("{}\n", path.display())))?;
            made += 1;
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

    // The mods have to be loaded before their goals can be read.
    let start = Game::start(config.clone())?.record.state;
    for text in &args.goals {
        let goal = goal::parse(text, start.content())
            .map_err(|cause| Error(format!("`--goal {}`: {cause}", clip(text, 60))))?;
        Arc::make_mut(&mut config.level).goals.push(goal);
    }
    let mut actions = ActionUses::new();
    for &(name, uses) in &args.actions {
        let all_uses = actions.entry(name).or_default();
        *all_uses = all_uses.saturating_add(uses);
    }
    let has_only_actions = start.content().deals_no_pieces && !actions.is_empty();
    let request = Request::new(config);
    let pieces = args.pieces.unwrap_or(if has_only_actions { 0 } else { request.pieces });
    let &Args { colors, garbage, height, plain: is_plain, .. } = args;
    let seed = args.seed.clone().unwrap_or_else(new_seed);
    Ok(Request { is_plain, pieces, actions, colors, garbage, height, seed, ..request })
}

/// Reads the value of `--action`.
fn action_with_uses(text: &str) -> Result<(ActionName, u16), String> {
    let (name, uses) = text.split_once('=').unwrap_or((text, "1"));
    let action = ActionName::parse(name).zip(uses.trim().parse().ok());
    action.ok_or_else(|| {
        "expected the name of an action, and perhaps a number, as in `spin` or `swap=3`".into()
    })
}

/// Copies a mod into the levels' folder, unless they would find it by its name anyway.
fn copy_mod_if_needed(store: &Store, script: &Script, folder: &Path) -> Result<(), Problem> {
    let path = folder.join(format!("{}.lua", script.name));
    if let Ok(found) = store.find_script(&script.name, &Place::File(files::absolute(&path)))
        && found.read().is_ok_and(|found| found.same_source(script))
    {
        return Ok(());
    }
    let is_name_taken = path.exists() || (script.is_folder() && folder.join(&script.name).exists());
    if is_name_taken {
        return Err(Problem::in_file(
            path.display(),
            "the levels would run this mod, which differs from the one given",
        ));
    }
    write_mod(folder, script).map(drop)
}

/// Saves a puzzle under the next number that is free, or whose file already holds this very puzzle.
fn save(brief: &Brief, board: Board, folder: &Path, number: &mut usize) -> Result<PathBuf, Problem> {
    let mut level = brief.level_of(board);
    let kind = short_name(level.goals[0].kind_name()).replace('_', "-");
    let settings_under_mods: Overrides =
        Setting::all().map(|setting| (setting, brief.settings.get(setting))).collect();
    loop {
        *number += 1;
        level.title = format!("{}, no. {number}", level.goals[0].brief());
        let text = level::write(&level, &settings_under_mods);
        let path = folder.join(sanitize_filename::sanitize(format!("{kind}-{number:03}.toml")));
        if !path.exists() || files::read(&path).is_ok_and(|bytes| bytes == text.as_bytes()) {
            files::write(&path, text.as_bytes())?;
            return Ok(path);
        }
    }
}

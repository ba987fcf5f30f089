//! The command line. Each command has a file of its own.

mod check;
#[cfg(all(windows, feature = "gui"))]
mod console;
mod convert;
mod data;
mod destination;
mod generate;
mod goal;
mod install;
mod link;
mod matches;
mod mods;
mod output;
mod pack;
mod publish;
mod render;
mod replay;
mod review;
mod run;
mod solve;
mod waiting;
mod window;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};

use self::destination::STANDARD_STREAM;
use self::mods::{add_mods, check_recordable, find_mod};
use crate::ai::generator::daily;
use crate::formats::text::MAX_REPLAY_BYTES;
use crate::host::clock::today;
use crate::mods::game::{Failure, GameConfig, seed_for};
use crate::rules::level::Level;
use crate::store::{Input, LevelFile, Place, ScriptFile, Store};
use crate::text::Problem;
use crate::text::words::{Named, counted};

/// A falling-block puzzle game with a board editor and Lua mods. With no command, opens the level list.
#[derive(Parser)]
#[command(
    name = "ochimono",
    version,
    after_help = "Exit status: 0 done, 1 `check`, `pack`, `replay` or `import` found a fault, 2 bad input or a failing mod."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window on a level, a link, a picture, a page, a replay or a pack
    Play(LevelArgs),
    /// Open the window in the editor
    Edit {
        /// A level, the folder of a pack, or a source file to import boards from
        level: Option<PathBuf>,
    },
    /// Play a level with no window, and print the score link by link
    Run(run::Args),
    /// Count a puzzle's solutions, and list the first ones
    Solve(solve::Args),
    /// Make puzzles that have exactly one solution
    Generate(generate::Args),
    /// Validate levels, mods and packs, and replay recorded solutions
    Check(check::Args),
    /// Check a folder of levels, and write it with its mods as one .ochipack file
    Pack(pack::Args),
    /// Install or update a pack or a mod, with no window
    Install(install::Args),
    /// Write a level or a pack, with its mods and the game, as one web page
    Publish(publish::Args),
    /// Print a link that holds a level, or a game to race
    Link(link::Args),
    /// Turn a level, a share link or arrays in source code into any of the others
    Convert(convert::Args),
    /// Let the CPU play with no window, alone or against itself
    Match(matches::Args),
    /// Play a replay again, and check its result
    Replay(replay::Args),
    /// Make a PNG of a position or a GIF of moves, with no display
    Render(render::Args),
    /// Judge a replay's moves, and say what to work on
    Review(review::Args),
    /// Write all of your progress, levels, mods, packs and replays as one .ochidata file
    Export(data::ExportArgs),
    /// Merge such a file into your data. Nothing of yours is replaced
    Import(data::ImportArgs),
    /// Print a script that completes commands and flags in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
struct LevelArgs {
    /// A path, `-` for standard input, a share link, `daily`, or a bundled level such as `endless/tsu`
    level: PathBuf,
    /// A mod's path or name, added after the level's own. May be repeated
    #[arg(long = "mod", value_name = "MOD")]
    mods: Vec<PathBuf>,
}

impl LevelArgs {
    /// The mods of `--mod`, for the window. Its games are recorded, so a replay must be able to name each mod.
    fn extra_mods(&self, store: &Store, place: &Place) -> Result<Vec<ScriptFile>, Problem> {
        let find = |name: &PathBuf| {
            let file = find_mod(store, name, place)?;
            file.check_name()?;
            Ok(file)
        };
        self.mods.iter().map(find).collect()
    }

    /// The game on the board with this number, from 1.
    fn config(&self, store: &Store, board: usize) -> Result<GameConfig, Error> {
        let LevelFile { level, place, warnings, .. } = read_input(&self.level)?.level()?;
        output::warnings(&warnings);
        let board = board_index(&level, board)?;
        let mut scripts = store.scripts_of(&level, &place)?;
        add_mods(store, &mut scripts, &self.mods, &place)?;
        Ok(GameConfig { seed: seed_for(&level), level, board, scripts })
    }
}

/// The index of the board that `--board` has numbered from 1.
fn board_index(level: &Level, number: usize) -> Result<usize, Error> {
    if (1..=level.boards.len()).contains(&number) {
        return Ok(number - 1);
    }
    let boards = counted(level.boards.len(), "board");
    Err(Error(format!("--board {number}: the level has {boards}, counted from 1")))
}

/// Why a command could not do its job.
struct Error(String);

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(problem.to_string())
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self(failure.to_string())
    }
}

pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    #[cfg(all(windows, feature = "gui"))]
    if matches!(command, None | Some(Command::Play(_) | Command::Edit { .. })) {
        return exit_code(console::without_own_console(|| run_command(command)));
    }
    exit_code(run_command(command))
}

fn run_command(command: Option<Command>) -> Result<ExitCode, Error> {
    let store = Store::of_user();
    match command {
        None => window::home(store),
        Some(Command::Play(args)) => window::play(store, &args),
        Some(Command::Edit { level }) => window::edit(store, level.as_deref()),
        Some(Command::Run(args)) => run::main(&store, &args),
        Some(Command::Solve(args)) => solve::main(&store, &args),
        Some(Command::Generate(args)) => generate::main(&store, &args),
        Some(Command::Check(args)) => check::main(&store, &args),
        Some(Command::Pack(args)) => pack::main(&store, &args),
        Some(Command::Install(args)) => install::main(&store, &args),
        Some(Command::Publish(args)) => publish::main(&store, &args),
        Some(Command::Link(args)) => link::main(&store, &args),
        Some(Command::Export(args)) => data::export(&store, &args),
        Some(Command::Import(args)) => data::import(&store, &args),
        Some(Command::Completions { shell }) => completions(shell),
        Some(Command::Match(args)) => matches::main(&store, &args),
        Some(Command::Replay(args)) => replay::main(&store, &args),
        Some(Command::Render(args)) => render::main(&store, &args),
        Some(Command::Review(args)) => review::main(&store, &args),
        Some(Command::Convert(args)) => convert::main(&store, &args),
    }
}

fn exit_code(outcome: Result<ExitCode, Error>) -> ExitCode {
    outcome.unwrap_or_else(|Error(message)| {
        output::remark("error", message);
        ExitCode::from(2)
    })
}

fn completions(shell: clap_complete::Shell) -> Result<ExitCode, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "ochimono", &mut script);
    output::result(&script).map(|()| ExitCode::SUCCESS)
}

/// Reads what an argument names: a file, standard input, a daily puzzle, a share link or a bundled level.
fn read_input(name: &Path) -> Result<Input, Problem> {
    match name.strip_prefix("daily") {
        Ok(day) if !name.is_file() => read_daily(name, day),
        _ if name == Path::new(STANDARD_STREAM) => read_standard_input(),
        _ => Input::find(name),
    }
}

/// The daily puzzle of `day`, or of today if that is empty. `name` is the whole argument.
fn read_daily(name: &Path, day: &Path) -> Result<Input, Problem> {
    let date = if day.as_os_str().is_empty() { Ok(today()) } else { day.to_string_lossy().parse() };
    let date = date.map_err(|_| Problem::in_file(name.display(), "give a day as in `daily/2027-01-31`"))?;
    let level = daily(date).map_err(|cause| Problem::in_file(name.display(), cause))?;
    Ok(Input::daily(date, &level))
}

fn read_standard_input() -> Result<Input, Problem> {
    let file = "<stdin>";
    let mut bytes = Vec::new();
    // One byte past the limit is enough for decoding to refuse it.
    let mut limited = std::io::stdin().take(MAX_REPLAY_BYTES as u64 + 1);
    limited.read_to_end(&mut bytes).map_err(|error| Problem::in_file(file, error))?;
    Ok(Input { file: file.to_owned(), place: Place::Nowhere, bytes })
}

/// Lets clap list a [`Named`] type's values in the help, and read them in any case.
fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|name| T::parse(&name))
}

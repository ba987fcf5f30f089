//! `ochimono check`

mod sample;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Error, find_mod, output, read_input};
use crate::game::{Failure, Game, GameConfig, inspect, run_mod_tests, seed_for};
use crate::problem::Problem;
use crate::rules::{Mode, Note, Status, Turn};
use crate::store::{Input, ModFinder, Place, ScriptFile, Store, files};
use crate::words::counted;

#[derive(clap::Args)]
pub struct Args {
    /// Levels, mods, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

enum Subject {
    Level(Input),
    Mod(ScriptFile),
    Unreadable(Problem),
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let (mut checked, mut faulty, mut missing) = (0, 0, false);
    let finder = &mut store.mod_finder();
    for path in args.paths.iter().flat_map(|path| expand(finder, path)).collect::<Vec<_>>() {
        let outcome = match subject(store, &path) {
            Subject::Level(input) => {
                check_level(finder, &input).map(String::from).map_err(|problem| vec![problem])
            }
            Subject::Mod(file) => check_mod(store, finder, &file),
            Subject::Unreadable(problem) => {
                missing = true;
                Err(vec![problem])
            }
        };
        checked += 1;
        match outcome {
            Ok(finding) => output::report(&format!("{}: {finding}\n", path.display()))?,
            Err(problems) => {
                faulty += 1;
                problems.iter().for_each(|problem| output::remark("error", problem));
            }
        }
    }
    if checked == 0 {
        return Err(Error("there is no .toml or .lua file to check there".into()));
    }
    output::report(&format!("{} checked, {faulty} with faults\n", counted(checked, "file")))?;
    Ok(ExitCode::from(if missing { 2 } else { u8::from(faulty > 0) }))
}

fn expand(finder: &mut ModFinder, path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        // Tests are run with their mod.
        let stands_alone = |path: &PathBuf| {
            let file = ScriptFile::at(path);
            !file.is_annotations() && finder.subject_of(&file).is_none()
        };
        let scripts = files::list(path, "lua", usize::MAX).into_iter().filter(stands_alone);
        files::list(path, "toml", usize::MAX).into_iter().chain(scripts).collect()
    } else {
        vec![path.to_owned()]
    }
}

fn subject(store: &Store, path: &Path) -> Subject {
    if files::has_extension(path, "lua") && path.exists() {
        return Subject::Mod(ScriptFile::at(path));
    }
    read_input(path).map(Subject::Level).unwrap_or_else(|problem| {
        let by_name = find_mod(store, path, &Place::Nowhere).ok().filter(|_| path.components().count() == 1);
        by_name.map_or(Subject::Unreadable(problem), Subject::Mod)
    })
}

fn check_mod(store: &Store, finder: &mut ModFinder, file: &ScriptFile) -> Result<String, Vec<Problem>> {
    let lacks =
        || vec![Problem::in_file(file.file_name(), "these are tests, but their mod is not beside them")];
    let file = if file.is_tests() { &finder.subject_of(file).ok_or_else(lacks)? } else { file };
    let script = file.read().map_err(|problem| vec![problem])?;
    let info = inspect(script.clone()).wait().flatten().map_err(|fault| vec![fault.problem])?;
    output::warnings(&info.warnings);
    output::warnings(file.check_name().err().as_slice());
    output::console(sample::try_out(&script, &info).map_err(|problem| vec![problem])?);
    let Some(tests) = finder.tests_of(file) else { return Ok("ok".into()) };
    let (store, place) = (store.clone(), file.path.clone().map_or(Place::Nowhere, Place::File));
    let find =
        move |name: &str| store.find_script(name, &place)?.read().map_err(|problem| problem.to_string());
    let findings =
        tests.read().and_then(|tests| run_mod_tests(script, tests, find)).map_err(|problem| vec![problem])?;
    output::console(findings.console);
    if findings.failed.is_empty() {
        Ok(format!("ok, {} passed", counted(findings.passed, "test")))
    } else {
        Err(findings.failed)
    }
}

fn check_level(finder: &mut ModFinder, input: &Input) -> Result<&'static str, Problem> {
    let file = input.level()?;
    output::warnings(&file.warnings);
    let level = &file.level;
    if level.mode() == Mode::Puzzle && level.goals.is_empty() && level.mods.is_empty() {
        output::warnings(&[Problem::in_file(&input.file, "this puzzle has no goal, so it cannot be won")]);
    }
    let scripts = finder.scripts_of(level, &file.place)?;
    for board in 0..level.boards.len() {
        check_board(GameConfig {
            level: level.clone(),
            board,
            seed: seed_for(level),
            scripts: scripts.clone(),
        })?;
    }
    let proven =
        !level.goals.is_empty() && level.boards.iter().all(|board| !board.solution.trim().is_empty());
    Ok(if proven { "ok, and its solution wins" } else { "ok" })
}

fn check_board(config: GameConfig) -> Result<(), Problem> {
    let (level, index) = (config.level.clone(), config.board);
    let board = &level.boards[index];
    let in_solution =
        |cause| level.origin.problem(&format!("board.{index}.solution"), format!("the solution {cause}"));
    let as_problem = |failure| match failure {
        Failure::Level(problem) => problem,
        Failure::Mod(fault) => fault.problem,
        Failure::Move(cause) => in_solution(format!("cannot be played: {cause}")),
    };
    if level.mode() == Mode::Puzzle && board.queue.is_empty() {
        let cause = format!("board {} has no queue, so the puzzle is lost at once", index + 1);
        output::warnings(&[Problem::in_file(&level.origin.file, cause)]);
    }
    let mut game = Game::start(config).map_err(as_problem)?;
    game.play_text(&board.solution).map_err(as_problem)?;
    let notes = game.record.loading_notes().chain(game.record.turns.iter().flat_map(Turn::notes).cloned());
    output::console(notes.filter(|note| matches!(note, Note::Warn(_))));
    if !level.goals.is_empty() && !board.solution.trim().is_empty() && game.record.state.status != Status::Won
    {
        return Err(in_solution("does not win".into()));
    }
    Ok(())
}

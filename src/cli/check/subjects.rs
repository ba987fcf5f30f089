//! Checks one level, one mod or one `pack.toml`.

use std::path::Path;

use super::sample;
use crate::cli::output;
use crate::mods::game::{GameConfig, Proof, inspect, play_solution, run_mod_tests, seed_for};
use crate::rules::{Mode, Note, Turn};
use crate::store::{Input, ModFinder, Pack, Place, ScriptFile, Store};
use crate::text::Problem;
use crate::text::words::counted;

/// What a check has found: a few words on what is right, or else the faults.
pub type Verdict = Result<String, Faults>;

pub struct Faults(pub Vec<Problem>);

impl From<Problem> for Faults {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

/// Checks the `pack.toml` in a folder. `as_typed` gives a message the paths that the user knows.
pub fn check_pack_info(folder: &Path, as_typed: &dyn Fn(&str) -> String) -> Verdict {
    let pack = Pack::at(folder);
    for warning in &pack.warnings {
        output::remark("warning", as_typed(&warning.to_string()));
    }
    match pack.problem {
        Some(problem) => Err(problem.into()),
        None => Ok(format!("ok, a pack of {}", counted(pack.levels.len(), "level"))),
    }
}

/// Loads a mod, plays a sample game under it and runs its tests. `file` may also be that of the tests.
pub fn check_mod(store: &Store, finder: &mut ModFinder, file: &ScriptFile) -> Verdict {
    let no_mod = || Problem::in_file(file.file_name(), "these are tests, but their mod is not beside them");
    let file = if file.is_tests() { &finder.subject_of(file).ok_or_else(no_mod)? } else { file };
    let script = file.read()?;
    let info = inspect(script.clone()).map_err(|fault| fault.problem)?;
    output::warnings(&info.warnings);
    if let Err(problem) = file.check_name() {
        output::remark("warning", problem);
    }
    output::console(sample::try_out(&script, &info)?);

    let Some(tests) = finder.tests_of(file) else { return Ok("ok".into()) };
    let store = store.clone();
    let place = file.path.clone().map_or(Place::Nowhere, Place::File);
    let find_other_mod =
        move |name: &str| store.find_script(name, &place)?.read().map_err(|problem| problem.to_string());
    let findings = run_mod_tests(script, tests.read()?, find_other_mod)?;
    output::console(findings.console);
    if !findings.failed.is_empty() {
        return Err(Faults(findings.failed));
    }
    Ok(format!("ok, {} passed", counted(findings.passed, "test")))
}

/// Starts each board of a level under its mods, and plays the recorded solutions.
pub fn check_level(finder: &mut ModFinder, input: &Input) -> Verdict {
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
    let has_solutions = level.boards.iter().all(|board| !board.solution.trim().is_empty());
    let is_proven = has_solutions && !level.goals.is_empty();
    Ok(if is_proven { "ok, and its solution wins" } else { "ok" }.into())
}

fn check_board(config: GameConfig) -> Result<(), Problem> {
    let level = &config.level;
    let board = &level.boards[config.board];
    if level.mode() == Mode::Puzzle && board.queue.is_empty() && board.actions.is_empty() {
        let cause = format!("board {} has no queue, so the puzzle is lost at once", config.board + 1);
        output::warnings(&[Problem::in_file(&level.origin.file, cause)]);
    }
    let (record, proof) = play_solution(config)?;
    let notes = record.loading_notes().chain(record.turns.iter().flat_map(Turn::notes).cloned());
    output::console(notes.filter(|note| matches!(note, Note::Warn(_))));
    if let Proof::Fails(problem) = proof { Err(problem) } else { Ok(()) }
}

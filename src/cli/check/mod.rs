//! `ochimono check`

mod sample;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Error, find_mod, output, read_input};
use crate::mods::game::{GameConfig, Proof, inspect, play_solution, run_mod_tests, seed_for};
use crate::rules::mod_files::MAIN_FILE;
use crate::rules::{Mode, Note, Turn};
use crate::store::{
    Input, ModFinder, Pack, Place, ScriptFile, Store, files, is_mod_folder, is_pack_file, is_pack_info,
    list_mods,
};
use crate::text::Problem;
use crate::text::words::counted;

#[derive(clap::Args)]
pub struct Args {
    /// Levels, mods, packs, or folders of levels and mods
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

enum Subject {
    Level(Input),
    Mod(ScriptFile),
    PackInfo,
    Unreadable(Problem),
}

#[derive(Default)]
struct Tally {
    checked: usize,
    faulty: usize,
    missing: bool,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let (mut tally, mut finder) = (Tally::default(), store.mod_finder());
    for path in &args.paths {
        if is_pack_file(path) && path.is_file() {
            tally.check_pack(path)?;
        } else {
            tally.check(store, &mut finder, path, &str::to_owned)?;
        }
    }
    let Tally { checked, faulty, missing } = tally;
    if checked == 0 {
        return Err(Error("there is no .toml or .lua file to check there".into()));
    }
    output::report(&format!("{} checked, {faulty} with faults\n", counted(checked, "file")))?;
    Ok(ExitCode::from(if missing { 2 } else { u8::from(faulty > 0) }))
}

impl Tally {
    /// In an empty data folder, as on a friend's machine.
    fn check_pack(&mut self, path: &Path) -> Result<(), Error> {
        let home = tempfile::tempdir().map_err(|error| files::failed("unpack", path, &error))?;
        let store = Store::at(home.path());
        match store.unpack(path, |_| ControlFlow::Continue(())) {
            Ok(unpacked) => unpacked.iter().try_for_each(|unpacked| {
                let (folder, name) = (&unpacked.pack.folder, path.display().to_string());
                let shown = |text: &str| text.replace(&folder.display().to_string(), &name);
                self.check(&store, &mut store.mod_finder(), folder, &shown)
            }),
            Err(problem) => {
                (self.checked, self.faulty) = (self.checked + 1, self.faulty + 1);
                output::remark("error", problem);
                Ok(())
            }
        }
    }

    /// `shown` gives a text the paths that the user knows.
    fn check(
        &mut self,
        store: &Store,
        finder: &mut ModFinder,
        path: &Path,
        shown: &dyn Fn(&str) -> String,
    ) -> Result<(), Error> {
        for path in expand(finder, path) {
            let outcome = match subject(store, &path) {
                Subject::Level(input) => {
                    let input = Input { file: shown(&input.file), ..input };
                    check_level(finder, &input).map(String::from).map_err(|problem| vec![problem])
                }
                Subject::Mod(file) => check_mod(store, finder, &file),
                Subject::PackInfo => check_pack_info(&path, shown),
                Subject::Unreadable(problem) => {
                    self.missing = true;
                    Err(vec![problem])
                }
            };
            self.checked += 1;
            match outcome {
                Ok(finding) => output::report(&shown(&format!("{}: {finding}\n", path.display())))?,
                Err(problems) => {
                    self.faulty += 1;
                    problems.iter().for_each(|problem| output::remark("error", shown(&problem.to_string())));
                }
            }
        }
        Ok(())
    }
}

fn check_pack_info(path: &Path, shown: &dyn Fn(&str) -> String) -> Result<String, Vec<Problem>> {
    let pack =
        Pack::at(path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")));
    pack.warnings.iter().for_each(|warning| output::remark("warning", shown(&warning.to_string())));
    let levels = counted(pack.levels.len(), "level");
    pack.problem.map_or(Ok(format!("ok, a pack of {levels}")), |problem| Err(vec![problem]))
}

fn expand(finder: &mut ModFinder, path: &Path) -> Vec<PathBuf> {
    let is_main_file =
        path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MAIN_FILE)) && path.is_file();
    if is_main_file {
        vec![
            path.parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(Path::new("."))
                .to_owned(),
        ]
    } else if path.is_dir() && !is_mod_folder(path) {
        // Tests are run with their mod.
        let stands_alone = |path: &PathBuf| {
            let file = ScriptFile::at(path);
            !file.is_annotations() && finder.subject_of(&file).is_none()
        };
        let mods: Vec<PathBuf> = list_mods(path, usize::MAX).into_iter().filter(stands_alone).collect();
        let mut levels = files::list(path, "toml", usize::MAX);
        levels.retain(|level| !mods.iter().any(|folder| level.starts_with(folder)));
        [levels, mods].concat()
    } else {
        vec![path.to_owned()]
    }
}

fn subject(store: &Store, path: &Path) -> Subject {
    if files::has_extension(path, "lua") && path.exists() || is_mod_folder(path) {
        return Subject::Mod(ScriptFile::at(path));
    }
    if is_pack_info(path) {
        return Subject::PackInfo;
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
    let info = inspect(script.clone()).map_err(|fault| vec![fault.problem])?;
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
    let (level, index) = (&config.level, config.board);
    if level.mode() == Mode::Puzzle
        && level.boards[index].queue.is_empty()
        && level.boards[index].actions.is_empty()
    {
        let cause = format!("board {} has no queue, so the puzzle is lost at once", index + 1);
        output::warnings(&[Problem::in_file(&level.origin.file, cause)]);
    }
    let (record, proof) = play_solution(config)?;
    let notes = record.loading_notes().chain(record.turns.iter().flat_map(Turn::notes).cloned());
    output::console(notes.filter(|note| matches!(note, Note::Warn(_))));
    if let Proof::Fails(problem) = proof { Err(problem) } else { Ok(()) }
}

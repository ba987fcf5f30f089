//! `ochimono check`

mod sample;
mod subjects;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use self::subjects::{Faults, Verdict, check_level, check_mod, check_pack_info};
use super::{Error, find_mod, output, read_input};
use crate::rules::mod_files::MAIN_FILE;
use crate::store::{
    Input, ModFinder, Place, ScriptFile, Store, files, is_mod_folder, is_pack_file, is_pack_info, list_mods,
};
use crate::text::Problem;
use crate::text::words::counted;

#[derive(clap::Args)]
pub struct Args {
    /// Levels, mods, packs, or folders of levels and mods
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// What a path that is to be checked turns out to be.
enum Subject {
    Level(Input),
    Mod(ScriptFile),
    PackInfo,
    Unreadable(Problem),
}

/// Counts the files as they are checked.
#[derive(Default)]
struct Tally {
    checked: usize,
    faulty: usize,
    has_unreadable_input: bool,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let mut tally = Tally::default();
    let mut finder = store.mod_finder();
    for path in &args.paths {
        if is_pack_file(path) && path.is_file() {
            tally.check_pack(path)?;
        } else {
            tally.check_path(store, &mut finder, path, &str::to_owned)?;
        }
    }
    let Tally { checked, faulty, has_unreadable_input } = tally;
    if checked == 0 {
        return Err(Error("there is no .toml or .lua file to check there".into()));
    }
    output::report(&format!("{} checked, {faulty} with faults\n", counted(checked, "file")))?;
    Ok(ExitCode::from(if has_unreadable_input { 2 } else { u8::from(faulty > 0) }))
}

impl Tally {
    /// Checks a pack's zip in an empty data folder, as on a friend's machine.
    fn check_pack(&mut self, path: &Path) -> Result<(), Error> {
        let home = tempfile::tempdir().map_err(|error| files::failed("unpack", path, &error))?;
        let store = Store::at(home.path());
        match store.unpack(path, |_| ControlFlow::Continue(())) {
            Ok(Some(unpacked)) => {
                let folder = &unpacked.pack.folder;
                let as_typed = |text: &str| text.replace(&*folder.to_string_lossy(), &path.to_string_lossy());
                self.check_path(&store, &mut store.mod_finder(), folder, &as_typed)
            }
            Ok(None) => Ok(()),
            Err(problem) => self.report(path, Err(problem.into()), &str::to_owned),
        }
    }

    /// Checks a file, or all that is in a folder. `as_typed` gives a message the paths that the user knows.
    fn check_path(
        &mut self,
        store: &Store,
        finder: &mut ModFinder,
        path: &Path,
        as_typed: &dyn Fn(&str) -> String,
    ) -> Result<(), Error> {
        for path in paths_to_check(finder, path) {
            let verdict = match identify(store, &path) {
                Subject::Level(input) => check_level(finder, &Input { file: as_typed(&input.file), ..input }),
                Subject::Mod(file) => check_mod(store, finder, &file),
                Subject::PackInfo => check_pack_info(folder_of(&path), as_typed),
                Subject::Unreadable(problem) => {
                    self.has_unreadable_input = true;
                    Err(problem.into())
                }
            };
            self.report(&path, verdict, as_typed)?;
        }
        Ok(())
    }

    fn report(
        &mut self,
        path: &Path,
        verdict: Verdict,
        as_typed: &dyn Fn(&str) -> String,
    ) -> Result<(), Error> {
        self.checked += 1;
        match verdict {
            Ok(finding) => output::report(&as_typed(&format!("{}: {finding}\n", path.display())))?,
            Err(Faults(problems)) => {
                self.faulty += 1;
                for problem in problems {
                    output::remark("error", as_typed(&problem.to_string()));
                }
            }
        }
        Ok(())
    }
}

/// The folder that a file is in, which is `.` for a bare name.
fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The levels and mods that an argument stands for.
fn paths_to_check(finder: &mut ModFinder, path: &Path) -> Vec<PathBuf> {
    if path.is_file() && path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MAIN_FILE)) {
        return vec![folder_of(path).to_owned()];
    }
    if !path.is_dir() || is_mod_folder(path) {
        return vec![path.to_owned()];
    }
    let mut mods = list_mods(path, usize::MAX);
    // A file of tests is run with its mod.
    mods.retain(|path| {
        let file = ScriptFile::at(path);
        !file.is_annotations() && finder.subject_of(&file).is_none()
    });
    let mut levels = files::list(path, "toml", usize::MAX);
    levels.retain(|level| !mods.iter().any(|folder| level.starts_with(folder)));
    [levels, mods].concat()
}

fn identify(store: &Store, path: &Path) -> Subject {
    if (files::has_extension(path, "lua") && path.exists()) || is_mod_folder(path) {
        return Subject::Mod(ScriptFile::at(path));
    }
    if is_pack_info(path) {
        return Subject::PackInfo;
    }
    let problem = match read_input(path) {
        Ok(input) => return Subject::Level(input),
        Err(problem) => problem,
    };
    let is_bare_name = path.components().count() == 1;
    match find_mod(store, path, &Place::Nowhere) {
        Ok(file) if is_bare_name => Subject::Mod(file),
        _ => Subject::Unreadable(problem),
    }
}

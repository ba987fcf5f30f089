//! The mods that `--mod` names.

use std::path::{Path, PathBuf};

use super::output;
use crate::mods::lua::Script;
use crate::store::{Place, ScriptFile, Store, check_mod_name, files, is_mod_folder};
use crate::text::Problem;
use crate::text::words::plain;

fn is_path(name: &Path) -> bool {
    name.is_file() || name.components().count() > 1 || name.file_name().is_none()
}

pub fn find_mod(store: &Store, name: &Path, place: &Place) -> Result<ScriptFile, Problem> {
    if is_path(name) && name.is_dir() && !is_mod_folder(name) {
        return Err(Problem::in_file(name.display(), "this folder has no init.lua, so it is not a mod"));
    } else if is_path(name) {
        return Ok(ScriptFile::at(name));
    }
    let bare = if files::has_extension(name, "lua") { files::stem(name) } else { name.display().to_string() };
    // A folder that is here serves only where no mod has its name.
    let here = |cause| if is_mod_folder(name) { Ok(ScriptFile::at(name)) } else { Err(cause) };
    store.find_script(&bare, place).or_else(here).map_err(|cause| Problem::in_file(name.display(), cause))
}

/// Adds each mod that is not there already. A file that is given by its path stands in for the mod that
/// its name would find, as in the window.
pub fn add_mods(
    store: &Store,
    scripts: &mut Vec<Script>,
    names: &[PathBuf],
    place: &Place,
) -> Result<(), Problem> {
    let mut by_path = vec![false; scripts.len()];
    for name in names {
        let script = find_mod(store, name, place)?.read()?;
        let same: Vec<usize> =
            (0..scripts.len()).filter(|&at| plain(&scripts[at].name) == plain(&script.name)).collect();
        let is_there = same.iter().any(|&at| !is_path(name) || scripts[at].same_source(&script));
        match same.into_iter().find(|&at| !by_path[at]) {
            _ if is_there => {}
            Some(at) => {
                output::remark("warning", format!("{} runs in place of {}", script.file, scripts[at].file));
                (scripts[at], by_path[at]) = (script, true);
            }
            None => {
                scripts.push(script);
                by_path.push(is_path(name));
            }
        }
    }
    Ok(())
}

/// Fails unless a level or a replay can name each of these mods, and tell them apart.
pub fn check_recordable(scripts: &[Script]) -> Result<(), Problem> {
    scripts.iter().enumerate().try_for_each(|(index, script)| {
        let clashes =
            |other: &&Script| plain(&other.name) == plain(&script.name) && !other.same_source(script);
        match scripts[..index].iter().find(clashes) {
            Some(other) => {
                let cause = format!(
                    "{} has the same name, and a record holds one mod by each; rename one",
                    other.file
                );
                Err(Problem::in_file(&script.file, cause))
            }
            None => check_mod_name(&script.name, &script.file),
        }
    })
}

//! The mods that `--mod` names.

use std::path::{Path, PathBuf};

use super::output;
use crate::problem::Problem;
use crate::script::Script;
use crate::store::{Place, ScriptFile, Store, check_mod_name, files};
use crate::words::plain;

fn is_path(name: &Path) -> bool {
    name.is_file() || name.components().count() > 1
}

pub fn find_mod(store: &Store, name: &Path, place: &Place) -> Result<ScriptFile, Problem> {
    if is_path(name) {
        return Ok(ScriptFile::at(name));
    }
    let bare = if files::has_extension(name, "lua") { files::stem(name) } else { name.display().to_string() };
    store.find_script(&bare, place).map_err(|cause| Problem::in_file(name.display(), cause))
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
        let is_there = same.iter().any(|&at| !is_path(name) || scripts[at].text == script.text);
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
            |other: &&Script| plain(&other.name) == plain(&script.name) && other.text != script.text;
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

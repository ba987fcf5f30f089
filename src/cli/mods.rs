//! The mods that `--mod` names.

use std::path::{Path, PathBuf};

use super::output;
use crate::mods::lua::Script;
use crate::store::{Place, ScriptFile, Store, check_mod_name, files, is_mod_folder};
use crate::text::Problem;
use crate::text::words::normalize_name;

/// Whether an argument is the path of a mod, rather than its name.
fn is_path(argument: &Path) -> bool {
    argument.is_file() || argument.components().count() > 1 || argument.file_name().is_none()
}

/// The mod that a path or a name stands for.
pub fn find_mod(store: &Store, argument: &Path, place: &Place) -> Result<ScriptFile, Problem> {
    if is_path(argument) {
        if argument.is_dir() && !is_mod_folder(argument) {
            return Err(Problem::in_file(
                argument.display(),
                "this folder has no init.lua, so it is not a mod",
            ));
        }
        return Ok(ScriptFile::at(argument));
    }
    let name = if files::has_extension(argument, "lua") {
        files::stem(argument)
    } else {
        argument.display().to_string()
    };
    match store.find_script(&name, place) {
        Ok(file) => Ok(file),
        // A folder in the working folder serves only where no mod has its name.
        Err(_) if is_mod_folder(argument) => Ok(ScriptFile::at(argument)),
        Err(cause) => Err(Problem::in_file(argument.display(), cause)),
    }
}

/// Adds each mod that is not there already. A file that is given by its path stands in for the mod that
/// its name would find, as in the window.
pub fn add_mods(
    store: &Store,
    scripts: &mut Vec<Script>,
    arguments: &[PathBuf],
    place: &Place,
) -> Result<(), Problem> {
    let mut was_given_by_path = vec![false; scripts.len()];
    for argument in arguments {
        let script = find_mod(store, argument, place)?.read()?;
        let namesakes: Vec<usize> =
            (0..scripts.len()).filter(|&index| share_a_name(&scripts[index], &script)).collect();
        if namesakes.iter().any(|&index| !is_path(argument) || scripts[index].same_source(&script)) {
            continue;
        }
        if let Some(index) = namesakes.into_iter().find(|&index| !was_given_by_path[index]) {
            output::remark("warning", format!("{} runs in place of {}", script.file, scripts[index].file));
            scripts[index] = script;
            was_given_by_path[index] = true;
        } else {
            scripts.push(script);
            was_given_by_path.push(is_path(argument));
        }
    }
    Ok(())
}

fn share_a_name(one: &Script, other: &Script) -> bool {
    normalize_name(&one.name) == normalize_name(&other.name)
}

/// Fails unless a level or a replay can name each of these mods, and tell them apart.
pub fn check_recordable(scripts: &[Script]) -> Result<(), Problem> {
    for (index, script) in scripts.iter().enumerate() {
        let mut earlier = scripts[..index].iter();
        if let Some(other) = earlier.find(|other| share_a_name(other, script) && !other.same_source(script)) {
            let cause =
                format!("{} has the same name, and a record holds one mod by each; rename one", other.file);
            return Err(Problem::in_file(&script.file, cause));
        }
        check_mod_name(&script.name, &script.file)?;
    }
    Ok(())
}

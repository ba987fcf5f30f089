//! Reads `mod.skin`, and the images and sounds that it names.

use std::collections::BTreeMap;

use super::Warnings;
use super::cells::built_in_cells;
use super::fields::Fields;
use crate::mods::media::{CUES, Image, MUSIC_SECONDS, SOUND_SECONDS, Skin, Sound};
use crate::rules::Cell;
use crate::text::Problem;
use crate::text::words::{normalize_name, suggestion};

const SKIN_KEYS: [&str; 4] = ["cells", "backdrop", "sounds", "music"];
const MAX_PATH_CHARS: usize = 300;

pub fn read(top: &Fields<'_>, warnings: &mut Warnings) -> Result<Skin, Problem> {
    let Some(skin) = top.table("skin")? else { return Ok(Skin::default()) };
    skin.warn_of_unknown_keys(&SKIN_KEYS, warnings);
    let cells: Vec<&str> = built_in_cells().map(Cell::name).collect();
    Ok(Skin {
        cells: files_by_name(skin.table("cells")?, &cells, image)?,
        sounds: files_by_name(skin.table("sounds")?, &CUES, |table, key| sound(table, key, SOUND_SECONDS))?,
        backdrop: image(&skin, "backdrop")?,
        music: sound(&skin, "music", MUSIC_SECONDS)?,
    })
}

/// Reads the image whose path is under `key`.
pub fn image(table: &Fields<'_>, key: &str) -> Result<Option<Image>, Problem> {
    let Some(path) = table.text(key, MAX_PATH_CHARS)? else { return Ok(None) };
    Image::read(&table.script.files, &path).map_err(|cause| file_problem(table, key, &path, cause))
}

fn sound(table: &Fields<'_>, key: &str, max_seconds: u32) -> Result<Option<Sound>, Problem> {
    let Some(path) = table.text(key, MAX_PATH_CHARS)? else { return Ok(None) };
    Sound::read(&table.script.files, &path, max_seconds)
        .map_err(|cause| file_problem(table, key, &path, cause))
}

/// A problem at the line that names the file, in whichever Lua file that is, or else at the line of its key.
fn file_problem(table: &Fields<'_>, key: &str, path: &str, cause: String) -> Problem {
    match table.script.line_quoting(path) {
        Some(line) => table.script.problem(Some(line), cause),
        None => table.problem_at(key, cause),
    }
}

/// Reads a table that gives a file for some of `names`.
fn files_by_name<T>(
    table: Option<Fields<'_>>,
    names: &[&'static str],
    read: impl Fn(&Fields<'_>, &str) -> Result<Option<T>, Problem>,
) -> Result<BTreeMap<String, T>, Problem> {
    let mut files = BTreeMap::new();
    let Some(table) = table else { return Ok(files) };
    if table.has_list_items() {
        let cause =
            t!("`%{path}` holds files by name, such as `%{name}`", path = table.path, name = names[0]);
        return Err(table.problem_at("", cause));
    }
    for key in &table.keys {
        let Some(&name) = names.iter().find(|name| normalize_name(name) == normalize_name(key)) else {
            return Err(table.problem(key, t!("is unknown; %{advice}", advice = suggestion(key, names))));
        };
        if let Some(file) = read(&table, key)? {
            files.insert(name.to_owned(), file);
        }
    }
    Ok(files)
}

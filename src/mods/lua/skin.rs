//! The images and sounds that the `mod` table names.

use std::collections::BTreeMap;

use super::declare::built_in;
use super::fields::Fields;
use crate::mods::media::{CUES, Image, MUSIC_SECONDS, SOUND_SECONDS, Skin, Sound};
use crate::rules::Cell;
use crate::text::Problem;
use crate::text::words::{plain, suggestion};

const SKIN_KEYS: [&str; 4] = ["cells", "backdrop", "sounds", "music"];
const MAX_PATH: usize = 300;

pub fn read(top: &Fields<'_>, api: i64, warnings: &mut Vec<Problem>) -> Result<Skin, Problem> {
    let skin = if top.reads_new(&["skin"], api, warnings) { top.table("skin")? } else { None };
    let Some(skin) = skin else { return Ok(Skin::default()) };
    skin.warn_of_others(&SKIN_KEYS, warnings);
    let cells: Vec<&str> = built_in().map(Cell::name).collect();
    Ok(Skin {
        cells: by_name(skin.table("cells")?, &cells, image)?,
        sounds: by_name(skin.table("sounds")?, &CUES, |table, key| sound(table, key, SOUND_SECONDS))?,
        backdrop: image(&skin, "backdrop")?,
        music: sound(&skin, "music", MUSIC_SECONDS)?,
    })
}

pub fn image(table: &Fields<'_>, key: &str) -> Result<Option<Image>, Problem> {
    let read = |path: String| {
        Image::read(&table.script.files, &path).map_err(|cause| blame(table, key, &path, cause))
    };
    table.text(key, MAX_PATH)?.map_or(Ok(None), read)
}

fn sound(table: &Fields<'_>, key: &str, seconds: u32) -> Result<Option<Sound>, Problem> {
    let read = |path: String| {
        Sound::read(&table.script.files, &path, seconds).map_err(|cause| blame(table, key, &path, cause))
    };
    table.text(key, MAX_PATH)?.map_or(Ok(None), read)
}

/// The line that names the file, in whichever Lua file that is, or else that of its key.
fn blame(table: &Fields<'_>, key: &str, path: &str, cause: String) -> Problem {
    match table.script.line_quoting(path) {
        Some(line) => table.script.problem(Some(line), cause),
        None => table.problem_at(key, cause),
    }
}

fn by_name<T>(
    table: Option<Fields<'_>>,
    names: &[&'static str],
    read: impl Fn(&Fields<'_>, &str) -> Result<Option<T>, Problem>,
) -> Result<BTreeMap<&'static str, T>, Problem> {
    let (Some(table), mut found) = (table, BTreeMap::new()) else { return Ok(BTreeMap::new()) };
    if table.table.raw_len() > 0 {
        let cause =
            t!("`%{path}` holds files by name, such as `%{name}`", path = table.path, name = names[0]);
        return Err(table.problem_at("", cause));
    }
    for key in &table.keys {
        let unknown = || table.problem(key, t!("is unknown; %{advice}", advice = suggestion(key, names)));
        let name = names.iter().find(|name| plain(name) == plain(key)).ok_or_else(unknown)?;
        found.extend(read(&table, key)?.map(|file| (*name, file)));
    }
    Ok(found)
}

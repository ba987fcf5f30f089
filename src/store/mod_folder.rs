//! Reads and writes the mods that are folders.

use std::path::{Path, PathBuf};

use super::files;
use crate::host::Storage;
use crate::mods::lua::{Script, decode_lua};
use crate::rules::mod_files::{
    Contents, MAIN_FILE, MAX_FILE_BYTES, MAX_FILES, MAX_FOLDER_BYTES, ModFiles, belongs, is_lua,
};
use crate::text::Problem;
use crate::text::words::normalize_name;

/// The most files and folders, of any kind, that are looked at in one mod's folder.
const MAX_ENTRIES: usize = 4096;

pub fn is_mod_folder(path: &Path) -> bool {
    Storage::is_file(&path.join(MAIN_FILE))
}

/// The Lua files and the mods' folders in `folder`, to `max_depth` levels. The files come first, so that
/// `NAME.lua` goes before `NAME/`.
pub fn list_mods(folder: &Path, max_depth: usize) -> Vec<PathBuf> {
    let mut lua_files = Vec::new();
    let mut mod_folders = Vec::new();
    for entry in Storage::walk(folder, max_depth, |subfolder| max_depth > 1 && !is_mod_folder(subfolder)) {
        if !entry.is_folder && files::has_extension(&entry.path, "lua") {
            lua_files.push(entry.path);
        } else if entry.is_folder && is_mod_folder(&entry.path) {
            mod_folders.push(entry.path);
        }
    }
    [lua_files, mod_folders].concat()
}

/// The real paths of a mod's folder and of the folders in it, in which a change may change the mod.
pub(super) fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let Ok(real_folder) = Storage::real_path(folder) else { return Vec::new() };
    let entries = Storage::walk(folder, usize::MAX, |subfolder| files::is_inside(subfolder, &real_folder));
    let folders = entries.take(MAX_ENTRIES).filter(|entry| entry.is_folder);
    let mut found: Vec<_> = folders.filter_map(|entry| Storage::real_path(&entry.path).ok()).collect();
    found.retain(|subfolder| subfolder.starts_with(&real_folder));
    found.push(real_folder);
    found
}

/// Reads the files of a mod's folder. A symbolic link is followed only as far as the folder goes.
pub(super) fn read(folder: &Path) -> Result<ModFiles, Problem> {
    let real_folder = Storage::real_path(folder).map_err(|error| files::failed("read", folder, &error))?;
    let refusal = |cause: &str| Problem::in_file(folder.display(), cause);
    let mut found = Vec::<(String, Contents)>::new();
    let mut total_bytes = 0;
    let entries = Storage::walk(folder, usize::MAX, |subfolder| files::is_inside(subfolder, &real_folder));
    for (index, entry) in entries.enumerate() {
        let inner_path = entry.path.strip_prefix(folder).ok().and_then(Path::to_str).unwrap_or_default();
        let path = inner_path.replace(std::path::MAIN_SEPARATOR, "/");
        let is_part_of_mod = !entry.is_folder && belongs(&path);
        if index == MAX_ENTRIES || (is_part_of_mod && found.len() == MAX_FILES) {
            return Err(refusal(&t!("a mod's folder may hold %{max_files} files", max_files = MAX_FILES)));
        }
        if !is_part_of_mod {
            continue;
        }
        if let Some((other, _)) =
            found.iter().find(|(other, _)| normalize_name(other) == normalize_name(&path))
        {
            return Err(refusal(&t!(
                "`%{other}` and `%{path}` are named too much alike; rename one",
                other,
                path
            )));
        }
        let contents = read_file(&entry.path, &real_folder);
        total_bytes += contents.as_ref().map_or(0, |bytes| bytes.len());
        if total_bytes > MAX_FOLDER_BYTES {
            return Err(refusal(t!("the mod's folder is over the size limit of 16 MiB")));
        }
        found.push((path, contents));
    }
    let files: ModFiles = found.into_iter().collect();
    files.get(MAIN_FILE).map_err(|cause| refusal(&cause))?;
    Ok(files)
}

fn read_file(path: &Path, real_folder: &Path) -> Contents {
    if !files::is_inside(path, real_folder) {
        return Err(t!("it is a link that leads out of the mod's folder").into());
    }
    if Storage::info(path).is_some_and(|info| info.size > MAX_FILE_BYTES as u64) {
        return Err(t!("the file is over the size limit of 8 MiB").into());
    }
    let bytes = files::read_within(path, MAX_FILE_BYTES).map_err(|problem| problem.cause)?;
    if !is_lua(&path.to_string_lossy()) {
        return Ok(bytes.into());
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    decode_lua(&name, &bytes).map(|text| text.as_bytes().into()).map_err(|problem| problem.to_string())
}

/// Writes a mod into a folder that holds mods, and returns the path of its file or its folder.
pub fn write_mod(folder: &Path, script: &Script) -> Result<PathBuf, Problem> {
    let path = folder.join(script.file_name());
    write_mod_at(&path, script).map(|()| path)
}

/// Writes a mod as the file or folder `path`. A mod that is there already loses the files that this one lacks.
pub fn write_mod_at(path: &Path, script: &Script) -> Result<(), Problem> {
    if !script.is_folder() {
        return files::write(path, script.text.as_bytes());
    }
    let old_files = read(path).unwrap_or_default();
    let mut new_files: Vec<_> = script.files.iter().collect();
    // The main file comes last, so that a folder is no mod until it is whole.
    new_files.sort_by_key(|(inner_path, _)| *inner_path == MAIN_FILE);
    for (inner_path, bytes) in new_files {
        files::write_any_size(&path.join(old_files.find(inner_path).unwrap_or(inner_path)), bytes)?;
    }
    for (inner_path, _) in old_files.iter() {
        if script.files.find(inner_path).is_none() {
            files::remove(&path.join(inner_path))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::formats::level;
    use crate::mods::game::{Game, GameConfig};
    use crate::rules::Overrides;
    use crate::store::{Place, ScriptFile, Store};

    const LEVEL: &str = "mods = ['Kit']\n[[board]]\nqueue = [[4, 4]]\ncells = [[4, 4, 0, 0, 0, 1]]";
    const PAYS: &str = "function onChain(_, link) link.score = require('lib.prize').points end";

    fn home(files: &[(&str, &[u8])]) -> (tempfile::TempDir, Store) {
        let folder = tempfile::tempdir().unwrap();
        for (path, bytes) in files {
            files::write_any_size(&folder.path().join("scripts").join(path), bytes).unwrap();
        }
        let store = Store::at(folder.path());
        (folder, store)
    }

    fn score(store: &Store, level: &str) -> Result<i64, String> {
        let level = Arc::new(level::read("level.toml", level).unwrap().0);
        let scripts = store.scripts_of(&level, &Place::Nowhere).map_err(|problem| problem.to_string())?;
        let played = Game::start(GameConfig { level, board: 0, seed: String::new(), scripts })
            .and_then(|mut game| game.play_text("1N").map(|()| game.record.state.score));
        played.map_err(|failure| failure.to_string().replace('\\', "/"))
    }

    fn fault(files: &[(&str, &[u8])]) -> String {
        let (_folder, store) = home(files);
        score(&store, LEVEL).unwrap_err().split_once("scripts/").unwrap().1.to_owned()
    }

    #[test]
    fn a_module_runs_once_however_it_is_spelled_or_saved() {
        let main = "require('lib.prize') require('./Lib/prize.lua') require('lib/prize')\n".to_owned() + PAYS;
        let prize = "\u{FEFF}runs = (runs or 0) + 1\r\nreturn { points = 10 + runs }\r\n";
        let (_folder, store) =
            home(&[("kit/init.lua", main.as_bytes()), ("kit/lib/prize.lua", prize.as_bytes())]);
        assert_eq!(score(&store, LEVEL), Ok(11));
    }

    #[test]
    fn a_file_goes_before_a_folder_of_its_name() {
        let seven = b"function onChain(_, link) link.score = 7 end";
        let (_folder, store) = home(&[("kit/init.lua", PAYS.as_bytes()), ("kit.lua", seven)]);
        assert_eq!(score(&store, LEVEL), Ok(7));
    }

    #[test]
    fn an_error_names_the_file_that_it_is_in() {
        let with = |prize: &str| {
            fault(&[("kit/init.lua", PAYS.as_bytes()), ("kit/lib/prize.lua", prize.as_bytes())])
        };
        assert_eq!(with("\nerror('no')"), "kit/lib/prize.lua:2: no");
        assert!(with("\n\nif 1 != 2 then end").starts_with("kit/lib/prize.lua:3: "));
        assert!(with("\nwhile true do end").starts_with("kit/lib/prize.lua:2: it ran over"));
        assert_eq!(
            with("require('init')"),
            "kit/lib/prize.lua:1: require runs in a circle: init.lua needs lib/prize.lua needs init.lua"
        );
        assert_eq!(
            with("require('lib.price')"),
            "kit/lib/prize.lua:1: the mod's folder has no `lib/price.lua`; did you mean `lib/prize.lua`?"
        );
        assert_eq!(
            with("require('../../other')"),
            "kit/lib/prize.lua:1: `../../other.lua` leads out of the mod's folder"
        );
        assert!(with(&" ".repeat(2 << 20)).starts_with("kit/init.lua:1: `lib/prize.lua` cannot be used"));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_does_not_lead_out_of_the_folder() {
        for (link, target) in [("kit/lib", "outside"), ("kit/lib/prize.lua", "outside/prize.lua")] {
            let (_folder, store) =
                home(&[("kit/init.lua", PAYS.as_bytes()), ("outside/prize.lua", b"return { points = 1 }")]);
            let link = store.scripts_folder().join(link);
            std::fs::create_dir_all(link.parent().unwrap()).unwrap();
            std::os::unix::fs::symlink(store.scripts_folder().join(target), link).unwrap();
            assert!(score(&store, LEVEL).unwrap_err().contains("kit/init.lua:1: "));
        }
    }

    #[test]
    fn a_level_carries_a_folder_whole_and_a_copy_is_the_same_mod() {
        let (_folder, store) = home(&[
            ("kit/init.lua", PAYS.as_bytes()),
            ("kit/lib/prize.lua", b"return { points = 11 }"),
            ("kit/art/gem.png", &[0x89, 0, 0xFF, b'\r']),
            ("kit/notes.docx", b"left out"),
        ]);
        let bare = level::read("level.toml", LEVEL).unwrap().0;
        let text = level::write(&store.with_mods(&bare, &Place::Nowhere).unwrap(), &Overrides::new());
        assert!(text.starts_with("format = 3") && !text.contains("docx"), "{text}");

        let (_other, elsewhere) = home(&[]);
        assert_eq!(score(&elsewhere, &text), Ok(11));
        let carried = ScriptFile::carried_by(&level::read("", &text).unwrap().0)[0].read().unwrap();
        let copy = ScriptFile::at(&write_mod(&elsewhere.scripts_folder(), &carried).unwrap());
        assert!(copy.read().unwrap().same_source(&store.scripts_of(&bare, &Place::Nowhere).unwrap()[0]));
    }

    #[test]
    fn a_carried_file_cannot_be_named_outside_its_folder() {
        let text = "[scripts.kit]\n'init.lua' = ''\n'../evil.lua' = ''";
        assert_eq!(level::read("", text).unwrap_err().line, Some(3));
    }
}

//! A mod on its way in or out: read from a file, a folder or a zip, and then installed or zipped.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use super::packs::open_archive;
use super::scripts::TESTS_SUFFIX;
use super::{ScriptFile, Store, check_mod_name, files, is_mod_folder, mod_changes, write_mod_at};
use crate::formats::pack::INFO_FILE;
use crate::formats::pack::archive::{self, Archive, Files};
use crate::host::{ScratchFolder, Storage};
use crate::mods::lua::{Script, decode_lua};
use crate::rules::mod_files::{
    MAIN_FILE, MAX_FILE_BYTES, MAX_FILES, MAX_FOLDER_BYTES, ModFiles, belongs, has_extension, is_lua,
};
use crate::text::Problem;
use crate::text::words::normalize_name;

/// A mod with its tests.
pub struct ModPackage {
    pub script: Script,
    tests: Option<String>,
}

/// The name under which a mod is installed.
#[derive(Clone, Copy)]
pub enum Naming {
    /// Its own. Any other mod of the user's that has it goes to the trash.
    Replace,
    /// One that no mod has yet.
    KeepBoth,
}

impl ModPackage {
    /// Reads the mod at `path`. Returns `None` if that is something else, such as a pack or a level.
    pub fn read(store: &Store, path: &Path) -> Result<Option<Self>, Problem> {
        if files::has_extension(path, "zip") && !is_mod_folder(path) {
            return Self::unzip(path, &mut open_archive(path)?);
        }
        if Storage::is_folder(path) && !is_mod_folder(path) {
            return Err(Problem::in_file(
                path.display(),
                t!("this folder has no init.lua, so it is not a mod"),
            ));
        }
        let is_lua_or_folder = files::has_extension(path, "lua") || is_mod_folder(path);
        is_lua_or_folder.then(|| Self::of(store, &ScriptFile::at(path))).transpose()
    }

    /// Reads a mod, and fails if any of its files would be lost.
    pub fn of(store: &Store, file: &ScriptFile) -> Result<Self, Problem> {
        let script = file.read()?;
        check_name(&script)?;
        for (path, _) in script.files.entries() {
            script.files.get(path).map_err(|cause| Problem::in_file(file.file_name(), cause))?;
        }
        let tests = store.mod_finder().tests_of(file).map(|tests| tests.read()).transpose()?;
        Ok(Self { script, tests: tests.map(|tests| tests.text.to_string()) })
    }

    fn unzip(path: &Path, archive: &mut Archive<impl Read + Seek>) -> Result<Option<Self>, Problem> {
        let zip = path.display().to_string();
        let refuse = |cause| Problem::in_file(&zip, cause);
        let listing = archive.listing();
        let Some(main) = main_file(&listing).map_err(refuse)? else { return Ok(None) };
        let mut text_of = |wanted: &str| {
            let number = listing.iter().position(|(path, _)| path.eq_ignore_ascii_case(wanted))?;
            Some(archive.read(number).and_then(|(path, bytes)| decode_lua(&format!("{zip}/{path}"), &bytes)))
        };
        let tests = text_of(&tests_beside(main)).transpose()?;
        let script = match folder_of(main) {
            None => {
                let text = text_of(main).transpose()?.unwrap_or_default();
                Script::new(&files::stem(Path::new(main)), format!("{zip}/{main}"), &text)
            }
            Some(folder) => {
                let name = match folder {
                    "" => archive.folder.clone().unwrap_or_else(|| files::stem(path)),
                    _ => files::folder_name(Path::new(folder)),
                };
                let members = members_of(folder, &listing).map_err(refuse)?;
                Script::from_folder(&name, &format!("{zip}/{folder}"), read_members(&zip, archive, members)?)
            }
        };
        check_name(&script)?;
        Ok(Some(Self { script, tests }))
    }

    /// The zip that [`Self::read`] takes. The same mod always gives the same bytes.
    pub fn zipped(&self) -> Result<Vec<u8>, Problem> {
        let Script { name, text, files, .. } = &self.script;
        let main = if files.is_empty() { format!("{name}.lua") } else { format!("{name}/{MAIN_FILE}") };
        let mut zipped: Files =
            files.iter().map(|(path, it)| (format!("{name}/{path}"), it.to_vec())).collect();
        if files.is_empty() {
            zipped.insert(main.clone(), text.as_bytes().to_vec());
        }
        zipped.extend(self.tests.clone().map(|tests| (tests_beside(&main), tests.into_bytes())));
        archive::write(name, &zipped)
    }

    /// Writes the mod into `folder` under `name`, whole or not at all. The mod at `replaced` goes to the trash.
    pub(super) fn write(
        &self,
        folder: &Path,
        name: &str,
        replaced: Option<&Path>,
    ) -> Result<PathBuf, Problem> {
        let file_name = if self.script.is_folder() { name.to_owned() } else { format!("{name}.lua") };
        let path = folder.join(&file_name);
        let scratch = ScratchFolder::new_in(folder).map_err(|error| files::failed("save", &path, &error))?;
        let staged = scratch.path().join(&file_name);
        write_mod_at(&staged, &self.script)?;
        if let Some(old) = replaced {
            mod_changes::delete_mod(old)?;
        }
        mod_changes::move_to(&staged, &path)?;
        if let Some(tests) = &self.tests {
            files::write(&mod_changes::tests_path(&path), tests.as_bytes())?;
        }
        Ok(path)
    }

    /// Whether the mod at `path` has the same source.
    fn is_at(&self, path: &Path) -> bool {
        ScriptFile::at(path).read().is_ok_and(|found| found.same_source(&self.script))
    }
}

impl Store {
    /// Whether the user has a different mod of this one's name.
    pub fn has_other_mod_named_like(&self, package: &ModPackage) -> bool {
        let own = self.own_script(&package.script.name);
        Storage::exists(&own) && !package.is_at(&own)
    }

    /// Puts a mod in the user's scripts folder, unless it is there already.
    pub fn install_mod(&self, package: &ModPackage, naming: Naming) -> Result<ScriptFile, Problem> {
        let mut path = match naming {
            Naming::Replace => self.own_script(&package.script.name),
            Naming::KeepBoth => self.unused_script_path(&package.script.name),
        };
        if !package.is_at(&path) {
            let replaced = Some(path.as_path()).filter(|path| Storage::exists(path));
            path = package.write(&self.scripts_folder(), &ScriptFile::at(&path).name, replaced)?;
        }
        self.install_language_server_files().map(|()| ScriptFile::at(&path))
    }
}

fn check_name(script: &Script) -> Result<(), Problem> {
    if !ScriptFile::is_name_of_a_mod(&script.name) {
        return Err(Problem::in_file(&script.file, t!("this is not a mod, but goes beside one")));
    }
    check_mod_name(&script.name, &script.file)
}

/// The path of the tests of the main file at `main`.
fn tests_beside(main: &str) -> String {
    format!("{}{TESTS_SUFFIX}.lua", &main[..main.len() - ".lua".len()])
}

/// The path before `init.lua`, with its last slash, if `path` is that of such a file.
fn folder_of(path: &str) -> Option<&str> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    name.eq_ignore_ascii_case(MAIN_FILE).then_some(folder)
}

/// The main file of the one mod in a zip. Returns `None` if the zip has no mod, or has levels beside it.
fn main_file(listing: &[(String, u64)]) -> Result<Option<&str>, String> {
    let paths = || listing.iter().map(|(path, _)| path.as_str());
    let outermost = paths().filter(|path| folder_of(path).is_some()).min_by_key(|path| path.len());
    let folder = outermost.and_then(folder_of);
    let outside = paths().filter(|path| folder.is_none_or(|folder| !path.starts_with(folder)));
    let has_levels = outside.clone().any(|path| has_extension(path, &["toml"]));
    if has_levels || paths().any(|path| path.eq_ignore_ascii_case(INFO_FILE)) {
        return Ok(None);
    }
    let mut mains = outermost.into_iter().chain(outside.filter(|path| is_lua(path) && belongs(path)));
    match (mains.next(), mains.next()) {
        (Some(one), Some(other)) => Err(t!(
            "it holds both `%{one}` and `%{other}`; zip one .lua file, or one folder with an init.lua",
            one,
            other
        )),
        (only, _) => Ok(only),
    }
}

/// The number in the zip, and the path in the mod, of each file of a mod's folder. Nothing has to be inflated to
/// refuse a folder that is over a limit.
fn members_of<'a>(folder: &str, listing: &'a [(String, u64)]) -> Result<Vec<(usize, &'a str)>, String> {
    let mut members: Vec<(usize, &str)> = Vec::new();
    let mut total_bytes = 0;
    for (number, (path, size)) in listing.iter().enumerate() {
        let Some(path) = path.strip_prefix(folder).filter(|path| belongs(path)) else { continue };
        total_bytes += size;
        if members.len() == MAX_FILES {
            return Err(t!("a mod's folder may hold %{max_files} files", max_files = MAX_FILES));
        } else if *size > MAX_FILE_BYTES as u64 {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(t!("`%{path}` is over the limit of %{limit} MiB for one file", path, limit));
        } else if total_bytes > MAX_FOLDER_BYTES as u64 {
            return Err(t!("the mod's folder is over the size limit of 16 MiB").into());
        } else if let Some((_, other)) =
            members.iter().find(|(_, it)| normalize_name(it) == normalize_name(path))
        {
            return Err(t!("`%{other}` and `%{path}` are named too much alike; rename one", other, path));
        }
        members.push((number, if path.eq_ignore_ascii_case(MAIN_FILE) { MAIN_FILE } else { path }));
    }
    Ok(members)
}

fn read_members(
    zip: &str,
    archive: &mut Archive<impl Read + Seek>,
    members: Vec<(usize, &str)>,
) -> Result<ModFiles, Problem> {
    let mut found = Vec::new();
    for (number, path) in members {
        let (path_in_zip, mut bytes) = archive.read(number)?;
        if is_lua(path) {
            bytes = decode_lua(&format!("{zip}/{path_in_zip}"), &bytes)?.into_bytes();
        }
        found.push((path, bytes));
    }
    Ok(ModFiles::new(found))
}

//! All of a player's data as one file, which moves it to another computer or to a browser.
//!
//! The file is a zip of the data folder, without what belongs to one computer: drafts, exports, pictures and the
//! stock of rated puzzles.

mod import;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use self::import::{Import, Imported};
use super::{Content, Preferences, REPLAY_EXTENSION, Store, Unreadable, files, versioned};
use crate::formats::pack::INFO_FILE;
use crate::formats::pack::archive::{self, Archive, Files, MAX_FILE_BYTES, check_total, safe_path};
use crate::host::Storage;
use crate::rules::mod_files::has_extension;
use crate::text::Problem;
use crate::text::words::{clip, counted};

pub const BACKUP_EXTENSION: &str = "ochidata";

const FORMAT: u32 = 1;

/// The file that marks a zip as a backup, and gives its format.
const MARK: &str = "ochimono-data.toml";

const PROGRESS: &str = "progress.toml";
const RUNS: &str = "runs.toml";
const SEEN_ANSWERS: &str = "seen-answers.toml";
const MOD_DATA: &str = "mod-data.toml";
const HISTORY: &str = "history.jsonl";
const SETTINGS: &str = "settings.toml";

/// The files that an import merges with the player's own.
const RECORDS: [&str; 6] = [PROGRESS, RUNS, MOD_DATA, SEEN_ANSWERS, HISTORY, SETTINGS];

/// The folders whose files an import puts beside the player's own.
const FOLDERS: [&str; 4] = ["levels", "scripts", "packs", "replays"];

/// How many folders deep files are gathered. A zip may not be deeper.
const MAX_DEPTH: usize = 16;

/// What [`MARK`] holds beside its format.
#[derive(Serialize, Deserialize)]
struct Mark {}

/// A backup that has been read whole, and checked.
pub struct Backup {
    /// What messages call it.
    file: String,
    files: Files,
}

impl Backup {
    /// Reads a backup. It is refused whole if any of its names would reach beyond what a backup holds.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let file = path.display().to_string();
        let refuse = |cause: String| Problem::in_file(&file, cause);
        let reader = Storage::open(path).map_err(|error| files::failed("read", path, &error))?;
        check_total(Storage::info(path).map_or(0, |info| info.size)).map_err(refuse)?;
        let archive = Archive::open_as(t!("an export of a player's data"), &file, reader)?;
        if !archive.contains(MARK) {
            return Err(refuse(t!("this is not an export of a player's data").into()));
        }
        let mut files = archive.read_all()?;
        match versioned::from_toml::<Mark>(&file, &files.remove(MARK).unwrap_or_default(), FORMAT) {
            Ok(Mark {}) => {}
            Err(Unreadable::Damaged(problem)) => return Err(problem),
            Err(Unreadable::Refused(_)) => {
                return Err(refuse(t!("it was made by a newer version of Ochimono").into()));
            }
        }
        if let Some(name) = files.keys().find(|name| !belongs(name)) {
            return Err(refuse(t!("`%{name}` is no part of a player's data", name = clip(name, 80))));
        }
        Ok(Self { file, files })
    }

    /// How many levels, mods, packs and replays it holds, in words.
    pub fn inventory(&self) -> String {
        let mut levels = 0;
        let mut mods = BTreeSet::new();
        let mut packs = BTreeSet::new();
        let mut replays = 0;
        for name in self.files.keys() {
            match name.split('/').collect::<Vec<_>>()[..] {
                ["levels", .., file] if has_extension(file, &["toml"]) && file != INFO_FILE => levels += 1,
                ["scripts", item, ..] if !item.ends_with(".test.lua") => mods.extend([item]),
                ["packs", slot, ..] => packs.extend([slot]),
                ["replays", file] if has_extension(file, &[REPLAY_EXTENSION]) => replays += 1,
                _ => {}
            }
        }
        let levels = counted(levels, "level");
        let mods = counted(mods.len(), "mod");
        let packs = counted(packs.len(), "pack");
        let replays = counted(replays, "replay");
        t!("%{levels}, %{mods}, %{packs} and %{replays}", levels, mods, packs, replays)
    }
}

/// Whether a backup may have a file of this name. An installed pack's files are under `packs/NAME/`.
fn belongs(name: &str) -> bool {
    match name.split_once('/') {
        Some(("packs", rest)) => rest.contains('/'),
        Some((folder, _)) => FOLDERS.contains(&folder),
        None => RECORDS.contains(&name),
    }
}

impl Store {
    /// The bytes of a backup.
    pub fn backup(&self) -> Result<Vec<u8>, Problem> {
        let mut gathered = Files::from([(MARK.to_owned(), versioned::to_toml(MARK, &Mark {}, FORMAT)?)]);
        let mut total_bytes = 0;
        for (name, path) in self.files_to_back_up() {
            let refuse = |cause| Problem::in_file(path.display(), cause);
            let Some(name) = safe_path(&name).map_err(refuse)? else { continue };
            let bytes = files::read_within(&path, MAX_FILE_BYTES as usize)?;
            total_bytes += bytes.len() as u64;
            check_total(total_bytes).map_err(|cause| Problem::in_file(self.home.display(), cause))?;
            if gathered.insert(name.clone(), bytes).is_some() {
                return Err(refuse(t!("two of its files are called `%{path}`", path = name)));
            }
        }
        // Settings that cannot be read go as they are, rather than keep the player from their other data.
        if let Some(bytes) = gathered.get_mut(SETTINGS)
            && let Ok(portable) = Preferences::for_another_computer(SETTINGS, bytes)
        {
            *bytes = portable;
        }
        archive::write(&self.home.display().to_string(), &gathered)
    }

    /// The name that each file has in a backup, and its path.
    fn files_to_back_up(&self) -> Vec<(String, PathBuf)> {
        let mut folders = Vec::new();
        for name in FOLDERS.into_iter().filter(|&name| name != "packs") {
            folders.push((name.to_owned(), self.home.join(name)));
        }
        for (slot, folder) in self.installed_folders() {
            folders.push((format!("packs/{slot}"), folder));
        }
        let mut found = Vec::from(RECORDS.map(|name| (name.to_owned(), self.home.join(name))));
        found.retain(|(_, path)| Storage::is_file(path));
        for (name, folder) in folders {
            for entry in Storage::walk(&folder, MAX_DEPTH, |_| true).filter(|entry| !entry.is_folder) {
                let Ok(inner_path) = entry.path.strip_prefix(&folder) else { continue };
                found.push((format!("{name}/{}", inner_path.display()), entry.path.clone()));
            }
        }
        // The game writes this file by itself.
        found.retain(|(_, path)| *path != self.annotations_path());
        found
    }
}

impl Preferences {
    /// The bytes of a file of settings, without the folders and the window's size. `file` is what messages call it.
    fn for_another_computer(file: &str, bytes: &[u8]) -> Result<Vec<u8>, Problem> {
        let all = Self::from_bytes(file, bytes).map_err(Unreadable::into_problem)?;
        let portable =
            Self { save_folder: String::new(), export_folder: String::new(), full_screen: false, ..all };
        portable.to_bytes(file, &[])
    }
}

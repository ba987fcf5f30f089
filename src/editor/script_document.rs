//! One file of a mod that is being edited, and the place where it will be saved.

use std::path::{Path, PathBuf};

use crate::formats::text::{decode, decode_exactly, encode_like};
use crate::host::Storage;
use crate::mods::lua::Script;
use crate::rules::mod_files::MAIN_FILE;
use crate::store::{ModDraft, Place, ScriptFile, Store, files, is_mod_folder, write_mod_at};
use crate::text::Problem;
use crate::text::words::normalize_name;

/// The text of one file of a mod, with what is needed to save it safely.
///
/// Only the user's own mods are edited in place. The first save of a mod that is bundled, carried by a level or
/// part of an installed pack copies it to the user's scripts folder.
pub struct ScriptDocument {
    /// The text with the user's edits.
    pub text: String,
    /// The text without the edits.
    saved_text: String,
    /// Where a save writes.
    path: PathBuf,
    /// The bytes of `path` when it was last read or saved here. `None` until a copy is first saved.
    known_bytes: Option<Vec<u8>>,
    folder: Option<ModFolder>,
}

/// The folder of a mod that has several files.
#[derive(Clone)]
struct ModFolder {
    path: PathBuf,
    /// The mod that the first save copies into the folder.
    to_copy: Option<Script>,
}

impl ScriptDocument {
    /// Opens a mod's main file. A bundled mod opens as the user's copy of it, if they have one.
    pub fn open(store: &Store, file: &ScriptFile) -> Result<Self, Problem> {
        let own_path = store.own_script(&file.name);
        match &file.path {
            Some(path) if !store.is_installed(path) => Self::open_in_place(path),
            None if !file.is_carried() && Storage::exists(&own_path) => Self::open_in_place(&own_path),
            _ => Self::open_copy(file.read()?, &own_path),
        }
    }

    fn open_in_place(path: &Path) -> Result<Self, Problem> {
        if is_mod_folder(path) {
            Self::open_in_folder(ModFolder { path: path.to_owned(), to_copy: None }, MAIN_FILE)
        } else {
            Self::read(path.to_owned())
        }
    }

    fn open_copy(script: Script, own_path: &Path) -> Result<Self, Problem> {
        let path = Store::path_for_copy(&script, own_path);
        if script.is_folder() {
            Self::open_in_folder(ModFolder { path, to_copy: Some(script) }, MAIN_FILE)
        } else {
            Ok(Self::unedited(script.text.to_string(), path))
        }
    }

    fn open_in_folder(folder: ModFolder, path_in_folder: &str) -> Result<Self, Problem> {
        let path = folder.path.join(path_in_folder);
        let document = match &folder.to_copy {
            None => Self::read(path)?,
            Some(script) => {
                let in_mod = |cause| Problem::in_file(&script.file, cause);
                let bytes = script.files.get(path_in_folder).map_err(in_mod)?;
                Self::unedited(decode_exactly(path_in_folder, &bytes)?, path)
            }
        };
        Ok(Self { folder: Some(folder), ..document })
    }

    fn read(path: PathBuf) -> Result<Self, Problem> {
        let bytes = files::read(&path)?;
        let text = decode_exactly(&path.display().to_string(), &bytes)?;
        Ok(Self { known_bytes: Some(bytes), ..Self::unedited(text, path) })
    }

    fn unedited(text: String, path: PathBuf) -> Self {
        Self { saved_text: text.clone(), text, path, known_bytes: None, folder: None }
    }

    /// Brings back the work that a crash has left. A save asks first if the file has changed since then.
    pub fn restore(store: &Store, draft: &ModDraft) -> Self {
        let own_path = draft.path.clone().filter(|path| !store.is_installed(path));
        let path = own_path.unwrap_or_else(|| store.own_script(&draft.name));
        let saved_text = Self::read(path.clone()).map(|file| file.saved_text).unwrap_or_default();
        let known_bytes = match files::read(&path) {
            Ok(bytes) if decode("", &bytes).ok() == draft.based_on => Some(bytes),
            Ok(_) => Some(draft.based_on.clone().unwrap_or_default().into_bytes()),
            Err(_) => None,
        };
        let folder = ModFolder::around(store, &path, &draft.name);
        Self { text: draft.text.clone(), saved_text, path, known_bytes, folder }
    }

    /// All that [`Self::restore`] needs.
    pub fn to_draft(&self, mod_name: &str) -> ModDraft {
        let based_on = self.known_bytes.as_ref().and_then(|bytes| decode("", bytes).ok());
        ModDraft::new(mod_name, &self.path, self.text.clone(), based_on)
    }

    /// The file's path within its mod's folder. `None` if the mod is a single file.
    pub fn path_in_folder(&self) -> Option<String> {
        let folder = self.folder.as_ref()?;
        let within = self.path.strip_prefix(&folder.path).ok()?;
        Some(within.to_str()?.replace('\\', "/"))
    }

    /// The name that the user sees, such as `greed.lua` or `charms/init.lua`.
    pub fn title(&self, mod_name: &str) -> String {
        match self.path_in_folder() {
            Some(path) => format!("{mod_name}/{path}"),
            None => format!("{mod_name}.lua"),
        }
    }

    /// Opens another file of the same mod. `None` if the mod is a single file.
    pub fn open_sibling(&self, path_in_folder: &str) -> Option<Result<Self, Problem>> {
        Some(Self::open_in_folder(self.folder.clone()?, path_in_folder))
    }

    /// Where a save writes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The mod as it is on disk. `None` while it is a copy that has never been saved.
    pub fn saved_file(&self) -> Option<ScriptFile> {
        self.known_bytes.as_ref()?;
        Some(match &self.folder {
            Some(folder) => ScriptFile::at(&folder.path),
            None => ScriptFile::at(&self.path),
        })
    }

    pub fn is_dirty(&self) -> bool {
        self.text != self.saved_text
    }

    /// Whether a save would replace text that the user has not seen here.
    pub fn has_changed_on_disk(&self) -> bool {
        let copies_over_a_mod = self
            .folder
            .as_ref()
            .is_some_and(|folder| folder.to_copy.is_some() && is_mod_folder(&folder.path));
        copies_over_a_mod || Storage::exists(&self.path) && files::read(&self.path).ok() != self.known_bytes
    }

    /// Throws the edits away, and reads the file again.
    pub fn revert(&mut self) -> Result<(), Problem> {
        let fresh = Self::read(self.path.clone())?;
        let folder = self.folder.take().map(|folder| ModFolder { to_copy: None, ..folder });
        *self = Self { folder, ..fresh };
        Ok(())
    }

    /// Reads the file again if another program has changed it, unless that would lose edits.
    pub fn follow_file(&mut self) -> Result<(), Problem> {
        if self.known_bytes.is_some() && !self.is_dirty() && self.has_changed_on_disk() {
            self.revert()?;
        }
        Ok(())
    }

    /// Writes the text in the encoding and with the line endings that the file had.
    pub fn save(&mut self) -> Result<(), Problem> {
        let bytes = encode_like(self.known_bytes.as_deref().unwrap_or_default(), &self.text);
        // Decoding first makes sure that the file can be opened again.
        self.text = decode(&self.path.display().to_string(), &bytes)?;
        if let Some(folder) = &mut self.folder
            && let Some(script) = &folder.to_copy
        {
            write_mod_at(&folder.path, script)?;
            folder.to_copy = None;
        }
        files::write(&self.path, &bytes)?;
        self.saved_text = self.text.clone();
        self.known_bytes = Some(bytes);
        Ok(())
    }
}

impl ModFolder {
    /// The folder of the mod `mod_name` that holds the file at `path`, or that will once it is saved.
    fn around(store: &Store, path: &Path, mod_name: &str) -> Option<Self> {
        let has_mod_name = |folder: &&Path| {
            folder
                .file_name()
                .is_some_and(|name| normalize_name(&name.to_string_lossy()) == normalize_name(mod_name))
        };
        let folder = path.ancestors().skip(1).find(has_mod_name)?.to_owned();
        if is_mod_folder(&folder) {
            return Some(Self { path: folder, to_copy: None });
        }
        let original = store.find_script(mod_name, &Place::Nowhere).ok()?;
        let script = original.read().ok().filter(Script::is_folder)?;
        Some(Self { path: folder, to_copy: Some(script) })
    }
}

//! A mod being edited, and the file that a save goes to.

use std::path::{Path, PathBuf};

use crate::formats::text::{decode, decode_exactly, encode_like};
use crate::mods::lua::Script;
use crate::rules::mod_files::MAIN_FILE;
use crate::store::{ModDraft, Place, ScriptFile, Store, files, is_mod_folder, write_mod_at};
use crate::text::Problem;
use crate::text::words::plain;

pub struct ScriptDraft {
    pub text: String,
    saved: String,
    path: PathBuf,
    /// The file as it was last read or saved. `None` until the copy of a bundled or carried mod is made.
    on_disk: Option<Vec<u8>>,
    folder: Option<Folder>,
}

/// The folder of the mod that the file is part of.
#[derive(Clone)]
struct Folder {
    path: PathBuf,
    /// A bundled or carried mod, which the first save copies there.
    original: Option<Script>,
}

impl ScriptDraft {
    /// A bundled mod opens as the user's copy of it, if they have one.
    pub fn open(store: &Store, file: &ScriptFile) -> Result<Self, Problem> {
        let path = file.path.clone().unwrap_or_else(|| store.own_script(&file.name));
        if file.path.is_some() || path.exists() && !file.is_carried() {
            return match is_mod_folder(&path) {
                true => Self::in_folder(Folder { path, original: None }, MAIN_FILE),
                false => Self::read(path),
            };
        }
        let script = file.read()?;
        let path = Store::in_shape_of(&script, &path);
        if script.is_folder() {
            return Self::in_folder(Folder { path, original: Some(script) }, MAIN_FILE);
        }
        let text = script.text.to_string();
        Ok(Self { saved: text.clone(), text, path, on_disk: None, folder: None })
    }

    fn in_folder(folder: Folder, part: &str) -> Result<Self, Problem> {
        let path = folder.path.join(part);
        let Some(original) = &folder.original else {
            return Ok(Self { folder: Some(folder), ..Self::read(path)? });
        };
        let bytes = original.files.get(part).map_err(|cause| Problem::in_file(&original.file, cause))?;
        let text = decode_exactly(part, &bytes)?;
        Ok(Self { saved: text.clone(), text, path, on_disk: None, folder: Some(folder) })
    }

    fn read(path: PathBuf) -> Result<Self, Problem> {
        let bytes = files::read(&path)?;
        let text = decode_exactly(&path.display().to_string(), &bytes)?;
        Ok(Self { saved: text.clone(), text, path, on_disk: Some(bytes), folder: None })
    }

    /// The work of a workshop that never closed. A save asks first if the file has changed meanwhile.
    pub fn restore(store: &Store, draft: &ModDraft) -> Self {
        let path = draft.path.clone().unwrap_or_else(|| store.own_script(&draft.name));
        let saved = Self::read(path.clone()).map(|file| file.saved).unwrap_or_default();
        let is_unchanged = |bytes: &Vec<u8>| decode("", bytes).ok() == draft.based_on;
        let on_disk = files::read(&path).ok();
        let on_disk = on_disk.map(|bytes| match is_unchanged(&bytes) {
            true => bytes,
            false => draft.based_on.clone().unwrap_or_default().into_bytes(),
        });
        let is_its = |folder: &&Path| {
            folder.file_name().is_some_and(|name| plain(&name.to_string_lossy()) == plain(&draft.name))
        };
        let bundled =
            || store.find_script(&draft.name, &Place::Nowhere).ok()?.read().ok().filter(Script::is_folder);
        let folder = path.ancestors().skip(1).find(is_its).and_then(|folder| {
            let original = if is_mod_folder(folder) { None } else { Some(bundled()?) };
            Some(Folder { path: folder.to_owned(), original })
        });
        Self { text: draft.text.clone(), saved, path, on_disk, folder }
    }

    /// What has to be kept of the mod with this name until it is saved.
    pub fn unsaved(&self, name: &str) -> ModDraft {
        let based_on = self.on_disk.as_ref().and_then(|bytes| decode("", bytes).ok());
        ModDraft::new(name, &self.path, self.text.clone(), based_on)
    }

    /// Its path within its mod's folder, if it is in one.
    pub fn part(&self) -> Option<String> {
        Some(self.path.strip_prefix(&self.folder.as_ref()?.path).ok()?.to_str()?.replace('\\', "/"))
    }

    /// What to call it, in the mod with this name.
    pub fn title(&self, name: &str) -> String {
        self.part().map_or(format!("{name}.lua"), |part| format!("{name}/{part}"))
    }

    /// Another file of the same folder.
    pub fn open_part(&self, part: &str) -> Option<Result<Self, Problem>> {
        Some(Self::in_folder(self.folder.clone()?, part))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `None` while it is a copy that has not been saved.
    pub fn file(&self) -> Option<ScriptFile> {
        self.on_disk
            .as_ref()
            .map(|_| ScriptFile::at(self.folder.as_ref().map_or(&self.path, |folder| &folder.path)))
    }

    pub fn is_dirty(&self) -> bool {
        self.text != self.saved
    }

    /// Whether a save would replace text that the user has not seen here.
    pub fn has_changed_on_disk(&self) -> bool {
        self.path.exists() && files::read(&self.path).ok() != self.on_disk
    }

    /// Throws the edits away for what the file now holds.
    pub fn revert(&mut self) -> Result<(), Problem> {
        Self::read(self.path.clone()).map(|fresh| {
            let folder = self.folder.take().map(|folder| Folder { original: None, ..folder });
            *self = Self { folder, ..fresh };
        })
    }

    /// Takes on an edit made outside, unless there are edits here to lose.
    pub fn follow(&mut self) -> Result<(), Problem> {
        let is_stale = self.on_disk.is_some() && !self.is_dirty() && self.has_changed_on_disk();
        if is_stale { self.revert() } else { Ok(()) }
    }

    pub fn save(&mut self) -> Result<(), Problem> {
        let bytes = encode_like(self.on_disk.as_deref().unwrap_or_default(), &self.text);
        // What cannot be opened is never saved.
        self.text = decode(&self.path.display().to_string(), &bytes)?;
        if let Some(folder) = &mut self.folder {
            folder.original.iter().try_for_each(|original| write_mod_at(&folder.path, original))?;
            folder.original = None;
        }
        files::write(&self.path, &bytes)?;
        (self.saved, self.on_disk) = (self.text.clone(), Some(bytes));
        Ok(())
    }
}

//! The source of a mod, held in memory: one Lua file, or the files of a folder.
//!
//! A path that a mod names is only ever compared with those that were read. It is never joined to a folder,
//! so it cannot lead out of one.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::text::file_names::portable_key;
use crate::text::words::{clip, nearest, normalize_name};

/// The file that makes a folder a mod.
pub const MAIN_FILE: &str = "init.lua";

/// The most files in a mod's folder.
pub const MAX_FILES: usize = 256;
/// The largest image or sound.
pub const MAX_FILE_BYTES: usize = 8 << 20;
/// The most bytes in all the files of a mod's folder.
pub const MAX_FOLDER_BYTES: usize = 16 << 20;

const TEXT_EXTENSIONS: [&str; 3] = ["lua", "svg", "toml"];
pub const BITMAP_EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];
pub const SOUND_EXTENSIONS: [&str; 4] = ["wav", "ogg", "flac", "mp3"];

/// A file's bytes, or why it cannot be used. That is a fault only in a mod that names the file.
pub type Contents = Result<Arc<[u8]>, String>;

/// All of a mod, as a level carries it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ModSource {
    File(Arc<str>),
    Folder(ModFiles),
}

/// The files of a mod's folder, by their paths in it, with `/` between the parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ModFiles(Arc<BTreeMap<String, ModFile>>);

/// One file of a mod's folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ModFile {
    Present(#[serde(with = "crate::host::wire::file_bytes")] Arc<[u8]>),
    /// It could not be read, for this reason.
    Unusable(String),
    /// An image or a sound that a replay does not hold. The mod plays the same without it.
    LeftOut(Digest),
}

/// A hash that identifies a file's bytes. It is stored, so it is the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(u128);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_128(bytes))
    }

    /// Reads what [`fmt::Display`] wrote.
    pub fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text.trim(), 16).ok().map(Self)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// Whether `path` ends in one of these extensions, in any letter case.
pub fn has_extension(path: &str, known: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, end)| known.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

pub fn is_lua(path: &str) -> bool {
    has_extension(path, &["lua"])
}

pub fn is_text(path: &str) -> bool {
    has_extension(path, &TEXT_EXTENSIONS)
}

/// Whether `path` is that of an image or a sound.
pub fn is_media(path: &str) -> bool {
    [&["svg"][..], &BITMAP_EXTENSIONS, &SOUND_EXTENSIONS].iter().any(|known| has_extension(path, known))
}

/// Whether a file at this path counts as part of its mod. Tests, annotations and hidden files do not.
pub fn belongs(path: &str) -> bool {
    let is_ordinary = |part: &str| {
        let has_odd_letter = part.contains(|letter: char| letter.is_control() || "\\:".contains(letter));
        !part.is_empty() && !part.starts_with('.') && !has_odd_letter
    };
    let is_for_tools = [".test.lua", ".d.lua"].iter().any(|end| path.to_lowercase().ends_with(end));
    path.split('/').all(is_ordinary) && !is_for_tools && (is_text(path) || is_media(path))
}

/// Whether a path that a mod has named points outside its folder.
pub fn leads_out(typed: &str) -> bool {
    let typed = typed.trim();
    typed.starts_with(['/', '\\', '~']) || typed.contains(':') || typed.contains("..")
}

impl FromIterator<(String, ModFile)> for ModFiles {
    fn from_iter<I: IntoIterator<Item = (String, ModFile)>>(files: I) -> Self {
        Self(Arc::new(files.into_iter().filter(|(path, _)| belongs(path)).collect()))
    }
}

impl FromIterator<(String, Contents)> for ModFiles {
    fn from_iter<I: IntoIterator<Item = (String, Contents)>>(files: I) -> Self {
        let file = |contents: Contents| contents.map_or_else(ModFile::Unusable, ModFile::Present);
        files.into_iter().map(|(path, contents)| (path, file(contents))).collect()
    }
}

impl ModFiles {
    /// A folder of these paths and bytes.
    pub fn new<P: Into<String>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        files
            .into_iter()
            .map(|(path, bytes)| (path.into(), ModFile::Present(bytes.as_ref().into())))
            .collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every file, in the order of their paths.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &ModFile)> {
        self.0.iter().map(|(path, file)| (path.as_str(), file))
    }

    /// The files whose bytes are here, in the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.entries().filter_map(|(path, file)| match file {
            ModFile::Present(bytes) => Some((path, bytes)),
            ModFile::Unusable(_) | ModFile::LeftOut(_) => None,
        })
    }

    /// A copy in which each file is replaced by what `change` gives for it, if anything.
    pub fn with_changes(&self, mut change: impl FnMut(&str, &ModFile) -> Option<ModFile>) -> Self {
        let changed = |(path, file): (&str, &ModFile)| {
            (path.to_owned(), change(path, file).unwrap_or_else(|| file.clone()))
        };
        self.entries().map(changed).collect()
    }

    /// A path as the folder spells it. Letter case makes no difference, since it makes none on some systems.
    pub fn find(&self, typed: &str) -> Option<&str> {
        let typed = typed.trim().replace('\\', "/");
        let typed = typed.trim_start_matches("./");
        let exact = self.0.get_key_value(typed).map(|(path, _)| path);
        let respelled = || self.0.keys().find(|path| normalize_name(path) == normalize_name(typed));
        // A pack renames the files that some systems cannot hold.
        let renamed = || {
            let key = portable_key(typed);
            self.0.keys().find(|path| portable_key(path) == key)
        };
        exact.or_else(respelled).or_else(renamed).map(String::as_str)
    }

    fn file(&self, typed: &str) -> Option<&ModFile> {
        self.0.get(self.find(typed)?)
    }

    /// Whether the file that a mod has named is [`ModFile::LeftOut`].
    pub fn is_left_out(&self, typed: &str) -> bool {
        matches!(self.file(typed), Some(ModFile::LeftOut(_)))
    }

    /// The bytes of the file that a mod has named, or why there are none.
    pub fn get(&self, typed: &str) -> Contents {
        let path = clip(typed, 80);
        Err(match self.file(typed) {
            Some(ModFile::Present(bytes)) => return Ok(bytes.clone()),
            Some(ModFile::Unusable(cause)) => t!("`%{path}` cannot be used: %{cause}", path, cause),
            Some(ModFile::LeftOut(_)) => t!("the mod's folder has no `%{path}`", path),
            None if leads_out(typed) => t!("`%{path}` leads out of the mod's folder", path),
            None if self.is_empty() => {
                t!("`%{path}` is out of reach: only a folder with an init.lua has files of its own", path)
            }
            None => match nearest(typed, self.0.keys().map(String::as_str)) {
                Some(close) => t!("the mod's folder has no `%{path}`; did you mean `%{close}`?", path, close),
                None => t!("the mod's folder has no `%{path}`", path),
            },
        })
    }
}

//! The files of a mod that is a folder, held in memory. A path is only ever compared with those that
//! were read, and never joined to a folder, so it cannot lead out of one.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::text::words::{clip, nearest, plain};

/// The file that makes a folder a mod.
pub const MAIN_FILE: &str = "init.lua";

pub const MAX_FILES: usize = 256;
/// Of an image or a sound.
pub const MAX_FILE_BYTES: usize = 8 << 20;
pub const MAX_FOLDER_BYTES: usize = 16 << 20;

const TEXT_EXTENSIONS: [&str; 3] = ["lua", "svg", "toml"];
const OTHER_EXTENSIONS: [&str; 5] = ["png", "wav", "ogg", "flac", "mp3"];

/// A file's bytes, or why it cannot be used. That is only a fault of a mod that names it.
pub type Contents = Result<Arc<[u8]>, String>;

/// By their paths in the folder, with `/` between the parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModFiles(Arc<BTreeMap<String, Contents>>);

/// All of a mod, as a level carries it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ModSource {
    File(Arc<str>),
    Folder(ModFiles),
}

pub fn has_extension(path: &str, known: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, end)| known.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

pub fn is_lua(path: &str) -> bool {
    has_extension(path, &["lua"])
}

pub fn is_text(path: &str) -> bool {
    has_extension(path, &TEXT_EXTENSIONS)
}

/// Whether a file at this path counts as part of its mod. Tests, annotations and hidden files do not.
pub fn belongs(path: &str) -> bool {
    let is_plain = |part: &str| {
        !part.is_empty()
            && !part.starts_with('.')
            && !part.contains(|c: char| c.is_control() || "\\:".contains(c))
    };
    let is_aside = [".test.lua", ".d.lua"].iter().any(|end| path.to_lowercase().ends_with(end));
    path.split('/').all(is_plain) && !is_aside && (is_text(path) || has_extension(path, &OTHER_EXTENSIONS))
}

impl FromIterator<(String, Contents)> for ModFiles {
    fn from_iter<I: IntoIterator<Item = (String, Contents)>>(files: I) -> Self {
        Self(Arc::new(files.into_iter().filter(|(path, _)| belongs(path)).collect()))
    }
}

impl ModFiles {
    pub fn new<P: Into<String>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        files.into_iter().map(|(path, bytes)| (path.into(), Ok(bytes.as_ref().into()))).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those that can be used, by path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.0.iter().filter_map(|(path, contents)| Some((path.as_str(), contents.as_ref().ok()?)))
    }

    /// The path as the folder spells it. Letter case makes no difference, since it makes none on some systems.
    pub fn find(&self, typed: &str) -> Option<&str> {
        let typed = typed.trim().replace('\\', "/");
        let typed = typed.trim_start_matches("./");
        let respelled = || self.0.keys().find(|path| plain(path) == plain(typed));
        self.0.get_key_value(typed).map(|(path, _)| path).or_else(respelled).map(String::as_str)
    }

    /// The file that a mod has named, or why there is none.
    pub fn get(&self, typed: &str) -> Contents {
        let path = clip(typed, 80);
        match self.find(typed).and_then(|path| self.0.get(path)) {
            Some(Ok(bytes)) => Ok(bytes.clone()),
            Some(Err(cause)) => Err(t!("`%{path}` cannot be used: %{cause}", path, cause)),
            None if leads_out(typed) => Err(t!("`%{path}` leads out of the mod's folder", path)),
            None if self.is_empty() => Err(t!(
                "`%{path}` is out of reach: only a folder with an init.lua has files of its own",
                path
            )),
            None => Err(match nearest(typed, self.0.keys().map(String::as_str)) {
                Some(close) => t!("the mod's folder has no `%{path}`; did you mean `%{close}`?", path, close),
                None => t!("the mod's folder has no `%{path}`", path),
            }),
        }
    }
}

pub fn leads_out(typed: &str) -> bool {
    let typed = typed.trim();
    typed.starts_with(['/', '\\', '~']) || typed.contains(':') || typed.contains("..")
}

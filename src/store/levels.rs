//! Finds and reads levels.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::packs::order_name;
use super::{Pack, Received, files};
use crate::formats::array::{self, Numbering};
use crate::formats::text::{MAX_BYTES, MAX_REPLAY_BYTES, decode};
use crate::formats::{level, page, picture, share_link};
use crate::host::Storage;
use crate::rules::level::Level;
use crate::rules::{Overrides, RuleSet};
use crate::text::Problem;
use crate::text::language::{in_every_language, tr};
use crate::text::words::{nearest, normalize_name};

/// Where a level lives, which decides where its mods are looked up.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Place {
    /// A bundled level, by its path under `levels/`, without `.toml`.
    Bundled(String),
    File(PathBuf),
    /// From one of the game's own links or a published page. A level of a pack has its path in that pack.
    Received(String),
    /// Typed, pasted, piped in or not yet saved.
    Nowhere,
}

impl Place {
    pub fn daily(date: Date) -> Self {
        Self::Bundled(format!("daily/{date}"))
    }

    /// The date, if this is the place of a daily puzzle.
    pub fn day(&self) -> Option<Date> {
        let Self::Bundled(name) = self else { return None };
        name.strip_prefix("daily/")?.parse().ok()
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Bundled(_) | Self::Received(_) | Self::Nowhere => None,
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.path()?.parent()
    }
}

/// A level that has been read, and where it came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LevelFile {
    pub place: Place,
    pub level: Arc<Level>,
    pub warnings: Vec<Problem>,
    /// The TOML as it was read, or `None` for a level that has never been TOML.
    pub bytes: Option<Arc<[u8]>>,
}

impl LevelFile {
    pub fn unsaved(level: Level) -> Self {
        Self { place: Place::Nowhere, level: Arc::new(level), warnings: Vec::new(), bytes: None }
    }

    /// Reads a level from TOML. `file` is what messages call it.
    pub fn parse(file: &str, place: Place, bytes: &[u8]) -> Result<Self, Problem> {
        let (level, warnings) = level::read(file, &level::decode(file, bytes)?)?;
        Ok(Self { place, level: Arc::new(level), warnings, bytes: Some(bytes.into()) })
    }

    /// The level with its title and hint in the current language, if its pack has them in that.
    pub fn translated(self) -> Self {
        let pack = match &self.place {
            Place::Bundled(name) => {
                Pack::bundled().iter().find(|pack| Path::new(name).starts_with(&pack.folder)).cloned()
            }
            Place::File(path) => Pack::around(path).map(Arc::new),
            Place::Received(_) | Place::Nowhere => None,
        };
        match pack {
            Some(pack) => self.translated_by(&pack),
            None if matches!(self.place, Place::Bundled(_)) => self.with_texts(|text| tr(text).to_owned()),
            None => self,
        }
    }

    /// A replay's level in the current language, if it is a bundled or a daily one. It may have been played in any.
    pub(super) fn translated_if_bundled(self) -> Self {
        let Level { title, hint, .. } = &*self.level;
        let date = title.rsplit(' ').next().unwrap_or_default();
        if in_every_language("Daily puzzle, %{date}").any(|daily| daily.replace("%{date}", date) == *title) {
            let title = t!("Daily puzzle, %{date}", date);
            return Self { level: Arc::new(Level { title, ..Level::clone(&self.level) }), ..self };
        }
        // A title alone might be that of a user's level too.
        let has_texts =
            |pack: &&Arc<Pack>| [title, hint].iter().all(|text| pack.info.original_of(text).is_some());
        match Pack::bundled().iter().find(has_texts) {
            Some(pack) => {
                self.with_texts(|text| pack.translate(pack.info.original_of(text).unwrap_or(text)).into())
            }
            None => self,
        }
    }

    pub(super) fn translated_by(self, pack: &Pack) -> Self {
        self.with_texts(|text| pack.translate(text).to_owned())
    }

    fn with_texts(mut self, change: impl Fn(&str) -> String) -> Self {
        let level = Arc::make_mut(&mut self.level);
        level.title = change(&level.title);
        level.hint = change(&level.hint);
        self
    }

    /// The level as its file has it, so that saving it writes no translation over the author's words.
    pub fn as_written(&self) -> Self {
        let parse = |bytes: &Arc<[u8]>| Self::parse(&self.level.origin.file, self.place.clone(), bytes).ok();
        self.bytes.as_ref().and_then(parse).unwrap_or_else(|| self.clone())
    }

    /// Whether it is a whole level, and not just boards from an array or a share link.
    pub fn is_more_than_cells(&self) -> bool {
        self.bytes.is_some() || !self.level.goals.is_empty() || !self.level.boards[0].queue.is_empty()
    }

    /// Reads a level, a picture of one or a share link, or else the arrays in any other text.
    pub fn parse_any(input: &Input, rules: RuleSet, numbering: Numbering) -> Result<Self, Problem> {
        // Only a level may be larger than other text files.
        let is_large = input.bytes.len() > MAX_BYTES;
        if is_large || picture::is_picture(&input.bytes) || page::content_of(&input.bytes).is_some() {
            return input.level();
        }
        let text = decode(&input.file, &input.bytes)?;
        let is_named_toml = files::has_extension(Path::new(&input.file), "toml");
        if is_named_toml || share_link::is_link(&text) || text.lines().any(is_heading_of_a_level) {
            return input.level();
        }
        array::import(&input.file, &text, rules, numbering).map(Self::unsaved)
    }
}

fn is_heading_of_a_level(line: &str) -> bool {
    let line = normalize_name(line).replace('_', "");
    ["[[board]]", "[[goal]]", "[settings]"].iter().any(|heading| line.starts_with(heading))
}

/// Bytes that may be a level or a replay, and where they came from.
pub struct Input {
    /// What messages call it.
    pub file: String,
    pub place: Place,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let place = Place::File(files::absolute(path));
        Ok(Self {
            file: path.display().to_string(),
            place,
            bytes: files::read_within(path, MAX_REPLAY_BYTES)?,
        })
    }

    pub fn pasted(text: String) -> Self {
        let file = if share_link::is_link(&text) { share_link::FILE } else { t!("Pasted text") };
        Self { file: file.to_owned(), place: Place::Nowhere, bytes: text.into_bytes() }
    }

    /// The puzzle of this day, under a name that its progress is kept by.
    pub fn daily(date: Date, level: &Level) -> Self {
        Self {
            file: "daily".into(),
            place: Place::daily(date),
            bytes: level::write(level, &Overrides::new()).into_bytes(),
        }
    }

    /// Reads a file, or else a share link, or else the bundled level of that name.
    pub fn find(name: &Path) -> Result<Self, Problem> {
        if Storage::exists(name) && !Storage::is_folder(name) {
            return Self::read(name);
        }
        if let Some(text) = name.to_str().filter(|text| share_link::is_link(text)) {
            return Ok(Self { file: share_link::FILE.to_owned(), place: Place::Nowhere, bytes: text.into() });
        }
        let typed = name.to_string_lossy().replace('\\', "/");
        let wanted = normalize_name(typed.strip_suffix(".toml").unwrap_or(&typed));
        if let Some((_, input)) = bundled().find(|(name, _)| normalize_name(name) == wanted) {
            return Ok(input);
        }
        let advice = match closest_bundled_name(&wanted) {
            Some(name) => t!("; did you mean `%{name}`?", name),
            None => String::new(),
        };
        Err(Problem::in_file(name.display(), t!("there is no such file or bundled level%{advice}", advice)))
    }

    /// Reads the bytes as a level: TOML, a share link, or a picture or a page that carries one.
    pub fn level(&self) -> Result<LevelFile, Problem> {
        match self.received().transpose()? {
            Some(Received::Level(file)) => return Ok(file),
            Some(Received::Race(replay)) => return Ok(replay.file),
            Some(Received::Pack(_)) => {
                return Err(Problem::in_file(&self.file, t!("this page holds a pack, not one level")));
            }
            None => {}
        }
        if picture::is_picture(&self.bytes) {
            let text = picture::level_in(&self.file, &self.bytes)?;
            // It gets no place, so that saving it never writes over the picture.
            return LevelFile::parse(&self.file, Place::Nowhere, text.as_bytes());
        }
        if let Ok(text) = decode(&self.file, &self.bytes)
            && share_link::is_link(&text)
        {
            let (level, warnings) = share_link::read(&self.file, &text)?;
            return Ok(LevelFile { warnings, ..LevelFile::unsaved(level) });
        }
        let file = LevelFile::parse(&self.file, self.place.clone(), &self.bytes)?;
        Ok(if matches!(self.place, Place::Bundled(_)) { file.translated() } else { file })
    }
}

/// The name of the bundled level that ends in `wanted`, or else one that is spelled almost like it.
fn closest_bundled_name(wanted: &str) -> Option<String> {
    let names: Vec<String> = bundled().map(|(name, _)| name).collect();
    if let Some(name) = names.iter().find(|name| wanted.len() > 2 && normalize_name(name).ends_with(wanted)) {
        return Some(name.clone());
    }
    nearest(wanted, names.iter().map(String::as_str)).map(str::to_owned)
}

/// Every bundled level with its name, pack by pack.
fn bundled() -> impl Iterator<Item = (String, Input)> {
    let levels = Pack::bundled().iter().flat_map(|pack| pack.levels.iter().map(move |path| (pack, path)));
    levels.filter_map(|(pack, path)| {
        let bytes = pack.read(path).ok()?;
        let input = Input { file: pack.shown_path(path), place: pack.place_of(path), bytes };
        Some((order_name(&pack.folder.join(path)), input))
    })
}

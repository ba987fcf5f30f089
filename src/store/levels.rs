//! Finding and reading levels.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use jiff::civil::Date;

use super::{Store, files};
use crate::format::array::{self, Numbering};
use crate::format::level::{self, Level};
use crate::format::link;
use crate::format::text::{MAX_REPLAY_BYTES, decode, decode_exactly};
use crate::language::tr;
use crate::problem::Problem;
use crate::rules::{Overrides, RuleSet};
use crate::words::{nearest, plain};

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The bundled folders in the order that they are listed, each with its heading.
const PACKS: [(&str, &str); 30] = [
    ("basics", text!("First pops")),
    ("two-links", text!("Two links")),
    ("stairs", text!("Stairs")),
    ("sandwiches", text!("Sandwiches")),
    ("turns", text!("The turn at the wall")),
    ("garbage", text!("Garbage")),
    ("all-clears", text!("All clears")),
    ("colors", text!("Many colors")),
    ("expert", text!("Long chains")),
    ("lines", text!("Blocks: lines")),
    ("spins", text!("Blocks: T-spins")),
    ("perfect-clears", text!("Blocks: perfect clears")),
    ("endless", text!("Free play")),
    ("demo", text!("Free play")),
    ("ladder", text!("Ladder")),
    ("versus", text!("Versus")),
    ("bombs", text!("Mod: Bombs")),
    ("ice", text!("Mod: Ice")),
    ("viruses", text!("Mod: Viruses")),
    ("columns", text!("Mod: Columns")),
    ("rising-floor", text!("Mod: Rising floor")),
    ("fever", text!("Mod: Fever")),
    ("cascade", text!("Mod: Cascade")),
    ("pentominoes", text!("Mod: Pentominoes")),
    ("double-score", text!("Mod: Double score")),
    ("high-wire", text!("Mod: High wire")),
    ("hot-streak", text!("Mod: Hot streak")),
    ("jackpot", text!("Mod: Jackpot")),
    ("wanted", text!("Mod: Wanted")),
    ("payback", text!("Mod: Payback")),
];

/// How deep the user's levels folder is searched.
const DEPTH: usize = 4;

/// Where a level lives, which decides where its mods are looked up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// By its path under `levels/`, without `.toml`.
    Bundled(String),
    File(PathBuf),
    /// Typed, pasted, piped in or not yet saved.
    Nowhere,
}

impl Place {
    pub fn daily(date: Date) -> Self {
        Self::Bundled(format!("daily/{date}"))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Bundled(_) | Self::Nowhere => None,
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.path()?.parent()
    }
}

#[derive(Clone, Debug)]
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

    pub fn parse(file: &str, place: Place, bytes: &[u8]) -> Result<Self, Problem> {
        let (level, warnings) = level::read(file, &decode_exactly(file, bytes)?)?;
        Ok(Self { place, level: Arc::new(level), warnings, bytes: Some(bytes.into()) })
    }

    /// A bundled level's words in the current language. A user's are left as they wrote them.
    pub fn translated(mut self) -> Self {
        if matches!(self.place, Place::Bundled(_)) {
            let level = Arc::make_mut(&mut self.level);
            (level.title, level.hint) = (tr(&level.title).to_owned(), tr(&level.hint).to_owned());
        }
        self
    }

    /// Whether it is a whole level, and not just boards from an array or a link.
    pub fn is_more_than_cells(&self) -> bool {
        self.bytes.is_some() || !self.level.goals.is_empty() || !self.level.boards[0].queue.is_empty()
    }

    /// A level, a link, or the boards of any other text.
    pub fn parse_any(input: &Input, rules: RuleSet, numbering: Numbering) -> Result<Self, Problem> {
        let text = decode(&input.file, &input.bytes)?;
        let is_heading = |line: &str| {
            let line = plain(line).replace('_', "");
            ["[[board]]", "[[goal]]", "[settings]"].iter().any(|heading| line.starts_with(heading))
        };
        if files::has_extension(Path::new(&input.file), "toml")
            || link::is_link(&text)
            || text.lines().any(is_heading)
        {
            return input.level();
        }
        array::import(&input.file, &text, rules, numbering).map(Self::unsaved)
    }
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
        let file = if link::is_link(&text) { link::FILE } else { t!("Pasted text") };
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

    /// A file, or else a share link, or else the bundled level of that name.
    pub fn find(name: &Path) -> Result<Self, Problem> {
        if name.exists() && !name.is_dir() {
            return Self::read(name);
        }
        if let Some(text) = name.to_str().filter(|text| link::is_link(text)) {
            return Ok(Self { file: link::FILE.to_owned(), place: Place::Nowhere, bytes: text.into() });
        }
        let typed = name.to_string_lossy().replace('\\', "/");
        let wanted = plain(typed.strip_suffix(".toml").unwrap_or(&typed));
        bundled().find(|(name, _)| plain(name) == wanted).map(|(_, input)| input).ok_or_else(|| {
            let names: Vec<String> = bundled().map(|(name, _)| name).collect();
            let partly = names
                .iter()
                .map(String::as_str)
                .find(|name| wanted.len() > 2 && plain(name).ends_with(&wanted));
            let close = partly.or_else(|| nearest(&wanted, names.iter().map(String::as_str)));
            let advice = close.map(|name| t!("; did you mean `%{name}`?", name)).unwrap_or_default();
            Problem::in_file(name.display(), t!("there is no such file or bundled level%{advice}", advice))
        })
    }

    pub fn level(&self) -> Result<LevelFile, Problem> {
        let text = decode(&self.file, &self.bytes)?;
        if link::is_link(&text) {
            let (level, warnings) = link::read(&self.file, &text)?;
            return Ok(LevelFile { warnings, ..LevelFile::unsaved(level) });
        }
        LevelFile::parse(&self.file, self.place.clone(), &self.bytes).map(LevelFile::translated)
    }
}

/// Every bundled level with its name, pack by pack.
fn bundled() -> impl Iterator<Item = (String, Input)> {
    PACKS.into_iter().flat_map(|(pack, _)| {
        let mut found: Vec<_> = BUNDLED.get_dir(pack).into_iter().flat_map(Dir::files).collect();
        found.sort_by_key(|file| file.path());
        found.into_iter().filter(|file| files::has_extension(file.path(), "toml")).map(move |file| {
            let name = format!("{pack}/{}", files::stem(file.path()));
            let place = Place::Bundled(name.clone());
            (name.clone(), Input { file: format!("{name}.toml"), place, bytes: file.contents().to_vec() })
        })
    })
}

/// A tab of the level list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Learn,
    Puzzles,
    Practice,
    Solo,
    Versus,
    Mods,
    Own,
}

impl Section {
    fn of(place: &Place) -> Self {
        let Place::Bundled(name) = place else { return Self::Own };
        match name.split_once('/').map_or("", |(pack, _)| pack) {
            "basics" | "two-links" | "lines" => Self::Learn,
            "demo" => Self::Practice,
            "endless" => Self::Solo,
            "ladder" | "versus" => Self::Versus,
            pack if PACKS.iter().any(|(name, title)| *name == pack && title.starts_with("Mod:")) => {
                Self::Mods
            }
            _ => Self::Puzzles,
        }
    }
}

/// One entry of the level list.
#[derive(Clone, Debug)]
pub struct Listed {
    pub pack: String,
    pub section: Section,
    pub place: Place,
    /// `None` if it cannot even be read.
    pub file: Option<LevelFile>,
    /// Why it cannot be played.
    pub problem: Option<Problem>,
}

impl Store {
    /// The user's levels, then the bundled ones. A broken level is listed with what is wrong.
    pub fn list_levels(&self) -> Vec<Listed> {
        let folder = self.levels_folder();
        let mut paths = files::list(&folder, "toml", DEPTH);
        paths.sort_by(|a, b| a.parent().cmp(&b.parent()));
        let own = paths.into_iter().map(|path| {
            let short = path.strip_prefix(&folder).unwrap_or(&path);
            let pack = short.parent().map(|pack| pack.display().to_string()).filter(|pack| !pack.is_empty());
            let place = Place::File(path.clone());
            let file = files::read(&path)
                .and_then(|bytes| LevelFile::parse(&short.display().to_string(), place.clone(), &bytes));
            (pack.unwrap_or_else(|| t!("My levels").into()), place, file)
        });
        let bundled = bundled().map(|(name, input)| {
            let heading =
                PACKS.iter().find(|(pack, _)| name.starts_with(pack)).map_or("", |(_, heading)| heading);
            (tr(heading).to_owned(), input.place.clone(), input.level())
        });
        // Levels mostly share their mods, so each is read once.
        let (mut finder, mut read) = (self.mod_finder(), HashMap::new());
        let list = |(pack, place, file): (String, Place, Result<LevelFile, Problem>)| {
            let problem = file.as_ref().map_err(Problem::clone).and_then(|LevelFile { level, .. }| {
                // Listing runs no Lua, and a mod may set the size, so a level with mods is measured when it is played.
                if level.mods.is_empty() {
                    (0..level.boards.len()).try_for_each(|board| level.check_fit(board, &Overrides::new()))
                } else {
                    finder.files_of(level, &place).into_iter().try_for_each(|file| {
                        let file = file?;
                        read.entry(file.path.clone()).or_insert_with(|| file.read().map(drop)).clone()
                    })
                }
            });
            Listed { pack, section: Section::of(&place), place, file: file.ok(), problem: problem.err() }
        };
        own.chain(bundled).map(list).collect()
    }
}

//! A pack of levels: what its `pack.toml` says, and the zip that it travels as.

pub mod archive;
#[cfg(test)]
mod tests;
mod version;
mod zip_names;

use std::collections::BTreeMap;

use toml::de::DeTable;
use toml_edit::{DocumentMut, Value};

pub use self::version::compare_versions;
use super::text::{decode, decode_exactly, encode_like};
use crate::formats::level::node::{Node, TableNode, read_toml};
use crate::formats::level::{self, patch};
use crate::text::Problem;
use crate::text::words::{Named, normalize_name};

pub const INFO_FILE: &str = "pack.toml";
pub const PACK_EXTENSION: &str = "ochipack";
const FORMAT: i64 = 1;

/// The tab of the level list that a pack is under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Section {
    Learn,
    Puzzles,
    Practice,
    Solo,
    Versus,
    Mods,
    #[default]
    Own,
}

impl Named for Section {
    const WHAT: &'static str = "section";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::Learn, "learn"),
        (Self::Puzzles, "puzzles"),
        (Self::Practice, "practice"),
        (Self::Solo, "solo"),
        (Self::Versus, "versus"),
        (Self::Mods, "mods"),
        (Self::Own, "own"),
    ];
}

/// What a `pack.toml` says. A text that the file leaves out is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackInfo {
    pub id: String,
    pub version: String,
    pub title: String,
    pub author: String,
    pub description: String,
    pub section: Section,
    /// Its place among the packs of its section. The lowest comes first.
    pub position: Option<i64>,
    /// Levels by their paths in the pack. Those that it leaves out follow, by name.
    pub order: Vec<String>,
    /// The translated texts by language, and then by the original text.
    pub translations: BTreeMap<String, BTreeMap<String, String>>,
}

impl PackInfo {
    /// What the file says, and warnings about what was ignored.
    pub fn read(file: &str, bytes: &[u8]) -> Result<(Self, Vec<Problem>), Problem> {
        let text = decode_exactly(file, bytes)?;
        read_toml(file, &text, |mut top| Ok((Self::from_table(&mut top)?, top.leftovers(&[]))))
    }

    fn from_table(top: &mut TableNode<'_>) -> Result<Self, Problem> {
        top.read("format", check_format)?;
        let mut text =
            |key| Ok::<_, Problem>(top.read(key, Node::text)?.unwrap_or_default().trim().to_owned());
        let names = |node: Node<'_>| -> Result<Vec<String>, Problem> {
            node.list(archive::MAX_FILES, t!("level names"))?.into_iter().map(Node::text).collect()
        };
        Ok(Self {
            id: text("id")?,
            version: text("version")?,
            title: text("title")?,
            author: text("author")?,
            description: text("description")?,
            section: top.read("section", Node::named)?.unwrap_or_default(),
            position: top.read("position", Node::integer)?,
            order: top.read("order", names)?.unwrap_or_default(),
            translations: top.read("translations", translations)?.unwrap_or_default(),
        })
    }

    /// Returns the file `original`, which may be empty, with these texts and this order. All else in it stays.
    pub fn rewrite(&self, file: &str, original: &[u8]) -> Result<Vec<u8>, Problem> {
        let (old, _) = Self::read(file, original)?;
        let old_text = decode_exactly(file, original)?;
        let mut document: DocumentMut = old_text.parse().map_err(|error| Problem::in_file(file, error))?;
        let top = document.as_table_mut();
        if original.is_empty() {
            patch::set(top, "format", Some(FORMAT.into()));
        }
        for ((key, old_value), (_, new_value)) in old.texts().into_iter().zip(self.texts()) {
            let new_value = new_value.trim();
            if old_value != new_value {
                patch::set(top, key, if new_value.is_empty() { None } else { Some(Value::from(new_value)) });
            }
        }
        if old.order != self.order {
            patch::list(top, "order", (&old.order, &self.order), !self.order.is_empty(), |name| name.into());
        }
        let mut text = document.to_string();
        patch::rescue_comments(&old_text, &mut text);
        Ok(encode_like(original, &text))
    }

    /// Each text with its key.
    fn texts(&self) -> [(&'static str, &str); 5] {
        [
            ("id", &self.id),
            ("version", &self.version),
            ("title", &self.title),
            ("author", &self.author),
            ("description", &self.description),
        ]
    }

    pub fn translation(&self, language: &str, text: &str) -> Option<&str> {
        self.translations.get(language)?.get(text).map(String::as_str)
    }

    /// The original of a translated text, given either that original or its translation into any language.
    pub fn original_of(&self, text: &str) -> Option<&str> {
        let mut pairs = self.translations.values().flatten();
        pairs
            .find(|(original, translated)| *original == text || *translated == text)
            .map(|(original, _)| &**original)
    }
}

fn check_format(node: Node<'_>) -> Result<(), Problem> {
    match node.integer()? {
        FORMAT => Ok(()),
        newer if newer > FORMAT => {
            Err(node
                .problem(t!("this pack was made by a newer version of Ochimono (format %{newer})", newer)))
        }
        other => Err(node.problem(t!(
            "there is no format %{other}; write `format = %{format}`",
            other,
            format = 1
        ))),
    }
}

fn translations(node: Node<'_>) -> Result<BTreeMap<String, BTreeMap<String, String>>, Problem> {
    let mut languages = BTreeMap::<String, BTreeMap<String, String>>::new();
    for language in node.table()?.entries {
        let code = normalize_name(language.key).split('_').next().unwrap_or_default().to_owned();
        let texts = languages.entry(code).or_default();
        for entry in language.table()?.entries {
            texts.insert(entry.key.to_owned(), entry.text()?);
        }
    }
    Ok(languages)
}

/// Whether a file called `pack.toml` is a level, which an author may have given that name.
pub fn is_a_level(bytes: &[u8]) -> bool {
    has_any_key(bytes, &["board", "goal", "rules", "mode", "settings"]) == Some(true)
}

/// Whether a TOML file is meant for some other program: it sets up no game, and says things that no level does.
/// A file that is not valid TOML counts as a broken level.
pub fn is_foreign_toml(bytes: &[u8]) -> bool {
    if has_any_key(bytes, &["board", "goal", "rules", "mods"]) != Some(false) {
        return false;
    }
    let text = decode("", bytes).unwrap_or_default();
    let is_understood = level::read("", &text).is_ok_and(|(_, warnings)| warnings.is_empty());
    !is_understood && !text.trim().is_empty()
}

/// Whether one of these keys is at the top of a file, or `None` if the file is not TOML.
fn has_any_key(bytes: &[u8], keys: &[&str]) -> Option<bool> {
    let text = decode("", bytes).ok()?;
    let table = DeTable::parse(&text).ok()?.into_inner();
    Some(table.keys().any(|key| keys.contains(&normalize_name(key.get_ref()).as_str())))
}

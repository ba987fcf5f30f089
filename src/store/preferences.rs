//! The player's own settings.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, TableLike};

use super::{Store, files, stored};
use crate::formats::text::{decode, encode_like};
use crate::text::Problem;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    format: u32,
    /// The frames before a held key repeats.
    pub das: u32,
    /// The frames between its repeats, or 0 for straight to the wall.
    pub arr: u32,
    /// The rows a second of a soft drop, or 0 for straight to the floor.
    pub soft_drop: u32,
    /// In percent.
    pub volume: u32,
    pub music_volume: u32,
    pub muted: bool,
    /// A code such as `ja`, or nothing for the system's.
    pub language: String,
    pub reduced_motion: bool,
    pub high_contrast: bool,
    /// The name of the cells' colors, or nothing for the standard ones.
    pub palette: String,
    /// The mods that stay on everywhere, because they only change looks.
    pub looks: Vec<String>,
    pub full_screen: bool,
    /// Where the editor last saved a new level, and where the last export went. Nothing until then.
    pub save_folder: String,
    pub export_folder: String,
    /// The keys of each action that has been rebound, by their names.
    pub keys: BTreeMap<String, Vec<String>>,
    /// What the keys say that have been found to differ from a US keyboard's, by their places.
    pub key_labels: BTreeMap<String, String>,
    #[serde(skip)]
    last_saved: LastSaved,
}

/// The settings as this running copy last read or saved them, or `None` for the defaults. Only what
/// differs from them is its own to save. It makes no difference to what the settings are.
#[derive(Clone, Debug, Default)]
struct LastSaved(RefCell<Option<DocumentMut>>);

impl PartialEq for LastSaved {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for LastSaved {}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            format: FORMAT,
            das: 10,
            arr: 2,
            soft_drop: 30,
            volume: 60,
            music_volume: 40,
            palette: String::new(),
            key_labels: BTreeMap::new(),
            looks: Vec::new(),
            muted: false,
            language: String::new(),
            reduced_motion: false,
            high_contrast: false,
            full_screen: false,
            save_folder: String::new(),
            export_folder: String::new(),
            keys: BTreeMap::new(),
            last_saved: LastSaved::default(),
        }
    }
}

impl Preferences {
    fn to_document(&self) -> DocumentMut {
        toml::to_string(self).ok().and_then(|text| text.parse().ok()).expect("TOML can hold every setting")
    }
}

/// Makes in `file` the changes that lead from `old` to `new`, and no other.
fn apply_changes(file: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        file.remove(key);
    }
    for (key, item) in new.iter() {
        let was = old.get(key);
        let tables = was.and_then(Item::as_table_like).zip(item.as_table_like());
        if let Some((old, new)) = tables {
            if let Some(inner) = file.entry(key).or_insert(toml_edit::table()).as_table_like_mut() {
                apply_changes(inner, old, new);
            }
        } else if was.map(Item::to_string) != Some(item.to_string()) {
            let slot = file.entry(key).or_insert(Item::None);
            let comments = slot.as_value().map(|value| value.decor().clone());
            *slot = item.clone();
            if let Some((value, comments)) = slot.as_value_mut().zip(comments) {
                *value.decor_mut() = comments;
            }
        }
    }
}

impl Store {
    fn preferences_path(&self) -> PathBuf {
        self.home.join("settings.toml")
    }

    pub fn preferences(&self) -> Result<Preferences, Problem> {
        let preferences: Preferences = stored::read(&self.preferences_path(), FORMAT)?.unwrap_or_default();
        preferences.last_saved.0.replace(Some(preferences.to_document()));
        Ok(preferences)
    }

    /// Saves what has been changed in `preferences`. The rest of the file stays as it is: what another
    /// running copy has saved, a later version's keys, and the user's comments.
    pub fn save_preferences(&self, preferences: &Preferences) -> Result<(), Problem> {
        let path = self.preferences_path();
        let _lock = stored::lock(&path)?;
        let new = preferences.to_document();
        // Reading first also keeps a damaged or newer file from being written over.
        let (bytes, mut file) = match stored::read::<Preferences>(&path, FORMAT)? {
            None => (Vec::new(), new.clone()),
            Some(_) => {
                let (name, bytes) = (path.display().to_string(), files::read(&path)?);
                let file = decode(&name, &bytes)?.parse().map_err(|error| Problem::in_file(&name, error))?;
                (bytes, file)
            }
        };
        let old = preferences.last_saved.0.borrow().clone();
        let old = old.unwrap_or_else(|| Preferences::default().to_document());
        apply_changes(file.as_table_mut(), old.as_table(), new.as_table());
        files::write(&path, &encode_like(&bytes, &file.to_string()))?;
        preferences.last_saved.0.replace(Some(new));
        Ok(())
    }
}

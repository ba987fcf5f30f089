//! The player's own settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, TableLike};

use super::{Content, Store, StoredFile, Unreadable, versioned};
use crate::formats::text::{decode, encode_like};
use crate::text::Problem;

const FORMAT: u32 = 1;

/// What `settings.toml` holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The frames before a held key repeats.
    pub das: u32,
    /// The frames between the repeats of a held key, or 0 for straight to the wall.
    pub arr: u32,
    /// The rows a second of a soft drop, or 0 for straight to the floor.
    pub soft_drop: u32,
    /// The volume of the sounds, in percent.
    pub volume: u32,
    /// The volume of the music, in percent.
    pub music_volume: u32,
    pub muted: bool,
    /// A code such as `ja`, or empty for the system's language.
    pub language: String,
    pub reduced_motion: bool,
    pub high_contrast: bool,
    /// The name of the cells' colors, or empty for the standard ones.
    pub palette: String,
    /// The mods that stay on everywhere, because they only change looks.
    pub looks: Vec<String>,
    pub full_screen: bool,
    /// Where the editor last saved a new level. It is empty until then.
    pub save_folder: String,
    /// Where the last export went. It is empty until then.
    pub export_folder: String,
    /// The address of the game's page, which links lead to. It is empty until the user sets one.
    pub page_address: String,
    /// The names of the keys of each action that has been rebound.
    pub keys: BTreeMap<String, Vec<String>>,
    /// What is printed on the keys that differ from a US keyboard's, by the names of their places.
    pub key_labels: BTreeMap<String, String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            das: 10,
            arr: 2,
            soft_drop: 30,
            volume: 60,
            music_volume: 40,
            muted: false,
            language: String::new(),
            reduced_motion: false,
            high_contrast: false,
            palette: String::new(),
            looks: Vec::new(),
            full_screen: false,
            save_folder: String::new(),
            export_folder: String::new(),
            page_address: String::new(),
            keys: BTreeMap::new(),
            key_labels: BTreeMap::new(),
        }
    }
}

impl Preferences {
    fn to_toml(&self) -> DocumentMut {
        let text = toml::to_string(self).expect("TOML can hold every setting");
        text.parse().expect("what was written as TOML reads as TOML")
    }
}

impl Content for Preferences {
    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        versioned::from_toml(file, bytes, FORMAT)
    }

    /// Changes only the settings that differ. The user's comments and a later version's keys stay.
    fn to_bytes(&self, file: &str, old_bytes: &[u8]) -> Result<Vec<u8>, Problem> {
        let old = match Self::from_bytes(file, old_bytes) {
            Ok(old) if !old_bytes.is_empty() => old,
            _ => return versioned::to_toml(file, self, FORMAT),
        };
        let parsed = decode(file, old_bytes)?.parse::<DocumentMut>();
        let mut toml = parsed.map_err(|error| Problem::in_file(file, error))?;
        apply_changes(toml.as_table_mut(), old.to_toml().as_table(), self.to_toml().as_table());
        Ok(encode_like(old_bytes, &toml.to_string()))
    }

    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let mut merged = theirs.to_toml();
        apply_changes(merged.as_table_mut(), base.to_toml().as_table(), ours.to_toml().as_table());
        toml::from_str(&merged.to_string()).expect("each setting has its value from one side or the other")
    }
}

/// Makes in `target` the changes that lead from `old` to `new`, and no other.
fn apply_changes(target: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        target.remove(key);
    }
    for (key, new_item) in new.iter() {
        let old_item = old.get(key);
        if old_item.map(Item::to_string) == Some(new_item.to_string()) {
            continue;
        }
        if let Some(old_table) = old_item.and_then(Item::as_table_like)
            && let Some(new_table) = new_item.as_table_like()
            && let Some(target_table) = target.entry(key).or_insert(toml_edit::table()).as_table_like_mut()
        {
            apply_changes(target_table, old_table, new_table);
        } else {
            set_keeping_comments(target.entry(key).or_insert(Item::None), new_item.clone());
        }
    }
}

fn set_keeping_comments(slot: &mut Item, mut item: Item) {
    if let Some(old_value) = slot.as_value()
        && let Some(new_value) = item.as_value_mut()
    {
        *new_value.decor_mut() = old_value.decor().clone();
    }
    *slot = item;
}

impl Store {
    /// The settings' document, not yet loaded.
    pub fn preferences_document(&self) -> StoredFile<Preferences> {
        StoredFile::new(self.home.join("settings.toml"))
    }

    /// The settings as their file has them now.
    pub fn preferences(&self) -> Result<Preferences, Problem> {
        let mut document = self.preferences_document();
        document.load()?;
        Ok(Preferences::clone(&document))
    }
}

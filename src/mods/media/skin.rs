//! The images and sounds that a mod puts in place of the game's own.

use std::collections::BTreeMap;

use super::{Image, Sound};

/// A mod's replacements for the game's art and sounds. Every part is optional.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skin {
    /// Images by the names of the rule sets' cells.
    pub cells: BTreeMap<String, Image>,
    /// Sounds by the names in [`CUES`].
    pub sounds: BTreeMap<String, Sound>,
    pub backdrop: Option<Image>,
    pub music: Option<Sound>,
}

/// The names of the game's sounds that a skin can replace.
pub const CUES: [&str; 14] = [
    "shift",
    "turn",
    "land",
    "garbage",
    "pop",
    "feat",
    "all_clear",
    "danger",
    "select",
    "confirm",
    "count",
    "go",
    "win",
    "lose",
];

impl Skin {
    /// Several skins as one. Where two have the same part, the later one counts.
    pub fn layered<'a>(skins: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for skin in skins.into_iter().cloned() {
            all.cells.extend(skin.cells);
            all.sounds.extend(skin.sounds);
            all.backdrop = skin.backdrop.or(all.backdrop);
            all.music = skin.music.or(all.music);
        }
        all
    }
}

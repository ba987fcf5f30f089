//! The ladder's opponents, as `styles.toml` describes them.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};

use super::Strength;
use crate::rules::RuleSet;
use crate::words::Named;

/// How fast the CPU's hands are, in frames.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Pace {
    /// From a piece's coming to the first press.
    pub reaction: u32,
    pub tap: u32,
    /// From the last tap until it holds Down on a pair, which falls by itself meanwhile.
    pub hesitation: u32,
}

/// Its name and description are in English, and go through `tr` where they are shown.
#[derive(Debug, Deserialize)]
pub struct Opponent {
    pub id: String,
    pub name: String,
    pub description: String,
    /// What its own board plays by.
    #[serde(default, deserialize_with = "rule_set")]
    pub rules: RuleSet,
    /// The bundled mods that its matches are under.
    #[serde(default)]
    pub mods: Vec<String>,
    pub strength: Strength,
    pub pace: Pace,
}

fn rule_set<'de, D: Deserializer<'de>>(deserializer: D) -> Result<RuleSet, D::Error> {
    RuleSet::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

#[derive(Deserialize)]
struct Styles {
    opponent: Vec<Opponent>,
}

static STYLES: LazyLock<Styles> =
    LazyLock::new(|| toml::from_str(include_str!("styles.toml")).expect("the tests read this file"));

impl Opponent {
    /// In the ladder's order, weakest first.
    pub fn all() -> &'static [Self] {
        &STYLES.opponent
    }

    pub fn find(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|opponent| opponent.id == id)
    }
}

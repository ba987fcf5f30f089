//! The ways of playing that `styles.toml` describes: the numbered strengths, and the ladder's opponents.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};
use toml::{Table, Value};

use super::{blocks, pairs};
use crate::rules::RuleSet;
use crate::text::words::Named;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    /// A search keeps `width` boards at each of `depth` pieces ahead.
    pub(super) width: usize,
    pub(super) depth: usize,
    /// How many queues it makes up for the pairs that it cannot see.
    pub(super) guesses: usize,
    /// The points of a chain that is worth setting off with no other reason.
    pub(super) enough: i64,
    /// The chance in percent that it takes one of its next best moves.
    pub(super) slips: u64,
    pub(super) tactic: Tactic,
    pub pace: Pace,
    pub(super) pairs: pairs::Weights,
    /// In place of `pairs` under deep garbage, and while a mod's fixed cells are to be cleared.
    pub(super) digging: pairs::Weights,
    pub(super) clearing: pairs::Weights,
    pub(super) blocks: blocks::Weights,
    /// In place of `blocks` when a mod deals pieces of its own.
    pub(super) surviving: blocks::Weights,
}

/// Each set of weights that only lists where it differs from another.
const VARIANTS: [(&str, &str); 3] = [("digging", "pairs"), ("clearing", "pairs"), ("surviving", "blocks")];

/// What it makes of the other board and of its own tray.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tactic {
    /// It looks at neither.
    Heedless,
    /// It answers a threat, and fires early when that is enough to bury the rival.
    Watchful,
    /// It keeps its chain for an answer, and strikes first only at a rival who is buried.
    Counter,
    /// It builds on through small attacks, and never fires early for a kill.
    Builder,
}

/// How fast its hands are, in frames.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    /// From a piece's coming to the first press.
    pub reaction: u32,
    pub tap: u32,
    /// From the last tap until it holds Down on a pair, which falls by itself meanwhile.
    pub hesitation: u32,
}

impl Pace {
    pub fn frames_a_piece(self) -> u32 {
        /// About how long a piece takes to fall and settle.
        const FALL: u32 = 55;
        self.reaction + 2 * self.tap + self.hesitation + FALL
    }
}

/// Its name and description are in English, and go through `tr` where they are shown.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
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
    #[serde(deserialize_with = "style")]
    pub style: Style,
}

#[derive(Deserialize)]
struct Strength(#[serde(deserialize_with = "style")] Style);

#[derive(Deserialize)]
struct Styles {
    strength: Vec<Strength>,
    puzzle_maker: Strength,
    opponent: Vec<Opponent>,
    appraiser: Strength,
}

static WEIGHTS: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("weights.toml")).expect("the tests read this file"));

static STYLES: LazyLock<Styles> =
    LazyLock::new(|| toml::from_str(include_str!("styles.toml")).expect("the tests read this file"));

fn rule_set<'de, D: Deserializer<'de>>(deserializer: D) -> Result<RuleSet, D::Error> {
    RuleSet::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// Fills in the weights that a style leaves out.
fn style<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Style, D::Error> {
    let mut style = overlay(Value::Table(WEIGHTS.clone()), Value::deserialize(deserializer)?);
    for (variant, usual) in VARIANTS {
        style[variant] = overlay(style[usual].clone(), style[variant].clone());
    }
    style.try_into().map_err(serde::de::Error::custom)
}

fn overlay(under: Value, over: Value) -> Value {
    match (under, over) {
        (Value::Table(mut table), Value::Table(changes)) => {
            for (key, change) in changes {
                let value = table.remove(&key).map_or(change.clone(), |old| overlay(old, change));
                table.insert(key, value);
            }
            Value::Table(table)
        }
        (_, over) => over,
    }
}

impl Style {
    /// From 1 to 4.
    pub fn of_strength(number: u8) -> Option<&'static Self> {
        Some(&STYLES.strength.get(usize::from(number).checked_sub(1)?)?.0)
    }

    /// The search that a review gives to one move.
    pub(super) fn appraiser() -> &'static Self {
        &STYLES.appraiser.0
    }

    pub fn puzzle_maker() -> &'static Self {
        &STYLES.puzzle_maker.0
    }

    pub fn strongest() -> &'static Self {
        &STYLES.strength[STYLES.strength.len() - 1].0
    }
}

impl Opponent {
    /// In the ladder's order, weakest first.
    pub fn all() -> &'static [Self] {
        &STYLES.opponent
    }

    pub fn find(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|opponent| opponent.id == id)
    }
}

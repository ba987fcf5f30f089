//! The ways of playing that `styles.toml` describes: the numbered strengths, and the ladder's opponents.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};
use toml::{Table, Value};

use super::{Observation, OpponentView, blocks, pairs};
use crate::rules::RuleSet;
use crate::text::words::Named;

/// How a CPU plays: how far it looks, what it likes, and how fast it is.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    /// How many boards a search keeps after each piece.
    pub(super) width: usize,
    /// How many pieces a search looks ahead.
    pub(super) depth: usize,
    /// How many queues it makes up for the pairs that it cannot see.
    pub(super) guesses: usize,
    /// The points of a chain that is worth setting off with no other reason.
    pub(super) enough: i64,
    /// The chance in percent that it takes one of its next best moves.
    pub(super) slips: u64,
    pub(super) tactic: Tactic,
    pub pace: Pace,
    /// The usual weights under `classic` and `tsu`.
    pub(super) pairs: pairs::Weights,
    /// The weights that replace `pairs` if only straight lines pop.
    pub(super) lines: pairs::Weights,
    /// The weights that replace `pairs` under deep garbage.
    pub(super) digging: pairs::Weights,
    /// The weights that replace `pairs` while a mod's fixed cells are to be cleared.
    pub(super) clearing: pairs::Weights,
    /// The weights that replace `pairs` once a mod has moved or changed cells in a way that the model does not foresee.
    pub(super) wary: pairs::Weights,
    /// The usual weights under `tetromino`.
    pub(super) blocks: blocks::Weights,
    /// The weights that replace `blocks` when a mod deals pieces of its own.
    pub(super) surviving: blocks::Weights,
}

/// Each set of weights that lists only its differences, with the set that it differs from.
const VARIANTS: [(&str, &str); 5] = [
    ("lines", "pairs"),
    ("digging", "pairs"),
    ("wary", "pairs"),
    ("clearing", "pairs"),
    ("surviving", "blocks"),
];

/// How a CPU reacts to the other board and to the garbage that is coming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tactic {
    /// It ignores both.
    Heedless,
    /// It answers a threat, and fires early when that is enough to bury the rival.
    Watchful,
    /// It keeps its chain for an answer, and strikes first only at a rival who is buried.
    Counter,
    /// It builds on through small attacks, and never fires early for a kill.
    Builder,
}

/// How fast a CPU's hands are.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    /// The frames from a piece's appearance to the first press.
    pub reaction: u32,
    /// The frames from one press to the next.
    pub tap: u32,
    /// The frames from the last press until it holds Down on a pair, which falls by itself meanwhile.
    pub hesitation: u32,
    /// The frames from the last press until it drops a block.
    #[serde(default)]
    pub before_drop: u32,
}

impl Pace {
    /// About how many frames the CPU takes to play one piece.
    pub fn frames_a_piece(self) -> u32 {
        /// About how long a piece takes to fall and settle.
        const FALL: u32 = 55;
        self.reaction + 2 * self.tap + self.hesitation + FALL
    }
}

/// A CPU of the ladder. Its name and description are in English, and go through `tr` where they are shown.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub id: String,
    pub name: String,
    pub description: String,
    /// The rule set of the opponent's own board.
    #[serde(default, deserialize_with = "read_rule_set")]
    pub rules: RuleSet,
    /// The bundled mods that its matches are under.
    #[serde(default)]
    pub mods: Vec<String>,
    #[serde(deserialize_with = "read_style")]
    pub style: Style,
}

/// A style whose missing weights are filled in as it is read.
#[derive(Deserialize)]
struct WholeStyle(#[serde(deserialize_with = "read_style")] Style);

/// The contents of `styles.toml`.
#[derive(Deserialize)]
struct Styles {
    strength: Vec<WholeStyle>,
    puzzle_maker: WholeStyle,
    opponent: Vec<Opponent>,
    appraiser: [WholeStyle; 2],
}

static WEIGHTS: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("weights.toml")).expect("the tests read this file"));

static STYLES: LazyLock<Styles> =
    LazyLock::new(|| toml::from_str(include_str!("styles.toml")).expect("the tests read this file"));

fn read_rule_set<'de, D: Deserializer<'de>>(deserializer: D) -> Result<RuleSet, D::Error> {
    RuleSet::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// Reads a style, and fills in the weights that it leaves out. With `beginner = true`, those are a beginner's.
fn read_style<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Style, D::Error> {
    let mut own = Table::deserialize(deserializer)?;
    let mut usual = WEIGHTS.clone();
    let beginners = usual.remove("beginner");
    let mut style = Value::Table(usual);
    if let (Some(Value::Boolean(true)), Some(beginners)) = (own.remove("beginner"), beginners) {
        style = overlay(style, beginners);
    }
    style = overlay(style, Value::Table(own));
    for (variant, usual) in VARIANTS {
        style[variant] = overlay(style[usual].clone(), style[variant].clone());
    }
    style.try_into().map_err(serde::de::Error::custom)
}

/// Merges two values table by table. Where both have a key, `over` wins.
fn overlay(under: Value, over: Value) -> Value {
    match (under, over) {
        (Value::Table(mut table), Value::Table(changes)) => {
            for (key, change) in changes {
                let value = match table.remove(&key) {
                    Some(old) => overlay(old, change),
                    None => change,
                };
                table.insert(key, value);
            }
            Value::Table(table)
        }
        (_, over) => over,
    }
}

impl Style {
    /// Every style that there is.
    fn all() -> impl Iterator<Item = &'static Self> {
        let whole = STYLES.strength.iter().chain([&STYLES.puzzle_maker]);
        whole.map(|whole| &whole.0).chain(STYLES.opponent.iter().map(|opponent| &opponent.style))
    }

    /// A number by which [`Self::numbered`] finds it again, in a job.
    pub(super) fn number(&'static self) -> usize {
        Self::all().take_while(|&other| !std::ptr::eq(other, self)).count()
    }

    pub(super) fn numbered(number: usize) -> &'static Self {
        Self::all().nth(number).expect("a style has given this number")
    }

    /// The style of a numbered strength, from 1 to 4.
    pub fn of_strength(number: u8) -> Option<&'static Self> {
        let index = usize::from(number).checked_sub(1)?;
        Some(&STYLES.strength.get(index)?.0)
    }

    /// The styles by which a review judges a move: one that builds for the largest attack, and a plain one.
    pub fn appraisers() -> [&'static Self; 2] {
        STYLES.appraiser.each_ref().map(|whole| &whole.0)
    }

    /// The style of the games that rated puzzles are taken from.
    pub fn puzzle_maker() -> &'static Self {
        &STYLES.puzzle_maker.0
    }

    pub fn strongest() -> &'static Self {
        &STYLES.strength[STYLES.strength.len() - 1].0
    }

    /// The other board, if there is one and this style pays attention to it.
    pub(super) fn watched_rival<'a>(&self, observation: &'a Observation) -> Option<&'a OpponentView> {
        if self.tactic == Tactic::Heedless { None } else { observation.rival.as_ref() }
    }
}

impl Opponent {
    /// The ladder's opponents, weakest first.
    pub fn all() -> &'static [Self] {
        &STYLES.opponent
    }

    pub fn find(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|opponent| opponent.id == id)
    }
}

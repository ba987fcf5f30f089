//! The choices that shape a game before its first move.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Cell, Facts, Family};
use crate::text::words::Named;

/// The rules that a board is played by, before any mod.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleSet {
    Classic,
    #[default]
    Tsu,
    Tetromino,
}

impl Named for RuleSet {
    const WHAT: &'static str = "rule set";
    const NAMES: &'static [(Self, &'static str)] =
        &[(Self::Classic, "classic"), (Self::Tsu, "tsu"), (Self::Tetromino, "tetromino")];
}

impl RuleSet {
    /// The usual rule set of each family.
    pub const FAMILIES: [Self; 2] = [Self::Tsu, Self::Tetromino];

    /// How many rows a board has above its visible ones.
    pub fn hidden_rows(self) -> usize {
        match self {
            Self::Classic => 0,
            Self::Tsu => 1,
            Self::Tetromino => 20,
        }
    }

    pub fn family(self) -> &'static dyn Family {
        match self {
            Self::Classic | Self::Tsu => &super::puyo::Puyo,
            Self::Tetromino => &super::tetromino::Tetromino,
        }
    }

    pub fn facts(self) -> &'static Facts {
        self.family().facts()
    }

    /// Whether the two rule sets are of one family, and so have the same cells and pieces.
    pub fn is_like(self, other: Self) -> bool {
        std::ptr::eq(self.facts(), other.facts())
    }

    pub fn default_of(self, setting: Setting) -> usize {
        let own = self.facts().defaults.iter().find(|(known, _)| *known == setting);
        match own {
            Some(&(_, value)) => value,
            None if (self, setting) == (Self::Classic, Setting::LockDelay) => 20,
            None => setting.default_value(),
        }
    }
}

/// What kind of game a level is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Puzzle,
    Endless,
    Versus,
}

impl Named for Mode {
    const WHAT: &'static str = "mode";
    const NAMES: &'static [(Self, &'static str)] =
        &[(Self::Puzzle, "puzzle"), (Self::Endless, "endless"), (Self::Versus, "versus")];
}

/// What the starting board does after it has fallen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opening {
    /// It chains before the first piece.
    #[default]
    Resolve,
    /// Nothing is erased until the first step has landed.
    Wait,
}

impl Named for Opening {
    const WHAT: &'static str = "opening";
    const NAMES: &'static [(Self, &'static str)] = &[(Self::Resolve, "resolve"), (Self::Wait, "wait")];
}

/// A key of `[settings]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Setting {
    Width,
    Height,
    Colors,
    EraseCount,
    Speed,
    SpeedUp,
    Level,
    Hold,
    TimeLimit,
    Attack,
    MarginTime,
    LockDelay,
    Ghost,
    Previews,
}

impl Named for Setting {
    const WHAT: &'static str = "setting";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::Width, "width"),
        (Self::Height, "height"),
        (Self::Colors, "colors"),
        (Self::EraseCount, "erase_count"),
        (Self::Speed, "speed"),
        (Self::SpeedUp, "speed_up"),
        (Self::Level, "level"),
        (Self::Hold, "hold"),
        (Self::TimeLimit, "time_limit"),
        (Self::Attack, "attack"),
        (Self::MarginTime, "margin_time"),
        (Self::LockDelay, "lock_delay"),
        (Self::Ghost, "ghost"),
        (Self::Previews, "previews"),
    ];
}

impl Setting {
    pub fn is_size(self) -> bool {
        matches!(self, Self::Width | Self::Height)
    }

    pub fn is_for_versus(self) -> bool {
        matches!(self, Self::Attack | Self::MarginTime)
    }

    /// Whether files write this setting as true or false, for 1 or 0.
    pub fn is_switch(self) -> bool {
        matches!(self, Self::Hold | Self::Ghost)
    }

    pub fn range(self) -> RangeInclusive<usize> {
        match self {
            Self::Width => 3..=32,
            Self::Height => 4..=48,
            Self::Colors => 1..=5,
            Self::EraseCount => 1..=99,
            Self::Speed => 10..=2000,
            Self::SpeedUp | Self::Attack => 0..=1000,
            Self::Level => 1..=20,
            Self::Hold | Self::Ghost => 0..=1,
            Self::LockDelay => 1..=600,
            Self::Previews => 0..=6,
            Self::TimeLimit | Self::MarginTime => 0..=36_000,
        }
    }

    pub fn default_value(self) -> usize {
        match self {
            Self::Width => 6,
            Self::Height => 12,
            Self::Colors | Self::EraseCount => 4,
            Self::Speed | Self::Attack => 100,
            Self::MarginTime => 96,
            Self::SpeedUp => 20,
            Self::Level | Self::Ghost => 1,
            Self::LockDelay => 32,
            Self::Previews => 2,
            Self::Hold | Self::TimeLimit => 0,
        }
    }
}

/// The settings that one mod, level or board names. Each is within its range.
pub type Overrides = BTreeMap<Setting, usize>;

/// Every setting of one board, with none left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub rules: RuleSet,
    pub width: usize,
    /// Visible rows.
    pub height: usize,
    /// How many colors are dealt.
    pub colors: usize,
    pub erase_count: usize,
    /// The first fall speed, as a percentage of the rule set's.
    pub speed: usize,
    /// Pairs or lines between rises in speed, or 0 for none.
    pub speed_up: usize,
    /// The first level.
    pub level: usize,
    pub hold: bool,
    /// The seconds that an endless game lasts, or 0 for no limit.
    pub time_limit: usize,
    /// How much garbage the board sends in versus, in percent.
    pub attack: usize,
    /// The seconds until attacks start to grow, or 0 for never.
    pub margin_time: usize,
    /// The frames that a piece may rest before it locks.
    pub lock_delay: usize,
    /// Whether the place where the piece would land is shown.
    pub ghost: bool,
    /// How many steps the player sees beyond the next one.
    pub previews: usize,
    /// Whether the mods declare pieces, which moves cannot name by two columns.
    pub has_mod_pieces: bool,
    /// Whether a mod has stopped the dealing of pieces, so that a full column does no harm by itself.
    pub deals_no_pieces: bool,
    /// Whether pieces wait for the player, though the game is an endless one.
    pub is_practice: bool,
}

impl Settings {
    /// The colors that are dealt. The tetromino rules have none.
    pub fn dealt_colors(&self) -> Vec<Cell> {
        let is_of_the_rules = |color: &Cell| self.rules.facts().cells.contains(color);
        Cell::COLORS[..self.colors].iter().copied().filter(is_of_the_rules).collect()
    }

    /// The rule set's defaults, overridden by each of `layers` in turn.
    pub fn new(rules: RuleSet, layers: &[&Overrides]) -> Self {
        let value = |setting: Setting| {
            let given = layers.iter().rev().find_map(|layer| layer.get(&setting));
            match given {
                Some(&value) if rules.facts().uses(setting) => value,
                _ => rules.default_of(setting),
            }
        };
        Self {
            rules,
            width: value(Setting::Width),
            height: value(Setting::Height),
            colors: value(Setting::Colors),
            erase_count: value(Setting::EraseCount),
            speed: value(Setting::Speed),
            speed_up: value(Setting::SpeedUp),
            level: value(Setting::Level),
            hold: value(Setting::Hold) == 1,
            time_limit: value(Setting::TimeLimit),
            attack: value(Setting::Attack),
            margin_time: value(Setting::MarginTime),
            lock_delay: value(Setting::LockDelay),
            ghost: value(Setting::Ghost) == 1,
            previews: value(Setting::Previews),
            has_mod_pieces: false,
            deals_no_pieces: false,
            is_practice: false,
        }
    }

    pub fn get(&self, setting: Setting) -> usize {
        match setting {
            Setting::Width => self.width,
            Setting::Height => self.height,
            Setting::Colors => self.colors,
            Setting::EraseCount => self.erase_count,
            Setting::Speed => self.speed,
            Setting::SpeedUp => self.speed_up,
            Setting::Level => self.level,
            Setting::Hold => self.hold.into(),
            Setting::TimeLimit => self.time_limit,
            Setting::Attack => self.attack,
            Setting::MarginTime => self.margin_time,
            Setting::LockDelay => self.lock_delay,
            Setting::Ghost => self.ghost.into(),
            Setting::Previews => self.previews,
        }
    }

    pub fn family(&self) -> &'static dyn Family {
        self.rules.family()
    }

    /// Visible and hidden rows together.
    pub fn rows(&self) -> usize {
        self.height + self.rules.hidden_rows()
    }

    /// The column in which a pair comes in, from 0.
    pub fn spawn_column(&self) -> usize {
        self.width.div_ceil(2) - 1
    }
}

//! The themes of rated puzzles.

use crate::ai::solver::Difficulty;
use crate::text::words::Named;

/// The skill that a rated puzzle trains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Theme {
    Fire,
    Extend,
    Dig,
    AllClear,
    Colors,
    Spin,
    PerfectClear,
    Mods,
}

impl Named for Theme {
    const WHAT: &'static str = "theme";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::Fire, "fire"),
        (Self::Extend, "extend"),
        (Self::Dig, "dig"),
        (Self::AllClear, "all_clear"),
        (Self::Colors, "colors"),
        (Self::Spin, "spin"),
        (Self::PerfectClear, "perfect_clear"),
        (Self::Mods, "mods"),
    ];
}

impl Theme {
    pub fn title(self) -> &'static str {
        match self {
            Self::Fire => t!("Fire it"),
            Self::Extend => t!("Extend it"),
            Self::Dig => t!("Dig it out"),
            Self::AllClear => t!("All clears"),
            Self::Colors => t!("Many colors"),
            Self::Spin => t!("Spins"),
            Self::PerfectClear => t!("Perfect clears"),
            Self::Mods => t!("Under mods"),
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Fire => t!("The chain is already on the board. Find where it starts."),
            Self::Extend => t!("The board holds a chain. Make it longer before you set it off."),
            Self::Dig => t!("Garbage has landed on a chain. Get through to it."),
            Self::AllClear => t!("Leave no blob on the board."),
            Self::Colors => t!("Pop several colors in one link."),
            Self::Spin => t!("Make room for the T, and turn it in."),
            Self::PerfectClear => t!("Leave no block on the board."),
            Self::Mods => t!("Chains with ice, bombs and viruses."),
        }
    }

    /// The most pieces that a puzzle of this theme has. With more, puzzles would be rare, or slow to prove.
    pub(super) fn max_pieces(self) -> usize {
        match self {
            Self::Fire | Self::Spin | Self::Mods => 3,
            Self::AllClear | Self::PerfectClear => 4,
            Self::Extend | Self::Dig | Self::Colors => 6,
        }
    }

    /// About how much each piece adds to a puzzle's difficulty.
    pub(super) fn difficulty_per_piece(self) -> f64 {
        match self {
            Self::PerfectClear => 6.3,
            Self::Spin => 5.3,
            _ => 4.7,
        }
    }

    /// About the difficulties of the theme's easiest and hardest puzzles.
    pub fn range(self) -> [Difficulty; 2] {
        [1, self.max_pieces()].map(|pieces| Difficulty(self.difficulty_per_piece() * pieces as f64))
    }

    /// Whether the theme needs no rule beyond those of the first lessons.
    pub fn is_basic(self) -> bool {
        !matches!(self, Self::Spin | Self::PerfectClear | Self::Mods)
    }
}

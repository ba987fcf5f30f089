//! What each family calls things.

use crate::rules::{RuleSet, Setting};

/// A family's words for things. They are in English, and are translated where they are shown.
pub struct FamilyLabels {
    pub piece: &'static str,
    /// What emptying the board is called.
    pub all_clear: &'static str,
    /// The name of [`crate::rules::Facts::tally`].
    pub tally: &'static str,
    /// The label of each of [`crate::rules::Facts::settings`].
    pub settings: &'static [(Setting, &'static str)],
}

const PUYO: FamilyLabels = FamilyLabels {
    piece: "pair",
    all_clear: text!("all clear"),
    tally: text!("Longest chain"),
    settings: &[
        (Setting::EraseCount, text!("Blobs to pop a group")),
        (Setting::Colors, text!("Colors dealt")),
        (Setting::Speed, text!("Speed, in percent")),
        (Setting::SpeedUp, text!("Pairs for each speed-up")),
        (Setting::TimeLimit, text!("Time limit, in seconds")),
        (Setting::LockDelay, text!("Lock delay, in frames")),
        (Setting::Ghost, text!("Landing place is shown")),
        (Setting::Previews, text!("Pieces in the preview")),
    ],
};

const TETROMINO: FamilyLabels = FamilyLabels {
    piece: "piece",
    all_clear: text!("perfect clear"),
    tally: text!("Lines"),
    settings: &[
        (Setting::Hold, text!("Hold is allowed")),
        (Setting::Level, text!("First level")),
        (Setting::SpeedUp, text!("Lines for each level")),
        (Setting::Speed, text!("Speed, in percent")),
        (Setting::TimeLimit, text!("Time limit, in seconds")),
        (Setting::LockDelay, text!("Lock delay, in frames")),
        (Setting::Ghost, text!("Landing place is shown")),
        (Setting::Previews, text!("Pieces in the preview")),
    ],
};

impl RuleSet {
    pub fn labels(self) -> &'static FamilyLabels {
        match self {
            Self::Classic | Self::Tsu => &PUYO,
            Self::Tetromino => &TETROMINO,
        }
    }
}

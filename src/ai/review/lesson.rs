//! What a player can learn from a mistake. Several kinds of mistake teach one lesson.

use super::{Measure, Mistake};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Danger,
    Firing,
    Waste,
    Trigger,
    Building,
    Joining,
    Surface,
    Holes,
    Clearing,
    Hold,
    Planning,
}

impl Lesson {
    pub fn of(mistake: Mistake) -> Self {
        match mistake {
            Mistake::LostTheGame | Mistake::LosingColumn(_) | Mistake::TooHigh(_) => Self::Danger,
            Mistake::Unanswered(_) | Mistake::HeldTooLong(_) | Mistake::MissedChain(_) => Self::Firing,
            Mistake::PoppedEarly { .. } | Mistake::Wasted(_) => Self::Waste,
            Mistake::CoveredTrigger(_) | Mistake::CutChain { .. } => Self::Trigger,
            Mistake::MissedLinks { .. } | Mistake::PoorShape => Self::Building,
            Mistake::Scattered => Self::Joining,
            Mistake::Uneven | Mistake::PoorStack => Self::Surface,
            Mistake::Holes(_) => Self::Holes,
            Mistake::MissedLines(_) => Self::Clearing,
            Mistake::WrongPiece => Self::Hold,
            Mistake::LostThePuzzle => Self::Planning,
        }
    }

    /// One sentence on what to work on.
    pub fn advice(self, measure: Measure) -> &'static str {
        match self {
            Self::Danger if measure == Measure::Chain => {
                t!("Keep the column with the cross low, and fill the other columns first.")
            }
            Self::Danger => t!("When the stack gets high, stop building and clear lines."),
            Self::Firing => {
                t!("Set off your chain in time: before the board is full, and before garbage lands.")
            }
            Self::Waste => t!("Pop less: keep your groups until they can go in one chain."),
            Self::Trigger => t!("Know where your chain starts, and keep that place open."),
            Self::Building => {
                t!("Look at the next pieces, and put each blob where it adds a link to your chain.")
            }
            Self::Joining => t!("Put blobs beside their own color, so that groups can grow."),
            Self::Surface => t!("Keep the top of the stack even, so that every piece has a place."),
            Self::Holes => t!("Leave no holes: look for a place where the piece covers no empty square."),
            Self::Clearing => t!("Before you drop a piece, look for lines that it can clear."),
            Self::Hold => t!("Use the hold: before you drop a piece, see whether the other one fits better."),
            Self::Planning => t!("Plan a place for every piece before you play the first."),
        }
    }
}

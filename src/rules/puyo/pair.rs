//! The piece of these rule sets.

use crate::rules::{Cell, Facing, Placement};

/// Two colored cells: the satellite turns around the pivot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pair {
    pub pivot: Cell,
    pub satellite: Cell,
}

impl Pair {
    pub fn is_double(self) -> bool {
        self.pivot == self.satellite
    }

    /// The way that solutions write `placement`. A pair of one color is the same either way round.
    pub fn usual(self, placement: Placement) -> Placement {
        match placement.facing {
            Facing::South if self.is_double() => Placement { facing: Facing::North, ..placement },
            Facing::West if self.is_double() => {
                Placement { column: placement.satellite_column(), facing: Facing::East }
            }
            _ => placement,
        }
    }
}

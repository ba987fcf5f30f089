//! Pairs, and the moves that place them.

use crate::rules::Cell;

/// Two colored cells: the satellite turns around the pivot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// One entry of a queue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Pair(Pair),
    /// How much garbage falls on each column.
    Garbage(Vec<u8>),
}

impl Step {
    pub fn is_pair(&self) -> bool {
        matches!(self, Self::Pair(_))
    }
}

/// Where the satellite is, seen from the pivot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spin {
    Clockwise,
    Anticlockwise,
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn turned(self, spin: Spin) -> Self {
        let quarters = if spin == Spin::Clockwise { 1 } else { 3 };
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// Columns right and rows up from the pivot to the satellite.
    pub fn offset(self) -> (isize, isize) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The pivot's column, from 0.
    pub column: usize,
    pub facing: Facing,
}

impl Placement {
    /// Past the left wall this wraps to a column that no board has.
    pub fn satellite_column(self) -> usize {
        self.column.wrapping_add_signed(self.facing.offset().0)
    }

    pub fn shifted(self, right: isize) -> Self {
        Self { column: self.column.wrapping_add_signed(right), ..self }
    }

    pub fn turned(self, spin: Spin) -> Self {
        Self { facing: self.facing.turned(spin), ..self }
    }

    /// Pushed one column away from whatever blocks the satellite.
    pub fn kicked(self) -> Self {
        self.shifted(-self.facing.offset().0)
    }
}

/// What is done with one step of the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Place {
        placement: Placement,
        drop_points: u32,
    },
    /// A garbage drop, which leaves nothing to choose.
    Garbage,
}

impl From<Placement> for Move {
    fn from(placement: Placement) -> Self {
        Self::Place { placement, drop_points: 0 }
    }
}

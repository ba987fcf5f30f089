//! How a mod's piece turns, where the mod has said so: its shape in each facing, and its kicks.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serialize};

use super::piece::Offset;
use crate::rules::{Facing, Turning};

/// The most kicks that a mod may give one turn.
pub const MAX_KICKS: usize = 8;
/// How far each of a mod's kicks may go.
pub const MAX_KICK_REACH: i32 = 4;

/// The kicks of a piece whose mod gives none.
pub(super) const USUAL_KICKS: [Offset; 6] = [(-1, 0), (1, 0), (0, 1), (-2, 0), (2, 0), (0, 2)];

/// A piece in one facing.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FacingShape {
    /// Its squares as offsets from its pivot, which is one of them.
    pub squares: Vec<Offset>,
    /// For each square, the index of the piece's cell that is on it.
    pub cells: Vec<usize>,
    /// Where the pivot is in the box that all the facings are drawn in. A turn with no kick leaves that box in place.
    pub pivot: Offset,
}

/// The shifts that a blocked turn tries.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kicks {
    Usual,
    /// These for a clockwise turn, and their mirror images for an anticlockwise one.
    Mirrored(Vec<Offset>),
    /// A list for each turn from one facing to another. A turn that is left out has none.
    ByTurn(Vec<([Facing; 2], Vec<Offset>)>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Turns {
    /// The shapes that the piece goes through, from north on. With none, its one shape is rotated.
    pub shapes: Vec<FacingShape>,
    pub kicks: Kicks,
}

impl Turns {
    pub(super) fn shape(&self, facing: Facing) -> Option<&FacingShape> {
        self.shapes.get((facing as usize).checked_rem(self.shapes.len())?)
    }

    /// The kicks of a turn, and the sign by which their columns are multiplied.
    pub(super) fn kicks(&self, facings: [Facing; 2], turning: Turning) -> (&[Offset], i32) {
        match &self.kicks {
            Kicks::Usual => (&USUAL_KICKS, 1),
            Kicks::Mirrored(kicks) => (kicks, if turning == Turning::Clockwise { 1 } else { -1 }),
            Kicks::ByTurn(lists) => {
                let found = lists.iter().find(|(turn, _)| *turn == facings);
                (found.map_or(&[], |(_, kicks)| kicks), 1)
            }
        }
    }
}

/// [`Turns`] that last as long as the program, so that a piece stays small and `Copy`. Equal ones are kept once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct OwnTurns(pub(super) &'static Turns);

impl From<Turns> for OwnTurns {
    fn from(turns: Turns) -> Self {
        static KEPT: LazyLock<Mutex<HashSet<&'static Turns>>> = LazyLock::new(Mutex::default);
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let turns = kept.get(&turns).copied().unwrap_or_else(|| Box::leak(Box::new(turns)));
        kept.insert(turns);
        Self(turns)
    }
}

impl<'de> Deserialize<'de> for OwnTurns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Turns::deserialize(deserializer).map(Self::from)
    }
}

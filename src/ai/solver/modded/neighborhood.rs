//! Tells at little cost that a landing pops nothing, which is true of most.

use super::planes::{Code, Planes, Squares, beside};
use crate::ai::bitboard::groups::Joins;

pub struct Neighborhood {
    /// The visible cells of each class of groups, and the squares beside them.
    classes: [(Squares, Squares); 8],
    visible: Squares,
    least: usize,
    is_at_rest: bool,
}

impl Neighborhood {
    /// `least` cells make a group that pops.
    #[inline]
    pub fn new(board: &Planes, visible: Squares, least: usize) -> Self {
        let classes = board.classes().map(|cells| (cells & visible, beside(cells & visible).0));
        Self { classes, visible, least, is_at_rest: board.joins(visible).seeds(least) == 0 }
    }

    /// Whether there is sure to be no such group once these cells have landed, each with its bit.
    #[inline]
    pub fn is_quiet(&self, landed: &[(u8, Code)]) -> bool {
        let may_pop = |&(bit, code): &(u8, Code)| {
            let (cells, near) = self.classes[usize::from(code & 7)];
            if code & 7 == 0 || near >> bit & 1 == 0 && landed.len() < self.least {
                return false;
            }
            let alike = landed.iter().filter(|other| other.1 & 7 == code & 7);
            let all = alike.fold(cells, |all, &(bit, _)| all | 1 << bit);
            Joins::of_one_color(all & self.visible).seeds(self.least) != 0
        };
        self.is_at_rest && !landed.iter().any(may_pop)
    }
}

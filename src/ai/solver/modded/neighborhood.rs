//! Tells at little cost that a landing pops nothing, which is true of most landings.

use super::planes::{CLASSES, Code, Planes, Squares, class_of_code};
use crate::ai::bitboard::groups::Joins;
use crate::ai::bitboard::squares::Squares as _;

pub struct Neighborhood {
    /// For each class of groups, its visible cells and the squares beside them.
    classes: [(Squares, Squares); CLASSES],
    visible: Squares,
    erase_count: usize,
    /// Whether the board has no group that is waiting to pop.
    is_at_rest: bool,
}

impl Neighborhood {
    #[inline]
    pub fn new(board: &Planes, visible: Squares, erase_count: usize) -> Self {
        let mut classes = [(0, 0); CLASSES];
        for (class, cells) in classes.iter_mut().zip(board.classes()).skip(1) {
            if cells != 0 {
                *class = (cells & visible, (cells & visible).neighbors());
            }
        }
        let is_at_rest = board.joins(visible).seeds(erase_count) == 0;
        Self { classes, visible, erase_count, is_at_rest }
    }

    /// Whether it is certain that nothing pops once these cells have landed. Each has its bit and its code.
    #[inline]
    pub fn is_quiet(&self, landed: &[(u8, Code)]) -> bool {
        let may_pop = |&(bit, code): &(u8, Code)| {
            let class = class_of_code(code);
            let (cells, beside_them) = self.classes[class];
            let is_alone = beside_them >> bit & 1 == 0 && landed.len() < self.erase_count;
            if class == 0 || is_alone {
                return false;
            }
            let landed_alike = landed.iter().filter(|&&(_, other)| class_of_code(other) == class);
            let all_alike = landed_alike.fold(cells, |all, &(bit, _)| all | 1 << bit);
            Joins::of_one_color(all_alike & self.visible).seeds(self.erase_count) != 0
        };
        self.is_at_rest && !landed.iter().any(may_pop)
    }
}

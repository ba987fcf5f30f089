//! All that is fixed during a search on bitboards.

use super::aims::Aims;
use super::palette::Palette;
use super::planes::Squares;
use crate::rules::State;

pub struct Puzzle {
    pub root: State,
    pub palette: Palette,
    pub aims: Aims,
    /// Every square, hidden ones included.
    pub squares: Squares,
    pub visible: Squares,
    pub erase_count: usize,
    /// How many steps can be seen beyond the next one.
    pub previews: usize,
}

impl Puzzle {
    /// The steps that have been played when the one with this number is next.
    pub fn steps_at(&self, next: usize) -> usize {
        self.root.steps() + next - self.root.next
    }
}

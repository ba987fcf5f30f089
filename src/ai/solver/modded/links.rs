//! Linked cells on bitboards, as `rules/linked.rs` has them on a grid.

use super::palette::Palette;
use super::planes::{FLOOR, Planes, Squares};
use crate::rules::ModContent;

impl Palette {
    /// The cells that are linked up, right, down and left.
    fn links(&self, board: &Planes) -> [Squares; 4] {
        let mut all = [0; 4];
        for &(code, sides) in &self.linked {
            let cells = board.cells(code);
            (0..4).filter(|side| sides >> side & 1 == 1).for_each(|side| all[side] |= cells);
        }
        all
    }

    /// Takes away the links that lead to no partner. `None` if that leaves a cell with no code.
    pub fn part(&self, board: &mut Planes, content: &ModContent) -> Option<()> {
        if self.linked.is_empty() {
            return Some(());
        }
        let [up, right, down, left] = self.links(board);
        let loose = [up & !(down >> 1), right & !(left >> 16), down & !(up << 1), left & !(right << 16)];
        let mut squares = loose.iter().fold(0, |all, side| all | side);
        while squares != 0 {
            let square = squares & squares.wrapping_neg();
            let lost: u8 = (0..4).filter(|&side| loose[side] & square != 0).map(|side| 1 << side).sum();
            let cell = self.cell(board.code_in(square));
            board.put(square, self.code(content.with_links(cell, content.links(cell) & !lost))?);
            squares ^= square;
        }
        Some(())
    }

    /// Lets all that can fall do so.
    pub fn settle(&self, board: &mut Planes) {
        let fixed = board.any_of(&self.fixed);
        if self.linked.is_empty() {
            return board.settle(fixed);
        }
        loop {
            let ([up, right, down, left], filled) = (self.links(board), board.filled());
            let (mut resting, mut before) = (fixed | filled & FLOOR, 0);
            while resting != before {
                before = resting;
                resting |= filled & resting << 1 | (resting & up) << 1 | (resting & down) >> 1;
                resting |= (resting & right) << 16 | (resting & left) >> 16;
            }
            if resting == filled {
                return;
            }
            board.lower(filled & !resting);
        }
    }
}

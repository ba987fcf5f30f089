//! Bonded cells on bitboards, as `rules/bonds.rs` has them on a grid.

use super::palette::Palette;
use super::planes::{FLOOR, Planes, Squares};
use crate::rules::ModContent;

impl Palette {
    /// The cells that have a bond up, right, down and left.
    fn bonds(&self, board: &Planes) -> [Squares; 4] {
        let mut by_side = [0; 4];
        for &(code, sides) in &self.bonded {
            let cells = board.cells(code);
            for (side, squares) in by_side.iter_mut().enumerate() {
                if sides >> side & 1 == 1 {
                    *squares |= cells;
                }
            }
        }
        by_side
    }

    /// Takes away the bonds that lead to no partner. `None` if that leaves a cell with no code.
    #[inline]
    pub fn cut_loose_bonds(&self, board: &mut Planes, content: &ModContent) -> Option<()> {
        if self.bonded.is_empty() {
            return Some(());
        }
        let [up, right, down, left] = self.bonds(board);
        let loose = [up & !(down >> 1), right & !(left >> 16), down & !(up << 1), left & !(right << 16)];
        let mut squares = loose.iter().fold(0, |all, side| all | side);
        while squares != 0 {
            let square = squares & squares.wrapping_neg();
            let lost_sides: u8 = (0..4).filter(|&side| loose[side] & square != 0).map(|side| 1 << side).sum();
            let cell = self.cell(board.code_in(square));
            let cut = content.with_bonds(cell, content.bonds(cell) & !lost_sides);
            board.put(square, self.code(cut)?);
            squares ^= square;
        }
        Some(())
    }

    /// Lets every cell fall as far as it can, and bonded cells together.
    pub fn settle(&self, board: &mut Planes) {
        let fixed = board.any_of(&self.fixed);
        if self.bonded.is_empty() {
            return board.settle(fixed);
        }
        fall_together(board, fixed, self.sound_bonds(board));
    }

    /// Lets each clump of cells of one name fall as one, even cells that are otherwise fixed.
    pub fn drop_clumps(&self, board: &mut Planes) {
        let bare = self.without_forms(*board);
        let filled = board.filled();
        let [up, right] = self.sound_bonds(board);
        fall_together(board, 0, [up | bare.like_the_next(filled, 1), right | bare.like_the_next(filled, 16)]);
    }

    /// The cells that have a bond up, and those that have one to the right, to a cell that has one back.
    fn sound_bonds(&self, board: &Planes) -> [Squares; 2] {
        let [up, right, down, left] = self.bonds(board);
        [up & down >> 1, right & left >> 16]
    }
}

/// Lets all but the `fixed` cells fall. Those of `ties` hold on to the cell above, and to the one on the right.
fn fall_together(board: &mut Planes, fixed: Squares, mut ties: [Squares; 2]) {
    loop {
        let falling = board.filled() & !resting(board.filled(), fixed, ties);
        if falling == 0 {
            return;
        }
        board.lower(falling);
        ties = ties.map(|cells| (cells & !falling) | (cells & falling) >> 1);
    }
}

/// The cells that are fixed, stand on the floor or on a resting cell, or are tied to a resting cell.
fn resting(filled: Squares, fixed: Squares, [up, right]: [Squares; 2]) -> Squares {
    let mut resting = fixed | filled & FLOOR;
    loop {
        let before = resting;
        resting |= filled & resting << 1 | up & resting >> 1;
        resting |= (resting & right) << 16 | right & resting >> 16;
        if resting == before {
            return resting;
        }
    }
}

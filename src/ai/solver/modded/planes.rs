//! A board of up to 8 columns and 15 rows as six planes of bits, one for each bit of a cell's code.
//!
//! A column is 16 bits, floor first, and its last is always empty. The low three bits of a code are its
//! *class*, which says which groups the cell joins, with 0 for none. The high three tell apart the cells of a
//! class.

use crate::ai::bitboard::groups::Joins;
use crate::ai::bitboard::squares::settle_around;
use crate::rules::Pos;

pub const COLUMNS: usize = 8;
pub const ROWS: usize = 15;

pub const CODES: usize = 64;
pub const CLASSES: usize = 8;

/// A set of squares, with a bit for each.
pub type Squares = u128;

/// The number that a [`super::palette::Palette`] gives a kind of cell. An empty square has 0.
pub type Code = u8;

#[inline(always)]
pub fn class_of_code(code: Code) -> usize {
    usize::from(code) % CLASSES
}

/// The floor's square of each column.
pub const FLOOR: Squares = Squares::MAX / 0xFFFF;

/// The number of a square's bit.
pub fn bit_of(pos: Pos) -> u8 {
    (pos.x * 16 + pos.y) as u8
}

pub fn pos_of(bit: u8) -> Pos {
    Pos::new(usize::from(bit) / 16, usize::from(bit) % 16)
}

/// The set that has just one square.
pub fn square(pos: Pos) -> Squares {
    1 << bit_of(pos)
}

/// All the squares of a board of this size.
pub fn rectangle(width: usize, rows: usize) -> Squares {
    (FLOOR * ((1 << rows) - 1)) & (Squares::MAX >> (16 * (COLUMNS - width)))
}

/// A bit for each row that has any of `squares`.
pub fn rows_of(squares: Squares) -> u16 {
    let half = squares as u64 | (squares >> 64) as u64;
    let quarter = half | half >> 32;
    (quarter | quarter >> 16) as u16
}

/// A key that sorts sets by their lowest, then leftmost, squares.
pub fn order_of(squares: Squares) -> (u32, u32) {
    let row = rows_of(squares).trailing_zeros();
    (row, (squares & FLOOR << row).trailing_zeros())
}

/// A board, with one plane for each bit of its cells' codes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Planes([Squares; 6]);

/// Every square if the code has this plane's bit, and none if not.
#[inline(always)]
fn spread(code: Code, plane: usize) -> Squares {
    Squares::from(code >> plane & 1).wrapping_neg()
}

/// One column of each plane, with the gaps between its `cells` closed and the lowest of them in row `lowest`.
#[inline(always)]
fn closed_up(column: [u16; 6], mut cells: u16, lowest: u32) -> [u16; 6] {
    let mut closed = [0; 6];
    let mut row = lowest;
    while cells != 0 {
        let start = cells.trailing_zeros();
        let length = (cells >> start).trailing_ones();
        let run = (1 << length) - 1;
        for (closed, bits) in closed.iter_mut().zip(column) {
            *closed |= (bits >> start & run) << row;
        }
        row += length;
        cells &= !(run << start);
    }
    closed
}

impl Planes {
    #[inline]
    pub fn filled(&self) -> Squares {
        self.0.iter().fold(0, |all, plane| all | plane)
    }

    /// The squares that hold this code, which must not be 0.
    #[inline]
    pub fn cells(&self, code: Code) -> Squares {
        (0..6).fold(Squares::MAX, |all, plane| all & !(self.0[plane] ^ spread(code, plane)))
    }

    pub fn any_of(&self, codes: &[Code]) -> Squares {
        codes.iter().fold(0, |all, &code| all | self.cells(code))
    }

    /// The squares of each class. Empty squares are in class 0.
    #[inline]
    pub fn classes(&self) -> [Squares; CLASSES] {
        let of =
            |class| (0..3).fold(Squares::MAX, |all, plane| all & !(self.0[plane] ^ spread(class, plane)));
        std::array::from_fn(|class| of(class as Code))
    }

    /// The code of `squares`, if they all hold the same. Otherwise it has every bit that any of their codes
    /// has.
    #[inline]
    pub fn code_in(&self, squares: Squares) -> Code {
        (0..6).fold(0, |code, plane| code | Code::from(self.0[plane] & squares != 0) << plane)
    }

    /// The class that all of `squares` have, or 0 if they differ.
    pub fn class_of(&self, squares: Squares) -> Code {
        let is_shared = |plane: &Squares| [0, squares].contains(&(plane & squares));
        if self.0[..3].iter().all(is_shared) { self.code_in(squares) & 7 } else { 0 }
    }

    /// Puts cells into squares that are empty.
    #[inline]
    pub fn add(&mut self, squares: Squares, code: Code) {
        (0..6).for_each(|plane| self.0[plane] |= squares & spread(code, plane));
    }

    #[inline]
    pub fn clear(&mut self, squares: Squares) {
        self.0.iter_mut().for_each(|plane| *plane &= !squares);
    }

    /// Puts cells into squares, in place of whatever is there.
    pub fn put(&mut self, squares: Squares, code: Code) {
        self.clear(squares);
        self.add(squares, code);
    }

    /// Makes two squares change what they hold.
    #[inline]
    pub fn swap(&mut self, both: Squares) {
        for plane in &mut self.0 {
            let held = *plane & both;
            *plane ^= if held == 0 || held == both { 0 } else { both };
        }
    }

    /// Whether every cell stands on the floor or on another, so that none can fall.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        let filled = self.filled();
        filled & !(filled << 1 | FLOOR) == 0
    }

    /// The cells of `among` that have one of their own code among those too, `stride` bits further on.
    #[inline(always)]
    pub fn like_the_next(&self, among: Squares, stride: u32) -> Squares {
        self.0.iter().fold(among & among >> stride, |all, plane| all & !(plane ^ plane >> stride))
    }

    /// Moves every cell up a row. Those that leave the squares of `board` are lost.
    pub fn raise(&mut self, board: Squares) {
        self.0.iter_mut().for_each(|plane| *plane = *plane << 1 & board);
    }

    /// Moves these cells down a row.
    pub fn lower(&mut self, cells: Squares) {
        self.0 = self.0.map(|plane| (plane & !cells) | (plane & cells) >> 1);
    }

    /// Closes up each column, with its top just under row `surface` if it fits there.
    pub fn float(&mut self, surface: usize) {
        let filled = self.filled();
        for shift in (0..Squares::BITS).step_by(16) {
            let cells = (filled >> shift) as u16;
            let lowest = (surface as u32).saturating_sub(cells.count_ones());
            if u32::from(cells) != ((1 << cells.count_ones()) - 1) << lowest {
                let column = self.0.map(|plane| (plane >> shift) as u16);
                let closed = closed_up(column, cells, lowest);
                for index in 0..self.0.len() {
                    self.0[index] ^= Squares::from(column[index] ^ closed[index]) << shift;
                }
            }
        }
    }

    /// Lets all but the `fixed` cells fall.
    pub fn settle(&mut self, fixed: Squares) {
        let loose = self.filled() & !fixed;
        settle_around(&mut self.0, loose, fixed);
    }

    /// Which of the `visible` cells touch one of their own class.
    #[inline]
    pub fn joins(&self, visible: Squares) -> Joins<Squares> {
        let [a, b, c, ..] = self.0;
        Joins::new([a, b, c], a | b | c, visible)
    }

    /// The `visible` cells in lines of at least `least` of one code, whose squares are `stride` bits apart.
    #[inline(always)]
    pub fn runs(&self, visible: Squares, stride: u32, least: u8) -> Squares {
        let alike = self.like_the_next(self.filled() & visible, stride);
        let starts = (2..least).fold(alike, |starts, _| alike & starts >> stride);
        if starts == 0 {
            return 0;
        }
        (1..least).fold(starts, |cells, _| cells | cells << stride)
    }
}

//! Line clears on a board that has one word for each column, with a bit for each filled square, floor first.

use std::ops::{BitAnd, BitOr, Not, Shr};

/// The word of one column.
pub trait Column:
    Copy + Default + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + Shr<u32, Output = Self>
{
    /// All the rows under the highest filled square. `None` for an empty column.
    fn under_highest(self) -> Option<Self>;
}

impl Column for u32 {
    #[inline(always)]
    fn under_highest(self) -> Option<Self> {
        Some((1 << self.checked_ilog2()?) - 1)
    }
}

impl Column for u64 {
    #[inline(always)]
    fn under_highest(self) -> Option<Self> {
        Some((1 << self.checked_ilog2()?) - 1)
    }
}

/// A bit for each row that all of `columns` fill.
#[inline(always)]
pub fn full_rows<C: Column>(columns: &[C]) -> C {
    columns.iter().fold(!C::default(), |full, &column| full & column)
}

/// Takes the `rows` out of each column, and lets the squares above them fall.
#[inline(always)]
pub fn remove_rows<C: Column>(columns: &mut [C], mut rows: C) {
    while let Some(under) = rows.under_highest() {
        for column in columns.iter_mut() {
            *column = (*column & under) | ((*column >> 1) & !under);
        }
        rows = rows & under;
    }
}

//! Finds out which parts of a game a mod never looks at, so that looking ahead can leave those out.
//!
//! Where a part is *hidden*, a mod that is being recorded gets a *stand-in* for its value. It can pass that
//! around, keep it, and test whether it is there. `lua-patch/` reports anything else that it does with it.
//! That call is then thrown away, and made again with the real value.

use std::cell::Cell as Flag;
use std::ffi::c_void;

use mlua::{Either, LightUserData};

use crate::rules::Cell;

/// What a stand-in stands for. Its number is the stand-in's own, and its bit in [`Hidden`].
#[derive(Clone, Copy)]
pub enum Part {
    /// The name of a cell of the board. [`Hidden`] has a bit for each kind of cell, at [`Cell::index`].
    Name = 1,
    /// The column of the first cell that has landed.
    FirstColumn = Cell::KINDS as isize,
    FirstRow,
    /// The columns of the other cells that have landed.
    OtherColumns,
    OtherRows,
    LandedNames,
    /// The names of the cells of a group.
    GroupNames,
}

impl Part {
    /// The parts for the column and the row of a cell that has landed.
    pub fn of_landed(is_first: bool) -> [Self; 2] {
        if is_first { [Self::FirstColumn, Self::FirstRow] } else { [Self::OtherColumns, Self::OtherRows] }
    }

    pub fn stand_in(self) -> LightUserData {
        LightUserData(std::ptr::without_provenance_mut::<c_void>(self as usize))
    }
}

/// A set of the parts of a game that can be hidden. In play it is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden(u32);

thread_local! {
    /// Lua compares values and finds keys without its state at hand, so this cannot be a part of that.
    static EXAMINED: Flag<u32> = const { Flag::new(0) };
}

impl Hidden {
    pub const ALL: Self = Self(!1);
    /// The names of all cells of the board.
    pub const NAMES: Self = Self((1 << Cell::KINDS) - 2);

    /// The name of one kind of cell. All cells of mods are one kind.
    pub fn name_of(cell: Cell) -> Self {
        Self(1 << cell.index())
    }

    #[inline]
    pub fn has(self, part: Part) -> bool {
        self.0 >> part as u32 & 1 == 1
    }

    #[inline]
    pub fn has_name_of(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    #[inline]
    pub fn has_every_name(self) -> bool {
        self.0 & Self::NAMES.0 == Self::NAMES.0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// What a mod is given for `value`, which is of this part.
    pub fn show<T>(self, part: Part, value: T) -> Either<T, LightUserData> {
        if self.has(part) { Either::Right(part.stand_in()) } else { Either::Left(value) }
    }

    /// Notes that what the running hook does may depend on these parts.
    pub fn note_examined(self) {
        EXAMINED.set(EXAMINED.get() | self.0);
    }

    /// Those of these parts that have been examined on this thread since this was last called, if any.
    pub fn take_examined(self) -> Option<Self> {
        Some(Self(EXAMINED.take() & self.0)).filter(|examined| examined.0 != 0)
    }
}

/// Notes that Lua has examined a stand-in, or has only compared it with a string.
pub(super) fn note_examined(stand_in: usize, compared_with: Option<&[u8]>) {
    let parts = match compared_with {
        _ if stand_in != Part::Name as usize => Hidden(1 << stand_in),
        None => Hidden::NAMES,
        // A mod's own cell may have any name.
        Some(text) => {
            let cells = Cell::BLOBS.into_iter().chain(Cell::BLOCKS);
            let named = cells.filter(|cell| cell.name().as_bytes() == text);
            named.for_each(|cell| Hidden::name_of(cell).note_examined());
            Hidden::name_of(Cell::FIRST_MODDED)
        }
    };
    parts.note_examined();
}

//! The moves of a position and where their cells land, as the rules themselves give them.
//!
//! That depends only on the step and on which squares are filled, and a whole search meets few such outlines.

use std::cell::Cell;
use std::ops::Range;

use super::palette::Palette;
use super::planes::Code;
use crate::rules::{Move, State};

/// About what those of one outline take.
pub const BYTES: usize = 1000;

pub struct Landings {
    /// Whether the step cannot come in at all.
    pub is_blocked: bool,
    moves: Vec<(Move, Range<u16>)>,
    /// Each cell's bit and code.
    cells: Vec<(u8, Code)>,
    /// The place of the move that was last looked for.
    last_found: Cell<usize>,
}

#[derive(Clone, Copy)]
pub struct Landing<'a> {
    pub played: Move,
    pub cells: &'a [(u8, Code)],
}

impl Landings {
    /// `None` if the step has a cell with no code.
    pub fn of(state: &State, palette: &Palette) -> Option<Self> {
        let (all, mut cells) = (state.moves(), Vec::with_capacity(48));
        let mut moves = Vec::with_capacity(all.len());
        for played in all {
            let start = u16::try_from(cells.len()).ok()?;
            for fall in state.landing_of_listed(played).ok()? {
                cells.push(palette.landed(&fall)?);
            }
            moves.push((played, start..u16::try_from(cells.len()).ok()?));
        }
        Some(Self {
            is_blocked: state.family().blockage(state).is_some(),
            moves,
            cells,
            last_found: Cell::new(0),
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Landing<'_>> {
        (0..self.moves.len()).map(|index| self.at(index))
    }

    /// A walk asks for them in order, so it looks on from the last.
    pub fn of_move(&self, played: Move) -> Option<Landing<'_>> {
        let after = self.last_found.get() + 1;
        let mut order = (after..self.moves.len()).chain(0..after.min(self.moves.len()));
        self.last_found.set(order.find(|&index| self.moves[index].0 == played)?);
        Some(self.at(self.last_found.get()))
    }

    fn at(&self, index: usize) -> Landing<'_> {
        let (played, cells) = &self.moves[index];
        Landing { played: *played, cells: &self.cells[cells.start.into()..cells.end.into()] }
    }
}

//! The moves of a position and where their cells land, as the rules themselves give them.
//!
//! That depends only on the step and on which squares are filled, and a whole search meets few such outlines.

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
            for fall in state.landing(played).ok()? {
                cells.push(palette.landed(&fall)?);
            }
            moves.push((played, start..u16::try_from(cells.len()).ok()?));
        }
        Some(Self { is_blocked: state.family().blockage(state).is_some(), moves, cells })
    }

    pub fn iter(&self) -> impl Iterator<Item = Landing<'_>> {
        self.moves.iter().map(|(played, cells)| Landing {
            played: *played,
            cells: &self.cells[cells.start.into()..cells.end.into()],
        })
    }
}

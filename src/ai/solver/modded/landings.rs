//! The moves of a position and where their cells land, as the rules themselves give them.
//!
//! That depends only on the situation and on which squares are filled, and a whole search meets few such
//! outlines.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::planes::{Code, bit_of};
use super::puzzle::Puzzle;
use super::situations::{Situation, TurnStart};
use crate::ai::solver::twins::add_twins;
use crate::rules::{Loss, Move, State};

/// Enough for the cells of all the moves of a pair on six columns.
const USUAL_CELL_COUNT: usize = 48;

pub struct Landings {
    pub situation: Rc<Situation>,
    /// What [`State::dead_end`] says of the position.
    pub dead_end: Option<Loss>,
    /// Each move, with the range of its cells and the index of its turn's start. Twins come last.
    moves: Vec<(Move, Range<u16>, u16)>,
    /// How many of the moves are not twins.
    usual_count: usize,
    /// Each cell's bit and code.
    cells: Vec<(u8, Code)>,
    /// The index of the move that was last looked for.
    last_found: Cell<usize>,
}

/// One move, with the bit and the code of each cell that it lands.
#[derive(Clone, Copy)]
pub struct Landing<'a> {
    pub played: Move,
    pub cells: &'a [(u8, Code)],
    pub start: &'a TurnStart,
}

impl Landings {
    /// `None` if the next step has a cell with no code.
    pub fn of(state: &State, situation: Rc<Situation>, puzzle: &Puzzle) -> Option<Self> {
        let usual_moves = state.moves();
        let usual_count = usual_moves.len();
        let all_moves = add_twins(state, usual_moves, puzzle.mods_hear_locks);
        let mut moves = Vec::with_capacity(all_moves.len());
        let mut cells = Vec::with_capacity(USUAL_CELL_COUNT);
        for played in all_moves {
            let start = u16::try_from(cells.len()).ok()?;
            for fall in state.landing_of_listed(played).ok()? {
                cells.push((bit_of(fall.to), puzzle.palette.code(fall.cell)?));
            }
            let turn_start = situation.starts.iter().position(|known| known.is_of(played))?;
            moves.push((played, start..u16::try_from(cells.len()).ok()?, turn_start as u16));
        }
        Some(Self {
            situation,
            dead_end: state.dead_end(),
            moves,
            usual_count,
            cells,
            last_found: Cell::new(0),
        })
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.moves) + size_of::<(u8, Code)>() * self.cells.capacity()
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// Every move, twins included.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().map(|(played, ..)| *played)
    }

    pub fn without_twins(&self) -> impl Iterator<Item = Landing<'_>> {
        (0..self.usual_count).map(|index| self.at(index))
    }

    pub fn has_twins(&self) -> bool {
        self.usual_count < self.moves.len()
    }

    /// A walk asks for the moves in order, so the search starts after the one that was found last.
    pub fn of_move(&self, played: Move) -> Option<Landing<'_>> {
        let after = self.last_found.get() + 1;
        let mut order = (after..self.moves.len()).chain(0..after.min(self.moves.len()));
        let index = order.find(|&index| self.moves[index].0 == played)?;
        self.last_found.set(index);
        Some(self.at(index))
    }

    #[inline]
    fn at(&self, index: usize) -> Landing<'_> {
        let (played, cells, start) = &self.moves[index];
        Landing {
            played: *played,
            cells: &self.cells[cells.start.into()..cells.end.into()],
            start: &self.situation.starts[usize::from(*start)],
        }
    }
}

//! A puzzle in the making, and what it may be made of.

use super::{Dice, Request};
use crate::ai::solver::Line;
use crate::rules::parts::Joins;
use crate::rules::{Cell, Grid, ModContent, Step};

/// A board and a queue, with the line that is meant to win.
#[derive(Clone)]
pub struct Draft {
    pub grid: Grid,
    pub queue: Vec<Step>,
    pub line: Line,
}

/// A family's own form of a draft, in which a small change is likely to keep the line alive.
pub trait Sketch: Sized {
    /// One in this many changes is a fresh start.
    const RESTART_ODDS: usize;
    /// How many changes an attempt may try in each of its stages.
    const PATIENCE: usize;

    fn fresh(materials: &Materials<'_>, dice: &mut Dice) -> Option<Self>;

    fn mutated(&self, materials: &Materials<'_>, dice: &mut Dice) -> Option<Self>;

    /// Each way to take back one change that shows on the board.
    fn tidied(&self) -> Vec<Self> {
        Vec::new()
    }

    fn draft(&self, materials: &Materials<'_>) -> Option<Draft>;
}

pub struct Materials<'a> {
    pub request: &'a Request,
    pub colors: Vec<Cell>,
    /// Those that go with the colors.
    pub mod_cells: Vec<Cell>,
    /// How many of one color pop, as far as a trial can tell.
    pub group_size: usize,
    /// Where a color does not pop by itself, the mods' cells that set it off, each with that color.
    pub triggers: Vec<(Cell, Cell)>,
}

impl<'a> Materials<'a> {
    pub fn new(request: &'a Request) -> Self {
        let colors = request.palette();
        let suits = |cell: &Cell| {
            plain_twin(&request.content, *cell).is_none_or(|twin| !twin.is_color() || colors.contains(&twin))
        };
        let mut mod_cells: Vec<Cell> = request.mod_cells().filter(suits).collect();
        if mod_cells.is_empty() {
            mod_cells.extend(request.mod_cells());
        }
        Self { request, colors, mod_cells, group_size: request.settings.erase_count, triggers: Vec::new() }
    }

    /// A mod's cell to put in the place of `cell`: most often one that stands for it.
    pub fn dressed(&self, cell: Cell, dice: &mut Dice) -> Option<Cell> {
        let is_twin = |other: &Cell| plain_twin(&self.request.content, *other) == Some(cell);
        let twins: Vec<Cell> = self.mod_cells.iter().copied().filter(is_twin).collect();
        let is_free = twins.is_empty() || dice.one_in(5);
        dice.pick(if is_free { &self.mod_cells } else { &twins })
    }
}

/// The rule set's cell that a mod's cell joins or breaks into.
pub fn plain_twin(content: &ModContent, cell: Cell) -> Option<Cell> {
    match content.kind(cell)?.joins {
        Joins::Color(color) => Some(color),
        _ => content.broken(cell, 1).filter(|twin| !twin.is_empty() && !twin.is_modded()),
    }
}

/// The height of the tallest column.
pub fn tallest(grid: &Grid) -> usize {
    grid.filled().last().map_or(0, |(pos, _)| pos.y + 1)
}

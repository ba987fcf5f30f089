//! A puzzle in the making, and what it may be made of.

use super::Brief;
use super::dice::Dice;
use super::effect::Effect;
use crate::ai::solver::Line;
use crate::rules::parts::Joins;
use crate::rules::{ActionName, Cell, Grid, ModContent, Pos, Step};

/// A board and a queue, with the line that is meant to win.
#[derive(Clone)]
pub struct Draft {
    pub grid: Grid,
    pub queue: Vec<Step>,
    pub line: Line,
}

/// A rule family's own form of a draft, in which a small change is likely to leave the line playable.
pub trait Sketch: Sized {
    /// One in this many changes is a fresh start.
    const RESTART_ODDS: usize;

    /// How many changes in a row may bring no gain before an attempt gives up.
    const PATIENCE: usize;

    /// A new random sketch, unless this try has failed.
    fn fresh(materials: &Materials<'_>, dice: &mut Dice) -> Option<Self>;

    /// The sketch with one random change, unless this try has failed.
    fn mutated(&self, materials: &Materials<'_>, dice: &mut Dice) -> Option<Self>;

    /// The sketch with one change taken back, for each change that shows on the board.
    fn simplifications(&self) -> Vec<Self> {
        Vec::new()
    }

    /// The draft that it stands for, if it stands for a sensible one.
    fn draft(&self, materials: &Materials<'_>) -> Option<Draft>;
}

/// What a sketch may be made of.
pub struct Materials<'a> {
    pub brief: &'a Brief,
    pub colors: Vec<Cell>,
    /// The mods' cells that go with those colors.
    pub mod_cells: Vec<Cell>,
    /// How many cells of one color pop, as far as a test can tell.
    pub group_size: usize,
    /// Where a color does not pop by itself: each mod's cell that sets a color off, with that color.
    pub igniters: Vec<(Cell, Cell)>,
}

impl<'a> Materials<'a> {
    pub fn new(brief: &'a Brief) -> Self {
        let colors = brief.palette();
        let mut mod_cells = brief.mod_cells();
        mod_cells.retain(|&cell| match plain_twin(&brief.content, cell) {
            Some(twin) if twin.is_color() => colors.contains(&twin),
            _ => true,
        });
        if mod_cells.is_empty() {
            mod_cells = brief.mod_cells();
        }
        Self { brief, colors, mod_cells, group_size: brief.settings.erase_count, igniters: Vec::new() }
    }

    /// Picks a target for an action, of those that are near the cells of `grid` and may bring a cell to `trigger`.
    pub fn effect_of(
        &self,
        action: ActionName,
        grid: &Grid,
        trigger: Option<Pos>,
        dice: &mut Dice,
    ) -> Option<usize> {
        let suits = |effect: &Effect| {
            effect.action == action && effect.is_near(grid) && trigger.is_none_or(|pos| effect.may_fill(pos))
        };
        let indices: Vec<usize> =
            (0..self.brief.effects.len()).filter(|&index| suits(&self.brief.effects[index])).collect();
        dice.pick(&indices)
    }

    /// Picks a mod's cell to put in the place of `cell`. Most often it is one whose plain twin is `cell`.
    pub fn mod_cell_for(&self, cell: Cell, dice: &mut Dice) -> Option<Cell> {
        let is_twin = |other: &Cell| plain_twin(&self.brief.content, *other) == Some(cell);
        let twins: Vec<Cell> = self.mod_cells.iter().copied().filter(is_twin).collect();
        if twins.is_empty() || dice.one_in(5) { dice.pick(&self.mod_cells) } else { dice.pick(&twins) }
    }
}

/// The rule set's own cell that a mod's cell joins, or breaks into.
pub fn plain_twin(content: &ModContent, cell: Cell) -> Option<Cell> {
    match content.kind(cell)?.joins {
        Joins::Color(color) => Some(color),
        _ => content.broken(cell, 1).filter(|twin| !twin.is_empty() && !twin.is_modded()),
    }
}

/// How many filled squares have a cell of some kind.
pub fn count_cells(grid: &Grid, is_of_kind: fn(Cell) -> bool) -> usize {
    grid.filled().filter(|&(_, cell)| is_of_kind(cell)).count()
}

/// Puts `count` cells into a column from `pos` up, and raises what was there. Returns `None` if there is no room.
pub fn push_in(grid: &mut Grid, pos: Pos, cell: Cell, count: usize) -> Option<()> {
    let height = grid.height(pos.x);
    if height + count > grid.rows() {
        return None;
    }
    for y in (pos.y..height).rev() {
        grid[Pos::new(pos.x, y + count)] = grid[Pos::new(pos.x, y)];
    }
    for y in pos.y..pos.y + count {
        grid[Pos::new(pos.x, y)] = cell;
    }
    Some(())
}

/// Takes the top cell off column `x`, and returns it if it is a plain color.
pub fn take_top_color(grid: &mut Grid, x: usize) -> Option<Cell> {
    if x >= grid.width() {
        return None;
    }
    let top = Pos::new(x, grid.height(x).checked_sub(1)?);
    let cell = std::mem::take(&mut grid[top]);
    if cell.is_color() { Some(cell) } else { None }
}

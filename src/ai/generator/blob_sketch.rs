//! The sketch for blobs: a board that has every piece on it already, and the places where the pieces are taken off.
//!
//! A change to a cell may so be a change to the queue. Nothing here knows what pops.

use super::backward;
use super::dice::Dice;
use super::draft::{Draft, Materials, Sketch, push_in, take_top_color};
use super::plan::Plan;
use crate::rules::parts::PieceKind;
use crate::rules::puyo::Pair;
use crate::rules::tetromino::Offset;
use crate::rules::{Cell, Facing, Grid, Move, Placement, Pos, Step};

/// How often a random group or removal is tried before it is given up.
const TRIES: usize = 20;

/// A draft of blobs, as the board would look if all pieces had landed and nothing had popped.
#[derive(Clone)]
pub struct BlobSketch {
    grid: Grid,
    /// The last piece first. There are too few until the board has cells enough for all.
    removals: Vec<Removal>,
}

/// One piece of the queue, given by where it is taken off the top of the board. The cells there decide its colors.
#[derive(Clone, Copy)]
struct Removal {
    /// An index into the mods' pieces. `None` for a pair.
    kind: Option<usize>,
    placement: Placement,
}

impl Removal {
    /// Takes the piece off the top of `grid`. Returns `None` unless plain colors lie there.
    fn take(self, grid: &mut Grid, mod_pieces: &[PieceKind]) -> Option<Step> {
        let kind = self.kind.map(|index| &mod_pieces[index]);
        let mut squares = squares_of(kind, self.placement.facing)?;
        let mut cells = vec![Cell::EMPTY; squares.len()];
        squares.sort_by_key(|&((_, up), _)| -up);
        for ((right, _), index) in squares {
            cells[index] = take_top_color(grid, self.placement.column.checked_add_signed(right as isize)?)?;
        }
        Some(match kind {
            None => Step::Pair(Pair { pivot: cells[0], satellite: cells[1] }),
            Some(kind) if kind.cell.is_some() => Step::modded(&kind.id, Vec::new()),
            Some(kind) => Step::modded(&kind.id, cells),
        })
    }
}

/// Each square of a mod's piece or of a pair, with the index of its cell in the step's list.
fn squares_of(kind: Option<&PieceKind>, facing: Facing) -> Option<Vec<(Offset, usize)>> {
    let Some(kind) = kind else {
        let (right, up) = facing.offset();
        return Some(vec![((0, 0), 0), ((right as i32, up as i32), 1)]);
    };
    // The piece is made of cells that are all different, to see where a turn takes each.
    let numbers = Cell::MOD_NUMBERS.take(kind.squares.len());
    let marks: Vec<Cell> = numbers.filter_map(|number| Cell::modded(number.into())).collect();
    let shape = kind.shape(Cell::EMPTY).made_of(&marks)?;
    shape.parts(facing).map(|(square, mark)| Some((square, marks.binary_search(&mark).ok()?))).collect()
}

impl Sketch for BlobSketch {
    const RESTART_ODDS: usize = 50;
    const PATIENCE: usize = 500;

    /// Starts from a chain that would work under the plain rules, or else from one group.
    fn fresh(materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let brief = materials.brief;
        if brief.mod_pieces().is_empty() && materials.igniters.is_empty() && dice.one_in(2) {
            let plan = Plan::draw(brief, dice);
            return Self::of_draft(&backward::build(brief, &plan, dice)?);
        }
        let grid = Grid::new(brief.settings.width, brief.settings.rows());
        Self { grid, removals: Vec::new() }.grown(materials, dice)
    }

    fn mutated(&self, materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let x = dice.up_to(self.grid.width() - 1);
        let within_a_column = Pos::new(x, dice.up_to(self.grid.height(x)));
        let filled_squares: Vec<Pos> = self.grid.filled().map(|(pos, _)| pos).collect();
        let filled = dice.pick(&filled_squares)?;
        let mut sketch = self.clone();
        match dice.up_to(15) {
            0..=3 => return self.grown(materials, dice),
            4..=6 => {
                sketch.removals.truncate(dice.up_to(self.removals.len()));
                sketch.add_removals(None, materials, dice);
            }
            7 | 8 => push_in(&mut sketch.grid, within_a_column, random_cell(materials, dice)?, 1)?,
            9 | 10 => sketch.grid[filled] = Cell::EMPTY,
            11 => sketch.grid[filled] = random_cell(materials, dice)?,
            12 => recolor_around(&mut sketch.grid, filled, dice.pick(&materials.colors)?),
            _ => sketch.grid[filled] = materials.mod_cell_for(self.grid[filled], dice)?,
        }
        sketch.grid.settle(&materials.brief.content);
        let has_changed = sketch.grid != self.grid || sketch.line() != self.line();
        if has_changed { Some(sketch) } else { None }
    }

    fn draft(&self, materials: &Materials<'_>) -> Option<Draft> {
        let brief = materials.brief;
        // Left to itself, a sketch grows into a tower.
        let level_height = self.grid.filled().count() / self.grid.width();
        let max_height = (level_height + 4).max(brief.request.height.unwrap_or(0) + 3);
        if self.removals.is_empty() || self.grid.stack_height() > max_height.min(brief.settings.height) {
            return None;
        }
        let mut grid = self.grid.clone();
        let mut queue = Vec::new();
        for removal in &self.removals {
            queue.insert(0, removal.take(&mut grid, brief.mod_pieces())?);
        }
        Some(Draft { grid, queue, line: self.line() })
    }
}

impl BlobSketch {
    /// Stacks the pairs of a draft on its board.
    fn of_draft(draft: &Draft) -> Option<Self> {
        let mut sketch = Self { grid: draft.grid.clone(), removals: Vec::new() };
        for (step, played) in draft.queue.iter().zip(&draft.line) {
            let Move::Place { placement, .. } = *played else { return None };
            let mut squares = squares_of(None, placement.facing)?;
            squares.sort_by_key(|&((_, up), _)| up);
            for ((right, _), index) in squares {
                let x = placement.column.checked_add_signed(right as isize)?;
                let top = Pos::new(x, sketch.grid.height(x));
                push_in(&mut sketch.grid, top, step.cells()[index], 1)?;
            }
            sketch.removals.insert(0, Removal { kind: None, placement });
        }
        Some(sketch)
    }

    fn line(&self) -> Vec<Move> {
        self.removals.iter().rev().map(|removal| removal.placement.into()).collect()
    }

    /// Pushes a new group in near the last piece, and has the last piece complete it. If the group holds the
    /// chain's first link apart, the chain is one link longer.
    fn grown(&self, materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let last_column = self.grid.width() - 1;
        let near = match self.removals.first() {
            Some(last_piece) => last_piece.placement.column,
            None => dice.up_to(last_column),
        };
        for _ in 0..TRIES {
            if let Some(x) = (near + dice.up_to(4)).checked_sub(2)
                && x <= last_column
                && let Some(grid) = self.with_group(Pos::new(x, self.grid.height(x)), materials, dice)
            {
                let mut sketch = Self { grid, removals: Vec::new() };
                sketch.add_removals(Some(x), materials, dice);
                return Some(sketch);
            }
        }
        None
    }

    /// The board with a group pushed in, one of whose cells is on the square `top`.
    fn with_group(&self, top: Pos, materials: &Materials<'_>, dice: &mut Dice) -> Option<Grid> {
        let color = dice.pick(&materials.colors)?;
        let size = materials.group_size + usize::from(dice.one_in(6));
        let shape = random_shape(size, dice);
        let igniter = materials.igniters.iter().find(|(_, own)| *own == color).map(|(cell, _)| *cell);
        // The group's square that goes on `top`, and the index of the one that is a mod's cell, if any is.
        let ((top_x, _), mod_cell_index) = match igniter {
            // An igniter must touch its group at just one square, which the last piece fills.
            Some(_) => random_side_tip(&shape, dice)?,
            None => (dice.pick(&shape)?, dice.up_to(3 * shape.len())),
        };
        let top_y = shape.iter().filter(|&&(x, _)| x == top_x).map(|&(_, y)| y).min()?;

        let mut grid = self.grid.clone();
        for (index, &(x, y)) in shape.iter().enumerate() {
            let x = top.x.checked_add_signed((x - top_x) as isize)?;
            let y = top.y.checked_add_signed((y - top_y) as isize)?;
            if x >= grid.width() || y > grid.height(x) {
                return None;
            }
            let mut cell = color;
            if index == mod_cell_index {
                cell = igniter.or_else(|| materials.mod_cell_for(color, dice)).unwrap_or(color);
            }
            push_in(&mut grid, Pos::new(x, y), cell, 1)?;
        }
        grid.settle(&materials.brief.content);
        Some(grid)
    }

    /// Takes more pieces off, until there are as many as were asked for or no more come off. The first of them must
    /// take a cell from the column `must_cover`.
    fn add_removals(&mut self, mut must_cover: Option<usize>, materials: &Materials<'_>, dice: &mut Dice) {
        let mod_pieces = materials.brief.mod_pieces();
        let mut grid = self.grid.clone();
        for removal in &self.removals {
            removal.take(&mut grid, mod_pieces);
        }
        while self.removals.len() < materials.brief.request.pieces {
            let mut tries = (0..TRIES).filter_map(|_| random_removal(&grid, must_cover, mod_pieces, dice));
            let Some((removal, rest)) = tries.next() else { return };
            self.removals.push(removal);
            grid = rest;
            must_cover = None;
        }
    }
}

/// Tries to take a random piece off `grid`, and returns the removal and the board that is left.
fn random_removal(
    grid: &Grid,
    must_cover: Option<usize>,
    mod_pieces: &[PieceKind],
    dice: &mut Dice,
) -> Option<(Removal, Grid)> {
    let kind = if mod_pieces.is_empty() { None } else { Some(dice.up_to(mod_pieces.len() - 1)) };
    let column = match must_cover {
        Some(x) => (x + dice.up_to(2)).checked_sub(1)?,
        None => dice.up_to(grid.width() - 1),
    };
    let removal = Removal { kind, placement: Placement { column, facing: dice.pick(&Facing::ALL)? } };
    let mut rest = grid.clone();
    removal.take(&mut rest, mod_pieces)?;
    let covers_it = must_cover.is_none_or(|x| rest.height(x) < grid.height(x));
    if covers_it { Some((removal, rest)) } else { None }
}

/// A straight line in any direction, or a clump. Its squares come lowest first.
fn random_shape(size: usize, dice: &mut Dice) -> Vec<Offset> {
    let line = |(right, up): Offset| (0..size as i32).map(|step| (step * right, step * up)).collect();
    let mut squares: Vec<Offset> = match dice.up_to(7) {
        0 => line((0, 1)),
        1..=3 => line((1, 0)),
        4 => line((if dice.one_in(2) { 1 } else { -1 }, 1)),
        _ => vec![(0, 0)],
    };
    while squares.len() < size {
        let (x, y) = squares[dice.up_to(squares.len() - 1)];
        let neighbor = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)][dice.up_to(3)];
        if !squares.contains(&neighbor) {
            squares.push(neighbor);
        }
    }
    squares.sort_by_key(|&(x, y)| (y, x));
    squares
}

/// Picks a square of `shape` whose only neighbor is in its own row. Returns that neighbor, and the square's index.
fn random_side_tip(shape: &[Offset], dice: &mut Dice) -> Option<(Offset, usize)> {
    let mut tips = Vec::new();
    for (index, &(x, y)) in shape.iter().enumerate() {
        let is_neighbor = |&(other_x, other_y): &Offset| x.abs_diff(other_x) + y.abs_diff(other_y) == 1;
        let neighbors: Vec<Offset> = shape.iter().copied().filter(is_neighbor).collect();
        if let [(neighbor_x, neighbor_y)] = neighbors[..]
            && neighbor_y == y
        {
            tips.push(((neighbor_x, neighbor_y), index));
        }
    }
    dice.pick(&tips)
}

/// Mostly a color, and sometimes garbage or a mod's cell.
fn random_cell(materials: &Materials<'_>, dice: &mut Dice) -> Option<Cell> {
    let color = dice.pick(&materials.colors)?;
    Some(match dice.up_to(3) {
        0 if materials.brief.request.garbage != Some(0) => Cell::GARBAGE,
        1 => materials.mod_cell_for(color, dice).unwrap_or(color),
        _ => color,
    })
}

/// Gives `color` to the cell at `pos` and to those like it nearby, which are likely to be its group.
fn recolor_around(grid: &mut Grid, pos: Pos, color: Cell) {
    let old = grid[pos];
    let cells: Vec<(Pos, Cell)> = grid.filled().collect();
    for (other, cell) in cells {
        if cell == old && other.x.abs_diff(pos.x) <= 2 && other.y.abs_diff(pos.y) <= 3 {
            grid[other] = color;
        }
    }
}

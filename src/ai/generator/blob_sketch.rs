//! The sketch for blobs: a board that has every piece on it already, and the places where the pieces are taken off
//! and the actions are taken back.
//!
//! A change to a cell may so be a change to the queue. Nothing here knows what pops.

use super::dice::Dice;
use super::draft::{Draft, Materials, Sketch, push_in, take_top_color};
use super::plan::Plan;
use super::{Brief, backward};
use crate::rules::parts::PieceKind;
use crate::rules::puyo::Pair;
use crate::rules::tetromino::Offset;
use crate::rules::{ActionName, Aim, Cell, Facing, Grid, Move, Placement, Pos, Step};

/// How often a random group or removal is tried before it is given up.
const TRIES: usize = 20;

/// A draft of blobs, as the board would look if all pieces had landed and nothing had popped.
#[derive(Clone)]
pub struct BlobSketch {
    grid: Grid,
    /// The last step first. There are too few until the board has cells enough for all.
    removals: Vec<Removal>,
}

/// One step of the line, given by how it is taken back.
#[derive(Clone, Copy)]
enum Removal {
    /// A piece is taken off the top of the board. The cells there decide its colors.
    Piece {
        /// An index into the mods' pieces. `None` for a pair.
        kind: Option<usize>,
        placement: Placement,
    },
    Action {
        /// An index into the brief's effects.
        effect: usize,
        /// The cell that the action has removed, if it removes any.
        filler: Cell,
        /// Picks the one cell that the action has moved and let fall. `None` if it has done more, or nothing fell.
        dropped: Option<usize>,
    },
}

impl Removal {
    /// Takes the step back on `grid`. Returns `None` if it cannot have led there.
    fn take(self, grid: &mut Grid, brief: &Brief) -> Option<Step> {
        let (effect, filler, dropped) = match self {
            Self::Piece { kind, placement } => {
                return take_piece(grid, kind.map(|index| &brief.mod_pieces()[index]), placement);
            }
            Self::Action { effect, filler, dropped } => (&brief.effects[effect], filler, dropped),
        };
        let after = grid.clone();
        match dropped {
            Some(choice) => effect.undo_drop(grid, choice)?,
            None => effect.undo(grid, filler)?,
        }
        grid.settle(&brief.content);
        (*grid != after || !effect.is_known()).then_some(Step::Action(effect.action))
    }

    fn played(self, brief: &Brief) -> Move {
        match self {
            Self::Piece { placement, .. } => placement.into(),
            Self::Action { effect, .. } => brief.effects[effect].played,
        }
    }

    /// The column in which the step is played, if it has one.
    fn column(self, brief: &Brief) -> Option<usize> {
        match self.played(brief) {
            Move::Place { placement, .. } => Some(placement.column),
            Move::Act { target, .. } => target.column(),
            _ => None,
        }
    }

    fn is_known_action(self, brief: &Brief) -> bool {
        matches!(self, Self::Action { effect, .. } if brief.effects[effect].is_known())
    }

    fn action(self, brief: &Brief) -> Option<ActionName> {
        if let Self::Action { effect, .. } = self { Some(brief.effects[effect].action) } else { None }
    }
}

/// Takes a mod's piece or a pair off the top of `grid`. Returns `None` unless plain colors lie there.
fn take_piece(grid: &mut Grid, kind: Option<&PieceKind>, placement: Placement) -> Option<Step> {
    let mut squares = squares_of(kind, placement.facing)?;
    let mut cells = vec![Cell::EMPTY; squares.len()];
    squares.sort_by_key(|&((_, up), _)| -up);
    for ((right, _), index) in squares {
        cells[index] = take_top_color(grid, placement.column.checked_add_signed(right as isize)?)?;
    }
    Some(match kind {
        None => Step::Pair(Pair { pivot: cells[0], satellite: cells[1] }),
        Some(kind) if kind.cell.is_some() => Step::modded(&kind.id, Vec::new()),
        Some(kind) => Step::modded(&kind.id, cells),
    })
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
        let pops_as_usual =
            materials.igniters.is_empty() && materials.group_size == brief.settings.erase_count;
        if brief.mod_pieces().is_empty() && pops_as_usual && dice.one_in(2) {
            let plan = Plan::draw(brief, dice);
            let mut sketch = Self::of_draft(&backward::build(brief, &plan, dice)?)?;
            if !brief.request.actions.is_empty() {
                sketch.removals.truncate(dice.up_to(sketch.removals.len().saturating_sub(1)));
                sketch.add_removals(None, materials, dice);
            }
            return Some(sketch);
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
        let has_changed =
            sketch.grid != self.grid || sketch.line(materials.brief) != self.line(materials.brief);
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
            queue.insert(0, removal.take(&mut grid, brief)?);
        }
        if brief.request.pieces == 0 {
            queue.clear();
        }
        Some(Draft { grid, queue, line: self.line(brief) })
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
            sketch.removals.insert(0, Removal::Piece { kind: None, placement });
        }
        Some(sketch)
    }

    fn line(&self, brief: &Brief) -> Vec<Move> {
        self.removals.iter().rev().map(|removal| removal.played(brief)).collect()
    }

    /// Pushes a new group in near the last step, and has that step complete it. If the group holds the
    /// chain's first link apart, the chain is one link longer.
    fn grown(&self, materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let last_column = self.grid.width() - 1;
        let near = self.removals.first().and_then(|last_step| last_step.column(materials.brief));
        let near = near.unwrap_or_else(|| dice.up_to(last_column));
        for _ in 0..TRIES {
            let Some(x) = (near + dice.up_to(4)).checked_sub(2).filter(|&x| x <= last_column) else {
                continue;
            };
            // A piece can reach only the top of a column, and an action any square.
            let top = self.grid.height(x);
            let trigger =
                Pos::new(x, if materials.brief.request.pieces == 0 { dice.up_to(top) } else { top });
            if let Some(grid) = self.with_group(trigger, materials, dice) {
                let mut sketch = Self { grid, removals: Vec::new() };
                sketch.add_removals(Some(trigger), materials, dice);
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

    /// Takes more steps back, until there are as many as were asked for or no more can be. The first of them must
    /// take a piece off the column of `trigger`, or be an action that moves the cell there.
    fn add_removals(&mut self, mut trigger: Option<Pos>, materials: &Materials<'_>, dice: &mut Dice) {
        let brief = materials.brief;
        // The board before each removal so far, and after the last.
        let mut grids = vec![self.grid.clone()];
        for removal in &self.removals {
            let mut grid = grids[grids.len() - 1].clone();
            removal.take(&mut grid, brief);
            grids.push(grid);
        }
        while self.removals.len() < brief.request.steps() {
            let action = self.draw_next_step(brief, dice);
            let grid = &grids[grids.len() - 1];
            let must_cover = trigger.map(|pos| pos.x);
            let try_one = |_| {
                let removal = match action {
                    Some(action) => random_action(action, grid, trigger, materials, dice)?,
                    None => random_piece(must_cover, brief, dice)?,
                };
                let mut rest = grid.clone();
                removal.take(&mut rest, brief)?;
                let covers_it = must_cover.is_none_or(|x| grid.differences(&rest).any(|pos| pos.x == x));
                let is_sound = !removal.is_known_action(brief)
                    || !self.gives_another_solution(removal, &rest, &grids, brief);
                (covers_it && is_sound).then_some((removal, rest))
            };
            let Some((removal, rest)) = (0..TRIES).find_map(try_one) else { return };
            self.removals.push(removal);
            grids.push(rest);
            trigger = None;
        }
    }

    /// Picks which of the missing steps is taken back next: an action, or `None` for a piece.
    fn draw_next_step(&self, brief: &Brief, dice: &mut Dice) -> Option<ActionName> {
        let mut actions = brief.actions();
        for done in self.removals.iter().filter_map(|removal| removal.action(brief)) {
            let index = actions.iter().position(|&action| action == done)?;
            actions.swap_remove(index);
        }
        if actions.is_empty() {
            return None;
        }
        let pieces = brief.request.steps() - self.removals.len() - actions.len();
        // A queue that began with an action that has no target would begin with no choice.
        let has_no_target =
            |&name: &ActionName| brief.content.action(name).is_some_and(|kind| kind.aim == Aim::None);
        let pieces_to_pick =
            if actions.iter().any(has_no_target) { pieces.saturating_sub(1) } else { pieces };
        actions.get(dice.up_to(actions.len() + pieces_to_pick - 1)).copied()
    }

    /// Whether an action whose removal leaves `rest` plainly makes a second solution: because the line comes back to
    /// a board, or because this action and the next could be played in either order.
    fn gives_another_solution(&self, removal: Removal, rest: &Grid, grids: &[Grid], brief: &Brief) -> bool {
        let Some(&next) = self.removals.last() else { return false };
        let mut swapped = grids[grids.len() - 2].clone();
        // A queue fixes the order of different actions.
        let can_swap = next.is_known_action(brief)
            && (brief.request.pieces == 0 || next.action(brief) == removal.action(brief))
            && next.played(brief) != removal.played(brief)
            && [removal, next].iter().all(|step| step.take(&mut swapped, brief).is_some());
        grids[..grids.len() - 1].contains(rest) || can_swap && swapped == *rest
    }
}

/// A random piece to take off, which may lie in the column `must_cover`.
fn random_piece(must_cover: Option<usize>, brief: &Brief, dice: &mut Dice) -> Option<Removal> {
    let kind = brief.mod_pieces().len().checked_sub(1).map(|last| dice.up_to(last));
    let column = match must_cover {
        Some(x) => (x + dice.up_to(2)).checked_sub(1)?,
        None => dice.up_to(brief.settings.width - 1),
    };
    Some(Removal::Piece { kind, placement: Placement { column, facing: dice.pick(&Facing::ALL)? } })
}

/// A random way to take an action back on `grid`, which may change the square `trigger`.
fn random_action(
    action: ActionName,
    grid: &Grid,
    trigger: Option<Pos>,
    materials: &Materials<'_>,
    dice: &mut Dice,
) -> Option<Removal> {
    let effect = materials.effect_of(action, grid, trigger, dice)?;
    let has_dropped = materials.brief.effects[effect].is_small() && dice.one_in(3);
    let dropped = has_dropped.then(|| dice.up_to(1));
    Some(Removal::Action { effect, filler: dice.pick(&materials.colors)?, dropped })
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

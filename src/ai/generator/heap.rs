//! Sketches for blobs: the board with every piece on it, and where the pieces are lifted off.
//!
//! A change to a cell may so be a change to the queue. Nothing here knows what pops.

use super::draft::{Draft, Materials, Sketch, tallest};
use super::{Dice, build, plan};
use crate::rules::parts::PieceKind;
use crate::rules::puyo::Pair;
use crate::rules::tetromino::{Offset, PieceShape};
use crate::rules::{Cell, Facing, Grid, Move, Placement, Pos, Step};

const TRIES: usize = 20;

#[derive(Clone)]
pub struct Heap {
    full: Grid,
    /// The last piece first. There are too few until the heap is large enough for all.
    lifts: Vec<Lift>,
}

#[derive(Clone, Copy)]
struct Lift {
    /// Among the mods' pieces, or `None` for a pair.
    kind: Option<usize>,
    placement: Placement,
}

impl Lift {
    /// Takes the piece off the top of `grid`, if plain colors lie there.
    fn take(self, grid: &mut Grid, kinds: &[PieceKind]) -> Option<Step> {
        let kind = self.kind.map(|index| &kinds[index]);
        let mut squares = squares(kind, self.placement.facing)?;
        let mut cells = vec![Cell::EMPTY; squares.len()];
        squares.sort_by_key(|&((_, up), _)| -up);
        for ((right, _), index) in squares {
            let x = self.placement.column.checked_add_signed(right as isize).filter(|&x| x < grid.width())?;
            let top = Pos::new(x, grid.height(x).checked_sub(1)?);
            cells[index] = Some(std::mem::take(&mut grid[top])).filter(|cell| cell.is_color())?;
        }
        Some(match kind {
            None => Step::Pair(Pair { pivot: cells[0], satellite: cells[1] }),
            Some(kind) => Step::modded(&kind.id, if kind.cell.is_some() { Vec::new() } else { cells }),
        })
    }
}

/// Each square of a piece, with the place of its cell in the step's list.
fn squares(kind: Option<&PieceKind>, facing: Facing) -> Option<Vec<(Offset, usize)>> {
    let Some(kind) = kind else {
        let (right, up) = facing.offset();
        return Some(vec![((0, 0), 0), ((right as i32, up as i32), 1)]);
    };
    // The piece is made of cells that are all different, to see where a turn takes each.
    let numbers = Cell::MOD_NUMBERS.take(kind.squares.len());
    let marks: Vec<Cell> = numbers.filter_map(|number| Cell::modded(number.into())).collect();
    let shape = PieceShape::new(&kind.squares, kind.rotation, Cell::EMPTY).made_of(&marks)?;
    shape.parts(facing).map(|(square, mark)| Some((square, marks.binary_search(&mark).ok()?))).collect()
}

impl Sketch for Heap {
    const RESTART_ODDS: usize = 50;
    const PATIENCE: usize = 500;

    /// A chain that would work under the plain rules, or else one group.
    fn fresh(materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let request = materials.request;
        if request.mod_pieces().is_empty() && materials.triggers.is_empty() && dice.one_in(2) {
            let plan = plan::draw(request, dice);
            return Self::stacked(&build::build(request, &plan, dice)?);
        }
        let full = Grid::new(request.settings.width, request.settings.rows());
        Self { full, lifts: Vec::new() }.grown(materials, dice)
    }

    fn mutated(&self, materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let (mut heap, x) = (self.clone(), dice.up_to(self.full.width() - 1));
        let gap = Pos::new(x, dice.up_to(self.full.height(x)));
        let filled = dice.pick(&self.full.filled().map(|(pos, _)| pos).collect::<Vec<_>>())?;
        match dice.up_to(15) {
            0..=3 => return self.grown(materials, dice),
            4..=6 => heap.relift(dice.up_to(self.lifts.len()), None, materials, dice),
            7 | 8 => insert(&mut heap.full, gap, any_cell(materials, dice)?)?,
            9 | 10 => heap.full[filled] = Cell::EMPTY,
            11 => heap.full[filled] = any_cell(materials, dice)?,
            12 => recolor(&mut heap.full, filled, dice.pick(&materials.colors)?),
            _ => heap.full[filled] = materials.dressed(self.full[filled], dice)?,
        }
        heap.full.settle(&materials.request.content);
        Some(heap).filter(|heap| heap.full != self.full || heap.line() != self.line())
    }

    fn draft(&self, materials: &Materials<'_>) -> Option<Draft> {
        let (request, mut grid) = (materials.request, self.full.clone());
        // Left to itself, a heap grows into a tower.
        let even = grid.filled().count() / grid.width();
        if tallest(&grid)
            > (even + 4).max(request.height.map_or(0, |height| height + 3)).min(request.settings.height)
        {
            return None;
        }
        let steps = self.lifts.iter().map(|lift| lift.take(&mut grid, request.mod_pieces()));
        let mut queue: Vec<Step> = steps.collect::<Option<_>>()?;
        queue.reverse();
        (!queue.is_empty()).then(|| Draft { grid, queue, line: self.line() })
    }
}

impl Heap {
    /// Of a draft whose pieces are pairs.
    fn stacked(draft: &Draft) -> Option<Self> {
        let (mut full, mut lifts) = (draft.grid.clone(), Vec::new());
        for (step, played) in draft.queue.iter().zip(&draft.line) {
            let Move::Place { placement, .. } = *played else { return None };
            let mut squares = squares(None, placement.facing)?;
            squares.sort_by_key(|&((_, up), _)| up);
            for ((right, _), index) in squares {
                let x = placement.column.checked_add_signed(right as isize)?;
                let top = Pos::new(x, full.height(x));
                insert(&mut full, top, step.cells()[index])?;
            }
            lifts.insert(0, Lift { kind: None, placement });
        }
        Some(Self { full, lifts })
    }

    fn line(&self) -> Vec<Move> {
        self.lifts.iter().rev().map(|lift| lift.placement.into()).collect()
    }

    /// With a new group pushed in near the last piece, for that piece to complete. If the group parts
    /// the chain's first link, the chain is one longer.
    fn grown(&self, materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let last = self.full.width() - 1;
        let near = self.lifts.first().map_or_else(|| dice.up_to(last), |lift| lift.placement.column);
        let (full, trigger) = (0..TRIES).find_map(|_| {
            let x = (near + dice.up_to(4)).checked_sub(2).filter(|&x| x <= last)?;
            let top = Pos::new(x, self.full.height(x));
            Some((self.with_group(top, materials, dice)?, x))
        })?;
        let mut heap = Self { full, lifts: Vec::new() };
        heap.relift(0, Some(trigger), materials, dice);
        Some(heap)
    }

    /// The board with a group pushed in, one of whose cells is on `top`.
    fn with_group(&self, top: Pos, materials: &Materials<'_>, dice: &mut Dice) -> Option<Grid> {
        let (mut full, color) = (self.full.clone(), dice.pick(&materials.colors)?);
        let form = form(materials.group_size + usize::from(dice.one_in(6)), dice);
        let trigger = materials.triggers.iter().find(|(_, own)| *own == color).map(|(cell, _)| *cell);
        // A trigger must touch its group at just one square, which the last piece fills.
        let tip = if trigger.is_some() { Some(side_tip(&form, dice)?) } else { None };
        let (x, y) = tip.map(|(_, beside)| beside).or_else(|| dice.pick(&form))?;
        let column = form.iter().filter(|square| square.0 == x).map(|square| square.1);
        let y = column.min().unwrap_or(y);
        let special = tip.map_or_else(|| dice.up_to(3 * form.len()), |(index, _)| index);
        for (index, &(right, up)) in form.iter().enumerate() {
            let pos = Pos::new(
                top.x.checked_add_signed((right - x) as isize).filter(|&x| x < full.width())?,
                top.y.checked_add_signed((up - y) as isize)?,
            );
            let dressed = trigger.or_else(|| materials.dressed(color, dice));
            let cell = dressed.filter(|_| index == special).unwrap_or(color);
            if pos.y > full.height(pos.x) {
                return None;
            }
            insert(&mut full, pos, cell)?;
        }
        full.settle(&materials.request.content);
        Some(full)
    }

    /// Keeps the `kept` last pieces, and lifts as many others as it can. The first of those takes a
    /// cell from the column `trigger`.
    fn relift(
        &mut self,
        kept: usize,
        mut trigger: Option<usize>,
        materials: &Materials<'_>,
        dice: &mut Dice,
    ) {
        let (kinds, mut grid) = (materials.request.mod_pieces(), self.full.clone());
        self.lifts.truncate(kept);
        for lift in &self.lifts {
            lift.take(&mut grid, kinds);
        }
        while self.lifts.len() < materials.request.pieces {
            let attempt = |_: usize| {
                let kind = kinds.len().checked_sub(1).map(|last| dice.up_to(last));
                let column = match trigger {
                    Some(x) => (x + dice.up_to(2)).checked_sub(1)?,
                    None => dice.up_to(grid.width() - 1),
                };
                let lift = Lift { kind, placement: Placement { column, facing: dice.pick(&Facing::ALL)? } };
                let mut lifted = grid.clone();
                lift.take(&mut lifted, kinds)?;
                trigger.is_none_or(|x| lifted.height(x) < grid.height(x)).then_some((lift, lifted))
            };
            let Some((lift, lifted)) = (0..TRIES).find_map(attempt) else { return };
            self.lifts.push(lift);
            (grid, trigger) = (lifted, None);
        }
    }
}

/// A straight line in any direction, or a clump. Its squares come lowest first.
fn form(size: usize, dice: &mut Dice) -> Vec<Offset> {
    let line = |(right, up): Offset| (0..size as i32).map(|step| (step * right, step * up)).collect();
    let mut squares: Vec<Offset> = match dice.up_to(7) {
        0 => line((0, 1)),
        1..=3 => line((1, 0)),
        4 => line((if dice.one_in(2) { 1 } else { -1 }, 1)),
        _ => vec![(0, 0)],
    };
    while squares.len() < size {
        let (x, y) = squares[dice.up_to(squares.len() - 1)];
        let next = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)][dice.up_to(3)];
        squares.extend(Some(next).filter(|next| !squares.contains(next)));
    }
    squares.sort_by_key(|&(x, y)| (y, x));
    squares
}

/// The index of a square whose only neighbor in `form` is in its row, and that neighbor.
fn side_tip(form: &[Offset], dice: &mut Dice) -> Option<(usize, Offset)> {
    let tip = |(index, &(x, y)): (usize, &Offset)| {
        let mut neighbors = form.iter().filter(|other| other.0.abs_diff(x) + other.1.abs_diff(y) == 1);
        let first = *neighbors.next()?;
        (first.1 == y && neighbors.next().is_none()).then_some((index, first))
    };
    dice.pick(&form.iter().enumerate().filter_map(tip).collect::<Vec<_>>())
}

fn any_cell(materials: &Materials<'_>, dice: &mut Dice) -> Option<Cell> {
    let color = dice.pick(&materials.colors)?;
    match dice.up_to(3) {
        0 if materials.request.garbage != Some(0) => Some(Cell::GARBAGE),
        1 => materials.dressed(color, dice).or(Some(color)),
        _ => Some(color),
    }
}

/// Pushes up what lies at `pos` and above, if there is room.
fn insert(grid: &mut Grid, pos: Pos, cell: Cell) -> Option<()> {
    let height = Some(grid.height(pos.x)).filter(|&height| height < grid.rows())?;
    (pos.y..height).rev().for_each(|y| grid[Pos::new(pos.x, y + 1)] = grid[Pos::new(pos.x, y)]);
    grid[pos] = cell;
    Some(())
}

/// Gives `color` to the cells like the one at `pos` that lie near it, which are likely to be its group.
fn recolor(grid: &mut Grid, pos: Pos, color: Cell) {
    let is_near = |other: &Pos| other.x.abs_diff(pos.x) <= 2 && other.y.abs_diff(pos.y) <= 3;
    let alike = grid.filled().filter(|(_, cell)| *cell == grid[pos]).map(|(other, _)| other);
    alike.filter(is_near).collect::<Vec<_>>().into_iter().for_each(|other| grid[other] = color);
}

//! Sketches for tetrominoes. They are built backwards: full rows are put back, and a piece is carved out
//! of them where it could have locked. What a mod needs beyond that comes from painting single cells.

use super::draft::{Draft, Materials, Sketch, tallest};
use super::{Dice, Request};
use crate::rules::tetromino::{Outline, Piece, PieceShape, Shape, Well};
use crate::rules::{Cell, Facing, GoalKind, Grid, Move, Pos, Step};
use crate::text::words::Named;

const TRIES: usize = 300;
const MOST_PAINTS: usize = 8;

#[derive(Clone)]
pub struct Stack {
    built: Draft,
    paints: Vec<(Pos, Cell)>,
}

impl Sketch for Stack {
    const RESTART_ODDS: usize = 4;
    const PATIENCE: usize = 150;

    fn fresh(materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let request = materials.request;
        let plan = Plan::draw(request, dice);
        let mut carver = Carver { request, dice, near: None };
        let mut grid = Grid::new(request.settings.width, request.settings.rows());
        let (mut queue, mut line) = (Vec::new(), Vec::new());
        for (index, &lines) in plan.clears.iter().rev().enumerate() {
            let is_spin = index == 0 && plan.ends_with_a_spin;
            let (step, played);
            (grid, step, played) = (0..TRIES).find_map(|_| match index {
                0 if !plan.is_perfect => carver.last_turn(lines, is_spin),
                _ => carver.turn_before(&grid, lines, is_spin),
            })?;
            queue.insert(0, step);
            line.insert(0, played);
        }
        let mut built = Draft { grid, queue, line };
        if request.settings.hold && request.pieces > 1 && dice.one_in(3) {
            need_a_hold(&mut built, dice.up_to(request.pieces - 2));
        }
        Some(Self { built, paints: Vec::new() })
    }

    fn mutated(&self, materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let (grid, mut stack) = (self.painted(), self.clone());
        let x = dice.up_to(grid.width() - 1);
        let pos = Pos::new(x, dice.up_to(tallest(&grid) + 1).min(materials.request.settings.height - 1));
        let cell = match dice.up_to(3) {
            0 if !materials.mod_cells.is_empty() => materials.dressed(Cell::GRAY, dice)?,
            // Only a mod can tell one color from another.
            1 if materials.request.changes_rules => dice.pick(&Cell::BLOCKS[1..])?,
            _ if grid[pos].is_empty() => Cell::GRAY,
            _ => Cell::EMPTY,
        };
        if stack.paints.len() == MOST_PAINTS {
            stack.paints.remove(dice.up_to(MOST_PAINTS - 1));
        }
        stack.paints.push((pos, cell));
        Some(stack)
    }

    fn tidied(&self) -> Vec<Self> {
        let without = |index| {
            let mut stack = self.clone();
            stack.paints.remove(index);
            stack
        };
        (0..self.paints.len()).map(without).collect()
    }

    fn draft(&self, _: &Materials<'_>) -> Option<Draft> {
        let grid = Some(self.painted()).filter(is_grounded)?;
        Some(Draft { grid, ..self.built.clone() })
    }
}

impl Stack {
    fn painted(&self) -> Grid {
        let mut grid = self.built.grid.clone();
        self.paints.iter().for_each(|&(pos, cell)| grid[pos] = cell);
        grid
    }
}

/// Swaps two steps of the queue. From there on, each piece has to come out of the hold.
fn need_a_hold(draft: &mut Draft, first: usize) {
    draft.queue.swap(first, first + 1);
    for played in &mut draft.line[first..] {
        if let Move::Place { finesse, .. } = played {
            finesse.hold = true;
        }
    }
}

/// Whether no cell hangs in the air. One that rests on a corner passes, as a clear often leaves it so.
fn is_grounded(grid: &Grid) -> bool {
    let mut loose = grid.clone();
    let mut edge: Vec<Pos> = (0..grid.width()).map(|x| Pos::new(x, 0)).collect();
    while let Some(pos) = edge.pop() {
        if loose.get(pos).is_some_and(|cell| !cell.is_empty()) {
            loose[pos] = Cell::EMPTY;
            edge.extend(grid.neighbors(pos));
            edge.extend([pos.x.wrapping_sub(1), pos.x + 1].map(|x| Pos::new(x, pos.y + 1)));
        }
    }
    loose.is_empty()
}

/// A good guess at how the goals can be met.
struct Plan {
    /// The lines that each piece clears.
    clears: Vec<usize>,
    ends_with_a_spin: bool,
    is_perfect: bool,
}

impl Plan {
    fn draw(request: &Request, dice: &mut Dice) -> Self {
        let goal = |kind| request.goals().iter().find(|goal| goal.kind == kind);
        let number = |kind| goal(kind).map(|goal| goal.count.number as usize);
        let ends_with_a_spin =
            goal(GoalKind::TSpin).is_some() || goal(GoalKind::Score).is_some() && dice.one_in(3);
        let asked = number(GoalKind::TSpin).or(number(GoalKind::LinesAtOnce));
        let (last, mut clears) = (request.pieces - 1, vec![0; request.pieces]);
        let combo = number(GoalKind::Combo).unwrap_or(0);
        clears[last.saturating_sub(combo)..].fill(1);
        clears[last] = asked.unwrap_or(1);
        let total = number(GoalKind::TotalLines).unwrap_or_else(|| match asked {
            Some(lines) => lines + usize::from(dice.one_in(3)),
            None => 1 + dice.up_to(request.pieces + 1),
        });
        let open = if asked.is_some() { last } else { last + 1 };
        for _ in clears.iter().sum::<usize>()..total {
            let pieces: Vec<usize> = (0..open).filter(|&piece| clears[piece] < 4).collect();
            dice.pick(&pieces).into_iter().for_each(|piece| clears[piece] += 1);
        }
        Self { clears, ends_with_a_spin, is_perfect: goal(GoalKind::Clear).is_some() }
    }
}

/// The board before a turn, with the turn's step and move.
type Undone = (Grid, Step, Move);

struct Carver<'a> {
    request: &'a Request,
    dice: &'a mut Dice,
    /// A column of the piece that is played next. Pieces that lie apart could be played in either order.
    near: Option<i32>,
}

impl Carver<'_> {
    /// The last turn, on a board made up for it: rubble under the rows that go, and a ragged top.
    fn last_turn(&mut self, lines: usize, is_spin: bool) -> Option<Undone> {
        let (width, request) = (self.request.settings.width, self.request);
        let floor = self.dice.up_to(request.height.map_or(2, |height| height.saturating_sub(lines)));
        let (step, piece) = self.piece(floor, lines, is_spin)?;
        let (mut grid, roof) = (Grid::new(width, request.settings.rows()), floor + lines);
        let mut top = self.dice.up_to(2);
        let mut set = |x: usize, y: usize, cell: Cell| {
            if x < width && y < request.settings.height {
                grid[Pos::new(x, y)] = cell;
            }
        };
        for x in 0..width {
            top = (top + self.dice.up_to(2)).saturating_sub(1).min(3);
            let is_shaft = piece.squares().any(|square| square.0 == x as i32);
            (0..roof + if is_shaft { 0 } else { top }).for_each(|y| set(x, y, Cell::GRAY));
        }
        (0..floor).for_each(|y| set(self.dice.up_to(width - 1), y, Cell::EMPTY));
        // A spin needs an overhang, and room to come in beside it.
        for x in (piece.x - 2..=piece.x + 2).filter(|&x| is_spin && x >= 0) {
            for y in roof..roof + 3 {
                set(x as usize, y, if self.dice.one_in(2 + y - roof) { Cell::GRAY } else { Cell::EMPTY });
            }
        }
        self.carved(grid, step, piece, is_spin)
    }

    /// A turn that clears `lines` and leaves `after`.
    fn turn_before(&mut self, after: &Grid, lines: usize, is_spin: bool) -> Option<Undone> {
        let floor = self.dice.up_to(tallest(after));
        let (step, piece) = self.piece(floor, lines, is_spin)?;
        let mut rows = after.to_rows();
        let at = rows.len().checked_sub(floor)?;
        rows.splice(at..at, vec![vec![Cell::GRAY; after.width()]; lines]);
        let grid = Grid::from_rows(after.width(), after.rows(), &rows);
        let is_solid = |(x, y): (i32, i32)| {
            grid.get(Pos::new(x as usize, y as usize)).is_some_and(|cell| !cell.is_empty())
        };
        if piece.squares().all(is_solid) { self.carved(grid, step, piece, is_spin) } else { None }
    }

    /// Some piece that reaches into each of the `lines` rows from `floor` up.
    fn piece(&mut self, floor: usize, lines: usize, is_spin: bool) -> Option<(Step, Piece<PieceShape>)> {
        let step = match self.dice.pick(&Vec::from_iter(self.request.mod_pieces())) {
            _ if is_spin => Step::Tetromino(Shape::T),
            Some(kind) if !self.dice.one_in(4) => {
                let cells = if kind.cell.is_some() { 0 } else { kind.squares.len() };
                Step::modded(&kind.id, vec![self.dice.pick(&Cell::BLOCKS[1..8])?; cells])
            }
            _ => Step::Tetromino(self.dice.pick(&Vec::from_iter(Shape::all()))?),
        };
        let (shape, facing) = (self.request.content.find_shape(&step).ok()?, self.dice.pick(&Facing::ALL)?);
        let ups = shape.squares(facing).map(|(_, up)| up);
        let (low, high) = (ups.clone().min()?, ups.max()?);
        let slack = ((high - low + 1) as usize).checked_sub(lines)?;
        let y = floor as i32 - low - self.dice.up_to(slack) as i32;
        let x = match self.near.filter(|_| !self.dice.one_in(8)) {
            Some(near) => near + self.dice.up_to(4) as i32 - 2,
            None => self.dice.up_to(self.request.settings.width - 1) as i32,
        };
        Some((step, Piece { shape, facing, x, y }.usual()))
    }

    /// Takes `piece` out of `grid`, if a player could put it back.
    fn carved(
        &mut self,
        mut grid: Grid,
        step: Step,
        piece: Piece<PieceShape>,
        is_spin: bool,
    ) -> Option<Undone> {
        for (x, y) in piece.squares() {
            let pos = Pos::new(usize::try_from(x).ok()?, usize::try_from(y).ok()?);
            grid.get(pos)?;
            grid[pos] = Cell::EMPTY;
        }
        if tallest(&grid) > self.request.settings.height || !is_grounded(&grid) {
            return None;
        }
        let (well, mut played) = (Well::new(&grid, &self.request.settings), None);
        well.each_lock(piece.shape, |lock, spin| {
            if (lock.facing, lock.x, lock.y, spin.is_some()) == (piece.facing, piece.x, piece.y, is_spin) {
                played = Some(well.move_to(lock, spin, false));
            }
        });
        self.near = played.map(|_| piece.x).or(self.near);
        Some((grid, step, played?))
    }
}

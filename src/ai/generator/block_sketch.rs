//! The sketch for tetrominoes. It is built backward: full rows are put back, and a piece is carved out of them
//! where it could have locked. What a mod needs beyond that comes from painting single cells.

use super::Brief;
use super::dice::Dice;
use super::draft::{Draft, Materials, Sketch};
use crate::rules::tetromino::{Outline, Piece, PieceShape, Shape, Well};
use crate::rules::{Cell, Facing, GoalKind, Grid, Move, Pos, Step};
use crate::text::words::Named;

/// How often one turn is tried before the sketch is given up.
const TRIES: usize = 300;

const MAX_PAINTED_CELLS: usize = 8;

/// The most lines that one tetromino clears.
const MAX_LINES: usize = 4;

/// A draft of tetrominoes, as it was built, and the cells that have been painted over it since.
#[derive(Clone)]
pub struct BlockSketch {
    built: Draft,
    painted: Vec<(Pos, Cell)>,
}

impl Sketch for BlockSketch {
    const RESTART_ODDS: usize = 4;
    const PATIENCE: usize = 150;

    fn fresh(materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let Brief { request, settings, .. } = materials.brief;
        let plan = ClearPlan::draw(materials.brief, dice);
        let mut carver = Carver { brief: materials.brief, dice, next_piece_column: None };
        let mut built =
            Draft { grid: Grid::new(settings.width, settings.rows()), queue: Vec::new(), line: Vec::new() };
        // Each action comes before a piece. This has the number of that piece, from the last.
        let actions = materials.brief.actions().into_iter();
        let actions: Vec<_> = actions.map(|action| (carver.dice.up_to(request.pieces - 1), action)).collect();
        for (number, &lines) in plan.lines_by_piece.iter().rev().enumerate() {
            let is_last = built.queue.is_empty();
            let is_spin = is_last && plan.ends_with_a_spin;
            let turn = (0..TRIES).find_map(|_| {
                if is_last && !plan.is_perfect_clear {
                    carver.last_turn(lines, is_spin)
                } else {
                    carver.turn_before(&built.grid, lines, is_spin)
                }
            })?;
            built.grid = turn.before;
            built.queue.insert(0, turn.step);
            built.line.insert(0, turn.played);
            for &(_, action) in actions.iter().filter(|(before, _)| *before == number) {
                let effect =
                    &materials.brief.effects[materials.effect_of(action, &built.grid, None, carver.dice)?];
                effect.undo(&mut built.grid, Cell::GRAY)?;
                built.queue.insert(0, Step::Action(action));
                built.line.insert(0, effect.played);
            }
        }
        if settings.hold && request.pieces > 1 && actions.is_empty() && dice.one_in(3) {
            require_hold(&mut built, dice.up_to(request.pieces - 2));
        }
        Some(Self { built, painted: Vec::new() })
    }

    fn mutated(&self, materials: &Materials<'_>, dice: &mut Dice) -> Option<Self> {
        let grid = self.grid();
        let x = dice.up_to(grid.width() - 1);
        let y = dice.up_to(grid.stack_height() + 1).min(materials.brief.settings.height - 1);
        let pos = Pos::new(x, y);
        let cell = match dice.up_to(3) {
            0 if !materials.mod_cells.is_empty() => materials.mod_cell_for(Cell::GRAY, dice)?,
            // Only a mod can tell one color of block from another.
            1 if materials.brief.changes_rules => dice.pick(&Cell::BLOCKS[1..])?,
            _ if grid[pos].is_empty() => Cell::GRAY,
            _ => Cell::EMPTY,
        };
        let mut sketch = self.clone();
        if sketch.painted.len() == MAX_PAINTED_CELLS {
            sketch.painted.remove(dice.up_to(MAX_PAINTED_CELLS - 1));
        }
        sketch.painted.push((pos, cell));
        Some(sketch)
    }

    fn simplifications(&self) -> Vec<Self> {
        let without = |index| {
            let mut sketch = self.clone();
            sketch.painted.remove(index);
            sketch
        };
        (0..self.painted.len()).map(without).collect()
    }

    fn draft(&self, _: &Materials<'_>) -> Option<Draft> {
        let grid = self.grid();
        if is_grounded(&grid) { Some(Draft { grid, ..self.built.clone() }) } else { None }
    }
}

impl BlockSketch {
    /// The board with its painted cells.
    fn grid(&self) -> Grid {
        let mut grid = self.built.grid.clone();
        for &(pos, cell) in &self.painted {
            grid[pos] = cell;
        }
        grid
    }
}

/// Swaps the step at the index `first` with the next. From there on, each piece has to come out of the hold.
fn require_hold(draft: &mut Draft, first: usize) {
    draft.queue.swap(first, first + 1);
    for played in &mut draft.line[first..] {
        if let Move::Place { finesse, .. } = played {
            finesse.hold = true;
        }
    }
}

/// Whether no cell hangs in the air. One that rests on a corner passes, since a clear often leaves it so.
fn is_grounded(grid: &Grid) -> bool {
    let mut unreached = grid.clone();
    let mut to_visit: Vec<Pos> = (0..grid.width()).map(|x| Pos::new(x, 0)).collect();
    while let Some(pos) = to_visit.pop() {
        if unreached.get(pos).is_some_and(|cell| !cell.is_empty()) {
            unreached[pos] = Cell::EMPTY;
            to_visit.extend(grid.neighbors(pos));
            to_visit.extend([pos.x.wrapping_sub(1), pos.x + 1].map(|x| Pos::new(x, pos.y + 1)));
        }
    }
    unreached.is_empty()
}

/// A good guess at the clears that meet the goals.
struct ClearPlan {
    /// How many lines each piece clears.
    lines_by_piece: Vec<usize>,
    ends_with_a_spin: bool,
    is_perfect_clear: bool,
}

impl ClearPlan {
    fn draw(brief: &Brief, dice: &mut Dice) -> Self {
        let pieces = brief.request.pieces;
        let last = pieces - 1;
        let has_goal = |kind| brief.goal(kind).is_some();
        let number_of = |kind| brief.goal(kind).map(|goal| goal.count.number as usize);
        let ends_with_a_spin = has_goal(GoalKind::TSpin) || (has_goal(GoalKind::Score) && dice.one_in(3));

        let mut lines_by_piece = vec![0; pieces];
        let combo = number_of(GoalKind::Combo).unwrap_or(0);
        lines_by_piece[last.saturating_sub(combo)..].fill(1);
        let last_clear = number_of(GoalKind::TSpin).or(number_of(GoalKind::LinesAtOnce));
        lines_by_piece[last] = last_clear.unwrap_or(1);

        let total = match (number_of(GoalKind::TotalLines), last_clear) {
            (Some(total), _) => total,
            (None, Some(lines)) => lines + usize::from(dice.one_in(3)),
            (None, None) => 1 + dice.up_to(pieces + 1),
        };
        let free_pieces = if last_clear.is_some() { last } else { pieces };
        for _ in lines_by_piece.iter().sum::<usize>()..total {
            let with_room: Vec<usize> =
                (0..free_pieces).filter(|&piece| lines_by_piece[piece] < MAX_LINES).collect();
            if let Some(piece) = dice.pick(&with_room) {
                lines_by_piece[piece] += 1;
            }
        }
        Self { lines_by_piece, ends_with_a_spin, is_perfect_clear: has_goal(GoalKind::Clear) }
    }
}

/// A turn that has been made up from its end.
struct CarvedTurn {
    before: Grid,
    step: Step,
    played: Move,
}

/// Makes up turns, the last first.
struct Carver<'a> {
    brief: &'a Brief,
    dice: &'a mut Dice,
    /// The column of the piece that is played next. Pieces that lie far apart could be played in either order.
    next_piece_column: Option<i32>,
}

impl Carver<'_> {
    /// Makes the last turn, on a board that is made up for it: rubble under the rows that go, and a ragged top.
    fn last_turn(&mut self, lines: usize, is_spin: bool) -> Option<CarvedTurn> {
        let Brief { request, settings, .. } = self.brief;
        let max_rubble_rows = request.height.map_or(2, |height| height.saturating_sub(lines));
        let floor = self.dice.up_to(max_rubble_rows);
        let roof = floor + lines;
        let (step, piece) = self.random_piece(floor, lines, is_spin)?;
        let mut grid = Grid::new(settings.width, settings.rows());
        let mut set = |x: usize, y: usize, cell: Cell| {
            if x < settings.width && y < settings.height {
                grid[Pos::new(x, y)] = cell;
            }
        };
        let mut ragged_rows = self.dice.up_to(2);
        for x in 0..settings.width {
            ragged_rows = (ragged_rows + self.dice.up_to(2)).saturating_sub(1).min(3);
            let is_over_piece = piece.squares().any(|(piece_x, _)| piece_x == x as i32);
            let height = if is_over_piece { roof } else { roof + ragged_rows };
            for y in 0..height {
                set(x, y, Cell::GRAY);
            }
        }
        for y in 0..floor {
            set(self.dice.up_to(settings.width - 1), y, Cell::EMPTY);
        }
        if is_spin {
            // A spin needs an overhang, and room to come in beside it.
            for x in (piece.x - 2).max(0)..=piece.x + 2 {
                for rows_up in 0..3 {
                    let cell = if self.dice.one_in(2 + rows_up) { Cell::GRAY } else { Cell::EMPTY };
                    set(x as usize, roof + rows_up, cell);
                }
            }
        }
        self.carve(grid, step, piece, is_spin)
    }

    /// Makes a turn that clears `lines` and leaves `after`.
    fn turn_before(&mut self, after: &Grid, lines: usize, is_spin: bool) -> Option<CarvedTurn> {
        let floor = self.dice.up_to(after.stack_height());
        let (step, piece) = self.random_piece(floor, lines, is_spin)?;
        let mut rows = after.to_rows();
        let index = rows.len().checked_sub(floor)?;
        rows.splice(index..index, vec![vec![Cell::GRAY; after.width()]; lines]);
        let grid = Grid::from_rows(after.width(), after.rows(), &rows);
        let is_filled = |(x, y): (i32, i32)| {
            grid.get(Pos::new(x as usize, y as usize)).is_some_and(|cell| !cell.is_empty())
        };
        if piece.squares().all(is_filled) { self.carve(grid, step, piece, is_spin) } else { None }
    }

    /// Picks a piece, and puts it so that it reaches into each of the `lines` rows from `floor` up.
    fn random_piece(
        &mut self,
        floor: usize,
        lines: usize,
        is_spin: bool,
    ) -> Option<(Step, Piece<PieceShape>)> {
        let step = if is_spin { Step::Tetromino(Shape::T) } else { self.random_step()? };
        let shape = self.brief.content.find_shape(&step).ok()?;
        let facing = self.dice.pick(&Facing::ALL)?;
        let rows = shape.squares(facing).map(|(_, up)| up);
        let lowest = rows.clone().min()?;
        let highest = rows.max()?;
        let spare_rows = ((highest - lowest + 1) as usize).checked_sub(lines)?;
        let y = floor as i32 - lowest - self.dice.up_to(spare_rows) as i32;
        let x = match self.next_piece_column {
            Some(near) if !self.dice.one_in(8) => near + self.dice.up_to(4) as i32 - 2,
            _ => self.dice.up_to(self.brief.settings.width - 1) as i32,
        };
        Some((step, Piece { shape, facing, x, y }.usual()))
    }

    /// Mostly one of the mods' pieces, if there are any, and otherwise a tetromino.
    fn random_step(&mut self) -> Option<Step> {
        let mod_pieces = self.brief.mod_pieces();
        if mod_pieces.is_empty() || self.dice.one_in(4) {
            return Some(Step::Tetromino(self.dice.pick(&Vec::from_iter(Shape::all()))?));
        }
        let kind = &mod_pieces[self.dice.up_to(mod_pieces.len() - 1)];
        let cell_count = if kind.cell.is_some() { 0 } else { kind.squares.len() };
        let color = self.dice.pick(&Cell::BLOCKS[1..8])?;
        Some(Step::modded(&kind.id, vec![color; cell_count]))
    }

    /// Takes `piece` out of `grid`, if a player could put it back.
    fn carve(
        &mut self,
        mut grid: Grid,
        step: Step,
        piece: Piece<PieceShape>,
        is_spin: bool,
    ) -> Option<CarvedTurn> {
        for (x, y) in piece.squares() {
            let pos = Pos::new(usize::try_from(x).ok()?, usize::try_from(y).ok()?);
            // A piece that reaches off the board cannot be carved.
            grid.get(pos)?;
            grid[pos] = Cell::EMPTY;
        }
        if grid.stack_height() > self.brief.settings.height || !is_grounded(&grid) {
            return None;
        }
        let well = Well::new(&grid, &self.brief.settings);
        let mut played = None;
        well.each_lock(piece.shape, |lock, spin| {
            let is_same_place = lock.facing == piece.facing && lock.x == piece.x && lock.y == piece.y;
            if is_same_place && spin.is_some() == is_spin {
                played = Some(well.move_to(lock, spin, false));
            }
        });
        let played = played?;
        self.next_piece_column = Some(piece.x);
        Some(CarvedTurn { before: grid, step, played })
    }
}

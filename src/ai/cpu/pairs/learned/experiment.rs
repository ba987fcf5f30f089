//! The boards that the learner shows to the rules, and what it concludes from them.
//!
//! To find a pattern, it fills a board with as much of one color as the known patterns let stand. If anything
//! pops all the same, it takes cells away until every one that is left is needed.

use super::board::{Codes, Planes};
use super::physics::Physics;
use super::rule::{Pattern, PopRule, anchored};
use crate::ai::bitboard::board::{Plane, add_cells};
use crate::ai::bitboard::field::Field;
use crate::ai::cpu::sandbox::Sandbox;
use crate::rules::tetromino::Offset;
use crate::rules::{Cell, Grid, Move, Pos, Rng, Settings, State};

/// A larger pattern is too slow to search with.
const MAX_PATTERN_CELLS: usize = 9;

/// A rule is used if it is right about three in four of this many boards of all colors.
const TEST_BOARDS: usize = 24;

/// How often a pattern is tried with one more cell beside it.
const NEIGHBOR_TRIES: usize = 12;

/// A pattern at a place where it pops.
struct Example {
    cells: Vec<Pos>,
    color: Cell,
    /// A free square beside the cells.
    neighbor: Pos,
}

/// One step of learning, with random numbers of its own.
pub struct Experiment<'a, 'm> {
    pub game: &'a State,
    settings: Settings,
    visible: Plane,
    sandbox: &'a mut Sandbox<'m>,
    dice: Rng,
}

impl<'a, 'm> Experiment<'a, 'm> {
    pub fn new(game: &'a State, sandbox: &'a mut Sandbox<'m>, dice: Rng) -> Self {
        let settings = *game.settings();
        Self { game, settings, visible: Field::new(&settings).visible, sandbox, dice }
    }

    /// Tries one board, adds the patterns that it shows to `rule`, and returns whether there were any.
    pub fn find_patterns(&mut self, rule: &mut PopRule) -> bool {
        let color = self.pick(self.colors());
        let Some(cells) = self.unforeseen_pop(rule, color) else { return false };
        let shape = anchored(cells.iter().map(|pos| (pos.x as i32, pos.y as i32)));
        rule.patterns.push(self.pattern_of(&shape, &cells, color));
        // Most rules are the same in a mirror and on their side.
        for symmetry in 1..8 {
            let image = anchored(shape.iter().map(|&offset| transformed(offset, symmetry)));
            if rule.patterns.iter().all(|pattern| pattern.cells != image)
                && let Some(cells) = self.shuffled_places(&image).pop()
                && self.pops(&cells, color)
            {
                rule.patterns.push(self.pattern_of(&image, &cells, color));
            }
        }
        true
    }

    /// Finds cells that pop though `rule` says that they stand, and of which none can be left out.
    fn unforeseen_pop(&mut self, rule: &PopRule, color: Cell) -> Option<Vec<Pos>> {
        let mut cells = self.cells_that_should_stand(rule, color);
        let mut group = self.first_groups(self.grid_with(&cells, color)).into_iter().next()?;
        group.retain(|pos| cells.contains(pos));
        if self.pops(&group, color) {
            cells = group;
        }
        // Taking one cell away can make another needless, so this goes round until all are needed.
        let mut index = 0;
        let mut needed_in_a_row = 0;
        while needed_in_a_row < cells.len() {
            index %= cells.len();
            let mut others = cells.clone();
            others.remove(index);
            if self.pops(&others, color) {
                cells = others;
                needed_in_a_row = 0;
            } else {
                index += 1;
                needed_in_a_row += 1;
            }
        }
        cells.sort_unstable();
        if cells.len() <= MAX_PATTERN_CELLS && self.pops(&cells, color) { Some(cells) } else { None }
    }

    /// Fills random squares with one color, and skips those that would complete a known pattern.
    fn cells_that_should_stand(&mut self, rule: &PopRule, color: Cell) -> Vec<Pos> {
        let mut physics = Physics::new(rule, self.visible);
        let mut cells = self.shuffled_squares();
        // A rule may be about groups of just one size, which a full board would not show.
        let percent_filled = self.pick(&[30, 50, 70, 100]);
        cells.truncate(cells.len() * percent_filled / 100);
        let mut planes = Planes::default();
        cells.retain(|pos| {
            let mut with_cell = planes;
            add_cells(&mut with_cell, pos.x, 1 << pos.y, color.number());
            let stands = physics.popping(&with_cell) == Plane::default();
            if stands {
                planes = with_cell;
            }
            stands
        });
        self.sandbox.charge(cells.len() * physics.cost() / 1000);
        cells
    }

    /// Finds the colors and the places in which a shape pops. It is known to pop in `color` on `cells`.
    fn pattern_of(&mut self, shape: &[Offset], cells: &[Pos], color: Cell) -> Pattern {
        let places = self.shuffled_places(shape);
        let mut colors = 0;
        let mut is_anywhere = true;
        for (bit, &other_color) in Cell::COLORS.iter().enumerate() {
            let pops_elsewhere = self.pops(&places[bit % places.len()], other_color);
            let pops = pops_elsewhere || other_color == color || self.pops(cells, other_color);
            colors |= u8::from(pops) << bit;
            is_anywhere &= pops == pops_elsewhere;
        }
        let mut anchors = Plane::default();
        for place in &places {
            if is_anywhere || self.pops(place, color) {
                anchors[place[0].x] |= 1 << place[0].y;
            }
        }
        Pattern { cells: shape.to_vec(), colors, anchors, is_anywhere }
    }

    /// Whether a cell of the same color beside a pattern mostly pops with it, though no pattern says so.
    pub fn takes_group(&mut self, rule: &PopRule) -> bool {
        let mut physics = Physics::new(rule, self.visible);
        let codes = Codes::new(self.game.content(), &[]);
        let mut votes = 0;
        for _ in 0..NEIGHBOR_TRIES {
            let Some(Example { mut cells, color, neighbor }) = self.example(rule) else { continue };
            cells.push(neighbor);
            let grid = self.grid_with(&cells, color);
            let is_foreseen = has_square(&physics.popping(&codes.planes(&grid)), neighbor);
            if !is_foreseen {
                votes += if self.first_groups(grid).concat().contains(&neighbor) { 1 } else { -1 };
            }
        }
        votes > 0
    }

    /// Buries `cell` in garbage beside a pop. If any of that garbage joins the groups, the cell is a bomb.
    pub fn add_if_bomb(&mut self, cell: Cell, rule: &mut PopRule) {
        for _ in 0..NEIGHBOR_TRIES {
            let Some(Example { cells, color, neighbor }) = self.example(rule) else { continue };
            let all_squares = self.shuffled_squares();
            let mut grid = self.grid_with(&all_squares, Cell::GARBAGE);
            for &pos in &cells {
                grid[pos] = color;
            }
            grid[neighbor] = cell;
            let mut blasted = self.first_groups(grid).concat();
            blasted.retain(|pos| *pos != neighbor && !cells.contains(pos));
            if !rule.bombs.contains(&cell) {
                if blasted.is_empty() {
                    return;
                }
                rule.bombs.push(cell);
            }
            // The bitboards have one kind of bomb, so the first one's blast stands for all.
            if rule.bombs[0] == cell {
                let from_bomb =
                    |pos: &Pos| (pos.x as i32 - neighbor.x as i32, pos.y as i32 - neighbor.y as i32);
                rule.blast.extend(blasted.iter().map(from_bomb));
                rule.blast.sort_unstable();
                rule.blast.dedup();
            }
        }
    }

    /// Whether `rule` mostly knows a board that pops from one that stands, among boards like those of a game.
    pub fn confirms(&mut self, rule: &PopRule) -> bool {
        let mut physics = Physics::new(rule, self.visible);
        let codes = Codes::new(self.game.content(), &[]);
        let mut right_answers = 0;
        for _ in 0..TEST_BOARDS {
            let mut grid = Grid::new(self.settings.width, self.settings.rows());
            for x in 0..self.settings.width {
                let height = self.dice.up_to(self.settings.height as u64 / 2) as usize;
                for y in 0..height {
                    grid[Pos::new(x, y)] = self.pick(self.colors());
                }
            }
            let should_stand = physics.popping(&codes.planes(&grid)) == Plane::default();
            right_answers += usize::from(should_stand == self.first_groups(grid).is_empty());
        }
        4 * right_answers >= 3 * TEST_BOARDS
    }

    /// One of the rule's patterns, at a random place where it pops.
    fn example(&mut self, rule: &PopRule) -> Option<Example> {
        let pattern = self.pick(&rule.patterns);
        let color = *Cell::COLORS.get(pattern.colors.trailing_zeros() as usize)?;
        let mut places = self.shuffled_places(&pattern.cells).into_iter();
        let cells = places.find(|cells| has_square(&pattern.anchors, cells[0]))?;
        let distance =
            |pos: Pos| cells.iter().map(|cell| cell.x.abs_diff(pos.x) + cell.y.abs_diff(pos.y)).min();
        let neighbor = self.shuffled_squares().into_iter().find(|&pos| distance(pos) == Some(1))?;
        Some(Example { cells, color, neighbor })
    }

    /// Shows a board to the rules, and returns the cells of each group of its first link.
    fn first_groups(&mut self, grid: Grid) -> Vec<Vec<Pos>> {
        let from = self.sandbox.root.with_state(State { grid, ..self.game.clone() });
        // Receiving no garbage is the one move that only lets the board chain.
        let Some((_, turn)) = self.sandbox.play(&from, Move::Incoming(0)) else { return Vec::new() };
        let Some(link) = turn.links().next() else { return Vec::new() };
        link.groups.iter().map(|group| group.cells.clone()).collect()
    }

    /// Whether any of `cells` pops, on a board that has only them in this color.
    fn pops(&mut self, cells: &[Pos], color: Cell) -> bool {
        let groups = self.first_groups(self.grid_with(cells, color));
        groups.iter().flatten().any(|pos| cells.contains(pos))
    }

    /// A board with `color` on `cells`. Garbage holds them up, in case a mod lets cells fall first.
    fn grid_with(&self, cells: &[Pos], color: Cell) -> Grid {
        let mut grid = Grid::new(self.settings.width, self.settings.rows());
        for pos in cells {
            for y in 0..pos.y {
                grid[Pos::new(pos.x, y)] = Cell::GARBAGE;
            }
        }
        for &pos in cells {
            grid[pos] = color;
        }
        grid
    }

    fn colors(&self) -> &'static [Cell] {
        &Cell::COLORS[..self.settings.colors]
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.dice.up_to(items.len() as u64 - 1) as usize].clone()
    }

    /// The visible squares, in random order.
    fn shuffled_squares(&mut self) -> Vec<Pos> {
        let Settings { width, height, .. } = self.settings;
        let mut squares: Vec<Pos> =
            (0..width * height).map(|index| Pos::new(index % width, index / width)).collect();
        self.dice.shuffle(&mut squares);
        squares
    }

    /// The squares of `shape` at each place where it fits, in random order.
    fn shuffled_places(&mut self, shape: &[Offset]) -> Vec<Vec<Pos>> {
        let firsts = self.shuffled_squares().into_iter();
        firsts.filter_map(|first| shape.iter().map(|&offset| self.moved(first, offset)).collect()).collect()
    }

    /// Returns `None` for a square outside the visible board.
    fn moved(&self, pos: Pos, (right, up): Offset) -> Option<Pos> {
        let x = pos.x.checked_add_signed(right as isize)?;
        let y = pos.y.checked_add_signed(up as isize)?;
        if x < self.settings.width && y < self.settings.height { Some(Pos::new(x, y)) } else { None }
    }
}

fn has_square(plane: &Plane, pos: Pos) -> bool {
    plane[pos.x] >> pos.y & 1 == 1
}

/// Applies one of the eight symmetries of a square. Its three bits mirror left and right, mirror up and down,
/// and swap the axes.
fn transformed((x, y): Offset, symmetry: u8) -> Offset {
    let [x, y] = if symmetry & 4 == 0 { [x, y] } else { [y, x] };
    (if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y })
}

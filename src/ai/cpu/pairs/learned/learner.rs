//! Finds out what pops by showing the rules boards and seeing what goes, as a player might in a sandbox.
//!
//! It fills a board with as much of one color as the patterns known so far let stand. If anything pops all the
//! same, cells are taken away until every one that is left is needed, and those are a new pattern.

use super::board::{Codes, Planes, add};
use super::physics::Physics;
use super::rule::{Pattern, PopRule, anchored};
use crate::ai::bitboard::board::Plane;
use crate::ai::bitboard::field::Field;
use crate::ai::cpu::Observation;
use crate::ai::cpu::stepper::Trials;
use crate::rules::tetromino::Offset;
use crate::rules::{Cell, Grid, Move, Pos, Rng, Settings, State};

/// It has learned all that it can when this many boards in a row have brought nothing new.
const QUIET_BOARDS: usize = 80;

/// A rule that needs more is too slow to search with.
const MOST_PATTERNS: usize = 700;
const MOST_CELLS: usize = 9;

/// The rule is used if it is right about three in four of this many boards of all colors.
const TEST_BOARDS: usize = 24;

/// How often it tries a pattern with one more cell beside it.
const NEIGHBOR_TRIALS: usize = 12;

/// It works within each move's budget, and goes on at the next.
#[derive(Default)]
pub struct Learner {
    rule: PopRule,
    boards: usize,
    quiet_boards: usize,
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Patterns,
    /// The number of the next of the mods' cells to try.
    Cells(usize),
    Done {
        is_sound: bool,
    },
}

impl Learner {
    pub fn is_busy(&self) -> bool {
        self.boards > 0 && !matches!(self.stage, Stage::Done { .. })
    }

    /// `None` until it has finished, and if patterns do not describe the game.
    pub fn learn(&mut self, observation: &Observation, trials: &mut Trials<'_>) -> Option<&PopRule> {
        let game = &observation.game;
        while !matches!(self.stage, Stage::Done { .. }) && !trials.is_spent() {
            let dice = Rng::stream("learning", &self.boards.to_string());
            let (settings, visible) = (*game.settings(), Field::new(game.settings()).visible);
            let mut experiment = Experiment { game, settings, visible, trials, dice };
            self.boards += 1;
            self.stage = match self.stage {
                Stage::Patterns
                    if self.quiet_boards < QUIET_BOARDS && self.rule.patterns.len() < MOST_PATTERNS =>
                {
                    self.quiet_boards =
                        if experiment.add_patterns(&mut self.rule) { 0 } else { self.quiet_boards + 1 };
                    Stage::Patterns
                }
                Stage::Patterns if self.rule.patterns.is_empty() => Stage::Done { is_sound: false },
                Stage::Patterns => {
                    self.rule.takes_group = experiment.takes_group(&self.rule);
                    Stage::Cells(0)
                }
                Stage::Cells(number) if number < game.content().cells.len() => {
                    experiment.add_if_bomb(game.content().cells[number].0, &mut self.rule);
                    Stage::Cells(number + 1)
                }
                _ => Stage::Done { is_sound: experiment.confirms(&self.rule) },
            };
        }
        (self.stage == Stage::Done { is_sound: true }).then_some(&self.rule)
    }
}

struct Experiment<'a, 'm> {
    game: &'a State,
    settings: Settings,
    visible: Plane,
    trials: &'a mut Trials<'m>,
    dice: Rng,
}

impl Experiment<'_, '_> {
    /// The cells of the groups that go first.
    fn popping(&mut self, grid: Grid) -> Vec<Vec<Pos>> {
        // No garbage at all is the one move that only lets the board chain.
        let from = self.trials.root.with_state(State { grid, ..self.game.clone() });
        let turn = self.trials.play(&from, Move::Incoming(0)).map(|(_, turn)| turn);
        let groups = turn.iter().filter_map(|turn| turn.links().next()).flat_map(|link| &link.groups);
        groups.map(|group| group.cells.clone()).collect()
    }

    /// Garbage holds them up, in case a mod lets cells fall first.
    fn grid(&self, cells: &[Pos], color: Cell) -> Grid {
        let mut grid = Grid::new(self.settings.width, self.settings.rows());
        for pos in cells.iter().flat_map(|pos| (0..pos.y).map(|y| Pos::new(pos.x, y))) {
            grid[pos] = Cell::GARBAGE;
        }
        cells.iter().for_each(|&pos| grid[pos] = color);
        grid
    }

    fn pops(&mut self, cells: &[Pos], color: Cell) -> bool {
        self.popping(self.grid(cells, color)).iter().flatten().any(|pos| cells.contains(pos))
    }

    fn colors(&self) -> &'static [Cell] {
        &Cell::COLORS[..self.settings.colors]
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.dice.up_to(items.len() as u64 - 1) as usize].clone()
    }

    /// The visible squares, in any order.
    fn squares(&mut self) -> Vec<Pos> {
        let Settings { width, height, .. } = self.settings;
        let mut squares: Vec<Pos> = (0..width * height).map(|at| Pos::new(at % width, at / width)).collect();
        self.dice.shuffle(&mut squares);
        squares
    }

    fn moved(&self, pos: Pos, (right, up): Offset) -> Option<Pos> {
        let (x, y) = (pos.x.checked_add_signed(right as isize)?, pos.y.checked_add_signed(up as isize)?);
        (x < self.settings.width && y < self.settings.height).then_some(Pos::new(x, y))
    }

    /// The squares of `shape` in each place where it fits, in any order.
    fn placings(&mut self, shape: &[Offset]) -> Vec<Vec<Pos>> {
        let squares = self.squares().into_iter();
        squares.filter_map(|first| shape.iter().map(|&by| self.moved(first, by)).collect()).collect()
    }

    /// Tries one board, and says whether that has taught it anything.
    fn add_patterns(&mut self, rule: &mut PopRule) -> bool {
        let color = self.pick(self.colors());
        let Some(cells) = self.unforeseen_pop(rule, color) else { return false };
        let shape = anchored(cells.iter().map(|pos| (pos.x as i32, pos.y as i32)));
        let known = rule.patterns.len();
        self.add_pattern(&shape, cells, color, rule);
        // Most rules are the same in a mirror and on their side.
        for way in 1..8 {
            let flip = |value: i32, bit: u8| if way & bit == 0 { value } else { -value };
            let turn = |&(x, y): &Offset| {
                if way & 4 == 0 { (flip(x, 1), flip(y, 2)) } else { (flip(y, 1), flip(x, 2)) }
            };
            let image = anchored(shape.iter().map(turn));
            if rule.patterns.iter().all(|pattern| pattern.cells != image)
                && let Some(cells) = self.placings(&image).pop()
                && self.pops(&cells, color)
            {
                self.add_pattern(&image, cells, color, rule);
            }
        }
        rule.patterns.len() > known
    }

    /// Cells that pop though `rule` says that they stand, none of which can be left out.
    fn unforeseen_pop(&mut self, rule: &PopRule, color: Cell) -> Option<Vec<Pos>> {
        let (mut physics, mut planes, mut cells) =
            (Physics::new(rule, self.visible), Planes::default(), self.squares());
        // A rule may be about groups of just one size, which a full board would not show.
        cells.truncate(cells.len() * self.pick(&[30, 50, 70, 100]) / 100);
        cells.retain(|pos| {
            let mut more = planes;
            add(&mut more, pos.x, 1 << pos.y, color.number() as u8);
            let stands = physics.popping(&more) == Plane::default();
            planes = if stands { more } else { planes };
            stands
        });
        self.trials.charge(cells.len() * physics.cost() / 1000);
        let mut group = self.popping(self.grid(&cells, color)).into_iter().next()?;
        group.retain(|pos| cells.contains(pos));
        if self.pops(&group, color) {
            cells = group;
        }
        // Taking a cell away can free another, so it goes round until none is spare.
        let (mut at, mut needed) = (0, 0);
        while needed < cells.len() {
            at %= cells.len();
            let rest = [&cells[..at], &cells[at + 1..]].concat();
            (cells, at, needed) =
                if self.pops(&rest, color) { (rest, at, 0) } else { (cells, at + 1, needed + 1) };
        }
        cells.sort_unstable();
        (cells.len() <= MOST_CELLS && self.pops(&cells, color)).then_some(cells)
    }

    /// Adds a shape that has popped on `cells`, with the colors and the places that it pops in.
    fn add_pattern(&mut self, shape: &[Offset], cells: Vec<Pos>, color: Cell, rule: &mut PopRule) {
        let (placings, mut colors, mut is_anywhere) = (self.placings(shape), 0, true);
        for (bit, &other) in Cell::COLORS.iter().enumerate() {
            let pops_elsewhere = self.pops(&placings[bit % placings.len()], other);
            let pops = pops_elsewhere || other == color || self.pops(&cells, other);
            colors |= u8::from(pops) << bit;
            is_anywhere &= pops == pops_elsewhere;
        }
        let mut anchors = Plane::default();
        for cells in placings.iter().filter(|cells| is_anywhere || self.pops(cells, color)) {
            anchors[cells[0].x] |= 1 << cells[0].y;
        }
        rule.patterns.push(Pattern { cells: shape.to_vec(), colors, anchors, is_anywhere });
    }

    /// Some pattern where it pops, its color, and a free square beside it.
    fn example(&mut self, rule: &PopRule) -> Option<(Vec<Pos>, Cell, Pos)> {
        let pattern = self.pick(&rule.patterns);
        let color = Cell::COLORS.get(pattern.colors.trailing_zeros() as usize)?;
        let pops = |cells: &Vec<Pos>| pattern.anchors[cells[0].x] >> cells[0].y & 1 == 1;
        let cells = self.placings(&pattern.cells).into_iter().find(pops)?;
        let is_beside =
            |pos: &Pos| cells.iter().map(|it| it.x.abs_diff(pos.x) + it.y.abs_diff(pos.y)).min() == Some(1);
        let beside = self.squares().into_iter().find(is_beside)?;
        Some((cells, *color, beside))
    }

    fn takes_group(&mut self, rule: &PopRule) -> bool {
        let (mut physics, codes) = (Physics::new(rule, self.visible), Codes::new(self.game.content(), &[]));
        let mut trial = || {
            let (cells, color, beside) = self.example(rule)?;
            let grid = self.grid(&[&cells[..], &[beside]].concat(), color);
            let is_foreseen = physics.popping(&codes.planes(&grid))[beside.x] >> beside.y & 1 == 1;
            (!is_foreseen).then(|| self.popping(grid).iter().flatten().any(|&pos| pos == beside))
        };
        (0..NEIGHBOR_TRIALS).filter_map(|_| trial()).map(|goes| if goes { 1 } else { -1 }).sum::<i32>() > 0
    }

    /// Buries `cell` in garbage beside a pop, and sees whether any of that joins the groups.
    fn add_if_bomb(&mut self, cell: Cell, rule: &mut PopRule) {
        for _ in 0..NEIGHBOR_TRIALS {
            let Some((cells, color, beside)) = self.example(rule) else { continue };
            let squares = self.squares();
            let mut grid = self.grid(&squares, Cell::GARBAGE);
            cells.iter().for_each(|&pos| grid[pos] = color);
            grid[beside] = cell;
            let mut blasted = self.popping(grid).concat();
            blasted.retain(|pos| *pos != beside && !cells.contains(pos));
            // The bitboards have one kind of bomb, so the first one's blast stands for all.
            if blasted.is_empty() && !rule.bombs.contains(&cell) {
                return;
            } else if !rule.bombs.contains(&cell) {
                rule.bombs.push(cell);
            }
            let offsets =
                blasted.iter().map(|pos| (pos.x as i32 - beside.x as i32, pos.y as i32 - beside.y as i32));
            rule.blast.extend(offsets.filter(|_| rule.bombs[0] == cell));
            rule.blast.sort_unstable();
            rule.blast.dedup();
        }
    }

    /// Whether `rule` mostly knows a board that pops from one that stands, among boards like those of a game.
    fn confirms(&mut self, rule: &PopRule) -> bool {
        let (mut physics, codes) = (Physics::new(rule, self.visible), Codes::new(self.game.content(), &[]));
        let mut is_right = || {
            let mut grid = Grid::new(self.settings.width, self.settings.rows());
            for x in 0..self.settings.width {
                for y in 0..self.dice.up_to(self.settings.height as u64 / 2) as usize {
                    grid[Pos::new(x, y)] = self.pick(self.colors());
                }
            }
            (physics.popping(&codes.planes(&grid)) == Plane::default()) == self.popping(grid).is_empty()
        };
        4 * (0..TEST_BOARDS).filter(|_| is_right()).count() >= 3 * TEST_BOARDS
    }
}

//! How well a board stands, in figures that a player can check by eye.

use std::cmp::Reverse;

use crate::ai::cpu::is_lost;
use crate::mods::game::{Position, Stepper};
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Facing, Move, Placement, RuleSet, Settings, State, Status, Step, Turn};

/// The most pairs that a trigger has.
const MAX_TRIGGER_PAIRS: usize = 2;

/// The losing column is in danger with fewer free rows than these. The cost grows with their square.
const SAFE_ROWS: usize = 5;
const COLUMN_DANGER: i32 = 140;

/// A board is crowded with fewer rows' worth of free squares than these. Each missing row has this cost.
const UNCROWDED_ROWS: usize = 2;
const CROWDING_DANGER: i32 = 2000;

/// The figure by which a review rates boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The links of the longest chain that a [`Trigger`] sets off.
    Chain,
    /// The free rows above the stack, less one for each hole in it.
    Room,
}

impl Measure {
    pub fn of(rules: RuleSet) -> Self {
        if rules.facts().attack_rules.is_rows { Self::Room } else { Self::Chain }
    }

    /// The measure's title on a plot.
    pub fn label(self) -> &'static str {
        match self {
            Self::Chain => t!("The chain that the board holds"),
            Self::Room => t!("Free rows, less holes"),
        }
    }

    /// The least loss that is blamed. From there on, other players do better with the better move in at least
    /// four cases of five, as the benchmark `review` shows.
    pub(super) fn min_clear_loss(self) -> i32 {
        match self {
            Self::Chain => 800,
            Self::Room => 750,
        }
    }

    /// Finds the trigger of a board's longest chain, if this measure is about chains.
    pub(super) fn trigger(self, stepper: &mut Stepper, position: &Position) -> Option<Trigger> {
        if self != Self::Chain || is_lost(&position.state) {
            return None;
        }
        let settings = position.state.settings();
        let mut triggers = Vec::new();
        for &color in &Cell::COLORS[..settings.colors] {
            for column in 0..settings.width {
                triggers.extend(Trigger::find(color, column, stepper, position));
            }
        }
        triggers.into_iter().max_by_key(|trigger| (trigger.links, Reverse(trigger.pairs)))
    }
}

/// Pairs of one color that set off a chain when they are stood in one column.
#[derive(Clone, Copy, Debug)]
pub struct Trigger {
    color: Cell,
    pub column: usize,
    pub pairs: usize,
    /// The links of the chain.
    pub links: usize,
}

impl Trigger {
    /// One of its pairs.
    pub fn step(self) -> Step {
        Step::Pair(Pair { pivot: self.color, satellite: self.color })
    }

    /// The move that plays one of its pairs.
    pub fn played(self) -> Move {
        Placement { column: self.column, facing: Facing::North }.into()
    }

    /// Stands pairs of `color` in `column` until something pops.
    fn find(color: Cell, column: usize, stepper: &mut Stepper, from: &Position) -> Option<Self> {
        let mut position = from.clone();
        for pairs in 1..=MAX_TRIGGER_PAIRS {
            let trigger = Self { color, column, pairs, links: 0 };
            // A puzzle's queue may have ended.
            position.state.status = Status::Playing;
            position.state.dealt.insert(0, (position.state.next, trigger.step()));
            let (after, turn) = stepper.play(&position, trigger.played()).ok()?;
            if is_lost(&after.state) {
                return None;
            }
            match turn.links().count() {
                0 => position = after,
                // Two pairs pop by themselves.
                1 if pairs > 1 => return None,
                links => return Some(Self { links, ..trigger }),
            }
        }
        None
    }
}

/// What one move has led to.
pub struct Outcome {
    /// The move, as solutions write it.
    pub played: Move,
    pub after: Position,
    pub turn: Turn,
    /// The trigger of the longest chain that the board now holds.
    pub trigger: Option<Trigger>,
    /// How well the board now stands, by its [`Measure`].
    pub standing: i32,
}

impl Outcome {
    pub fn of(stepper: &mut Stepper, after: Position, turn: Turn) -> Self {
        let state = &after.state;
        let measure = Measure::of(state.settings().rules);
        let trigger = measure.trigger(stepper, &after);
        let standing = match measure {
            Measure::Chain => trigger.map_or(0, |trigger| trigger.links as i32),
            Measure::Room => {
                let top = heights(state).max().unwrap_or(0);
                state.settings().height as i32 - (top + holes(state)) as i32
            }
        };
        Self { played: turn.usual.unwrap_or(Move::Garbage), after, turn, trigger, standing }
    }

    /// The links that the move has set off.
    pub fn links_fired(&self) -> usize {
        self.turn.links().count()
    }

    /// The links of the chain that the board still holds.
    pub fn links_held(&self) -> usize {
        self.trigger.map_or(0, |trigger| trigger.links)
    }

    pub fn lines_cleared(&self) -> usize {
        self.turn.links().filter_map(|link| link.feat).map(|feat| feat.lines).sum()
    }
}

fn heights(state: &State) -> impl Iterator<Item = usize> {
    (0..state.grid.width()).map(|x| state.grid.height(x))
}

/// How many empty squares have a cell over them.
pub fn holes(state: &State) -> usize {
    heights(state).sum::<usize>() - state.grid.filled().count()
}

/// The sum of the steps between neighboring columns.
pub fn roughness(state: &State) -> usize {
    heights(state).zip(heights(state).skip(1)).map(|(left, right)| left.abs_diff(right)).sum()
}

/// How often a blob touches another of its color.
pub fn joins(state: &State) -> usize {
    let grid = &state.grid;
    let colored = grid.filled().filter(|(_, cell)| cell.is_color());
    colored.map(|(pos, cell)| grid.neighbors(pos).filter(|&other| grid[other] == cell).count()).sum::<usize>()
        / 2
}

/// The height of the column that loses the game when it is full.
pub fn losing_column(state: &State) -> usize {
    state.grid.height(state.settings().spawn_column())
}

fn free_squares(state: &State) -> usize {
    heights(state).map(|filled| state.settings().height.saturating_sub(filled)).sum()
}

/// Whether the stack leaves two rows' worth of squares free.
pub fn has_room(state: &State) -> bool {
    free_squares(state) >= UNCROWDED_ROWS * state.settings().width
}

/// What the height of the losing column costs, in thousandths of a link.
pub fn column_danger(state: &State) -> i32 {
    let free_rows = state.settings().height.saturating_sub(losing_column(state));
    COLUMN_DANGER * SAFE_ROWS.saturating_sub(free_rows).pow(2) as i32
}

/// What it costs a person that a board of blobs is near its end, in thousandths of a link.
///
/// The CPU's search does not see that, since it meets no garbage and makes no slip. Its weights for blocks do.
pub fn danger(state: &State) -> i32 {
    let Settings { rules, width, .. } = *state.settings();
    if Measure::of(rules) != Measure::Chain {
        return 0;
    }
    let missing_squares = (UNCROWDED_ROWS * width).saturating_sub(free_squares(state));
    column_danger(state) + CROWDING_DANGER * missing_squares as i32 / width as i32
}

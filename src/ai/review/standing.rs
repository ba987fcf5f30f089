//! How well a board stands, in a figure that a player can check by eye.

use std::cmp::Reverse;

use crate::ai::cpu::is_lost;
use crate::mods::game::{Position, Stepper};
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Facing, Move, Placement, RuleSet, Settings, State, Status, Step, Turn};

/// The most pairs that a trigger has.
const MAX_TRIGGER_PAIRS: usize = 2;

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

/// Whether the stack leaves two rows' worth of squares free.
pub fn has_room(state: &State) -> bool {
    let Settings { width, height, .. } = *state.settings();
    let free_squares: usize = heights(state).map(|filled| height.saturating_sub(filled)).sum();
    free_squares >= 2 * width
}

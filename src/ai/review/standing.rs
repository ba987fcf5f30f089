//! How well a board stands, in a figure that a player can check by eye.

use crate::mods::game::{Position, Stepper};
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Facing, Loss, Move, Placement, RuleSet, Settings, State, Status, Step, Turn};

/// The most pairs that a trigger has.
const TRIGGER_PAIRS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The links of the chain that the board holds: see [`Trigger`].
    Chain,
    /// The free rows above the stack, less one for each hole in it.
    Room,
}

/// The pairs of one color that set off a board's longest chain, when they are stood in one column.
#[derive(Clone, Copy, Debug)]
pub struct Trigger {
    pub links: usize,
    pub column: usize,
    color: Cell,
    pub pairs: usize,
}

impl Trigger {
    pub fn step(self) -> Step {
        Step::Pair(Pair { pivot: self.color, satellite: self.color })
    }

    pub fn played(self) -> Move {
        Placement { column: self.column, facing: Facing::North }.into()
    }

    /// With the pairs that it takes and the links that they set off, if they do.
    fn tried(self, stepper: &mut Stepper, from: &Position) -> Option<Self> {
        let mut position = from.clone();
        for pairs in 1..=TRIGGER_PAIRS {
            // A puzzle's queue may have ended.
            position.state.status = Status::Playing;
            position.state.dealt.insert(0, (position.state.next, self.step()));
            let (after, turn) = stepper.play(&position, self.played()).ok()?;
            match turn.links().count() {
                _ if is_lost(&after.state) => return None,
                0 => position = after,
                // Two pairs pop by themselves.
                1 if pairs > 1 => return None,
                links => return Some(Self { links, pairs, ..self }),
            }
        }
        None
    }
}

impl Measure {
    pub fn of(rules: RuleSet) -> Self {
        if rules.facts().attack_rules.is_rows { Self::Room } else { Self::Chain }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Chain => t!("The chain that the board holds"),
            Self::Room => t!("Free rows, less holes"),
        }
    }

    pub(super) fn trigger(self, stepper: &mut Stepper, position: &Position) -> Option<Trigger> {
        if self != Self::Chain || is_lost(&position.state) {
            return None;
        }
        let settings = *position.state.settings();
        let in_each_column =
            |&color| (0..settings.width).map(move |column| Trigger { links: 0, column, color, pairs: 0 });
        let triggers = Cell::COLORS[..settings.colors].iter().flat_map(in_each_column);
        let working = triggers.filter_map(|trigger| trigger.tried(stepper, position));
        working.max_by_key(|trigger| (trigger.links, TRIGGER_PAIRS - trigger.pairs))
    }
}

pub fn is_lost(state: &State) -> bool {
    matches!(state.status, Status::Lost(loss) if loss != Loss::OutOfPieces)
}

/// What one move has led to.
pub struct Outcome {
    /// As solutions write it.
    pub played: Move,
    pub after: Position,
    pub turn: Turn,
    pub trigger: Option<Trigger>,
    pub standing: i32,
}

impl Outcome {
    pub fn of(stepper: &mut Stepper, after: Position, turn: Turn) -> Self {
        let (state, measure) = (&after.state, Measure::of(after.state.settings().rules));
        let trigger = measure.trigger(stepper, &after);
        let top = (0..state.grid.width()).map(|x| state.grid.height(x)).max().unwrap_or(0);
        let standing = match measure {
            Measure::Chain => trigger.map_or(0, |trigger| trigger.links as i32),
            Measure::Room => state.settings().height as i32 - (top + holes(state)) as i32,
        };
        Self { played: turn.usual.unwrap_or(Move::Garbage), after, turn, trigger, standing }
    }

    /// The links that it has set off.
    pub fn fired(&self) -> usize {
        self.turn.links().count()
    }

    /// The links that the board still holds.
    pub fn held(&self) -> usize {
        self.trigger.map_or(0, |trigger| trigger.links)
    }

    pub fn lines(&self) -> usize {
        self.turn.links().filter_map(|link| link.feat).map(|feat| feat.lines).sum()
    }
}

/// The empty squares that have a cell over them.
pub fn holes(state: &State) -> usize {
    (0..state.grid.width()).map(|x| state.grid.height(x)).sum::<usize>() - state.grid.filled().count()
}

/// Whether the stack leaves two rows' worth of squares free.
pub fn has_room(state: &State) -> bool {
    let Settings { width, height, .. } = *state.settings();
    (0..width).map(|x| height.saturating_sub(state.grid.height(x))).sum::<usize>() >= 2 * width
}

//! One board between two turns.

use std::sync::Arc;

use super::tetromino::PieceShape;
use super::{
    ActionName, Agenda, Aim, AttackTotals, Cell, Dealer, Family, FamilyState, Goal, GoalKind, Grid, Measure,
    ModContent, Mode, Move, Opening, Rng, Settings, Step,
};

/// All that is fixed about one board's game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub settings: Settings,
    pub mode: Mode,
    pub opening: Opening,
    pub goals: Vec<Goal>,
    /// The starting board, whose cells may float.
    pub grid: Grid,
    /// The steps that the level itself names.
    pub queue: Vec<Step>,
    /// The piece that starts in the hold box.
    pub held: Option<Step>,
    pub content: Arc<ModContent>,
    /// Deals the steps after the end of `queue`, except in a puzzle.
    pub dealer: Dealer,
    /// Decides where an opponent's garbage lands.
    pub dice: Rng,
}

impl Setup {
    /// Whether the pieces wait for the player, so that no time passes in the game.
    pub fn is_untimed(&self) -> bool {
        self.mode == Mode::Puzzle || self.settings.is_practice
    }

    pub fn has_goal(&self, kind: GoalKind) -> bool {
        self.goals.iter().any(|goal| goal.kind == kind)
    }

    /// Whether the test of any goal looks at this.
    pub fn measures(&self, measure: Measure) -> bool {
        self.goals.iter().any(|goal| goal.kind.measure() == measure)
    }

    /// The step with this number, from 0, before any mod has changed it.
    pub fn step(&self, number: usize) -> Option<Step> {
        match (self.queue.get(number), self.mode) {
            (Some(step), _) => Some(step.clone()),
            (None, Mode::Puzzle) => None,
            (None, _) if self.content.deals_no_pieces => None,
            (None, Mode::Endless | Mode::Versus) => Some(self.dealer.step(number - self.queue.len())),
        }
    }
}

/// Where a game stands in its queue, and what is in its hold box.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    /// The number of the next step.
    pub next: usize,
    pub held: Option<Step>,
}

impl Hand {
    /// The step that a move plays, with or without a hold, and the hand that it leaves. `None` if there is no
    /// such move.
    pub fn play(&self, game: &State, hold: bool) -> Option<(Step, Self)> {
        let Some(step) = game.step(self.next) else {
            // A held piece is played when the queue has ended.
            return Some((self.held.clone()?, Self { next: self.next, held: None }));
        };
        let next = self.next + 1;
        if !hold {
            return Some((step, Self { next, held: self.held.clone() }));
        }
        if !step.is_piece() || !game.settings().hold {
            return None;
        }
        match &self.held {
            Some(held) => Some((held.clone(), Self { next, held: Some(step) })),
            None => {
                let following = game.step(next).filter(Step::is_piece)?;
                Some((following, Self { next: next + 1, held: Some(step) }))
            }
        }
    }
}

/// Whether a game goes on, and how it has ended if not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Status {
    Playing,
    Won,
    Lost(Loss),
}

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Loss {
    /// The marked cell at the top of the board is filled.
    ToppedOut,
    /// A new piece overlaps the stack.
    BlockedOut,
    /// A piece has locked wholly above the board.
    LockedOut,
    /// Garbage has pushed a cell out of the hidden rows.
    PushedOut,
    OutOfPieces,
    OutOfTime,
    /// A mod has called `game:lose()`.
    ByMod,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost(_) => "lost",
        }
    }
}

/// One board's game between two turns, without the variables of its mods.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub setup: Arc<Setup>,
    pub grid: Grid,
    pub score: i64,
    /// Moves played so far, counting one that is being resolved.
    pub turn: usize,
    /// The number of the next step of the queue.
    pub next: usize,
    /// The steps to come that the mods' `nextPiece` has seen, as it left them, each with its number.
    pub dealt: Vec<(usize, Step)>,
    /// How many cells have been removed since the opening, by [`Cell::index`].
    pub removed: [usize; Cell::KINDS],
    /// The longest chain since the opening.
    pub best_chain: usize,
    pub family_state: FamilyState,
    pub attacks: AttackTotals,
    /// The frame of the last move. No time passes in a puzzle.
    pub frame: u32,
    pub agenda: Agenda,
    pub status: Status,
}

impl State {
    /// The starting board, before its opening.
    pub fn new(setup: Arc<Setup>) -> Self {
        Self {
            grid: setup.grid.clone(),
            next: 0,
            family_state: setup.settings.family().first_state(&setup),
            dealt: Vec::new(),
            setup,
            score: 0,
            turn: 0,
            removed: [0; Cell::KINDS],
            best_chain: 0,
            attacks: AttackTotals::default(),
            frame: 0,
            agenda: Agenda::default(),
            status: Status::Playing,
        }
    }

    pub fn hand(&self) -> Hand {
        Hand { next: self.next, held: self.family_state.held().cloned() }
    }

    /// The same position with another hand.
    pub fn with_hand(&self, Hand { next, held }: Hand) -> Self {
        let mut state = Self { next, ..self.clone() };
        if let Some(steps_left) = &mut state.agenda.steps_left {
            *steps_left = (*steps_left + self.next).saturating_sub(next);
        }
        if let FamilyState::Tetromino(own) = &mut state.family_state {
            own.held = held;
        }
        state
    }

    /// How many moves have played a step of the queue, or an action.
    pub fn steps(&self) -> usize {
        self.turn - self.attacks.drops - self.agenda.picks_and_timers
    }

    pub fn settings(&self) -> &Settings {
        &self.setup.settings
    }

    pub fn family(&self) -> &'static dyn Family {
        self.settings().family()
    }

    pub fn content(&self) -> &ModContent {
        &self.setup.content
    }

    /// The step with this number, from 0.
    pub fn step(&self, number: usize) -> Option<Step> {
        if self.agenda.steps_left.is_some_and(|left| number >= self.next + left) {
            return None;
        }
        match self.dealt.iter().find(|(dealt, _)| *dealt == number) {
            Some((_, step)) => Some(step.clone()),
            None => self.setup.step(number),
        }
    }

    /// The step that the next move plays, if it takes no hold.
    pub fn next_step(&self) -> Option<Step> {
        self.step_played(false)
    }

    /// The step that the next move plays, with or without a hold.
    pub fn step_played(&self, hold: bool) -> Option<Step> {
        let (step, _) = self.hand().play(self, hold)?;
        Some(step)
    }

    /// How `step` moves, if it is a tetromino or a mod's piece.
    pub fn shape_of(&self, step: &Step) -> Option<PieceShape> {
        self.content().find_shape(step).ok()
    }

    /// Whether the game has only the rule set's own cells, pieces, moves and goals.
    pub fn is_standard(&self) -> bool {
        let Setup { queue, goals, .. } = &*self.setup;
        self.dealt.is_empty()
            && !self.has_other_moves()
            && !queue.iter().chain(self.family_state.held()).any(Step::uses_mods)
            && self.grid.filled().all(|(_, cell)| !cell.is_modded())
            && goals.iter().all(|goal| goal.modded.is_none())
    }

    /// How many pieces of the level's own queue have not been played, with one that is held.
    pub fn pieces_left(&self) -> usize {
        let queued = self.setup.queue.iter().skip(self.next).filter(|step| step.is_piece()).count();
        queued + usize::from(self.family_state.held().is_some())
    }

    /// Every legal move, in one spelling each. Actions are included even if their mods will decline them.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = match (self.offer(), self.next_step()) {
            _ if self.status != Status::Playing => return Vec::new(),
            (Some(offer), _) => (0..offer.cards.len()).map(Move::pick).collect(),
            (_, Some(Step::Garbage(_))) => vec![Move::Garbage],
            (_, Some(Step::Action(_)) | None) => Vec::new(),
            (_, Some(_)) => self.family().moves(self),
        };
        moves.append(&mut self.action_moves());
        moves
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    Over(Status),
    PieceIsNext,
    GarbageIsNext,
    NoHold,
    OffTheBoard,
    OutOfReach,
    /// The place can be reached, but not with the spin that the move has or lacks.
    WrongSpin,
    ActionIsNext(ActionName),
    /// The queue has ended, and only actions are left.
    NoPiece,
    UnknownAction,
    NoUseLeft,
    /// The action needs this kind of target, and the move has another.
    WrongTarget(Aim),
    TargetOffTheBoard,
    /// The action's mod has returned `false`.
    Declined,
    PickIsNext,
    NoOffer,
    NoSuchCard,
    NoTimer,
}

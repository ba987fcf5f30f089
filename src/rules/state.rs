//! One board between two turns.

use std::sync::Arc;

use super::tetromino::PieceShape;
use super::{
    ActionName, Agenda, Aim, AttackTotals, Cell, Dealer, Family, FamilyState, Goal, GoalKind, Grid,
    ModContent, Mode, Move, Opening, Rng, Settings, Step,
};

/// All that is fixed about one board's game.
#[derive(Clone, Debug)]
pub struct Setup {
    pub settings: Settings,
    pub mode: Mode,
    pub opening: Opening,
    pub goals: Vec<Goal>,
    /// The starting board, whose cells may float.
    pub grid: Grid,
    pub queue: Vec<Step>,
    pub held: Option<Step>,
    pub content: Arc<ModContent>,
    /// Deals once the queue has ended, except in a puzzle.
    pub dealer: Arc<dyn Dealer>,
    /// Decides where an opponent's garbage lands.
    pub dice: Rng,
}

impl Setup {
    /// Whether its pieces wait for the player, so that no time passes in it.
    pub fn is_untimed(&self) -> bool {
        self.mode == Mode::Puzzle || self.settings.is_practice
    }

    pub fn has_goal(&self, kind: GoalKind) -> bool {
        self.goals.iter().any(|goal| goal.kind == kind)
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

/// Where a game stands in its queue.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    /// The number of the next step.
    pub next: usize,
    pub held: Option<Step>,
}

impl Hand {
    /// The step that a move plays, with or without a hold, and the hand that it leaves.
    pub fn play(&self, game: &State, hold: bool) -> Option<(Step, Self)> {
        let next = self.next + 1;
        match (game.step(self.next), self.held.clone()) {
            // A held piece is played when the queue has ended.
            (None, held) => Some((held?, Self { next: self.next, held: None })),
            (Some(step), held) if !hold => Some((step, Self { next, held })),
            (Some(step), _) if !step.is_piece() || !game.settings().hold => None,
            (step, Some(held)) => Some((held, Self { next, held: step })),
            (step, None) => {
                Some((game.step(next).filter(Step::is_piece)?, Self { next: next + 1, held: step }))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// The marked cell is filled.
    ToppedOut,
    /// A new piece overlaps the stack.
    BlockedOut,
    /// A piece has locked wholly above the board.
    LockedOut,
    /// Garbage has pushed a cell out of the hidden rows.
    PushedOut,
    OutOfPieces,
    OutOfTime,
    /// A mod has said so.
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

#[derive(Clone, Debug)]
pub struct State {
    pub setup: Arc<Setup>,
    pub grid: Grid,
    pub score: i64,
    /// Moves played so far, counting one that is being resolved.
    pub turn: usize,
    /// The number of the next step of the queue.
    pub next: usize,
    /// The steps to come that mods have changed, by their numbers.
    pub dealt: Vec<(usize, Step)>,
    /// Cells removed since the opening, by kind.
    pub removed: [usize; Cell::KINDS],
    /// The longest chain since the opening.
    pub best_chain: usize,
    pub family_state: FamilyState,
    pub attacks: AttackTotals,
    /// When the last move was made. No time passes in a puzzle.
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
        state.agenda.steps_left = self.agenda.steps_left.map(|left| (left + self.next).saturating_sub(next));
        if let FamilyState::Tetromino(own) = &mut state.family_state {
            own.held = held;
        }
        state
    }

    /// The moves that have played a step of the queue, or an action.
    pub fn steps(&self) -> usize {
        self.turn - self.attacks.drops - self.agenda.asides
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
        let changed = self.dealt.iter().find(|(known, _)| *known == number);
        changed.map(|(_, step)| step.clone()).or_else(|| self.setup.step(number))
    }

    pub fn next_step(&self) -> Option<Step> {
        Some(self.hand().play(self, false)?.0)
    }

    /// How `step` moves, if it is a tetromino or a mod's piece.
    pub fn shape_of(&self, step: &Step) -> Option<PieceShape> {
        self.content().find_shape(step).ok()
    }

    /// Whether it holds only the rule set's own cells, pieces and goals.
    pub fn is_standard(&self) -> bool {
        let Setup { queue, goals, .. } = &*self.setup;
        self.dealt.is_empty()
            && !self.has_other_moves()
            && !queue.iter().chain(self.family_state.held()).any(Step::uses_mods)
            && self.grid.filled().all(|(_, cell)| !cell.is_modded())
            && goals.iter().all(|goal| goal.modded.is_none())
    }

    /// Pieces of the level's own queue that have not been played, and one that is held.
    pub fn pieces_left(&self) -> usize {
        self.setup.queue.iter().skip(self.next).filter(|step| step.is_piece()).count()
            + usize::from(self.family_state.held().is_some())
    }

    /// Every legal move, with one way to write each, and those actions that only their mods can rule out.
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
    /// Only actions are left.
    NoPiece,
    UnknownAction,
    NoUseLeft,
    /// The action is aimed at this sort of thing.
    WrongTarget(Aim),
    TargetOffTheBoard,
    /// The action's mod has returned `false`.
    Declined,
    PickIsNext,
    NoOffer,
    NoSuchCard,
    NoTimer,
}

//! The moves that the CPU would make, in an endless game or in practice. Over a shape, they build that shape.

use std::time::Duration;

use super::shape_plan::ShapePlan;
use crate::ai::cpu::Adviser;
use crate::host::Job;
use crate::play::live_game::LiveGame;
use crate::play::modes::ModeRules;
use crate::play::modes::practice::Outline;
use crate::rules::level::Practice;
use crate::rules::{Grid, Move};

/// How a mode uses the coach.
#[derive(Clone, Copy)]
pub struct Coaching {
    /// How many of the CPU's best moves are offered.
    pub moves: usize,
    /// Whether a coached win counts as one with a hint. If not, it counts for nothing.
    pub is_a_hint: bool,
}

/// A shape that the player is building.
pub struct CoachedShape<'a> {
    pub shape: &'a Practice,
    /// How many of the next pieces the player sees.
    pub previews: usize,
}

/// Shows the CPU's move for each piece, while it is turned on.
pub struct Coach {
    coaching: Coaching,
    /// `None` while the coach is off.
    adviser: Option<Adviser>,
    /// The search for the moves that build the shape, while it runs. If it finds none, the adviser is asked.
    shape_plan: Option<Job<ShapePlan>>,
    /// Whether the moves build the shape.
    follows_shape: bool,
    /// The position that the adviser was last asked about, while a move can be made in it.
    position: Option<Position>,
    /// The CPU's moves in that position, best first.
    moves: Vec<Move>,
    /// The index of the move that is shown.
    pub shown: usize,
}

#[derive(PartialEq)]
struct Position {
    board: usize,
    turn: usize,
    grid: Grid,
    /// The shape that the player is building. It is empty if there is none.
    outline: Outline,
}

impl Position {
    /// The position on the active board, if it is waiting for a move.
    fn of(game: &LiveGame, mode: &dyn ModeRules) -> Option<Self> {
        let state = &game.slot().board_loop.as_ref().filter(|board_loop| board_loop.is_ready())?.state;
        let outline = match mode.coached_shape(game) {
            Some(CoachedShape { shape, .. }) => Outline::after(shape, game.record()?),
            None => Outline::default(),
        };
        Some(Self { board: game.active, turn: state.turn, grid: state.grid.clone(), outline })
    }
}

impl Coach {
    /// A coach that is turned off.
    pub(in crate::play) fn new(coaching: Coaching) -> Self {
        Self {
            coaching,
            adviser: None,
            shape_plan: None,
            follows_shape: false,
            position: None,
            moves: Vec::new(),
            shown: 0,
        }
    }

    pub fn is_on(&self) -> bool {
        self.adviser.is_some()
    }

    pub(in crate::play) fn toggle(&mut self) {
        let adviser = if self.is_on() { None } else { Some(Adviser::default()) };
        *self = Self { adviser, ..Self::new(self.coaching) };
    }

    /// How many moves the player can choose to see.
    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// The move to show on the active board.
    pub fn advice(&self) -> Option<Move> {
        self.moves.get(self.shown).copied()
    }

    /// Whether the move that is shown builds the shape. `None` if there is no shape, or no move.
    pub fn follows_shape(&self) -> Option<bool> {
        let has_shape = !self.position.as_ref()?.outline.0.is_empty();
        if has_shape && !self.moves.is_empty() { Some(self.follows_shape) } else { None }
    }

    pub(in crate::play) fn is_busy(&self) -> bool {
        let is_thinking =
            self.shape_plan.is_some() || self.adviser.as_ref().is_some_and(Adviser::is_thinking);
        self.position.is_some() && is_thinking
    }

    /// Asks about each new position, and takes in the answer.
    pub(in crate::play) fn update(&mut self, game: &mut LiveGame, mode: &dyn ModeRules) {
        let Some(adviser) = &mut self.adviser else { return };
        let position = Position::of(game, mode);
        if position != self.position {
            self.shape_plan = None;
            if let (Some(Position { outline, .. }), Some(record)) = (&position, game.record()) {
                match mode.coached_shape(game).filter(|_| !outline.0.is_empty()) {
                    Some(CoachedShape { previews, .. }) => {
                        let plan =
                            ShapePlan { state: record.state.clone(), outline: outline.clone(), previews };
                        self.shape_plan = Some(Job::start(plan));
                    }
                    None => adviser.ask_about(&game.slot().session),
                }
            }
            self.position = position;
            self.follows_shape = false;
            self.moves.clear();
            self.shown = 0;
        }
        // An answer about an earlier position is taken too, so that the adviser comes to rest.
        let advice = adviser.poll(Duration::ZERO);
        let moves = if let Some(plan) = &self.shape_plan {
            let Some(answer) = plan.poll() else { return };
            self.shape_plan = None;
            let moves = answer.unwrap_or_default();
            self.follows_shape = !moves.is_empty();
            if !self.follows_shape {
                return adviser.ask_about(&game.slot().session);
            }
            moves
        } else {
            let Some(moves) = advice.filter(|_| self.position.is_some() && !self.follows_shape) else {
                return;
            };
            moves
        };
        self.moves = moves;
        self.moves.truncate(self.coaching.moves);
        if self.coaching.is_a_hint {
            game.was_hinted = true;
        } else {
            game.attempt.was_shown = true;
        }
    }
}

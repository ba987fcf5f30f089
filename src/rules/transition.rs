//! The one transition that play, undo, replay, the solver and the CPU all go through.
//!
//! This file says which moves are legal. [`TurnRunner`] says what then happens, and in which order. It plays
//! on any [`Playfield`]: a grid that records every event, or the solver's bitboards.

mod grid_playfield;
mod mod_moves;
mod playfield;
mod runner;

use std::sync::Arc;

use super::{
    ActionName, Arrival, Fall, Hand, Hook, Hooks, Illegal, Loss, Mode, Move, RuleQuery, Setup, State, Status,
    Step, Turn,
};
use grid_playfield::GridPlayfield;
pub use playfield::{HookOutcome, Playfield};
pub use runner::{StepMove, TurnRunner};

/// Why a move was not played.
#[derive(Debug, PartialEq)]
pub enum Refusal<E> {
    Illegal(Illegal),
    /// A hook has failed.
    Hook(E),
}

/// A move that is legal, as far as the rule set can tell.
struct LegalMove {
    arrival: Arrival,
    /// The hand that the move leaves, unless it is an action.
    hand: Hand,
    /// The piece or the garbage drop that it plays, if it plays one.
    step: Option<Step>,
}

impl State {
    /// Plays the opening: the starting board falls, and chains unless it is to wait.
    pub fn open<H: Hooks>(setup: Arc<Setup>, hooks: &mut H) -> Result<(Self, Turn), H::Error> {
        let mut runner = TurnRunner::new(GridPlayfield::new(Self::new(setup), Turn::default(), hooks));
        runner.play_opening()?;
        Ok(runner.field.finish())
    }

    /// Plays one move. `self` is not changed, so a turn is all or nothing.
    pub fn apply<H: Hooks>(&self, played: Move, hooks: &mut H) -> Result<(Self, Turn), Refusal<H::Error>> {
        self.apply_trusting(played, false, hooks)
    }

    /// Plays one move. If it `is_listed` by [`Self::moves`], no time is spent on checking that it can be
    /// reached.
    pub fn apply_trusting<H: Hooks>(
        &self,
        played: Move,
        is_listed: bool,
        hooks: &mut H,
    ) -> Result<(Self, Turn), Refusal<H::Error>> {
        let LegalMove { arrival, hand, step } = self.check(played, is_listed).map_err(Refusal::Illegal)?;
        let usual = match (played, &step) {
            // `onLock` is told which half of a pair is the pivot, so to a mod `4S` need not be `4N`.
            (Move::Place { placement, .. }, Some(Step::Pair(_)))
                if hooks.next_with(Hook::Lock, 0).is_some() =>
            {
                placement.into()
            }
            _ => arrival.usual,
        };
        let mut state = match played {
            Move::Act { action, .. } => self.at_start_of_action(action),
            _ => self.at_start_of_turn(hand),
        };
        if !self.setup.is_untimed() {
            state.frame = self.frame.max(played.frame().unwrap_or(0));
        }
        let turn = Turn { played: Some(played), usual: Some(usual), events: Vec::new() };
        let mut runner = TurnRunner::new(GridPlayfield::new(state, turn, hooks));
        let result = match played {
            Move::Act { action, target, .. } => match runner.play_action(self, action, target) {
                Ok(false) => return Err(Refusal::Illegal(Illegal::Declined)),
                result => result.map(drop),
            },
            Move::Pick { card, .. } => runner.play_pick(card),
            Move::Opponent(news) => runner.play_opponent_news(news),
            Move::Timer(_) => runner.play_timer(),
            Move::End(loss, _) => runner.end_game(Status::Lost(loss)),
            Move::Paint(pos, cell) => runner.play_paint(pos, cell),
            Move::Incoming(count) => runner.play_incoming(count, None, arrival),
            Move::Tray(news) => runner.play_incoming(news.falling, Some(news), arrival),
            Move::Place { .. } | Move::Garbage => {
                runner.field.lift(arrival.lifted);
                runner.play_step(StepMove {
                    landing: arrival.cells,
                    piece: step.as_ref().filter(|step| step.is_piece()),
                    drop_points: self.drop_points(played),
                    first_unseen: self.first_unseen_step(),
                    loss: arrival.loss,
                })
            }
        };
        result.map_err(Refusal::Hook)?;
        Ok(runner.field.finish())
    }

    /// The state in which a turn starts, if its move leaves `hand`. Nothing has landed yet.
    pub fn at_start_of_turn(&self, hand: Hand) -> Self {
        let mut state = self.with_hand(hand);
        state.turn += 1;
        state.dealt.retain(|(number, _)| *number >= state.next);
        state
    }

    /// The state in which the turn of an action starts. It plays the next step if that names it, and otherwise
    /// takes one of its uses.
    pub fn at_start_of_action(&self, action: ActionName) -> Self {
        if let Some((Step::Action(queued), hand)) = self.hand().play(self, false)
            && queued == action
        {
            return self.at_start_of_turn(hand);
        }
        let mut state = self.at_start_of_turn(self.hand());
        if self.content().action(action).is_some_and(|kind| kind.uses.is_some()) {
            *state.agenda.spent.entry(action).or_default() += 1;
        }
        state
    }

    /// Where the next step's cells would come to rest, if the move is legal.
    pub fn landing(&self, played: Move) -> Result<Vec<Fall>, Illegal> {
        Ok(self.check(played, false)?.arrival.cells)
    }

    /// Where the cells of one of [`Self::moves`] would come to rest. The move is not checked again.
    pub fn landing_of_listed(&self, played: Move) -> Result<Vec<Fall>, Illegal> {
        Ok(self.check(played, true)?.arrival.cells)
    }

    /// The number of the first step that the player cannot see yet, even by holding.
    pub fn first_unseen_step(&self) -> usize {
        self.next + 1 + self.settings().previews + usize::from(self.settings().hold)
    }

    /// Why the game cannot go on from here, if it cannot.
    pub fn dead_end(&self) -> Option<Loss> {
        match self.blockage() {
            None if self.is_out_of_moves() => Some(Loss::OutOfPieces),
            blockage => blockage,
        }
    }

    /// The points that the mods take this state to be worth beyond its score. `None` if none has an opinion.
    pub fn worth<H: Hooks>(&self, hooks: &mut H) -> Result<Option<i64>, H::Error> {
        let mut points = None;
        let mut from = 0;
        while let Some(by) = hooks.next_with(Hook::Worth, from) {
            hooks.rule(by, self, &mut RuleQuery::Worth { points: &mut points })?;
            from = by + 1;
        }
        Ok(points)
    }

    /// A puzzle pays nothing for dropping a piece.
    fn drop_points(&self, played: Move) -> i64 {
        match played {
            Move::Place { drop_points, .. } if self.setup.mode != Mode::Puzzle => drop_points.into(),
            _ => 0,
        }
    }

    fn check(&self, played: Move, is_listed: bool) -> Result<LegalMove, Illegal> {
        if self.status != Status::Playing {
            return Err(Illegal::Over(self.status));
        }
        let arrival = match played {
            Move::Place { .. } | Move::Garbage => return self.check_step(played, is_listed),
            Move::Paint(pos, _) if self.grid.get(pos).is_none() => return Err(Illegal::OffTheBoard),
            Move::End(..) | Move::Paint(..) => Arrival::of(Vec::new(), played),
            Move::Incoming(count) => self.family().incoming(self, count),
            Move::Tray(news) => Arrival { usual: played, ..self.family().incoming(self, news.falling) },
            Move::Act { .. } | Move::Pick { .. } | Move::Timer(_) | Move::Opponent(_) => {
                self.check_mod_move(played)?;
                Arrival::of(Vec::new(), played.at(0))
            }
        };
        Ok(LegalMove { arrival, hand: self.hand(), step: None })
    }

    /// Checks a move that places a piece, or lets a garbage drop of the queue fall.
    fn check_step(&self, played: Move, is_listed: bool) -> Result<LegalMove, Illegal> {
        if self.offer().is_some() {
            return Err(Illegal::PickIsNext);
        }
        match (self.next_step(), played) {
            (None, _) => return Err(Illegal::NoPiece),
            (Some(Step::Action(name)), _) => return Err(Illegal::ActionIsNext(name)),
            (Some(Step::Garbage(_)), Move::Place { .. }) => return Err(Illegal::GarbageIsNext),
            (Some(step), Move::Garbage) if step.is_piece() => return Err(Illegal::PieceIsNext),
            _ => {}
        }
        let (step, hand) = self.hand().play(self, played.finesse().hold).ok_or(Illegal::NoHold)?;
        let arrival = if is_listed {
            self.family().arrive_listed(self, &step, played)?
        } else {
            self.family().arrive(self, &step, played)?
        };
        Ok(LegalMove { arrival, hand, step: Some(step) })
    }

    /// Checks an action, a pick or a timer. A mod may still decline an action.
    fn check_mod_move(&self, played: Move) -> Result<(), Illegal> {
        match (played, self.offer()) {
            (Move::Pick { .. }, None) => Err(Illegal::NoOffer),
            (Move::Pick { card, .. }, Some(offer)) if usize::from(card) >= offer.cards.len() => {
                Err(Illegal::NoSuchCard)
            }
            (Move::Pick { .. }, Some(_)) => Ok(()),
            (_, Some(_)) => Err(Illegal::PickIsNext),
            (Move::Act { action, target, .. }, None) => self.check_action(action, target),
            (Move::Opponent(_), None) => Ok(()),
            _ if self.agenda.timers.is_empty() => Err(Illegal::NoTimer),
            _ => Ok(()),
        }
    }
}

//! Writing down a game, and playing one with no window.

use std::sync::Arc;
use std::time::Duration;

use super::simulation::Simulation;
use super::slot::{Driver, PlayerSlot};
use super::versus::Stage;
use crate::formats::replay::{self, MAX_FRAMES, Replay, Side};
use crate::mods::game::Failure;
use crate::mods::lua::Script;
use crate::rules::level::Level;
use crate::rules::{Move, Overrides};
use crate::text::Problem;

impl Simulation {
    /// Plays a recorded round by itself.
    pub fn replaying(level: &Arc<Level>, scripts: &[Script], round: &replay::Round) -> Self {
        let mut simulation =
            Self::driven(level, &round.seed, scripts, |side| Driver::Line(round.sides[side].moves.clone()));
        simulation.round.iter_mut().for_each(|live| live.cuts_off = round.cuts_off);
        simulation.start();
        simulation
    }

    /// Puts a game that has just been set up where `round` left off, paused.
    pub fn resume_paused(&mut self, round: &replay::Round, frames: u32) {
        for (board, side) in round.sides.iter().enumerate() {
            self.resume(board, side.moves.clone());
            (self.slots[board].clock, self.slots[board].attended) = (frames, true);
        }
        self.paused = true;
    }

    /// Whether a round has been decided, or every board's game has ended.
    pub fn is_over(&self) -> bool {
        self.stage().map_or(self.slots.iter().all(|slot| slot.result().is_some()), |stage| {
            matches!(stage, Stage::Over { .. })
        })
    }

    /// Whether every board has made all the moves of its line, and come to rest.
    pub fn is_played_out(&self) -> bool {
        self.slots.iter().all(|slot| {
            let is_at_rest = slot
                .board_loop
                .as_ref()
                .is_some_and(|board_loop| board_loop.result().is_some() || board_loop.is_ready());
            matches!(slot.driver, Driver::Line(_))
                && is_at_rest
                && slot.next_in_line().is_none_or(|played| played.frame().is_none())
        })
    }

    pub fn winner(&self) -> Option<usize> {
        if let Some(Stage::Over { winner, .. }) = self.stage() { winner } else { None }
    }

    /// Waits for the threads, and plays one step.
    pub fn roll(&mut self) -> Result<(), Failure> {
        self.settle()?;
        self.step(0);
        self.settle()
    }

    /// Steps as fast as the threads allow, for up to `frames` or until it is over.
    pub fn rush(&mut self, frames: u32) -> Result<(), Failure> {
        self.settle()?;
        for _ in 0..frames {
            if self.is_over() || self.is_played_out() {
                break;
            }
            self.roll()?;
        }
        Ok(())
    }

    fn settle(&mut self) -> Result<(), Failure> {
        let patience = std::mem::replace(&mut self.patience, Duration::from_millis(50));
        while !self.is_ready() && self.failure().is_none() {}
        self.patience = patience;
        // Only a move that is refused can have paused it.
        let refusal =
            || self.is_paused().then(|| Failure::Move(t!("a recorded move cannot be played").into()));
        self.failure().or_else(refusal).map_or(Ok(()), Err)
    }

    fn failure(&self) -> Option<Failure> {
        self.slots.iter().find_map(|PlayerSlot { session, .. }| {
            session.problem().cloned().map(Failure::Level).or(session
                .faults()
                .first()
                .cloned()
                .map(Failure::Mod))
        })
    }

    /// The game so far, as a replay holds it.
    pub fn round_record(&self) -> Option<replay::Round> {
        let side = |slot: &PlayerSlot| {
            let record = slot.session.record()?;
            Some(Side {
                moves: record.moves(),
                score: record.state.score,
                status: record.state.status.name().into(),
            })
        };
        let sides = self.slots.iter().map(side).collect::<Option<_>>()?;
        Some(replay::Round {
            seed: self.slots[0].session.config().seed.clone(),
            winner: self.winner(),
            cuts_off: self.round.as_ref().is_some_and(|round| round.cuts_off),
            sides,
        })
    }

    /// The text of a replay of these rounds, under this game's level and mods.
    pub fn replay_text(&self, rounds: Vec<replay::Round>) -> Result<String, Problem> {
        let session = &self.slots[0].session;
        let level = session.config().level_with_mods();
        let mods = session.record().into_iter().flat_map(|record| &record.mods);
        let from_mods: Overrides = mods.flat_map(|info| info.manifest.settings.clone()).collect();
        Replay { level, rounds }.write(&from_mods)
    }
}

/// Plays a recorded round again, garbage and all, and says how it differs from its record, if it does.
pub fn verify(
    level: &Arc<Level>,
    scripts: &[Script],
    round: &replay::Round,
) -> Result<Option<String>, Failure> {
    let mut simulation = Simulation::replaying(level, scripts, round);
    simulation.is_unseen = true;
    match simulation.rush(MAX_FRAMES) {
        Ok(()) | Err(Failure::Move(_)) => {}
        Err(failure) => return Err(failure),
    }
    let Some(found) = simulation.round_record() else { return Ok(Some(t!("it does not start").into())) };
    let difference = |(number, (found, recorded)): (usize, (&Side, &Side))| {
        // Only between two boards does the frame of a move make a difference.
        let agree = |(a, b): &(&Move, &Move)| a == b || simulation.round.is_none() && a.at(0) == b.at(0);
        let (board, same) = (number + 1, found.moves.iter().zip(&recorded.moves).take_while(agree).count());
        if same < found.moves.len().max(recorded.moves.len()) {
            Some(t!("board %{board} leaves its record at move %{number}", board, number = same + 1))
        } else if (found.score, &found.status) != (recorded.score, &recorded.status) {
            let [found, recorded] = [found, recorded]
                .map(|side| t!("%{status} with %{score} points", status = side.status, score = side.score));
            Some(t!("board %{board} ends %{found}, but the record says %{recorded}", board, found, recorded))
        } else {
            None
        }
    };
    let other_winner =
        (found.winner != round.winner).then(|| t!("it has another winner than the record says").into());
    Ok(found.sides.iter().zip(&round.sides).enumerate().find_map(difference).or(other_winner))
}

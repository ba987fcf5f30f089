//! A sitting at rated puzzles. Each counts once: at its first ending, or when the player takes any help.

use super::training::{Drill, Training};
use crate::play::realtime::BoardLoop;
use crate::play::{Command, Credit, Playthrough, Purpose, Records};
use crate::rules::Status;
use crate::store::{LevelFile, Store};

/// The seconds for which a rush shows how a puzzle went. Its clock stands still meanwhile.
const RUSH_INTERVAL: f64 = 0.6;

pub(in crate::play) struct Sitting {
    training: Training,
    /// The seconds until the next puzzle, once it has been asked for.
    next_in: Option<f64>,
}

impl Playthrough {
    /// At the puzzle that `training` has just drawn.
    pub fn train(store: &Store, file: LevelFile, training: Training) -> Self {
        let pinned = store.files_of(&file.level, &file.place).into_iter().flatten().collect();
        let level = file.level.clone();
        let sitting = Some(Sitting { training, next_in: None });
        Self { sitting, ..Self::start(store, file, level, pinned, Purpose::Rated) }
    }

    pub fn training(&self) -> Option<&Training> {
        Some(&self.sitting.as_ref()?.training)
    }

    /// Whether the next puzzle has been asked for, and has not come yet.
    pub fn awaits_puzzle(&self) -> bool {
        self.sitting.as_ref().is_some_and(|sitting| sitting.next_in.is_some())
    }

    /// Whether the clock of a rush is running.
    pub fn is_rushed(&self) -> bool {
        self.training().is_some_and(|training| training.drill == Drill::Rush && training.is_at_stake())
    }

    /// Whether a streak or a rush is under way, in which nothing is taken back and no hint is given.
    pub fn is_in_a_run(&self) -> bool {
        self.training().is_some_and(|training| training.drill.lives().is_some() && !training.is_over())
    }

    /// Counts what the command costs, and says whether it is allowed.
    pub(in crate::play) fn admits(&mut self, command: Command, records: &mut Records) -> bool {
        let has_moved = self.sitting.is_some() && self.slot().session.can_undo();
        match command {
            Command::Undo | Command::Restart | Command::Retry | Command::Hint | Command::ShowSolution
                if self.is_in_a_run() =>
            {
                return false;
            }
            Command::Undo | Command::Restart | Command::Retry if has_moved => self.decide(false, records),
            Command::Hint | Command::ShowSolution => self.decide(false, records),
            _ => {}
        }
        true
    }

    /// A puzzle that is left half played is missed.
    pub(in crate::play) fn leave_training(&mut self, records: &mut Records) {
        self.tend_training(0.0, records);
        if self.sitting.is_some() && self.slot().session.can_undo() {
            self.decide(false, records);
        }
    }

    /// Goes on to the next puzzle, or after a run to a new one.
    pub(in crate::play) fn ask_for_next(&mut self, records: &Records) {
        let Some(sitting) = self.sitting.as_mut().filter(|sitting| !sitting.training.is_at_stake()) else {
            return;
        };
        if sitting.training.is_over() {
            sitting.training = sitting.training.again(records);
        }
        sitting.next_in = Some(0.0);
    }

    fn decide(&mut self, solved: bool, records: &mut Records) {
        let kept = self.sitting.as_mut().map_or(Ok(()), |sitting| sitting.training.decide(solved, records));
        self.report(kept);
    }

    pub(in crate::play) fn tend_training(&mut self, seconds: f64, records: &mut Records) {
        if let Some(outcome) = &self.attempt.outcome {
            let is_fair = matches!(outcome.credit, Credit::Full | Credit::WinOnly);
            self.decide(outcome.status == Status::Won && is_fair, records);
        }
        let is_thinking = self.is_rushed() && self.board_loops().any(BoardLoop::is_steering);
        let is_shown = self.outcome().is_some();
        let Some(Sitting { training, next_in }) = &mut self.sitting else { return };
        if is_thinking {
            training.spend(seconds);
        } else if is_shown && training.drill == Drill::Rush && !training.is_over() {
            next_in.get_or_insert(RUSH_INTERVAL);
        }
        *next_in = next_in.map(|left| left - seconds);
        let drawn = next_in.filter(|&left| left <= 0.0).and_then(|_| training.draw());
        if let Some(file) = drawn
            && let Some(sitting) = self.sitting.take()
        {
            let effects = std::mem::take(&mut self.effects);
            *self = Self { effects, ..Self::train(&records.store, file, sitting.training) };
        }
    }
}

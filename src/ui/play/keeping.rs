//! What is kept of a game: its replay, the player's progress, and a play-test's solution.

use super::{Play, Purpose};
use crate::realtime::{Driver, PlayerSlot};
use crate::rules::{Status, write_moves};
use crate::store::Best;
use crate::ui::shell::Shell;
use crate::words::{clip, grouped};

impl Play {
    /// A game in which a mod has failed would not play the same way again.
    pub(super) fn keep_replay(&mut self, shell: &mut Shell) {
        let is_due = self.result().is_some();
        self.is_recorded &= is_due;
        let is_sound = self
            .simulation
            .slots
            .iter()
            .all(|slot| slot.session.faults().is_empty() && !matches!(slot.driver, Driver::Line(_)));
        if is_due
            && is_sound
            && self.purpose != Purpose::Test
            && !std::mem::replace(&mut self.is_recorded, true)
        {
            let text = self
                .simulation
                .replay_text(self.rounds.iter().cloned().chain(self.simulation.round_record()).collect());
            if let Some(text) = shell.report(text) {
                shell.keep_replay(&format!("{} ({})", clip(self.level.name(), 40), self.outcome()), text);
            }
        }
    }

    /// What tells a replay from others of its level.
    fn outcome(&self) -> String {
        match self.result() {
            _ if self.is_versus() => format!("{}-{}", self.wins()[0], self.wins()[1]),
            Some(Status::Won) if self.is_puzzle() => t!("Solved").into(),
            _ if self.is_puzzle() => t!("Lost").into(),
            _ => t!("%{score} points", score = grouped(self.score())),
        }
    }

    pub(super) fn note_endings(&mut self, shell: &mut Shell) {
        for board in 0..self.endings.len() {
            let PlayerSlot { board_loop, session, .. } = &self.simulation.slots[board];
            let ending = board_loop
                .as_ref()
                .and_then(|board_loop| Some((board_loop.result()?, board_loop.state.score)));
            if std::mem::replace(&mut self.endings[board], ending) == ending {
                continue;
            }
            self.counts = self.is_fair_win(shell) && !self.was_shown;
            match (ending, session.record(), self.purpose) {
                (Some((Status::Won, _)), Some(record), Purpose::Test) if self.is_puzzle() && self.counts => {
                    let moves = write_moves(&record.line(), record.state.settings());
                    self.amendments.push(Box::new(move |level| level.boards[board].solution = moves));
                }
                (Some(_), ..) => self.keep_best(shell),
                (None, ..) => {}
            }
        }
    }

    /// Saves what this game has achieved. Scores under added mods are not kept, since a mod can pay anything.
    pub fn keep_best(&mut self, shell: &mut Shell) {
        let won = self.result() == Some(Status::Won);
        if self.purpose == Purpose::Test || self.is_versus() || self.was_shown || self.is_puzzle() && !won {
            return;
        }
        let mut best =
            Best { solved: won && self.is_fair_win(shell), hinted: self.was_hinted, ..Best::default() };
        if self.is_as_designed(shell) {
            best.frames = Some(self.slot().clock).filter(|_| won && !self.is_puzzle());
            for state in self.board_loops().map(|board_loop| &board_loop.state).filter(|state| state.turn > 0)
            {
                (best.score, best.chain) = (best.score.max(state.score), best.chain.max(state.best_chain));
            }
        }
        let saved = shell.progress.record(self.place(), best);
        shell.report(saved);
    }
}

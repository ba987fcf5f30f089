//! Decides and saves how a game has ended as soon as its last turn is resolved. Animation only shows it.

use super::near_miss::NearMiss;
use super::outcome::{Credit, Figures, Outcome};
use super::playthrough::{Playthrough, Purpose};
use super::records::Records;
use crate::play::realtime::PlayerSlot;
use crate::rules::{Loss, Mode, Status, write_moves};
use crate::store::{Activity, Best, HistoryEntry, Place};
use crate::text::words::{Named, clip, grouped};

/// The pieces that a game must last for its pace and its attack to mean anything.
pub(super) const FAIR_SAMPLE: usize = 20;

fn score_of(slot: &PlayerSlot) -> i64 {
    slot.session.record().map_or(0, |record| record.state.score)
}

impl Playthrough {
    /// How the game has ended, once that has been shown.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.attempt.outcome.as_ref().filter(|_| self.status_by(PlayerSlot::result).is_some())
    }

    /// A level ends when every board has, a puzzle as soon as one is lost, and a match when anyone has won it.
    fn status_by(&self, ending: fn(&PlayerSlot) -> Option<Status>) -> Option<Status> {
        if self.is_versus() {
            let is_lost = self.players() == [1 - self.champion()?];
            return Some(if is_lost { Status::Lost(Loss::ToppedOut) } else { Status::Won });
        }
        let endings: Vec<_> = self.simulation.slots.iter().map(ending).collect();
        let won = endings.contains(&Some(Status::Won)).then_some(Status::Won);
        let lost = endings.iter().flatten().copied().find(|&status| status != Status::Won);
        match (self.is_untimed(), endings.contains(&None)) {
            (true, true) => lost,
            (true, false) => lost.or(won),
            (false, true) => None,
            (false, false) => won.or(lost),
        }
    }

    pub(super) fn judge(&mut self, records: &mut Records) {
        if self.simulation.slots.iter().any(|slot| slot.session.is_busy()) {
            return;
        }
        let status = self.status_by(PlayerSlot::ending);
        let standing = |slot: &PlayerSlot| (slot.ending().or(status), score_of(slot));
        // At a time limit both boards have ended before the match has a winner.
        let standings: Vec<_> = self.simulation.slots.iter().map(standing).chain([(status, 0)]).collect();
        if std::mem::replace(&mut self.attempt.judged, standings) == self.attempt.judged {
            return;
        }
        if self.purpose == Purpose::Test && self.level.mode() == Mode::Puzzle {
            self.note_solutions(records);
        }
        self.attempt.outcome = status.map(|status| self.weigh(status, records));
        let is_recorded = std::mem::replace(&mut self.attempt.is_recorded, status.is_some());
        let Some(outcome) = self
            .attempt
            .outcome
            .clone()
            .filter(|_| self.purpose == Purpose::Game && !self.is_free_practice())
        else {
            return;
        };
        self.keep(outcome.achieved, records);
        if !is_recorded {
            self.count_daily_miss(&outcome, records);
            self.record(&outcome, records);
        }
    }

    fn count_daily_miss(&mut self, outcome: &Outcome, records: &mut Records) {
        let best = records.progress.best(&self.file);
        if self.place().day().is_some() && outcome.status != Status::Won && !best.solved {
            self.keep(Best { misses: best.misses.saturating_add(1), ..Best::default() }, records);
        }
    }

    fn weigh(&mut self, status: Status, records: &Records) -> Outcome {
        let (figures, credit, to_beat) = (self.figures(), self.credit(records), self.attempt.to_beat);
        let achieved = self.achievement(Some(status), credit);
        let is_new_best = match achieved.frames.filter(|_| self.is_race()) {
            Some(frames) => to_beat.frames.is_none_or(|best| frames < best),
            None => {
                self.level.mode() == Mode::Endless && !self.is_practice() && achieved.score > to_beat.score
            }
        };
        let lost =
            self.simulation.slots.iter().find(|slot| slot.ending().is_some_and(|end| end != Status::Won));
        let near_miss =
            lost.filter(|_| !self.is_versus()).and_then(|slot| NearMiss::of(slot.session.record()?));
        Outcome { status, figures, credit, to_beat, achieved, is_new_best, near_miss, replay: self.replay() }
    }

    /// The board that a result speaks of: the lone player's, the champion's, or the one that has scored most.
    pub fn main_board(&self) -> usize {
        let slots = &self.simulation.slots;
        match self.players()[..] {
            [only] if self.is_versus() => only,
            _ if self.is_versus() => self.champion().unwrap_or(0),
            _ => (0..slots.len()).rev().max_by_key(|&board| score_of(&slots[board])).unwrap_or(0),
        }
    }

    fn figures(&self) -> Figures {
        self.series.figures(&self.simulation, self.main_board())
    }

    fn credit(&self, records: &Records) -> Credit {
        if self.attempt.was_shown {
            Credit::Shown
        } else if self.level.contest != self.file.level.contest {
            Credit::Altered
        } else if self.is_as_designed(&records.store) {
            Credit::Full
        } else if self.only_scores_differ() {
            Credit::WinOnly
        } else {
            Credit::Altered
        }
    }

    /// What a game that ends so, or is given up, puts toward the player's bests.
    fn achievement(&self, status: Option<Status>, credit: Credit) -> Best {
        let is_won = status == Some(Status::Won);
        let is_nobodys = self.is_versus() && self.players().len() != 1;
        if self.purpose != Purpose::Game || is_nobodys || !is_won && (self.is_untimed() || self.is_race()) {
            return Best::default();
        }
        let solved = is_won && matches!(credit, Credit::Full | Credit::WinOnly);
        let hinted = solved && (self.was_hinted || self.attempt.to_beat.seen);
        let (mut best, figures) = (Best { solved, hinted, ..Best::default() }, self.figures());
        // A mod can pay anything, and an opening chain is not the player's.
        if credit == Credit::Full && figures.pieces > 0 {
            (best.score, best.chain) = (figures.score, figures.chain);
            best.frames = Some(figures.frames).filter(|_| is_won && !self.is_untimed());
            if status.is_some() && !self.is_untimed() && figures.pieces >= FAIR_SAMPLE {
                (best.pace, best.attack) = (figures.pace(), figures.attack());
            }
        }
        best
    }

    /// An endless game that is left keeps its score.
    pub(super) fn keep_unfinished(&mut self, records: &mut Records) {
        if self.attempt.outcome.is_none() && !self.is_versus() {
            self.keep(self.achievement(None, self.credit(records)), records);
        }
    }

    pub(super) fn keep(&mut self, achieved: Best, records: &mut Records) {
        if achieved != Best::default() && self.purpose == Purpose::Game {
            self.report(records.progress.record(&self.file, achieved));
        }
    }

    /// A game in which a mod has failed would not play the same way again.
    fn replay(&mut self) -> Option<String> {
        let is_sound = |slot: &PlayerSlot| !slot.session.is_flawed() && !slot.is_replayed();
        if self.purpose == Purpose::Test
            || self.is_free_practice()
            || !self.simulation.slots.iter().all(is_sound)
        {
            return None;
        }
        self.series.replay_text(&self.simulation).map_err(|problem| self.report(Err(problem))).ok()
    }

    fn record(&mut self, outcome: &Outcome, records: &mut Records) {
        // It tells a replay's file from others of its level.
        let result = match outcome.status {
            _ if self.is_versus() => format!("{}-{}", self.wins()[0], self.wins()[1]),
            Status::Won if self.is_untimed() => t!("Solved").into(),
            _ if self.is_untimed() => t!("Lost").into(),
            _ => t!("%{score} points", score = grouped(outcome.figures.score)),
        };
        let replay =
            outcome.replay.clone().map(|text| (format!("{} ({result})", clip(self.level.name(), 40)), text));
        self.report(records.keep_game(self.history_entry(outcome), replay));
    }

    fn history_entry(&self, outcome: &Outcome) -> HistoryEntry {
        let Figures { score, chain, chains, links, lines, pieces, sent, frames } = outcome.figures;
        let activity = match self.level.mode() {
            _ if self.is_untimed() => Activity::Puzzle,
            _ if self.is_race() => Activity::Race,
            Mode::Versus => Activity::Versus,
            _ => Activity::Solo,
        };
        let title = clip(self.level.name(), 80);
        let is_own = !self.is_versus() || self.players().len() == 1;
        HistoryEntry {
            level: if let Place::Bundled(name) = self.place() { name.clone() } else { title.clone() },
            title,
            rules: self.level.rules_of(self.level.sides()[self.main_board()]).name().into(),
            won: outcome.status == Status::Won,
            counts: is_own && outcome.credit == Credit::Full && *self.place() != Place::Nowhere,
            best_chain: chain,
            score,
            chains,
            links,
            lines,
            pieces,
            sent,
            frames,
            ..HistoryEntry::now(activity)
        }
    }

    /// Each board that a play-test has won fairly gives the draft its solution.
    fn note_solutions(&mut self, records: &Records) {
        if !matches!(self.credit(records), Credit::Full | Credit::WinOnly) {
            return;
        }
        for (board, slot) in self.simulation.slots.iter().enumerate() {
            if let Some(record) = slot.session.record().filter(|record| record.state.status == Status::Won) {
                let moves = write_moves(&record.line(), record.state.settings());
                self.amendments.push(Box::new(move |level| level.boards[board].solution = moves));
            }
        }
    }
}

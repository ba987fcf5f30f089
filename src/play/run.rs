//! A mod's run of many boards, which is kept at each new board and on leaving, and taken up again.

use std::sync::Arc;

use super::playthrough::{Playthrough, Purpose};
use super::records::Records;
use super::series::Series;
use crate::formats::replay::Replay;
use crate::rules::level::Level;
use crate::rules::{Mode, State};
use crate::store::SavedRun;
use crate::text::Problem;

/// What has been saved of this try.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kept {
    #[default]
    Nothing,
    /// With this many boards done, and offers waiting.
    At(usize, usize),
    /// As it was left in another sitting.
    Resumed(usize),
}

impl Playthrough {
    fn states(&self) -> impl Iterator<Item = &State> {
        self.simulation.slots.iter().filter_map(|slot| Some(&slot.session.record()?.state))
    }

    /// Whether leaving keeps the game, to go on with later.
    pub fn is_run(&self) -> bool {
        self.purpose == Purpose::Game
            && self.level.mode() == Mode::Endless
            && !self.is_practice()
            && self.states().any(|state| state.content().is_run)
    }

    /// Whether it is a run from another sitting, in which nothing has been played since.
    pub fn is_resumed(&self) -> bool {
        self.attempt.kept == Kept::Resumed(self.states().map(|state| state.turn).sum())
    }

    /// Goes on with the run that was left in this level, if there is one, under the mods that it had.
    pub(super) fn resume_run(&mut self, records: &Records) -> Result<(), Problem> {
        if self.level.mode() != Mode::Endless || self.is_practice() {
            return Ok(());
        }
        let Some(key) = records.progress.key(&self.file) else { return Ok(()) };
        let Some(saved) = records.store.saved_run(&key)? else { return Ok(()) };
        let Replay { level, mut rounds } =
            Replay::read(&records.store.runs_path().display().to_string(), &saved.replay)?;
        let round = rounds.swap_remove(0);
        if round.sides.len() != self.simulation.slots.len() {
            return Ok(());
        }
        self.level =
            Arc::new(Level { mods: level.mods, options: level.options, ..Level::clone(&self.level) });
        self.series = Series::new(&self.level, round.seed.clone());
        self.simulation = self.series.deal(&self.level, &self.scripts());
        self.simulation.resume_paused(&round, saved.frames);
        self.attempt.was_shown = saved.coached;
        self.attempt.kept = Kept::Resumed(round.sides.iter().map(|side| side.moves.len()).sum());
        Ok(())
    }

    /// Saves it after each board and each pick, so that a crash loses little, and forgets it once it is over.
    pub(super) fn tend_run(&mut self, records: &Records) {
        let Some(agenda) = self.states().next().map(|state| &state.agenda).filter(|_| self.is_run()) else {
            return;
        };
        let now = Kept::At(agenda.boards_done, agenda.offers.len());
        if self.attempt.outcome.is_some() {
            self.forget_run(records);
        } else if now != self.attempt.kept && !self.is_resumed() {
            self.keep_run(records);
        }
    }

    pub(super) fn keep_run(&mut self, records: &Records) {
        let is_sound = self.simulation.slots.iter().all(|slot| {
            slot.session.faults().is_empty() && slot.session.record().is_some_and(|it| it.cut_short.is_none())
        });
        // A failing mod must not cost the player the run that is on the disk.
        let is_wanted = self.is_run() && is_sound && self.attempt.outcome.is_none();
        let begun = self.states().find(|state| state.turn > 0).and(self.states().next());
        let Some((state, round)) = begun.zip(self.simulation.round_record()).filter(|_| is_wanted) else {
            return;
        };
        let kept = Kept::At(state.agenda.boards_done, state.agenda.offers.len());
        let level = Level { scripts: Default::default(), ..Level::clone(&self.level) };
        let text = Replay { level, rounds: vec![round] }.write(&self.catalog.settings(&self.level));
        let (frames, coached) = (self.slot().clock, self.attempt.was_shown);
        let saved = text.map(|replay| SavedRun { frames, coached, replay });
        self.report(saved.and_then(|saved| self.save_run(records, Some(saved))));
        self.attempt.kept = kept;
    }

    fn save_run(&self, records: &Records, run: Option<SavedRun>) -> Result<(), Problem> {
        records.progress.key(&self.file).map_or(Ok(()), |key| records.store.save_run(key, run))
    }

    pub(super) fn forget_run(&mut self, records: &Records) {
        if std::mem::take(&mut self.attempt.kept) != Kept::Nothing {
            self.report(self.save_run(records, None));
        }
    }
}

//! Gives a game's mods their saved data, and passes what they make of it on to the player's records.

use super::live_game::LiveGame;
use super::results::Records;
use crate::rules::saved::{SavedData, SavedTable};

/// While time passes in a game, its mods' data is written at most this often.
const SAVE_SECONDS: f64 = 3.0;

/// The mods' saved data in one attempt.
#[derive(Default)]
pub(super) struct SavedDataOfGame {
    /// Whether the game's changes last. Those of a play-test, a race or practice from a replay do not.
    is_lasting: bool,
    /// What the records held when the attempt began, by owner.
    stored: SavedData,
    /// What a recorded game started from, by mod. It takes the place of `stored`.
    recorded: Option<SavedData>,
    /// Each mod's data as it was last passed on. Only what changes after that is passed on again, so an undo
    /// takes a change back, and playing the moves again counts nothing twice.
    passed_on: SavedData,
    /// Whether the moves so far were played in an earlier sitting, which has passed their changes on.
    is_resuming: bool,
    /// The seconds since the oldest change that has not been written.
    unwritten_for: Option<f64>,
}

impl SavedDataOfGame {
    /// Starts from the player's records.
    pub fn lasting(stored: SavedData) -> Self {
        Self { is_lasting: true, stored, ..Self::default() }
    }

    /// Starts from what a replay holds, and leaves the records alone.
    pub fn of_replay(recorded: &SavedData) -> Self {
        Self { recorded: Some(recorded.clone()), ..Self::default() }
    }

    /// Goes on with a run that started from `recorded`.
    pub fn resume(&mut self, recorded: &SavedData) {
        self.recorded = Some(recorded.clone());
        self.is_resuming = true;
    }

    /// What the mod with this name and this owner starts from.
    pub fn start_of(&self, name: &str, owner: &str) -> SavedTable {
        let table = match &self.recorded {
            Some(recorded) => recorded.get(name),
            None => self.stored.get(owner),
        };
        table.cloned().unwrap_or_default()
    }
}

impl LiveGame {
    /// Lets the next attempt or round start from the records as they are now.
    pub(super) fn renew_saved_data(&mut self, records: &Records) {
        if self.mods.saved.is_lasting {
            let (stored, loaded) = records.mod_data.current();
            self.report(loaded);
            let unwritten_for = self.mods.saved.unwritten_for;
            self.mods.saved = SavedDataOfGame { unwritten_for, ..SavedDataOfGame::lasting(stored) };
        }
    }

    /// Passes the mods' changes on after this much time, and writes them if that is due.
    pub(super) fn keep_saved_data(&mut self, seconds: f64, records: &mut Records) {
        self.pass_on_saved_data(records);
        let Some(waited) = &mut self.mods.saved.unwritten_for else { return };
        *waited += seconds;
        if *waited >= SAVE_SECONDS || self.attempt.outcome.is_some() || !self.simulation.is_running() {
            self.write_saved_data(records);
        }
    }

    /// Passes the mods' changes on, and writes them now.
    pub(super) fn write_saved_data(&mut self, records: &mut Records) {
        self.pass_on_saved_data(records);
        if self.mods.saved.unwritten_for.take().is_some() {
            self.report(records.mod_data.save());
        }
    }

    /// The changes that count are those on the first board that a person plays.
    fn pass_on_saved_data(&mut self, records: &mut Records) {
        let saved = &mut self.mods.saved;
        let Some(slot) = self.simulation.slots.iter().find(|slot| slot.is_player()) else { return };
        let session = &slot.session;
        let Some(record) = session.record().filter(|_| saved.is_lasting && !session.is_busy()) else {
            return;
        };
        if std::mem::take(&mut saved.is_resuming) {
            saved.passed_on = record.saved.clone();
        }
        for script in &session.config().scripts {
            let (Some(now), Some(entry)) =
                (record.saved.get(&script.name), self.mods.catalog.get(&script.name))
            else {
                continue;
            };
            let before = saved.passed_on.get(&script.name).unwrap_or(&script.saved);
            if before == now {
                continue;
            }
            if saved.unwritten_for.is_none() {
                // A file that cannot be read is reported when it is written.
                drop(records.mod_data.load());
                saved.unwritten_for = Some(0.0);
            }
            records.mod_data.change(&entry.owner, before, now);
            saved.passed_on.insert(script.name.clone(), now.clone());
        }
    }
}

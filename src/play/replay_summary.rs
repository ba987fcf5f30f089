//! What the list of replays shows of each one: its result, its date and a picture.

use std::path::Path;
use std::time::Duration;

use jiff::civil::DateTime;

use super::results::Figures;
use crate::formats::replay::round_wins;
use crate::mods::game::{GameConfig, Session};
use crate::rules::{Overrides, Settings, State, Status};
use crate::store::{Input, ReplayFile, Store, played_at};
use crate::text::Problem;
use crate::text::words::{clock, grouped};

pub struct ReplaySummary {
    pub replay: ReplayFile,
    pub played_at: Option<DateTime>,
    /// The game that leads to its picture. `None` if its mods cannot be had.
    session: Option<Session>,
}

impl ReplaySummary {
    pub fn read(store: &Store, path: &Path) -> Result<Self, Problem> {
        let replay = Input::read(path)?.replay()?;
        let level = &replay.file.level;
        let round = &replay.rounds[replay.rounds.len() - 1];
        // A puzzle is known by how it starts, and any other game by how it ends.
        let moves = if level.mode().has_fixed_queue() { Vec::new() } else { round.sides[0].moves.clone() };
        let session = store.scripts_of(level, &replay.file.place).ok().map(|scripts| {
            let config = GameConfig::of_round(level, 0, round, &scripts);
            Session::new(config, moves)
        });
        Ok(Self { replay, played_at: played_at(path), session })
    }

    /// Takes in the picture, if it has come. Returns whether it is still to come.
    pub fn poll(&mut self) -> bool {
        let Some(session) = &mut self.session else { return false };
        session.poll(Duration::ZERO);
        session.is_busy()
    }

    /// The position by which the replay is recognized.
    pub fn picture(&self) -> Option<&State> {
        Some(&self.session.as_ref()?.record()?.state)
    }

    /// The settings of its first board. Those of its mods are among them once the picture has come.
    pub fn settings(&self) -> Settings {
        match self.picture() {
            Some(state) => *state.settings(),
            None => self.replay.file.level.settings_of(0, &Overrides::new()),
        }
    }

    /// The result in words, and whether it is a win for the player.
    pub fn result(&self) -> (String, bool) {
        let rounds = &self.replay.rounds;
        let sides = &rounds[0].sides;
        let is_won = sides.iter().all(|side| side.status == Status::Won.name());
        let level = &self.replay.file.level;
        if level.mode().has_rival() {
            let [left, right] = round_wins(rounds.iter().map(|round| round.winner));
            (format!("{left} : {right}"), left > right)
        } else if level.is_untimed() {
            let words = if is_won { t!("Solved") } else { t!("Lost") };
            (words.into(), is_won)
        } else if level.is_time_trial(&self.settings()) {
            let finished = sides.iter().filter(|side| side.status == Status::Won.name());
            match finished.map(|side| Figures::of_recorded(side).frames).min() {
                Some(frames) => (clock(frames), true),
                None => (t!("Not finished").into(), false),
            }
        } else {
            let score = sides.iter().map(|side| side.score).max().unwrap_or(0);
            (t!("%{score} points", score = grouped(score)), is_won)
        }
    }
}

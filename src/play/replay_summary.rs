//! What a list says of a replay.

use std::path::Path;
use std::time::Duration;

use jiff::civil::DateTime;

use crate::mods::game::{GameConfig, Session};
use crate::rules::{Mode, State, Status};
use crate::store::{Input, ReplayFile, Store, played_at};
use crate::text::Problem;
use crate::text::words::grouped;

pub struct ReplaySummary {
    pub replay: ReplayFile,
    pub played_at: Option<DateTime>,
    /// Plays the moves that lead to its picture. `None` if its mods cannot be had.
    session: Option<Session>,
}

impl ReplaySummary {
    pub fn read(store: &Store, path: &Path) -> Result<Self, Problem> {
        let replay = Input::read(path)?.replay()?;
        let (level, round) = (&replay.file.level, &replay.rounds[replay.rounds.len() - 1]);
        // A puzzle is known by how it starts, and any other game by how it ends.
        let moves = if level.mode() == Mode::Puzzle { Vec::new() } else { round.sides[0].moves.clone() };
        let session = store.scripts_of(level, &replay.file.place).ok().map(|scripts| {
            Session::new(
                GameConfig { level: level.clone(), board: 0, seed: round.seed.clone(), scripts },
                moves,
            )
        });
        Ok(Self { replay, played_at: played_at(path), session })
    }

    /// Says whether the picture is still to come.
    pub fn poll(&mut self) -> bool {
        self.session.as_mut().is_some_and(|session| {
            session.poll(Duration::ZERO);
            session.is_busy()
        })
    }

    pub fn picture(&self) -> Option<&State> {
        Some(&self.session.as_ref()?.record()?.state)
    }

    /// In words, and whether the first board won.
    pub fn result(&self) -> (String, bool) {
        let rounds = &self.replay.rounds;
        let sides = &rounds[0].sides;
        let is_won = sides.iter().all(|side| side.status == Status::Won.name());
        match self.replay.file.level.mode() {
            Mode::Versus => {
                let [left, right] =
                    [0, 1].map(|side| rounds.iter().filter(|round| round.winner == Some(side)).count());
                (format!("{left} : {right}"), left > right)
            }
            _ if self.replay.file.level.is_untimed() => {
                (if is_won { t!("Solved") } else { t!("Lost") }.into(), is_won)
            }
            Mode::Puzzle | Mode::Endless => {
                let score = sides.iter().map(|side| side.score).max().unwrap_or(0);
                (t!("%{score} points", score = grouped(score)), is_won)
            }
        }
    }
}

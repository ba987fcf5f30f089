//! Games as a player has them, with no window.

mod actions;
mod campaign;
mod daily;
mod hints;
mod looks;
mod matches;
mod practice;
mod rated;
mod results;

use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::play::realtime::BoardLoop;
use crate::rules::labels::parse_moves;
use crate::rules::level::Level;
use crate::store::{Best, Input, LevelFile, Progress, Store, files};

const KNOCK_ON: &str = "basics/03-knock-on";

struct Sitting {
    game: Playthrough,
    records: Records,
    home: TempDir,
}

fn bundled(name: &str) -> LevelFile {
    Input::find(Path::new(name)).unwrap().level().unwrap()
}

impl Sitting {
    fn at(name: &str) -> Self {
        Self::open(TempDir::new().unwrap(), bundled(name), &[])
    }

    fn of(level: &str) -> Self {
        let home = TempDir::new().unwrap();
        let path = home.path().join("levels/mine.toml");
        files::write(&path, level.as_bytes()).unwrap();
        Self::open(home, Input::read(&path).unwrap().level().unwrap(), &[])
    }

    fn open(home: TempDir, file: LevelFile, mods: &[&str]) -> Self {
        let mut records = Records::new(&Store::at(home.path()));
        records.progress.load().unwrap();
        let picks = Level { mods: mods.iter().map(|&name| name.into()).collect(), ..Level::blank("") };
        let mut game = Playthrough::new(&records, file, &picks, Vec::new());
        while game.catalog.poll() {}
        Self { game, records, home }
    }

    /// The same level after the program has been closed and opened.
    fn again(mut self) -> Self {
        self.update(Command::Leave);
        Self::open(self.home, self.game.file, &[])
    }

    fn update(&mut self, command: Command) {
        let effects = self.game.update(command, &mut self.records);
        assert!(!effects.iter().any(|effect| matches!(effect, Effect::Problem(_))), "{effects:?}");
    }

    /// Plays frames until `done`. The limit is only there to end a test that has failed.
    #[track_caller]
    fn until(&mut self, done: impl Fn(&Playthrough) -> bool) {
        for _ in 0..100_000 {
            if done(&self.game) {
                return;
            }
            self.game.advance(1.0 / 60.0, &mut self.records);
            if self.game.is_thinking() {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        panic!("it never happened");
    }

    /// Makes each move, and stops as soon as the last is resolved.
    fn place(&mut self, moves: &str) {
        for token in moves.split_whitespace() {
            self.until(|game| {
                !game.slot().session.is_busy() && game.board_loops().any(BoardLoop::is_steering)
            });
            let board_loop = self.game.simulation.slots[0].board_loop.as_mut().unwrap();
            board_loop.fix(parse_moves(token, board_loop.state.settings().width).unwrap()[0]);
            self.until(|game| game.board_loops().all(|board_loop| board_loop.wanted().is_none()));
        }
    }

    fn outcome(&mut self) -> Outcome {
        self.until(|game| game.outcome().is_some());
        self.game.outcome().unwrap().clone()
    }

    /// As the disk has it.
    fn best(&self) -> Best {
        let mut progress = Progress::new(&self.records.store);
        progress.load().unwrap();
        progress.best(&self.game.file)
    }

    fn replays(&self) -> usize {
        self.records.store.list_replays().len()
    }
}

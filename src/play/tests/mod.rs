//! Whole playthroughs, with no window.

mod actions;
mod answers;
mod campaign;
mod daily;
mod dialogue;
mod hints;
mod looks;
mod matches;
mod practice;
mod rated;
mod results;
mod runs;
mod saved_data;
mod time_trials;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::modes::{Endless, Practice, Rated, Run, Versus};
use super::*;
use crate::play::realtime::BoardLoop;
use crate::rules::labels::parse_moves;
use crate::rules::level::Level;
use crate::store::{Best, Input, LevelFile, Progress, Store, files};

const KNOCK_ON: &str = "basics/03-knock-on";

/// A playthrough, with a data folder of its own.
struct Player {
    play: Playthrough,
    records: Records,
    home: Rc<TempDir>,
}

fn write_level(path: &Path, text: &str) -> LevelFile {
    files::write(path, text.as_bytes()).unwrap();
    Input::read(path).unwrap().level().unwrap()
}

fn bundled(name: &str) -> LevelFile {
    Input::find(Path::new(name)).unwrap().level().unwrap()
}

/// Typed access to the mode that a test expects.
impl Playthrough {
    fn clue(&self) -> Option<(usize, Clue)> {
        self.hints.as_ref()?.clue(&self.game)
    }

    fn endless(&self) -> &Endless {
        if let GameMode::Endless(mode) = &self.mode { mode } else { panic!("it is not an endless game") }
    }

    fn versus(&self) -> &Versus {
        if let GameMode::Versus(mode) = &self.mode { mode } else { panic!("it is not a match") }
    }

    fn practice(&self) -> &Practice {
        if let GameMode::Practice(mode) = &self.mode { mode } else { panic!("it is not practice") }
    }

    fn as_rated(&self) -> &Rated {
        if let GameMode::Rated(mode) = &self.mode { mode } else { panic!("it is not a rated puzzle") }
    }

    fn run(&self) -> &Run {
        if let GameMode::Run(mode) = &self.mode { mode } else { panic!("it is not a run") }
    }
}

impl Player {
    fn at(name: &str) -> Self {
        Self::open(TempDir::new().unwrap(), bundled(name), &[])
    }

    fn of(level: &str) -> Self {
        let home = TempDir::new().unwrap();
        let file = write_level(&home.path().join("levels/mine.toml"), level);
        Self::open(home, file, &[])
    }

    fn open(home: impl Into<Rc<TempDir>>, file: LevelFile, mods: &[&str]) -> Self {
        let home = home.into();
        let mut records = Records::new(&Store::at(home.path()));
        records.progress.load().unwrap();
        let picks = Level { mods: mods.iter().map(|&name| name.into()).collect(), ..Level::blank("") };
        let mut play = Playthrough::new(&records, file, &picks, Vec::new());
        while play.game.mods.catalog.poll() {}
        Self { play, records, home }
    }

    /// The same level after the program has been closed and opened.
    fn again(mut self) -> Self {
        self.update(Command::Leave);
        Self::open(self.home, self.play.game.file, &[])
    }

    fn update(&mut self, command: Command) {
        let effects = self.play.update(command, &mut self.records);
        assert!(!effects.iter().any(|effect| matches!(effect, Effect::Problem(_))), "{effects:?}");
    }

    /// Plays one frame, and gives the background time to answer.
    fn frame(&mut self) {
        self.play.advance(1.0 / 60.0, &mut self.records);
        if self.play.is_busy() {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Plays frames until `done`. The limit is only there to end a test that has failed.
    #[track_caller]
    fn until(&mut self, done: impl Fn(&Playthrough) -> bool) {
        for _ in 0..100_000 {
            if done(&self.play) {
                return;
            }
            self.frame();
        }
        panic!("it never happened");
    }

    /// Makes each move, and stops as soon as the last is resolved.
    fn place(&mut self, moves: &str) {
        for token in moves.split_whitespace() {
            self.until(|play| {
                !play.game.slot().session.is_busy() && play.game.board_loops().any(BoardLoop::is_steering)
            });
            let board_loop = self.play.game.simulation.slots[0].board_loop.as_mut().unwrap();
            board_loop.commit_move(parse_moves(token, board_loop.state.settings().width).unwrap()[0]);
            self.until(|play| play.game.board_loops().all(|board_loop| board_loop.wanted().is_none()));
        }
    }

    /// Ticks a mod in the middle of the game, as the mods panel does.
    fn tick(&mut self, name: &str) {
        Arc::make_mut(&mut self.play.game.level).mods.push(name.into());
        self.play.apply_mods();
    }

    fn outcome(&mut self) -> Outcome {
        self.until(|play| play.outcome().is_some());
        self.play.outcome().unwrap().clone()
    }

    /// The level's bests, as the disk has them.
    fn best(&self) -> Best {
        let mut progress = Progress::new(&self.records.store);
        progress.load().unwrap();
        progress.best(&self.play.game.file)
    }

    fn replays(&self) -> usize {
        self.records.store.list_replays().len()
    }
}

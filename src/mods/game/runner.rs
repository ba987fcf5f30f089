//! An [`Engine`] on a thread of its own, so that no mod can hold up the caller.

use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use super::engine::Engine;
use super::{Failure, GameConfig, Record};
use crate::mods::lua::{Fault, Host, ModInfo, Script, Supervised};
use crate::rules::labels::parse_moves;
use crate::rules::{Move, State, Turn};

pub enum Report {
    Started(Record),
    Played(State, Turn),
}

/// Answers its start and each move with one report, or a failure.
pub struct Runner {
    moves: Sender<Move>,
    thread: Supervised<Result<Report, Failure>>,
}

impl Runner {
    pub fn start(config: GameConfig, so_far: Vec<Move>) -> Self {
        let (moves, to_play) = mpsc::channel();
        // A send fails only when nobody waits for it any more.
        let thread =
            Supervised::spawn(move |watchdog, reports| match Engine::start(&config, &so_far, &watchdog) {
                Err(failure) => drop(reports.send(Err(failure))),
                Ok((mut engine, record)) => {
                    drop(reports.send(Ok(Report::Started(record))));
                    for played in to_play {
                        drop(
                            reports
                                .send(engine.play(played).map(|(state, turn)| Report::Played(state, turn))),
                        );
                        // While the player thinks. If it fails, the next move meets that again.
                        drop(engine.forget_declined());
                    }
                }
            });
        Self { moves, thread }
    }

    pub fn play(&self, played: Move) {
        // If the thread has gone, `poll` says so.
        let _ = self.moves.send(played);
    }

    pub fn poll(&self, patience: Duration) -> Option<Result<Report, Failure>> {
        self.thread.poll(patience).map(|result| result?)
    }

    fn wait(&self) -> Result<Report, Failure> {
        self.thread.wait()?
    }
}

/// A game for a caller that can wait, and for which a failing mod is the end.
pub struct Game {
    runner: Result<Runner, Failure>,
    pub record: Record,
}

impl Game {
    pub fn start(config: GameConfig) -> Result<Self, Failure> {
        let runner = Runner::start(config, Vec::new());
        match runner.wait()? {
            Report::Started(record) => Ok(Self { runner: Ok(runner), record }),
            Report::Played(..) => unreachable!("no move has been sent"),
        }
    }

    pub fn play(&mut self, played: Move) -> Result<(), Failure> {
        let runner = self.runner.as_ref().map_err(Failure::clone)?;
        runner.play(played);
        match runner.wait() {
            Ok(Report::Played(state, turn)) => self.record.push(state, turn),
            Ok(Report::Started(_)) => unreachable!("a game starts once"),
            Err(illegal @ Failure::Move(_)) => return Err(illegal),
            Err(failure) => {
                self.runner = Err(failure.clone());
                return Err(failure);
            }
        }
        Ok(())
    }

    /// Plays moves written as tokens, up to the first that fails.
    pub fn play_text(&mut self, moves: &str) -> Result<(), Failure> {
        let moves = parse_moves(moves, self.record.state.settings().width).map_err(Failure::Move)?;
        moves.into_iter().try_for_each(|played| self.play(played))
    }
}

/// Runs a mod's file, with no game, to see what it declares.
pub fn inspect(script: Script) -> Supervised<Result<ModInfo, Fault>> {
    Supervised::spawn(move |watchdog, results| {
        drop(results.send(Host::default().load(&script, "", watchdog)))
    })
}

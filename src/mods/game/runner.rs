//! Runs an [`Engine`] as a job, so that no mod can hold up the caller.

use std::time::Duration;

use super::engine::Engine;
use super::{Failure, GameConfig, Record};
use crate::host::{Context, Job, Task};
use crate::rules::labels::parse_moves;
use crate::rules::{Move, State, Turn};

enum Request {
    /// Starts a game, and plays these moves.
    Start(GameConfig, Vec<Move>),
    Play(Move),
}

/// A [`Runner`]'s answer to its start or to a move.
pub enum Report {
    Started(Record),
    Played(State, Turn),
}

impl Task for Request {
    type Answer = Result<Report, Failure>;
    type State = Option<Engine>;

    fn run(self, engine: &mut Option<Engine>, context: &Context<Self::Answer>) {
        match self {
            Self::Start(config, moves) => match Engine::start(&config, &moves, context.watchdog()) {
                Ok((started, record)) => {
                    *engine = Some(started);
                    context.send(Ok(Report::Started(record)));
                }
                Err(failure) => context.send(Err(failure)),
            },
            Self::Play(played) => {
                let Some(engine) = engine else { return };
                context.send(engine.play(played).map(|(state, turn)| Report::Played(state, turn)));
                // This is done while the player thinks. If it fails, the next move meets that failure again.
                drop(engine.forget_declined());
            }
        }
    }
}

/// A game in a job. It answers its start and each move with one report, or a failure.
pub struct Runner(Job<Request>);

impl Runner {
    /// Starts a game in which `moves` have been played.
    pub fn start(config: GameConfig, moves: Vec<Move>) -> Self {
        Self(Job::start(Request::Start(config, moves)))
    }

    pub fn play(&self, played: Move) {
        self.0.send(Request::Play(played));
    }

    /// The next report, if it comes within `patience`.
    pub fn poll(&self, patience: Duration) -> Option<Result<Report, Failure>> {
        self.0.wait_for(patience).map(|answer| answer?)
    }

    fn wait(&self) -> Result<Report, Failure> {
        self.0.wait()?
    }
}

/// A game for a caller that can wait for each move. A mod that fails ends it.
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

//! Runs an [`Engine`] as a job, so that no mod can hold up the caller.

use std::time::Duration;

use super::engine::Engine;
use super::{Failure, GameConfig, Record};
use crate::host::{Context, Job, JobError, Task};
use crate::mods::lua::{OnDrawFault, find_slips, stuck_drawer};
use crate::rules::drawing::Aiming;
use crate::rules::labels::parse_moves;
use crate::rules::saved::SavedData;
use crate::rules::{Move, State, Turn};

#[derive(Serialize, Deserialize)]
enum Request {
    /// Starts a game, and plays these moves.
    Start(GameConfig, Vec<Move>),
    Play(Move),
    Redraw(Aiming),
}

/// A [`Runner`]'s answer to its start or to a move.
#[derive(Serialize, Deserialize)]
pub enum Report {
    Started(Record),
    Played(State, Turn, SavedData),
}

type Answer = Result<Report, Failure>;

/// What the job sends.
#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "each is moved once, and a box would cost every move")]
enum Reply {
    Answer(Answer),
    /// The result of [`Engine::redraw`].
    Drawn(Option<Turn>),
}

impl Task for Request {
    type Answer = Reply;
    type State = Option<Engine>;

    fn run(self, engine: &mut Option<Engine>, context: &Context<Reply>) {
        match self {
            Self::Start(config, moves) => match Engine::start(&config, &moves, context.watchdog()) {
                Ok((started, mut record)) => {
                    // This is left out of the engine, which searches start many times.
                    for (script, info) in config.scripts.iter().zip(&mut record.mods) {
                        info.warnings.extend(find_slips(script, &info.manifest));
                    }
                    *engine = Some(started);
                    context.send(Reply::Answer(Ok(Report::Started(record))));
                }
                Err(failure) => context.send(Reply::Answer(Err(failure))),
            },
            Self::Redraw(aiming) => {
                context.send(Reply::Drawn(engine.as_mut().and_then(|engine| engine.redraw(aiming).ok())));
            }
            Self::Play(played) => {
                let Some(engine) = engine else { return };
                let outcome = engine.play(played);
                context.send(Reply::Answer(
                    outcome.map(|(state, turn)| Report::Played(state, turn, engine.saved())),
                ));
                // This is done while the player thinks. If it fails, the next move meets that failure again.
                drop(engine.restart_if_spoiled());
            }
        }
    }
}

/// A game in a job. It answers its start and each move with one report, or a failure. A move may be sent only
/// after the last answer has been taken.
pub struct Runner {
    job: Job<Request>,
    config: GameConfig,
    /// The moves that have been played.
    moves: Vec<Move>,
    /// The move that has been sent and not yet answered.
    pending: Option<Move>,
    /// Whether a redraw has been asked for and not yet answered.
    pub is_drawing: bool,
    /// How the job has failed in a redraw. That is dealt with at the next move.
    failed_redraw: Option<JobError>,
}

impl Runner {
    /// Starts a game in which `moves` have been played.
    pub fn start(config: GameConfig, moves: Vec<Move>) -> Self {
        let job = Job::start(Request::Start(config.clone(), moves.clone()));
        Self { job, config, moves, pending: None, is_drawing: false, failed_redraw: None }
    }

    pub fn play(&mut self, played: Move) {
        self.pending = Some(played);
        self.job.send(Request::Play(played));
    }

    /// The next report, if it comes within `patience`.
    pub fn poll(&mut self, patience: Duration) -> Option<Answer> {
        let reply = match self.failed_redraw.take() {
            Some(error) => Err(error),
            None => self.job.wait_for(patience)?,
        };
        let is_late_drawing = matches!(reply, Ok(Reply::Drawn(_)));
        let answer = self.take_in(reply);
        if is_late_drawing { self.poll(patience) } else { answer }
    }

    /// Asks for a picture of the same position for another hand. No move may be pending.
    pub fn redraw(&mut self, aiming: Aiming) {
        if self.failed_redraw.is_none() {
            self.is_drawing = true;
            self.job.send(Request::Redraw(aiming));
        }
    }

    /// The answer to [`Self::redraw`], if it comes within `patience`. No move may be pending.
    pub fn poll_drawing(&mut self, patience: Duration) -> Option<Turn> {
        if !self.is_drawing {
            return None;
        }
        let reply = self.job.wait_for(patience)?;
        self.is_drawing = false;
        match reply {
            Ok(Reply::Drawn(turn)) => return turn,
            Ok(Reply::Answer(_)) => unreachable!("no move is pending"),
            Err(error) => self.failed_redraw = Some(error),
        }
        None
    }

    fn wait(&mut self) -> Answer {
        loop {
            if let Some(answer) = self.take_in(self.job.wait()) {
                return answer;
            }
        }
    }

    /// `None` if the answer is still to come: the job has been started again, or has sent a drawing that a move
    /// has overtaken.
    fn take_in(&mut self, reply: Result<Reply, JobError>) -> Option<Answer> {
        self.is_drawing = false;
        let mut answer = match reply {
            Ok(Reply::Answer(answer)) => answer,
            Ok(Reply::Drawn(_)) => return None,
            Err(error) if self.restart_without_stuck_draw(&error) => return None,
            Err(error) => Err(error.into()),
        };
        if let Ok(Report::Started(record)) = &answer {
            self.moves = record.moves();
            // The job was started again in the middle of a move, and the caller is waiting for that move.
            if let (Some(_), Some(turn)) = (self.pending.take(), record.turns.last()) {
                answer = Ok(Report::Played(record.state.clone(), turn.clone(), record.saved.clone()));
            }
        }
        if let (Some(played), Ok(_)) = (self.pending.take(), &answer) {
            self.moves.push(played);
        }
        Some(answer)
    }

    /// If the error is that a mod's `draw` is stuck, goes on in a new job that does not call it.
    fn restart_without_stuck_draw(&mut self, error: &JobError) -> bool {
        let mut has_found_it = false;
        for script in &mut self.config.scripts {
            if stuck_drawer(error) == Some(&script.name) && script.on_draw_fault == OnDrawFault::Warn {
                script.on_draw_fault = OnDrawFault::Skip(error.problem.clone());
                has_found_it = true;
            }
        }
        if has_found_it {
            let moves = self.moves.iter().copied().chain(self.pending).collect();
            self.job = Job::start(Request::Start(self.config.clone(), moves));
        }
        has_found_it
    }
}

/// A game for a caller that can wait for each move. A mod that fails ends it.
pub struct Game {
    runner: Result<Runner, Failure>,
    pub record: Record,
}

impl Game {
    pub fn start(config: GameConfig) -> Result<Self, Failure> {
        let mut runner = Runner::start(config, Vec::new());
        match runner.wait()? {
            Report::Started(record) => Ok(Self { runner: Ok(runner), record }),
            Report::Played(..) => unreachable!("no move has been sent"),
        }
    }

    pub fn play(&mut self, played: Move) -> Result<(), Failure> {
        let runner = self.runner.as_mut().map_err(|failure| failure.clone())?;
        runner.play(played);
        match runner.wait() {
            Ok(Report::Played(state, turn, saved)) => self.record.push(state, turn, saved),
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

//! The CPU on a thread of its own, with its own copy of a game's mods.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use crate::game::{GameConfig, Position, Record, Session, Stepper};
use crate::rules::{Hook, Move, State, Turn};
use crate::script::{Supervised, Watchdog};
use crate::search::cpu::{self, Cpu, Observation, Style};

/// What it takes to play one turn again, in Lua instructions or their like.
const REPLAYED_TURN: u64 = 100;

/// Says what the CPU would play. Keep one for a whole game: it remembers what it has learned of the mods.
pub struct Adviser {
    style: &'static Style,
    worker: Option<Worker>,
    /// The game that the worker is for.
    config: Option<GameConfig>,
    /// The latest question, until it has been answered.
    asked: Option<Observation>,
}

impl Default for Adviser {
    /// The strongest.
    fn default() -> Self {
        Self::new(Style::strongest())
    }
}

impl Adviser {
    pub fn new(style: &'static Style) -> Self {
        Self { style, worker: None, config: None, asked: None }
    }

    /// Starts to think about where a game that is played alone stands.
    pub fn ask_about(&mut self, session: &Session) {
        if let Some(record) = session.record() {
            self.ask(session.config(), record, Observation::of(&record.state, ""));
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.asked.is_some()
    }

    /// Starts to think about the position after `record`, in place of any other.
    pub fn ask(&mut self, config: &GameConfig, record: &Record, observation: Observation) {
        let mut config = config.clone();
        // A mod that has failed is no longer part of the game.
        config.scripts.retain(|script| record.mods.iter().any(|info| info.name == script.name));
        let moves = if config.scripts.is_empty() { Vec::new() } else { record.moves() };
        if self.config.as_ref() != Some(&config) {
            self.worker = Some(Worker::start(self.style, Some(config.clone())));
            self.config = Some(config);
        }
        self.worker.iter_mut().for_each(|worker| worker.ask(moves.clone(), observation.clone()));
        self.asked = Some(observation);
    }

    /// Every legal move, best first, if the answer comes within `patience`. It is given once.
    pub fn poll(&mut self, patience: Duration) -> Option<Vec<Move>> {
        let worker = self.worker.as_mut().filter(|_| self.asked.is_some())?;
        loop {
            match worker.answers.poll(patience)? {
                Ok(_) if worker.unanswered > 1 => worker.unanswered -= 1,
                Ok(moves) => {
                    (worker.unanswered, self.asked) = (0, None);
                    return Some(moves);
                }
                // A mod has got stuck in a move that was only imagined, so from now on it plans without them.
                Err(_) if worker.has_mods => {
                    *worker = Worker::start(self.style, None);
                    worker.ask(Vec::new(), self.asked.clone()?);
                }
                Err(_) => return self.asked.take().map(|observation| observation.game.moves()),
            }
        }
    }

    /// The answer to the latest question, however long it takes.
    pub fn wait(&mut self) -> Vec<Move> {
        while self.is_thinking() {
            if let Some(moves) = self.poll(Duration::from_millis(20)) {
                return moves;
            }
        }
        Vec::new()
    }
}

/// It thinks about every question in order, wanted or not, so that its memory never depends on timing.
struct Worker {
    questions: Sender<(Vec<Move>, Observation)>,
    answers: Supervised<Vec<Move>>,
    unanswered: usize,
    has_mods: bool,
}

impl Worker {
    fn start(style: &'static Style, config: Option<GameConfig>) -> Self {
        let config = config.filter(|config| !config.scripts.is_empty());
        let (has_mods, (questions, asked)) = (config.is_some(), mpsc::channel::<(Vec<Move>, Observation)>());
        let answers = Supervised::spawn(move |watchdog, answers| {
            let (mut cpu, mut mods) = (Cpu::new(style), None);
            for (moves, observation) in asked.into_iter().take_while(|_| !watchdog.is_abandoned()) {
                mods = config.as_ref().and_then(|config| Mods::after(mods.take(), moves, config, &watchdog));
                let stepper = mods.as_mut().map(|mods| mods as &mut dyn cpu::Stepper);
                // A send fails only when nobody waits for it any more.
                drop(answers.send(cpu.think(&observation, stepper)));
            }
        });
        Self { questions, answers, unanswered: 0, has_mods }
    }

    fn ask(&mut self, moves: Vec<Move>, observation: Observation) {
        // If the thread has gone, a poll says so.
        drop(self.questions.send((moves, observation)));
        self.unanswered += 1;
    }
}

/// A game's mods, kept in step with it.
struct Mods {
    stepper: Stepper,
    moves: Vec<Move>,
    /// After the game's moves.
    now: Position,
    /// Those that the CPU has come to while it thinks about this move, by the numbers that it knows them by.
    imagined: Vec<Position>,
    /// The turns that have been played again for mods whose state cannot be captured.
    replayed: u64,
}

impl Mods {
    /// Goes on from `earlier` if the game has. `None` if a mod fails on the way.
    fn after(
        earlier: Option<Self>,
        moves: Vec<Move>,
        config: &GameConfig,
        watchdog: &Arc<Watchdog>,
    ) -> Option<Self> {
        let (stepper, now) = match earlier.filter(|earlier| moves.starts_with(&earlier.moves)) {
            Some(Self { mut stepper, moves: known, now, .. }) => {
                let play = |position, &played| Some(stepper.play(&position, played).ok()?.0);
                let now = moves[known.len()..].iter().try_fold(now, play)?;
                (stepper, now)
            }
            None => Stepper::start(config, &moves, watchdog).ok()?,
        };
        Some(Self { stepper, moves, now, imagined: Vec::new(), replayed: 0 })
    }

    fn number(&mut self, position: Position) -> cpu::ModState {
        self.imagined.push(position);
        cpu::ModState(self.imagined.len() - 1)
    }
}

impl cpu::Stepper for Mods {
    fn listens_to(&self, hook: Hook) -> bool {
        self.stepper.listens_to(hook)
    }

    fn reseeded(&mut self, seed: u64) -> Option<cpu::ModState> {
        let position = self.stepper.reseed(&self.now, seed).ok()?;
        Some(self.number(position))
    }

    fn play(
        &mut self,
        state: &State,
        mods: cpu::ModState,
        played: Move,
    ) -> Option<(State, cpu::ModState, Turn)> {
        self.replayed += self.stepper.slowness().map_or(0, |_| self.moves.len() as u64);
        let (position, turn) =
            self.stepper.play(&self.imagined[mods.0].with_state(state.clone()), played).ok()?;
        Some((position.state.clone(), self.number(position), turn))
    }

    fn instructions(&self) -> u64 {
        self.stepper.instructions() + self.replayed * REPLAYED_TURN
    }
}

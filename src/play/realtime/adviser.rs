//! The CPU on a thread of its own, with its own copy of a game's mods.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use crate::ai::cpu::{Cpu, GameMods, Observation, Style};
use crate::host::Watchdog;
use crate::mods::game::{GameConfig, Position, Record, Session, Stepper};
use crate::mods::lua::Supervised;
use crate::rules::Move;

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
        // A mod that has failed is no longer part of the game, and one that only changes looks never was.
        config
            .scripts
            .retain(|script| record.mods.iter().any(|info| info.name == script.name && !info.only_looks));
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
            for (moves, observation) in asked.into_iter().take_while(|_| !watchdog.is_canceled()) {
                mods = config.as_ref().and_then(|config| Mods::after(mods.take(), moves, config, &watchdog));
                let mods = mods.as_mut().map(|mods| GameMods { stepper: &mut mods.stepper, now: &mods.now });
                // A send fails only when nobody waits for it any more.
                drop(answers.send(cpu.think(&observation, mods)));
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
        Some(Self { stepper, moves, now })
    }
}

//! The CPU as a job, with its own copy of a game's mods.

use std::sync::Arc;
use std::time::Duration;

use super::{Cpu, GameMods, Observation, Style};
use crate::host::{Context, Job, Task, Watchdog};
use crate::mods::game::{GameConfig, Position, Record, Session, Stepper};
use crate::mods::lua::{Fault, Script};
use crate::rules::Move;

/// Says what the CPU would play. Keep one for a whole game, since it remembers what it has learned of the mods.
pub struct Adviser {
    style: &'static Style,
    job: Option<Job<Question>>,
    /// The game that the job is for.
    config: Option<GameConfig>,
    /// Whether the job runs the game's mods. It stops doing so once one of them has got stuck.
    runs_mods: bool,
    /// How many questions the job has not answered yet. Only the answer to the last one is wanted.
    unanswered: usize,
    /// The last question, until it has been answered.
    asked: Option<Observation>,
    trial_fault: Option<Fault>,
}

impl Default for Adviser {
    /// An adviser of the greatest strength.
    fn default() -> Self {
        Self::new(Style::strongest())
    }
}

impl Adviser {
    pub fn new(style: &'static Style) -> Self {
        Self {
            style,
            job: None,
            config: None,
            runs_mods: false,
            unanswered: 0,
            asked: None,
            trial_fault: None,
        }
    }

    /// Starts to think about the present position of a game with no opponent.
    pub fn ask_about(&mut self, session: &Session) {
        if let Some(record) = session.record() {
            self.ask(session.config(), record, Observation::of(&record.state, ""));
        }
    }

    /// Starts to think about the position after `record`. An answer to an earlier question is no longer given.
    pub fn ask(&mut self, config: &GameConfig, record: &Record, observation: Observation) {
        // A mod that has failed is no longer part of the game, and one that only changes looks never was.
        let is_in_the_game =
            |script: &Script| record.mods.iter().any(|info| info.name == script.name && !info.only_looks);
        let mut config = config.clone();
        config.scripts.retain(is_in_the_game);
        if self.config.as_ref() != Some(&config) {
            self.job = None;
            self.runs_mods = !config.scripts.is_empty();
            self.config = Some(config.clone());
        }
        let modded_game = self.runs_mods.then(|| (config, record.moves()));
        self.send(modded_game, observation);
    }

    fn send(&mut self, modded_game: Option<(GameConfig, Vec<Move>)>, observation: Observation) {
        self.asked = Some(observation.clone());
        let question = Question { style_number: self.style.number(), modded_game, observation };
        self.unanswered = if self.job.is_some() { self.unanswered + 1 } else { 1 };
        Job::send_or_start(&mut self.job, question);
    }

    pub fn is_thinking(&self) -> bool {
        self.asked.is_some()
    }

    /// The first error of a mod in a move that the CPU only tried. The CPU avoids such moves, and plays on.
    pub fn trial_fault(&self) -> Option<&Fault> {
        self.trial_fault.as_ref()
    }

    /// Every legal move, best first, if the answer comes within `patience`. The answer is given only once.
    pub fn poll(&mut self, patience: Duration) -> Option<Vec<Move>> {
        while self.is_thinking() {
            match self.job.as_ref()?.wait_for(patience)? {
                Ok(Advice { moves, fault }) => {
                    self.trial_fault = self.trial_fault.take().or(fault);
                    self.unanswered -= 1;
                    if self.unanswered == 0 {
                        self.asked = None;
                        return Some(moves);
                    }
                }
                Err(error) => {
                    self.trial_fault.get_or_insert(error.into());
                    self.job = None;
                    let observation = self.asked.take()?;
                    if !self.runs_mods {
                        return Some(observation.game.moves());
                    }
                    // A mod has got stuck in a move that was only tried, so the CPU plans without mods from now on.
                    self.runs_mods = false;
                    self.send(None, observation);
                }
            }
        }
        None
    }

    /// Waits for the answer to the last question.
    #[cfg(any(test, feature = "bench"))]
    pub fn wait(&mut self) -> Vec<Move> {
        while self.is_thinking() {
            if let Some(moves) = self.poll(Duration::from_millis(20)) {
                return moves;
            }
        }
        Vec::new()
    }
}

/// Asks for the best moves in one position.
///
/// The job thinks about every question, wanted or not, so that the CPU's memory never depends on timing.
#[derive(Serialize, Deserialize)]
struct Question {
    style_number: usize,
    /// The game and its moves so far, if it has mods for the CPU to run.
    modded_game: Option<(GameConfig, Vec<Move>)>,
    observation: Observation,
}

#[derive(Serialize, Deserialize)]
struct Advice {
    /// Every legal move, best first.
    moves: Vec<Move>,
    /// The first error of a mod in a move that was tried.
    fault: Option<Fault>,
}

/// What the job keeps from one question to the next.
#[derive(Default)]
struct Memory {
    cpu: Option<Cpu>,
    mods: Option<FollowedMods>,
}

impl Task for Question {
    type Answer = Advice;
    type State = Memory;

    fn run(self, memory: &mut Memory, context: &Context<Advice>) {
        if let Some((config, moves)) = self.modded_game {
            memory.mods = FollowedMods::after(memory.mods.take(), &config, moves, context.watchdog());
        }
        let cpu = memory.cpu.get_or_insert_with(|| Cpu::new(Style::numbered(self.style_number)));
        let mods = memory.mods.as_mut().and_then(|mods| GameMods::of(&mut mods.stepper, &mods.now));
        let moves = cpu.think(&self.observation, mods);
        context.send(Advice { moves, fault: cpu.take_fault() });
    }
}

/// A copy of a game's mods, which is kept in step with the game.
struct FollowedMods {
    stepper: Stepper,
    moves: Vec<Move>,
    /// The position after `moves`.
    now: Position,
}

impl FollowedMods {
    /// The mods after `moves`. It goes on from `earlier` if the game has done so. `None` if a mod fails on the way.
    fn after(
        earlier: Option<Self>,
        config: &GameConfig,
        moves: Vec<Move>,
        watchdog: &Arc<Watchdog>,
    ) -> Option<Self> {
        let Some(mut mods) = earlier.filter(|earlier| moves.starts_with(&earlier.moves)) else {
            let (stepper, now) = Stepper::start(config, &moves, watchdog).ok()?;
            return Some(Self { stepper, moves, now });
        };
        for &played in &moves[mods.moves.len()..] {
            (mods.now, _) = mods.stepper.play(&mods.now, played).ok()?;
        }
        mods.moves = moves;
        Some(mods)
    }
}

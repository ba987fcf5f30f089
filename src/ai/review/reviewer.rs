//! One thread's share of a review.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::mistake::{Comparison, Mistake};
use super::standing::{Measure, Outcome};
use super::ways::{self, Way};
use super::{Blame, JudgedMove, is_chosen};
use crate::ai::cpu::{Cpu, CpuStepper, Judgment, Observation, Style};
use crate::ai::solver::{Advice, Hint};
use crate::formats::replay::{MAX_FRAMES, Round};
use crate::host::Watchdog;
use crate::mods::game::{Failure, GameConfig, Position, Stepper};
use crate::play::realtime::Simulation;
use crate::rules::level::Level;
use crate::rules::{Mode, Move, Status};
use crate::text::Problem;

/// How long the solver may look for the move that lost a puzzle.
const SOLVER_TIME: Duration = Duration::from_secs(10);

/// About what a person takes.
const FRAMES_A_PIECE: u32 = 90;

/// The moves that one thread judges: the one with this index, and then every so many.
#[derive(Clone, Copy)]
pub struct Share {
    pub first: usize,
    pub every: usize,
}

/// The last position of a puzzle that could be won, by the moves before it, and the line that wins it.
type LastChance = Option<(usize, Vec<Move>)>;

/// What the threads share.
pub struct Job {
    config: GameConfig,
    round: Round,
    side: usize,
    last_chance: OnceLock<Result<LastChance, Failure>>,
}

impl Job {
    pub fn new(config: GameConfig, round: Round, side: usize) -> Self {
        Self { config, round, side, last_chance: OnceLock::new() }
    }

    fn moves(&self) -> &[Move] {
        &self.round.sides[self.side].moves
    }

    pub fn work(
        &self,
        share: Share,
        watchdog: &Arc<Watchdog>,
        send: impl Fn(JudgedMove),
    ) -> Result<(), Failure> {
        let (stepper, mut position) = Stepper::start(&self.config, &[], watchdog)?;
        let GameConfig { level, scripts, .. } = &self.config;
        let mut replay =
            (level.mode() == Mode::Versus).then(|| Simulation::replaying(level, scripts, &self.round));
        replay.iter_mut().for_each(|simulation| simulation.is_unseen = true);
        let mut reviewer =
            Reviewer { job: self, watchdog, stepper, cpu: Cpu::new(Style::strongest()), replay };
        let mut chosen = 0;
        for &played in self.moves().iter().take_while(|_| !watchdog.is_canceled()) {
            let (after, turn) = reviewer.stepper.play(&position, played)?;
            if is_chosen(played) && chosen % share.every == share.first {
                let outcome = Outcome::of(&mut reviewer.stepper, after.clone(), turn);
                let (played, standing, blame) =
                    (outcome.played, outcome.standing, reviewer.blame(&position, outcome)?);
                send(JudgedMove { number: chosen + 1, before: position.state, played, standing, blame });
            }
            (position, chosen) = (after, chosen + usize::from(is_chosen(played)));
        }
        Ok(())
    }

    fn find_last_chance(&self, watchdog: &Watchdog) -> Result<LastChance, Failure> {
        if self.round.sides[self.side].status == Status::Won.name() {
            return Ok(None);
        }
        let (mut hint, start) = (Hint::start(self.config.clone(), self.moves().to_vec()), Instant::now());
        while start.elapsed() < SOLVER_TIME && !watchdog.is_canceled() {
            match hint.poll()? {
                Some(Advice::Way { undo: undo @ 1.., line }) => {
                    let chosen = (0..self.moves().len()).rev().filter(|&turn| is_chosen(self.moves()[turn]));
                    return Ok(chosen.take(undo).last().map(|turn| (turn, line)));
                }
                Some(_) => return Ok(None),
                None => std::thread::sleep(Duration::from_millis(2)),
            }
        }
        let cause = t!("this puzzle is too long for the solver to find the move that lost it");
        Err(Failure::Level(Problem::in_file(&self.config.level.origin.file, cause)))
    }
}

struct Reviewer<'a> {
    job: &'a Job,
    watchdog: &'a Arc<Watchdog>,
    stepper: Stepper,
    cpu: Cpu,
    /// In versus, for what the other board was doing.
    replay: Option<Simulation>,
}

impl Reviewer<'_> {
    fn blame(&mut self, before: &Position, played: Outcome) -> Result<Option<Blame>, Failure> {
        let level = &self.job.config.level;
        if level.mode() == Mode::Puzzle && !level.goals.is_empty() {
            self.blame_by_solver(before)
        } else {
            Ok(self.blame_by_cpu(before, played))
        }
    }

    /// In a puzzle only one move is wrong: the one after which it could not be won.
    fn blame_by_solver(&self, before: &Position) -> Result<Option<Blame>, Failure> {
        let Job { config, last_chance, .. } = self.job;
        let last_chance = last_chance.get_or_init(|| self.job.find_last_chance(self.watchdog)).clone()?;
        Ok(last_chance.filter(|(turn, _)| *turn == before.state.turn).and_then(|(turn, line)| {
            let level = Level {
                boards: vec![config.level.boards[config.board].clone()],
                ..Level::clone(&config.level)
            };
            let config = GameConfig { level: Arc::new(level.clone()), board: 0, ..config.clone() };
            let lines = [self.job.moves().to_vec(), [&self.job.moves()[..turn], &line].concat()];
            let ways = lines.map(|line| Way { config: config.clone(), line });
            Some(Blame {
                best: *line.first()?,
                loss: Judgment::FATAL,
                mistake: Mistake::LostThePuzzle,
                ways,
                puzzle: Some(level),
            })
        }))
    }

    fn blame_by_cpu(&mut self, before: &Position, played: Outcome) -> Option<Blame> {
        let observation = self.observe(before);
        let mut mods = CpuStepper::new(&mut self.stepper, before);
        let has_mods = !self.job.config.scripts.is_empty();
        let Judgment { best, loss } =
            self.cpu.judge(&observation, has_mods.then_some(&mut mods), played.played)?;
        let (after, turn) = self.stepper.play(before, best).ok()?;
        let comparison = Comparison {
            held: Measure::of(before.state.settings().rules).trigger(&mut self.stepper, before),
            best: Outcome::of(&mut self.stepper, after, turn),
            played,
            is_under_attack: observation.rival.is_some_and(|rival| rival.incoming > 0),
        };
        let (loss, mistake) = (comparison.cost(loss)?, comparison.mistake()?);
        let sequel = &self.job.moves()[before.state.turn + 1..];
        let mut author =
            ways::Author { config: &self.job.config, before, stepper: &mut self.stepper, cpu: &mut self.cpu };
        let (ways, puzzle) = author.write(&comparison, sequel, self.watchdog);
        Some(Blame { best, loss, mistake, ways, puzzle })
    }

    /// What the player saw as the piece came into their hands.
    fn observe(&mut self, before: &Position) -> Observation {
        let (side, turn) = (self.job.side, before.state.turn);
        let in_the_match = self.replay.as_mut().and_then(|simulation| {
            let has_piece = |simulation: &Simulation| {
                simulation.slots[side]
                    .board_loop
                    .as_ref()
                    .is_some_and(|it| it.is_ready() && it.state.turn >= turn)
            };
            while !has_piece(simulation) {
                simulation.roll().ok().filter(|()| !simulation.is_over() && simulation.frame < MAX_FRAMES)?;
            }
            simulation
                .round
                .as_ref()?
                .observation(&simulation.slots, side, FRAMES_A_PIECE)
                .filter(|seen| seen.game.turn == turn)
        });
        // Its dice are not those of any CPU that may have played the game.
        let alone = Observation::of(&before.state, "review");
        match in_the_match {
            Some(Observation { target, rival, .. }) => Observation { target, rival, ..alone },
            None => alone,
        }
    }
}

//! A mistake's position as small levels of its own: to watch both ways, and to try again.

use std::sync::Arc;

use super::mistake::Comparison;
use super::standing::{Measure, Outcome};
use crate::ai::cpu::{Cpu, CpuStepper, Observation};
use crate::host::Watchdog;
use crate::mods::game::{Engine, GameConfig, Position, Stepper};
use crate::rules::level::Level;
use crate::rules::{Count, Filter, Goal, GoalKind, Mode, Move, State, Status, Step, write_moves};

/// The most tetrominoes that the two ways are followed for.
const MOST_PIECES: usize = 10;

/// The fewest links, or lines, that make a puzzle.
const SMALLEST_GOAL: usize = 2;

/// A puzzle's game, and the moves to show in it.
pub struct Way {
    pub config: GameConfig,
    pub line: Vec<Move>,
}

/// Some moves from the position, the steps that they play, and the links or lines that they come to.
struct Line {
    queue: Vec<Step>,
    moves: Vec<Move>,
    reached: usize,
}

pub struct Author<'a> {
    pub config: &'a GameConfig,
    pub before: &'a Position,
    pub stepper: &'a mut Stepper,
    pub cpu: &'a mut Cpu,
}

impl Author<'_> {
    /// The player's way and the CPU's, and a puzzle that asks for what only the CPU's comes to. `sequel` is
    /// the rest of the game.
    pub fn write(
        &mut self,
        comparison: &Comparison,
        sequel: &[Move],
        watchdog: &Arc<Watchdog>,
    ) -> ([Way; 2], Option<Level>) {
        let Comparison { played, best, .. } = comparison;
        let (kind, [own, better]) = match Measure::of(self.before.state.settings().rules) {
            Measure::Chain => (GoalKind::Chain, [played, best].map(|outcome| self.with_trigger(outcome))),
            Measure::Room => (GoalKind::TotalLines, self.side_by_side(comparison, sequel)),
        };
        let is_better = better.reached > own.reached && better.reached >= SMALLEST_GOAL;
        let puzzle = is_better.then(|| self.puzzle(kind, &better, watchdog)).flatten();
        let ways = [own, better].map(|Line { mut queue, moves, .. }| {
            // Pieces to spare keep the board from ending as lost.
            let state = &self.before.state;
            queue.extend((1..=2).filter_map(|ahead| state.step(state.next + ahead)).filter(Step::is_piece));
            Way { config: self.game(queue, Vec::new()), line: moves }
        });
        (ways, puzzle)
    }

    /// The move, and then the pairs that set off what it has built.
    fn with_trigger(&self, outcome: &Outcome) -> Line {
        let queue = self.before.state.next_step().into_iter().collect();
        let mut line = Line { queue, moves: vec![outcome.played], reached: outcome.fired() };
        if let Some(trigger) = outcome.trigger.filter(|trigger| trigger.links > line.reached) {
            line.queue.extend(vec![trigger.step(); trigger.pairs]);
            line.moves.extend(vec![trigger.played(); trigger.pairs]);
            line.reached = trigger.links;
        }
        line
    }

    /// The game as it went and as the CPU would have played it, until the CPU has cleared more.
    fn side_by_side(&mut self, Comparison { played, best, .. }: &Comparison, sequel: &[Move]) -> [Line; 2] {
        let mut ways = [played, best].map(|first| {
            let mut line = Line { queue: Vec::new(), moves: Vec::new(), reached: 0 };
            self.extend(&mut line, &self.before.state, first.played, &first.after.state);
            (line, first.after.clone())
        });
        // An opponent's garbage has no place in a puzzle.
        let mut sequel = sequel.iter().copied().take_while(|played| played.frame().is_some());
        for _ in 1..MOST_PIECES {
            if ways[1].0.reached > ways[0].0.reached.max(SMALLEST_GOAL - 1) {
                break;
            }
            let moves = [sequel.next(), self.next_move(&ways[1].1)];
            for ((line, position), played) in ways.iter_mut().zip(moves) {
                if let Some((after, turn)) =
                    played.and_then(|played| self.stepper.play(position, played).ok())
                {
                    self.extend(line, &position.state, turn.usual.unwrap_or(Move::Garbage), &after.state);
                    *position = after;
                }
            }
        }
        ways.map(|(line, _)| line)
    }

    fn next_move(&mut self, position: &Position) -> Option<Move> {
        let (mut mods, has_mods) = (CpuStepper::new(self.stepper, position), !self.config.scripts.is_empty());
        self.cpu.glance(&Observation::of(&position.state, "review"), has_mods.then_some(&mut mods))
    }

    fn extend(&self, line: &mut Line, from: &State, played: Move, to: &State) {
        let lines = |state: &State| state.family_state.streak().lines;
        line.queue.extend((from.next..to.next).filter_map(|number| from.step(number)));
        line.moves.push(played);
        line.reached = lines(to) - lines(&self.before.state);
    }

    fn game(&self, queue: Vec<Step>, goals: Vec<Goal>) -> GameConfig {
        let mut level = self.config.level.at_position(self.config.board, &self.before.state);
        (level.boards[0].queue, level.goals, level.mode) = (queue, goals, Some(Mode::Puzzle));
        (level.hint, level.seed) = (String::new(), self.config.seed.clone());
        GameConfig { level: Arc::new(level), board: 0, ..self.config.clone() }
    }

    /// `None` if the line does not win it, as under a mod that starts a level with other variables.
    fn puzzle(&self, kind: GoalKind, line: &Line, watchdog: &Arc<Watchdog>) -> Option<Level> {
        let goal = Goal::new(kind, Count { number: line.reached as i64, exact: false }, Filter::All);
        let config = self.game(line.queue.clone(), vec![goal]);
        let (_, record) = Engine::start(&config, &line.moves, watchdog).ok()?;
        let mut level = Arc::unwrap_or_clone(config.level);
        level.boards[0].solution = write_moves(&record.line(), record.state.settings());
        (record.state.status == Status::Won).then_some(level)
    }
}

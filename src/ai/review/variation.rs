//! Turns a mistake's position into small levels: two to watch side by side, and a puzzle to try again.

use std::sync::Arc;

use super::comparison::Comparison;
use super::standing::{Measure, Outcome};
use crate::ai::cpu::{Cpu, GameMods, Observation};
use crate::host::Watchdog;
use crate::mods::game::{Engine, GameConfig, Position, Stepper};
use crate::rules::level::Level;
use crate::rules::{Count, Filter, Goal, GoalKind, Mode, Move, State, Status, Step, write_moves};

/// The most tetrominoes that the two variations are followed for.
const MAX_PIECES: usize = 10;

/// The fewest links or lines that make a puzzle.
const MIN_GOAL: usize = 2;

/// How many pieces follow a variation's own in its queue, so that its board does not end as lost.
const SPARE_PIECES: usize = 2;

/// One way to go on from a position, for the player to watch: a game that starts there, and the moves to show in it.
#[derive(Serialize, Deserialize)]
pub struct Variation {
    pub config: GameConfig,
    pub line: Vec<Move>,
}

/// Some moves from the mistake's position.
#[derive(Default)]
struct Continuation {
    /// The steps that the moves play.
    queue: Vec<Step>,
    moves: Vec<Move>,
    /// The links of their chain, or the lines that they clear.
    reached: usize,
}

impl Continuation {
    /// Adds a move of a tetromino game, which has led from `before` to `after`.
    fn push(&mut self, before: &State, played: Move, after: &State) {
        self.queue.extend((before.next..after.next).filter_map(|number| before.step(number)));
        self.moves.push(played);
        self.reached += after.family_state.streak().lines.saturating_sub(before.family_state.streak().lines);
    }

    /// Whether it reaches more than `other`, and enough for a puzzle.
    fn beats(&self, other: &Self) -> bool {
        self.reached > other.reached && self.reached >= MIN_GOAL
    }
}

/// Makes the levels for one mistake.
pub struct VariationMaker<'a> {
    pub config: &'a GameConfig,
    /// The position before the mistake.
    pub before: &'a Position,
    pub stepper: &'a mut Stepper,
    pub cpu: &'a mut Cpu,
}

impl VariationMaker<'_> {
    /// Returns the player's variation and the CPU's, and a puzzle that asks for what only the CPU's reaches.
    /// `later_moves` are the rest of the game, after the mistake.
    pub fn make(
        &mut self,
        comparison: &Comparison,
        later_moves: &[Move],
        watchdog: &Arc<Watchdog>,
    ) -> ([Variation; 2], Option<Level>) {
        let Comparison { played, best, .. } = comparison;
        let (goal_kind, [own, better]) = match Measure::of(self.before.state.settings().rules) {
            Measure::Chain => (GoalKind::Chain, [self.with_trigger(played), self.with_trigger(best)]),
            Measure::Room => (GoalKind::TotalLines, self.side_by_side(played, best, later_moves)),
        };
        let puzzle = if better.beats(&own) { self.puzzle(goal_kind, &better, watchdog) } else { None };
        ([self.variation(own), self.variation(better)], puzzle)
    }

    /// The move, and then the pairs that set off what it has built.
    fn with_trigger(&self, outcome: &Outcome) -> Continuation {
        let mut queue: Vec<Step> = self.before.state.next_step().into_iter().collect();
        let mut moves = vec![outcome.played];
        let mut reached = outcome.links_fired();
        if let Some(trigger) = outcome.trigger
            && trigger.links > reached
        {
            queue.extend(vec![trigger.step(); trigger.pairs]);
            moves.extend(vec![trigger.played(); trigger.pairs]);
            reached = trigger.links;
        }
        Continuation { queue, moves, reached }
    }

    /// The game as it went and as the CPU would have played it, until the CPU has cleared more lines.
    fn side_by_side(&mut self, played: &Outcome, best: &Outcome, later_moves: &[Move]) -> [Continuation; 2] {
        let [mut own, mut better] = [played, best].map(|first| {
            let mut continuation = Continuation::default();
            continuation.push(&self.before.state, first.played, &first.after.state);
            continuation
        });
        let mut own_position = played.after.clone();
        let mut better_position = best.after.clone();
        // An opponent's garbage has no place in a puzzle.
        let mut later_moves = later_moves.iter().copied().take_while(|played| played.frame().is_some());
        for _ in 1..MAX_PIECES {
            if better.beats(&own) {
                break;
            }
            let observation = Observation::of(&better_position.state, "review");
            let ranked = self.cpu.think(&observation, GameMods::of(self.stepper, &better_position));
            if let Some(own_move) = later_moves.next() {
                self.play_on(&mut own, &mut own_position, own_move);
            }
            if let Some(&better_move) = ranked.first() {
                self.play_on(&mut better, &mut better_position, better_move);
            }
        }
        [own, better]
    }

    /// Plays a move from the end of a continuation, unless it fails.
    fn play_on(&mut self, continuation: &mut Continuation, position: &mut Position, played: Move) {
        if let Ok((after, turn)) = self.stepper.play(position, played) {
            continuation.push(&position.state, turn.usual.unwrap_or(Move::Garbage), &after.state);
            *position = after;
        }
    }

    fn variation(&self, Continuation { mut queue, moves, .. }: Continuation) -> Variation {
        let state = &self.before.state;
        let spare = (1..=SPARE_PIECES).filter_map(|ahead| state.step(state.next + ahead));
        queue.extend(spare.filter(Step::is_piece));
        Variation { config: self.game(queue, Vec::new()), line: moves }
    }

    /// A puzzle game that starts at the mistake's position.
    fn game(&self, queue: Vec<Step>, goals: Vec<Goal>) -> GameConfig {
        let mut level = self.config.level.at_position(self.config.board, &self.before.state);
        level.boards[0].queue = queue;
        level.goals = goals;
        level.mode = Some(Mode::Puzzle);
        level.hint.clear();
        level.seed = self.config.seed.clone();
        GameConfig { level: Arc::new(level), board: 0, ..self.config.clone() }
    }

    /// A puzzle that asks for what `solution` reaches. Returns `None` if the solution does not win it, as under a
    /// mod whose variables start afresh with each level.
    fn puzzle(&self, kind: GoalKind, solution: &Continuation, watchdog: &Arc<Watchdog>) -> Option<Level> {
        let goal = Goal::new(kind, Count { number: solution.reached as i64, exact: false }, Filter::All);
        let config = self.game(solution.queue.clone(), vec![goal]);
        let (_, record) = Engine::start(&config, &solution.moves, watchdog).ok()?;
        if record.state.status != Status::Won {
            return None;
        }
        let mut level = Arc::unwrap_or_clone(config.level);
        level.boards[0].solution = write_moves(&record.line(), record.state.settings());
        Some(level)
    }
}

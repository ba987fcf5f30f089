//! Goes through a game, and finds what is to blame in each move.

use std::sync::Arc;

use super::comparison::Comparison;
use super::standing::{Measure, Outcome};
use super::variation::{Variation, VariationMaker};
use super::{Blame, JudgedMove, Mistake, PlayedGame, is_chosen};
use crate::ai::cpu::{Cpu, GameMods, Judgment, Observation, Style};
use crate::ai::solver::{Advice, find_advice};
use crate::host::{Watchdog, in_parallel};
use crate::mods::game::{Failure, GameConfig, Position, Stepper};
use crate::rules::Move;
use crate::rules::level::Level;
use crate::text::Problem;

/// How many reviewers take the moves in turn. It does not depend on the machine, because what a CPU has learned
/// of the mods depends on the moves that it has been given.
const REVIEWERS: usize = 2;

/// How many moves the solver may try, to find the one that lost a puzzle.
const MAX_SOLVER_MOVES: u64 = 20_000_000;

/// Judges each move that the player chose, and passes it to `report`. The moves may come out of order.
///
/// It needs a thread that may run mods. If it fails, the moves before the failure have been reported.
pub fn judge_game(
    game: &PlayedGame,
    watchdog: &Arc<Watchdog>,
    report: impl Fn(JudgedMove) + Sync,
) -> Result<(), Failure> {
    let method = if game.config.level.has_solutions() {
        Method::Solver(find_last_chance(game, watchdog)?)
    } else {
        Method::Cpu
    };
    let endings = in_parallel(watchdog, REVIEWERS, |index, watchdog| {
        let (stepper, start) = Stepper::start(&game.config, &[], watchdog)?;
        let mut reviewer =
            Reviewer { game, method: &method, watchdog, stepper, cpu: Cpu::new(Style::strongest()) };
        reviewer.judge_share(index, start, &report)
    });
    endings.into_iter().collect()
}

/// How moves are judged.
enum Method {
    /// Each is compared with the CPU's choice.
    Cpu,
    /// In a puzzle only one move is wrong: the one after which it could not be won. `None` if there is no such move.
    Solver(Option<LastChance>),
}

/// The last position of a puzzle from which it could be won.
struct LastChance {
    /// How many moves lead to it.
    turn: usize,
    winning_line: Vec<Move>,
}

fn find_last_chance(game: &PlayedGame, watchdog: &Arc<Watchdog>) -> Result<Option<LastChance>, Failure> {
    if game.is_won {
        return Ok(None);
    }
    match find_advice(&game.config, &game.moves, MAX_SOLVER_MOVES, watchdog)? {
        Some(Advice::Way { undo, line }) => {
            let latest_first = (0..game.moves.len()).rev().filter(|&turn| is_chosen(game.moves[turn]));
            Ok(latest_first.take(undo).last().map(|turn| LastChance { turn, winning_line: line }))
        }
        Some(Advice::Unsolvable) => Ok(None),
        None => {
            let cause = t!("this puzzle is too long for the solver to find the move that lost it");
            Err(Failure::Level(Problem::in_file(&game.config.level.origin.file, cause)))
        }
    }
}

/// Judges a share of the moves, on one thread.
struct Reviewer<'a> {
    game: &'a PlayedGame,
    method: &'a Method,
    watchdog: &'a Arc<Watchdog>,
    stepper: Stepper,
    cpu: Cpu,
}

impl Reviewer<'_> {
    /// Plays the whole game, and judges the chosen moves that fall to the reviewer with this index.
    fn judge_share(
        &mut self,
        index: usize,
        start: Position,
        report: &impl Fn(JudgedMove),
    ) -> Result<(), Failure> {
        let mut position = start;
        let mut number = 0;
        for &played in &self.game.moves {
            if self.watchdog.is_canceled() {
                break;
            }
            let (after, turn) = self.stepper.play(&position, played)?;
            if is_chosen(played) {
                number += 1;
                if (number - 1) % REVIEWERS == index {
                    let outcome = Outcome::of(&mut self.stepper, after.clone(), turn);
                    let Outcome { played, standing, .. } = outcome;
                    let blame = self.blame(&position, outcome);
                    report(JudgedMove { number, before: position.state, played, standing, blame });
                }
            }
            position = after;
        }
        Ok(())
    }

    fn blame(&mut self, before: &Position, played: Outcome) -> Option<Blame> {
        match self.method {
            Method::Cpu => self.blame_by_cpu(before, played),
            Method::Solver(Some(chance)) if chance.turn == before.state.turn => {
                self.blame_for_missing(chance)
            }
            Method::Solver(_) => None,
        }
    }

    fn blame_for_missing(&self, chance: &LastChance) -> Option<Blame> {
        let PlayedGame { config, moves, .. } = self.game;
        let board = config.level.boards[config.board].clone();
        let level = Level { boards: vec![board], ..Level::clone(&config.level) };
        let config = GameConfig { level: Arc::new(level.clone()), board: 0, ..config.clone() };
        let lines = [moves.clone(), [&moves[..chance.turn], &chance.winning_line].concat()];
        Some(Blame {
            best: *chance.winning_line.first()?,
            loss: Judgment::FATAL,
            mistake: Mistake::LostThePuzzle,
            variations: lines.map(|line| Variation { config: config.clone(), line }),
            puzzle: Some(level),
        })
    }

    fn blame_by_cpu(&mut self, before: &Position, played: Outcome) -> Option<Blame> {
        let observation = self.observe(before);
        let mods = GameMods::of(&mut self.stepper, before);
        let Judgment { best, loss } = self.cpu.judge(&observation, mods, played.played)?;
        let (after, turn) = self.stepper.play(before, best).ok()?;
        let comparison = Comparison {
            trigger_before: Measure::of(before.state.settings().rules).trigger(&mut self.stepper, before),
            best: Outcome::of(&mut self.stepper, after, turn),
            played,
            is_under_attack: observation.rival.is_some_and(|rival| rival.incoming > 0),
        };
        let loss = comparison.clear_loss(loss)?;
        let mistake = comparison.mistake()?;
        let later_moves = &self.game.moves[before.state.turn + 1..];
        let mut maker = VariationMaker {
            config: &self.game.config,
            before,
            stepper: &mut self.stepper,
            cpu: &mut self.cpu,
        };
        let (variations, puzzle) = maker.make(&comparison, later_moves, self.watchdog);
        Some(Blame { best, loss, mistake, variations, puzzle })
    }

    /// What the player saw when the piece came into their hands.
    fn observe(&self, before: &Position) -> Observation {
        // The review's dice are not those of any CPU that may have played the game.
        let mut observation = Observation::of(&before.state, "review");
        if let Some(view) = self.game.match_views.get(&before.state.turn) {
            observation.rival = Some(view.rival.clone());
            observation.target = view.target;
        }
        observation
    }
}

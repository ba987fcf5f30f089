//! Goes through a game, and finds what is to blame in each move.

use std::sync::Arc;

use super::comparison::Comparison;
use super::course::{Choice, Course};
use super::standing::{Measure, Outcome};
use super::variation::{Variation, VariationMaker};
use super::weighing::{Judgment, MIN_ATTACK_LINKS, Weighing};
use super::{Blame, JudgedMove, Mistake, PlayedGame, is_chosen};
use crate::ai::cpu::{Cpu, Observation, Style, is_lost};
use crate::ai::solver::{Advice, find_advice};
use crate::host::{Watchdog, in_parallel};
use crate::mods::game::{Failure, GameConfig, Position, Stepper};
use crate::rules::level::Level;
use crate::rules::{Move, Status};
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
    let is_puzzle = game.config.level.has_solutions();
    let last_chance = if is_puzzle { find_last_chance(game, watchdog)? } else { None };
    let reviewers = if game.trial.is_some() { 1 } else { REVIEWERS };
    let endings = in_parallel(watchdog, reviewers, |index, watchdog| {
        let (mut stepper, start) = Stepper::start(&game.config, &[], watchdog)?;
        // T-spins and quads save no time.
        let is_race = game.config.level.is_time_trial(start.state.settings());
        let wants_only_lines = is_race && Measure::of(start.state.settings().rules) == Measure::Room;
        let styles = &Style::appraisers()[usize::from(wants_only_lines)..];
        let (course, ending) = Course::play(&mut stepper, start, &game.moves, watchdog);
        let method = if is_puzzle { Method::Solver(last_chance.as_ref()) } else { Method::Cpu };
        let cpu = Cpu::new(styles[0]);
        let mut reviewer = Reviewer { game, course: &course, method, styles, watchdog, stepper, cpu };
        reviewer.judge_share(index, &report)?;
        ending
    });
    endings.into_iter().collect()
}

/// How moves are judged.
#[derive(Clone, Copy)]
enum Method<'a> {
    /// Each is weighed against the others by the CPU.
    Cpu,
    /// In a puzzle only one move is wrong: the one after which it could not be won. `None` if there is no such move.
    Solver(Option<&'a LastChance>),
}

/// The last position of a puzzle from which it could be won.
struct LastChance {
    /// How many moves lead to it.
    turn: usize,
    winning_line: Vec<Move>,
}

fn find_last_chance(game: &PlayedGame, watchdog: &Arc<Watchdog>) -> Result<Option<LastChance>, Failure> {
    let moves = game.line();
    if Stepper::start(&game.config, &moves, watchdog).is_ok_and(|(_, end)| end.state.status == Status::Won) {
        return Ok(None);
    }
    match find_advice(&game.config, &moves, MAX_SOLVER_MOVES, watchdog)? {
        Some(Advice::Way { undo, line }) => {
            let latest_first = (0..moves.len()).rev().filter(|&turn| is_chosen(moves[turn]));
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
    course: &'a Course,
    method: Method<'a>,
    /// The good players for whom a better move has to be better.
    styles: &'a [&'static Style],
    watchdog: &'a Arc<Watchdog>,
    stepper: Stepper,
    cpu: Cpu,
}

impl Reviewer<'_> {
    /// Judges the moves that fall to the reviewer with this index.
    fn judge_share(&mut self, reviewer: usize, report: &impl Fn(JudgedMove)) -> Result<(), Failure> {
        for (index, choice) in self.course.choices.iter().enumerate() {
            if self.watchdog.is_canceled() {
                break;
            }
            if matches!(choice.played, Move::Pick { .. }) {
                // A card may change all that the CPU has learned of the mods.
                self.cpu = Cpu::new(self.styles[0]);
            }
            let played = match self.game.trial {
                Some((turn, tried)) if turn == choice.before.state.turn => tried,
                None if index % REVIEWERS == reviewer => choice.played,
                _ => continue,
            };
            report(self.judge(index, played)?);
        }
        Ok(())
    }

    /// Judges `played` in the position of the choice with this index.
    fn judge(&mut self, index: usize, played: Move) -> Result<JudgedMove, Failure> {
        let Choice { before, frames, .. } = &self.course.choices[index];
        let (after, turn) = self.stepper.play(before, played)?;
        let outcome = Outcome::of(&mut self.stepper, after, turn);
        let mut judged = JudgedMove {
            number: index + 1,
            before: before.state.clone(),
            view: self.game.match_views.get(&before.state.turn).cloned(),
            played: outcome.played,
            frames: *frames,
            cells_left: outcome.after.state.grid.filled().filter(|(_, cell)| !cell.is_garbage()).count(),
            grade: None,
            standing: outcome.standing,
            blame: None,
        };
        match self.method {
            Method::Cpu => self.judge_by_cpu(&mut judged, before, outcome),
            Method::Solver(Some(chance)) if chance.turn == before.state.turn => {
                judged.blame = self.blame_for_missing(chance);
            }
            Method::Solver(_) => {}
        }
        Ok(judged)
    }

    fn blame_for_missing(&self, chance: &LastChance) -> Option<Blame> {
        let config = &self.game.config;
        let moves = self.game.line();
        let board = config.level.boards[config.board].clone();
        let level = Level { boards: vec![board], ..Level::clone(&config.level) };
        let config = GameConfig { level: Arc::new(level.clone()), board: 0, ..config.clone() };
        let better = [&moves[..chance.turn], &chance.winning_line].concat();
        Some(Blame {
            best: *chance.winning_line.first()?,
            loss: Blame::FATAL,
            mistake: Mistake::LostThePuzzle,
            variations: [moves, better].map(|line| Variation { config: config.clone(), line }),
            puzzle: Some(level),
        })
    }

    /// Sets the grade of a move, and its blame if it has any.
    fn judge_by_cpu(&mut self, judged: &mut JudgedMove, before: &Position, played: Outcome) {
        let measure = Measure::of(before.state.settings().rules);
        let observation = observe(judged);
        let trigger_before = measure.trigger(&mut self.stepper, before);
        let mut weighing = Weighing {
            before,
            observation: &observation,
            styles: self.styles,
            stepper: &mut self.stepper,
            cpu: &mut self.cpu,
        };
        let weighed = if self.course.is_often_rearranged {
            None
        } else {
            weighing.judge(&played, trigger_before.map_or(0, |trigger| trigger.links))
        };

        let mut judgment = weighed;
        let mut is_held_too_long = false;
        if is_lost(&played.after.state) {
            let best = weighed.map(|it| it.best).filter(|&best| best != played.played);
            judgment = best
                .or_else(|| Some(weighing.longest_chain()?.0))
                .map(|best| Judgment { best, loss: Blame::FATAL });
        } else if let Some(later_links) = self.course.longest_chain_before_overflow(judged.number)
            && let Some((best, links)) = weighing.longest_chain()
            && links >= MIN_ATTACK_LINKS
            && links > later_links.max(played.links_fired())
        {
            judgment = Some(Judgment { best, loss: 1000 * links as i32 });
            is_held_too_long = true;
        }

        let min_loss = measure.min_clear_loss();
        if let Some(Judgment { best, loss }) = judgment.filter(|judgment| judgment.loss >= min_loss)
            && let Ok((after, turn)) = self.stepper.play(before, best)
        {
            let comparison = Comparison {
                trigger_before,
                best: Outcome::of(&mut self.stepper, after, turn),
                played,
                is_under_attack: observation.rival.is_some_and(|rival| rival.incoming > 0),
                is_about_to_overflow: is_held_too_long,
            };
            judged.blame = self.blame(before, &comparison, loss);
        }
        if let Some(weighed) = weighed {
            let loss = judged.blame.as_ref().map_or(weighed.loss, |blame| blame.loss);
            let lost_grade = loss.unsigned_abs() * JudgedMove::FULL_GRADE / (2 * min_loss.unsigned_abs());
            judged.grade = Some(JudgedMove::FULL_GRADE.saturating_sub(lost_grade));
        }
    }

    fn blame(&mut self, before: &Position, comparison: &Comparison, loss: i32) -> Option<Blame> {
        let mistake = comparison.mistake()?;
        let later_moves = &self.game.moves[before.state.turn + 1..];
        let mut maker = VariationMaker {
            config: &self.game.config,
            before,
            stepper: &mut self.stepper,
            cpu: &mut self.cpu,
        };
        let (variations, puzzle) = maker.make(comparison, later_moves, self.watchdog);
        Some(Blame { best: comparison.best.played, loss, mistake, variations, puzzle })
    }
}

/// What the player saw when the piece came into their hands.
fn observe(judged: &JudgedMove) -> Observation {
    // The review's dice are not those of any CPU that may have played the game.
    let mut observation = Observation::of(&judged.before, "review");
    if let Some(view) = &judged.view {
        observation.rival = Some(view.rival.clone());
        observation.target = view.target;
    }
    observation
}

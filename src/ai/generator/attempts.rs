//! Makes one attempt at a puzzle after another, by the methods that suit the request.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::blob_sketch::BlobSketch;
use super::block_sketch::BlockSketch;
use super::canonical::canonical_key;
use super::dice::Dice;
use super::draft::Draft;
use super::judge::ModCellTest;
use super::plan::Plan;
use super::{Brief, backward, climb};
use crate::ai::solver::job::solve_here;
use crate::ai::solver::{Limits, Verdict};
use crate::ai::trials::run_trials;
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::level::{Board, Rows};
use crate::rules::{Status, write_moves};

/// Passes the result of each attempt to `report`: a puzzle that differs from all before it, or `None`. It goes on
/// until `report` breaks, the job is canceled or a mod fails.
///
/// Attempts are numbered, seeded by their number and reported in order, so `threads` makes no difference to the
/// puzzles. The brief must have passed its check.
pub fn make_attempts(
    brief: &Brief,
    threads: usize,
    watchdog: &Arc<Watchdog>,
    mut report: impl FnMut(Option<Board>) -> ControlFlow<()> + Send,
) -> Result<(), Failure> {
    let mut seen = HashSet::new();
    let mut methods = Method::all_for(brief).into_iter().peekable();
    while let Some(method) = methods.next() {
        let patience = if methods.peek().is_some() { method.patience() } else { usize::MAX };
        let mut failures_in_a_row = 0;
        let mut ending = Ok(());
        let attempt = |number, watchdog: &Arc<Watchdog>| method.attempt(brief, number, watchdog);
        run_trials(usize::MAX, threads, watchdog, attempt, |_, result| match result {
            Ok(board) => {
                failures_in_a_row = if board.is_some() { 0 } else { failures_in_a_row + 1 };
                if report(board.filter(|board| seen.insert(canonical_key(board)))).is_break() {
                    failures_in_a_row = 0;
                    return ControlFlow::Break(());
                }
                if failures_in_a_row < patience { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            }
            Err(failure) => {
                ending = Err(failure);
                ControlFlow::Break(())
            }
        });
        let has_given_method_up = failures_in_a_row == patience;
        if !has_given_method_up {
            return ending;
        }
    }
    Ok(())
}

/// The first puzzle that comes of at most `max_attempts`.
pub fn first_puzzle(
    brief: &Brief,
    max_attempts: usize,
    threads: usize,
    watchdog: &Arc<Watchdog>,
) -> Result<Option<Board>, Failure> {
    let mut puzzle = None;
    let mut attempts = 0;
    make_attempts(brief, threads, watchdog, |board| {
        puzzle = board;
        attempts += 1;
        if puzzle.is_some() || attempts == max_attempts {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    Ok(puzzle)
}

/// A way to make puzzles.
#[derive(Clone, Copy)]
enum Method {
    Backward,
    Climb(ModCellTest),
}

impl Method {
    /// The methods that may meet a request, in the order in which to try them. Building backward comes first, since
    /// it is many times as quick where it works.
    fn all_for(brief: &Brief) -> Vec<Self> {
        let has_mod_cells = !brief.mod_cells().is_empty();
        let can_build_backward = brief.has_blobs()
            && !has_mod_cells
            && brief.mod_pieces().is_empty()
            && brief.request.actions.is_empty()
            && brief.goals().iter().all(|goal| goal.modded.is_none());
        let mut methods = Vec::new();
        if can_build_backward {
            methods.push(Self::Backward);
        }
        if brief.changes_rules || !can_build_backward {
            methods.push(Self::Climb(ModCellTest::Strict));
        }
        if has_mod_cells {
            methods.push(Self::Climb(ModCellTest::Loose));
        }
        methods
    }

    /// After this many attempts in a row have failed, the next method takes over.
    fn patience(self) -> usize {
        match self {
            Self::Backward => 3000,
            Self::Climb(_) => 150,
        }
    }

    fn attempt(
        self,
        brief: &Brief,
        number: usize,
        watchdog: &Arc<Watchdog>,
    ) -> Result<Option<Board>, Failure> {
        let dice = Dice::new(&brief.request.seed, &format!("puzzle {number}"));
        let draft = match self {
            Self::Backward => build_and_prove(brief, dice, watchdog)?,
            Self::Climb(test) if brief.has_blobs() => {
                climb::attempt::<BlobSketch>(brief, test, dice, watchdog)?
            }
            Self::Climb(test) => climb::attempt::<BlockSketch>(brief, test, dice, watchdog)?,
        };
        Ok(draft.map(|draft| board_of(brief, &draft)))
    }
}

/// Builds a chain backward, and returns it if its line wins and the solver finds no other solution.
fn build_and_prove(
    brief: &Brief,
    mut dice: Dice,
    watchdog: &Arc<Watchdog>,
) -> Result<Option<Draft>, Failure> {
    let plan = Plan::draw(brief, &mut dice);
    let Some(draft) = backward::build(brief, &plan, &mut dice) else { return Ok(None) };
    let level = Arc::new(brief.level_of(board_of(brief, &draft)));
    let config = GameConfig { level, board: 0, ..brief.request.config.clone() };
    let (_, played) = Engine::start(&config, &draft.line, watchdog)?;
    if played.state.status != Status::Won || played.state.turn < brief.request.pieces {
        return Ok(None);
    }
    let tally = solve_here(&config, &[], Limits { stop_after: 2, list: 0 }, watchdog)?;
    if tally.verdict() != Verdict::Unique {
        return Ok(None);
    }
    Ok(Some(Draft { line: played.line(), ..draft }))
}

/// The request's board, with a draft on it and the draft's line as its solution.
fn board_of(brief: &Brief, draft: &Draft) -> Board {
    let config = &brief.request.config;
    Board {
        cells: Rows(draft.grid.to_rows()),
        queue: draft.queue.clone(),
        solution: write_moves(&draft.line, &brief.settings),
        ..config.level.boards[config.board].clone()
    }
}

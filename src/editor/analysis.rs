//! Searches in the background for the solutions of the board that is being edited.

use std::sync::Arc;
use std::time::Duration;

use super::advice::Advice;
use crate::ai::Trials;
use crate::ai::solver::{
    COUNT_FOR_DIFFICULTY, Difficulty, Fix, Limits, Line, Solver, Tally, Verdict, check_searchable,
    find_fixes, find_scores,
};
use crate::host::all_cores;
use crate::host::clock::Stopwatch;
use crate::mods::game::{Failure, GameConfig, Session};
use crate::rules::Grid;
use crate::rules::level::{Board, Level};
use crate::text::Problem;

/// An author needs no exact count for a puzzle that has this many solutions.
const LIMITS: Limits = Limits { stop_after: 10_000, list: 50 };

/// Ends a long search, so that an editor that is left open does not keep the processor busy.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// How many threads background work may use. One core is left for the window.
pub fn spare_cores() -> usize {
    (all_cores() - 1).max(1)
}

/// A puzzle's solutions, their scores and its difficulty, as far as they are known. Dropping it stops its jobs.
pub struct Analysis {
    config: GameConfig,
    /// The search, while it runs.
    solver: Option<Solver>,
    /// How long the search has run. `None` if it has no time limit.
    stopwatch: Option<Stopwatch>,
    /// What the search has found so far.
    pub tally: Tally,
    /// Why the puzzle cannot be searched.
    pub failure: Option<Failure>,
    /// Why a mod makes the search slow, if one does.
    pub slowness: Option<Problem>,
    /// The game of the first solution, while it is played to measure the difficulty.
    first_solution: Option<Session>,
    /// The difficulty by the solutions that `tally` has counted.
    difficulty: Option<Difficulty>,
    /// Counts on from where the search has stopped, for the difficulty alone.
    recount: Option<Solver>,
    recounted: u64,
    pub advice: Advice,
    score_job: Option<Trials<(Line, i64)>>,
    scores: Vec<(Line, i64)>,
    fix_job: Option<Trials<Fix>>,
    /// The single edits that leave one solution. `None` until [`Self::find_fixes`] is called.
    pub fixes: Option<Vec<Fix>>,
}

/// The config without all that makes no difference to its solutions.
fn puzzle_only(config: &GameConfig) -> GameConfig {
    let board = Board { solution: String::new(), ..config.level.boards[config.board].clone() };
    let level = Level {
        title: String::new(),
        author: String::new(),
        hint: String::new(),
        boards: vec![board],
        ..Level::clone(&config.level)
    };
    GameConfig { level: Arc::new(level), board: 0, ..config.clone() }
}

impl Analysis {
    /// Starts the search. Returns `None` if the level is not a puzzle with a goal.
    pub fn start(config: &GameConfig) -> Option<Self> {
        check_searchable(config).ok()?;
        let config = puzzle_only(config);
        Some(Self {
            solver: Some(Solver::start(&config, LIMITS, spare_cores())),
            config,
            stopwatch: Some(Stopwatch::start()),
            tally: Tally::default(),
            failure: None,
            slowness: None,
            first_solution: None,
            difficulty: None,
            recount: None,
            recounted: 0,
            advice: Advice::default(),
            score_job: None,
            scores: Vec::new(),
            fix_job: None,
            fixes: None,
        })
    }

    /// Whether `config` has the same solutions as the puzzle that is being analyzed.
    pub fn is_of(&self, config: &GameConfig) -> bool {
        self.config == puzzle_only(config)
    }

    /// How much has been searched, from 0 to 1. `None` once the search has ended.
    pub fn progress(&self) -> Option<f32> {
        Some(self.solver.as_ref()?.findings().progress())
    }

    /// The difficulty, once it is known.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let difficulty = self.difficulty.filter(|_| self.recount.is_none())?;
        Some(difficulty.eased_by(self.recounted))
    }

    /// Whether the time limit has ended the search, or the one for the nearest result.
    pub fn is_out_of_time(&self) -> bool {
        let has_counted_enough = self.tally.complete || self.tally.count >= LIMITS.stop_after;
        self.solver.is_none()
            && self.failure.is_none()
            && (!has_counted_enough || self.advice.is_nearest_cut_short())
    }

    /// Searches again, with no time limit.
    pub fn search_longer(&mut self) {
        self.solver = Some(Solver::start(&self.config, LIMITS, spare_cores()));
        self.stopwatch = None;
    }

    /// The score of a listed solution. The scores are worked out after the search.
    pub fn score_of(&self, line: &Line) -> Option<i64> {
        let (_, score) = self.scores.iter().find(|(scored, _)| scored == line)?;
        Some(*score)
    }

    /// Starts to look for single edits that leave one solution. `grid` and `solution` are the board's.
    pub fn find_fixes(&mut self, grid: Grid, solution: &str) {
        let mut config = self.config.clone();
        Arc::make_mut(&mut config.level).boards[0].solution = solution.to_owned();
        self.fix_job = Some(find_fixes(config, grid, spare_cores()));
        self.fixes = Some(Vec::new());
    }

    /// Stops looking for such edits, and drops those that were found.
    pub fn forget_fixes(&mut self) {
        self.fix_job = None;
        self.fixes = None;
    }

    /// How many edits have been tried, and how many there are. `None` unless some are still to be tried.
    pub fn fix_progress(&self) -> Option<(usize, usize)> {
        self.fix_job.as_ref().map(Trials::progress)
    }

    /// Takes in what has been worked out, and returns whether more is to come. It never waits.
    pub fn poll(&mut self) -> bool {
        if let Err(failure) = self.poll_solver().and_then(|()| self.poll_fixes()) {
            self.solver = None;
            self.fix_job = None;
            self.failure = Some(failure);
        }
        self.poll_difficulty();
        self.poll_scores();
        self.advice.poll()
            || self.solver.is_some()
            || self.recount.is_some()
            || self.first_solution.is_some()
            || self.score_job.is_some()
            || self.fix_job.is_some()
    }

    fn poll_solver(&mut self) -> Result<(), Failure> {
        let Some(solver) = &mut self.solver else { return Ok(()) };
        let has_ended = solver.poll(Duration::ZERO).transpose()?.is_some();
        self.tally = solver.findings().tally();
        self.slowness = solver.slowness().cloned();
        let is_out_of_time = self.stopwatch.is_some_and(|stopwatch| stopwatch.elapsed() > TIME_LIMIT);
        if has_ended || is_out_of_time {
            self.solver = None;
            self.follow_up();
        }
        Ok(())
    }

    /// Starts the work that gives the scores, the difficulty and the advice.
    fn follow_up(&mut self) {
        let time_limit = self.stopwatch.map(|_| TIME_LIMIT);
        self.advice = Advice::start(&self.config, &self.tally, time_limit);
        if self.tally.count >= LIMITS.stop_after {
            let limits = Limits { stop_after: COUNT_FOR_DIFFICULTY, list: 0 };
            self.recount = Some(Solver::start_for(&self.config, limits, spare_cores(), time_limit));
        }
        self.score_job = Some(find_scores(self.config.clone(), self.tally.lines.clone()));
        if self.tally.verdict() != Verdict::Unsolvable {
            let first_line = self.tally.lines.first().cloned().unwrap_or_default();
            self.first_solution = Some(Session::new(self.config.clone(), first_line));
        }
    }

    fn poll_difficulty(&mut self) {
        if let Some(recount) = self.recount.take_if(|recount| recount.poll(Duration::ZERO).is_some()) {
            self.recounted = recount.findings().count();
        }
        if let Some(session) = self.first_solution.take_if(|session| session.poll(Duration::ZERO).is_some()) {
            self.difficulty = session.record().map(|record| Difficulty::of(record, &self.tally));
        }
    }

    fn poll_scores(&mut self) {
        while let Some(job) = &mut self.score_job {
            match job.poll() {
                Ok(Some(scored)) => self.scores.push(scored),
                Ok(None) if !job.is_done() => break,
                Ok(None) | Err(_) => self.score_job = None,
            }
        }
    }

    fn poll_fixes(&mut self) -> Result<(), Failure> {
        let (Some(job), Some(fixes)) = (&mut self.fix_job, &mut self.fixes) else { return Ok(()) };
        while let Some(fix) = job.poll()? {
            if fixes.iter().all(|known| known.edit != fix.edit) {
                fixes.push(fix);
            }
        }
        self.fix_job.take_if(|job| job.is_done());
        Ok(())
    }
}

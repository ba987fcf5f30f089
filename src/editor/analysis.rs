//! Whether the board being edited can be solved, and how, worked out in the background.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::ai::Trials;
use crate::ai::solver::{
    Difficulty, Fix, Limits, Line, Solver, Tally, Verdict, check_searchable, find_fixes, find_scores,
};
use crate::host::all_cores;
use crate::mods::game::{Failure, GameConfig, Session};
use crate::rules::Grid;
use crate::rules::level::{Board, Level};
use crate::text::Problem;

/// Nobody needs to know more of a puzzle that has this many solutions.
const LIMITS: Limits = Limits { stop_after: 10_000, list: 50 };

/// An editor that is left open should not keep the processor busy for ever.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// One core is left for the window.
pub fn spare_cores() -> usize {
    (all_cores() - 1).max(1)
}

/// Dropping it stops its threads.
pub struct Analysis {
    config: GameConfig,
    solver: Option<Solver>,
    deadline: Option<Instant>,
    /// As far as the search has got.
    pub tally: Tally,
    pub failure: Option<Failure>,
    /// Why a mod makes the search slow, if one does.
    pub slowness: Option<Problem>,
    /// Plays the first solution, which the difficulty is measured on.
    first: Option<Session>,
    pub difficulty: Option<Difficulty>,
    scoring: Option<Trials<(Line, i64)>>,
    scores: Vec<(Line, i64)>,
    fixing: Option<Trials<Fix>>,
    /// `None` until they are asked for.
    pub fixes: Option<Vec<Fix>>,
}

/// The config without all that makes no difference to its solutions.
fn essence(config: &GameConfig) -> GameConfig {
    let boards = vec![Board { solution: String::new(), ..config.level.boards[config.board].clone() }];
    let (title, author, hint) = Default::default();
    let level = Level { title, author, hint, boards, ..Level::clone(&config.level) };
    GameConfig { level: Arc::new(level), board: 0, ..config.clone() }
}

impl Analysis {
    /// `None` if the level is not a puzzle with a goal.
    pub fn start(config: &GameConfig) -> Option<Self> {
        check_searchable(config).ok()?;
        let config = essence(config);
        Some(Self {
            solver: Some(Solver::start(&config, LIMITS, spare_cores())),
            config,
            deadline: Some(Instant::now() + TIME_LIMIT),
            tally: Tally::default(),
            failure: None,
            slowness: None,
            first: None,
            difficulty: None,
            scoring: None,
            scores: Vec::new(),
            fixing: None,
            fixes: None,
        })
    }

    pub fn is_of(&self, config: &GameConfig) -> bool {
        self.config == essence(config)
    }

    /// The share that has been searched, while the search goes on.
    pub fn progress(&self) -> Option<f32> {
        Some(self.solver.as_ref()?.search().progress())
    }

    pub fn is_out_of_time(&self) -> bool {
        self.solver.is_none()
            && self.failure.is_none()
            && !self.tally.complete
            && self.tally.count < LIMITS.stop_after
    }

    /// Searches again, with no time limit.
    pub fn persist(&mut self) {
        (self.solver, self.deadline) = (Some(Solver::start(&self.config, LIMITS, spare_cores())), None);
    }

    /// Of a listed solution, once the search is over.
    pub fn score_of(&self, line: &Line) -> Option<i64> {
        self.scores.iter().find(|(known, _)| known == line).map(|(_, score)| *score)
    }

    /// Starts to look for edits that leave one solution. The board has the cells `grid`, and its author's
    /// `solution`.
    pub fn find_fixes(&mut self, grid: Grid, solution: &str) {
        let mut config = self.config.clone();
        Arc::make_mut(&mut config.level).boards[0].solution = solution.to_owned();
        (self.fixing, self.fixes) = (Some(find_fixes(config, grid, spare_cores())), Some(Vec::new()));
    }

    pub fn forget_fixes(&mut self) {
        (self.fixing, self.fixes) = (None, None);
    }

    /// How many edits have been tried and how many there are, while some are left.
    pub fn fix_progress(&self) -> Option<(usize, usize)> {
        self.fixing.as_ref().map(Trials::progress)
    }

    /// Takes in what has been worked out, and says whether more is to come. It never waits.
    pub fn poll(&mut self) -> bool {
        if let Err(failure) = self.poll_solver().and_then(|()| self.poll_fixes()) {
            (self.solver, self.fixing, self.failure) = (None, None, Some(failure));
        }
        if let Some(session) = self.first.take_if(|session| session.poll(Duration::ZERO).is_some()) {
            self.difficulty = session.record().map(|record| Difficulty::of(record, &self.tally));
        }
        self.poll_scores();
        self.solver.is_some() || self.first.is_some() || self.scoring.is_some() || self.fixing.is_some()
    }

    fn poll_scores(&mut self) {
        while let Some(trials) = &mut self.scoring {
            match trials.poll() {
                Ok(Some(scored)) => self.scores.push(scored),
                Ok(None) if !trials.is_done() => break,
                _ => self.scoring = None,
            }
        }
    }

    fn poll_solver(&mut self) -> Result<(), Failure> {
        let Some(solver) = &mut self.solver else { return Ok(()) };
        let is_over = solver.poll(Duration::ZERO).transpose()?.is_some();
        (self.tally, self.slowness) = (solver.search().tally(), solver.slowness().cloned());
        if is_over || self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            self.solver = None;
            self.scoring = Some(find_scores(self.config.clone(), self.tally.lines.clone()));
            let first = self.tally.lines.first().cloned().unwrap_or_default();
            let may_be_solved = self.tally.verdict() != Verdict::Unsolvable;
            self.first = may_be_solved.then(|| Session::new(self.config.clone(), first));
        }
        Ok(())
    }

    fn poll_fixes(&mut self) -> Result<(), Failure> {
        let (Some(trials), Some(fixes)) = (&mut self.fixing, &mut self.fixes) else { return Ok(()) };
        while let Some(fix) = trials.poll()? {
            if fixes.iter().all(|known| known.edit != fix.edit) {
                fixes.push(fix);
            }
        }
        self.fixing.take_if(|trials| trials.is_done());
        Ok(())
    }
}

//! Checks whether a level can be won, under the mods that will be packed with it.

use std::time::Duration;

use super::finding::{CheckStatus, Finding, Rating};
use crate::ai::solver::{
    COUNT_FOR_DIFFICULTY, Difficulty, FindShortest, Limits, Line, Shortest, Solver, Tally, check_searchable,
};
use crate::editor::spare_cores;
use crate::host::Job;
use crate::mods::game::{Game, GameConfig, Proof, Record, play_solution, seed_for};
use crate::rules::write_moves;
use crate::store::{LevelFile, ModFinder, Place, ScriptFile, Store};
use crate::text::Problem;

/// How long one board is searched.
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// How long a board is searched for a solution that leaves pieces unused.
const SHORTEST_TIME_LIMIT: Duration = Duration::from_secs(1);

/// How often a search checks whether it has been canceled.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Counts enough solutions to tell an easy puzzle from a hard one.
const RATING_LIMITS: Limits = Limits { stop_after: COUNT_FOR_DIFFICULTY, list: 1 };

/// Checks and rates levels. Its methods wait for their searches, so the window calls them only inside a job.
pub struct Examiner<'a> {
    finder: ModFinder,
    /// Once this returns true, the work ends early and its result means nothing.
    is_canceled: &'a dyn Fn() -> bool,
}

impl<'a> Examiner<'a> {
    pub fn new(store: &Store, is_canceled: &'a dyn Fn() -> bool) -> Self {
        Self { finder: store.mod_finder(), is_canceled }
    }

    /// Plays each board's solution, and searches for one where that does not win.
    pub fn examine(&mut self, file: &LevelFile) -> Finding {
        let finding = self.examine_boards(file).unwrap_or_else(Finding::broken);
        Finding { stale_mods: self.stale_mods(file), ..finding }
    }

    /// Rates the first board. `None` unless it is a puzzle with a known win.
    pub(super) fn rate(&mut self, file: &LevelFile) -> Option<Rating> {
        let config = self.first_board(file).ok()?;
        check_searchable(&config).ok()?;
        let tally = self.search(&config, RATING_LIMITS).ok()?;
        if (self.is_canceled)() {
            return None;
        }
        let won_game = play_first_line(&config, &tally).or_else(|| play_winning_solution(&config))?;
        Some(Rating { difficulty: Difficulty::of(&won_game, &tally).eased_by(tally.count), tally })
    }

    fn first_board(&mut self, file: &LevelFile) -> Result<GameConfig, Problem> {
        let scripts = self.finder.scripts_of(&file.level, &file.place)?;
        Ok(GameConfig { level: file.level.clone(), board: 0, seed: seed_for(&file.level), scripts })
    }

    fn examine_boards(&mut self, file: &LevelFile) -> Result<Finding, Problem> {
        let first = self.first_board(file)?;
        let mut worst = Finding::new(CheckStatus::NoPuzzle, None);
        for board in 0..file.level.boards.len() {
            if (self.is_canceled)() {
                break;
            }
            let finding = self.examine_board(&GameConfig { board, ..first.clone() })?;
            if finding.status > worst.status {
                worst = finding;
            }
        }
        Ok(worst)
    }

    fn examine_board(&self, config: &GameConfig) -> Result<Finding, Problem> {
        let (game, proof) = play_solution(config.clone())?;
        let of_solution = match proof {
            Proof::Wins => return Ok(finding_of_solvable(config, game.line())),
            Proof::Absent => Finding::new(CheckStatus::NoPuzzle, None),
            Proof::Fails(problem) => Finding::new(CheckStatus::LostSolution, Some(problem)),
        };
        // A puzzle with no goal is won only when a mod says so, which most mods never do.
        if config.level.goals.is_empty() || check_searchable(config).is_err() {
            return Ok(of_solution);
        }

        let tally = self.search(config, Limits::first(1))?;
        let won_game = play_first_line(config, &tally);
        let repair = won_game.map(|game| (config.board, write_moves(&game.line(), game.state.settings())));
        let problem = |cause: &str| Some(Problem::in_file(&config.level.origin.file, cause));
        let finding = if repair.is_none() && tally.complete {
            Finding::new(CheckStatus::Unsolvable, problem(t!("it cannot be won")))
        } else if of_solution.status == CheckStatus::LostSolution {
            of_solution
        } else if let Some(line) = tally.lines.first().filter(|_| repair.is_some()) {
            finding_of_solvable(config, line.clone())
        } else {
            Finding::new(
                CheckStatus::Unknown,
                problem(t!("it has no recorded solution, and none was found in time")),
            )
        };
        Ok(Finding { repair, ..finding })
    }

    /// What a search finds within the time limit.
    fn search(&self, config: &GameConfig, limits: Limits) -> Result<Tally, Problem> {
        let mut solver = Solver::start_for(config, limits, spare_cores(), Some(TIME_LIMIT));
        while !(self.is_canceled)() {
            if let Some(result) = solver.poll(POLL_INTERVAL) {
                return result.map_err(|failure| failure.into_problem(&config.level.origin.file));
            }
        }
        Ok(solver.findings().tally())
    }

    /// The names of the level's mods whose copy in the pack differs from the one that the author works on.
    pub(super) fn stale_mods(&mut self, file: &LevelFile) -> Vec<String> {
        let mut names = Vec::new();
        for copy in self.finder.files_of(&file.level, &file.place).into_iter().flatten() {
            if self.is_stale(&copy, &file.place) {
                names.push(copy.name);
            }
        }
        names
    }

    /// A carried mod is compared with the file that its name finds, and a mod beside the level with the user's own.
    fn is_stale(&mut self, copy: &ScriptFile, level_place: &Place) -> bool {
        let place = if copy.is_carried() { level_place } else { &Place::Nowhere };
        let Ok(original) = self.finder.find(&copy.name, place) else { return false };
        if original.path.is_none() || original.path == copy.path {
            return false;
        }
        match (original.read(), copy.read()) {
            (Ok(original), Ok(copy)) => original.text.trim() != copy.text.trim(),
            _ => false,
        }
    }
}

/// The finding for a board that `line` wins.
fn finding_of_solvable(config: &GameConfig, line: Line) -> Finding {
    let Some((waste, moves)) = shortest_solution(config, line).and_then(|it| Some((it.waste()?, it.moves)))
    else {
        return Finding::new(CheckStatus::Solvable, None);
    };
    let cause = t!("`%{moves}` wins with %{waste}", moves, waste);
    Finding::new(CheckStatus::Wasteful, Some(Problem::in_file(&config.level.origin.file, cause)))
}

/// The shortest solution that is found in time, which may be `known`. `None` unless the level is a puzzle.
fn shortest_solution(config: &GameConfig, known: Line) -> Option<Shortest> {
    check_searchable(config).ok()?;
    let job = Job::start(FindShortest {
        config: config.clone(),
        tally: Tally { count: 1, complete: false, lines: vec![known] },
        threads: spare_cores(),
        time_limit: Some(SHORTEST_TIME_LIMIT),
    });
    std::iter::from_fn(|| job.wait_for_next()?.ok()).last()
}

/// The game of the first solution that a search has found.
fn play_first_line(config: &GameConfig, tally: &Tally) -> Option<Record> {
    let line = tally.lines.first()?;
    let mut game = Game::start(config.clone()).ok()?;
    for &played in line {
        game.play(played).ok()?;
    }
    Some(game.record)
}

/// The game of the recorded solution, if that wins.
fn play_winning_solution(config: &GameConfig) -> Option<Record> {
    match play_solution(config.clone()) {
        Ok((record, Proof::Wins)) => Some(record),
        _ => None,
    }
}

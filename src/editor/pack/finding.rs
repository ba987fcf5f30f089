//! Whether a level is fit to be sent, under the mods that will travel with it.

use std::time::{Duration, Instant};

use crate::ai::solver::{Difficulty, Limits, Solver, Tally, check_searchable};
use crate::editor::spare_cores;
use crate::mods::game::{Game, GameConfig, Proof, Record, play_solution, seed_for};
use crate::rules::level::Level;
use crate::rules::write_moves;
use crate::store::{LevelFile, ModFinder, Place, Store};
use crate::text::Problem;

/// How long one board is searched.
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// Enough to tell an easy puzzle from a hard one.
const COUNTING: Limits = Limits { stop_after: 10_000, list: 1 };

/// From good to bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// An endless game or a match.
    NoPuzzle,
    Solvable,
    /// The search ran out of time.
    Unknown,
    LostSolution,
    Unsolvable,
    Broken,
}

/// Of a level with several boards, the worst one's.
#[derive(Clone, Debug)]
pub struct Finding {
    pub standing: Standing,
    /// What is wrong or unsure, in words.
    pub problem: Option<Problem>,
    /// A board, and a winning line that was found for it, if it has lost its own or never had one.
    pub repair: Option<(usize, String)>,
    /// The mods of which a copy will travel that differs from the one that the author works on.
    pub stale: Vec<String>,
}

impl Finding {
    fn new(standing: Standing, problem: Option<Problem>) -> Self {
        Self { standing, problem, repair: None, stale: Vec::new() }
    }

    pub fn broken(problem: Problem) -> Self {
        Self::new(Standing::Broken, Some(problem))
    }

    pub fn can_be_mended(&self) -> bool {
        self.standing == Standing::LostSolution && self.repair.is_some()
    }

    pub fn is_faulty(&self) -> bool {
        self.standing > Standing::Unknown
    }

    pub fn stale_notes(&self) -> impl Iterator<Item = String> {
        self.stale.iter().map(|name| t!("its copy of the mod `%{name}` differs from yours", name))
    }
}

/// Of a level's first board. The count may have been cut short.
#[derive(Clone)]
pub struct Rating {
    pub tally: Tally,
    pub difficulty: Difficulty,
}

pub struct Examiner<'a> {
    finder: ModFinder,
    /// Once this holds, searches end with nothing known.
    is_canceled: &'a dyn Fn() -> bool,
}

impl<'a> Examiner<'a> {
    pub fn new(store: &Store, is_canceled: &'a dyn Fn() -> bool) -> Self {
        Self { finder: store.mod_finder(), is_canceled }
    }

    pub fn examine(&mut self, file: &LevelFile) -> Finding {
        let finding = self.boards(file).unwrap_or_else(Finding::broken);
        Finding { stale: self.stale_mods(file), ..finding }
    }

    /// `None` unless it is a puzzle with a known win.
    pub(super) fn rate(&mut self, LevelFile { level, place, .. }: &LevelFile) -> Option<Rating> {
        let scripts = self.finder.scripts_of(level, place).ok()?;
        let config = GameConfig { level: level.clone(), board: 0, seed: seed_for(level), scripts };
        check_searchable(&config).ok()?;
        let tally = self.search(&config, COUNTING).ok()?;
        let recorded =
            || play_solution(config.clone()).ok().filter(|(_, proof)| matches!(proof, Proof::Wins));
        let won = first_win(&config, &tally).or_else(|| Some(recorded()?.0))?;
        Some(Rating { difficulty: Difficulty::of(&won, &tally), tally })
    }

    fn boards(&mut self, LevelFile { level, place, .. }: &LevelFile) -> Result<Finding, Problem> {
        let (scripts, seed) = (self.finder.scripts_of(level, place)?, seed_for(level));
        let mut worst = Finding::new(Standing::NoPuzzle, None);
        for board in 0..level.boards.len() {
            let config =
                GameConfig { level: level.clone(), board, seed: seed.clone(), scripts: scripts.clone() };
            let finding = self.board(&config)?;
            if finding.standing > worst.standing {
                worst = finding;
            }
        }
        Ok(worst)
    }

    fn board(&self, config: &GameConfig) -> Result<Finding, Problem> {
        let (played, proof) = play_solution(config.clone())?;
        let is_enough = matches!(proof, Proof::Wins);
        // Only a mod's say can win a puzzle with no goal, and most mods have none.
        let is_open_ended = config.level.goals.is_empty() && !matches!(proof, Proof::Wins);
        if is_enough || is_open_ended || check_searchable(config).is_err() {
            return Ok(match proof {
                Proof::Absent => Finding::new(Standing::NoPuzzle, None),
                Proof::Wins => Finding::new(Standing::Solvable, None),
                Proof::Fails(problem) => Finding::new(Standing::LostSolution, Some(problem)),
            });
        }
        let tally = self.search(config, Limits::first(1))?;
        let found = first_win(config, &tally);
        Ok(judge(config, proof, &tally, found, played))
    }

    fn search(&self, config: &GameConfig, limits: Limits) -> Result<Tally, Problem> {
        let mut solver = Solver::start(config, limits, spare_cores());
        let started = Instant::now();
        while started.elapsed() < TIME_LIMIT && !(self.is_canceled)() {
            if let Some(result) = solver.poll(Duration::from_millis(20)) {
                return result.map_err(|failure| failure.into_problem(&config.level.origin.file));
            }
        }
        Ok(solver.search().tally())
    }

    /// A mod in the level is compared with the file that its name finds, and one beside it with the user's own.
    pub(super) fn stale_mods(&mut self, LevelFile { level, place, .. }: &LevelFile) -> Vec<String> {
        let used = self.finder.files_of(level, place).into_iter().flatten();
        let stale = used.filter(|file| {
            let original =
                self.finder.find(&file.name, if file.is_carried() { place } else { &Place::Nowhere });
            let original = original.ok().filter(|it| it.path.is_some() && it.path != file.path);
            let texts = original.and_then(|original| original.read().ok().zip(file.read().ok()));
            texts.is_some_and(|(original, copy)| original.text.trim() != copy.text.trim())
        });
        stale.map(|file| file.name).collect()
    }
}

fn first_win(config: &GameConfig, tally: &Tally) -> Option<Record> {
    let (line, mut game) = (tally.lines.first()?, Game::start(config.clone()).ok()?);
    line.iter().try_for_each(|&played| game.play(played)).ok().map(|()| game.record)
}

/// `found` is the game of the search's first line, and `played` that of the recorded solution.
fn judge(config: &GameConfig, proof: Proof, tally: &Tally, found: Option<Record>, played: Record) -> Finding {
    let Level { origin, .. } = &*config.level;
    let about = |cause: &str| Some(Problem::in_file(&origin.file, cause));
    let line = found.as_ref().map(|won| (config.board, write_moves(&won.line(), won.state.settings())));
    let won = found.or(matches!(proof, Proof::Wins).then_some(played));
    match proof {
        _ if won.is_none() && tally.complete => {
            Finding::new(Standing::Unsolvable, about(t!("it cannot be won")))
        }
        Proof::Fails(problem) => {
            Finding { repair: line, ..Finding::new(Standing::LostSolution, Some(problem)) }
        }
        _ if won.is_some() => Finding { repair: line, ..Finding::new(Standing::Solvable, None) },
        _ => Finding::new(
            Standing::Unknown,
            about(t!("it has no recorded solution, and none was found in time")),
        ),
    }
}

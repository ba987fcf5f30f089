//! Plays the board that is being edited in the background, to show its chain and to check its solution.

use std::sync::Arc;
use std::time::Duration;

use crate::ai::solver::Line;
use crate::mods::game::{GameConfig, Record, Session};
use crate::mods::lua::Fault;
use crate::rules::labels::parse_moves;
use crate::rules::level::Level;
use crate::rules::{Event, Grid, Hook, Link, Opening, Status};
use crate::text::Problem;

/// What has come of playing a board's recorded solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum SolutionCheck {
    /// No solution is recorded, or it has not been played yet.
    #[default]
    Unknown,
    /// `line` is the solution as the solver would write it.
    Wins {
        line: Line,
        score: i64,
    },
    Fails,
}

/// A chain, link by link.
#[derive(Default)]
pub struct Chain {
    /// Each link, with the board just before it.
    pub links: Vec<(Grid, Link)>,
    /// The board after the last link.
    pub final_grid: Option<Grid>,
    /// The score of the whole game after the last link.
    pub final_score: i64,
    /// Whether it takes the moves of the recorded solution to set the chain off.
    pub needs_solution: bool,
}

impl Chain {
    fn of(record: &Record) -> Self {
        let mut grid = record.state.setup.grid.clone();
        let mut links = Vec::new();
        for event in record.turns.iter().flat_map(|turn| &turn.events) {
            if let Event::Link(link) = event {
                links.push((grid.clone(), link.clone()));
            }
            event.apply_to(&mut grid);
        }
        let needs_solution = record.turns.len() > 1;
        Self { links, final_grid: Some(grid), final_score: record.state.score, needs_solution }
    }
}

/// What playing a board shows. After an edit, the old results stay until the new ones come, so that nothing flickers.
pub struct Preview {
    config: GameConfig,
    /// The games that are being played in the background. Dropping them stops them.
    games: Option<Games>,
    /// The chain that the board sets off by itself. If there is none, this is the chain of its solution.
    pub chain: Chain,
    pub solution: SolutionCheck,
    /// Why the level cannot be played as it is.
    pub problem: Option<Problem>,
    /// The mods that have failed.
    pub faults: Vec<Fault>,
    /// The board as the mods' `beforeGame` leaves it, if that changes it.
    pub laid_out: Option<Grid>,
    /// The names of the mods whose timers never fire, since no time passes in the level.
    pub stopped_timers: Vec<String>,
}

/// The starting board after the changes of `beforeGame`, if there are any. The mods must have been traced, so
/// that each change follows the record of the call that made it.
fn laid_out(record: &Record) -> Option<Grid> {
    let painted = &record.state.setup.grid;
    let mut grid = painted.clone();
    for pair in record.turns[0].events.windows(2) {
        if let [Event::Paid(Hook::BeforeGame, _), edit @ Event::BoardEdit(_)] = pair {
            edit.apply_to(&mut grid);
        }
    }
    Some(grid).filter(|grid| grid != painted)
}

fn stopped_timers(record: &Record) -> Vec<String> {
    let stopped = record.mods.iter().filter(|info| info.has_timers && record.state.setup.is_untimed());
    stopped.map(|info| info.name.clone()).collect()
}

struct Games {
    /// The board with no move, left to fall and pop.
    alone: Session,
    solution: SolutionGame,
}

enum SolutionGame {
    NotRecorded,
    Unreadable,
    Playing { session: Box<Session>, move_count: usize },
}

impl Preview {
    /// Starts to play the board of `config`, which is `width` columns wide.
    pub fn start(config: GameConfig, width: usize) -> Self {
        Self {
            games: Some(Games::start(&config, width)),
            config,
            chain: Chain::default(),
            solution: SolutionCheck::Unknown,
            problem: None,
            faults: Vec::new(),
            laid_out: None,
            stopped_timers: Vec::new(),
        }
    }

    /// Starts again, after an edit.
    pub fn restart(&mut self, config: GameConfig, width: usize) {
        self.games = Some(Games::start(&config, width));
        self.config = config;
    }

    /// The game that is being previewed.
    pub fn config(&self) -> &GameConfig {
        &self.config
    }

    /// The recorded solution, if it wins.
    pub fn winning_line(&self) -> Option<&Line> {
        match &self.solution {
            SolutionCheck::Wins { line, .. } => Some(line),
            SolutionCheck::Unknown | SolutionCheck::Fails => None,
        }
    }

    /// Takes in the results if they have come, and returns whether they are still awaited. It never waits.
    pub fn poll(&mut self) -> bool {
        if let Some(games) = self.games.take_if(|games| !games.poll()) {
            self.take_results(&games);
        }
        self.games.is_some()
    }

    fn take_results(&mut self, games: &Games) {
        self.problem = games.alone.problem().cloned();
        self.faults = games.alone.faults().to_vec();
        self.chain = games.alone.record().map(Chain::of).unwrap_or_default();
        self.laid_out = games.alone.record().and_then(laid_out);
        self.stopped_timers = games.alone.record().map(stopped_timers).unwrap_or_default();
        self.solution = match &games.solution {
            SolutionGame::NotRecorded => SolutionCheck::Unknown,
            SolutionGame::Unreadable => SolutionCheck::Fails,
            SolutionGame::Playing { session, move_count } => self.check_solution(session, *move_count),
        };
    }

    fn check_solution(&mut self, session: &Session, move_count: usize) -> SolutionCheck {
        self.problem = self.problem.take().or(session.problem().cloned());
        self.faults.extend_from_slice(session.faults());
        let Some(record) = session.record() else { return SolutionCheck::Fails };
        let wins_at_last_move = record.state.status == Status::Won && record.state.turn == move_count;
        if !wins_at_last_move || !session.faults().is_empty() {
            return SolutionCheck::Fails;
        }
        if self.chain.links.is_empty() {
            self.chain = Chain::of(record);
        }
        SolutionCheck::Wins { line: record.line(), score: record.state.score }
    }
}

impl Games {
    fn start(config: &GameConfig, width: usize) -> Self {
        let level = Arc::new(Level { opening: Opening::Resolve, ..Level::clone(&config.level) });
        let mut traced = GameConfig { level, ..config.clone() };
        traced.scripts.iter_mut().for_each(|script| script.is_traced = true);
        let alone = Session::new(traced, Vec::new());
        let solution = match parse_moves(&config.level.boards[config.board].solution, width) {
            Err(_) => SolutionGame::Unreadable,
            Ok(moves) if moves.is_empty() => SolutionGame::NotRecorded,
            Ok(moves) => {
                let move_count = moves.len();
                SolutionGame::Playing { session: Box::new(Session::new(config.clone(), moves)), move_count }
            }
        };
        Self { alone, solution }
    }

    /// Returns whether either game is still being played.
    fn poll(&mut self) -> bool {
        self.alone.poll(Duration::ZERO);
        let SolutionGame::Playing { session, .. } = &mut self.solution else { return self.alone.is_busy() };
        session.poll(Duration::ZERO);
        self.alone.is_busy() || session.is_busy()
    }
}

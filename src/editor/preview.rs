//! What the board being edited would do, worked out in the background under the level's mods.

use std::sync::Arc;
use std::time::Duration;

use crate::ai::solver::Line;
use crate::mods::game::{GameConfig, Record, Session};
use crate::mods::lua::Fault;
use crate::rules::labels::parse_moves;
use crate::rules::level::Level;
use crate::rules::{Event, Grid, Link, Opening, Status};
use crate::text::Problem;

/// Long enough that the answer nearly always comes within the frame of the edit.
const PATIENCE: Duration = Duration::from_millis(4);

/// What becomes of the recorded solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wins,
    Fails,
}

/// A chain, link by link.
#[derive(Default)]
pub struct Chain {
    /// Each link, with the board just before it.
    pub links: Vec<(Grid, Link)>,
    /// The board after the last link, and the score of the whole game up to there.
    pub end: Option<(Grid, i64)>,
    /// Whether it takes the recorded solution's moves to set it off.
    pub from_solution: bool,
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
        Self { links, end: Some((grid, record.state.score)), from_solution: record.turns.len() > 1 }
    }
}

pub struct Preview {
    pub config: GameConfig,
    alone: Session,
    /// With the solution's moves, and how many those are.
    solved: Option<(Session, usize)>,
    /// The board's own chain, or if it has none, the solution's.
    pub chain: Chain,
    /// `None` with no solution, and until it has been played.
    pub verdict: Option<Verdict>,
    /// The recorded solution as the solver would write it, if it wins.
    pub intended: Option<Line>,
    pub intended_score: Option<i64>,
}

impl Preview {
    pub fn new(config: GameConfig, width: usize) -> Self {
        let level = Arc::new(Level { opening: Opening::Resolve, ..Level::clone(&config.level) });
        let solution = &config.level.boards[config.board].solution;
        let moves = parse_moves(solution, width);
        Self {
            alone: Session::new(GameConfig { level, ..config.clone() }, Vec::new()),
            verdict: moves.is_err().then_some(Verdict::Fails),
            solved: moves
                .ok()
                .filter(|moves| !moves.is_empty())
                .map(|moves| (Session::new(config.clone(), moves.clone()), moves.len())),
            chain: Chain::default(),
            intended: None,
            intended_score: None,
            config,
        }
    }

    fn sessions(&self) -> impl Iterator<Item = &Session> {
        [&self.alone].into_iter().chain(self.solved.iter().map(|(session, _)| session))
    }

    pub fn is_busy(&self) -> bool {
        self.sessions().any(Session::is_busy)
    }

    /// Why the level cannot be played as it is.
    pub fn problem(&self) -> Option<&Problem> {
        self.sessions().find_map(Session::problem)
    }

    pub fn faults(&self) -> Vec<Fault> {
        self.sessions().flat_map(Session::faults).cloned().collect()
    }

    /// Takes in what has been worked out, and says whether more is to come.
    pub fn poll(&mut self) -> bool {
        if !self.is_busy() {
            return false;
        }
        self.alone.poll(PATIENCE);
        if let Some((session, _)) = &mut self.solved {
            session.poll(PATIENCE);
        }
        if !self.is_busy() {
            self.conclude();
        }
        self.is_busy()
    }

    fn conclude(&mut self) {
        self.chain = self.alone.record().map(Chain::of).unwrap_or_default();
        if let Some((session, moves)) = &self.solved {
            let won = |record: &&Record| record.state.status == Status::Won && record.state.turn == *moves;
            let winning = session.record().filter(won).filter(|_| session.faults().is_empty());
            self.verdict = Some(if winning.is_some() { Verdict::Wins } else { Verdict::Fails });
            self.intended = winning.map(Record::line);
            self.intended_score = winning.map(|record| record.state.score);
            if let Some(record) = winning.filter(|_| self.chain.links.is_empty()) {
                self.chain = Chain::of(record);
            }
        }
    }
}

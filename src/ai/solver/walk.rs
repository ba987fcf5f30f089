//! One thread's walk of a model's tree, depth first.

use std::convert::Infallible;

use super::cache::CountCache;
use super::findings::{News, Solutions};
use super::modded::Rehearsal;
use super::scout::{Scout, Turns};
use super::{Limits, Line, Model, Outcome, Search};
use crate::mods::game::Failure;
use crate::rules::Move;

/// Once a branch has reported solutions, it reports more only after this many nodes.
const NODES_PER_REPORT: usize = 2000;

/// Finished branches are reported together, once they add up to this many nodes.
const NODES_PER_PROGRESS: usize = 64;

/// The walk and the scout take turns, of this many nodes each.
const WALK_TURN: usize = 256;
const SCOUT_TURN: usize = 512;

/// The branches that a model's tree is split into.
type Branches<M> = Vec<Branch<<M as Model>::Node>>;

/// A part of the tree that one thread walks.
struct Branch<N> {
    /// The moves that lead to it from the root.
    line: Line,
    /// `None` if those moves have already won.
    node: Option<N>,
}

impl Search<'_> {
    /// Does one thread's share of the search. Every thread brings a model of the same game.
    ///
    /// With a `rehearsal`, every solution is played under the mods before it is counted.
    pub fn work<M: Model>(&self, mut model: M, rehearsal: Option<Rehearsal<'_>>) -> Result<(), Failure>
    where
        Failure: From<M::Error>,
    {
        let Some(branches) = self.find_branches(&mut model)? else { return Ok(()) };
        self.report(News::Split(branches.len()));
        self.branch_lines.get_or_init(|| branches.iter().map(|branch| branch.line.clone()).collect());
        let table = self.table(model.key_heap_bytes());
        let has_the_scout = model.needs_a_scout() && self.max_steps.is_none() && self.claim_the_scout();
        let mut walk = Walk {
            search: self,
            table: &table,
            scout: has_the_scout.then(|| Scout::new(&model)),
            nodes_until_scouting: WALK_TURN,
            turns: Turns::default(),
            model,
            rehearsal,
            branch: 0,
            wanted: Limits::all(0),
            line: Line::new(),
            moves: Vec::new(),
            unreported: Solutions::default(),
            nodes_until_report: 0,
            finished_branches: 0,
            nodes_since_progress: 0,
        };
        loop {
            let number = self.claim_branch();
            if number >= branches.len() || self.is_needless(number) {
                break;
            }
            match walk.count_branch(number, &branches[number]) {
                Ok(()) => walk.finished_branches += 1,
                Err(Halt::Stopped) => break,
                Err(Halt::Failed(error)) => return Err(error),
            }
            if walk.nodes_since_progress >= NODES_PER_PROGRESS {
                walk.report_progress();
            }
        }
        walk.report_progress();
        Ok(())
    }

    /// Deepens the tree until it has enough branches. Every thread finds the same ones, in the same order.
    /// `None` if the search was stopped.
    fn find_branches<M: Model>(&self, model: &mut M) -> Result<Option<Branches<M>>, M::Error> {
        let mut branches = vec![Branch { line: Line::new(), node: Some(model.root()) }];
        while branches.len() < self.min_branches && branches.iter().any(|branch| branch.node.is_some()) {
            for branch in std::mem::take(&mut branches) {
                let Some(node) = &branch.node else {
                    branches.push(branch);
                    continue;
                };
                let mut moves = Vec::new();
                model.moves(node, &mut moves);
                for (last, before) in self.barren.iter().filter_map(|line| line.split_last()) {
                    if before == branch.line {
                        moves.retain(|played| played != last);
                    }
                }
                for played in moves {
                    if self.is_needless(0) {
                        return Ok(None);
                    }
                    let line = [&branch.line[..], &[played]].concat();
                    if self.is_too_long(&line) {
                        continue;
                    }
                    match model.play(node, played)? {
                        Outcome::Won => branches.push(Branch { line, node: None }),
                        Outcome::Open(next) => branches.push(Branch { line, node: Some(next) }),
                        Outcome::Lost => {}
                    }
                }
            }
        }
        Ok(Some(branches))
    }
}

/// Why a walk has left its branch unfinished.
enum Halt {
    Stopped,
    Failed(Failure),
}

impl<E: Into<Failure>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// Models with no mods cannot fail.
impl From<Infallible> for Failure {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

struct Walk<'a, 'r, M: Model> {
    search: &'a Search<'a>,
    table: &'a CountCache<M::Key>,
    model: M,
    rehearsal: Option<Rehearsal<'r>>,
    scout: Option<Scout<M>>,
    nodes_until_scouting: usize,
    turns: Turns,
    /// The number of the branch that is being walked.
    branch: usize,
    /// What is left to find and to list in that branch.
    wanted: Limits,
    /// The moves from the root to the present node.
    line: Line,
    /// The moves of each node of `line`, as a stack.
    moves: Vec<Move>,
    unreported: Solutions,
    nodes_until_report: usize,
    /// The branches that have been finished since progress was last reported.
    finished_branches: usize,
    nodes_since_progress: usize,
}

impl<M: Model> Walk<'_, '_, M>
where
    Failure: From<M::Error>,
{
    fn count_branch(&mut self, number: usize, branch: &Branch<M::Node>) -> Result<(), Halt> {
        self.branch = number;
        self.wanted = self.search.limits_for(number);
        self.line.clone_from(&branch.line);
        self.nodes_until_report = 0;
        let result = match &branch.node {
            Some(node) => self.count(node),
            None => self.count_win(),
        };
        self.report();
        result.map(drop)
    }

    /// Counts the winning lines from `node`.
    fn count(&mut self, node: &M::Node) -> Result<u64, Halt> {
        self.nodes_until_report = self.nodes_until_report.saturating_sub(1);
        self.nodes_since_progress += 1;
        if self.scout.is_some() {
            self.let_scout_work()?;
        }
        let key = self.model.key(node);
        let remembered = key.as_ref().and_then(|key| self.table.get(key));
        let needs_the_lines = self.wanted.list > 0 || self.rehearsal.is_some();
        // A shortcut looks to the end of the queue, which is wasted work past a limit.
        let shortcut = || if self.search.max_steps.is_none() { self.model.shortcut(node) } else { None };
        let count = match remembered.or_else(shortcut) {
            Some(count) if count == 0 || !needs_the_lines => self.add_to_count(count),
            _ => self.count_children(node)?,
        };
        if let (Some(key), None) = (key, remembered) {
            self.table.put(key, count, self.line.len());
        }
        Ok(count)
    }

    fn count_children(&mut self, node: &M::Node) -> Result<u64, Halt> {
        let first = self.moves.len();
        self.model.moves(node, &mut self.moves);
        let mut count = 0_u64;
        for index in first..self.moves.len() {
            if self.unreported.count > 0 && self.nodes_until_report == 0 {
                self.report();
            }
            if self.wanted.stop_after == 0 || self.search.is_needless(self.branch) {
                return Err(Halt::Stopped);
            }
            let played = self.moves[index];
            self.line.push(played);
            let outcome = if self.search.is_too_long(&self.line) {
                Outcome::Lost
            } else {
                self.model.play(node, played)?
            };
            let wins = match outcome {
                Outcome::Won => self.count_win()?,
                Outcome::Lost => 0,
                Outcome::Open(next) => self.count(&next)?,
            };
            count = count.saturating_add(wins);
            self.line.pop();
        }
        self.moves.truncate(first);
        Ok(count)
    }

    /// Counts the present line, which has won.
    fn count_win(&mut self) -> Result<u64, Halt> {
        if let Some(rehearsal) = &mut self.rehearsal {
            rehearsal.play(&self.line)?;
        }
        if self.wanted.list > 0 {
            self.wanted.list -= 1;
            self.unreported.lines.push(self.line.clone());
            self.nodes_until_report = 0;
        }
        Ok(self.add_to_count(1))
    }

    fn add_to_count(&mut self, count: u64) -> u64 {
        self.unreported.count = self.unreported.count.saturating_add(count);
        self.wanted.stop_after = self.wanted.stop_after.saturating_sub(count);
        count
    }

    fn report(&mut self) {
        if self.unreported.count > 0 {
            let solutions = std::mem::take(&mut self.unreported);
            self.search.report(News::Found { branch: self.branch, solutions });
            self.nodes_until_report = NODES_PER_REPORT;
        }
    }

    fn report_progress(&mut self) {
        self.search.report(News::BranchesFinished(std::mem::take(&mut self.finished_branches)));
        self.nodes_since_progress = 0;
    }

    /// Gives the scout its turn if that is due, and dismisses it once it has nothing more to add.
    fn let_scout_work(&mut self) -> Result<(), Failure> {
        self.nodes_until_scouting -= 1;
        if self.nodes_until_scouting > 0 {
            return Ok(());
        }
        self.nodes_until_scouting = WALK_TURN;
        if !self.turns.is_the_scouts(self.branch) {
            return Ok(());
        }
        let Some(scout) = &mut self.scout else { return Ok(()) };
        let mut wins = Vec::new();
        let mut has_more = true;
        for _ in 0..SCOUT_TURN {
            has_more = scout.advance(&mut self.model, &mut wins)?;
            if !has_more || !wins.is_empty() {
                break;
            }
        }
        wins.extend(self.model.try_lines());
        if let Some(rehearsal) = &mut self.rehearsal {
            wins.iter().try_for_each(|line| rehearsal.play(line))?;
        }
        if !wins.is_empty() {
            self.search.report(News::Scouted(wins));
        }
        if !has_more || !self.search.is_verdict_open() {
            self.scout = None;
        }
        Ok(())
    }
}

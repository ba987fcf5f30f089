//! What a search has found so far, put together from the news that its threads send.
//!
//! A search splits its tree into branches, which are numbered in the order in which solutions are listed. The
//! solutions are read in that order too, so they do not depend on which thread finished first.

use std::collections::BTreeMap;

use super::{Limits, Line, Tally};

/// Some of the solutions in one branch.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Solutions {
    pub count: u64,
    /// Those that are to be listed.
    pub lines: Vec<Line>,
}

/// One step of a search's progress.
#[derive(Clone, Serialize, Deserialize)]
pub enum News {
    /// The tree has been split into this many branches.
    Split(usize),
    Found {
        branch: usize,
        solutions: Solutions,
    },
    /// This many more branches have been walked to their end.
    BranchesFinished(usize),
    /// The scout has found these winning lines. The walk may find them too.
    Scouted(Vec<Line>),
}

/// The sum of all the news of one search.
pub struct Findings {
    limits: Limits,
    /// `None` until the tree has been split.
    branches: Option<usize>,
    finished_branches: usize,
    by_branch: BTreeMap<usize, Solutions>,
    /// The sum of the counts that the walk has reported.
    walked: u128,
    /// The scout's winning lines, each once.
    scouted: Vec<Line>,
}

impl Findings {
    pub(super) fn new(limits: Limits) -> Self {
        Self {
            limits,
            branches: None,
            finished_branches: 0,
            by_branch: BTreeMap::new(),
            walked: 0,
            scouted: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, news: News) {
        match news {
            News::Split(branches) => self.branches = Some(branches),
            News::Found { branch, solutions } => {
                let known = self.by_branch.entry(branch).or_default();
                let added = solutions.count.min(u64::MAX - known.count);
                known.count += added;
                self.walked += u128::from(added);
                known.lines.extend(solutions.lines);
            }
            News::BranchesFinished(count) => self.finished_branches += count,
            News::Scouted(lines) => {
                for line in lines {
                    if !self.scouted.contains(&line) {
                        self.scouted.push(line);
                    }
                }
            }
        }
    }

    /// The share of the branches that are finished, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match self.branches {
            Some(branches) => self.finished_branches as f32 / branches.max(1) as f32,
            None => 0.0,
        }
    }

    /// How many different solutions are known.
    pub fn count(&self) -> u64 {
        self.count_before(usize::MAX).max(self.scouted.len() as u64)
    }

    pub fn tally(&self) -> Tally {
        let Limits { stop_after, list } = self.limits;
        let count = self.count();
        let listed = stop_after.min(list as u64) as usize;
        let is_scout_ahead = self.count_before(usize::MAX) < count;
        let lines = if is_scout_ahead {
            self.scouted.iter().take(listed).cloned().collect()
        } else {
            self.by_branch.values().flat_map(|solutions| &solutions.lines).take(listed).cloned().collect()
        };
        let is_finished = self.branches == Some(self.finished_branches);
        Tally { count: count.min(stop_after), complete: is_finished && count < stop_after, lines }
    }

    /// How many branches the walk has found empty before its first solution. It is 0 if the scout has found
    /// one, since that may have stopped the walk.
    pub(super) fn branches_before_first_solution(&self) -> usize {
        let first = self.by_branch.keys().next().filter(|_| self.scouted.is_empty());
        first.copied().unwrap_or(0)
    }

    /// How many solutions the walk has found in the branches before this one.
    fn count_before(&self, branch: usize) -> u64 {
        // Branches are walked in order, so there are few later ones to take away.
        let later: u128 = self.by_branch.range(branch..).map(|(_, later)| u128::from(later.count)).sum();
        u64::try_from(self.walked - later).unwrap_or(u64::MAX)
    }

    /// What a branch still has to find and to list, given the branches before it.
    pub(super) fn limits_for(&self, branch: usize) -> Limits {
        let found = self.count_before(branch);
        Limits {
            stop_after: self.limits.stop_after.saturating_sub(found),
            list: (self.limits.list as u64).saturating_sub(found) as usize,
        }
    }

    /// The first branch that has nothing more to add, if enough solutions have been found.
    pub(super) fn first_needless_branch(&self) -> Option<usize> {
        if self.scouted.len() as u64 >= self.limits.stop_after {
            return Some(0);
        }
        if self.walked < self.limits.stop_after.into() {
            return None;
        }
        let mut sum = 0_u64;
        for (&branch, solutions) in &self.by_branch {
            sum = sum.saturating_add(solutions.count);
            if sum >= self.limits.stop_after {
                return Some(branch);
            }
        }
        None
    }
}

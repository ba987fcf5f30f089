//! What is worked out for an author once the search of a puzzle has ended.

use std::time::Duration;

use super::spare_cores;
use crate::ai::solver::{FindNearest, FindShortest, FindSpareCells, Line, Nearest, Shortest, Tally, Verdict};
use crate::host::{Job, Task};
use crate::mods::game::GameConfig;
use crate::rules::Pos;

/// How to make a puzzle better, as far as that is known. Dropping it stops its jobs.
#[derive(Default)]
pub struct Advice {
    /// How near an unsolvable puzzle comes to its first goal.
    pub nearest: Option<Nearest>,
    pub shortest: Option<Shortest>,
    /// The cells that can be cleared, all at once, with no change to the solutions.
    pub spare_cells: Vec<Pos>,
    nearest_job: Option<Job<FindNearest>>,
    shortest_job: Option<Job<FindShortest>>,
    spare_job: Option<Job<FindSpareCells>>,
}

impl Advice {
    /// Starts the searches that suit a puzzle with this tally. Each gives up after `time_limit`.
    pub(super) fn start(config: &GameConfig, tally: &Tally, time_limit: Option<Duration>) -> Self {
        let threads = spare_cores();
        let mut advice = Self::default();
        if tally.verdict() == Verdict::Unsolvable {
            advice.nearest_job =
                Some(Job::start(FindNearest { config: config.clone(), threads, time_limit }));
        }
        if tally.count > 0 {
            let task = FindShortest { config: config.clone(), tally: tally.clone(), threads, time_limit };
            advice.shortest_job = Some(Job::start(task));
        }
        if tally.count > 0 && tally.complete {
            let task =
                FindSpareCells { config: config.clone(), count: tally.count as usize, threads, time_limit };
            advice.spare_job = Some(Job::start(task));
        }
        advice
    }

    /// The line that shows what is wrong with the puzzle, and its written moves: the nearest result, or a
    /// solution that leaves pieces unused.
    pub fn telling_line(&self) -> Option<(&Line, &str)> {
        let nearest = self.nearest.as_ref().map(|nearest| (&nearest.line, nearest.moves.as_str()));
        let wasteful = self.shortest.as_ref().filter(|shortest| shortest.unused_pieces > 0);
        let wasteful = wasteful.map(|shortest| (&shortest.line, shortest.moves.as_str()));
        nearest.or(wasteful).filter(|(line, _)| !line.is_empty())
    }

    /// Whether the search for the nearest result has ended with no proof.
    pub(super) fn is_nearest_cut_short(&self) -> bool {
        self.nearest_job.is_none() && self.nearest.as_ref().is_some_and(|nearest| !nearest.is_best)
    }

    /// Takes in what has been found, and returns whether more may come. It never waits.
    pub(super) fn poll(&mut self) -> bool {
        take_answers(&mut self.nearest_job, |nearest| self.nearest = Some(nearest));
        take_answers(&mut self.shortest_job, |shortest| self.shortest = Some(shortest));
        take_answers(&mut self.spare_job, |pos| self.spare_cells.push(pos));
        self.nearest_job.is_some() || self.shortest_job.is_some() || self.spare_job.is_some()
    }
}

/// Passes on the answers that have come, and drops the job once it is done or stuck.
fn take_answers<T: Task>(slot: &mut Option<Job<T>>, mut take: impl FnMut(T::Answer)) {
    while let Some(job) = slot {
        match job.poll() {
            Some(Ok(answer)) => take(answer),
            None if !job.is_done() => break,
            None | Some(Err(_)) => *slot = None,
        }
    }
}

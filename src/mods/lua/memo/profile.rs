//! Finds the line of a mod that most often makes looking ahead run Lua, from a sample of those runs.

use super::obstacle::Place;
use super::reads::Read;

/// One run in this many is sampled. It is a prime, so that it does not keep step with the moves of a position.
const RUNS_PER_SAMPLE: u64 = 251;

/// What was new about a call, so that it was not remembered.
#[derive(Clone, Copy, PartialEq)]
pub enum Novelty {
    Variables,
    Squares,
    Scan,
    Score,
    Argument,
}

impl Novelty {
    /// Of a call that has had a new answer to this read.
    pub fn of(read: Read) -> Self {
        match read {
            Read::Square(_) | Read::Board => Self::Squares,
            Read::Kind(_) | Read::Count(_) | Read::Top | Read::Runs(_) => Self::Scan,
            Read::Total => Self::Score,
            Read::Given | Read::Field(_) | Read::Turn | Read::Time => Self::Argument,
        }
    }

    /// What the mod does and what it can do instead, in words for its author.
    fn cause(self) -> &'static str {
        match self {
            Self::Variables => t!(
                "it gives the mod's variables new values in most lines of play; keep a count or the last value, not all that has happened"
            ),
            Self::Squares => t!(
                "it reads so many squares that it runs again for most boards; call `game:count(name)`, `game:top()`, `game:runs(least)` or `game:cells(name)` instead"
            ),
            Self::Scan => t!(
                "this call has a new answer on most boards; make it only when it is needed, or call `game:count(name)` instead"
            ),
            Self::Score => t!(
                "it runs again for each new `game.score`; read that only when it is needed, or give the level a `score` goal instead"
            ),
            Self::Argument => {
                t!(
                    "it runs again for each new argument; read fewer of its fields, and keep only numbers from it"
                )
            }
        }
    }
}

/// The cost of the calls that have run Lua, in Lua instructions.
#[derive(Default)]
pub struct Profile {
    runs: u64,
    total: u64,
    /// The cost of the sampled runs, by their cause.
    samples: Vec<((Place, Novelty), u64)>,
}

impl Profile {
    pub fn wants_a_sample(&self) -> bool {
        self.runs % RUNS_PER_SAMPLE == RUNS_PER_SAMPLE - 1
    }

    /// Counts a run. `cause` is needed only if a sample is wanted.
    pub fn add(&mut self, cost: u64, cause: (Place, Novelty)) {
        if self.wants_a_sample() {
            match self.samples.iter_mut().find(|(known, _)| *known == cause) {
                Some((_, sum)) => *sum += cost,
                None => self.samples.push((cause, cost)),
            }
        }
        self.runs += 1;
        self.total += cost;
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// The place that has cost most, and why.
    pub fn costliest(&self) -> Option<(Place, &'static str)> {
        let &((place, novelty), _) = self.samples.iter().max_by_key(|(_, cost)| cost)?;
        Some((place, novelty.cause()))
    }
}

//! How hard a puzzle is likely to be for a person.

use std::fmt;

use crate::ai::solver::Tally;
use crate::mods::game::Record;
use crate::rules::{Hand, State, Turn};

// These weights are fitted by least squares to puzzles that their authors have graded: see
// docs/performance.md. Their unit is a doubling of the lines of play.

/// The weight of each doubling of the solutions.
const SOLUTIONS: f64 = -0.3;
/// The weight of each doubling of the cells on the starting board.
const CELLS: f64 = 1.2;
/// The weight of each doubling of the groups that the solution erases.
const GROUPS: f64 = 0.55;
/// The weight of each link in which several groups go at once.
const DOUBLE_LINK: f64 = 1.1;
/// An offset that puts a first lesson near 1.
const BASE: f64 = -5.0;

/// The weights were fitted with counts that stop here.
const MAX_SOLUTIONS: u64 = 10_000;

/// More solutions than this make a puzzle no easier, so nothing needs to count further.
pub const COUNT_FOR_DIFFICULTY: u64 = 1_000_000;

/// The highest difficulty of a puzzle with that many solutions.
const HIGHEST_IF_LOOSE: f64 = 14.0;

/// A number from 1 up, which is higher for harder puzzles.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Difficulty(pub f64);

/// log₂ of the number of lines of play that are as long as this game.
pub(in crate::ai) fn bits_of_choice(game: &Record) -> f64 {
    // The events are followed rather than the moves played, which would take the mods.
    let mut state = State::new(game.state.setup.clone());
    let mut bits = 0.0;
    for turn in &game.turns {
        if let Some(played) = turn.played {
            bits += doublings(state.moves().len());
            if let Some((_, hand)) = state.hand().play(&state, played.finesse().hold) {
                state = state.with_hand(hand);
            }
        }
        turn.events.iter().for_each(|event| event.apply_to(&mut state.grid));
    }
    bits
}

/// log₂ of the number of lines of play through the whole queue, as if each piece came to the starting board.
fn bits_of_queue(start: &State) -> f64 {
    let at = |next| start.with_hand(Hand { next, ..start.hand() });
    (start.next..start.setup.queue.len()).map(|next| doublings(at(next).moves().len())).sum()
}

fn doublings(count: usize) -> f64 {
    // The system's own logarithm may differ in its last digit, and so choose another rated puzzle.
    libm::log2(count.max(1) as f64)
}

impl Difficulty {
    /// The difficulty of a puzzle whose search has come to `tally`, finished or not. `game` has played its
    /// first solution, or no move if none was found.
    pub fn of(game: &Record, tally: &Tally) -> Self {
        let bits = if game.turns.len() > 1 { bits_of_choice(game) } else { bits_of_queue(&game.state) };
        let links = || game.turns[1..].iter().flat_map(Turn::links);
        let groups: usize = links().map(|link| link.groups.len()).sum();
        let difficulty = BASE
            + bits
            + SOLUTIONS * doublings(tally.count.min(MAX_SOLUTIONS) as usize)
            + CELLS * doublings(1 + game.state.setup.grid.filled().count())
            + GROUPS * doublings(1 + groups)
            + DOUBLE_LINK * links().filter(|link| link.groups.len() > 1).count() as f64;
        Self(difficulty.max(1.0))
    }

    /// The difficulty that authors are shown for a puzzle with `count` solutions. Past the counts that the
    /// weights know, it sinks toward [`HIGHEST_IF_LOOSE`]. Ratings do without this, so that they never change.
    pub fn eased_by(self, count: u64) -> Self {
        let beyond_the_fit = |count: u64| doublings(count as usize) - doublings(MAX_SOLUTIONS as usize);
        let count = count.clamp(MAX_SOLUTIONS, COUNT_FOR_DIFFICULTY);
        let share = beyond_the_fit(count) / beyond_the_fit(COUNT_FOR_DIFFICULTY);
        Self(self.0 - share * (self.0 - HIGHEST_IF_LOOSE).max(0.0))
    }

    /// The grade in words.
    pub fn name(self) -> &'static str {
        let grades = [(7.0, t!("very easy")), (12.0, t!("easy")), (17.0, t!("medium")), (23.0, t!("hard"))];
        match grades.into_iter().find(|&(limit, _)| self.0.round() < limit) {
            Some((_, name)) => name,
            None => t!("very hard"),
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.0.round(), self.name())
    }
}

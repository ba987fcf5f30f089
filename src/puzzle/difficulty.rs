//! How hard a puzzle is likely to be for a person.

use std::fmt;

use crate::game::Record;
use crate::rules::State;

/// How seldom a guess wins, in bits, plus the links that have to be read ahead.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Difficulty(pub f64);

impl Difficulty {
    /// Of a puzzle with `solutions` solutions, of which `won` is one.
    pub fn of(won: &Record, solutions: u64) -> Self {
        // The events are followed rather than the moves played, which would take the mods.
        let (mut state, mut bits) = (State::new(won.state.setup.clone()), 0.0);
        for turn in &won.turns {
            if let Some(played) = turn.played {
                bits += (state.moves().len().max(1) as f64).log2();
                state = state.with_hand(
                    state.hand().play(&state, played.finesse().hold).map_or(state.hand(), |(_, left)| left),
                );
            }
            turn.events.iter().for_each(|event| event.apply_to(&mut state.grid));
        }
        Self((bits - (solutions.max(1) as f64).log2()).max(0.0) + won.state.best_chain as f64)
    }

    pub fn name(self) -> &'static str {
        let grades = [(7.0, t!("very easy")), (12.0, t!("easy")), (17.0, t!("medium")), (23.0, t!("hard"))];
        grades.iter().find(|(under, _)| self.0.round() < *under).map_or(t!("very hard"), |(_, name)| name)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.0.round(), self.name())
    }
}

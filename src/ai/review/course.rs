//! How a game went as a whole, which the judgment of one move needs to know.

use super::is_chosen;
use super::standing::Measure;
use crate::host::Watchdog;
use crate::mods::game::{Failure, Position, Stepper};
use crate::rules::{Loss, Move, NoMods, State, Status, Turn};

/// A chain that was not set off is to blame for an overflow that comes within this many moves.
const MOVES_BEFORE_OVERFLOW: usize = 6;

/// The CPU cannot plan under mods that rearrange the board once in this many moves, or more often.
const MOVES_PER_REARRANGEMENT: usize = 10;

/// A move that the player chose.
pub struct Choice {
    pub before: Position,
    pub played: Move,
    /// The frames since the last choice.
    pub frames: u32,
    links_fired: usize,
}

/// The choices of one game, and what came of them.
pub struct Course {
    pub choices: Vec<Choice>,
    /// Whether the mods move cells so often that no plan of the CPU's holds.
    pub is_often_rearranged: bool,
    /// Whether it is a game of blobs that ended with a full board.
    has_overflowed: bool,
}

impl Course {
    /// Plays the moves. If one fails, the course ends before it, and the failure is returned too.
    pub fn play(
        stepper: &mut Stepper,
        mut position: Position,
        moves: &[Move],
        watchdog: &Watchdog,
    ) -> (Self, Result<(), Failure>) {
        let mut choices = Vec::new();
        let mut ending = Ok(());
        let mut rearrangements = 0;
        let mut last_frame = 0;
        for &played in moves.iter().take_while(|_| !watchdog.is_canceled()) {
            let (after, turn) = match stepper.play(&position, played) {
                Ok(result) => result,
                Err(failure) => {
                    ending = Err(failure);
                    break;
                }
            };
            rearrangements += usize::from(is_rearranged(&position.state, played, &after.state, &turn));
            let before = std::mem::replace(&mut position, after);
            if is_chosen(played) {
                let frame = played.frame().unwrap_or(last_frame);
                let frames = frame.saturating_sub(last_frame);
                last_frame = frame;
                choices.push(Choice { before, played, frames, links_fired: turn.links().count() });
            }
        }
        let end = &position.state;
        let course = Self {
            is_often_rearranged: rearrangements > 1
                && rearrangements * MOVES_PER_REARRANGEMENT >= choices.len(),
            has_overflowed: Measure::of(end.settings().rules) == Measure::Chain
                && matches!(end.status, Status::Lost(Loss::ToppedOut | Loss::BlockedOut)),
            choices,
        };
        (course, ending)
    }

    /// If the board overflowed soon after the choice with this number, the longest chain that came in between.
    pub fn longest_chain_before_overflow(&self, number: usize) -> Option<usize> {
        let later = &self.choices[number..];
        if !self.has_overflowed || later.len() >= MOVES_BEFORE_OVERFLOW {
            return None;
        }
        Some(later.iter().map(|choice| choice.links_fired).max().unwrap_or(0))
    }
}

/// Whether the mods have filled other squares than the rule set would, in a turn that clears nothing.
fn is_rearranged(before: &State, played: Move, after: &State, turn: &Turn) -> bool {
    let squares = |state: &State| -> Vec<_> { state.grid.filled().map(|(pos, _)| pos).collect() };
    let clears_nothing = |turn: &Turn| turn.links().next().is_none();
    match played {
        Move::Timer(_) => squares(before) != squares(after),
        Move::Place { .. } if clears_nothing(turn) => before
            .apply(played, &mut NoMods)
            .is_ok_and(|(plain, turn)| clears_nothing(&turn) && squares(&plain) != squares(after)),
        _ => false,
    }
}

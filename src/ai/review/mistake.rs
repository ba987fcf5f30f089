//! What was wrong with a move, in words that the two boards bear out.

use std::fmt;

use super::standing::{Measure, Outcome, Trigger, has_room, holes, is_lost};
use crate::rules::Event;
use crate::text::words::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    LostTheGame,
    LostThePuzzle,
    /// With garbage on its way, it did not set off a chain of this many links.
    Unanswered(usize),
    MissedChain(usize),
    PoppedEarly {
        fired: usize,
        held: usize,
    },
    CoveredTrigger(usize),
    CutChain {
        from: usize,
        to: usize,
    },
    MissedLinks {
        best: usize,
        played: usize,
    },
    PoorShape,
    Holes(usize),
    MissedLines(usize),
    PoorStack,
}

/// A smaller loss is within what the CPU's own guesses make it vary by.
const CLEAR_LOSS: i32 = 1200;

/// A move beside the one that the CPU would have played.
pub struct Comparison {
    /// The chain that the board held before either.
    pub held: Option<Trigger>,
    pub played: Outcome,
    pub best: Outcome,
    pub is_under_attack: bool,
}

impl Comparison {
    /// What the move cost, if that is clearly something. `loss` is the CPU's figure. It can mend nearly
    /// anything, and a player cannot, so what the board has lost for all to see counts on top.
    pub fn cost(&self, loss: i32) -> Option<i32> {
        let weight = match Measure::of(self.played.after.state.settings().rules) {
            Measure::Chain => 600,
            Measure::Room => 300,
        };
        let seen = (self.best.standing - self.played.standing).max(0);
        Some(loss.saturating_add(weight * seen)).filter(|&cost| cost >= CLEAR_LOSS)
    }

    /// `None` for a move that is a matter of taste after all.
    pub fn mistake(&self) -> Option<Mistake> {
        let state = &self.played.after.state;
        match Measure::of(state.settings().rules) {
            // On a board that is all but full, the game was lost before.
            _ if is_lost(state) => has_room(&self.best.after.state).then_some(Mistake::LostTheGame),
            Measure::Chain => self.with_chains(),
            Measure::Room => Some(self.with_lines()),
        }
    }

    fn with_chains(&self) -> Option<Mistake> {
        let Self { played, best, .. } = self;
        let (held, fired) = (self.held.map_or(0, |trigger| trigger.links), played.fired());
        Some(match best.fired() {
            links @ 2.. if links > fired && self.is_under_attack => Mistake::Unanswered(links),
            links @ 2.. if links > fired.max(played.held()) => Mistake::MissedChain(links),
            // When to set off a whole chain is the player's own choice.
            _ if fired >= held.max(2) => return None,
            _ if fired > 0 && held > fired.max(played.held()) => Mistake::PoppedEarly { fired, held },
            _ if held > played.held().max(1) && self.covers_trigger() => Mistake::CoveredTrigger(held),
            _ if held > played.held().max(1) => Mistake::CutChain { from: held, to: played.held() },
            _ if best.held() > played.held().max(1) => {
                Mistake::MissedLinks { best: best.held(), played: played.held() }
            }
            _ => Mistake::PoorShape,
        })
    }

    fn covers_trigger(&self) -> bool {
        let lands_in = |column, event: &Event| matches!(event, Event::Land(cells) if cells.iter().any(|fall| fall.to.x == column));
        self.held.is_some_and(|trigger| {
            self.played.turn.events.iter().any(|event| lands_in(trigger.column, event))
        })
    }

    fn with_lines(&self) -> Mistake {
        let Self { played, best, .. } = self;
        match holes(&played.after.state).saturating_sub(holes(&best.after.state)) {
            _ if best.lines() > played.lines() + 1 => Mistake::MissedLines(best.lines()),
            0 if best.lines() > played.lines() => Mistake::MissedLines(best.lines()),
            0 => Mistake::PoorStack,
            more => Mistake::Holes(more),
        }
    }
}

impl Mistake {
    /// What JSON calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::LostTheGame => "lost_the_game",
            Self::LostThePuzzle => "lost_the_puzzle",
            Self::Unanswered(_) => "unanswered",
            Self::MissedChain(_) => "missed_chain",
            Self::PoppedEarly { .. } => "popped_early",
            Self::CoveredTrigger(_) => "covered_trigger",
            Self::CutChain { .. } => "cut_chain",
            Self::MissedLinks { .. } => "missed_links",
            Self::PoorShape => "poor_shape",
            Self::Holes(_) => "holes",
            Self::MissedLines(_) => "missed_lines",
            Self::PoorStack => "poor_stack",
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let links = |count: usize| counted(count, "link");
        f.write_str(&match *self {
            Self::LostTheGame => t!("This lost the game, which another move would have kept going.").into(),
            Self::LostThePuzzle => t!("After this, the puzzle could no longer be solved.").into(),
            Self::Unanswered(count) => t!(
                "Garbage was coming, and a chain of %{links} was there to answer it.",
                links = links(count)
            ),
            Self::MissedChain(count) => t!("This missed a chain of %{links}.", links = links(count)),
            Self::PoppedEarly { fired, held } => t!(
                "This set off only %{fired} of a chain of %{links}.",
                fired = links(fired),
                links = links(held)
            ),
            Self::CoveredTrigger(count) => {
                t!("This covered the trigger of a chain of %{links}.", links = links(count))
            }
            Self::CutChain { from, to: 0 } => t!("This spoiled a chain of %{links}.", links = links(from)),
            Self::CutChain { from, to } => {
                t!("This cut a chain of %{links} down to %{left}.", links = links(from), left = links(to))
            }
            Self::MissedLinks { best, played: 0 } => {
                t!("Another place would have built a chain of %{links}.", links = links(best))
            }
            Self::MissedLinks { best, played } => t!(
                "Another place would have built %{links}, not %{built}.",
                links = links(best),
                built = links(played)
            ),
            Self::PoorShape => t!("This left the next pieces less to build on.").into(),
            Self::Holes(count) => {
                t!("This left %{holes} that another move would not have.", holes = counted(count, "hole"))
            }
            Self::MissedLines(count) => {
                t!("This missed a clear of %{lines}.", lines = counted(count, "line"))
            }
            Self::PoorStack => t!("This left no good place for the next pieces.").into(),
        })
    }
}

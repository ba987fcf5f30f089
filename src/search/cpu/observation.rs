//! All that the CPU is told, which is what a player can see.

use std::sync::Arc;

use crate::rules::{Dealer, Grid, Mode, Rng, Settings, Setup, State, Step};

#[derive(Clone, Debug)]
pub struct Observation {
    /// A puzzle whose queue is the piece in hand and the preview.
    pub game: State,
    /// For its guesses and slips. It has nothing to do with the queue.
    pub dice: Rng,
    /// The points for one piece of garbage.
    pub target: i64,
    pub rival: Option<Rival>,
}

/// The other board, and what it has in store for this one.
#[derive(Clone, Debug)]
pub struct Rival {
    /// As it will be when its chain is over.
    pub grid: Grid,
    pub settings: Settings,
    /// The garbage that hangs over it, in its own unit.
    pub owes: u32,
    /// The garbage that hangs over this board, with the rest of a chain that has begun.
    pub incoming: u32,
    /// How many pieces can be played before that lands, at least 1.
    pub pieces_left: usize,
    /// This board's own attack, while its combo goes on.
    pub gauge: u32,
}

impl Observation {
    /// Of a board that plays alone. `name` sets its dice apart from those of others.
    pub fn of(state: &State, name: &str) -> Self {
        let numbers = state.next..=state.next + state.family().facts().previews;
        let settings = *state.settings();
        let setup = Setup {
            settings,
            mode: Mode::Puzzle,
            opening: state.setup.opening,
            goals: Vec::new(),
            grid: state.grid.clone(),
            queue: numbers.filter_map(|number| state.step(number)).collect(),
            held: None,
            content: state.setup.content.clone(),
            dealer: Arc::new(Blind),
            dice: Rng::stream("", ""),
        };
        Self {
            game: State { setup: Arc::new(setup), next: 0, dealt: Vec::new(), ..state.clone() },
            dice: Rng::stream(name, &state.turn.to_string()),
            target: settings.target(0),
            rival: None,
        }
    }
}

/// Stands where the dealer did, so that the queue to come is not there to be read.
#[derive(Debug)]
struct Blind;

impl Dealer for Blind {
    fn step(&self, _: usize) -> Step {
        Step::Garbage(Vec::new())
    }
}

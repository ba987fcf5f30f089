//! All that the CPU is told, which is what a player can see.

use std::sync::Arc;

use crate::rules::{Dealer, Grid, Rng, Settings, Setup, State, Step};

#[derive(Clone, Debug)]
pub struct Observation {
    /// Beyond the preview, its queue and its garbage have nothing to do with the real ones.
    pub game: State,
    /// The step in hand, and the preview.
    pub steps: Vec<Step>,
    /// For its guesses and slips.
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
        let dealt: Vec<_> = numbers.filter_map(|number| Some((number, state.step(number)?))).collect();
        let steps = dealt.iter().map(|(_, step)| step.clone()).collect();
        let setup = blind_setup(state, state.family().dealer(state.settings(), "unseen"));
        Self {
            game: State { setup, dealt, ..state.clone() },
            steps,
            dice: Rng::stream(name, &state.turn.to_string()),
            target: state.settings().target(0),
            rival: None,
        }
    }

    /// The game, if `guess` were what is dealt after the preview.
    pub(super) fn with_guess(&self, guess: Vec<Step>) -> State {
        State { setup: blind_setup(&self.game, Arc::new(Repeating(guess))), ..self.game.clone() }
    }

    /// The game on another board, with another step in hand.
    pub(super) fn imagine(&self, grid: Grid, step: Step) -> State {
        let mut state = State { grid, ..self.game.clone() };
        state.dealt.insert(0, (state.next, step));
        state
    }
}

/// The game's setup, less all that is yet to be seen.
fn blind_setup(state: &State, dealer: Arc<dyn Dealer>) -> Arc<Setup> {
    let (setup, in_sight) = (&state.setup, state.next + 1 + state.family().facts().previews);
    Arc::new(Setup {
        settings: setup.settings,
        mode: setup.mode,
        opening: setup.opening,
        goals: setup.goals.clone(),
        grid: setup.grid.clone(),
        queue: setup.queue.iter().take(in_sight).cloned().collect(),
        held: setup.held.clone(),
        content: setup.content.clone(),
        dealer,
        dice: Rng::stream("unseen", "garbage"),
    })
}

/// Deals its steps over and over.
#[derive(Debug)]
struct Repeating(Vec<Step>);

impl Dealer for Repeating {
    fn step(&self, number: usize) -> Step {
        self.0[number % self.0.len()].clone()
    }
}

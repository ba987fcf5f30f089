//! All that the CPU is told about a game, which is what a player can see.

use std::sync::Arc;

use crate::rules::{Dealer, Grid, Rng, Settings, Setup, State, Step};

/// A game as its player sees it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Observation {
    /// The game, with a made-up queue beyond the preview and made-up dice for its garbage.
    pub game: State,
    /// The step in hand, and the preview.
    pub steps: Vec<Step>,
    /// The random numbers for the CPU's guesses and slips.
    pub dice: Rng,
    /// The points that send one piece of garbage.
    pub target: i64,
    /// `None` in a game that is played alone.
    pub rival: Option<OpponentView>,
}

/// The other board of a match, and the garbage between the two boards.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpponentView {
    /// The rival's board, as it will be when its chain is over.
    pub grid: Grid,
    pub settings: Settings,
    /// The garbage that hangs over the rival, in the rival's unit.
    pub owes: u32,
    /// The garbage that hangs over the CPU, with the rest of a chain that has begun.
    pub incoming: u32,
    /// How many pieces the CPU can play before `incoming` lands. It is at least 1.
    pub pieces_left: usize,
    /// The CPU's own attack, which is held back while its combo goes on.
    pub gauge: u32,
}

impl OpponentView {
    /// How many rows are free in the column where the rival's pieces appear.
    pub(super) fn free_rows(&self) -> usize {
        self.settings.height.saturating_sub(self.grid.height(self.settings.spawn_column()))
    }
}

impl Observation {
    /// Observes a board that plays alone. `dice_name` sets the CPU's random numbers apart from those of others.
    pub fn of(state: &State, dice_name: &str) -> Self {
        let in_sight = state.next..=state.next + state.settings().previews;
        let dealt: Vec<_> = in_sight.filter_map(|number| Some((number, state.step(number)?))).collect();
        let steps = dealt.iter().map(|(_, step)| step.clone()).collect();
        let setup = setup_without_secrets(state, state.family().dealer(state.settings(), "unseen"));
        Self {
            game: State { setup, dealt, ..state.clone() },
            steps,
            dice: Rng::stream(dice_name, &state.turn.to_string()),
            target: state.settings().target(0),
            rival: None,
        }
    }

    /// The game as it would be if `guess` were dealt after the preview.
    pub(super) fn with_guess(&self, guess: Vec<Step>) -> State {
        let setup = setup_without_secrets(&self.game, Dealer::Repeating(guess));
        State { setup, ..self.game.clone() }
    }

    /// The game on another board, with another step in hand.
    pub(super) fn imagine(&self, grid: Grid, step: Step) -> State {
        let mut state = State { grid, ..self.game.clone() };
        state.dealt.insert(0, (state.next, step));
        state
    }
}

/// The game's setup, without all that the player has yet to see. It names every field, so that a new one
/// cannot reach the CPU unnoticed.
fn setup_without_secrets(state: &State, dealer: Dealer) -> Arc<Setup> {
    let setup = &state.setup;
    let steps_seen = state.next + 1 + state.settings().previews;
    Arc::new(Setup {
        settings: setup.settings,
        mode: setup.mode,
        opening: setup.opening,
        goals: setup.goals.clone(),
        grid: setup.grid.clone(),
        queue: setup.queue.iter().take(steps_seen).cloned().collect(),
        held: setup.held.clone(),
        content: setup.content.clone(),
        dealer,
        dice: Rng::stream("unseen", "garbage"),
    })
}

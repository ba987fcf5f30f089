//! How the CPU tries a move under the game's own rules, mods and all.

use super::Observation;
use crate::rules::{Hook, Move, NoMods, State, Turn};

/// The mods' variables at some point, by a number that holds while the CPU thinks about one move.
#[derive(Clone, Copy, Debug, Default)]
pub struct ModState(pub usize);

/// Plays moves under a game's mods, from any position.
pub trait Stepper {
    fn listens_to(&self, hook: Hook) -> bool;

    /// The mods as they stand in the game, but with random numbers that follow from `seed` alone.
    fn reseeded(&mut self, seed: u64) -> Option<ModState>;

    /// `None` if the move is illegal, or a mod fails in it.
    fn play(&mut self, state: &State, mods: ModState, played: Move) -> Option<(State, ModState, Turn)>;

    /// What the mods take the position that was played last to be worth.
    fn worth(&mut self, mods: ModState) -> Option<i64>;

    /// How many instructions the mods have run so far.
    fn instructions(&self) -> u64;
}

/// The work that one move's trials may take. A unit is roughly a microsecond, but it is counted and not
/// timed, so that a game goes the same way on every machine.
const BUDGET: u64 = 30_000;
const INSTRUCTIONS_A_UNIT: u64 = 10;

#[derive(Clone)]
pub struct Position {
    pub state: State,
    mods: ModState,
}

impl Position {
    /// Another game, with the mods as they are in this one.
    pub fn with_state(&self, state: State) -> Self {
        Self { state, mods: self.mods }
    }
}

/// The moves that the CPU tries while it thinks about one, and their cost.
pub struct Trials<'a> {
    mods: Option<&'a mut dyn Stepper>,
    /// The observed position.
    pub root: Position,
    /// The one first move that is to be tried, if not all are.
    only: Option<Move>,
    work: u64,
}

impl<'a> Trials<'a> {
    pub fn new(
        observation: &Observation,
        mut mods: Option<&'a mut (dyn Stepper + '_)>,
        only: Option<Move>,
    ) -> Self {
        let seed = observation.dice.skipped(1 << 32).draw();
        let start = mods.as_mut().and_then(|mods| mods.reseeded(seed));
        let root = Position { state: observation.game.clone(), mods: start.unwrap_or_default() };
        Self { mods: mods.filter(|_| start.is_some()).map(|mods| mods as _), root, only, work: 0 }
    }

    pub fn is_wanted(&self, first: Move) -> bool {
        self.only.is_none_or(|only| only == first)
    }

    pub fn first_moves(&self) -> Vec<Move> {
        self.root.state.moves().into_iter().filter(|&played| self.is_wanted(played)).collect()
    }

    pub fn has_mods(&self) -> bool {
        self.mods.is_some()
    }

    pub fn listens_to(&self, hook: Hook) -> bool {
        self.mods.as_ref().is_some_and(|mods| mods.listens_to(hook))
    }

    /// Whether a mod hears the turns for which it could pay.
    pub fn may_rescore(&self) -> bool {
        let hooks = [Hook::Lock, Hook::Erase, Hook::Chain, Hook::TurnEnd, Hook::AfterTurn];
        hooks.into_iter().any(|hook| self.listens_to(hook))
    }

    pub fn work_left(&self) -> u64 {
        BUDGET.saturating_sub(self.work)
    }

    pub fn is_spent(&self) -> bool {
        self.work_left() == 0
    }

    /// Counts work that is done beside the trials.
    pub fn charge(&mut self, work: usize) {
        self.work += work as u64;
    }

    /// `state`, under mods that draw other random numbers than at the root.
    pub fn reseeded(&mut self, state: State, seed: u64) -> Position {
        let mods = self.mods.as_mut().and_then(|mods| mods.reseeded(seed));
        Position { state, mods: mods.unwrap_or(self.root.mods) }
    }

    /// `None` if the move is illegal, or a mod fails in it.
    pub fn play(&mut self, from: &Position, played: Move) -> Option<(Position, Turn)> {
        let Some(stepper) = &mut self.mods else { return self.play_without_mods(from, played) };
        let before = stepper.instructions();
        let result = stepper.play(&from.state, from.mods, played);
        self.work += stepper.instructions().saturating_sub(before) / INSTRUCTIONS_A_UNIT;
        self.count(from, result.as_ref().map(|(.., turn)| turn));
        result.map(|(state, mods, turn)| (Position { state, mods }, turn))
    }

    /// The mods' hint about the position that was played last.
    pub fn worth(&mut self, position: &Position) -> Option<i64> {
        let stepper = self.mods.as_mut().filter(|mods| mods.listens_to(Hook::Worth))?;
        let before = stepper.instructions();
        let worth = stepper.worth(position.mods);
        self.work += stepper.instructions().saturating_sub(before) / INSTRUCTIONS_A_UNIT;
        worth
    }

    /// For a move that must be judged even when the budget is spent: the rule set alone then stands in,
    /// if it knows the move.
    pub fn play_or_estimate(&mut self, from: &Position, played: Move) -> Option<(Position, Turn)> {
        if self.is_spent() && !played.is_aside() {
            self.play_without_mods(from, played)
        } else {
            self.play(from, played)
        }
    }

    fn play_without_mods(&mut self, from: &Position, played: Move) -> Option<(Position, Turn)> {
        let result = from.state.apply(played, &mut NoMods).ok();
        self.count(from, result.as_ref().map(|(_, turn)| turn));
        result.map(|(state, turn)| (from.with_state(state), turn))
    }

    /// The rules go over the board once for the move, and once for each link.
    fn count(&mut self, from: &Position, turn: Option<&Turn>) {
        let (grid, links) = (&from.state.grid, turn.map_or(0, |turn| turn.links().count()));
        self.work += ((1 + links) * (4 + grid.width() * grid.rows() / 16)) as u64;
    }
}

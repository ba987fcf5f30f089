//! What the transition asks of a rule set. `classic` and `tsu` are one family, and `tetromino` another.

use std::fmt::Debug;
use std::sync::Arc;

use super::tetromino::{Feat, Streak, TetrominoState};
use super::{
    AttackRules, Cell, Event, Fall, Filter, Goal, GoalKind, Grid, Group, Illegal, Link, Loss, ModContent,
    Move, Setting, Settings, Setup, State, Step,
};

/// What files and screens need to know of a family.
pub struct Facts {
    /// By the numbers that level files use, from 0 for empty.
    pub cells: &'static [Cell],
    pub garbage: Cell,
    pub goals: &'static [GoalKind],
    pub filters: &'static [Filter],
    /// The settings that have an effect beside the size and those of versus.
    pub settings: &'static [Setting],
    /// Where they differ from [`Setting::default_value`].
    pub defaults: &'static [(Setting, usize)],
    /// What a new puzzle starts with.
    pub starter: (Goal, Step),
    /// The figure that an endless game is judged by beside its score.
    pub tally: fn(&State) -> usize,
    pub attack_rules: AttackRules,
    pub previews: usize,
    /// Whether one cell of the board ends the game when it is filled.
    pub has_death_cell: bool,
    pub has_two_column_tokens: bool,
}

impl Facts {
    pub fn cell(&self, number: i64) -> Option<Cell> {
        self.cells.get(usize::try_from(number).ok()?).copied()
    }

    /// `0 empty, 1 green` and so on.
    pub fn legend(&self) -> String {
        self.cells
            .iter()
            .map(|cell| format!("{} {}", cell.number(), cell.name().replace('_', " ")))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn uses(&self, setting: Setting) -> bool {
        setting.is_size() || setting.is_for_versus() || self.settings.contains(&setting)
    }
}

/// What a family remembers between turns, beside the board and the queue.
#[derive(Clone, Debug)]
pub enum FamilyState {
    Puyo,
    Tetromino(TetrominoState),
}

impl FamilyState {
    fn tetromino(&self) -> Option<&TetrominoState> {
        if let Self::Tetromino(own) = self { Some(own) } else { None }
    }

    pub fn held(&self) -> Option<&Step> {
        self.tetromino()?.held.as_ref()
    }

    /// Lines, combo and back-to-back, of which a family with no rows has none.
    pub fn streak(&self) -> Streak {
        self.tetromino().map(|own| own.streak).unwrap_or_default()
    }

    /// What the last step did with whole rows.
    pub fn feat(&self) -> Feat {
        self.tetromino().map(|own| own.feat).unwrap_or_default()
    }
}

/// What a legal move puts on the board.
pub struct Arrival {
    /// Cells that are pushed out of the way first.
    pub lifted: Vec<Fall>,
    pub cells: Vec<Fall>,
    /// The move as solutions write it.
    pub usual: Move,
    /// How it loses the game, unless it wins.
    pub loss: Option<Loss>,
}

impl Arrival {
    /// Of cells that push nothing aside.
    pub fn of(cells: Vec<Fall>, usual: Move) -> Self {
        Self { lifted: Vec::new(), cells, usual, loss: None }
    }
}

/// A seeded sequence of pieces that can be read at any place.
pub trait Dealer: Debug + Send + Sync {
    fn step(&self, number: usize) -> Step;
}

pub trait Family: Sync {
    fn facts(&self) -> &'static Facts;

    fn first_state(&self, setup: &Setup) -> FamilyState;

    fn dealer(&self, settings: &Settings, seed: &str) -> Arc<dyn Dealer>;

    /// Whether a queue of this family may hold `step`.
    fn plays(&self, step: &Step) -> bool;

    /// The piece that is made of `cell`, if there is one.
    fn piece_of(&self, cell: Cell) -> Option<Step>;

    /// Every legal move for a piece, each as solutions write it.
    fn moves(&self, state: &State) -> Vec<Move>;

    /// `step` is the one that `played` plays, which after a hold is not the next one.
    fn arrive(&self, state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal>;

    /// The same for one of [`Self::moves`], which need not be checked.
    fn arrive_listed(&self, state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal> {
        self.arrive(state, step, played)
    }

    /// What the rule set would erase, in the order of the groups' first cells.
    fn find_groups(&self, state: &State) -> Vec<Group>;

    /// Takes note of a piece that has just landed and is about to erase `groups`. `None` is the opening.
    fn judge(&self, _state: &mut State, _played: Option<Move>, _groups: &[Group]) -> Option<Event> {
        None
    }

    /// The points that a link offers. `is_direct` says that it is the one that [`Self::judge`] saw.
    fn price(&self, state: &mut State, link: &mut Link, is_direct: bool) -> i64;

    /// Lets cells fall after `link`, or with `None` after any other change.
    fn settle(&self, grid: &mut Grid, content: &ModContent, link: Option<&Link>) -> Vec<Fall>;

    /// What a link that has just gone counts toward garbage.
    fn attack_points(&self, state: &State, link: &Link) -> i64;

    /// Where this much of an opponent's garbage lands.
    fn incoming(&self, state: &State, count: u32) -> Arrival;

    fn all_clear_score(&self, state: &State) -> i64;

    /// Whether the next step is a piece that has no room to come in.
    fn is_spawn_blocked(&self, state: &State) -> bool;

    /// Why the board is too full for the game to go on, if it is.
    fn blockage(&self, state: &State) -> Option<Loss>;

    /// From 1. It sets the speed.
    fn level(&self, state: &State) -> usize;
}

//! What the transition asks of a rule set. `classic` and `tsu` are one family, and `tetromino` another.

use std::fmt::Debug;

use super::puyo::Pairs;
use super::tetromino::Bags;
use super::tetromino::{Feat, Streak, TetrominoState};
use super::{
    AttackRules, Cell, Event, Fall, Filter, Goal, GoalKind, Grid, Group, Illegal, Link, Loss, ModContent,
    Move, Setting, Settings, Setup, State, Step,
};

/// What files and screens need to know of a family.
pub struct Facts {
    /// Its cells, by the numbers that level files use, from 0 for an empty square.
    pub cells: &'static [Cell],
    pub garbage: Cell,
    /// The kinds of goal that it has.
    pub goals: &'static [GoalKind],
    /// The filters that its goals may have.
    pub filters: &'static [Filter],
    /// The settings that have an effect beside the size and those of versus.
    pub settings: &'static [Setting],
    /// The defaults of its settings, where they differ from [`Setting::default_value`].
    pub defaults: &'static [(Setting, usize)],
    /// The goal and the piece that a new puzzle starts with.
    pub starter: (Goal, Step),
    /// The figure that an endless game is judged by beside its score.
    pub tally: fn(&State) -> usize,
    pub attack_rules: AttackRules,
    /// Whether one cell of the board ends the game when it is filled.
    pub has_death_cell: bool,
    /// Whether a flat piece may be written as its two columns, as in `34`.
    pub has_two_column_tokens: bool,
}

impl Facts {
    /// The cell that level files write as this number.
    pub fn cell(&self, number: i64) -> Option<Cell> {
        self.cells.get(usize::try_from(number).ok()?).copied()
    }

    /// Each cell's number and name: `0 empty, 1 green` and so on.
    pub fn legend(&self) -> String {
        let entry = |cell: &Cell| format!("{} {}", cell.number(), cell.name().replace('_', " "));
        self.cells.iter().map(entry).collect::<Vec<_>>().join(", ")
    }

    /// Whether a setting has any effect in this family.
    pub fn uses(&self, setting: Setting) -> bool {
        setting.is_size() || setting.is_for_versus() || self.settings.contains(&setting)
    }
}

/// What a family remembers between turns, beside the board and the queue.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

    /// The lines, the combo and the back-to-back so far. A family that clears no rows has none.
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
    /// How the move loses the game, unless its turn wins it.
    pub loss: Option<Loss>,
}

impl Arrival {
    /// The arrival of cells that push nothing aside.
    pub fn of(cells: Vec<Fall>, usual: Move) -> Self {
        Self { lifted: Vec::new(), cells, usual, loss: None }
    }
}

/// An endless sequence of pieces that can be read at any place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Dealer {
    Pairs(Pairs),
    Bags(Bags),
    /// These steps, over and over.
    Repeating(Vec<Step>),
}

impl Dealer {
    pub fn step(&self, number: usize) -> Step {
        match self {
            Self::Pairs(pairs) => Step::Pair(pairs.pair(number)),
            Self::Bags(bags) => Step::Tetromino(bags.shape(number)),
            Self::Repeating(steps) => steps[number % steps.len()].clone(),
        }
    }
}

/// The rules that a group of rule sets share.
pub trait Family: Sync {
    fn facts(&self) -> &'static Facts;

    /// What the family remembers before the opening.
    fn first_state(&self, setup: &Setup) -> FamilyState;

    /// The random pieces of a game with this seed.
    fn dealer(&self, settings: &Settings, seed: &str) -> Dealer;

    /// Whether a queue of this family may hold `step`.
    fn plays(&self, step: &Step) -> bool;

    /// The piece that is made of `cell`, if there is one.
    fn piece_of(&self, cell: Cell) -> Option<Step>;

    /// Every legal move for a piece, each as solutions write it.
    fn moves(&self, state: &State) -> Vec<Move>;

    /// Checks a move, and says where its cells land. `step` is the one that `played` plays, which after a
    /// hold is not the next one.
    fn arrive(&self, state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal>;

    /// Says where the cells of one of [`Self::moves`] land, without checking the move.
    fn arrive_listed(&self, state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal> {
        self.arrive(state, step, played)
    }

    /// What the rule set would erase, in the order of the groups' first cells.
    fn find_groups(&self, state: &State) -> Vec<Group>;

    /// Takes note of a piece that has just landed and is about to erase `groups`. `played` is `None` at the
    /// opening. Returns the event of a spin that erases nothing.
    fn judge(&self, _state: &mut State, _played: Option<Move>, _groups: &[Group]) -> Option<Event> {
        None
    }

    /// The points that a link offers. `is_direct` says that it is the one that [`Self::judge`] saw.
    fn price(&self, state: &mut State, link: &mut Link, is_direct: bool) -> i64;

    /// Lets cells fall after `link`, or with `None` after any other change.
    fn settle(&self, grid: &mut Grid, content: &ModContent, link: Option<&Link>) -> Vec<Fall>;

    /// The points that a link which has just been erased counts toward garbage.
    fn attack_points(&self, state: &State, link: &Link) -> i64;

    /// Where this much of an opponent's garbage lands.
    fn incoming(&self, state: &State, count: u32) -> Arrival;

    /// The bonus for emptying the board.
    fn all_clear_score(&self, state: &State) -> i64;

    /// Whether the next step is a piece that has no room to come in.
    fn is_spawn_blocked(&self, state: &State) -> bool;

    /// Why the board is too full for the game to go on, if it is.
    fn blockage(&self, state: &State) -> Option<Loss>;

    /// The level that the game has reached, from 1. It sets the speed.
    fn level(&self, state: &State) -> usize;
}

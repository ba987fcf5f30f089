//! What a move does. Nothing here has a clock, does I/O or draws hidden randomness.

mod action;
mod agenda;
pub mod assets;
mod attack;
mod bonds;
mod cell;
mod content;
pub mod data;
pub mod drawing;
mod event;
mod exchange;
mod family;
mod forms;
mod garbage;
mod goal;
mod goal_check;
mod grid;
mod hooks;
pub mod labels;
pub mod level;
mod link;
pub mod mod_files;
mod notation;
mod option;
pub mod parts;
pub mod puyo;
mod rng;
mod settings;
mod state;
mod step;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod tetromino;
mod transition;

pub use action::{ActionKind, ActionName, ActionUses, Aim, MAX_ACTION_NAME, MAX_USES, Target};
pub use agenda::{Agenda, Card, MAX_CARDS, MAX_OFFERS, MAX_TIMERS, Offer, Order, Timer};
pub use attack::{AttackRules, AttackTotals, MAX_ATTACK, TARGET};
pub use cell::Cell;
pub use content::{Legend, ModContent, NoShape, named};
pub use event::{BoardEdit, Call, Change, Event, Fall, Note, Payment, Slide, Turn};
pub use exchange::{Exchange, Tray, TrayNews};
pub use family::{Arrival, Dealer, Facts, Family, FamilyState};
pub use goal::{Count, Filter, Goal, GoalKind, Measure, ModGoal};
pub use goal_check::{ChainFacts, LinkFacts, Totals};
pub use grid::{Grid, Pos};
pub use hooks::{Hook, HookEvent, Hooks, MAX_LINKS, NoMods, Overflow, RuleAnswer, RuleQuery, Summary};
pub use link::{Breakage, Group, Link};
pub use notation::{parse_token, write_moves};
pub use option::{OptionKind, OptionSpec, OptionValue, OptionValues};
pub use rng::Rng;
pub use settings::{Mode, Opening, Overrides, RuleSet, Setting, Settings};
pub use state::{Hand, Illegal, Loss, Setup, State, Status};
pub use step::{Facing, Move, Placement, PlacementDetails, Step, Turning};
pub use transition::{HookOutcome, Playfield, Refusal, StepMove, TurnRunner};

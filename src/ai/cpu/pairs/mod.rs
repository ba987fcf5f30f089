//! The CPU under `classic` and `tsu`.
//!
//! A `search` runs on a `model` of the rules: the `standard` one, or a `learned` one if mods change what
//! pops. It goes through the preview, and on through several queues that it has made up (`guess`). The
//! `plan` then says which first move is best: one that builds, answers an attack, or fires. If the model has
//! proved wrong, it only serves as a `guide` to a search by the real turn.

mod chooser;
mod guess;
mod guide;
mod learned;
mod model;
mod plan;
mod prices;
mod search;
mod shape;
mod standard;
mod weights;

pub use weights::Weights;

use self::chooser::{Chooser, ChooserMemory};
use self::learned::{LearnedModel, Learner};
use self::standard::StandardModel;
use super::rating::RatedMove;
use super::sandbox::Sandbox;
use super::{Observation, Style};
use crate::ai::bitboard::board::{COLUMNS, ROWS};
use crate::rules::{Hook, Settings};

/// What the CPU keeps from one move to the next.
#[derive(Default)]
pub struct Memory {
    learner: Learner,
    chooser: ChooserMemory,
}

impl Memory {
    /// Whether the CPU is still finding out what pops.
    pub fn is_learning(&self) -> bool {
        self.learner.is_busy()
    }

    pub fn forget_plan(&mut self) {
        self.chooser.forget_plan();
    }
}

/// Whether a board has blobs, and is small enough for the bitboards.
fn fits_on_bitboards(settings: &Settings) -> bool {
    !settings.rules.facts().attack_rules.is_rows && settings.width <= COLUMNS && settings.rows() <= ROWS
}

/// Rates the sandbox's first moves, best first. Returns `None` if no model fits the game, or none does yet.
pub fn rank(
    observation: &Observation,
    style: &Style,
    memory: &mut Memory,
    sandbox: &mut Sandbox<'_>,
) -> Option<Vec<RatedMove>> {
    let game = &observation.game;
    let settings = game.settings();
    if !fits_on_bitboards(settings) {
        return None;
    }
    let is_standard = settings.erase_count == 4
        && game.content().cells.is_empty()
        && game.content().pieces.is_empty()
        && !sandbox.listens_to(Hook::FindErase);
    let mut chooser = Chooser { observation, style, memory: &mut memory.chooser, sandbox };
    if is_standard {
        Some(chooser.rank(&mut StandardModel::new(settings, &game.grid)))
    } else {
        let rule = memory.learner.learn(observation, chooser.sandbox)?;
        Some(chooser.rank(&mut LearnedModel::new(game, rule)))
    }
}

//! One frame of a simulation, as plain data. It is all that the painter needs, and a job can send it.

use std::sync::Arc;

use super::board_loop::BoardLoop;
use super::simulation::Simulation;
use super::slot::PlayerSlot;
use super::versus::{Round, Stage};
use crate::rules::{ActionKind, Offer, Target};
use crate::text::Problem;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Snapshot {
    /// Empty until every board has started.
    pub boards: Vec<BoardSnapshot>,
    /// Why the level cannot be played.
    pub problem: Option<Problem>,
    /// `None` outside versus.
    pub round: Option<Round>,
    /// The frames that are left of the countdown before play.
    pub countdown: Option<u32>,
    pub frame: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BoardSnapshot {
    pub board_loop: BoardLoop,
    /// The frames of play so far.
    pub clock: u32,
    /// The frames that are left of a game with a time limit.
    pub time_left: Option<u32>,
    /// The action that is being aimed, and its target.
    pub aimed: Option<(ActionKind, Target)>,
    /// Whether that action is the one that is aimed when the player has chosen none.
    pub is_default_action: bool,
    /// The cards that wait for a pick, and the index of the selected one.
    pub cards: Option<(Arc<Offer>, usize)>,
}

impl Simulation {
    pub fn snapshot(&self) -> Snapshot {
        let boards: Option<Vec<_>> = self.slots.iter().map(BoardSnapshot::of).collect();
        Snapshot {
            boards: boards.unwrap_or_default(),
            problem: self.slots.iter().find_map(|slot| slot.session.problem()).cloned(),
            round: self.round.clone(),
            countdown: self.countdown(),
            frame: self.frame,
        }
    }
}

impl Snapshot {
    /// The side that has won the round.
    pub fn winner(&self) -> Option<usize> {
        match self.round.as_ref()?.stage {
            Stage::Over { winner, .. } => winner,
            _ => None,
        }
    }
}

impl BoardSnapshot {
    fn of(slot: &PlayerSlot) -> Option<Self> {
        let aimed = slot.aimed();
        let is_first =
            |kind: &ActionKind| slot.usable_actions().first().is_none_or(|first| first.name == kind.name);
        Some(Self {
            board_loop: slot.board_loop.clone()?,
            clock: slot.clock,
            time_left: slot.time_left(),
            aimed: aimed.map(|(kind, target)| (kind.clone(), target)),
            is_default_action: aimed.is_some_and(|(kind, _)| is_first(kind) && !slot.can_put_cursor_away()),
            cards: slot.cards().map(|(offer, selected)| (offer.clone(), selected)),
        })
    }

    /// The frames that its clock shows: those that are left of a time limit, or else those of play so far.
    pub fn shown_time(&self) -> u32 {
        self.time_left.unwrap_or(self.clock)
    }
}

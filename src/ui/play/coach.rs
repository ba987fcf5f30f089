//! The move that the CPU would make, marked on the board of an endless game.

use std::time::Duration;

use egui::{Context, Painter, Ui};

use super::help::mark;
use super::{Command, Play};
use crate::rules::{Grid, Mode, Move};
use crate::search::cpu::{Observation, Strength, Thinker};
use crate::ui::paint::Field;
use crate::ui::{theme, widgets};

#[derive(Default)]
pub struct Coach {
    /// The board, its turn and its cells.
    position: Option<(usize, usize, Grid)>,
    thinker: Option<Thinker>,
    advice: Option<Move>,
}

impl Play {
    pub(super) fn offers_coach(&self) -> bool {
        self.level.mode() == Mode::Endless
    }

    pub(super) fn tend_coach(&mut self, ctx: &Context) {
        let (Some(coach), Some(board_loop)) =
            (&mut self.coach, &self.simulation.slots[self.active].board_loop)
        else {
            return;
        };
        let position = board_loop
            .is_steering()
            .then(|| (self.active, board_loop.state.turn, board_loop.state.grid.clone()));
        if position != coach.position {
            let thinker = position
                .as_ref()
                .map(|_| Thinker::start(Observation::of(&board_loop.state, ""), Strength::TOP));
            *coach = Coach { position, thinker, advice: None };
        }
        if let Some(thinker) = &coach.thinker {
            ctx.request_repaint();
            if let Some(moves) = thinker.poll(Duration::ZERO) {
                (coach.thinker, coach.advice, self.was_shown) = (None, moves.first().copied(), true);
            }
        }
    }

    pub(super) fn coach_card(&self, ui: &mut Ui) -> Option<Command> {
        if !self.offers_coach() {
            return None;
        }
        widgets::card(ui, t!("Coach"), |ui| {
            let is_toggled = ui.checkbox(&mut self.coach.is_some(), t!("Show the CPU's move")).changed();
            if self.coach.as_ref().and_then(|coach| coach.advice).is_some_and(|played| played.finesse().hold)
            {
                ui.colored_label(theme::ACCENT, t!("Swap with the hold first."));
            }
            if self.was_shown {
                widgets::note(ui, t!("A coached game sets no best score."), theme::DIM);
            }
            is_toggled.then_some(Command::Coach)
        })
    }

    pub(super) fn paint_advice(&self, painter: &Painter, board: usize, field: &Field) {
        let advice = self.coach.as_ref().and_then(|coach| coach.advice).filter(|_| board == self.active);
        if let Some((played, board_loop)) = advice.zip(self.simulation.slots[board].board_loop.as_ref()) {
            mark(painter, field, &board_loop.state, played);
        }
    }
}

//! The move that the CPU would make, marked on the board of an endless game.

use std::time::Duration;

use egui::{Context, Painter, Ui};

use super::help::mark;
use super::{Command, Play};
use crate::realtime::Adviser;
use crate::rules::{Grid, Mode, Move};
use crate::ui::paint::Field;
use crate::ui::{theme, widgets};

#[derive(Default)]
pub struct Coach {
    /// The board, its turn and its cells.
    position: Option<(usize, usize, Grid)>,
    adviser: Adviser,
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
            if position.is_some() {
                coach.adviser.ask_about(&self.simulation.slots[self.active].session);
            }
            (coach.position, coach.advice) = (position, None);
        }
        if coach.position.is_some() && coach.adviser.is_thinking() {
            ctx.request_repaint();
            if let Some(moves) = coach.adviser.poll(Duration::ZERO) {
                (coach.advice, self.was_shown) = (moves.first().copied(), true);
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

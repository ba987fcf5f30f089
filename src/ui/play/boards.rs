//! The boards of the play screen, with the pointer, the hints and a mod's cards on them.

use egui::{Response, Ui};

use super::input::{KeyHints, Seats, Steering};
use super::places::{InSight, Places};
use super::{Request, lessons, modes, panels};
use crate::play::Playthrough;
use crate::ui::device::Device;
use crate::ui::input::bindings::Player;
use crate::ui::paint::Field;
use crate::ui::stage::tips::Tips;
use crate::ui::stage::{self, BoardsView};

/// Shows the boards for one frame.
pub struct Boards<'a> {
    pub playthrough: &'a mut Playthrough,
    pub steering: &'a mut Steering,
    pub tips: &'a mut Tips,
    /// Whether a card lies over the boards, so that a mod's actions and cards cannot be used.
    pub has_card: bool,
}

impl Boards<'_> {
    /// Returns where the boards are, and what of them a card must leave in sight.
    pub fn show(mut self, ui: &mut Ui, has_column: bool, requests: &mut Vec<Request>) -> (Places, InSight) {
        let snapshot = self.playthrough.game.simulation.snapshot();
        let lone_side = if let Seats::OneSide(side) = self.steering.seats { Some(side) } else { None };
        let places = Places::of(ui, &snapshot, lone_side, has_column);
        let fields = &places.fields;
        for (board, (field, _)) in fields.iter().enumerate() {
            let response = stage::interact(ui, &snapshot, board, field);
            requests.extend(self.take_pointer(board, field, &response));
        }

        let game = &self.playthrough.game;
        let picked = if self.steering.seats == Seats::Solo { Some(game.active) } else { None };
        let wins = modes::ui_of(&self.playthrough.mode).round_wins(game);
        let tips =
            BoardsView { snapshot: &game.simulation.snapshot(), picked, contest: game.level.contest, wins }
                .paint(ui, fields);
        self.tips.show(ui, &tips);

        for (board, (field, _)) in fields.iter().enumerate() {
            self.paint_marks(ui, board, field);
            if !self.has_card {
                self.show_dialogue_or_offer(ui, board, field);
            }
        }
        let in_sight = self.in_sight(fields);
        (places, in_sight)
    }

    fn in_sight(&self, fields: &[(Field, f32)]) -> InSight {
        let game = &self.playthrough.game;
        if game.is_untimed() {
            return InSight::Puzzle;
        }
        let piece = || {
            let (field, _) = fields.get(self.steering.board_for(Player::Main))?;
            let piece = self.steering.main_slot(game).board_loop.as_ref()?.piece.as_ref();
            // Between two pieces, the next is about to come in at the top.
            let part = piece.and_then(|piece| piece.parts().first().map(|part| field.at(part.at)));
            Some(part.unwrap_or(field.rect.center_top()))
        };
        piece().filter(|_| self.playthrough.outcome().is_none()).map_or(InSight::LastPosition, InSight::Piece)
    }

    fn show_dialogue_or_offer(&mut self, ui: &Ui, board: usize, field: &Field) {
        let game = &mut self.playthrough.game;
        let slot = &mut game.simulation.slots[board];
        let Some(board_loop) = &slot.board_loop else { return };
        match stage::dialogue::show(ui, board, field, board_loop) {
            Some(response) if response.clicked() => {
                slot.read_on();
                self.steering.stop_following_pointer();
                ui.ctx().request_repaint();
            }
            Some(_) => {}
            None => self.steering.show_offer(ui, board, field, game),
        }
    }

    /// Hands the pointer to the first that wants it: the mode, a mod's cursor, or a piece that waits.
    fn take_pointer(&mut self, board: usize, field: &Field, response: &Response) -> Option<Request> {
        let Playthrough { game, mode, .. } = &mut *self.playthrough;
        if game.simulation.slots[board].is_talking() {
            return None;
        }
        if response.is_pointer_button_down_on() && Device::of(&response.ctx).is_touch() {
            self.steering.pick_board(board, game);
        }
        if modes::ui_of_mut(mode).take_pointer(field, response, game) {
            return None;
        }
        if game.simulation.slots[board].aimed().is_some() {
            if !self.has_card {
                self.steering.aim_with_pointer(board, field, response, game);
            }
            return None;
        }
        if game.is_untimed() { self.steering.steer_with_pointer(board, field, response, game) } else { None }
    }

    fn paint_marks(&self, ui: &mut Ui, board: usize, field: &Field) {
        let game = &self.playthrough.game;
        if board == game.active {
            modes::ui_of(&self.playthrough.mode).paint_marks(ui.painter(), field, game);
        }
        panels::help::paint(ui.painter(), field, board, self.playthrough);
        lessons::show_keys_to_wake(ui, field, board, &KeyHints { game, steering: self.steering });
    }
}

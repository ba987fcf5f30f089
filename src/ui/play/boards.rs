//! The boards of the play screen, with the pointer, the hints and a mod's cards on them.

use egui::{Rect, Response, Ui};

use super::input::{KeyHints, Seats, Steering};
use super::{Request, lessons, modes, panels};
use crate::play::Playthrough;
use crate::ui::device::Device;
use crate::ui::paint::Field;
use crate::ui::stage::tips::Tips;
use crate::ui::stage::{self, BoardsView, HEADROOM};

/// Shows the boards for one frame.
pub struct Boards<'a> {
    pub playthrough: &'a mut Playthrough,
    pub steering: &'a mut Steering,
    pub tips: &'a mut Tips,
    /// Whether a card lies over the boards, so that a mod's actions and cards cannot be used.
    pub has_card: bool,
}

impl Boards<'_> {
    /// Returns the area that the boards take, with their headroom. In a narrow window it has the whole width.
    pub fn show(mut self, ui: &mut Ui, requests: &mut Vec<Request>) -> Rect {
        let snapshot = self.playthrough.game.simulation.snapshot();
        let fields = stage::lay_out_boards(ui, &snapshot);
        for (board, (field, _)) in fields.iter().enumerate() {
            let response = stage::interact(ui, &snapshot, board, field);
            requests.extend(self.take_pointer(board, field, &response));
        }

        let game = &self.playthrough.game;
        let picked = if self.steering.seats == Seats::Solo { Some(game.active) } else { None };
        let wins = modes::ui_of(&self.playthrough.mode).round_wins(game);
        let tips =
            BoardsView { snapshot: &game.simulation.snapshot(), picked, contest: game.level.contest, wins }
                .paint(ui, &fields);
        self.tips.show(ui, &tips);

        for (board, (field, _)) in fields.iter().enumerate() {
            self.paint_marks(ui, board, field);
            if !self.has_card {
                self.show_dialogue_or_offer(ui, board, field);
            }
        }
        let areas = fields.iter().map(|(field, _)| field.with_headroom(HEADROOM));
        let area = areas.reduce(Rect::union).unwrap_or(ui.max_rect());
        if Device::of(ui.ctx()).is_narrow {
            Rect::from_x_y_ranges(ui.max_rect().x_range(), area.y_range())
        } else {
            area
        }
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
        lessons::show(ui, field, board, &KeyHints { game, steering: self.steering });
    }
}

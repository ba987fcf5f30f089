//! The boards, with what a player needs on them: the pointer, hints, and lessons in the keys.

use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};

use super::{Play, Request};
use crate::play::realtime::Button;
use crate::store::Place;
use crate::ui::bindings::{Action, Player};
use crate::ui::keys::{self, Hint};
use crate::ui::paint::Field;
use crate::ui::stage::{self, HEADROOM, Stand};
use crate::ui::{theme, widgets};

impl Play {
    /// Returns the space that the boards take, headroom included.
    pub(super) fn boards(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) -> Rect {
        let snapshot = self.game.simulation.snapshot();
        let fields = stage::fields(ui, &snapshot);
        for (board, (field, _)) in fields.iter().enumerate() {
            let response = stage::interact(ui, &snapshot, board, field);
            let is_painting = self.game.is_untimed() && self.brush_pointer(field, &response);
            if !is_painting && !self.aim_with_pointer(board, field, &response) && self.game.is_untimed() {
                requests.extend(self.take_pointer(board, field, &response));
            }
        }
        let picked = Some(self.game.active).filter(|_| !self.game.is_versus());
        Stand {
            snapshot: &self.game.simulation.snapshot(),
            picked,
            contest: self.game.level.contest,
            wins: self.game.wins(),
        }
        .paint(ui, &fields);
        for (board, (field, _)) in fields.iter().enumerate() {
            if self.game.is_practice() && board == self.game.active {
                self.paint_practice(ui.painter(), field);
            }
            self.paint_help(ui.painter(), board, field);
            show_lesson(ui, field, &self.lesson(board));
            self.show_offer(ui, board, field);
        }
        let spaces = fields.iter().map(|(field, _)| field.with_headroom(HEADROOM));
        spaces.reduce(Rect::union).unwrap_or(ui.max_rect())
    }

    /// The keys to show on a board: those that a first level brings in, or those that wake a waiting one.
    fn lesson(&self, board: usize) -> Vec<Hint> {
        let slot = &self.game.simulation.slots[board];
        if slot.is_unattended() && !self.game.simulation.is_at_start() {
            return match board {
                _ if board == self.steered => self.steering_hints(Player::Main),
                0 => self.steering_hints(Player::Second),
                _ => vec![((board + 1).to_string(), t!("Play this board"))],
            };
        }
        let is_in_hand = slot.board_loop.as_ref().is_some_and(|board_loop| board_loop.is_steering())
            && slot.next_in_line().is_none();
        let (Place::Bundled(name), true) = (self.place(), is_in_hand) else { return Vec::new() };
        let steer = |buttons: &[Button], effect| {
            self.hint(buttons.iter().map(|&button| Action::Steer(Player::Main, button)), effect)
        };
        let moves = steer(&[Button::Left, Button::Right], t!("Move"));
        let (turns, drops) = (
            steer(&[Button::Anticlockwise, Button::Clockwise], t!("Turn")),
            steer(&[Button::Drop], t!("Drop")),
        );
        match name.split_once('-').map_or("", |(start, _)| start) {
            "basics/01" => vec![moves, drops, ("Click".into(), t!("Or use the mouse"))],
            "basics/02" | "basics/04" | "lines/01" | "lines/02" => vec![moves, turns, drops],
            "basics/05" => vec![moves, turns, drops, self.hint([Action::Restart], t!("Restart"))],
            "basics/06" => vec![self.hint([Action::Undo], t!("Undo")), self.hint([Action::Redo], t!("Redo"))],
            "basics/08" => vec![self.hint([Action::Hint], t!("Hint"))],
            _ if slot.board_loop.as_ref().is_some_and(|board_loop| board_loop.state.turn > 0) => Vec::new(),
            _ if name.ends_with("not-yet") => vec![steer(&[Button::Hold], t!("Hold"))],
            _ if name.ends_with("under-the-roof") || name.ends_with("first-twist") => {
                vec![steer(&[Button::Down], t!("Lower")), moves, turns]
            }
            _ => Vec::new(),
        }
    }
}

fn show_lesson(ui: &mut Ui, field: &Field, hints: &[Hint]) {
    if hints.is_empty() {
        return;
    }
    let top = field.rect.center_top() + vec2(0.0, field.rect.height() / 9.0);
    let room = Rect::from_min_size(top - vec2(90.0, 0.0), vec2(180.0, field.rect.height()));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::LEFT)));
    widgets::framed(&mut ui, theme::CARD.gamma_multiply(0.9), |ui| {
        hints.iter().for_each(|(caps, effect)| keys::hint(ui, caps, effect))
    });
}

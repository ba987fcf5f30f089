//! The recorded game that the player is racing.

use egui::{Sense, Ui, vec2};

use super::Play;
use crate::text::words::{clock, signed};
use crate::ui::paint::{self, Field};
use crate::ui::{theme, widgets};

impl Play {
    pub(super) fn rival_card(&self, ui: &mut Ui) {
        let Some((board_loop, lead)) = self.game.rival_board().zip(self.game.lead()) else { return };
        widgets::card(ui, t!("Ghost"), |ui| {
            let (words, color) = match lead {
                0 => (t!("Level with it"), theme::TEXT),
                1.. => (t!("Ahead"), theme::GOOD),
                _ => (t!("Behind"), theme::BAD),
            };
            widgets::figure(ui, words, &signed(lead), color);
            if let Some(frames) = self.game.rival_time() {
                widgets::figure(ui, t!("Its time"), &clock(frames), theme::DIM);
            }
            let settings = board_loop.state.settings();
            let room = vec2(ui.available_width(), 0.6 * ui.ctx().content_rect().height());
            let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
            let fields =
                Field::arrange(rect, &[[settings.width, settings.height]], [vec2(0.5, 2.0), vec2(0.5, 0.5)]);
            let mut painter = ui.painter().with_clip_rect(rect);
            painter.set_opacity(0.8);
            paint::live(&painter, &fields[0], board_loop, theme::DIM);
        });
    }
}

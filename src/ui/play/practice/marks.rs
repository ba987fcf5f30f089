//! What practice draws on the board: the ghost, the chain's links, and the brush.

use egui::{Align2, Color32, FontId, Painter, Stroke, vec2};

use crate::play::Forecast;
use crate::rules::{Pos, State};
use crate::ui::paint::{Blob, Field, color_of};
use crate::ui::play::Play;
use crate::ui::theme;

fn number(painter: &Painter, at: egui::Pos2, number: usize, size: f32, color: Color32) {
    painter.text(at, Align2::CENTER_CENTER, number, FontId::proportional(size.round().max(6.0)), color);
}

impl Play {
    pub(in crate::ui::play) fn paint_practice(&self, painter: &Painter, field: &Field) {
        let Some(board_loop) = self.game.slot().board_loop.as_ref().filter(|it| it.result().is_none()) else {
            return;
        };
        let is_popping = board_loop.scene.popping().is_some() || board_loop.chain_frames_left() > 0;
        if !is_popping {
            self.paint_ghost(painter, field, board_loop.outcome());
        }
        let outlook = self.game.outlook().filter(|_| self.practice.shows_chain);
        if let Some((forecast, is_aimed)) =
            outlook.and_then(|it| Some((it.aimed.as_ref().or(it.held.as_ref())?, it.aimed.is_some())))
        {
            paint_forecast(painter, field, &board_loop.state, forecast, is_aimed);
        }
        if let Some(brush) = self.practice.brush {
            let cursor = self.practice.cursor;
            if !brush.is_empty() {
                Blob::of(board_loop.state.content(), brush, field.center(cursor), field.cell)
                    .paint_ghost(painter);
            }
            field.outline(painter, cursor, theme::TEXT);
        }
    }

    fn paint_ghost(&self, painter: &Painter, field: &Field, state: &State) {
        let Some((ghost, shape)) = self.game.ghost().zip(self.game.shape()) else { return };
        let strength = 1.0 - f32::from(shape.fade) / 100.0;
        for square in &ghost.squares {
            if square.is_wrong {
                field.outline(painter, square.pos, theme::BAD);
            } else if state.grid[square.pos].is_empty() {
                let (rect, color) = (
                    field.square(square.pos).shrink(0.07 * field.cell),
                    square.cell.map_or(theme::DIM, color_of),
                );
                let (fill, edge) =
                    (color.gamma_multiply(0.2 * strength), color.gamma_multiply(0.65 * strength));
                painter.rect(rect, 0.16 * field.cell, fill, Stroke::new(1.5, edge), egui::StrokeKind::Inside);
                if let Some(link) = square.link {
                    number(
                        painter,
                        rect.center(),
                        link,
                        0.46 * field.cell,
                        color.lerp_to_gamma(theme::TEXT, 0.4).gamma_multiply(strength),
                    );
                }
            }
        }
    }
}

fn paint_forecast(painter: &Painter, field: &Field, state: &State, forecast: &Forecast, is_aimed: bool) {
    // One clear of whole rows needs no numbers.
    if forecast.feat.is_some() && forecast.links == 1 {
        for &pos in forecast.order.keys() {
            painter.rect_filled(field.square(pos), 0, Color32::from_white_alpha(50));
        }
        return;
    }
    for &(pos, cell) in &forecast.trigger {
        Blob::of(state.content(), cell, field.center(pos), 0.8 * field.cell).paint_ghost(painter);
        field.outline(painter, pos, theme::TEXT);
    }
    let (ground, ink) = if is_aimed { (theme::ACCENT, theme::INK) } else { (theme::INK, theme::TEXT) };
    let is_seen = |pos: &Pos| pos.y < state.settings().height;
    for (&pos, &link) in forecast.order.iter().filter(|(pos, _)| is_seen(pos)) {
        let corner = field.center(pos) + field.cell * vec2(0.25, 0.25);
        painter.circle(corner, 0.23 * field.cell, ground, (1.0, ink));
        number(painter, corner, link, 0.36 * field.cell, ink);
    }
}

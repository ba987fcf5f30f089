//! What practice paints on the board: the ghost, the links of the chain, and the brush.

use egui::{Align2, Color32, FontId, Painter, Pos2, StrokeKind, vec2};

use crate::play::LiveGame;
use crate::play::modes::Practice;
use crate::play::modes::practice::{Forecast, Ghost};
use crate::rules::State;
use crate::ui::paint::{Blob, Field, color_of};
use crate::ui::theme;

pub fn paint(painter: &Painter, field: &Field, practice: &Practice, game: &LiveGame) {
    let Some(board_loop) = game.slot().board_loop.as_ref().filter(|board| board.result().is_none()) else {
        return;
    };
    let state = &board_loop.state;
    let is_popping = board_loop.scene.popping().is_some() || board_loop.chain_frames_left() > 0;
    if !is_popping && let (Some(ghost), Some(shape)) = (practice.ghost(), practice.shape(game)) {
        let opacity = 1.0 - f32::from(shape.fade) / 100.0;
        paint_ghost(painter, field, board_loop.outcome(), ghost, opacity);
    }
    if practice.shows_chain
        && let Some(forecasts) = practice.forecasts()
        && let Some(forecast) = forecasts.aimed.as_ref().or(forecasts.held.as_ref())
    {
        paint_forecast(painter, field, state, forecast, forecasts.aimed.is_some());
    }
    if let Some(cell) = practice.brush.cell {
        let cursor = practice.brush.cursor;
        if !cell.is_empty() {
            Blob::of(state.content(), cell, field.center(cursor), field.cell).paint_ghost(painter);
        }
        field.outline(painter, cursor, theme::TEXT);
    }
}

fn paint_number(painter: &Painter, at: Pos2, number: usize, size: f32, color: Color32) {
    painter.text(at, Align2::CENTER_CENTER, number, FontId::proportional(size.round().max(6.0)), color);
}

fn paint_ghost(painter: &Painter, field: &Field, state: &State, ghost: &Ghost, opacity: f32) {
    for square in &ghost.squares {
        if square.is_wrong {
            field.outline(painter, square.pos, theme::BAD);
        } else if state.grid[square.pos].is_empty() {
            let rect = field.square(square.pos).shrink(0.07 * field.cell);
            let color = square.cell.map_or(theme::DIM, color_of);
            let fill = color.gamma_multiply(0.2 * opacity);
            let edge = color.gamma_multiply(0.65 * opacity);
            painter.rect(rect, 0.16 * field.cell, fill, (1.5, edge), StrokeKind::Inside);
            if let Some(link) = square.link {
                let ink = color.lerp_to_gamma(theme::TEXT, 0.4).gamma_multiply(opacity);
                paint_number(painter, rect.center(), link, 0.46 * field.cell, ink);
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
    let ground = if is_aimed { theme::ACCENT } else { theme::INK };
    let ink = if is_aimed { theme::INK } else { theme::TEXT };
    for (&pos, &link) in forecast.order.iter().filter(|(pos, _)| pos.y < state.settings().height) {
        let corner = field.center(pos) + field.cell * vec2(0.25, 0.25);
        painter.circle(corner, 0.23 * field.cell, ground, (1.0, ink));
        paint_number(painter, corner, link, 0.36 * field.cell, ink);
    }
}

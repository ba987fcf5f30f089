//! The layout of a match on an upright phone: the player's board is large, and the opponent's is small beside it.

use egui::{Rect, vec2};

use super::versus::{MAX_BOARD_HEIGHT, ROOM_BELOW, far_margin, panel_scale};
use super::{cells_per_unit, panels};
use crate::play::realtime::BoardLoop;
use crate::ui::paint::Field;

/// The opponent's unit, as a share of the player's.
const SMALL_SHARE: f32 = 0.42;

// These sizes are in the player's units.
const ROOM_ABOVE: f32 = 4.9;
const GAP: f32 = 0.65;
const RIGHT_MARGIN: f32 = 0.3;

/// How far the opponent's floor is below the player's, so that their scores end on one line.
const SMALL_FLOOR_DROP: f32 = 0.85;

/// How far the wins and the clock are above their place in a wide window, which is between the trays.
pub const HEADING_LIFT: f32 = 2.15;

/// How far the opponent's face is above the player's board.
pub const FACE_LIFT: f32 = 1.8;

/// Lays out the two boards. The opponent's stands under the next pieces of the `large` side.
pub fn arrange(area: Rect, board_loops: [&BoardLoop; 2], large: usize) -> Vec<(Field, f32)> {
    let settings = board_loops.map(|board_loop| board_loop.state.settings());
    let widths = settings.map(|settings| settings.width as f32 / cells_per_unit(settings));
    let player = board_loops[large];
    let column = (SMALL_SHARE * widths[1 - large]).max(panel_scale(player) * panels::panel_width(player));
    let width = far_margin(player) + widths[large] + GAP + column + RIGHT_MARGIN;
    let size = vec2(width, ROOM_ABOVE + MAX_BOARD_HEIGHT + ROOM_BELOW);
    let unit = (area.size() / size).min_elem().max(1.0);
    let corner = area.center() + unit * vec2(far_margin(player) - size.x / 2.0, size.y / 2.0 - ROOM_BELOW);
    let place = |side: usize| {
        let (corner, unit) = if side == large {
            (corner, unit)
        } else {
            (corner + unit * vec2(widths[large] + GAP, SMALL_FLOOR_DROP), SMALL_SHARE * unit)
        };
        let cell = (unit / cells_per_unit(settings[side])).floor().max(1.0);
        (Field::new(corner.round(), cell, settings[side].width, settings[side].height), unit)
    };
    vec![place(0), place(1)]
}

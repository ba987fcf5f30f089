//! The large clock above a lone board that plays against time.

use egui::{Painter, vec2};

use super::TRAY_BOTTOM;
use crate::play::realtime::{BoardSnapshot, Snapshot};
use crate::rules::Mode;
use crate::text::words::clock;
use crate::ui::paint::{Field, Lettering};
use crate::ui::theme;

/// The room that the clock needs above the headroom, in units.
pub const CLOCK_ROOM: f32 = 1.4;

/// The clock turns red this many frames before a time limit.
const WARNING_FRAMES: u32 = 600;

/// Whether the game is one timed board that has a time limit, or a goal to reach outside a run.
pub fn has_clock(snapshot: &Snapshot) -> bool {
    let [board] = &snapshot.boards[..] else { return false };
    let setup = &board.board_loop.state.setup;
    let is_timed_solo = setup.mode == Mode::Endless && !setup.is_untimed();
    let is_race_to_goal = !setup.goals.is_empty() && !board.board_loop.state.content().is_run;
    is_timed_solo && (is_race_to_goal || board.time_left.is_some())
}

pub fn paint_clock(painter: &Painter, field: &Field, board: &BoardSnapshot, unit: f32) {
    let is_nearly_up = board.time_left.is_some_and(|frames| frames < WARNING_FRAMES);
    let color = if is_nearly_up { theme::BAD } else { theme::ACCENT };
    let time = Lettering::new(painter, &clock(board.shown_time()), 1.35 * unit, color);
    let above = (2.0 * field.cell).max(TRAY_BOTTOM * unit) + 0.7 * unit;
    time.paint_fitted(painter, field.rect.center_top() - vec2(0.0, above), field.rect.width() + 2.0 * unit);
}

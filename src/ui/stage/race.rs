//! The large clock over a lone board that plays against time.

use egui::{Painter, vec2};

use super::TRAY_BOTTOM;
use crate::play::realtime::{PlayerSlot, Simulation};
use crate::rules::Mode;
use crate::text::words::clock;
use crate::ui::paint::{Field, Lettering};
use crate::ui::theme;

/// Above the headroom, in units.
pub const CLOCK_ROOM: f32 = 1.4;

/// The frames before a time limit in which the clock is red.
const LAST_FRAMES: u32 = 600;

/// The one board of a game that has a goal to reach or a time limit.
pub fn racer(simulation: &Simulation) -> Option<&PlayerSlot> {
    let [slot] = &simulation.slots[..] else { return None };
    let setup = &slot.board_loop.as_ref()?.state.setup;
    (setup.mode == Mode::Endless
        && !setup.is_untimed()
        && (!setup.goals.is_empty() || slot.time_left().is_some()))
    .then_some(slot)
}

pub fn paint_clock(painter: &Painter, field: &Field, slot: &PlayerSlot, unit: f32) {
    let color =
        if slot.time_left().is_some_and(|left| left < LAST_FRAMES) { theme::BAD } else { theme::ACCENT };
    let time = Lettering::new(painter, &clock(slot.time_left().unwrap_or(slot.clock)), 1.35 * unit, color);
    let above = (2.0 * field.cell).max(TRAY_BOTTOM * unit) + 0.7 * unit;
    time.paint_fitted(painter, field.rect.center_top() - vec2(0.0, above), field.rect.width() + 2.0 * unit);
}

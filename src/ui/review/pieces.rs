//! The pieces that the player could see at a move: the one in hand, the held one, and the preview.

use egui::{Painter, Rect, vec2};

use crate::rules::{State, Step};
use crate::ui::paint::{self, Lettering};
use crate::ui::theme;

/// The height of a plate's heading and padding, and the gap under a plate, in the size of a blob.
const HEADING: f32 = 0.85;
const GAP: f32 = 0.25;

/// The width of a plate, in the size of a blob.
const WIDTH: f32 = 2.4;

/// Paints a plate for each, one below the other, as large as they fit into `room`.
pub fn paint(painter: &Painter, room: Rect, state: &State) {
    let settings = state.settings();
    let next = (state.next + 1..).take(settings.previews).map_while(|number| state.step(number));
    let mut plates: Vec<(&str, Vec<Step>)> = vec![(t!("NOW"), state.next_step().into_iter().collect())];
    plates.push((t!("NEXT"), next.collect()));
    plates.retain(|(_, steps)| !steps.is_empty());
    if settings.hold {
        plates.insert(0, (t!("HOLD"), state.family_state.held().cloned().into_iter().collect()));
    }

    let pitch = if settings.rules.facts().attack_rules.is_rows { 1.3 } else { 2.1 };
    let height_of = |steps: &[Step]| HEADING + pitch * steps.len().max(1) as f32;
    let height: f32 = plates.iter().map(|(_, steps)| height_of(steps) + GAP).sum();
    let unit = (room.size() / vec2(WIDTH, height)).min_elem();
    let mut corner = room.min;
    for (heading, steps) in &plates {
        let rect = Rect::from_min_size(corner, vec2(room.width(), unit * height_of(steps)));
        paint::plate(painter, rect, unit, theme::RIM);
        let heading = Lettering::new(painter, heading, (0.4 * unit).max(8.0), theme::DIM);
        heading.paint(painter, rect.center_top() + vec2(-heading.size().x / 2.0, 0.15 * unit));
        for (index, step) in steps.iter().enumerate() {
            let center = rect.center_top() + unit * vec2(0.0, 0.72 + pitch * (index as f32 + 0.5));
            paint::step(painter, step, state.content(), center, 0.9 * unit);
        }
        corner.y = rect.bottom() + GAP * unit;
    }
}

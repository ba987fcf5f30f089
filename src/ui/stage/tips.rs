//! The tooltips of what mods have drawn. The pointer, a tap and a key each bring one up.

use egui::{Align2, Area, Frame, Id, Order, Pos2, StrokeKind, Ui, vec2};

use crate::text::language::tr_parts;
use crate::ui::device::Device;
use crate::ui::paint::drawn::Tip;
use crate::ui::theme;

const MAX_WIDTH: f32 = 260.0;
const GAP: f32 = 6.0;

/// How far beside a small thing a tap still counts for it.
const TAP_REACH: f32 = 10.0;

/// Knows which tooltip a tap or the key has chosen.
#[derive(Default)]
pub struct Tips {
    /// Its index. Without one, the tooltip under the pointer is shown.
    chosen: Option<usize>,
}

/// The index of the tooltip at a point. Of several, it is the one whose middle is nearest.
fn tip_at(tips: &[Tip], point: Pos2, reach: f32) -> Option<usize> {
    let distance = |index: &usize| tips[*index].rect.center().distance(point);
    let within_reach = (0..tips.len()).filter(|&index| tips[index].rect.expand(reach).contains(point));
    within_reach.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

impl Tips {
    /// Goes on to the next tooltip. After the last, none is shown.
    pub fn choose_next(&mut self) {
        self.chosen = Some(self.chosen.map_or(0, |index| index + 1));
    }

    pub fn put_away(&mut self) {
        self.chosen = None;
    }

    pub fn show(&mut self, ui: &Ui, tips: &[Tip]) {
        let is_touch = Device::of(ui.ctx()).is_touch();
        let (point, is_pressed) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.any_pressed()));
        // A card or a dialog may lie over the thing.
        let point =
            point.filter(|&point| ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id()));
        let pointed = point.and_then(|point| tip_at(tips, point, if is_touch { TAP_REACH } else { 0.0 }));
        if is_pressed {
            self.chosen = pointed.filter(|_| is_touch);
        }
        self.chosen = self.chosen.filter(|&index| index < tips.len());
        let Some(index) = self.chosen.or(pointed) else { return };

        let Tip { rect, text } = &tips[index];
        ui.painter().rect_stroke(rect.expand(2.0), 6, (2.0, theme::ACCENT), StrokeKind::Outside);
        let (pivot, corner) = if rect.center().y < ui.max_rect().center().y {
            (Align2::CENTER_TOP, rect.center_bottom() + vec2(0.0, GAP))
        } else {
            (Align2::CENTER_BOTTOM, rect.center_top() - vec2(0.0, GAP))
        };
        let area = Area::new(Id::unique(("tip", text))).order(Order::Tooltip).interactable(false);
        area.pivot(pivot).fixed_pos(corner).fade_in(false).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width(MAX_WIDTH);
                ui.colored_label(theme::TEXT, tr_parts(text));
            });
        });
    }
}

//! A menu of large tiles, which are chosen with the arrows or the pointer.

use egui::accesskit::Role;
use egui::{Color32, CursorIcon, Key, Painter, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo};

use crate::play::realtime::SoundCue;
use crate::ui::device::Device;
use crate::ui::input::keys;
use crate::ui::shell::Shell;
use crate::ui::theme;

/// Which of a screen's items is selected. The arrows go to the nearest one in their direction.
#[derive(Default)]
pub struct Menu {
    pub selected: usize,
    /// Whether the screen describes the selected item. By touch, a first tap then only selects.
    pub is_described: bool,
}

impl Menu {
    /// Takes this frame's input for items that have these names and places, and returns the one that was chosen.
    pub fn interact(&mut self, ui: &Ui, shell: &Shell, items: &[(&str, Rect)]) -> Option<usize> {
        let selected_before = self.selected;
        let mut chosen = None;
        let is_touch = Device::of(ui.ctx()).is_touch();
        let has_moved = !is_touch && ui.input(|input| input.pointer.delta() != Vec2::ZERO);
        let needs_two_taps = is_touch && self.is_described;
        for (index, &(name, rect)) in items.iter().enumerate() {
            let response = button(ui, index, name, rect);
            if (response.hovered() && has_moved) || response.clicked() {
                self.selected = index;
            }
            if response.clicked() && (index == selected_before || !needs_two_taps) {
                chosen = Some(index);
            }
        }
        self.selected = self.selected.min(items.len().checked_sub(1)?);
        for stroke in keys::presses(ui.ctx()).filter(|_| shell.has_keys) {
            match stroke.key {
                Key::ArrowLeft => self.step(items, Vec2::LEFT),
                Key::ArrowRight => self.step(items, Vec2::RIGHT),
                Key::ArrowUp => self.step(items, Vec2::UP),
                Key::ArrowDown => self.step(items, Vec2::DOWN),
                Key::Enter | Key::Space if !stroke.repeat => chosen = Some(self.selected),
                _ => {}
            }
        }
        if self.selected != selected_before {
            ui.ctx().request_repaint();
        }
        if chosen.is_some() {
            shell.sound([SoundCue::Confirm]);
        } else if self.selected != selected_before {
            shell.sound([SoundCue::Select]);
        }
        chosen
    }

    /// Selects the nearest item that lies wholly beyond the selected one in `direction`, if there is one.
    fn step(&mut self, items: &[(&str, Rect)], direction: Vec2) {
        let (_, from) = items[self.selected];
        let mut least_distance = f32::INFINITY;
        for (index, (_, to)) in items.iter().enumerate() {
            let offset = to.center() - from.center();
            let ahead = offset.dot(direction);
            let aside = offset.dot(direction.rot90()).abs();
            let touching = 0.5 * (from.size() + to.size()).dot(direction).abs();
            let distance = ahead + 3.0 * aside;
            if ahead >= touching - 1.0 && distance < least_distance {
                least_distance = distance;
                self.selected = index;
            }
        }
    }
}

fn button(ui: &Ui, index: usize, name: &str, rect: Rect) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(("menu", index)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Paints the background of an item, which is lit in the item's color while it is selected.
pub fn tile(painter: &Painter, rect: Rect, color: Color32, is_selected: bool) {
    let radius = (0.25 * rect.height()).min(14.0);
    painter.rect_filled(rect.translate(3.0 * Vec2::DOWN), radius, theme::INK.gamma_multiply(0.6));
    let (fill, edge) = if is_selected {
        (theme::CARD.lerp_to_gamma(color, 0.3), (3.0, color))
    } else {
        (theme::CARD.gamma_multiply(0.94), (1.0, theme::RAISED))
    };
    painter.rect(rect, radius, fill, edge, StrokeKind::Inside);
}

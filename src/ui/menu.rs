//! Large things to choose from, by the arrows or the pointer.

use egui::accesskit::Role;
use egui::{Color32, CursorIcon, Key, Painter, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo};

use super::shell::Shell;
use super::{keys, theme};
use crate::play::realtime::SoundCue;

/// Which of a screen's items is selected. The arrows go to the nearest one in their direction.
#[derive(Default)]
pub struct Menu {
    pub selected: usize,
}

impl Menu {
    /// Takes this frame's input for items that have these names and places, and returns the one that was chosen.
    pub fn interact(&mut self, ui: &Ui, shell: &Shell, items: &[(&str, Rect)]) -> Option<usize> {
        let (before, mut chosen) = (self.selected, None);
        let has_moved = ui.input(|input| input.pointer.delta() != Vec2::ZERO);
        for (index, &(name, rect)) in items.iter().enumerate() {
            let response = button(ui, index, name, rect);
            if response.hovered() && has_moved || response.clicked() {
                self.selected = index;
            }
            chosen = response.clicked().then_some(index).or(chosen);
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
        if before != self.selected {
            ui.ctx().request_repaint();
        }
        shell.sound(
            chosen.map(|_| SoundCue::Confirm).or((before != self.selected).then_some(SoundCue::Select)),
        );
        chosen
    }

    fn step(&mut self, items: &[(&str, Rect)], direction: Vec2) {
        let from = items[self.selected].1;
        let ahead = |index: usize| {
            let (to, way) = (items[index].1, items[index].1.center() - from.center());
            let is_beyond = way.dot(direction) >= 0.5 * (from.size() + to.size()).dot(direction).abs() - 1.0;
            is_beyond.then(|| (index, way.dot(direction) + 3.0 * way.dot(direction.rot90()).abs()))
        };
        let nearest = (0..items.len()).filter_map(ahead).min_by(|a, b| a.1.total_cmp(&b.1));
        self.selected = nearest.map_or(self.selected, |(index, _)| index);
    }
}

fn button(ui: &Ui, index: usize, name: &str, rect: Rect) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(("menu", index)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// The ground of an item, lit in its own color when it is selected.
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

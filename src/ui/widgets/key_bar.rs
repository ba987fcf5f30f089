//! The bar at the bottom of a screen, which shows what the keys do.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Color32, FontId, Galley, Painter, Panel, Rect, Sense, Ui, WidgetInfo, vec2};

use crate::text::language::tr;
use crate::ui::device::Device;
use crate::ui::paint::Icon;
use crate::ui::theme;

/// The height of a key's picture, and its least width.
const CAP_SIZE: f32 = 21.0;
const GAP: f32 = 3.0;

/// The pointer's controls. Their names are translated, unlike those that are printed on keys.
const POINTER: [&str; 3] = [text!("Click"), text!("Right-click"), text!("Wheel")];

/// Keys, separated by spaces, and what they do.
pub type Hint = (String, &'static str);

/// Shows the bar, with one [`hint`] for each pair of keys and effect. A touch screen has no bar.
pub fn bar(ui: &mut Ui, hints: &[(impl AsRef<str>, &str)]) {
    if Device::of(ui.ctx()).is_touch() {
        return;
    }
    let frame = super::bar_frame(12, 6);
    Panel::bottom("key bar").frame(frame).resizable(false).show_separator_line(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(16.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            for (keys, effect) in hints {
                hint(ui, keys.as_ref(), effect);
            }
        });
        // A panel takes its height from the last frame, and a resize may have added a line.
        if ui.min_rect().bottom() > ui.ctx().content_rect().bottom() {
            ui.ctx().request_repaint();
        }
    });
}

/// Shows a picture of each of `keys`, which are separated by spaces, and then what they do.
pub fn hint(ui: &mut Ui, keys: &str, effect: &str) {
    let caps: Vec<_> = keys.split_whitespace().map(|key| Cap::of(ui.painter(), key)).collect();
    let label = lay_out(ui.painter(), effect, theme::DIM);
    let width = caps.iter().map(|cap| cap.width() + GAP).sum::<f32>() + GAP + label.size().x;
    let (rect, response) = ui.allocate_exact_size(vec2(width, CAP_SIZE + 4.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{keys}: {effect}")));
    let mut pen = rect.left_center();
    for cap in caps {
        let cap_rect = Rect::from_min_size(pen - vec2(0.0, CAP_SIZE / 2.0), vec2(cap.width(), CAP_SIZE));
        cap.paint(ui.painter(), cap_rect);
        pen.x += cap_rect.width() + GAP;
    }
    ui.painter().galley(pen + vec2(GAP, -label.size().y / 2.0), label, theme::DIM);
}

/// What is printed on the picture of a key.
enum Cap {
    Arrow(Icon),
    Name(Arc<Galley>),
}

impl Cap {
    fn of(painter: &Painter, key: &str) -> Self {
        let name = match key {
            "Left" => return Self::Arrow(Icon::Left),
            "Right" => return Self::Arrow(Icon::Right),
            "Up" => return Self::Arrow(Icon::Up),
            "Down" => return Self::Arrow(Icon::Down),
            _ if POINTER.contains(&key) => tr(key).to_owned(),
            _ if cfg!(target_os = "macos") => key.replace("Ctrl", "Cmd"),
            _ => key.to_owned(),
        };
        Self::Name(lay_out(painter, &name, theme::TEXT))
    }

    fn width(&self) -> f32 {
        match self {
            Self::Arrow(_) => CAP_SIZE,
            Self::Name(name) => CAP_SIZE.max(name.size().x + 11.0),
        }
    }

    fn paint(self, painter: &Painter, rect: Rect) {
        painter.rect_filled(rect.translate(vec2(0.0, 2.0)), 5, theme::CARD);
        painter.rect_filled(rect, 5, theme::RAISED);
        match self {
            Self::Arrow(icon) => icon.paint(painter, rect.center(), 9.0, theme::TEXT),
            Self::Name(name) => painter.galley(rect.center() - name.size() / 2.0, name, theme::TEXT),
        }
    }
}

fn lay_out(painter: &Painter, text: &str, color: Color32) -> Arc<Galley> {
    painter.layout_no_wrap(text.to_owned(), FontId::proportional(13.0), color)
}

//! The keyboard: what was pressed, and the bar that shows what can be.

use egui::{Context, Event, FontId, Frame, Key, Margin, Modifiers, Panel, Rect, Sense, Ui, WidgetInfo, vec2};

use super::paint::Icon;
use super::theme;
use crate::text::language::tr;

#[derive(Clone, Copy)]
pub struct Stroke {
    /// By the character that it types.
    pub key: Key,
    /// The key that a US keyboard has in its place.
    pub place: Key,
    /// Whether the system has said where it is. If not, `place` is `key`.
    pub is_placed: bool,
    pub modifiers: Modifiers,
    pub pressed: bool,
    /// Sent by the system while the key is held.
    pub repeat: bool,
}

/// This frame's key events, in order.
pub fn strokes(ctx: &Context) -> Vec<Stroke> {
    let stroke = |event: &Event| match *event {
        Event::Key { key, physical_key, modifiers, pressed, repeat } => {
            let (place, is_placed) = (physical_key.unwrap_or(key), physical_key.is_some());
            Some(Stroke { key, place, is_placed, modifiers, pressed, repeat })
        }
        _ => None,
    };
    ctx.input(|input| input.events.iter().filter_map(stroke).collect())
}

pub fn presses(ctx: &Context) -> impl Iterator<Item = Stroke> + use<> {
    strokes(ctx).into_iter().filter(|stroke| stroke.pressed)
}

pub fn pasted(ctx: &Context) -> Option<String> {
    let text = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    ctx.input(|input| input.events.iter().find_map(text))
}

/// Whether no field, menu or dialog wants the keys.
pub fn are_free(ctx: &Context) -> bool {
    !ctx.any_popup_open()
        && ctx.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
}

/// Keys, separated by spaces, and what they do.
pub type Hint = (String, &'static str);

/// The bar at the bottom of a screen.
pub fn bar(ui: &mut Ui, hints: &[(impl AsRef<str>, &str)]) {
    let frame = Frame::new().fill(theme::INK.gamma_multiply(0.55)).inner_margin(Margin::symmetric(12, 6));
    Panel::bottom("key bar").frame(frame).resizable(false).show_separator_line(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(16.0, 0.0);
        ui.horizontal_wrapped(|ui| hints.iter().for_each(|(keys, effect)| hint(ui, keys.as_ref(), effect)));
        // A panel takes its height from the last frame, and a resize may have added a line.
        if ui.min_rect().bottom() > ui.ctx().content_rect().bottom() {
            ui.ctx().request_repaint();
        }
    });
}

/// Unlike a key, these have no name printed on them.
const POINTER: [&str; 3] = [text!("Click"), text!("Right-click"), text!("Wheel")];

fn arrow(key: &str) -> Option<Icon> {
    let arrows = [("Left", Icon::Left), ("Right", Icon::Right), ("Up", Icon::Up), ("Down", Icon::Down)];
    arrows.into_iter().find(|(name, _)| *name == key).map(|(_, icon)| icon)
}

pub fn hint(ui: &mut Ui, keys: &str, effect: &str) {
    const CAP: f32 = 21.0;
    const GAP: f32 = 3.0;
    let text =
        |text: &str, color| ui.painter().layout_no_wrap(text.into(), FontId::proportional(13.0), color);
    let cap = |key: &str| {
        let (icon, name) = (
            arrow(key),
            text(
                &if POINTER.contains(&key) { tr(key).to_owned() } else { key.replace("Ctrl", command_key()) },
                theme::TEXT,
            ),
        );
        (if icon.is_some() { CAP } else { (name.size().x + 11.0).max(CAP) }, icon, name)
    };
    let (caps, label) = (keys.split_whitespace().map(cap).collect::<Vec<_>>(), text(effect, theme::DIM));
    let width = caps.iter().map(|(width, ..)| width + GAP).sum::<f32>() + GAP + label.size().x;
    let (rect, response) = ui.allocate_exact_size(vec2(width, CAP + 4.0), Sense::hover());
    response
        .widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Label, true, format!("{keys}: {effect}")));
    let (painter, mut pen) = (ui.painter(), rect.left_center());
    for (width, icon, name) in caps {
        let cap = Rect::from_min_size(pen - vec2(0.0, CAP / 2.0), vec2(width, CAP));
        painter.rect_filled(cap.translate(vec2(0.0, 2.0)), 5, theme::CARD);
        painter.rect_filled(cap, 5, theme::RAISED);
        match icon {
            Some(icon) => icon.paint(painter, cap.center(), 9.0, theme::TEXT),
            None => painter.galley(cap.center() - name.size() / 2.0, name, theme::TEXT),
        }
        pen.x += width + GAP;
    }
    painter.galley(pen + vec2(GAP, -label.size().y / 2.0), label, theme::DIM);
}

fn command_key() -> &'static str {
    if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }
}

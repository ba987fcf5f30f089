//! Buttons that act like keys: they go down as a finger lands, repeat while it stays, and work together.
//!
//! egui's own buttons follow only one finger and act when it is lifted, so these read the touches themselves.

use egui::accesskit::Role;
use egui::{
    Color32, Context, Event, FontId, PointerButton, Pos2, Rect, Sense, TouchId, TouchPhase, Ui, WidgetInfo,
    vec2,
};

use crate::ui::device::has_finger;
use crate::ui::input::bindings::Action;
use crate::ui::paint::Icon;
use crate::ui::{theme, widgets};

/// The room between two buttons. A finger that lands there counts for the nearer one.
pub const GAP: f32 = 6.0;

/// The seconds until a held button first repeats, and between its repeats.
const REPEAT_DELAY: f64 = 0.4;
const REPEAT_PERIOD: f64 = 0.12;

/// One button, as it is shown in this frame.
pub struct PadButton {
    pub action: Action,
    pub label: String,
    /// It stands above the label.
    pub icon: Option<Icon>,
    /// Small words under the label.
    pub note: String,
    pub is_enabled: bool,
    /// Whether it has the accent color.
    pub is_lit: bool,
}

impl PadButton {
    pub fn new(action: Action, label: &str) -> Self {
        Self {
            action,
            label: label.to_owned(),
            icon: None,
            note: String::new(),
            is_enabled: true,
            is_lit: false,
        }
    }
}

/// What has happened to a button.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Press,
    Repeat,
    Release,
}

/// A button that is down.
struct Held {
    /// `None` is the mouse.
    finger: Option<TouchId>,
    action: Action,
    /// When it next repeats, by egui's clock.
    repeats_at: f64,
}

/// Shows the buttons, and knows which of them are down.
#[derive(Default)]
pub struct Pad {
    /// Where each enabled button was in the last frame.
    places: Vec<(Rect, Action)>,
    held: Vec<Held>,
}

impl Pad {
    /// What the fingers and the mouse have done since the last frame, in order.
    pub fn take_changes(&mut self, ui: &Ui) -> Vec<(Action, Change)> {
        let ctx = ui.ctx();
        let (events, now, is_touched) =
            ctx.input(|input| (input.events.clone(), input.time, has_finger(input)));
        let mut changes = Vec::new();
        for event in events {
            match event {
                Event::Touch { id, phase: TouchPhase::Start, pos, .. } => {
                    // A browser may report a finger as the mouse, a frame before it reports the touch.
                    match self.held.iter_mut().find(|held| held.finger.is_none()) {
                        Some(held) => held.finger = Some(id),
                        None => changes.extend(self.press(ui, Some(id), pos)),
                    }
                }
                Event::Touch { id, phase: TouchPhase::End | TouchPhase::Cancel, .. } => {
                    changes.extend(self.release(|held| held.finger == Some(id)));
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }
                    if !is_touched =>
                {
                    changes.extend(self.press(ui, None, pos));
                }
                _ => {}
            }
        }
        // These read the state and not the events, since an event is missed while another screen is showing.
        let (is_mouse_down, any_touches) =
            ctx.input(|input| (input.pointer.primary_down(), input.any_touches()));
        changes
            .extend(self.release(|held| if held.finger.is_some() { !any_touches } else { !is_mouse_down }));
        changes.extend(self.repeat(ctx, now));
        self.places.clear();
        changes
    }

    fn press(&mut self, ui: &Ui, finger: Option<TouchId>, point: Pos2) -> Option<(Action, Change)> {
        let is_covered = ui.ctx().layer_id_at(point).is_some_and(|layer| layer != ui.layer_id())
            || ui.memory(|memory| memory.top_modal_layer().is_some());
        let &(_, action) = self.places.iter().find(|(rect, _)| rect.contains(point) && !is_covered)?;
        self.held.push(Held { finger, action, repeats_at: ui.input(|input| input.time) + REPEAT_DELAY });
        Some((action, Change::Press))
    }

    fn release(&mut self, is_lifted: impl Fn(&Held) -> bool) -> Vec<(Action, Change)> {
        self.held.extract_if(.., |held| is_lifted(held)).map(|held| (held.action, Change::Release)).collect()
    }

    fn repeat(&mut self, ctx: &Context, now: f64) -> Vec<(Action, Change)> {
        let mut changes = Vec::new();
        for held in &mut self.held {
            if now >= held.repeats_at {
                held.repeats_at = now + REPEAT_PERIOD;
                changes.push((held.action, Change::Repeat));
            }
            ctx.request_repaint_after_secs((held.repeats_at - now) as f32);
        }
        changes
    }

    /// Shows buttons side by side, so that they fill `room`.
    pub fn row(&mut self, ui: &Ui, room: Rect, buttons: &[PadButton]) {
        let pitch = (room.width() + GAP) / buttons.len() as f32;
        for (index, button) in buttons.iter().enumerate() {
            let corner = room.min + vec2(index as f32 * pitch, 0.0);
            let rect = Rect::from_min_size(corner, vec2(pitch - GAP, room.height()));
            let response =
                ui.interact(rect, ui.scope_id().with(format!("{:?}", button.action)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, button.is_enabled, &button.label));
            if button.is_enabled {
                self.places.push((rect.expand(GAP / 2.0), button.action));
            }
            paint(ui, rect, button, self.held.iter().any(|held| held.action == button.action));
        }
    }
}

fn paint(ui: &Ui, rect: Rect, button: &PadButton, is_down: bool) {
    let mut painter = ui.painter().clone();
    painter.set_opacity(if button.is_enabled { 1.0 } else { 0.45 });
    let (fill, ink) =
        if button.is_lit { (theme::ACCENT, Color32::BLACK) } else { (theme::RAISED, theme::TEXT) };
    painter.rect_filled(rect.translate(vec2(0.0, 2.0)), 10, theme::INK);
    painter.rect_filled(rect, 10, fill.lerp_to_gamma(Color32::WHITE, if is_down { 0.35 } else { 0.0 }));
    let write = |text: &str, size: f32, drop: f32| {
        let line = widgets::one_line(&painter, text, FontId::proportional(size), ink, rect.width() - 4.0);
        painter.galley(rect.center() + vec2(0.0, drop) - line.size() / 2.0, line, ink);
    };
    if let Some(icon) = button.icon {
        icon.paint(&painter, rect.center() - vec2(0.0, 9.0), 22.0, ink);
        write(&button.label, 12.0, 18.0);
    } else if button.note.is_empty() {
        write(&button.label, 15.0, 0.0);
    } else {
        write(&button.label, 15.0, -8.0);
        write(&button.note, 12.0, 10.0);
    }
}

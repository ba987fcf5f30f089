//! Says whether the window is as small as a phone's, and whether it is worked by touch.

use egui::{Context, Event, Id, InputState, TouchPhase};

use super::theme;

/// The desktop's layouts need 800 points. This leaves a little room for rounding.
const MIN_WIDE_WIDTH: f32 = 790.0;

/// Only a phone on its side has a lower window.
const MIN_TALL_HEIGHT: f32 = 500.0;

/// What the layouts need to know about the window. The default is a desktop, which is also right for pictures.
#[derive(Clone, Copy, Default)]
pub struct Device {
    /// Whether there is no room for panels at the sides.
    pub is_narrow: bool,
    /// Whether it is narrow, and higher than it is wide. Side panels then go below.
    pub is_upright: bool,
    is_short: bool,
    /// Whether the screen has been touched since a key was last pressed.
    was_touched: bool,
    has_touch_style: bool,
}

impl Device {
    /// The device of this frame.
    pub fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Self::id())).unwrap_or_default()
    }

    /// Whether the window is narrow or low.
    pub fn is_small(self) -> bool {
        self.is_narrow || self.is_short
    }

    /// Whether controls are made for fingers, and no keys are shown.
    pub fn is_touch(self) -> bool {
        self.is_small() || self.was_touched
    }

    /// Measures the window, and returns whether the sizes of the controls have changed.
    pub fn begin_frame(ctx: &Context) -> bool {
        let size = ctx.content_rect().size();
        let before = Self::of(ctx);
        let mut device = before;
        device.is_narrow = size.x < MIN_WIDE_WIDTH;
        device.is_upright = device.is_narrow && size.x < size.y;
        device.is_short = size.y < MIN_TALL_HEIGHT;
        device.has_touch_style = device.is_touch();
        device.store(ctx);
        let has_changed = device.has_touch_style != before.has_touch_style;
        if has_changed {
            theme::install(ctx);
        }
        has_changed
    }

    /// Notes touches and keys. A touch counts when it ends, so that nothing moves under the finger.
    pub fn end_frame(ctx: &Context) {
        let mut device = Self::of(ctx);
        let is_typing = ctx.text_edit_focused();
        let is_by_touch = |event: &Event| match event {
            Event::Touch { phase: TouchPhase::End, .. } => Some(true),
            Event::Key { pressed: true, .. } if !is_typing => Some(false),
            _ => None,
        };
        if let Some(was_touched) = ctx.input(|input| input.events.iter().rev().find_map(is_by_touch)) {
            device.was_touched = was_touched;
            device.store(ctx);
        }
    }

    fn store(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Self::id(), self));
    }

    fn id() -> Id {
        Id::unique("device")
    }
}

/// Whether a finger is on the screen, or has been during this frame. egui's pointer is then that finger.
pub fn has_finger(input: &InputState) -> bool {
    input.any_touches() || input.events.iter().any(|event| matches!(event, Event::Touch { .. }))
}

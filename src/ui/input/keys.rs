//! The keys that have been pressed in this frame.

use egui::{Context, Event, Key, Modifiers};

/// A key that has gone down or up.
#[derive(Clone, Copy)]
pub struct Stroke {
    /// The key, named by the character that it types.
    pub key: Key,
    /// The key that a US keyboard has in its place.
    pub place: Key,
    /// Whether the system has said where it is. If not, `place` is `key`.
    pub is_placed: bool,
    pub modifiers: Modifiers,
    pub pressed: bool,
    /// Whether the system has sent this press again because the key is being held.
    pub repeat: bool,
}

/// This frame's key events, in order.
pub fn strokes(ctx: &Context) -> Vec<Stroke> {
    let stroke = |event: &Event| match *event {
        Event::Key { key, physical_key, modifiers, pressed, repeat } => {
            let place = physical_key.unwrap_or(key);
            Some(Stroke { key, place, is_placed: physical_key.is_some(), modifiers, pressed, repeat })
        }
        _ => None,
    };
    ctx.input(|input| input.events.iter().filter_map(stroke).collect())
}

/// The keys that have gone down in this frame, in order.
pub fn presses(ctx: &Context) -> impl Iterator<Item = Stroke> + use<> {
    strokes(ctx).into_iter().filter(|stroke| stroke.pressed)
}

/// The text that has been pasted in this frame.
pub fn pasted(ctx: &Context) -> Option<String> {
    let text = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    ctx.input(|input| input.events.iter().find_map(text))
}

/// Whether no field, menu or dialog wants the keys.
pub fn are_free(ctx: &Context) -> bool {
    !ctx.any_popup_open()
        && ctx.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
}

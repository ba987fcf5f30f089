//! Finds where one step of the undo history ends and the next begins.

use egui::{Context, Id};

/// Tells gestures apart. A gesture is one drag, or all that is typed in one field.
#[derive(Default)]
pub struct Gestures {
    /// The text field that had the keyboard in the last frame.
    last_field: Option<Id>,
}

impl Gestures {
    /// Whether an edit in this frame would start a new gesture. Call it once in each frame.
    pub fn is_new_gesture(&mut self, ctx: &Context) -> bool {
        let field = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let is_still_typing = field.is_some() && field == self.last_field;
        self.last_field = field;
        let is_pressed = ctx.input(|input| input.pointer.any_pressed());
        let is_dragging = ctx.input(|input| input.pointer.any_down() || input.pointer.any_released());
        is_pressed || !(is_dragging || is_still_typing)
    }
}

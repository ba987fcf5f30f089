//! The keyboard, the clipboard's keys and gamepads, on their way from the system to a screen.

pub mod bindings;
pub mod clipboard;
#[cfg(feature = "gamepad")]
pub mod gamepad;
pub mod keyboard;
pub mod keys;
pub mod typing;

//! The window, and the only code that uses egui.
//!
//! - `app` keeps the stack of screens. `screen` says what a screen is, and `shell` holds what they all share.
//! - `device`, `input`, `widgets`, `paint`, `sound` and `theme` are the tools that every screen is made with.
//! - Each other module is a screen, such as `home`, `list`, `play` or `edit`, or a part that a few screens share.

mod app;
mod autosave;
mod calendar;
mod chart;
mod contest;
mod device;
mod edit;
mod home;
mod input;
mod ladder;
mod list;
mod log;
mod mods;
mod pack;
mod paint;
pub mod picture;
mod play;
mod rated;
mod recovery;
mod replay;
mod review;
mod screen;
mod settings;
mod shell;
mod sound;
mod stage;
mod statistics;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod workshop;

#[cfg(any(test, feature = "bench"))]
pub use app::App;
#[cfg(not(target_family = "wasm"))]
pub use app::open;

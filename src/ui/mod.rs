//! The window: one folder or file a screen, and the board painter. The only user of egui.

mod app;
mod autosave;
mod calendar;
mod chart;
mod contest;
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

pub use app::{App, open};
use input::{bindings, keys};
use widgets::{file_forms, frame_clock, job, menu};

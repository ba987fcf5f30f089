//! The rules' values in words, in the chosen language: goals, events, and why something is refused.
//!
//! They are methods of the rules' own types, so that `rules` needs no translator and a caller no import.

mod content;
mod events;
mod family;
mod goals;
mod level;
mod moves;
mod values;

pub use moves::parse_moves;

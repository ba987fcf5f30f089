//! Lua mods, their images and sounds, and games that are played under them.

pub mod game;
pub mod lua;
pub mod media;

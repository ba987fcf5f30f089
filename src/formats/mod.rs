//! Levels and boards as text. Nothing here touches a disk.

pub mod array;
pub mod level;
pub mod pack;
pub mod page;
pub mod picture;
pub mod replay;
pub mod saved;
pub mod share_link;
mod source;
pub mod text;

pub use source::Source;

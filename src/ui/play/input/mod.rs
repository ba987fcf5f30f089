//! The keys and the pointer on the play screen.

mod key_hints;
mod mod_keys;
mod shortcuts;
mod steering;

pub use key_hints::KeyHints;
pub use shortcuts::Shortcuts;
pub use steering::{Seats, Steering};

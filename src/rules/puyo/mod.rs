//! The parts of `classic` and `tsu`: pairs, where they can go, what pops and what it pays.

mod deal;
mod erase;
mod land;
mod notation;
mod piece;
mod reach;
mod score;

pub use deal::Dealer;
pub use erase::find_link;
pub use land::{land_garbage, land_pair};
pub use notation::{parse_moves, write_moves};
pub use piece::{Facing, Move, Pair, Placement, Spin, Step};
pub use reach::Reach;
pub use score::{all_clear_score, link_score};

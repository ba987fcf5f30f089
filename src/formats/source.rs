//! Where the board of a rated puzzle is from.

use serde::{Deserialize, Serialize};

/// Where a rated puzzle's board was found, as the history and the stock of puzzles store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    CpuGame,
    OwnGame,
    Generator,
}

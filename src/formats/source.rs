//! Where the board of a rated puzzle is from.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    CpuGame,
    OwnGame,
    Generator,
}

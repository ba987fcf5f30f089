//! The short-lived things in a scene: falling cells, bursts and pop-ups.

use super::falling::Flight;
use super::timing::{ROW, Timing};
use crate::rules::tetromino::Feat;
use crate::rules::{Cell, Link, Pos};

/// Where the fainted blob of a lost game has drifted after `frames`.
///
/// The first number is in sixths of the board's width, to the right. The second is in twelfths of its height, from its top.
pub fn sway(frames: u32) -> [f32; 2] {
    let angle = |period: u32| std::f32::consts::TAU * (frames % period) as f32 / period as f32;
    [-angle(300).sin(), 6.0 - 3.0 * angle(3000).cos()]
}

/// A cell on its way to a square.
#[derive(Clone, Serialize, Deserialize)]
pub struct Falling {
    pub cell: Cell,
    /// Its column and row in this frame.
    pub at: [f32; 2],
    pub to: Pos,
    flight: Flight,
    /// The frames of its flight so far.
    age: u32,
}

impl Falling {
    pub(super) fn new(flight: Flight) -> Self {
        let Flight { cell, from, to, .. } = flight;
        Self { cell, at: [from.x as f32, from.y as f32], to, flight, age: 0 }
    }

    /// Whether its pause is over.
    pub fn has_started(&self) -> bool {
        self.age > self.flight.pause
    }

    /// Goes on by a frame. Returns whether it has arrived.
    pub(super) fn advance(&mut self, timing: &Timing) -> bool {
        let speed = self.age.checked_sub(self.flight.pause).map_or(0, |frame| timing.loose_speed(frame));
        let way = [self.to.x as f32 - self.at[0], self.to.y as f32 - self.at[1]];
        let share = (speed as f32 / ROW as f32 / way[0].hypot(way[1])).min(1.0);
        self.at = [0, 1].map(|axis| self.at[axis] + share * way[axis]);
        self.age += 1;
        self.age >= self.flight.frames
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PopupKind {
    /// A link's number and points, at a column and a row.
    Link { chain: usize, points: i64, at: [f32; 2] },
    /// A line clear or a spin, at a row.
    Feat { feat: Feat, points: i64, row: f32 },
    /// Points outside a link.
    Bonus(i64),
    /// Words of a mod.
    Saying(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Popup {
    pub kind: PopupKind,
    /// The scene's frame in which it came.
    pub(super) born: u64,
}

/// A cell that has just gone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Burst {
    pub pos: Pos,
    pub cell: Cell,
    /// The strength of the [`Pop`] that it belongs to.
    pub strength: usize,
    /// The scene's frame in which it came.
    pub(super) born: u64,
}

/// A link that has gone.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pop {
    /// How grand its effects are. For blobs, that is its number in the chain.
    pub strength: usize,
    /// The column and the row of its middle.
    pub at: [f32; 2],
}

impl Pop {
    pub(super) fn of(link: &Link) -> Self {
        Self { strength: strength(link), at: middle(link) }
    }
}

/// Four rows count as a seventh link, and a spin, a combo or a back-to-back adds to that.
fn strength(link: &Link) -> usize {
    let Some(feat) = link.feat else { return link.chain };
    let for_rows = 2 * feat.lines.saturating_sub(1);
    let for_back_to_back = if feat.back_to_back { 2 } else { 0 };
    let for_spin = if feat.spin.is_some() { 4 } else { 0 };
    link.chain + for_rows + for_back_to_back + for_spin + feat.combo
}

/// The middle of a link's colored cells.
fn middle(link: &Link) -> [f32; 2] {
    let cells = link.groups.iter().flat_map(|group| &group.cells);
    let sum = cells.fold([0, 0], |[x, y], pos| [x + pos.x, y + pos.y]);
    sum.map(|total| total as f32 / link.erased() as f32)
}

//! What a board of blobs is worth.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// For each link of the best chain that a few more blobs of one color would set off.
    pub link: i32,
    /// Each link beyond this many counts against the chain.
    pub most_links: i32,
    /// For each row that those blobs land on, each of them, and each column beside them that is no higher.
    pub trigger_row: i32,
    pub trigger_blob: i32,
    pub trigger_room: i32,
    /// For each cell that the chain takes off the board.
    pub popped: i32,
    /// For each blob that the chain leaves in a group of at least two, and of three.
    pub left_in_twos: i32,
    pub left_in_threes: i32,
    /// The same before the chain.
    pub in_twos: i32,
    pub in_threes: i32,
    /// The points that it takes an all clear to add to a chain.
    pub all_clear: i64,
    /// The rest are costs. For each row that a column is off a bowl's shape, and for the square of that.
    pub off_bowl: i32,
    pub far_off_bowl: i32,
    /// For each row that a column is below both its neighbors, or above them.
    pub well: i32,
    pub bump: i32,
    /// For each blob in the three rows from the marked cell down, in the columns that pairs come through.
    pub danger: i32,
    /// For each cell of any kind, and on top of that for each of garbage.
    pub blob: i32,
    pub garbage: i32,
    /// For each cell that does not fall, and each change of color above one.
    pub fixed: i32,
    pub cover: i32,
    /// For a pair that lands apart, and for each blob that is popped early.
    pub tear: i32,
    pub waste: i32,
}

impl Weights {
    #[inline(always)]
    pub fn of_links(&self, links: i32) -> i32 {
        links.min(2 * self.most_links - links) * self.link
    }

    /// For `blobs` in a column of the height `here`, between two others.
    #[inline(always)]
    pub fn of_trigger(&self, [left, here, right]: [i32; 3], blobs: i32) -> i32 {
        here * self.trigger_row
            + blobs * self.trigger_blob
            + (i32::from(left <= here) + i32::from(right <= here)) * self.trigger_room
    }
}

//! What a board of blobs is worth.

use serde::Deserialize;

/// What each feature of a board is worth. `weights.toml` has the figures.
///
/// A *trigger* is a stack of up to three blobs of one color that would set off a chain. A board is rated by
/// its best trigger and that trigger's chain.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// The gain for each link of the chain.
    pub link: i32,
    /// Each link beyond this many is a cost, and not a gain.
    pub max_links: i32,
    /// The gain for each row under the trigger.
    pub trigger_row: i32,
    /// The gain for each blob of the trigger. It is negative.
    pub trigger_blob: i32,
    /// The gain for each further blob that would make the chain longer, where only lines pop. It is negative.
    pub key_blob: i32,
    /// The gain for each column beside the trigger that is no higher than its own.
    pub trigger_room: i32,
    /// The gain for each cell that the chain takes off the board.
    pub popped: i32,
    /// The gain for each blob that the chain leaves in a group of at least two.
    pub left_in_twos: i32,
    /// The gain for each blob that the chain leaves in a group of at least three.
    pub left_in_threes: i32,
    /// The gain for each blob that is in a group of at least two before the chain.
    pub in_twos: i32,
    /// The gain for each blob that is in a group of at least three before the chain.
    pub in_threes: i32,
    /// The points that an all clear is taken to add to a chain.
    pub all_clear: i64,
    /// 1 if the ideal outline is a bowl, and 0 if it is flat.
    pub bowl: i32,
    /// The cost of each row that a column is off that outline.
    pub off_bowl: i32,
    /// The cost of the square of those rows.
    pub far_off_bowl: i32,
    /// The cost of each row that a column is lower than both its neighbors.
    pub well: i32,
    /// The cost of each row that a column is higher than both its neighbors.
    pub bump: i32,
    /// The cost of each blob in the top three rows of the columns that new pairs come through.
    pub danger: i32,
    /// The cost of each cell of any kind.
    pub blob: i32,
    /// The further cost of each cell of garbage.
    pub garbage: i32,
    /// The cost of each cell that does not fall.
    pub fixed: i32,
    /// The cost of each change of color above a cell that does not fall.
    pub cover: i32,
    /// The cost of a pair whose halves land at different heights.
    pub tear: i32,
    /// The cost of each blob that is popped early, or lost above the board.
    pub waste: i32,
}

impl Weights {
    /// What a chain of this length is worth.
    #[inline(always)]
    pub fn of_links(&self, links: i32) -> i32 {
        links.min(2 * self.max_links - links) * self.link
    }

    /// What a trigger of `blobs` is worth, given the heights of its column and of those on either side.
    #[inline(always)]
    pub fn of_trigger(&self, [left, here, right]: [i32; 3], blobs: i32) -> i32 {
        let open_sides = i32::from(left <= here) + i32::from(right <= here);
        here * self.trigger_row + blobs * self.trigger_blob + open_sides * self.trigger_room
    }
}

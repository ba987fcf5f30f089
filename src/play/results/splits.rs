//! The times along the way of a race for lines.

use crate::mods::game::Record;
use crate::rules::GoalKind;

/// How many parts a race is timed in.
pub const SPLITS: usize = 4;

/// The frame at which each quarter of a race was done, for as far as it has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Splits(pub [Option<u32>; SPLITS]);

impl Splits {
    /// The lines at the end of each part. `None` unless the game has a goal of enough lines to divide.
    pub fn marks(record: &Record) -> Option<[usize; SPLITS]> {
        let goal = record.state.setup.goals.iter().find(|goal| goal.kind == GoalKind::TotalLines)?;
        let lines = usize::try_from(goal.count.number).ok().filter(|&lines| lines >= SPLITS)?;
        Some(std::array::from_fn(|part| lines.saturating_mul(part + 1) / SPLITS))
    }

    /// The splits of a game so far, if it has [`Self::marks`].
    pub fn of(record: &Record) -> Option<Self> {
        let marks = Self::marks(record)?;
        let mut splits = Self::default();
        let mut lines = 0;
        let mut frame = 0;
        for turn in &record.turns[1..] {
            lines += turn.links().filter_map(|link| link.feat).map(|feat| feat.lines).sum::<usize>();
            frame = turn.played.and_then(|played| played.frame()).unwrap_or(frame);
            for (split, _) in splits.0.iter_mut().zip(marks).filter(|&(_, mark)| lines >= mark) {
                split.get_or_insert(frame);
            }
        }
        Some(splits)
    }

    /// As the history holds them.
    pub(super) fn to_text(self) -> String {
        self.0.iter().flatten().map(u32::to_string).collect::<Vec<_>>().join(" ")
    }

    /// Reads the text of a race that was finished. `None` for any other text.
    pub fn from_text(text: &str) -> Option<Self> {
        let frames: Vec<u32> =
            text.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        Some(Self(<[u32; SPLITS]>::try_from(frames).ok()?.map(Some)))
    }
}

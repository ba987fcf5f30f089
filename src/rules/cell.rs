//! What one square of a board holds.

use std::ops::RangeInclusive;

/// The content of one square.
///
/// The blobs come first, by the numbers that level files use for them. Then come the blocks, and then the
/// cells of mods, which mean nothing without a [`super::ModContent`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell(u16);

const NAMES: [&str; Cell::KINDS] = [
    "empty",
    "green",
    "blue",
    "purple",
    "red",
    "yellow",
    "garbage",
    "hard_garbage",
    "I",
    "O",
    "T",
    "S",
    "Z",
    "J",
    "L",
    "gray",
    "modded",
];

impl Cell {
    pub const EMPTY: Self = Self(0);
    pub const GREEN: Self = Self(1);
    pub const BLUE: Self = Self(2);
    pub const PURPLE: Self = Self(3);
    pub const RED: Self = Self(4);
    pub const YELLOW: Self = Self(5);
    pub const GARBAGE: Self = Self(6);
    pub const HARD: Self = Self(7);

    pub const COLORS: [Self; 5] = [Self::GREEN, Self::BLUE, Self::PURPLE, Self::RED, Self::YELLOW];
    /// The garbage of the `tetromino` rules.
    pub const GRAY: Self = Self(15);
    pub const FIRST_MODDED: Self = Self(16);
    /// How many kinds of cell there are. The cells of mods count as one kind.
    pub const KINDS: usize = 17;
    /// The numbers that a level's `[legend]` may give to the cells of mods.
    pub const MOD_NUMBERS: RangeInclusive<u16> = 10..=9999;
    const MOD_OFFSET: u16 = Self::FIRST_MODDED.0 - *Self::MOD_NUMBERS.start();

    /// The cells of `classic` and `tsu`, by their numbers.
    pub const BLOBS: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    /// The cells of `tetromino`, by their numbers.
    pub const BLOCKS: [Self; 9] =
        [Self(0), Self(8), Self(9), Self(10), Self(11), Self(12), Self(13), Self(14), Self(15)];

    /// The cell that a level's `[legend]` gives this number.
    pub fn modded(number: i64) -> Option<Self> {
        let number = u16::try_from(number).ok().filter(|number| Self::MOD_NUMBERS.contains(number))?;
        Some(Self(number + Self::MOD_OFFSET))
    }

    /// The number that level files use for this cell.
    pub fn number(self) -> u16 {
        match self {
            _ if self <= Self::HARD => self.0,
            _ if self.is_modded() => self.0 - Self::MOD_OFFSET,
            _ => self.0 - Self::HARD.0,
        }
    }

    pub fn is_modded(self) -> bool {
        self > Self::GRAY
    }

    pub fn is_block(self) -> bool {
        self > Self::HARD && !self.is_modded()
    }

    /// The number of its kind, below [`Self::KINDS`].
    pub const fn index(self) -> usize {
        if self.0 > Self::GRAY.0 { Self::KINDS - 1 } else { self.0 as usize }
    }

    pub const fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// The letter that stands for this cell in boards drawn as text.
    pub fn letter(self) -> char {
        char::from(b".GBPRYOHIOTSZJL#?"[self.index()])
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn is_color(self) -> bool {
        (Self::GREEN..=Self::YELLOW).contains(&self)
    }

    pub fn is_garbage(self) -> bool {
        matches!(self, Self::GARBAGE | Self::HARD | Self::GRAY)
    }
}

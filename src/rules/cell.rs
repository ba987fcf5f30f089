//! What one square of a board holds.

/// The blobs come first, by the numbers that level files use for them, and then the blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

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
    pub const GRAY: Self = Self(15);
    pub const KINDS: usize = 16;

    /// The cells of each family, by their numbers.
    pub const BLOBS: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    pub const BLOCKS: [Self; 9] =
        [Self(0), Self(8), Self(9), Self(10), Self(11), Self(12), Self(13), Self(14), Self(15)];

    /// What level files call it.
    pub fn number(self) -> u8 {
        if self.is_block() { self.0 - Self::HARD.0 } else { self.0 }
    }

    pub fn is_block(self) -> bool {
        self > Self::HARD
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub const fn name(self) -> &'static str {
        NAMES[self.0 as usize]
    }

    /// The letter that stands for this cell in boards drawn as text.
    pub fn letter(self) -> char {
        char::from(b".GBPRYOHIOTSZJL#"[self.index()])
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

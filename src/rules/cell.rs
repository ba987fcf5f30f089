//! What one square of a board holds.

/// A cell, by the number that level files use for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

const NAMES: [&str; Cell::KINDS] =
    ["empty", "green", "blue", "purple", "red", "yellow", "garbage", "hard_garbage"];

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
    pub const KINDS: usize = 8;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::KINDS as u8).map(Self)
    }

    pub fn from_number(number: i64) -> Option<Self> {
        Self::all().find(|cell| i64::from(cell.0) == number)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub const fn name(self) -> &'static str {
        NAMES[self.0 as usize]
    }

    /// The letter that stands for this cell in boards drawn as text.
    pub fn letter(self) -> char {
        char::from(b".GBPRYOH"[self.index()])
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn is_color(self) -> bool {
        (Self::GREEN..=Self::YELLOW).contains(&self)
    }

    pub fn is_garbage(self) -> bool {
        self == Self::GARBAGE || self == Self::HARD
    }
}

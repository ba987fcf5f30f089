//! What a lock achieves, and what that pays.

use crate::rules::Settings;

/// A T that was turned into a place with three of its corners filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Spin {
    Mini,
    Full,
}

impl Spin {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mini => "mini",
            Self::Full => "full",
        }
    }
}

/// What one lock of a piece achieved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Feat {
    pub lines: usize,
    pub spin: Option<Spin>,
    /// How many locks in a row had cleared lines before it.
    pub combo: usize,
    /// Whether it is a difficult clear, and the clear before it was difficult too.
    pub back_to_back: bool,
    /// The level in force before it.
    pub level: usize,
}

/// What the locks so far mean for the points of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Streak {
    /// The rows that have been cleared since the opening.
    pub lines: usize,
    /// The locks in a row, up to the last, that have cleared lines.
    pub clears: usize,
    /// Whether the last clear was four lines or a spin.
    pub was_difficult: bool,
}

impl Streak {
    /// The level that these lines have reached.
    pub fn level(&self, settings: &Settings) -> usize {
        settings.level + self.lines.checked_div(settings.speed_up).unwrap_or(0)
    }

    /// Counts a lock that has filled this many rows.
    pub fn lock(&mut self, lines: usize, spin: Option<Spin>, settings: &Settings) -> Feat {
        let feat = Feat { lines, spin, level: self.level(settings), ..Feat::default() };
        if lines == 0 {
            self.clears = 0;
            return feat;
        }
        let before = *self;
        let is_difficult = lines >= 4 || spin.is_some();
        *self = Self { lines: before.lines + lines, clears: before.clears + 1, was_difficult: is_difficult };
        Feat { combo: before.clears, back_to_back: is_difficult && before.was_difficult, ..feat }
    }
}

impl Feat {
    /// What the lock pays. More rows than one piece can fill, which only a starting board has, pay as the
    /// most that a piece can.
    pub fn points(&self) -> i64 {
        let table: &[usize] = match self.spin {
            None => &[0, 100, 300, 500, 800],
            Some(Spin::Mini) => &[100, 200, 400],
            Some(Spin::Full) => &[400, 800, 1200, 1600],
        };
        let clear = table[self.lines.min(table.len() - 1)];
        let clear = if self.back_to_back { clear * 3 / 2 } else { clear };
        ((clear + 50 * self.combo) * self.level) as i64
    }

    /// What the lock pays on top, if it empties the board.
    pub fn perfect_clear_points(&self) -> i64 {
        let four = if self.back_to_back { 3200 } else { 2000 };
        ([0, 800, 1200, 1800, four][self.lines.min(4)] * self.level) as i64
    }

    /// The rows of garbage that the lock sends in versus.
    pub fn attack(&self, is_perfect: bool) -> u32 {
        let table: &[u32] = match self.spin {
            None => &[0, 0, 1, 2, 4],
            Some(Spin::Mini) => &[0, 0, 1],
            Some(Spin::Full) => &[0, 2, 4, 6],
        };
        let combo = [2, 4, 6, 8, 11].into_iter().filter(|&least| self.combo >= least).count() as u32;
        if is_perfect {
            10
        } else {
            table[self.lines.min(table.len() - 1)] + u32::from(self.back_to_back) + combo
        }
    }
}

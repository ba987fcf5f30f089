//! The garbage that is on its way between two boards.

use super::{Settings, State};

/// The garbage that hangs over one board, in that board's own unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tray {
    /// Garbage that falls after the piece in hand.
    pub ready: u32,
    /// Garbage from an opponent's chain that is still going.
    pub coming: u32,
    /// This board's own attack, which builds up while its combo goes on.
    pub gauge: u32,
    /// What the exchange rate has left over of this board's attacks.
    remainder: u64,
}

impl Tray {
    pub fn waiting(&self) -> u32 {
        self.ready.saturating_add(self.coming)
    }

    /// Cancels up to `amount` of the waiting garbage, the nearest first, and returns what is left of
    /// `amount`.
    fn cancel(&mut self, mut amount: u32) -> u32 {
        for waiting in [&mut self.ready, &mut self.coming] {
            let canceled = amount.min(*waiting);
            *waiting -= canceled;
            amount -= canceled;
        }
        amount
    }
}

/// What a board's mods are told of its tray when it has come to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrayNews {
    /// The garbage that falls now.
    pub falling: u32,
    /// The garbage that is left hanging after that.
    pub waiting: u32,
    /// The garbage that the board's own attacks have canceled since its last news.
    pub canceled: u32,
}

/// What a board's mods are told of the other board of a match. It is few enough figures to be a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpponentNews {
    pub score: i64,
    /// The highest row that holds a cell, from 1.
    pub top: u8,
    pub cells: u16,
    /// How many of its cells are garbage.
    pub garbage: u16,
    /// The garbage that hangs over it.
    pub waiting: u32,
    /// Its longest chain so far.
    pub chain: u16,
    /// The frame at which the mods are told.
    pub frame: u32,
}

impl OpponentNews {
    pub fn of(state: &State, tray: Tray) -> Self {
        let cells = || state.grid.filled();
        Self {
            score: state.score,
            top: cells().map(|(pos, _)| pos.y as u8 + 1).max().unwrap_or(0),
            cells: cells().count() as u16,
            garbage: cells().filter(|(_, cell)| cell.is_garbage()).count() as u16,
            waiting: tray.waiting(),
            chain: state.best_chain as u16,
            frame: 0,
        }
    }
}

/// The trays of both sides of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exchange {
    pub trays: [Tray; 2],
    /// What each side has canceled since its last news.
    canceled: [u32; 2],
    settings: [Settings; 2],
}

impl Exchange {
    pub fn new(settings: [Settings; 2]) -> Self {
        Self { trays: Default::default(), canceled: [0; 2], settings }
    }

    fn has_gauge(&self, side: usize) -> bool {
        self.settings[side].rules.facts().attack_rules.is_rows
    }

    /// Sends the garbage of one link of `side`, or adds it to that side's gauge.
    pub fn attack(&mut self, side: usize, amount: u32) {
        if self.has_gauge(side) {
            self.trays[side].gauge = self.trays[side].gauge.saturating_add(amount);
        } else {
            self.send(side, amount);
        }
    }

    /// Notes that the board of `side` has come to rest, and says whether garbage may fall on it now.
    pub fn rest(&mut self, side: usize, has_cleared: bool) -> bool {
        if self.has_gauge(side) && has_cleared {
            return false;
        }
        let gauge = std::mem::take(&mut self.trays[side].gauge);
        self.send(side, gauge);
        let other = &mut self.trays[1 - side];
        other.ready = other.waiting();
        other.coming = 0;
        true
    }

    /// Takes one drop's worth out of a tray.
    pub fn take(&mut self, side: usize) -> u32 {
        let settings = &self.settings[side];
        let one_drop = settings.rules.facts().attack_rules.rows_at_once * settings.garbage_a_row();
        let taken = self.trays[side].ready.min(one_drop);
        self.trays[side].ready -= taken;
        taken
    }

    /// Takes one drop's worth out of a tray, and says how the tray stands. `None` if there is nothing to
    /// tell.
    pub fn take_news(&mut self, side: usize) -> Option<TrayNews> {
        let falling = self.take(side);
        let canceled = std::mem::take(&mut self.canceled[side]);
        let waiting = self.trays[side].waiting();
        ([falling, waiting, canceled] != [0; 3]).then_some(TrayNews { falling, waiting, canceled })
    }

    fn send(&mut self, side: usize, amount: u32) {
        let (numerator, denominator) = self.settings[side].exchange_rate(&self.settings[1 - side]);
        let own = &mut self.trays[side];
        let left = own.cancel(amount);
        self.canceled[side] = self.canceled[side].saturating_add(amount - left);
        let worth = u64::from(left) * u64::from(numerator) + own.remainder;
        own.remainder = worth % u64::from(denominator);
        let sent = u32::try_from(worth / u64::from(denominator)).unwrap_or(u32::MAX);
        let other = &mut self.trays[1 - side];
        other.coming = other.coming.saturating_add(sent);
    }
}

//! The garbage that is on its way between two boards.

use super::Settings;

/// What hangs over one board, in that board's own unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tray {
    /// It comes after the piece in hand.
    pub ready: u32,
    /// From a chain that is still going.
    pub coming: u32,
    /// This board's own attack, while its combo goes on.
    pub gauge: u32,
    /// What the exchange rate has left over of its attacks.
    change: u64,
}

impl Tray {
    pub fn waiting(&self) -> u32 {
        self.ready.saturating_add(self.coming)
    }

    /// Cancels what it can, the nearest first, and returns what is left of `amount`.
    fn offset(&mut self, amount: u32) -> u32 {
        [&mut self.ready, &mut self.coming].into_iter().fold(amount, |left, waiting| {
            let canceled = left.min(*waiting);
            *waiting -= canceled;
            left - canceled
        })
    }
}

/// What a board's mods are told of its tray when it has come to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrayNews {
    /// It comes now.
    pub falling: u32,
    /// It is left hanging after that.
    pub waiting: u32,
    /// By the board's own attacks, since it was last told.
    pub canceled: u32,
}

#[derive(Clone, Debug)]
pub struct Exchange {
    pub trays: [Tray; 2],
    /// Since each side last had news.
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

    /// A link of `side` has gone.
    pub fn attack(&mut self, side: usize, amount: u32) {
        if self.has_gauge(side) {
            self.trays[side].gauge = self.trays[side].gauge.saturating_add(amount);
        } else {
            self.send(side, amount);
        }
    }

    /// The board of `side` has come to rest. Says whether garbage may come to it now.
    pub fn rest(&mut self, side: usize, has_cleared: bool) -> bool {
        if self.has_gauge(side) && has_cleared {
            return false;
        }
        let gauge = std::mem::take(&mut self.trays[side].gauge);
        self.send(side, gauge);
        let other = &mut self.trays[1 - side];
        (other.ready, other.coming) = (other.waiting(), 0);
        true
    }

    /// Takes one drop's worth out of a tray.
    pub fn take(&mut self, side: usize) -> u32 {
        let settings = &self.settings[side];
        let most = settings.rules.facts().attack_rules.rows_at_once * settings.garbage_a_row();
        let taken = self.trays[side].ready.min(most);
        self.trays[side].ready -= taken;
        taken
    }

    /// Takes one drop's worth too. `None` if there is nothing to tell.
    pub fn take_news(&mut self, side: usize) -> Option<TrayNews> {
        let (falling, canceled) = (self.take(side), std::mem::take(&mut self.canceled[side]));
        let waiting = self.trays[side].waiting();
        ([falling, waiting, canceled] != [0; 3]).then_some(TrayNews { falling, waiting, canceled })
    }

    fn send(&mut self, side: usize, amount: u32) {
        let (times, over) = self.settings[side].exchange_rate(&self.settings[1 - side]);
        let own = &mut self.trays[side];
        let left = own.offset(amount);
        self.canceled[side] = self.canceled[side].saturating_add(amount - left);
        let worth = u64::from(left) * u64::from(times) + own.change;
        own.change = worth % u64::from(over);
        let other = &mut self.trays[1 - side];
        other.coming = other.coming.saturating_add((worth / u64::from(over)).try_into().unwrap_or(u32::MAX));
    }
}

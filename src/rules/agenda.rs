//! What mods have set going beside the board: timers, cards to pick from, and the boards of a run.

use std::sync::Arc;

use super::assets::Image;
use super::{ActionUses, Loss, State};

/// The most timers that all of a game's mods may have running at once.
pub const MAX_TIMERS: usize = 32;
/// The most offers that may be waiting at once.
pub const MAX_OFFERS: usize = 16;
/// The most cards in one offer.
pub const MAX_CARDS: usize = 8;

/// One of the things that a mod lets the player choose from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub label: String,
    pub text: String,
    /// A word by which a mod can find the cards that others have declared for it.
    pub deck: String,
    pub color: Option<[u8; 3]>,
    pub mark: Option<char>,
    /// A picture that is shown in place of the medal with its mark.
    pub image: Option<Image>,
}

/// Cards of which the player has to pick one.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offer {
    pub title: String,
    /// There is at least one.
    pub cards: Vec<Card>,
}

/// A call of a mod's `onTimer` that is waiting for its frame.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Timer {
    /// The frame at which it fires.
    pub due: u32,
    /// The place of the mod that has set it.
    pub by: usize,
    pub name: Arc<str>,
}

/// A command that a rule hook gives through `game`, such as `game:after` or `game:offer`. Changes to the
/// board are not orders.
#[derive(Clone, Debug)]
pub enum Order {
    /// Sets a timer this many frames from now, or stops it.
    Timer(Arc<str>, Option<u32>),
    /// Sets the fall speed in percent, in place of the setting.
    Speed(usize),
    Offer(Arc<Offer>),
    /// Ends the queue after this many more steps. `None` lets it go on as the level has it.
    Limit(Option<usize>),
    /// In versus, sends this much garbage.
    Send(u32),
    /// Goes on to a run's next board after this turn.
    NextBoard,
    /// Sets the text to show at the end of the game.
    LastWords(Arc<str>),
}

/// All that the mods of a game have ordered, and that is still in force.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Agenda {
    /// How often each action that has a limit has been used on this board.
    pub spent: ActionUses,
    /// In the order in which they fire.
    pub timers: Vec<Timer>,
    /// The first is the one that the player sees.
    pub offers: Vec<Arc<Offer>>,
    /// The fall speed in percent, if a mod has set it.
    pub speed: Option<usize>,
    /// How many more steps the queue has, if a mod has limited it.
    pub steps_left: Option<usize>,
    /// How many boards of a run have been left behind.
    pub boards_done: usize,
    /// How many moves were picks, timers or news of the opponent.
    pub picks_and_timers: usize,
    pub last_words: Option<Arc<str>>,
}

impl State {
    /// The cards that have to be picked from before anything else is played.
    pub fn offer(&self) -> Option<&Arc<Offer>> {
        self.agenda.offers.first()
    }

    pub fn has_timer_due(&self, frame: u32) -> bool {
        self.offer().is_none() && self.agenda.timers.first().is_some_and(|timer| timer.due <= frame)
    }

    /// How fast pieces fall, in percent.
    pub fn speed(&self) -> usize {
        self.agenda.speed.unwrap_or(self.settings().speed)
    }

    /// Whether there may be more to a game from here than placing its queue's pieces.
    pub fn has_other_moves(&self) -> bool {
        !self.content().actions.is_empty() || self.agenda != Agenda::default()
    }

    /// Why the board is too full to go on, if it is. An action or a pick that comes first may still make
    /// room.
    pub(super) fn blockage(&self) -> Option<Loss> {
        let content = self.content();
        let has_actions = !content.actions.is_empty() || content.deals_no_pieces;
        let is_put_off =
            self.offer().is_some() || has_actions && !self.next_step().is_some_and(|step| step.is_piece());
        if is_put_off { None } else { self.family().blockage(self) }
    }

    /// The loss of a game whose next piece has no room to come in.
    ///
    /// Unlike [`Self::blockage`], this lets the marked cell be filled for as long as a move can be made.
    pub(super) fn blocked_spawn(&self) -> Option<Loss> {
        self.blockage().filter(|_| self.family().is_spawn_blocked(self))
    }

    /// Whether no move is left. A queue that a mod has cut short ends the game, even if timers, or actions
    /// with no limit, could go on.
    pub fn is_out_of_moves(&self) -> bool {
        if self.next_step().is_some() || self.offer().is_some() {
            return false;
        }
        let may_go_on = self.agenda.steps_left != Some(0);
        let is_usable = |kind| match self.uses_left(kind) {
            Some(left) => left > 0,
            None => may_go_on,
        };
        let awaits_a_timer = may_go_on && !self.agenda.timers.is_empty();
        !awaits_a_timer && !self.content().actions.iter().any(is_usable)
    }
}

//! What a player is about to do with a mod's actions and cards: which one, and where.

use super::pad::Pad;
use super::slot::{Driver, PlayerSlot};
use crate::rules::{ActionKind, ActionName, Aim, Move, Offer, Pos, State, Status, Target};

#[derive(Clone, Copy)]
pub(super) struct Cursor {
    at: Pos,
    /// With no piece in hand, the first usable action stands in for `None`.
    chosen: Option<ActionName>,
    card: usize,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { at: Pos::new(2, 0), chosen: None, card: 0 }
    }
}

fn has_piece(state: &State) -> bool {
    state.next_step().is_some_and(|step| step.is_piece())
}

impl PlayerSlot {
    /// The game as its next move will find it, so that aiming can run ahead of a chain.
    fn upcoming(&self) -> Option<&State> {
        let board_loop = self.board_loop.as_ref().filter(|board_loop| board_loop.result().is_none())?;
        Some(board_loop.outcome()).filter(|state| state.status == Status::Playing)
    }

    pub fn usable_actions(&self) -> Vec<&ActionKind> {
        let state = self.upcoming().filter(|_| matches!(self.driver, Driver::Player) || self.is_untimed());
        state.map(State::usable_actions).unwrap_or_default()
    }

    /// The action that the cursor is out for, and what it is on. In a replay that is the next move.
    pub fn aimed(&self) -> Option<(&ActionKind, Target)> {
        let state = self.upcoming()?;
        match self.next_in_line() {
            Some(Move::Act { action, target, .. }) => {
                return state
                    .content()
                    .action(action)
                    .zip(Some(target))
                    .filter(|_| state.turn == self.turns_shown());
            }
            Some(_) => return None,
            None => {}
        }
        let usable = self.usable_actions();
        let chosen = usable.iter().find(|kind| Some(kind.name) == self.cursor.chosen);
        let kind = chosen.or(usable.first().filter(|_| !has_piece(state)))?;
        Some((kind, kind.target_near(self.cursor.at, state.settings())))
    }

    fn turns_shown(&self) -> usize {
        self.board_loop.as_ref().map_or(0, |board_loop| board_loop.state.turn)
    }

    /// Whether the cursor has taken the keys from a piece, which can have them back.
    pub fn can_put_cursor_away(&self) -> bool {
        self.aimed().is_some() && self.upcoming().is_some_and(has_piece)
    }

    pub fn put_cursor_away(&mut self) {
        self.cursor.chosen = None;
    }

    pub fn point_at(&mut self, at: Pos) {
        self.cursor.at = at;
    }

    pub fn move_cursor(&mut self, [right, up]: [isize; 2]) {
        let Some((_, target)) = self.aimed() else { return };
        let (x, y) = (target.column().unwrap_or(self.cursor.at.x), target.row().unwrap_or(self.cursor.at.y));
        self.cursor.at = Pos::new(x.saturating_add_signed(right), y.saturating_add_signed(up));
    }

    /// An action's own key or button. It brings the cursor out, or plays the action if there is no aiming left to do.
    pub fn press_action(&mut self, name: ActionName) {
        let Some(aim) = self.usable_actions().iter().find(|kind| kind.name == name).map(|kind| kind.aim)
        else {
            return;
        };
        if self.aimed().is_some_and(|(kind, _)| kind.name == name) {
            self.act();
        } else if aim == Aim::None {
            self.request(Move::act(name, Target::None));
        } else {
            self.choose(Some(name));
        }
    }

    /// Goes through the usable actions, and from the last back to the piece.
    pub fn choose_next_action(&mut self) {
        let (usable, now) = (self.usable_actions(), self.aimed().map(|(kind, _)| kind.name));
        let next = usable.iter().position(|kind| Some(kind.name) == now).map_or(0, |index| index + 1);
        self.choose(usable.get(next).map(|kind| kind.name));
    }

    fn choose(&mut self, action: Option<ActionName>) {
        // A key that is down would go on steering the piece.
        (self.cursor.chosen, self.pad) = (action, Pad::default());
    }

    /// Plays the action that the cursor is out for. It stays chosen only in a game with no queue.
    pub fn act(&mut self) {
        let Some(played) = self.aimed().map(|(kind, target)| Move::act(kind.name, target)) else { return };
        if self.upcoming().is_some_and(|state| state.next_step().is_some()) {
            self.put_cursor_away();
        }
        self.request(played);
    }

    /// The cards that wait for a pick, and the place of the one that is selected.
    pub fn cards(&self) -> Option<(&Offer, usize)> {
        let offer = self.board_loop.as_ref().filter(|board_loop| board_loop.is_choosing())?.state.offer()?;
        let selected = match self.next_in_line() {
            Some(Move::Pick { card, .. }) => card.into(),
            _ => self.cursor.card,
        };
        Some((offer, selected.min(offer.cards.len() - 1)))
    }

    /// Whether those cards are a player's to pick from.
    pub fn is_picking(&self) -> bool {
        self.cards().is_some() && self.next_in_line().is_none() && !matches!(self.driver, Driver::Cpu(_))
    }

    pub fn select_card(&mut self, card: usize) {
        self.cursor.card = card;
    }

    pub fn pick(&mut self, card: usize) {
        if self.is_picking() && self.cards().is_some_and(|(offer, _)| card < offer.cards.len()) {
            (self.cursor.card, self.pad) = (0, Pad::default());
            self.request(Move::pick(card));
        }
    }
}

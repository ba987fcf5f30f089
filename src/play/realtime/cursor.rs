//! What a player is about to do with a mod's actions and cards: which one, and where.

use std::sync::Arc;

use super::pad::Pad;
use super::slot::{PlayerSlot, Request};
use crate::rules::{
    ActionKind, ActionName, Aim, Event, Facing, Move, Offer, Pos, State, Status, Target, Turn,
};

#[derive(Clone, Copy)]
pub(super) struct Cursor {
    at: Pos,
    /// The action that the player has chosen. Without one, a board with no piece aims its first usable action.
    chosen: Option<ActionName>,
    /// The index of the selected card.
    card: usize,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { at: Pos::new(2, 0), chosen: None, card: 0 }
    }
}

impl Cursor {
    /// Stays on the same cells when `turn` pushes the stack up. So does an action that has been asked for.
    pub fn rise_with_stack(&mut self, turn: &Turn, request: Option<&mut Request>) {
        let rows: usize = turn.events.iter().filter_map(rows_raised).sum();
        self.at.y = self.at.y.saturating_add(rows);
        if let Some(Request { played: Move::Act { target: Target::Square(_, y), .. }, .. }) = request {
            *y = y.saturating_add(rows.try_into().unwrap_or(u8::MAX));
        }
    }
}

/// By how many rows `event` pushes the stack up: every cell that moves goes up alike, from the floor on.
fn rows_raised(event: &Event) -> Option<usize> {
    let moves: Vec<(Pos, Pos)> = match event {
        Event::BoardEdit(edit) => {
            edit.slides.iter().filter_map(|slide| Some((slide.from?, slide.to))).collect()
        }
        Event::Fall(falls) => falls.iter().map(|fall| (fall.start(), fall.to)).collect(),
        _ => return None,
    };
    let (_, lifted_from_floor) = moves.iter().find(|(from, _)| from.y == 0)?;
    let rows = lifted_from_floor.y;
    moves.iter().all(|(from, to)| *to == Pos::new(from.x, from.y + rows)).then_some(rows)
}

fn has_piece(state: &State) -> bool {
    state.next_step().is_some_and(|step| step.is_piece())
}

fn has_arrows(state: &State) -> bool {
    state.content().actions.iter().any(|kind| kind.arrow.is_some())
}

impl PlayerSlot {
    /// The game as its next move will find it, so that aiming can run ahead of a chain. `None` if it ends first.
    fn state_to_aim_in(&self) -> Option<&State> {
        let state = self.board_loop.as_ref()?.outcome();
        (state.status == Status::Playing).then_some(state)
    }

    /// The actions that the player can use next.
    pub fn usable_actions(&self) -> Vec<&ActionKind> {
        match self.state_to_aim_in() {
            Some(state) if self.is_player() || self.is_untimed() => state.usable_actions(),
            _ => Vec::new(),
        }
    }

    /// The action that is being aimed, and its target. On a replayed board, that is the next move.
    pub fn aimed(&self) -> Option<(&ActionKind, Target)> {
        let state = self.state_to_aim_in()?;
        if let Some(next) = self.next_recorded_move() {
            let Move::Act { action, target, .. } = next else { return None };
            let is_made_already = state.turn > self.board_loop.as_ref()?.state.turn;
            return if is_made_already { None } else { Some((state.content().action(action)?, target)) };
        }
        let usable = self.usable_actions();
        let kind = match usable.iter().find(|kind| Some(kind.name) == self.cursor.chosen) {
            Some(chosen) => chosen,
            None if has_piece(state) => return None,
            // The arrows are taken, so no cursor comes out by itself.
            None if has_arrows(state) => {
                usable.iter().find(|kind| kind.aim == Aim::None && kind.arrow.is_none())?
            }
            None => usable.first()?,
        };
        Some((kind, kind.target_near(self.cursor.at, state.settings())))
    }

    /// Whether the cursor has taken the keys from a piece or from the arrows' actions, which can have them back.
    pub fn can_put_cursor_away(&self) -> bool {
        let (Some((kind, _)), Some(state)) = (self.aimed(), self.state_to_aim_in()) else { return false };
        has_piece(state) || (has_arrows(state) && kind.aim != Aim::None)
    }

    /// The action that an arrow plays now. While a cursor is out, the arrows move that.
    pub fn action_on(&self, arrow: Facing) -> Option<&ActionKind> {
        let has_cursor = self.aimed().is_some_and(|(kind, _)| kind.aim != Aim::None);
        self.usable_actions().into_iter().find(|kind| kind.arrow == Some(arrow) && !has_cursor)
    }

    /// Plays the action of an arrow. In an untimed game, it does not wait for the last move to be shown.
    pub fn press_arrow(&mut self, arrow: Facing) {
        let Some(name) = self.action_on(arrow).map(|kind| kind.name) else { return };
        if let Some(board_loop) = &mut self.board_loop {
            board_loop.skip_animation();
        }
        self.request(Move::act(name, Target::None));
    }

    /// Gives the keys back to the piece.
    pub fn put_cursor_away(&mut self) {
        self.cursor.chosen = None;
    }

    /// Moves the cursor to a square.
    pub fn point_at(&mut self, at: Pos) {
        self.cursor.at = at;
    }

    /// Moves the cursor by some columns and rows.
    pub fn move_cursor(&mut self, [right, up]: [isize; 2]) {
        let Some((_, target)) = self.aimed() else { return };
        let x = target.column().unwrap_or(self.cursor.at.x);
        let y = target.row().unwrap_or(self.cursor.at.y);
        self.cursor.at = Pos::new(x.saturating_add_signed(right), y.saturating_add_signed(up));
    }

    /// Handles an action's own key or button. It brings the cursor out, or plays an action that needs no more aiming.
    pub fn press_action(&mut self, name: ActionName) {
        let usable = self.usable_actions();
        let Some(aim) = usable.iter().find(|kind| kind.name == name).map(|kind| kind.aim) else { return };
        if self.aimed().is_some_and(|(kind, _)| kind.name == name) {
            self.act();
        } else if aim == Aim::None {
            self.request(Move::act(name, Target::None));
        } else {
            self.choose_action(Some(name));
        }
    }

    /// Chooses the next usable action. After the last one, the keys go back to the piece.
    pub fn choose_next_action(&mut self) {
        let mut usable = self.usable_actions();
        usable.retain(|kind| kind.arrow.is_none());
        let aimed = self.aimed().map(|(kind, _)| kind.name);
        let next = match usable.iter().position(|kind| Some(kind.name) == aimed) {
            Some(index) => usable.get(index + 1),
            None => usable.first(),
        };
        self.choose_action(next.map(|kind| kind.name));
    }

    fn choose_action(&mut self, action: Option<ActionName>) {
        self.cursor.chosen = action;
        // A key that is down would otherwise go on steering the piece.
        self.pad = Pad::default();
    }

    /// Plays the action that is being aimed. It stays chosen only in a game with no queue.
    pub fn act(&mut self) {
        let Some((kind, target)) = self.aimed() else { return };
        let played = Move::act(kind.name, target);
        if self.state_to_aim_in().is_some_and(|state| state.next_step().is_some()) {
            self.put_cursor_away();
        }
        self.request(played);
    }

    /// The cards that wait for a pick, and the index of the selected one.
    pub fn cards(&self) -> Option<(&Arc<Offer>, usize)> {
        let board_loop = self.board_loop.as_ref().filter(|board_loop| board_loop.is_choosing())?;
        let offer = board_loop.state.offer()?;
        let selected = match self.next_recorded_move() {
            Some(Move::Pick { card, .. }) => card.into(),
            _ => self.cursor.card,
        };
        Some((offer, selected.min(offer.cards.len() - 1)))
    }

    /// Whether there are cards for the player to pick from.
    pub fn is_picking(&self) -> bool {
        self.cards().is_some() && self.next_recorded_move().is_none() && !self.is_cpu()
    }

    pub fn select_card(&mut self, card: usize) {
        self.cursor.card = card;
    }

    /// Takes the card with this index, if the player can.
    pub fn pick(&mut self, card: usize) {
        if self.is_picking() && self.cards().is_some_and(|(offer, _)| card < offer.cards.len()) {
            self.cursor.card = 0;
            self.pad = Pad::default();
            self.request(Move::pick(card));
        }
    }
}

//! What the key bar says about a game's keys.

use super::{Seats, Steering};
use crate::play::LiveGame;
use crate::play::realtime::{BoardLoop, Button, PlayerSlot, Timing};
use crate::rules::{Aim, Facing, RuleSet, Setting};
use crate::ui::input::bindings::{Action, Player};
use crate::ui::widgets::key_bar::Hint;

/// Builds the hints that modes put together for the key bar.
pub struct KeyHints<'a> {
    pub game: &'a LiveGame,
    pub steering: &'a Steering,
}

impl KeyHints<'_> {
    /// One key for each of the actions, and what they do together.
    pub fn actions(&self, actions: impl IntoIterator<Item = Action>, effect: &'static str) -> Hint {
        let bindings = &self.steering.bindings;
        // Beside a second player, the main player's last keys are the handier ones.
        let handiest = |action| match self.steering.seats {
            Seats::BothSides => bindings.keys_of(action).last(),
            _ => bindings.keys_of(action).first(),
        };
        (bindings.caps(actions.into_iter().filter_map(handiest)), effect)
    }

    pub fn action(&self, action: Action, effect: &'static str) -> Hint {
        self.actions([action], effect)
    }

    /// One key for each of a player's steering buttons, and what they do together.
    pub fn buttons(&self, player: Player, buttons: &[Button], effect: &'static str) -> Hint {
        self.actions(buttons.iter().map(|&button| Action::Steer(player, button)), effect)
    }

    pub fn back() -> Hint {
        ("Esc".into(), t!("Back"))
    }

    /// The whole bar of a game with no opponent, with the mode's `own` hints after those for steering.
    pub fn solo(&self, own: impl IntoIterator<Item = Hint>) -> Vec<Hint> {
        let mut hints = self.steering_keys(Player::Main);
        hints.extend(own);
        let boards = self.game.simulation.slots.len();
        if boards > 1 {
            let buttons = [Button::Left, Button::Right, Button::Clockwise, Button::Down];
            hints.push(self.buttons(Player::Second, &buttons, t!("First board")));
        }
        if boards > 2 {
            hints.push(("1-8".into(), t!("Board for the arrows")));
        }
        hints.push(self.action(Action::Restart, t!("Restart")));
        hints.push(Self::back());

        let slot = self.slot(Player::Main);
        if slot.is_picking() || slot.aimed().is_some() {
            hints.push(("Click".into(), t!("Or use the mouse")));
        } else if self.game.is_untimed() && self.has_pieces() {
            hints.push(("Click".into(), t!("Drop")));
            hints.push(("Wheel Right-click".into(), t!("Turn")));
        }
        hints
    }

    /// What a player's steering keys do now: they choose a card, aim an action, or move a piece.
    pub fn steering_keys(&self, player: Player) -> Vec<Hint> {
        let slot = self.slot(player);
        let mut hints = match slot.aimed() {
            _ if slot.is_picking() => self.card_keys(player),
            Some((kind, _)) => self.cursor_keys(player, kind.aim),
            None => self.piece_keys(player),
        };
        let arrows: Vec<String> = Facing::ALL
            .into_iter()
            .filter(|&arrow| slot.action_on(arrow).is_some())
            .map(|arrow| self.steering.bindings.arrow_cap(player, arrow))
            .collect();
        if !arrows.is_empty() {
            hints.insert(0, (arrows.join(" "), t!("Actions")));
        }
        let can_have_no_cursor = slot.aimed().is_none() || slot.can_put_cursor_away();
        let aimable = slot.usable_actions().iter().filter(|kind| kind.arrow.is_none()).count();
        if aimable + usize::from(can_have_no_cursor) > 1 {
            hints.push(self.action(Action::Aim(player), t!("Next action")));
        }
        if player == Player::Main && slot.board_loop.as_ref().is_some_and(|it| it.scene.overlay.has_tips()) {
            hints.push(self.action(Action::Tips, t!("Tooltips")));
        }
        hints
    }

    /// The board that a player steers.
    pub fn slot(&self, player: Player) -> &PlayerSlot {
        &self.game.simulation.slots[self.steering.board_for(player)]
    }

    fn rules(&self, player: Player) -> RuleSet {
        let config = self.slot(player).session.config();
        config.level.rules_of(config.board)
    }

    fn card_keys(&self, player: Player) -> Vec<Hint> {
        let take = match player {
            Player::Main => ("Enter".into(), t!("Take")),
            Player::Second => self.buttons(player, &[Button::Drop], t!("Take")),
        };
        vec![self.buttons(player, &[Button::Left, Button::Right], t!("Choose")), take]
    }

    fn cursor_keys(&self, player: Player, aim: Aim) -> Vec<Hint> {
        let mut hints = Vec::new();
        if aim != Aim::None {
            let (mut caps, effect) = self.buttons(player, &[Button::Left, Button::Right], t!("Aim"));
            if aim == Aim::Cell {
                let bindings = &self.steering.bindings;
                let up = bindings.caps(bindings.keys_of(Action::Steer(player, Button::Clockwise)).last());
                let (down, _) = self.buttons(player, &[Button::Down], effect);
                caps = format!("{caps} {up} {down}");
            }
            hints.push((caps, effect));
        }
        hints.push(self.buttons(player, &[Button::Drop], t!("Act")));
        hints
    }

    /// Whether the game has pieces to steer.
    pub fn has_pieces(&self) -> bool {
        let has_no_pieces = |board_loop: &BoardLoop| {
            board_loop.state.settings().deals_no_pieces && board_loop.state.next_step().is_none()
        };
        !self.game.board_loops().any(has_no_pieces)
    }

    /// Whether a player's piece can be lowered without being dropped.
    pub fn has_soft_drop(&self, player: Player) -> bool {
        Timing::of(self.rules(player)).has_own_handling
    }

    pub fn can_hold(&self, player: Player) -> bool {
        match &self.slot(player).board_loop {
            Some(board_loop) => board_loop.state.settings().hold,
            None => self.rules(player).facts().uses(Setting::Hold),
        }
    }

    fn piece_keys(&self, player: Player) -> Vec<Hint> {
        if !self.has_pieces() {
            return Vec::new();
        }
        let hint = |buttons: &[Button], effect| self.buttons(player, buttons, effect);
        let mut hints = vec![
            hint(&[Button::Left, Button::Right], t!("Move")),
            hint(&[Button::Anticlockwise, Button::Clockwise], t!("Turn")),
        ];
        hints.extend(match (self.has_soft_drop(player), self.game.is_untimed()) {
            (false, true) => vec![hint(&[Button::Drop, Button::Down], t!("Drop"))],
            (false, false) => vec![hint(&[Button::Down], t!("Fall faster"))],
            (true, true) => vec![hint(&[Button::Down], t!("Lower")), hint(&[Button::Drop], t!("Drop"))],
            (true, false) => {
                vec![hint(&[Button::Down], t!("Soft drop")), hint(&[Button::Drop], t!("Hard drop"))]
            }
        });
        if self.can_hold(player) {
            hints.push(hint(&[Button::Hold], t!("Hold")));
        }
        hints
    }
}

//! What the key bar says of a game's keys.

use super::Play;
use crate::play::realtime::{Button, Timing};
use crate::rules::{RuleSet, Setting};
use crate::ui::bindings::{Action, Player};
use crate::ui::keys::Hint;

impl Play {
    pub(super) fn rules_for(&self, player: Player) -> RuleSet {
        self.game.level.rules_of(self.game.level.sides()[self.board_for(player)])
    }

    /// The first key of each action. Beside a second player, the main one's last keys are the handier.
    pub(super) fn hint(&self, actions: impl IntoIterator<Item = Action>, effect: &'static str) -> Hint {
        let is_shared = self.game.is_versus() && self.game.players().len() == 2;
        let key = |action| {
            if is_shared {
                self.bindings.keys_of(action).last()
            } else {
                self.bindings.keys_of(action).first()
            }
        };
        (self.bindings.caps(actions.into_iter().filter_map(key)), effect)
    }

    pub(super) fn steering_hints(&self, player: Player) -> Vec<Hint> {
        let mut hints = self.cursor_hints(player).unwrap_or_else(|| self.piece_hints(player));
        hints.extend(self.aim_hint(player));
        hints
    }

    fn piece_hints(&self, player: Player) -> Vec<Hint> {
        if self
            .game
            .board_loops()
            .any(|it| it.state.settings().deals_no_pieces && it.state.next_step().is_none())
        {
            return Vec::new();
        }
        let hint = |buttons: &[Button], effect| {
            self.hint(buttons.iter().map(|&button| Action::Steer(player, button)), effect)
        };
        let rules = self.rules_for(player);
        let mut hints = vec![
            hint(&[Button::Left, Button::Right], t!("Move")),
            hint(&[Button::Anticlockwise, Button::Clockwise], t!("Turn")),
        ];
        hints.extend(match (Timing::of(rules).has_own_handling, self.game.is_untimed()) {
            (false, true) => vec![hint(&[Button::Drop, Button::Down], t!("Drop"))],
            (false, false) => vec![hint(&[Button::Down], t!("Fall faster"))],
            (true, true) => vec![hint(&[Button::Down], t!("Lower")), hint(&[Button::Drop], t!("Drop"))],
            (true, false) => {
                vec![hint(&[Button::Down], t!("Soft drop")), hint(&[Button::Drop], t!("Hard drop"))]
            }
        });
        let board_loop = self.game.simulation.slots[self.board_for(player)].board_loop.as_ref();
        let holds = board_loop
            .map_or(rules.facts().uses(Setting::Hold), |board_loop| board_loop.state.settings().hold);
        hints.extend(holds.then(|| hint(&[Button::Hold], t!("Hold"))));
        hints
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        if self.game.is_practice() {
            return self.practice_hints();
        }
        let (pause, back) = (self.hint([Action::Pause], t!("Pause")), ("Esc".into(), t!("Back")));
        if self.game.is_versus() {
            let players = &[Player::Second, Player::Main][2 - self.game.players().len()..];
            return players
                .iter()
                .flat_map(|&player| self.steering_hints(player))
                .chain([pause, back])
                .collect();
        }
        let mut hints = self.steering_hints(Player::Main);
        if self.game.is_in_a_run() {
            return hints.into_iter().chain([back]).collect();
        }
        hints.extend(if self.game.is_untimed() {
            vec![
                self.hint([Action::Undo], t!("Undo")),
                self.hint([Action::Redo], t!("Redo")),
                self.hint([Action::Hint], t!("Hint")),
            ]
        } else {
            vec![self.hint([Action::Hint], t!("CPU's move")), pause]
        });
        if self.game.simulation.slots.len() > 1 {
            let buttons = [Button::Left, Button::Right, Button::Clockwise, Button::Down];
            hints.push(
                self.hint(buttons.map(|button| Action::Steer(Player::Second, button)), t!("First board")),
            );
        }
        hints.extend(
            (self.game.simulation.slots.len() > 2).then(|| ("1-8".into(), t!("Board for the arrows"))),
        );
        hints.extend([self.hint([Action::Restart], t!("Restart")), self.hint([Action::Mods], t!("Mods"))]);
        hints.push(back);
        if self.cursor_hints(Player::Main).is_some() {
            hints.push(("Click".into(), t!("Or use the mouse")));
        } else if self.game.is_untimed() {
            hints.extend([
                ("Enter".into(), t!("Skip")),
                ("Click".into(), t!("Drop")),
                ("Wheel Right-click".into(), t!("Turn")),
            ]);
        }
        hints
    }
}

//! The keys, the pointer and the buttons for what mods let a player do: actions, and picking a card.

use egui::{Button as Push, Key, Response, Ui, Vec2, vec2};

use super::Play;
use crate::play::Clue;
use crate::play::realtime::{Button, PlayerSlot};
use crate::rules::{ActionKind, Aim, Move, Step};
use crate::text::language::tr;
use crate::ui::bindings::{Action, Player};
use crate::ui::keys::{Hint, Stroke};
use crate::ui::paint::Field;
use crate::ui::shell::Shell;
use crate::ui::{stage, theme, widgets};

/// Says whether the key has meant something to the cards.
fn work_cards(slot: &mut PlayerSlot, stroke: Stroke, action: Option<Action>) -> bool {
    let Some((_, selected)) = slot.cards().filter(|_| slot.is_picking()) else { return false };
    let button = if let Some(Action::Steer(player, button)) = action { Some((player, button)) } else { None };
    match (stroke.key, button, stroke.key.name().parse::<usize>()) {
        // A key that is still down from the last piece must not choose.
        (_, Some(_), _) if stroke.repeat => {}
        (Key::ArrowUp | Key::ArrowLeft, ..) | (_, Some((_, Button::Left | Button::Clockwise)), _) => {
            slot.select_card(selected.saturating_sub(1));
        }
        (Key::ArrowDown | Key::ArrowRight, ..) | (_, Some((_, Button::Right | Button::Down)), _) => {
            slot.select_card(selected + 1);
        }
        (Key::Enter, ..) | (_, Some((Player::Second, Button::Drop)), _) if !stroke.repeat => {
            slot.pick(selected)
        }
        (.., Ok(number @ 1..)) if !stroke.repeat => slot.pick(number - 1),
        _ => return button.is_some(),
    }
    true
}

/// Says whether the key has meant something to the cursor.
fn work_cursor(slot: &mut PlayerSlot, stroke: Stroke, action: Option<Action>) -> bool {
    let button = if let Some(Action::Steer(_, button)) = action { Some(button) } else { None };
    match (action, stroke.key, button) {
        (Some(Action::OfMod(_) | Action::Aim(_)), ..) if stroke.repeat => {}
        (Some(Action::OfMod(name)), ..) => slot.press_action(name),
        (Some(Action::Aim(_)), ..) => slot.choose_next_action(),
        _ if slot.aimed().is_none() || slot.next_in_line().is_some() => return false,
        (_, Key::Escape, _) if slot.can_put_cursor_away() => slot.put_cursor_away(),
        (_, Key::ArrowUp, _) | (.., Some(Button::Clockwise)) => slot.move_cursor([0, 1]),
        (.., Some(Button::Down)) => slot.move_cursor([0, -1]),
        (.., Some(Button::Left)) => slot.move_cursor([-1, 0]),
        (.., Some(Button::Right)) => slot.move_cursor([1, 0]),
        (.., Some(Button::Drop | Button::Anticlockwise)) if !stroke.repeat => slot.act(),
        _ => return button.is_some(),
    }
    true
}

impl Play {
    fn mod_actions(&self) -> &[ActionKind] {
        self.game.board_loops().next().map_or(&[], |board_loop| &board_loop.state.content().actions)
    }

    fn main_slot(&self) -> &PlayerSlot {
        &self.game.simulation.slots[self.board_for(Player::Main)]
    }

    /// Whether the arrows and Enter work the cards, as in a menu.
    pub(super) fn is_picking(&self) -> bool {
        self.main_slot().is_picking()
    }

    /// Tells the settings and the gamepads of this game's actions.
    pub(super) fn share_actions(&self, shell: &mut Shell) {
        let is_shared = match self.game.is_versus() {
            true => self.game.players().len() == 2,
            false => self.game.simulation.slots.len() > 1,
        };
        if (&shell.mod_actions.0[..], shell.mod_actions.1) != (self.mod_actions(), is_shared) {
            shell.mod_actions = (self.mod_actions().to_vec(), is_shared);
            shell.bind_keys();
        }
        shell.is_aiming = self.main_slot().aimed().is_some();
    }

    /// Says whether a press has gone to the cursor or the cards.
    pub(super) fn take_action_key(&mut self, stroke: Stroke) -> bool {
        let action = self
            .bindings
            .action_of(stroke)
            .filter(|_| !stroke.modifiers.command || self.bindings.uses_control());
        let board = match action {
            Some(Action::Steer(player, _) | Action::Aim(player)) => self.board_for(player),
            _ => self.board_for(Player::Main),
        };
        let slot = &mut self.game.simulation.slots[board];
        let is_taken = work_cards(slot, stroke, action) || work_cursor(slot, stroke, action);
        if is_taken {
            (slot.attended, self.game.active, self.follows_pointer) = (true, board, false);
        }
        is_taken
    }

    /// The cursor follows the pointer, a click plays its action, and the other button puts it away. Says
    /// whether the cursor is out.
    pub(super) fn aim_with_pointer(&mut self, board: usize, field: &Field, response: &Response) -> bool {
        let is_live = self.card().is_none();
        let slot = &mut self.game.simulation.slots[board];
        let Some(width) = slot.aimed().map(|(kind, _)| kind.width) else { return false };
        let Some(point) = response.hover_pos().or(response.interact_pointer_pos()).filter(|_| is_live) else {
            return true;
        };
        let has_moved = response.ctx.input(|input| input.pointer.delta() != Vec2::ZERO);
        if has_moved || response.clicked() {
            // A wide cursor has its middle at the pointer.
            let left = point - vec2((width - 1) as f32 * field.cell / 2.0, 0.0);
            field.pos_at(left.max(field.rect.left_top())).into_iter().for_each(|pos| slot.point_at(pos));
        }
        if response.secondary_clicked() {
            slot.put_cursor_away();
        } else if response.clicked() && (self.follows_pointer || has_moved) {
            slot.act();
            self.game.active = board;
        }
        self.follows_pointer |= has_moved || response.clicked();
        true
    }

    pub(super) fn show_offer(&mut self, ui: &Ui, board: usize, field: &Field) {
        if self.card().is_some() {
            return;
        }
        let slot = &mut self.game.simulation.slots[board];
        let has_moved = ui.input(|input| input.pointer.delta() != Vec2::ZERO);
        let Some((offer, selected)) = slot.cards() else { return };
        for (index, card) in stage::offer::show(ui, board, field, offer, selected).into_iter().enumerate() {
            if card.clicked() {
                slot.pick(index);
                self.follows_pointer = false;
            } else if card.hovered() && has_moved {
                slot.select_card(index);
                ui.ctx().request_repaint();
            }
        }
    }

    /// A button for each action, with its key and how often it can still be used.
    pub(super) fn actions_card(&mut self, ui: &mut Ui) {
        let (slot, mut pressed) = (self.main_slot(), None);
        let Some(state) = slot.board_loop.as_ref().map(|board_loop| board_loop.outcome()) else { return };
        let (usable, aimed) = (slot.usable_actions(), slot.aimed().map(|(kind, _)| kind.name));
        let queued = |kind: &ActionKind| {
            state.setup.queue.iter().skip(state.next).filter(|step| **step == Step::Action(kind.name)).count()
        };
        let is_in_game =
            |kind: &&ActionKind| kind.uses != Some(0) || state.setup.queue.contains(&Step::Action(kind.name));
        let actions: Vec<&ActionKind> = state.content().actions.iter().filter(is_in_game).collect();
        if actions.is_empty() {
            return;
        }
        widgets::card(ui, t!("Actions"), |ui| {
            for kind in actions {
                let keys = self.bindings.caps(self.bindings.keys_of(Action::OfMod(kind.name)));
                let left = state
                    .uses_left(kind)
                    .map(|left| t!("%{tally} left", tally = usize::from(left) + queued(kind)));
                let notes = [left.unwrap_or_default(), keys].into_iter().filter(|note| !note.is_empty());
                let button = Push::new(tr(&kind.label))
                    .right_text(notes.collect::<Vec<_>>().join("  ·  "))
                    .selected(aimed == Some(kind.name))
                    .min_size(vec2(ui.available_width(), 0.0));
                if ui.add_enabled(usable.contains(&kind), button).clicked() {
                    pressed = Some((kind.name, aimed == Some(kind.name) && kind.aim != Aim::None));
                }
            }
        });
        let board = self.board_for(Player::Main);
        match pressed.filter(|_| self.card().is_none()) {
            Some((_, true)) => self.game.simulation.slots[board].put_cursor_away(),
            Some((name, false)) => self.game.simulation.slots[board].press_action(name),
            None => {}
        }
    }

    /// What a player's keys do while the cursor or the cards have them.
    pub(super) fn cursor_hints(&self, player: Player) -> Option<Vec<Hint>> {
        let slot = &self.game.simulation.slots[self.board_for(player)];
        let hint = |buttons: &[Button], effect| {
            self.hint(buttons.iter().map(|&button| Action::Steer(player, button)), effect)
        };
        if slot.is_picking() {
            let take = if player == Player::Main {
                ("Enter".into(), t!("Take"))
            } else {
                hint(&[Button::Drop], t!("Take"))
            };
            return Some(vec![hint(&[Button::Left, Button::Right], t!("Choose")), take]);
        }
        let (kind, _) = slot.aimed()?;
        let mut hints =
            Vec::from_iter((kind.aim != Aim::None).then(|| hint(&[Button::Left, Button::Right], t!("Aim"))));
        if kind.aim == Aim::Cell {
            let up = self.bindings.keys_of(Action::Steer(player, Button::Clockwise)).last();
            hints[0].0 += &format!(" {} {}", self.bindings.caps(up), hint(&[Button::Down], "").0);
        }
        hints.push(hint(&[Button::Drop], t!("Act")));
        Some(hints)
    }

    /// The key that goes through the actions, if there is anything to go on to.
    pub(super) fn aim_hint(&self, player: Player) -> Option<Hint> {
        let slot = &self.game.simulation.slots[self.board_for(player)];
        let others =
            slot.usable_actions().len() + usize::from(slot.aimed().is_none() || slot.can_put_cursor_away());
        (others > 1).then(|| self.hint([Action::Aim(player)], t!("Next action")))
    }

    /// A hint's words for an action or a pick.
    pub(super) fn aside_words(&self, clue: &Clue) -> Option<(String, egui::Color32)> {
        let state = &self.game.slot().session.record()?.state;
        let words = match *clue {
            Clue::Move(Move::Pick { card, .. }) => {
                t!("Take %{name}.", name = tr(&state.offer()?.cards.get(usize::from(card))?.label))
            }
            Clue::Move(Move::Act { action, target, .. }) => {
                let name = tr(&state.content().action(action)?.label);
                if target.column().is_some() {
                    t!("%{name}: in the marked place.", name)
                } else {
                    t!("%{name}: now.", name)
                }
            }
            Clue::Aim(x) => t!("Aim the next action at column %{number}.", number = x + 1),
            _ => return None,
        };
        Some((words, theme::GOOD))
    }
}

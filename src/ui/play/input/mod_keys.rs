//! The keys for what mods let a player do: reading a dialogue, picking a card, and aiming an action.

use egui::Key;

use crate::play::realtime::{Button, PlayerSlot};
use crate::rules::Facing;
use crate::ui::input::bindings::{Action, Player};
use crate::ui::input::keys::Stroke;

fn button_of(action: Option<Action>) -> Option<Button> {
    if let Some(Action::Steer(_, button)) = action { Some(button) } else { None }
}

/// Goes on with a dialogue, or skips it. Returns whether the key was meant for it, or for the game that it holds.
pub fn read_dialogue(slot: &mut PlayerSlot, stroke: Stroke, action: Option<Action>) -> bool {
    match (stroke.key, action) {
        (Key::Enter | Key::Escape, _) | (_, Some(Action::Steer(..))) if stroke.repeat => {}
        (Key::Enter, _) | (_, Some(Action::Steer(_, Button::Drop))) => slot.read_on(),
        (Key::Escape, _) => slot.skip_dialogue(),
        (_, action) => return matches!(action, Some(Action::Steer(..) | Action::Aim(_) | Action::OfMod(_))),
    }
    true
}

/// Selects or takes one of the cards on offer. Returns whether the key was meant for them.
pub fn choose_card(slot: &mut PlayerSlot, stroke: Stroke, action: Option<Action>) -> bool {
    let Some((_, selected)) = slot.cards().filter(|_| slot.is_picking()) else { return false };
    let button = button_of(action);
    let is_take =
        stroke.key == Key::Enter || matches!(action, Some(Action::Steer(Player::Second, Button::Drop)));
    match (stroke.key, button) {
        // A key that is still down from the last piece must not choose.
        (_, Some(_)) if stroke.repeat => {}
        (Key::ArrowUp | Key::ArrowLeft, _) | (_, Some(Button::Left | Button::Clockwise)) => {
            slot.select_card(selected.saturating_sub(1));
        }
        (Key::ArrowDown | Key::ArrowRight, _) | (_, Some(Button::Right | Button::Down)) => {
            slot.select_card(selected + 1);
        }
        _ if stroke.repeat => return false,
        _ if is_take => slot.pick(selected),
        _ => match stroke.key.name().parse::<usize>() {
            Ok(number @ 1..) => slot.pick(number - 1),
            _ => return button.is_some(),
        },
    }
    true
}

/// Plays the action that is on an arrow. Returns whether the key was meant for that.
pub fn press_arrow(slot: &mut PlayerSlot, stroke: Stroke, action: Option<Action>) -> bool {
    let has_piece = slot.board_loop.as_ref().is_some_and(|board_loop| board_loop.piece.is_some());
    let arrow = match action {
        Some(Action::Steer(_, Button::Left)) => Facing::West,
        Some(Action::Steer(_, Button::Right)) => Facing::East,
        Some(Action::Steer(_, Button::Down)) => Facing::South,
        Some(Action::Steer(Player::Second, Button::Clockwise)) => Facing::North,
        // Beside a piece, the main player's other key for this button still turns it.
        Some(Action::Steer(_, Button::Clockwise)) if stroke.key == Key::ArrowUp || !has_piece => {
            Facing::North
        }
        _ => return false,
    };
    let is_taken = slot.action_on(arrow).is_some();
    if !stroke.repeat {
        slot.press_arrow(arrow);
    }
    is_taken
}

/// Chooses an action, moves its cursor or plays it. Returns whether the key was meant for that.
pub fn move_cursor(slot: &mut PlayerSlot, stroke: Stroke, action: Option<Action>) -> bool {
    match action {
        Some(Action::OfMod(_) | Action::Aim(_)) if stroke.repeat => {}
        Some(Action::OfMod(name)) => slot.press_action(name),
        Some(Action::Aim(_)) => slot.choose_next_action(),
        _ if slot.aimed().is_none() || slot.next_recorded_move().is_some() => return false,
        _ => match (stroke.key, button_of(action)) {
            (Key::Escape, _) if slot.can_put_cursor_away() => slot.put_cursor_away(),
            (Key::ArrowUp, _) | (_, Some(Button::Clockwise)) => slot.move_cursor([0, 1]),
            (_, Some(Button::Down)) => slot.move_cursor([0, -1]),
            (_, Some(Button::Left)) => slot.move_cursor([-1, 0]),
            (_, Some(Button::Right)) => slot.move_cursor([1, 0]),
            (_, Some(Button::Drop | Button::Anticlockwise)) if !stroke.repeat => slot.act(),
            (_, button) => return button.is_some(),
        },
    }
    true
}

//! The buttons for the actions that the mods give the player.

use egui::{Button, Ui, vec2};

use crate::play::LiveGame;
use crate::play::realtime::PlayerSlot;
use crate::rules::{ActionKind, ActionName, Aim, Facing, State, Step};
use crate::text::language::tr;
use crate::ui::device::Device;
use crate::ui::input::bindings::{Action, Player};
use crate::ui::play::input::Steering;
use crate::ui::widgets;

/// What the button of one action shows.
pub struct ActionButton {
    pub name: ActionName,
    pub arrow: Option<Facing>,
    pub label: String,
    /// How often it can still be used, in words. Empty if there is no limit.
    pub uses: String,
    pub is_usable: bool,
    pub is_aimed: bool,
}

impl ActionButton {
    /// A button for each action that is part of a board's game.
    pub fn all(slot: &PlayerSlot) -> Vec<Self> {
        let Some(board_loop) = &slot.board_loop else { return Vec::new() };
        let state = board_loop.outcome();
        let is_in_game =
            |kind: &&ActionKind| kind.uses != Some(0) || state.setup.queue.contains(&Step::Action(kind.name));
        let usable = slot.usable_actions();
        let aimed = slot.aimed().map(|(kind, _)| kind.name);
        let button = |kind: &ActionKind| Self {
            name: kind.name,
            arrow: kind.arrow,
            label: tr(&kind.label).to_owned(),
            uses: uses_left(kind, state),
            is_usable: usable.contains(&kind),
            is_aimed: aimed == Some(kind.name),
        };
        state.content().actions.iter().filter(is_in_game).map(button).collect()
    }

    /// Brings an action's cursor out or puts it away. An action with no target is played at once.
    pub fn press(name: ActionName, slot: &mut PlayerSlot) {
        if slot.aimed().is_some_and(|(kind, _)| kind.name == name && kind.aim != Aim::None) {
            slot.put_cursor_away();
        } else {
            slot.press_action(name);
        }
    }
}

fn uses_left(kind: &ActionKind, state: &State) -> String {
    let Some(left) = state.uses_left(kind) else { return String::new() };
    let queued = state.setup.queue.iter().skip(state.next).filter(|step| **step == Step::Action(kind.name));
    t!("%{tally} left", tally = usize::from(left) + queued.count())
}

/// While a card lies over the boards, which `has_card` says, the buttons do nothing.
/// A touch screen has them among its other buttons instead.
pub fn actions_card(ui: &mut Ui, game: &mut LiveGame, steering: &Steering, has_card: bool) {
    let slot = &mut game.simulation.slots[steering.board_for(Player::Main)];
    let actions = ActionButton::all(slot);
    if actions.is_empty() || Device::of(ui.ctx()).is_touch() {
        return;
    }
    let bindings = &steering.bindings;
    widgets::card(ui, t!("Actions"), |ui| {
        for action in actions {
            let mut notes = vec![action.uses, bindings.caps(bindings.keys_of(Action::OfMod(action.name)))];
            notes.extend(action.arrow.map(|arrow| bindings.arrow_cap(Player::Main, arrow)));
            notes.retain(|note| !note.is_empty());
            let button = Button::new(action.label)
                .right_text(notes.join("  ·  "))
                .selected(action.is_aimed)
                .min_size(vec2(ui.available_width(), 0.0));
            if ui.add_enabled(action.is_usable, button).clicked() && !has_card {
                ActionButton::press(action.name, slot);
            }
        }
    });
}

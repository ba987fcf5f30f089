//! The card with a button for each action that the mods give the player.

use egui::{Button, Ui, vec2};

use crate::play::LiveGame;
use crate::rules::{ActionKind, Aim, State, Step};
use crate::text::language::tr;
use crate::ui::input::bindings::{Action, Bindings, Player};
use crate::ui::play::input::Steering;
use crate::ui::widgets;

/// While a card lies over the boards, which `has_card` says, the buttons do nothing.
pub fn actions_card(ui: &mut Ui, game: &mut LiveGame, steering: &Steering, has_card: bool) {
    let slot = &mut game.simulation.slots[steering.board_for(Player::Main)];
    let Some(board_loop) = &slot.board_loop else { return };
    let state = board_loop.outcome();
    let is_in_game =
        |kind: &&ActionKind| kind.uses != Some(0) || state.setup.queue.contains(&Step::Action(kind.name));
    let actions: Vec<&ActionKind> = state.content().actions.iter().filter(is_in_game).collect();
    if actions.is_empty() {
        return;
    }
    let usable = slot.usable_actions();
    let aimed = slot.aimed().map(|(kind, _)| kind.name);
    let mut clicked = None;
    widgets::card(ui, t!("Actions"), |ui| {
        for kind in actions {
            let button = Button::new(tr(&kind.label))
                .right_text(uses_and_keys(kind, state, &steering.bindings))
                .selected(aimed == Some(kind.name))
                .min_size(vec2(ui.available_width(), 0.0));
            if ui.add_enabled(usable.contains(&kind), button).clicked() && !has_card {
                clicked = Some((kind.name, kind.aim));
            }
        }
    });
    match clicked {
        Some((name, aim)) if aimed == Some(name) && aim != Aim::None => slot.put_cursor_away(),
        Some((name, _)) => slot.press_action(name),
        None => {}
    }
}

/// How often an action can still be used, and its keys.
fn uses_and_keys(kind: &ActionKind, state: &State, bindings: &Bindings) -> String {
    let mut notes = Vec::new();
    if let Some(left) = state.uses_left(kind) {
        let queued =
            state.setup.queue.iter().skip(state.next).filter(|step| **step == Step::Action(kind.name));
        notes.push(t!("%{tally} left", tally = usize::from(left) + queued.count()));
    }
    notes.push(bindings.caps(bindings.keys_of(Action::OfMod(kind.name))));
    notes.retain(|note| !note.is_empty());
    notes.join("  ·  ")
}

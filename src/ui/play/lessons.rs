//! The keys that stand out from the key bar: those that a first level teaches, and those that wake a waiting board.

use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};

use super::input::KeyHints;
use crate::play::realtime::Button;
use crate::store::Place;
use crate::ui::device::Device;
use crate::ui::input::bindings::{Action, Player};
use crate::ui::paint::Field;
use crate::ui::widgets::key_bar::{self, Hint};
use crate::ui::{theme, widgets};

const WIDTH: f32 = 180.0;

/// Shows, on a board that nobody has steered yet, the keys that would.
pub fn show_keys_to_wake(ui: &mut Ui, field: &Field, board: usize, hints: &KeyHints<'_>) {
    let simulation = &hints.game.simulation;
    if simulation.slots[board].is_unattended() && !simulation.is_at_start() {
        let top_left = field.rect.center_top() + vec2(-WIDTH / 2.0, field.rect.height() / 8.0);
        let room = Rect::from_min_size(top_left, vec2(WIDTH, field.rect.height()));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::LEFT)));
        keys_card(&mut ui, &keys_to_wake(board, hints));
    }
}

/// The card with the keys that this level teaches, if it teaches any.
pub fn lesson_card(ui: &mut Ui, hints: &KeyHints<'_>) {
    keys_card(ui, &keys_to_learn(hints));
}

fn keys_card(ui: &mut Ui, keys: &[Hint]) {
    // The touch buttons have their names on them.
    if keys.is_empty() || Device::of(ui.ctx()).is_touch() {
        return;
    }
    widgets::framed(ui, theme::CARD, |ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        ui.horizontal_wrapped(|ui| {
            for (caps, effect) in keys {
                key_bar::hint(ui, caps, effect);
            }
        });
    });
}

fn keys_to_wake(board: usize, hints: &KeyHints<'_>) -> Vec<Hint> {
    match [Player::Main, Player::Second].into_iter().find(|&player| hints.steering.board_for(player) == board)
    {
        Some(player) => hints.steering_keys(player),
        None => vec![((board + 1).to_string(), t!("Play this board"))],
    }
}

fn keys_to_learn(hints: &KeyHints<'_>) -> Vec<Hint> {
    let Place::Bundled(name) = hints.game.place() else { return Vec::new() };
    let buttons = |buttons: &[Button], effect| hints.buttons(Player::Main, buttons, effect);
    let moves = buttons(&[Button::Left, Button::Right], t!("Move"));
    let turns = buttons(&[Button::Anticlockwise, Button::Clockwise], t!("Turn"));
    let drops = buttons(&[Button::Drop], t!("Drop"));
    let pack_and_number = name.split('-').next().unwrap_or_default();
    match pack_and_number {
        "basics/01" => vec![moves, drops, ("Click".into(), t!("Or use the mouse"))],
        "basics/02" | "basics/04" | "lines/01" | "lines/02" => vec![moves, turns, drops],
        "basics/05" => vec![moves, turns, drops, hints.action(Action::Restart, t!("Restart"))],
        "basics/06" => vec![hints.action(Action::Undo, t!("Undo")), hints.action(Action::Redo, t!("Redo"))],
        "basics/08" => vec![hints.action(Action::Hint, t!("Hint"))],
        _ if name.ends_with("not-yet") => vec![buttons(&[Button::Hold], t!("Hold"))],
        _ if name.ends_with("under-the-roof") || name.ends_with("first-twist") => {
            vec![buttons(&[Button::Down], t!("Lower")), moves, turns]
        }
        _ => Vec::new(),
    }
}

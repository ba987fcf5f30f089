//! The settings' tab that lists every action with its keys, and lets the player change them.

use egui::{Context, Event, Grid, Ui};

use crate::play::realtime::Button;
use crate::rules::ActionKind;
use crate::text::language::tr;
use crate::ui::device::Device;
use crate::ui::input::bindings::{Action, Player, RESERVED};
use crate::ui::input::keys;
use crate::ui::shell::Shell;

/// The state of the tab.
#[derive(Default)]
pub struct KeyTable {
    /// The action that the next key is for.
    listening: Option<Action>,
}

/// The table's rows. Each has a name, the main player's action, and perhaps the second player's.
fn rows(of_mods: &[ActionKind]) -> impl Iterator<Item = (&str, Vec<Action>)> {
    let buttons = [
        (Button::Left, t!("Move left")),
        (Button::Right, t!("Move right")),
        (Button::Down, t!("Soft drop")),
        (Button::Drop, t!("Drop")),
        (Button::Clockwise, t!("Turn right")),
        (Button::Anticlockwise, t!("Turn left")),
        (Button::HalfTurn, t!("Turn 180°")),
        (Button::Hold, t!("Hold")),
    ];
    let commands = [
        (Action::Undo, t!("Undo")),
        (Action::Redo, t!("Redo")),
        (Action::Hint, t!("Hint")),
        (Action::Pause, t!("Pause")),
        (Action::Restart, t!("Restart")),
        (Action::Mods, t!("Mods")),
        (Action::Tips, t!("Tooltips")),
    ];
    let steering = buttons.map(|(button, name)| {
        (name, [Player::Main, Player::Second].map(|player| Action::Steer(player, button)).to_vec())
    });
    let aiming = (t!("Aim a mod's action"), [Player::Main, Player::Second].map(Action::Aim).to_vec());
    let of_mods = of_mods.iter().map(|kind| (tr(&kind.label), vec![Action::OfMod(kind.name)]));
    steering
        .into_iter()
        .chain(commands.map(|(action, name)| (name, vec![action])))
        .chain([aiming])
        .chain(of_mods)
}

impl KeyTable {
    /// Gives the next key to the action that waits for one, and to nothing else.
    pub fn capture(&mut self, ctx: &Context, shell: &mut Shell) {
        let Some(action) = self.listening else { return };
        let Some(stroke) = keys::presses(ctx).find(|stroke| !stroke.repeat) else { return };
        self.listening = None;
        ctx.input_mut(|input| {
            input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)))
        });
        if !RESERVED.contains(&stroke.key) {
            shell.bindings.bind(action, stroke, &mut shell.preferences);
            shell.save_preferences();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let columns = [t!("Main player"), t!("Second player")];
        let bindings = &shell.bindings;
        let mut width = 130.0;
        let mut grid = Grid::new("keys").spacing([10.0, 4.0]);
        if Device::of(ui.ctx()).is_narrow {
            width = (ui.available_width() / 3.0 - 10.0).min(width);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            grid = grid.max_col_width(width);
        }
        grid.min_col_width(width).show(ui, |ui| {
            for heading in ["", columns[0], columns[1]] {
                ui.weak(heading);
            }
            ui.end_row();
            for (name, actions) in rows(&shell.mod_actions.0) {
                ui.label(name);
                for (action, column) in actions.into_iter().zip(columns) {
                    let is_listening = self.listening == Some(action);
                    let caps: Vec<_> =
                        bindings.keys_of(action).iter().map(|key| bindings.caps([key])).collect();
                    let text = if is_listening { t!("Press a key").into() } else { caps.join(t!("  or  ")) };
                    let button = ui.add_sized([width, 24.0], egui::Button::new(text).selected(is_listening));
                    if button.accessible_name(format!("{column}: {name}")).clicked() {
                        self.listening = Some(action);
                    }
                }
                ui.end_row();
            }
        });
        if ui.button(t!("Back to the usual keys")).clicked() {
            shell.preferences.keys.clear();
        }
    }
}

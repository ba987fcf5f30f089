//! The settings dialog, and the keys that change a setting on any screen.

use egui::{Context, Event, Grid, Key, ScrollArea, Slider, Ui, ViewportCommand};

use super::bindings::{Action, Player, RESERVED, caps};
use super::shell::Shell;
use super::{keys, theme, widgets};
use crate::language;
use crate::realtime::{Button, SoundCue};

#[derive(Default)]
pub struct SettingsDialog {
    shows_keys: bool,
    /// The action that the next key is for.
    listening: Option<Action>,
}

/// Before any screen has seen the keys. Says whether the language has changed.
pub fn take_effect(ctx: &Context, shell: &mut Shell) -> bool {
    capture(ctx, shell);
    for stroke in keys::presses(ctx).filter(|stroke| !stroke.repeat) {
        match stroke.key {
            Key::F9 => shell.preferences.muted ^= true,
            Key::F11 => shell.preferences.full_screen ^= true,
            Key::F10 => shell.open_settings(),
            _ => continue,
        }
        shell.save_preferences();
    }
    let preferences = &shell.preferences;
    theme::LOOKS.set(theme::Looks {
        is_calm: preferences.reduced_motion,
        is_stark: preferences.high_contrast,
        ..Default::default()
    });
    theme::fit_zoom(ctx);
    let id = egui::Id::unique("full screen");
    if ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, false), preferences.full_screen))
        != preferences.full_screen
    {
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(preferences.full_screen));
    }
    shell.speak()
}

/// Gives the next key to the action that waits for one, and to nothing else.
fn capture(ctx: &Context, shell: &mut Shell) {
    let Some(dialog) = shell.settings.as_mut().filter(|dialog| dialog.listening.is_some()) else { return };
    let Some(key) = keys::presses(ctx).find(|stroke| !stroke.repeat).map(|stroke| stroke.key) else { return };
    ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_))));
    if let Some(action) = dialog.listening.take().filter(|_| !RESERVED.contains(&key)) {
        shell.bindings.bind(action, key, &mut shell.preferences);
        shell.save_preferences();
    }
}

pub fn show(ui: &Ui, shell: &mut Shell) {
    let Some(mut dialog) = shell.settings.take() else { return };
    let (before, mut is_done) = (shell.preferences.clone(), false);
    let is_dismissed = widgets::dialog(ui, t!("Settings"), |ui| {
        ui.horizontal(|ui| {
            let first = ui.selectable_value(&mut dialog.shows_keys, false, t!("General"));
            // The arrows move the focus, but only once something has it.
            if ui.input(|input| input.key_pressed(Key::ArrowDown))
                && ui.memory(|memory| memory.focused().is_none())
            {
                first.request_focus();
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            }
            ui.selectable_value(&mut dialog.shows_keys, true, t!("Keys"));
        });
        let height = ui.ctx().content_rect().height() - 220.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(420.0)).show(ui, |ui| {
            if dialog.shows_keys {
                dialog.keys(ui, shell)
            } else {
                general(ui, shell)
            }
            widgets::follow_focus(ui);
        });
        is_done = widgets::default_button(ui, t!("Done"));
    });
    // A slider is saved once, when it is let go.
    if shell.preferences != before && !ui.input(|input| input.pointer.any_down()) {
        shell.save_preferences();
        ui.ctx().request_repaint();
    }
    shell.settings = (!is_done && !is_dismissed).then_some(dialog);
}

fn general(ui: &mut Ui, shell: &mut Shell) {
    let preferences = &mut shell.preferences;
    let languages = [(String::new(), t!("As the system"))].into_iter().chain(language::offered());
    widgets::field(ui, t!("Language"), |ui| {
        widgets::choice(ui, t!("Language"), &mut preferences.language, languages)
    });
    let volume = ui.add(Slider::new(&mut preferences.volume, 0..=100).step_by(5.0).text(t!("Volume")));
    ui.checkbox(&mut preferences.muted, t!("Mute (F9)"));
    ui.checkbox(&mut preferences.full_screen, t!("Full screen (F11)"));
    ui.checkbox(&mut preferences.reduced_motion, t!("Reduced motion"));
    ui.checkbox(&mut preferences.high_contrast, t!("High contrast"));
    if widgets::is_set(&volume) {
        shell.save_preferences();
        shell.sound([SoundCue::Pop(5)]);
    }
}

impl SettingsDialog {
    fn keys(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let buttons = [
            (Button::Left, t!("Move left")),
            (Button::Right, t!("Move right")),
            (Button::Down, t!("Soft drop")),
            (Button::Drop, t!("Drop")),
            (Button::Clockwise, t!("Turn right")),
            (Button::Anticlockwise, t!("Turn left")),
            (Button::Hold, t!("Hold")),
        ];
        let commands = [
            (Action::Undo, t!("Undo")),
            (Action::Redo, t!("Redo")),
            (Action::Hint, t!("Hint")),
            (Action::Pause, t!("Pause")),
            (Action::Restart, t!("Restart")),
        ];
        let steering = buttons.map(|(button, name)| {
            (name, [Player::Main, Player::Second].map(|player| Action::Steer(player, button)).to_vec())
        });
        let columns = [t!("Main player"), t!("Second player")];
        Grid::new("keys").spacing([10.0, 4.0]).min_col_width(130.0).show(ui, |ui| {
            [""].iter().chain(&columns).for_each(|name| drop(ui.weak(*name)));
            ui.end_row();
            for (name, actions) in
                steering.into_iter().chain(commands.map(|(action, name)| (name, vec![action])))
            {
                ui.label(name);
                for (action, column) in actions.into_iter().zip(columns) {
                    let is_listening = self.listening == Some(action);
                    let text = if is_listening {
                        t!("Press a key").into()
                    } else {
                        let keys = shell.bindings.keys_of(action).iter();
                        keys.map(|key| caps([key])).collect::<Vec<_>>().join(t!("  or  "))
                    };
                    let button = ui.add_sized([130.0, 24.0], egui::Button::new(text).selected(is_listening));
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

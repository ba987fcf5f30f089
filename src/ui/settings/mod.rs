//! The settings dialog, and the keys that change a setting on any screen.

mod general;
mod handling;
mod key_table;
mod sharing;

use egui::{Context, Key, ScrollArea, Ui, ViewportCommand};

use self::handling::Trial;
use self::key_table::KeyTable;
use super::app::Transfer;
use super::input::bindings::learn_label;
use super::input::keys;
use super::shell::Shell;
use super::theme::Palette;
use super::{theme, widgets};
use crate::store::{ModCatalog, Place, Preferences};
use crate::text::words::Named;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    General,
    Keys,
    Handling,
    Sharing,
}

/// The state of the dialog while it is open.
#[derive(Default)]
struct Dialog {
    tab: Tab,
    keys: KeyTable,
    trial: Option<Trial>,
    catalog: Option<ModCatalog>,
    /// Whether a change waits for its slider to be let go.
    is_unsaved: bool,
}

/// Applies the settings in every frame, and shows their dialog when it is open.
#[derive(Default)]
pub struct Settings {
    dialog: Option<Dialog>,
    /// What the window was last told.
    is_full_screen: bool,
}

impl Settings {
    pub fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    /// Whether the keys move the piece on the handling tab's board.
    pub fn is_steering(&self) -> bool {
        self.dialog.as_ref().is_some_and(|dialog| dialog.trial.as_ref().is_some_and(Trial::has_keys))
    }

    /// Applies the settings, before any screen sees this frame's keys. Returns whether the language has changed.
    pub fn apply(&mut self, ctx: &Context, shell: &mut Shell) -> bool {
        take_keys(ctx, shell);
        if std::mem::take(&mut shell.wants_settings) {
            self.dialog.get_or_insert_default();
        }
        if let Some(dialog) = &mut self.dialog {
            dialog.keys.capture(ctx, shell);
        }
        let preferences = &shell.preferences;
        theme::LOOKS.set(theme::DisplayOptions {
            has_reduced_motion: preferences.reduced_motion,
            has_high_contrast: preferences.high_contrast,
            palette: Palette::parse(&preferences.palette).unwrap_or_default(),
        });
        theme::fit_zoom(ctx);
        if self.is_full_screen != preferences.full_screen {
            self.is_full_screen = preferences.full_screen;
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(preferences.full_screen));
        }
        shell.apply_language()
    }

    /// Shows the dialog if it is open, and saves what is changed in it. It closes for an export or an import of the
    /// player's data, and returns that.
    pub fn show(&mut self, ui: &Ui, shell: &mut Shell) -> Option<Transfer> {
        if shell.wants_settings {
            ui.ctx().request_repaint();
        }
        let dialog = self.dialog.as_mut()?;
        let before = Preferences::clone(&shell.preferences);
        let mut is_done = false;
        let mut transfer = None;
        let is_dismissed = widgets::dialog(ui, t!("Settings"), |ui| {
            transfer = dialog.show(ui, shell);
            is_done = widgets::default_button(ui, t!("Done"));
        });
        dialog.is_unsaved |= *shell.preferences != before;
        let is_closing = is_done || is_dismissed || transfer.is_some();
        if dialog.is_unsaved && (is_closing || !ui.input(|input| input.pointer.any_down())) {
            dialog.is_unsaved = false;
            shell.save_preferences();
            ui.ctx().request_repaint();
        }
        if is_closing {
            self.dialog = None;
        }
        transfer
    }
}

/// Acts on the function keys that work on every screen, and learns what is printed on the other keys.
fn take_keys(ctx: &Context, shell: &mut Shell) {
    for stroke in keys::presses(ctx).filter(|stroke| !stroke.repeat) {
        let mut has_changed = true;
        match stroke.key {
            Key::F9 => shell.preferences.muted ^= true,
            Key::F10 => {
                shell.wants_settings = true;
                has_changed = false;
            }
            Key::F11 => shell.preferences.full_screen ^= true,
            _ => has_changed = learn_label(&mut shell.preferences, stroke),
        }
        if has_changed {
            shell.save_preferences();
        }
    }
}

impl Dialog {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Transfer> {
        ui.horizontal(|ui| {
            let first = ui.selectable_value(&mut self.tab, Tab::General, t!("General"));
            // The arrows move the focus, but only once something has it.
            if ui.input(|input| input.key_pressed(Key::ArrowDown))
                && ui.memory(|memory| memory.focused().is_none())
                && self.tab != Tab::Handling
            {
                first.request_focus();
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            }
            ui.selectable_value(&mut self.tab, Tab::Keys, t!("Keys"));
            ui.selectable_value(&mut self.tab, Tab::Handling, t!("Handling"));
            ui.selectable_value(&mut self.tab, Tab::Sharing, t!("Sharing"));
        });
        if self.tab != Tab::Handling {
            self.trial = None;
        }
        let height = ui.ctx().content_rect().height() - 200.0;
        let mut transfer = None;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(420.0)).show(ui, |ui| {
            match self.tab {
                Tab::General => {
                    let read = || ModCatalog::new(&shell.store, &Place::Nowhere, Vec::new());
                    let catalog = self.catalog.get_or_insert_with(read);
                    general::show(ui, shell, catalog);
                }
                Tab::Keys => self.keys.show(ui, shell),
                Tab::Handling => self.trial.get_or_insert_with(Trial::new).show(ui, shell),
                Tab::Sharing => transfer = sharing::show(ui, shell),
            }
            widgets::follow_focus(ui);
        });
        transfer
    }
}

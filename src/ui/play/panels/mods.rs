//! Choosing the mods of the game that is being played.

use std::sync::Arc;

use egui::Ui;

use crate::mods::lua::Fault;
use crate::play::LiveGame;
use crate::rules::level::Level;
use crate::store::ScriptFile;
use crate::ui::mods::{ModsPanel, Request};
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

/// What the player has done in the mods panel.
pub struct Choice {
    /// Whether the chosen mods, their options or their files have changed.
    pub has_changed: bool,
    /// The mod to open in the workshop.
    pub to_edit: Option<ScriptFile>,
}

pub fn show(ui: &mut Ui, game: &mut LiveGame, shell: &mut Shell) -> Choice {
    let faults: Vec<Fault> = game.faults().cloned().collect();
    let mut level = Level::clone(&game.level);
    let panel = ModsPanel {
        shell,
        catalog: &mut game.mods.catalog,
        level: &mut level,
        faults: &faults,
        is_draft: game.is_play_test,
    };
    let request = panel.show(ui);
    let is_other_level = level != *game.level;
    if is_other_level {
        if !game.is_play_test {
            game.remember_picks(&shell.store, &level, &mut shell.picks);
        }
        game.level = Arc::new(level);
    }
    Choice {
        has_changed: is_other_level || request.is_some(),
        to_edit: if let Some(Request::Edit(file)) = request { Some(file) } else { None },
    }
}

/// Warns if the mods mean that a win will not count. Returns whether the player has reset them.
pub fn unfair_mods_card(ui: &mut Ui, game: &mut LiveGame, shell: &mut Shell) -> bool {
    if !game.has_unfair_mods() {
        return false;
    }
    let is_reset = widgets::framed(ui, theme::CARD, |ui| {
        widgets::note(ui, t!("The mods are not the level's own, so a win will not count."), theme::WARN);
        ui.button(t!("Reset the mods")).clicked()
    });
    if is_reset {
        shell.picks.mods.clear();
        game.level = game.file.level.clone();
    }
    is_reset
}

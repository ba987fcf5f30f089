//! Joins the workshop to the game that is played beside it.
//!
//! Every change of the game's mods goes through here, so that an open workshop can compare the scores
//! before and after it.

use std::sync::Arc;

use egui::{Context, Panel, Ui};

use super::input::Steering;
use super::{Request, panels};
use crate::play::{Command, Playthrough};
use crate::store::ScriptFile;
use crate::ui::device::Device;
use crate::ui::mods::{replace_mod, tick};
use crate::ui::screen::Navigation;
use crate::ui::shell::Shell;
use crate::ui::widgets;
use crate::ui::widgets::key_bar::Hint;
use crate::ui::workshop::{self, GameView, Workshop};

/// In a narrower window, the board needs the room of the side panel.
const MIN_WIDTH_FOR_SIDE_PANEL: f32 = 1100.0;

/// The part of the play screen that holds the workshop while it is open.
#[derive(Default)]
pub struct WorkshopPane {
    workshop: Option<Workshop>,
    /// Whether the game was started for the workshop, and so ends when that is closed.
    owns_game: bool,
}

impl WorkshopPane {
    pub fn is_open(&self) -> bool {
        self.workshop.is_some()
    }

    /// Whether the workshop is open, and leaves no room for the game.
    pub fn hides_game(&self, device: Device) -> bool {
        self.workshop.as_ref().is_some_and(|workshop| workshop.hides_game(device))
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.workshop.as_ref().is_some_and(Workshop::has_unsaved_work)
    }

    pub fn open(
        &mut self,
        file: &ScriptFile,
        owns_game: bool,
        playthrough: &mut Playthrough,
        shell: &mut Shell,
    ) {
        if self.has_unsaved_work() {
            shell.show_error(t!("Save the mod that is open first"));
        } else if let Some(workshop) = Workshop::open(shell, file) {
            self.start(workshop, owns_game, playthrough, shell);
        }
    }

    pub fn start(
        &mut self,
        workshop: Workshop,
        owns_game: bool,
        playthrough: &mut Playthrough,
        shell: &Shell,
    ) {
        if !self.is_open() {
            self.owns_game = owns_game;
        }
        self.workshop = Some(workshop);
        self.run_open_mod(playthrough, shell);
        playthrough.game.simulation.lose_focus();
    }

    /// Returns `go`, unless the workshop has to ask about unsaved text first.
    pub fn unless_unsaved(&mut self, go: Navigation, playthrough: &mut Playthrough) -> Option<Navigation> {
        let Some(workshop) = &mut self.workshop else { return Some(go) };
        let go = workshop.may_close(go)?;
        self.close(go, playthrough)
    }

    /// Going back from a workshop that was opened over a game returns to that game.
    fn close(&mut self, go: Navigation, playthrough: &mut Playthrough) -> Option<Navigation> {
        self.workshop = None;
        if matches!(go, Navigation::Back) && !self.owns_game {
            self.apply_mods(playthrough);
            return None;
        }
        Some(go)
    }

    pub fn autosave(&mut self, ctx: &Context, shell: &mut Shell) {
        if let Some(workshop) = &mut self.workshop {
            workshop.autosave(ctx, shell);
        }
    }

    pub fn keep_draft(&mut self, shell: &mut Shell) {
        if let Some(workshop) = &mut self.workshop {
            workshop.keep_draft(shell);
        }
    }

    /// Passes a change of the chosen mods on to the game.
    pub fn apply_mods(&mut self, playthrough: &mut Playthrough) {
        if let Some(workshop) = &mut self.workshop {
            workshop.before_replay(&playthrough.game.slot().session);
        }
        playthrough.game.mods.is_traced = self.is_open();
        playthrough.apply_mods();
    }

    /// Ticks a mod, and runs it as its file now is.
    pub fn add_mod(&mut self, name: &str, playthrough: &mut Playthrough, shell: &Shell) {
        let game = &mut playthrough.game;
        if !game.level.has_mod(name) {
            tick(Arc::make_mut(&mut game.level), name, true);
        }
        game.mods.catalog.refresh(&shell.store);
        self.apply_mods(playthrough);
    }

    /// Reads the mods' files again, and passes any change on to the game.
    pub fn reload_mods(&mut self, playthrough: &mut Playthrough, shell: &mut Shell) {
        if let Some(workshop) = &mut self.workshop {
            workshop.follow_file(shell);
        }
        playthrough.game.mods.catalog.refresh(&shell.store);
        if playthrough.game.runs_chosen_scripts() {
            return;
        }
        let before = playthrough.game.running_scripts();
        self.apply_mods(playthrough);
        if let Some(changed) =
            playthrough.game.running_scripts().iter().find(|script| !before.contains(script))
        {
            shell.show_notice(t!("Reloaded %{name}", name = changed.file_name()));
        }
    }

    /// Plays the game again under the workshop's file, in place of any other mod of that name.
    fn run_open_mod(&mut self, playthrough: &mut Playthrough, shell: &Shell) {
        let Some(workshop) = &self.workshop else { return };
        let name = workshop.mod_name().to_owned();
        if let Some(file) = workshop.saved_file() {
            playthrough.game.prefer_mod_file(&shell.store, &name, file);
        }
        self.add_mod(&name, playthrough, shell);
    }

    /// The panel in which mods are ticked, and opened in the workshop.
    pub fn mods_panel(&mut self, ui: &mut Ui, playthrough: &mut Playthrough, shell: &mut Shell) {
        let choice = panels::mods::show(ui, &mut playthrough.game, shell);
        if choice.has_changed {
            self.apply_mods(playthrough);
        }
        if let Some(file) = choice.to_edit {
            self.open(&file, false, playthrough, shell);
        }
    }

    /// Shows the open workshop. Returns where to go, if closing it also ends the game.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        hints: &[Hint],
        playthrough: &mut Playthrough,
        shell: &mut Shell,
        requests: &mut Vec<Request>,
    ) -> Option<Navigation> {
        if ui.ctx().text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
            playthrough.game.simulation.lose_focus();
        }
        let game = &playthrough.game;
        let slot = game.slot();
        let view = GameView {
            slot,
            scripts: &game.scripts(),
            file: &game.file,
            level: &game.level,
            board: game.active,
            can_undo: game.is_untimed() && slot.session.can_undo(),
            can_redo: game.is_untimed() && slot.session.redo_move().is_some(),
            hints,
        };
        let asked = self.workshop.as_mut()?.show(ui, shell, &view, |ui| panels::cut_short_card(ui, game));
        let mut destination = None;
        for request in asked {
            match request {
                workshop::Request::Undo => requests.push(Request::Game(Command::Undo)),
                workshop::Request::Redo => requests.push(Request::Game(Command::Redo)),
                workshop::Request::Restart => requests.push(Request::Restart),
                workshop::Request::Back => requests.push(Request::Back),
                workshop::Request::RunMod => self.run_open_mod(playthrough, shell),
                workshop::Request::Open(file) => self.open(&file, false, playthrough, shell),
                workshop::Request::Replace(old, new) => replace_everywhere(&old, new, playthrough, shell),
                workshop::Request::Close(go) => destination = self.close(go, playthrough),
            }
        }
        destination
    }

    /// The one panel that there is room for beside the workshop, in a wide window.
    pub fn side_panel(
        &mut self,
        ui: &mut Ui,
        steering: &Steering,
        has_card: bool,
        playthrough: &mut Playthrough,
        shell: &mut Shell,
    ) {
        if ui.ctx().content_rect().width() < MIN_WIDTH_FOR_SIDE_PANEL {
            return;
        }
        widgets::side_panel(ui, Panel::right("workshop right"), [220.0, 0.18, 320.0], |ui| {
            panels::goal_card(ui, &playthrough.game);
            panels::actions_card(ui, &mut playthrough.game, steering, has_card);
            panels::figures_card(ui, &playthrough.game);
            self.mods_panel(ui, playthrough, shell);
        });
    }
}

/// Moves all of the player's ticks from a mod that has been renamed to its `new` file, or drops those of a deleted one.
fn replace_everywhere(old: &str, new: Option<ScriptFile>, playthrough: &mut Playthrough, shell: &mut Shell) {
    let new = new.map(|file| file.name);
    let game = &mut playthrough.game;
    game.mods.catalog.unpin(&shell.store, old);
    replace_mod(Arc::make_mut(&mut game.level), old, new.as_deref());
    replace_mod(&mut shell.picks, old, new.as_deref());
    if shell.keeps_on(old) {
        shell.keep_on(old, false);
        if let Some(new) = &new {
            shell.keep_on(new, true);
        }
    }
}

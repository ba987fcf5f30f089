//! Joins the workshop to the game that is played beside it.

use egui::{Panel, Ui};

use super::{Play, Request};
use crate::play::Command;
use crate::store::{DraftSlot, ModDraft, ScriptFile};
use crate::ui::recovery::UnsavedScript;
use crate::ui::screen::Go;
use crate::ui::shell::Shell;
use crate::ui::widgets;
use crate::ui::workshop::{self, GameView, Workshop};

/// In a narrower window, the board needs the room of the side panel.
const MIN_WIDTH_FOR_SIDE_PANEL: f32 = 1100.0;

impl Play {
    /// Opens a mod beside the game. With `owns_game`, closing the workshop also ends the game.
    pub fn open_workshop(&mut self, shell: &mut Shell, file: &ScriptFile, owns_game: bool) {
        if self.has_unsaved_script() {
            return shell.complain(t!("Save the mod that is open first"));
        }
        if let Some(workshop) = Workshop::open(shell, file) {
            self.start_workshop(shell, workshop, owns_game);
        }
    }

    /// Opens the workshop on the work that a crash has left.
    pub fn restore_workshop(&mut self, shell: &Shell, script: UnsavedScript, slot: DraftSlot<ModDraft>) {
        self.start_workshop(shell, Workshop::restore(script, slot), true);
    }

    fn start_workshop(&mut self, shell: &Shell, workshop: Workshop, owns_game: bool) {
        if self.workshop.is_none() {
            self.ends_with_workshop = owns_game;
        }
        self.workshop = Some(workshop);
        self.run_open_mod(shell);
        self.game.simulation.lose_focus();
    }

    pub fn has_unsaved_script(&self) -> bool {
        self.workshop.as_ref().is_some_and(Workshop::has_unsaved_work)
    }

    /// Returns `go`, unless the workshop has to ask about unsaved text first.
    pub fn unless_unsaved(&mut self, go: Go) -> Option<Go> {
        let Some(workshop) = &mut self.workshop else { return Some(go) };
        let go = workshop.may_close(go)?;
        self.close_workshop(go)
    }

    /// Going back from a workshop that was opened over a game returns to that game.
    fn close_workshop(&mut self, go: Go) -> Option<Go> {
        self.workshop = None;
        if matches!(go, Go::Back) && !self.ends_with_workshop {
            self.rescore();
            return None;
        }
        Some(go)
    }

    /// Plays the game again under the workshop's file, in place of any other mod of that name.
    fn run_open_mod(&mut self, shell: &Shell) {
        let Some(workshop) = &self.workshop else { return };
        let name = workshop.mod_name().to_owned();
        if let Some(file) = workshop.saved_file() {
            self.game.prefer_file(&shell.store, &name, file);
        }
        self.add_mod(shell, &name);
    }

    pub(super) fn workshop_panels(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        requests: &mut Vec<Request>,
    ) -> Option<Go> {
        if ui.ctx().text_edit_focused() {
            self.game.simulation.lose_focus();
        }
        let mut destination = None;
        for request in self.show_workshop(ui, shell) {
            match request {
                workshop::Request::Undo => requests.push(Request::Game(Command::Undo)),
                workshop::Request::Redo => requests.push(Request::Game(Command::Redo)),
                workshop::Request::Restart => requests.push(Request::Restart),
                workshop::Request::Back => requests.push(Request::Back),
                workshop::Request::RunMod => self.run_open_mod(shell),
                workshop::Request::Close(go) => destination = self.close_workshop(go),
            }
        }
        if ui.ctx().content_rect().width() >= MIN_WIDTH_FOR_SIDE_PANEL {
            widgets::side(ui, Panel::right("workshop right"), [220.0, 0.18, 320.0], |ui| {
                self.goal_card(ui);
                self.actions_card(ui);
                self.figures_card(ui);
                self.mods_panel(ui, shell);
            });
        }
        destination
    }

    fn show_workshop(&mut self, ui: &mut Ui, shell: &mut Shell) -> Vec<workshop::Request> {
        let Some(mut workshop) = self.workshop.take() else { return Vec::new() };
        let slot = self.game.slot();
        let game = GameView {
            slot,
            scripts: &self.game.scripts(),
            rules: self.game.level.rules_of(self.game.active),
            can_undo: self.game.is_untimed() && slot.session.can_undo(),
            can_redo: self.game.is_untimed() && slot.session.redo_move().is_some(),
            hints: &self.hints(),
        };
        let requests = workshop.show(ui, shell, &game, |ui| self.cut_short_card(ui));
        self.workshop = Some(workshop);
        requests
    }
}

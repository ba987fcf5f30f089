//! Closing the window without losing work, and getting back what a crash has left.

use egui::{Context, Ui, ViewportCommand};

use super::App;
use crate::ui::edit::Editor;
use crate::ui::play::Play;
use crate::ui::screen::Go;

impl App {
    /// Keeps what would be lost with the process.
    pub fn close(&mut self) {
        while self.screens.len() > 1 {
            self.hand_over_amendments();
            let last = self.screens.len() - 1;
            self.screens[last].keep_drafts(&mut self.shell);
            self.pop();
        }
        self.shell.save_what_is_left();
    }

    /// The top screen has had its say. Those under it get theirs when the window asks to close.
    pub(super) fn quit(&mut self, ctx: &Context) {
        self.pop();
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    pub(super) fn guard_unsaved_work(&mut self, ctx: &Context) {
        let is_closing = ctx.input(|input| input.viewport().close_requested());
        let Some(at) = self.screens.iter().rposition(|screen| is_closing && screen.has_unsaved_work()) else {
            return;
        };
        ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        while self.screens.len() > at + 1 {
            self.pop();
        }
        self.screens[at].ask_before_quitting(&mut self.shell);
    }

    /// Never over a game, or over other work.
    pub(super) fn offer_work_back(&mut self, ui: &Ui) {
        if self.screen::<Play>().is_some() || self.screens.iter().any(|screen| screen.has_unsaved_work()) {
            return;
        }
        if let Some((document, slot)) = self.recovery.show(ui) {
            if self.top_as::<Editor>().is_some() {
                self.pop();
            }
            self.push(Editor::restored(&self.shell, document, slot));
        }
        if self.screen::<Editor>().is_some() {
            return;
        }
        let Some((script, slot)) = self.recovery.show_scripts(ui) else { return };
        self.go(ui.ctx(), Go::Workshop(script.file(&self.shell)));
        if let Some(play) = self.screens.last_mut().and_then(|screen| screen.as_a_mut::<Play>()) {
            play.restore_workshop(&self.shell, script, slot);
        }
    }
}

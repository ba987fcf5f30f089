//! Closing the window without losing work, and getting back the work that a crash has left.

use egui::{Context, Ui, ViewportCommand};

use super::App;
use crate::ui::edit::Editor;
use crate::ui::play::Play;
use crate::ui::screen::Navigation;

/// How long leaving a game is put off for a move that the mods are still working on.
const MAX_DELAY_SECONDS: f64 = 0.5;

/// A navigation that has been put off.
pub struct Departure {
    go: Navigation,
    /// When it is carried out at the latest, by egui's clock.
    deadline: f64,
}

impl App {
    /// Carries out `go`, or else an earlier navigation, unless the top screen still awaits the result of a move.
    pub(super) fn go_when_resolved(&mut self, ctx: &Context, go: Option<Navigation>) {
        let now = ctx.input(|input| input.time);
        let new = go.map(|go| Departure { go, deadline: now + MAX_DELAY_SECONDS });
        let Some(departure) = self.departure.take().or(new) else { return };
        if self.top().is_resolving() && now < departure.deadline {
            self.departure = Some(departure);
            ctx.request_repaint();
        } else {
            self.go(ctx, departure.go);
        }
    }

    /// Saves all that would be lost when the process ends.
    pub fn close(&mut self) {
        while self.screens.len() > 1 {
            self.hand_over_amendments();
            let last = self.screens.len() - 1;
            self.screens[last].keep_drafts(&mut self.shell);
            self.close_top();
        }
        self.shell.save_what_is_left();
    }

    /// Saves all that would be lost if the page ended now, and keeps the screens open. Returns whether leaving would
    /// cost the user nothing.
    #[cfg(target_family = "wasm")]
    pub(super) fn save_in_passing(&mut self) -> bool {
        self.hand_over_amendments();
        for screen in &mut self.screens {
            screen.keep_drafts(&mut self.shell);
        }
        let is_saved = self.shell.save_what_is_left();
        is_saved && !self.screens.iter().any(|screen| screen.has_unsaved_work() || screen.has_game_to_lose())
    }

    /// Closes the top screen, and asks the window to close. A screen with unsaved work may still object.
    pub(super) fn quit(&mut self, ctx: &Context) {
        self.close_top();
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    /// Keeps the window open if it is closing over unsaved work, and lets that work's screen ask about it.
    pub(super) fn guard_unsaved_work(&mut self, ctx: &Context) {
        if !ctx.input(|input| input.viewport().close_requested()) {
            return;
        }
        if let Some(index) = self.screens.iter().rposition(|screen| screen.has_unsaved_work()) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.close_above(index);
            self.screens[index].ask_before_quitting(&mut self.shell);
        } else if self.top().is_resolving() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.go_when_resolved(ctx, Some(Navigation::Quit));
        }
    }

    /// Offers to restore the drafts that a crash has left, unless a game or unsaved work is open.
    pub(super) fn offer_recovery(&mut self, ui: &Ui) {
        if self.screen::<Play>().is_some() || self.screens.iter().any(|screen| screen.has_unsaved_work()) {
            return;
        }
        if let Some((document, slot)) = self.recovery.show(ui) {
            self.close_if::<Editor>();
            self.push(Editor::restored(&self.shell, document, slot));
        }
        if self.screen::<Editor>().is_some() {
            return;
        }
        let Some((script, slot)) = self.recovery.show_scripts(ui) else { return };
        self.go(ui.ctx(), Navigation::Workshop(script.file(&self.shell)));
        if let Some(play) = self.screens.last_mut().and_then(|screen| screen.as_a_mut::<Play>()) {
            play.restore_workshop(&self.shell, script, slot);
        }
    }
}

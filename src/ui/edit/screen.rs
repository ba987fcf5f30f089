//! The editor as one of the window's screens.

use std::path::PathBuf;

use egui::{Context, Ui};

use super::{Editor, Intent};
use crate::mods::media::Skin;
use crate::ui::paint::Backdrop;
use crate::ui::screen::{Go, Screen};
use crate::ui::shell::Shell;
use crate::ui::sound::Track;

impl Screen for Editor {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let go = Editor::show(self, ui, shell);
        if !matches!(go, Some(Go::Back | Go::Quit)) {
            self.autosave(ui.ctx(), shell);
        }
        go
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Create
    }

    fn skin(&self) -> Skin {
        self.catalog().skin(self.document.level())
    }

    fn music(&self) -> (Track, bool) {
        (Track::Puzzle, false)
    }

    fn folders(&self, _: &Shell) -> Vec<PathBuf> {
        self.catalog().folders()
    }

    fn reload(&mut self, shell: &mut Shell) {
        Editor::reload(self, shell);
    }

    fn wait(&mut self, ctx: &Context, shell: &mut Shell) {
        self.autosave(ctx, shell);
    }

    fn has_unsaved_work(&self) -> bool {
        self.is_dirty()
    }

    fn ask_before_quitting(&mut self, shell: &mut Shell) {
        self.request(shell, Intent::Quit);
    }

    fn keep_drafts(&mut self, shell: &mut Shell) {
        self.autosave_now(shell);
    }
}

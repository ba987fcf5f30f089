//! Files that are dropped on the window, and links, boards and paths that are pasted into it.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::App;
use crate::editor::Document;
use crate::formats::array::Numbering;
use crate::formats::link;
use crate::rules::RuleSet;
use crate::store::{Input, LevelFile, REPLAY_EXTENSION, files, is_pack_file};
use crate::ui::edit::{Editor, Intent};
use crate::ui::install::Install;
use crate::ui::keys;
use crate::ui::mods::tick;
use crate::ui::pack::{OfferScreen, PackScreen};
use crate::ui::play::Play;
use crate::ui::screen::Go;

/// A file that was copied in a file manager. Under Wayland, where no drop arrives, that is the way in.
fn pasted_path(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    let from_url = url::Url::parse(text).ok().filter(|url| url.scheme() == "file");
    let path = from_url.and_then(|url| url.to_file_path().ok()).unwrap_or_else(|| text.into());
    (path.is_absolute() && path.is_file()).then_some(path)
}

impl App {
    pub(super) fn take_arrival(&mut self, ctx: &Context) -> Option<Go> {
        let mut dropped: Vec<PathBuf> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if self.top_as::<PackScreen>().is_none() {
            dropped.truncate(1);
        }
        // The editor has uses of its own for what is pasted.
        let is_taken = ctx.text_edit_focused() || self.top().as_a::<Editor>().is_some();
        let pasted = keys::pasted(ctx).filter(|_| !is_taken);
        dropped.extend(pasted.as_deref().and_then(pasted_path));
        if dropped.is_empty() {
            return self.take_text(ctx, pasted?);
        }
        dropped.iter().find_map(|path| self.take_file(ctx, path))
    }

    fn take_file(&mut self, ctx: &Context, path: &Path) -> Option<Go> {
        if files::has_extension(path, "lua") {
            self.install = self.shell.report(Install::of(&self.shell, path));
            return None;
        }
        if is_pack_file(path) {
            return self.offer(path);
        }
        if files::has_extension(path, REPLAY_EXTENSION) {
            return self.shell.report(Input::read(path).and_then(|input| input.replay())).map(Go::Watch);
        }
        let read = |input| LevelFile::parse_any(&input, RuleSet::Classic, Numbering::default());
        let file = self.shell.report(Input::read(path).and_then(read))?;
        self.receive(ctx, file)
    }

    /// A game gives way to it, since its own pack may be the one that is replaced.
    fn offer(&mut self, path: &Path) -> Option<Go> {
        if self.screen::<Play>().is_some_and(Play::has_unsaved_script) {
            self.shell.complain(t!("Save the mod that is open first"));
            return None;
        }
        self.end_game();
        if self.top_as::<OfferScreen>().is_some() {
            self.pop();
        }
        Some(Go::open(OfferScreen::opening(&self.shell, path)))
    }

    /// A game is left only for a link.
    fn take_text(&mut self, ctx: &Context, text: String) -> Option<Go> {
        if let Some(pack) = self.screens.last_mut()?.as_a_mut::<PackScreen>() {
            pack.add_links(&mut self.shell, &text);
            return None;
        }
        let is_playing = self.top().as_a::<Play>().is_some();
        if is_playing && !link::is_link(&text) {
            return None;
        }
        let file = LevelFile::parse_any(&Input::pasted(text), RuleSet::Classic, Numbering::default());
        let file = self.shell.report(file)?;
        let is_puzzle_link = file.bytes.is_none() && !file.level.goals.is_empty();
        if is_playing || is_puzzle_link {
            self.receive(ctx, file)
        } else {
            Some(Go::edit(Document::open(file)))
        }
    }

    /// A level is played, unless the editor or a pack is open. Bare cells always go to the editor.
    fn receive(&mut self, ctx: &Context, file: LevelFile) -> Option<Go> {
        if let Some(pack) = self.screens.last_mut()?.as_a_mut::<PackScreen>() {
            pack.add(&mut self.shell, &[file]);
            return None;
        }
        if self.screen::<Play>().is_some_and(Play::has_unsaved_script) {
            self.shell.complain(t!("Save the mod that is open first"));
            return None;
        }
        if let Some(at) = self.screens.iter().rposition(|screen| screen.as_a::<Editor>().is_some()) {
            while self.screens.len() > at + 1 {
                self.pop();
            }
            ctx.request_repaint();
            return self.screens[at].as_a_mut::<Editor>()?.request(&mut self.shell, Intent::Open(file));
        }
        let can_be_played =
            file.is_more_than_cells() && self.shell.store.scripts_of(&file.level, &file.place).is_ok();
        Some(if can_be_played { Go::Play(file) } else { Go::edit(Document::open(file)) })
    }

    /// A dropped mod is ticked on the screen that is showing.
    pub(super) fn tend_install(&mut self, ui: &Ui) {
        let Some(outcome) = self.install.as_ref().and_then(|install| install.show(ui, &mut self.shell))
        else {
            return;
        };
        self.install = None;
        ui.ctx().request_repaint();
        let Some(name) = outcome else { return };
        self.shell.shows_mods = true;
        let last = self.screens.len() - 1;
        if let Some(play) = self.screens[last].as_a_mut::<Play>() {
            play.add_mod(&self.shell, &name);
        } else if let Some(editor) = self.top_as::<Editor>() {
            editor.amend(|level| tick(level, &name, true));
        } else {
            tick(&mut self.shell.picks, &name, true);
        }
        self.reload();
    }
}

//! Files that are dropped on the window, and share links, boards and files that are pasted into it.

use std::path::{Path, PathBuf};

use egui::{Context, Event, Ui};

use super::install::Install;
use super::{App, Transfer};
use crate::editor::LevelDocument;
use crate::formats::array::Numbering;
use crate::formats::share_link;
use crate::host::Storage;
use crate::play::Playthrough;
use crate::rules::RuleSet;
use crate::store::{
    BACKUP_EXTENSION, Input, LevelFile, ModPackage, Place, PublishedPack, REPLAY_EXTENSION, Received,
    Section, files, is_pack_file,
};
use crate::text::Problem;
use crate::ui::edit::{Editor, Intent};
use crate::ui::input::keys;
use crate::ui::list::List;
use crate::ui::mods::tick;
use crate::ui::pack::{OfferScreen, PackScreen};
use crate::ui::play::Play;
use crate::ui::screen::Navigation;
use crate::ui::widgets;

/// Something that has been dropped or pasted, and that would end or change a game in progress.
pub enum DroppedItem {
    Level(LevelFile),
    /// A pack file, which has not been read yet.
    Pack(PathBuf),
    Mod(Install),
    /// What a link or a page holds, to be played whatever screen is open.
    Received(Received),
}

impl DroppedItem {
    /// Reads a level in any form, a link or a published page.
    fn read(input: &Input) -> Result<Self, Problem> {
        Ok(match input.received().transpose()? {
            Some(Received::Level(file)) => Self::Level(file),
            Some(received) => Self::Received(received),
            None => Self::Level(LevelFile::parse_any(input, RuleSet::Classic, Numbering::default())?),
        })
    }
}

/// Takes this frame's dropped and pasted files. A paste of files is removed, so that no screen reads it as text.
fn take_dropped_files(ctx: &Context) -> Vec<PathBuf> {
    let is_typing = ctx.text_edit_focused();
    ctx.input_mut(|input| {
        let mut files: Vec<_> = input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect();
        input.events.retain(|event| match event {
            Event::Paste(text) if !is_typing => {
                let Some(pasted) = files_named_in(text) else { return true };
                files.extend(pasted);
                false
            }
            _ => true,
        });
        files
    })
}

/// The files in a pasted text, if each of its lines is the path or the URL of one.
fn files_named_in(text: &str) -> Option<Vec<PathBuf>> {
    text.trim().lines().map(|line| file_named(line.trim())).collect()
}

fn file_named(line: &str) -> Option<PathBuf> {
    let path = match url::Url::parse(line) {
        #[cfg(not(target_family = "wasm"))]
        Ok(url) if url.scheme() == "file" => url.to_file_path().ok()?,
        _ => PathBuf::from(line),
    };
    (path.is_absolute() && Storage::exists(&path)).then_some(path)
}

impl App {
    /// Takes the files that have been dropped, pasted or chosen since the last frame.
    pub(super) fn take_files(&mut self, ctx: &Context) -> Vec<PathBuf> {
        if let Some(dialog) = &self.file_dialog {
            ctx.request_repaint_after_secs(0.1);
            if let Some(answer) = dialog.poll() {
                self.chosen_files.extend(answer);
                self.file_dialog = None;
            }
        }
        [take_dropped_files(ctx), std::mem::take(&mut self.chosen_files)].concat()
    }

    /// Opens this frame's `files`, or else its pasted text. Only the pack screen takes more than one file.
    pub(super) fn receive(&mut self, ctx: &Context, mut files: Vec<PathBuf>) -> Option<Navigation> {
        if files.is_empty() {
            return self.receive_text(ctx, keys::pasted(ctx)?);
        }
        if !self.top_is::<PackScreen>() {
            files.truncate(1);
        }
        files.iter().find_map(|path| self.receive_file(ctx, path))
    }

    fn receive_file(&mut self, ctx: &Context, path: &Path) -> Option<Navigation> {
        if files::has_extension(path, BACKUP_EXTENSION) {
            self.transfer = self.transfer.take().or_else(|| Transfer::import_of(&mut self.shell, path));
            return None;
        }
        let arrival = if let Some(package) = ModPackage::read(&self.shell.store, path).transpose() {
            package.map(|package| DroppedItem::Mod(Install::of(&self.shell, package)))
        } else if is_pack_file(path) {
            Ok(DroppedItem::Pack(path.to_owned()))
        } else if files::has_extension(path, REPLAY_EXTENSION) {
            // A game waits under the replay, so there is nothing to ask.
            let replay = Input::read(path).and_then(|input| input.replay());
            return self.shell.report(replay).map(Navigation::Watch);
        } else {
            Input::read(path).and_then(|input| DroppedItem::read(&input))
        };
        let arrival = self.shell.report(arrival)?;
        self.open_or_ask(ctx, arrival)
    }

    fn receive_text(&mut self, ctx: &Context, text: String) -> Option<Navigation> {
        // A text field and the editor have taken the text for themselves.
        if ctx.text_edit_focused() || self.top_is::<Editor>() {
            return None;
        }
        if let Some(pack) = self.screens.last_mut()?.as_a_mut::<PackScreen>() {
            pack.add_links(&mut self.shell, &text);
            return None;
        }
        let is_playing = self.top_is::<Play>();
        if is_playing && !share_link::is_link(&text) {
            return None;
        }
        let is_for_playing = |file: &LevelFile| {
            let is_shared_puzzle = file.bytes.is_none() && !file.level.goals.is_empty();
            is_playing || is_shared_puzzle || matches!(file.place, Place::Received(_))
        };
        match self.shell.report(DroppedItem::read(&Input::pasted(text)))? {
            DroppedItem::Level(file) if !is_for_playing(&file) => {
                Some(Navigation::edit(LevelDocument::open(file)))
            }
            arrival => self.open_or_ask(ctx, arrival),
        }
    }

    /// Opens what now follows `#` in the page's address. Another site can set that, so unlike a paste it never goes
    /// into the editor or a pack.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a browser has an address"))]
    pub(in crate::ui) fn open_fragment(&mut self, ctx: &Context, fragment: &str) {
        if !fragment.is_empty()
            && let Some(received) = self.shell.report(Received::of_fragment(t!("This link"), fragment))
            && let Some(go) = self.open_or_ask(ctx, DroppedItem::Received(received))
        {
            self.go(ctx, go);
        }
    }

    fn open_or_ask(&mut self, ctx: &Context, arrival: DroppedItem) -> Option<Navigation> {
        let closes_screens = !matches!(arrival, DroppedItem::Mod(_));
        if closes_screens && self.screen::<Play>().is_some_and(Play::has_unsaved_script) {
            self.shell.show_error(t!("Save the mod that is open first"));
            return None;
        }
        if self.screens.iter().any(|screen| screen.has_game_to_lose()) {
            self.unconfirmed = Some(arrival);
            return None;
        }
        self.open_arrival(ctx, arrival)
    }

    /// Asks whether an arrival may end or change the game in progress, and opens it if so.
    pub(super) fn confirm_arrival(&mut self, ui: &Ui) -> Option<Navigation> {
        let (title, text, consent) = match self.unconfirmed.as_ref()? {
            DroppedItem::Mod(_) => (
                t!("Add the mod to this game?"),
                t!("The game is scored again under the mod, and a match starts over."),
                t!("Add the mod"),
            ),
            _ => (
                t!("Leave this game?"),
                t!("Opening what you pasted or dropped ends the game that you are playing."),
                t!("Leave and open it"),
            ),
        };
        let answer = widgets::ask(ui, title, text, [(consent, ())])?;
        let arrival = self.unconfirmed.take()?;
        ui.ctx().request_repaint();
        answer.and_then(|()| self.open_arrival(ui.ctx(), arrival))
    }

    fn open_arrival(&mut self, ctx: &Context, arrival: DroppedItem) -> Option<Navigation> {
        match arrival {
            DroppedItem::Level(file) => self.open_level(ctx, file),
            DroppedItem::Pack(path) => {
                // The game's own pack may be the one that is replaced.
                self.close_if::<Play>();
                self.close_if::<OfferScreen>();
                OfferScreen::open(&mut self.shell, &path)
            }
            DroppedItem::Received(Received::Level(file)) => Some(Navigation::Play(file)),
            DroppedItem::Received(Received::Race(replay)) => {
                Some(Navigation::Begin(Box::new(Playthrough::race(&self.shell.records, &replay))))
            }
            DroppedItem::Received(Received::Pack(pack)) => {
                self.close_if::<Play>();
                self.close_if::<List>();
                Some(self.list_published(pack))
            }
            DroppedItem::Mod(install) => {
                self.install = Some(install);
                None
            }
        }
    }

    /// Puts a published pack at the top of the level list, until the window closes. Returns the way there.
    pub(super) fn list_published(&mut self, pack: PublishedPack) -> Navigation {
        self.shell.published = Some(pack);
        self.shell.read_levels();
        Navigation::Browse(Section::Own)
    }

    /// Plays a level, unless a pack or the editor is open to take it. Bare cells always go to the editor.
    fn open_level(&mut self, ctx: &Context, file: LevelFile) -> Option<Navigation> {
        if let Some(pack) = self.screens.last_mut()?.as_a_mut::<PackScreen>() {
            pack.add(&mut self.shell, &[file]);
            return None;
        }
        if let Some(index) = self.screens.iter().rposition(|screen| screen.as_a::<Editor>().is_some()) {
            self.close_above(index);
            ctx.request_repaint();
            return self.screens[index].as_a_mut::<Editor>()?.request(&mut self.shell, Intent::Open(file));
        }
        let can_be_played =
            file.is_more_than_cells() && self.shell.store.scripts_of(&file.level, &file.place).is_ok();
        Some(if can_be_played { Navigation::Play(file) } else { Navigation::edit(LevelDocument::open(file)) })
    }

    /// Goes on with the installation of a dropped mod, and then ticks it on the top screen.
    pub(super) fn show_install(&mut self, ui: &Ui) {
        let Some(install) = &self.install else { return };
        let Some(outcome) = install.show(ui, &mut self.shell) else { return };
        self.install = None;
        ui.ctx().request_repaint();
        let Some(name) = outcome else { return };
        self.shell.shows_mods = true;
        let last = self.screens.len() - 1;
        if let Some(play) = self.screens[last].as_a_mut::<Play>() {
            play.add_mod(&self.shell, &name);
        } else if let Some(editor) = self.screens[last].as_a_mut::<Editor>() {
            editor.amend(|level| tick(level, &name, true));
        } else {
            tick(&mut self.shell.picks, &name, true);
        }
        self.reload_top();
    }
}

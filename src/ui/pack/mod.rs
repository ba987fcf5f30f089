//! The screens on which a pack is made and installed.
//!
//! [`PackScreen`] only joins its parts, and carries out their [`Request`]s on a [`PackDocument`].

mod dialogs;
mod export;
mod generate;
mod level_list;
mod offer;
mod panels;
mod request;
mod row;
mod texts_card;

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui};

use self::dialogs::{Answer, Dialog};
use self::export::Export;
use self::generate::GenerateDialog;
use self::level_list::LevelList;
pub use self::offer::OfferScreen;
use self::request::{Exit, LevelRequest, Request};
use self::texts_card::TextsCard;
use super::device::Device;
use super::input::keys;
use super::paint::Backdrop;
use super::screen::{Navigation, Screen};
use super::shell::Shell;
use super::widgets::file_forms::OpenForm;
use super::widgets::{self, key_bar};
use crate::editor::pack::{Entry, PackDocument, levels_in_share_links};
use crate::editor::{LevelDocument, starter_level};
use crate::store::{LevelFile, ModCatalog, Place};
use crate::text::words::counted;

/// The screen on which a pack is made.
pub struct PackScreen {
    document: PackDocument,
    /// Loads the levels' mods, for the looks of their cells.
    catalog: ModCatalog,
    texts_card: TextsCard,
    list: LevelList,
    dialog: Option<Dialog>,
    /// Whether the user has asked to close the window, which the next frame answers.
    wants_to_quit: bool,
}

impl PackScreen {
    /// Opens the levels in and under `folder`. For an installed pack, it offers to edit a copy.
    pub fn open(shell: &Shell, folder: &Path) -> Self {
        let document = PackDocument::open(&shell.store, folder);
        Self {
            dialog: document.is_installed().then_some(Dialog::Installed),
            document,
            catalog: ModCatalog::new(&shell.store, &Place::Nowhere, Vec::new()),
            texts_card: TextsCard::default(),
            list: LevelList::default(),
            wants_to_quit: false,
        }
    }

    /// Adds copies of these levels at the end. Returns whether all were added.
    pub fn add(&mut self, shell: &mut Shell, files: &[LevelFile]) -> bool {
        let is_added = self.add_quietly(shell, files);
        if is_added {
            shell.show_notice(t!("Added %{count}", count = counted(files.len(), "level")));
        }
        is_added
    }

    fn add_quietly(&mut self, shell: &mut Shell, files: &[LevelFile]) -> bool {
        let added = shell.report(self.document.add(files));
        self.select(usize::MAX);
        added.is_some()
    }

    /// Adds a level for each share link in `text`. Returns false if the levels could not be written.
    pub fn add_links(&mut self, shell: &mut Shell, text: &str) -> bool {
        let mut files = Vec::new();
        let mut problems = Vec::new();
        for level in levels_in_share_links(text) {
            match level {
                Ok(file) => files.push(file),
                Err(problem) => problems.push(problem),
            }
        }
        if !files.is_empty() && !self.add(shell, &files) {
            return false;
        }
        if let Some(first) = problems.first() {
            let count = counted(files.len(), "level");
            shell.show_error(t!(
                "Added %{count}, and left out %{bad}. %{first}",
                count,
                bad = problems.len(),
                first
            ));
        } else if files.is_empty() {
            shell.show_error(t!("There is no link in that text"));
        }
        true
    }

    /// Selects the level at `index`, or the last one if there are fewer, and scrolls to it.
    fn select(&mut self, index: usize) {
        self.list.select(index, self.document.entries.len());
    }

    fn selected_entry(&self) -> Option<&Entry> {
        self.document.entries.get(self.list.selected())
    }

    fn selected_file(&self) -> Option<&LevelFile> {
        self.selected_entry()?.file.as_ref().ok()
    }

    fn handle_request(&mut self, request: Request, shell: &mut Shell) -> Option<Navigation> {
        self.texts_card.save_now(shell, &mut self.document);
        match request {
            Request::Exit(exit) if self.document.texts.is_unsaved() => {
                self.dialog = Some(Dialog::Unsaved(exit))
            }
            Request::Exit(exit) => return Some(exit.go()),
            Request::Select(index) => self.select(index),
            Request::Level(request) => return self.handle_level_request(request, shell),
            Request::NewLevel => {
                if self.add_quietly(shell, &[LevelFile::unsaved(starter_level())]) {
                    return self.handle_level_request(LevelRequest::Edit, shell);
                }
            }
            Request::CopyLevel => self.dialog = Some(Dialog::CopyLevel(OpenForm::new(&shell.store))),
            Request::Generate => {
                self.dialog = GenerateDialog::new(shell, self.selected_file()).map(Dialog::Generate);
            }
            Request::AddShareLinks => self.dialog = Some(Dialog::ShareLinks(String::new())),
            Request::Sort => {
                shell.report(self.document.sort_by_difficulty());
            }
            Request::OpenFolder => shell.open_folder(&self.document.pack.folder),
            Request::PlayThrough => {
                self.select(0);
                return self.handle_level_request(LevelRequest::Play, shell);
            }
            Request::Sheet => self.dialog = Some(Dialog::Export(Export::sheet(shell, &self.document))),
            Request::Publish => self.dialog = Export::page(shell, &mut self.document).map(Dialog::Export),
            Request::Export => self.dialog = Some(Dialog::Export(Export::pack_file(&mut self.document))),
        }
        None
    }

    fn handle_level_request(&mut self, request: LevelRequest, shell: &mut Shell) -> Option<Navigation> {
        let index = self.list.selected();
        let entry = self.selected_entry()?;
        match request {
            LevelRequest::Play => {
                let file = shell.report(entry.file.clone())?;
                // A game finds the level that follows it in the shell's list.
                shell.read_levels();
                return Some(Navigation::Play(file.translated()));
            }
            LevelRequest::Edit => match &entry.file {
                Ok(file) => return Some(Navigation::edit(LevelDocument::open(file.clone()))),
                Err(_) => shell.open(&self.document.pack.folder.join(&entry.path)),
            },
            LevelRequest::Rename => self.dialog = Some(Dialog::Rename { title: entry.name(), is_new: true }),
            LevelRequest::Remove => self.dialog = Some(Dialog::Remove { name: entry.name() }),
            LevelRequest::Mend => shell.report(self.document.mend(index))?,
            LevelRequest::Duplicate => {
                shell.report(self.document.duplicate(index))?;
                self.select(index + 1);
            }
            LevelRequest::MoveTo(to) => {
                shell.report(self.document.move_level(index, to))?;
                self.select(to);
            }
        }
        None
    }

    /// Shows the open dialog, and acts on its answer. If what was typed in it cannot be saved, it stays open.
    fn show_dialog(&mut self, ui: &Ui, shell: &mut Shell) -> Option<Navigation> {
        let answer = self.dialog.as_mut()?.show(ui, shell, &mut self.document, &self.catalog)?;
        ui.ctx().request_repaint();
        let index = self.list.selected();
        let mut is_done = true;
        match answer {
            Answer::Close => {}
            Answer::Rename(title) => is_done = shell.report(self.document.rename(index, &title)).is_some(),
            Answer::Remove => {
                if let Some(path) = shell.report(self.document.remove(index)) {
                    shell.show_notice(t!("Moved to %{path}", path = path.display()));
                }
                self.select(index);
            }
            Answer::AddCopy(file) => is_done = self.add(shell, &[file]),
            Answer::AddShareLinks(text) => is_done = self.add_links(shell, &text),
            Answer::AddGenerated { files, is_closed } => {
                self.add_quietly(shell, &files);
                is_done = is_closed;
            }
            Answer::EditOwnCopy => match self.document.make_own_copy() {
                Ok(copy) => self.document = copy,
                Err(problem) => {
                    shell.show_error(problem);
                    is_done = false;
                }
            },
            Answer::DiscardAndExit(exit) => {
                self.document.texts.discard();
                return Some(exit.go());
            }
        }
        if is_done {
            self.dialog = None;
        }
        None
    }

    fn show_panels(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Request> {
        let mut request = panels::top_bar(ui, &self.document, shell.has_keys);
        key_bar::bar(ui, &request::hints());
        widgets::side_panel(ui, Panel::left("pack"), [250.0, 0.24, 340.0], |ui| {
            self.texts_card.show(ui, &mut self.document);
            request = panels::tools(ui, &self.document).or(request);
        });
        let left = if Device::of(ui.ctx()).is_upright { 8 } else { 0 };
        let frame = Frame::new().inner_margin(Margin { left, right: 8, top: 4, bottom: 0 });
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            request = self.list.show(ui, &self.document.entries, &self.catalog).or(request);
        });
        request
    }
}

impl Screen for PackScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let ctx = &ui.ctx().clone();
        if std::mem::take(&mut self.wants_to_quit) {
            ctx.request_repaint();
            if let Some(go) = self.handle_request(Request::Exit(Exit::Quit), shell) {
                return Some(go);
            }
        }
        if self.document.poll() {
            ctx.request_repaint_after_secs(0.1);
        }
        let mut go = None;
        if shell.has_keys && self.dialog.is_none() {
            go = keys::presses(ctx).find_map(|stroke| {
                let request = request::for_key(stroke, self.list.selected())?;
                self.handle_request(request, shell)
            });
        }
        let request = self.show_panels(ui, shell);
        go = self.show_dialog(ui, shell).or(go);
        if let Some(request) = request {
            ctx.request_repaint();
            go = self.handle_request(request, shell).or(go);
        }
        self.texts_card.autosave(ctx, shell, &mut self.document);
        go
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Create
    }

    fn folders(&self, _: &Shell) -> Vec<PathBuf> {
        let pack = &self.document.pack;
        let subfolders = pack.levels.iter().filter_map(|path| path.parent());
        let mut folders: Vec<PathBuf> = subfolders.map(|subfolder| pack.folder.join(subfolder)).collect();
        folders.push(pack.folder.clone());
        folders.dedup();
        folders
    }

    fn reload(&mut self, shell: &mut Shell) {
        let selected_path = self.selected_entry().map(|entry| entry.path.clone());
        self.document.reload();
        self.catalog.refresh(&shell.store);
        let pack = &self.document.pack;
        let still_selected = pack.levels.iter().position(|path| Some(path) == selected_path.as_ref());
        if still_selected.is_none() {
            self.dialog.take_if(|dialog| dialog.is_about_selected_level());
        }
        let last_opened = shell.last_opened.take();
        match pack.levels.iter().position(|path| Some(pack.place_of(path)) == last_opened) {
            Some(index) => self.select(index),
            None => {
                self.list.select_in_place(still_selected.unwrap_or(self.list.selected()), pack.levels.len())
            }
        }
    }

    fn while_covered(&mut self, ctx: &Context, shell: &mut Shell) {
        self.document.pause();
        self.texts_card.autosave(ctx, shell, &mut self.document);
    }

    fn has_unsaved_work(&self) -> bool {
        self.document.texts.is_unsaved()
    }

    fn ask_before_quitting(&mut self, _: &mut Shell) {
        self.wants_to_quit = true;
    }

    fn leave(&mut self, shell: &mut Shell) {
        self.texts_card.save_now(shell, &mut self.document);
        shell.last_opened = self.selected_file().map(|file| file.place.clone());
    }
}

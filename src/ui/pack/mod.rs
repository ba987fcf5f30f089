//! The screen on which a pack is made. What a change does is up to [`PackDraft`].

mod dialogs;
mod export;
mod offer;
mod rows;

use std::path::{Path, PathBuf};

use egui::{Button, CentralPanel, Context, Frame, Key, Margin, Panel, TextEdit, Ui, vec2};

use self::dialogs::Dialog;
use self::export::Export;
pub use self::offer::OfferScreen;
use super::file_forms::OpenForm;
use super::keys::{self, Stroke};
use super::paint::Backdrop;
use super::screen::{Go, Screen};
use super::shell::Shell;
use super::{theme, widgets};
use crate::editor::Document;
use crate::editor::pack::PackDraft;
use crate::store::{LevelFile, ModCatalog, Place};
use crate::text::words::counted;

/// What the keys and the buttons ask for. Those about one level mean the selected one.
#[derive(Clone, Copy)]
enum Request {
    Play,
    Edit,
    Rename,
    Duplicate,
    Remove,
    Mend,
    MoveTo(usize),
    Sort,
    NewLevel,
    CopyLevel,
    Generate,
    Links,
    PlayThrough,
    Sheet,
    Export,
    Back,
}

pub struct PackScreen {
    draft: PackDraft,
    /// For the looks of the mods' cells.
    catalog: ModCatalog,
    selected: usize,
    /// Whether to scroll to the selected level.
    reveals: bool,
    is_dragging: bool,
    dialog: Option<Dialog>,
}

impl PackScreen {
    pub fn open(shell: &Shell, folder: &Path) -> Self {
        let (draft, catalog) = (
            PackDraft::open(&shell.store, folder),
            ModCatalog::new(&shell.store, &Place::Nowhere, Vec::new()),
        );
        Self { draft, catalog, selected: 0, reveals: false, is_dragging: false, dialog: None }
    }

    /// Copies of these go at the end.
    pub fn add(&mut self, shell: &mut Shell, files: &[LevelFile]) {
        if shell.report(self.draft.add(files)).is_some() {
            shell.tell(t!("Added %{count}", count = counted(files.len(), "level")));
        }
        self.select(usize::MAX);
    }

    fn select(&mut self, index: usize) {
        (self.selected, self.reveals) = (index.min(self.draft.entries.len().saturating_sub(1)), true);
    }

    fn selected_file(&self) -> Option<&LevelFile> {
        self.draft.entries.get(self.selected)?.file.as_ref().ok()
    }

    fn request_of(&mut self, Stroke { key, modifiers, repeat, .. }: Stroke) -> Option<Request> {
        let step = match key {
            Key::ArrowUp => Some(self.selected.saturating_sub(1)),
            Key::ArrowDown => Some(self.selected + 1),
            Key::Home => Some(0),
            Key::End => Some(usize::MAX),
            _ => None,
        };
        Some(match (step, key) {
            (Some(to), _) if modifiers.shift => Request::MoveTo(to),
            (Some(to), _) => {
                self.select(to);
                return None;
            }
            _ if repeat || modifiers.command => return None,
            (_, Key::Enter) => Request::Play,
            (_, Key::E) => Request::Edit,
            (_, Key::F2) => Request::Rename,
            (_, Key::D) => Request::Duplicate,
            (_, Key::Delete) => Request::Remove,
            (_, Key::N) => Request::NewLevel,
            _ => return None,
        })
    }

    fn top_bar(&self, ui: &mut Ui, shell: &Shell) -> Option<Request> {
        let (mut request, has_levels) = (None, !self.draft.entries.is_empty());
        let is_leaving = widgets::title_bar(ui, shell.has_keys, &self.draft.pack.title(), |ui| {
            ui.add_enabled_ui(has_levels, |ui| {
                request = widgets::primary(ui, t!("Export")).clicked().then_some(Request::Export);
                for (name, offered) in
                    [(t!("Sheet to print"), Request::Sheet), (t!("Play through"), Request::PlayThrough)]
                {
                    request = ui.button(name).clicked().then_some(offered).or(request);
                }
            });
        });
        request.or(is_leaving.then_some(Request::Back))
    }

    fn texts(&mut self, ui: &mut Ui) {
        let info = &mut self.draft.info;
        widgets::card(ui, t!("Pack"), |ui| {
            let styled = |edit: TextEdit<'_>, ui: &mut Ui| {
                ui.add(edit.margin(vec2(6.0, 4.0)).desired_width(f32::INFINITY))
            };
            for (name, text) in [
                (t!("Title"), &mut info.title),
                (t!("Author"), &mut info.author),
                (t!("Version"), &mut info.version),
            ] {
                widgets::field(ui, name, |ui| styled(TextEdit::singleline(text), ui));
            }
            let about = TextEdit::multiline(&mut info.description)
                .desired_rows(2)
                .hint_text(egui::RichText::new(t!("Description")).italics());
            styled(about, ui).accessible_name(t!("Description"));
        });
        let pack = &self.draft.pack;
        for problem in pack.problem.iter().chain(&pack.warnings).take(5) {
            widgets::alarm(ui, |ui| widgets::note(ui, super::mods::brief(problem), theme::TEXT));
        }
    }

    fn tools(&self, ui: &mut Ui, shell: &mut Shell) -> Option<Request> {
        let mut request = None;
        widgets::card(ui, t!("Add"), |ui| {
            let ways = [
                (t!("New level"), Request::NewLevel),
                (t!("Copy of a level"), Request::CopyLevel),
                (t!("Generated puzzles"), Request::Generate),
                (t!("List of links"), Request::Links),
            ];
            ui.vertical_centered_justified(|ui| {
                for (name, offered) in ways {
                    request = ui.button(name).clicked().then_some(offered).or(request);
                }
            });
        });
        ui.vertical_centered_justified(|ui| {
            let can_sort = self.draft.entries.len() > 1 && !self.draft.is_busy();
            let sort = ui.add_enabled(can_sort, Button::new(t!("Sort by difficulty")));
            request = sort.clicked().then_some(Request::Sort).or(request);
            if ui.button(t!("Open its folder")).clicked() {
                shell.open_folder(&self.draft.pack.folder);
            }
        });
        request
    }

    fn obey(&mut self, request: Request, shell: &mut Shell) -> Option<Go> {
        shell.report(self.draft.save_texts());
        match request {
            Request::Back => return Some(Go::Back),
            Request::NewLevel => return self.new_level(shell),
            Request::CopyLevel => self.dialog = Some(Dialog::Copy(OpenForm::new(&shell.store))),
            Request::Generate => self.dialog = self.generator(shell),
            Request::Links => self.dialog = Some(Dialog::Links(String::new())),
            Request::Export => self.dialog = Some(Dialog::Export(Export::checking(&mut self.draft))),
            Request::Sheet => self.dialog = Some(Dialog::Export(Export::sheet(shell, &self.draft))),
            Request::Sort => drop(shell.report(self.draft.sort_by_difficulty())),
            Request::PlayThrough => {
                self.select(0);
                return self.obey_for_level(Request::Play, shell);
            }
            _ => return self.obey_for_level(request, shell),
        }
        None
    }

    fn obey_for_level(&mut self, request: Request, shell: &mut Shell) -> Option<Go> {
        let (index, entry) = (self.selected, self.draft.entries.get(self.selected)?);
        match request {
            Request::Play => {
                let file = shell.report(entry.file.clone())?;
                // That is where a game looks for the level that follows it.
                shell.read_levels();
                return Some(Go::Play(file.translated()));
            }
            Request::Edit => match &entry.file {
                Ok(file) => return Some(Go::edit(Document::open(file.clone()))),
                Err(_) => shell.open(&self.draft.pack.folder.join(&entry.path)),
            },
            Request::Rename => self.dialog = Some(Dialog::Rename { title: entry.name(), is_new: true }),
            Request::Remove => self.dialog = Some(Dialog::Remove),
            Request::Mend => shell.report(self.draft.mend(index))?,
            Request::Duplicate => {
                shell.report(self.draft.duplicate(index)).map(|()| self.select(index + 1))?
            }
            Request::MoveTo(to) => {
                self.select(to);
                shell.report(self.draft.move_level(index, self.selected))?;
            }
            _ => {}
        }
        None
    }

    fn new_level(&mut self, shell: &mut Shell) -> Option<Go> {
        let blank = LevelFile::unsaved(Document::blank().saved_level().clone());
        shell.report(self.draft.add(&[blank]))?;
        self.select(usize::MAX);
        self.obey_for_level(Request::Edit, shell)
    }
}

impl Screen for PackScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        if self.draft.poll() {
            ctx.request_repaint_after_secs(0.1);
        }
        let mut request = keys::presses(ctx).filter(|_| shell.has_keys).find_map(|it| self.request_of(it));
        request = self.top_bar(ui, shell).or(request);
        let hints = [
            ("Up Down", t!("Choose")),
            ("Shift Up Down", t!("Reorder")),
            ("Enter", t!("Play")),
            ("E", t!("Edit")),
            ("F2", t!("Rename")),
            ("D", t!("Duplicate")),
            ("Del", t!("Remove")),
            ("N", t!("New level")),
            ("Ctrl+V", t!("Paste links")),
        ];
        keys::bar(ui, &hints);
        widgets::side(ui, Panel::left("pack"), [250.0, 0.24, 340.0], |ui| {
            self.texts(ui);
            request = self.tools(ui, shell).or(request);
        });
        let frame = Frame::new().inner_margin(Margin { left: 0, right: 8, top: 4, bottom: 0 });
        CentralPanel::no_frame().frame(frame).show(ui, |ui| request = self.rows(ui).or(request));
        self.show_dialog(ui, shell);
        if !ctx.text_edit_focused() {
            shell.report(self.draft.save_texts());
        }
        self.obey(request.inspect(|_| ctx.request_repaint())?, shell)
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Create
    }

    fn folders(&self, _: &Shell) -> Vec<PathBuf> {
        let pack = &self.draft.pack;
        let mut folders: Vec<_> = pack.levels.iter().filter_map(|path| path.parent()).collect();
        folders.dedup();
        folders.into_iter().map(|folder| pack.folder.join(folder)).chain([pack.folder.clone()]).collect()
    }

    fn reload(&mut self, shell: &mut Shell) {
        let selected = self.draft.entries.get(self.selected).map(|entry| entry.path.clone());
        self.draft.reload();
        self.catalog.refresh(&shell.store);
        let pack = &self.draft.pack;
        let opened = shell.last_opened.take();
        let opened = pack.levels.iter().position(|path| Some(pack.place_of(path)) == opened);
        let kept = pack.levels.iter().position(|path| Some(path) == selected.as_ref());
        if kept.is_none() {
            // They would be about another level now.
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Rename { .. } | Dialog::Remove));
        }
        self.select(opened.or(kept).unwrap_or(self.selected));
        self.reveals = opened.is_some();
    }

    fn wait(&mut self, _: &Context, _: &mut Shell) {
        self.draft.pause();
    }

    fn leave(&mut self, shell: &mut Shell) {
        shell.report(self.draft.save_texts());
        shell.last_opened = self.selected_file().map(|file| file.place.clone());
    }
}

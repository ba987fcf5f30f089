//! The editor's screen. What an edit does is up to [`Document`].

mod canvas;
mod cell_data;
mod chain;
mod dialogs;
mod files;
mod form;
mod generate;
mod goals;
mod keyboard;
mod neighbors;
mod palette;
mod queue;
mod screen;
mod select;
mod share;
mod side;
mod solutions;
mod tools;

use std::sync::Arc;

use egui::{Button, CentralPanel, Context, Panel, Ui};

use self::dialogs::Dialog;
pub use self::files::Intent;
pub use self::generate::GenerateForm;
use self::neighbors::Neighbors;
use self::palette::Tool;
pub use self::palette::swatch;
use self::select::Drag;
use self::solutions::Watching;
use super::autosave::Autosave;
use super::screen::Go;
use super::shell::Shell;
use super::{keys, theme, widgets};
use crate::ai::solver::Edit;
use crate::editor::{Analysis, Clip, Document, Preview, Selection};
use crate::formats::array::Numbering;
use crate::mods::game::GameConfig;
use crate::rules::level::Level;
use crate::rules::{Cell, Pos};
use crate::store::{DraftSlot, LevelDraft, LevelFile, ModCatalog, Place};

pub struct Editor {
    pub(super) document: Document,
    catalog: ModCatalog,
    preview: Option<Preview>,
    analysis: Option<Analysis>,
    analysis_began: f64,
    watching: Option<Watching>,
    /// The offered edit that the pointer is on.
    pointed_at: Option<Edit>,
    /// The board that the tools, the queue and the chain are about.
    board: usize,
    brush: Cell,
    tool: Tool,
    selection: Option<Selection>,
    drag: Option<Drag>,
    /// The last selection that was copied, with the text that stands for it on the clipboard.
    clip: Option<(String, Clip)>,
    /// The square of [`Self::board`] which the pointer is on.
    hovered: Option<Pos>,
    neighbors: Neighbors,
    /// The board and the square that a drag last painted.
    stroke: Option<(usize, Pos)>,
    /// The link of the chain that is shown in place of the board. One past the last is the end.
    link: Option<usize>,
    numbering: Numbering,
    dialog: Option<Dialog>,
    autosave: Autosave<LevelDraft, Arc<Level>>,
    /// Whether the level's file is to be looked at again, once no dialog is open.
    may_be_stale: bool,
    /// The field that had the keyboard in the last frame.
    typing_in: Option<egui::Id>,
    /// It names the side panels, so that they do not start where another level's were scrolled to.
    first_frame: Option<u64>,
}

impl Editor {
    pub fn new(shell: &Shell, document: Document) -> Self {
        let document = document.apart_from_installed(&shell.store);
        Self {
            neighbors: Neighbors::of(document.place()),
            catalog: ModCatalog::new(&shell.store, document.place(), Vec::new()),
            document,
            preview: None,
            analysis: None,
            analysis_began: 0.0,
            watching: None,
            pointed_at: None,
            board: 0,
            brush: Cell::GREEN,
            tool: Tool::default(),
            selection: None,
            drag: None,
            clip: None,
            hovered: None,
            stroke: None,
            link: None,
            numbering: Numbering::default(),
            dialog: None,
            autosave: Autosave::new(None),
            may_be_stale: true,
            typing_in: None,
            first_frame: None,
        }
    }

    pub fn restored(shell: &Shell, document: Document, slot: DraftSlot<LevelDraft>) -> Self {
        Self { autosave: Autosave::new(Some(slot)), ..Self::new(shell, document) }
    }

    pub fn place(&self) -> &Place {
        self.document.place()
    }

    pub fn catalog(&self) -> &ModCatalog {
        &self.catalog
    }

    pub fn is_dirty(&self) -> bool {
        self.document.is_dirty()
    }

    /// The draft, for a play-test.
    pub fn as_file(&self) -> LevelFile {
        LevelFile { place: self.place().clone(), ..LevelFile::unsaved(Level::clone(self.document.level())) }
    }

    /// Makes a change that has come from another screen.
    pub fn amend(&mut self, change: impl FnOnce(&mut Level)) {
        self.document.end_gesture();
        self.document.edit(change);
        self.document.end_gesture();
    }

    pub fn reload(&mut self, shell: &Shell) {
        self.catalog.refresh(&shell.store);
        (self.may_be_stale, self.neighbors) = (true, Neighbors::of(self.place()));
    }

    pub fn autosave(&mut self, ctx: &Context, shell: &mut Shell) {
        self.autosave.update(ctx, shell, self.document.unsaved(), || self.document.draft());
    }

    pub fn autosave_now(&mut self, shell: &mut Shell) {
        self.autosave.write_now(shell, self.document.unsaved(), || self.document.draft());
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        let before = self.document.level().clone();
        self.follow_file(shell);
        self.separate_gestures(ctx);
        let mut go = self.take_keys(ctx, shell);
        go = self.top_bar(ui, shell).or(go);
        self.catch_up(ctx, shell);
        keys::bar(ui, &self.hints());
        let first_frame = *self.first_frame.get_or_insert(ctx.cumulative_frame_nr());
        widgets::side(
            ui,
            Panel::left(egui::Id::unique(("edit left", first_frame))),
            [222.0, 0.195, 280.0],
            |ui| {
                self.palette(ui);
                self.selection_card(ui);
                self.tools(ui);
                self.chain_card(ui);
            },
        );
        go = self.right_side(ui, shell, first_frame).or(go);
        self.catch_up_brush();
        self.catch_up_selection();
        self.queue_panel(ui);
        self.verdict_bar(ui);
        CentralPanel::no_frame().show(ui, |ui| self.canvas(ui));
        go = self.show_dialog(ui, shell).or(go);
        if before != *self.document.level() {
            ctx.request_repaint();
        }
        go
    }

    /// A drag, or typing in one field, is one step of the history.
    fn separate_gestures(&mut self, ctx: &Context) {
        let typing_in = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let (pressed, held) = ctx.input(|input| {
            (input.pointer.any_pressed(), input.pointer.any_down() || input.pointer.any_released())
        });
        let same_field =
            std::mem::replace(&mut self.typing_in, typing_in) == typing_in && typing_in.is_some();
        if pressed || !held && !same_field {
            self.document.end_gesture();
        }
    }

    /// Brings all that follows from the level up to date with it.
    fn catch_up(&mut self, ctx: &Context, shell: &Shell) {
        if self.catalog.place() != self.place() {
            self.catalog = ModCatalog::new(&shell.store, self.place(), Vec::new());
            self.neighbors = Neighbors::of(self.place());
        }
        let level = self.document.level().clone();
        self.catalog.carry(&shell.store, &level);
        self.catalog.poll();
        self.board = self.board.min(level.boards.len() - 1);
        (self.document.from_mods, self.document.parts) =
            (self.catalog.settings(&level), self.catalog.parts(&level));
        self.catch_up_brush();
        let config = GameConfig {
            board: self.board,
            seed: level.seed.clone(),
            scripts: self.catalog.scripts(&level),
            level,
        };
        if self.preview.as_ref().is_none_or(|preview| preview.config != config) {
            if self.analysis.as_ref().is_none_or(|analysis| !analysis.is_of(&config)) {
                // The old search stops before the new one starts.
                (self.analysis, self.watching) = (None, None);
                (self.analysis, self.analysis_began) =
                    (Analysis::start(&config), ctx.input(|input| input.time));
            }
            (self.preview, self.link) =
                (Some(Preview::new(config, self.document.settings(self.board).width)), None);
        }
        self.pointed_at = None;
        if self.preview.as_mut().is_some_and(Preview::poll) {
            ctx.request_repaint();
        }
        if self.analysis.as_mut().is_some_and(Analysis::poll) {
            // Most verdicts come within a frame or two. A long search is looked at less often.
            let age = ctx.input(|input| input.time) - self.analysis_began;
            ctx.request_repaint_after_secs((age as f32 / 4.0).min(0.2));
        }
    }

    /// A brush of another family must never touch the board.
    fn catch_up_brush(&mut self) {
        let cells = self.document.content(self.board).all_cells();
        self.brush = if cells.contains(&self.brush) { self.brush } else { cells[1] };
    }

    fn top_bar(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let mut go = None;
        widgets::top_bar(ui, |ui| {
            for (name, intent) in
                [(t!("Back"), Intent::Leave), (t!("New"), Intent::New), (t!("Open"), Intent::Choose)]
            {
                if ui.button(name).clicked() {
                    go = self.request(shell, intent);
                }
            }
            if ui.button(t!("Save")).clicked() {
                go = self.save(shell, None);
            }
            if ui.button(t!("Save as")).clicked() {
                self.save_as(shell, None);
            }
            self.share_menu(ui, shell);
            if ui.add_enabled(self.document.can_undo(), Button::new(t!("Undo"))).clicked() {
                self.document.undo();
            }
            if ui.add_enabled(self.document.can_redo(), Button::new(t!("Redo"))).clicked() {
                self.document.redo();
            }
            ui.add_space(8.0);
            widgets::split(
                ui,
                |ui| self.file_name(ui),
                |ui| {
                    if widgets::primary(ui, t!("Play-test")).clicked() {
                        go = Some(Go::PlayTest);
                    }
                },
            );
        });
        go
    }

    fn file_name(&self, ui: &mut Ui) {
        let path = self.place().path();
        let name = path
            .and_then(|path| path.file_name())
            .map_or(t!("New file").into(), |name| name.to_string_lossy());
        let (state, color) =
            if self.is_dirty() { (t!(" · unsaved"), theme::WARN) } else { ("", theme::DIM) };
        let label = ui.colored_label(color, format!("{name}{state}"));
        if let Some(path) = path {
            label.on_hover_text(path.display().to_string());
        }
    }
}

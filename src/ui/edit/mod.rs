//! The editor's screen. What an edit does is up to [`Document`].

mod autosave;
mod canvas;
mod cell_data;
mod chain;
mod dialogs;
mod files;
mod form;
mod generate;
mod goals;
mod queue;
mod screen;
mod share;
mod solutions;
pub(super) mod tools;

use std::sync::Arc;

use egui::{Button, CentralPanel, Context, Key, Panel, Ui};

pub use self::autosave::Autosave;
use self::dialogs::Dialog;
pub use self::files::Intent;
pub use self::generate::GenerateForm;
use self::solutions::Watching;
use super::keys::{self, Stroke};
use super::mods::ModsPanel;
use super::screen::Go;
use super::shell::Shell;
use super::{theme, widgets};
use crate::editor::{Analysis, Document, Preview};
use crate::format::array::Numbering;
use crate::format::level::Level;
use crate::game::GameConfig;
use crate::puzzle::Edit;
use crate::rules::{Cell, Mode, Pos};
use crate::store::{DraftSlot, LevelDraft, LevelFile, ModCatalog, Place};
use crate::words::plain;

fn hints() -> [(&'static str, &'static str); 9] {
    [
        ("0-9", t!("Brush")),
        ("Right-click", t!("Erase")),
        ("Left Up Down Right", t!("Shift")),
        ("M", t!("Mirror")),
        ("G", t!("Settle")),
        (", .", t!("Step the chain")),
        ("Ctrl+V", t!("Paste a link or array")),
        ("Ctrl+S", t!("Save")),
        ("F5", t!("Play-test")),
    ]
}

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
        Self {
            catalog: ModCatalog::new(&shell.store, document.place(), Vec::new()),
            document,
            preview: None,
            analysis: None,
            analysis_began: 0.0,
            watching: None,
            pointed_at: None,
            board: 0,
            brush: Cell::GREEN,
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
        self.may_be_stale = true;
    }

    pub fn autosave(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.autosave.is_due(ctx, self.document.unsaved()) {
            self.autosave_now(shell);
        }
    }

    pub fn autosave_now(&mut self, shell: &mut Shell) {
        self.autosave.write(shell, self.document.unsaved(), || self.document.draft());
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        let before = self.document.level().clone();
        self.follow_file(shell);
        self.separate_gestures(ctx);
        let mut go = self.take_keys(ctx, shell);
        go = self.top_bar(ui, shell).or(go);
        self.catch_up(ctx, shell);
        keys::bar(ui, &hints());
        let first_frame = *self.first_frame.get_or_insert(ctx.cumulative_frame_nr());
        widgets::side(
            ui,
            Panel::left(egui::Id::unique(("edit left", first_frame))),
            [222.0, 0.195, 280.0],
            |ui| {
                self.palette(ui);
                self.tools(ui);
                self.chain_card(ui);
            },
        );
        widgets::side(
            ui,
            Panel::right(egui::Id::unique(("edit right", first_frame))),
            [256.0, 0.245, 380.0],
            |ui| {
                go = self.level_panel(ui, shell).or(go.take());
            },
        );
        self.catch_up_brush();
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

    fn take_keys(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Go> {
        if self.dialog.is_some() {
            return None;
        }
        if !ctx.text_edit_focused() {
            self.take_clipboard(ctx, shell);
        }
        keys::presses(ctx).find_map(|stroke| match (stroke.key, stroke.modifiers.command) {
            (Key::F5, _) if !stroke.repeat => Some(Go::PlayTest),
            (Key::S, true) if stroke.modifiers.shift => {
                self.save_as(shell, None);
                None
            }
            (Key::S, true) => self.save(shell, None),
            (Key::O, true) => self.request(shell, Intent::Choose),
            (Key::N, true) => self.request(shell, Intent::New),
            _ if !shell.has_keys => None,
            (Key::Escape, _)
                if !stroke.repeat && self.link.take().is_none() && self.watching.take().is_none() =>
            {
                self.request(shell, Intent::Leave)
            }
            _ => {
                self.edit_by_key(stroke);
                None
            }
        })
    }

    fn edit_by_key(&mut self, Stroke { key, modifiers, .. }: Stroke) {
        // An undo earlier in this frame may have taken the board away.
        let (board, document) = (self.board.min(self.document.level().boards.len() - 1), &mut self.document);
        match (key, modifiers.command) {
            (Key::Z, true) if !modifiers.shift => document.undo(),
            (Key::Z | Key::Y, true) => document.redo(),
            (_, true) => return,
            (Key::ArrowLeft, _) => document.shift(board, -1, 0),
            (Key::ArrowRight, _) => document.shift(board, 1, 0),
            (Key::ArrowUp, _) => document.shift(board, 0, 1),
            (Key::ArrowDown, _) => document.shift(board, 0, -1),
            (Key::M, _) => document.mirror(board),
            (Key::G, _) => document.settle(board),
            (Key::Delete, _) => document.clear(board),
            (Key::Num9, _) => {
                let own = document.content(board).cells.into_iter().map(|(cell, _)| cell).collect::<Vec<_>>();
                let next = own.iter().skip_while(|&&cell| cell != self.brush).nth(1).or(own.first());
                return self.brush = next.copied().unwrap_or(self.brush);
            }
            (Key::Comma, _) => return self.step_chain(-1),
            (Key::Period, _) => return self.step_chain(1),
            _ => {
                return self.brush = key
                    .name()
                    .parse()
                    .ok()
                    .and_then(|number| document.level().rules_of(board).facts().cell(number))
                    .unwrap_or(self.brush);
            }
        }
        self.document.end_gesture();
    }

    fn level_panel(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let before = self.document.level().clone();
        let mut level = Level::clone(&before);
        self.problems(ui);
        let rules = form::about(ui, &mut level, self.board);
        let is_versus = before.mode() == Mode::Versus && level.mode() == Mode::Versus;
        let handicap =
            is_versus.then(|| form::versus(ui, &mut level, self.board, &self.document.settings(self.board)));
        widgets::card(ui, t!("Goal"), |ui| {
            goals::show(
                ui,
                &mut level.goals,
                before.rules_of(self.board).facts(),
                &self.document.content(self.board),
            );
            self.solution(ui, &mut level);
        });
        self.solutions_card(ui);
        let settings = form::more(ui, &mut level, &self.document.settings(self.board));
        let faults = self.preview.as_ref().map(Preview::faults).unwrap_or_default();
        let request = ModsPanel {
            shell,
            catalog: &mut self.catalog,
            level: &mut level,
            faults: &faults,
            is_draft: true,
        }
        .show(ui);
        if request.is_some() {
            (self.preview, self.analysis) = (None, None);
            ui.ctx().request_repaint();
        }
        for name in self.document.level().mods.iter().filter(|name| !level.has_mod(name)).collect::<Vec<_>>()
        {
            level.options.retain(|other, _| plain(other) != plain(name));
        }
        // An option that has been moved and moved back is still written out.
        if level != *before && self.catalog.mods_agree(&level, self.document.saved_level()) {
            level.options.clone_from(&self.document.saved_level().options);
        }
        if level != *before {
            self.document.edit_with_mods(self.catalog.settings(&level), |draft| *draft = level);
        }
        if rules != before.rules_of(self.board) {
            self.document.set_rules(self.board, rules);
        }
        if let Some((setting, value)) = settings.or(handicap.flatten()) {
            self.document.set_setting(self.board, setting, value);
        }
        request?.workshop()
    }
}

//! The screen on which a level is edited.
//!
//! [`Editor`] only joins the parts. Each part owns its state, and asks for anything beyond it with a [`Request`].

mod board_card;
mod board_paint;
mod canvas;
mod cell_data;
mod chain_card;
mod checks;
mod clipboard;
mod file_dialogs;
mod files;
mod form;
mod generate;
mod gestures;
mod goals;
mod keyboard;
mod neighbors;
mod palette;
mod queue;
mod request;
mod right_side;
mod selector;
mod share;
mod solutions;
mod tool_dialog;
mod toolbox;
mod top_bar;
mod verdict_bar;
mod view;

use std::mem::take;
use std::path::PathBuf;

use egui::{CentralPanel, Context, Id, Panel, Ui};

use self::board_paint::BoardPicture;
use self::canvas::Canvas;
use self::checks::{Change, Checks};
use self::clipboard::Clipboard;
pub use self::files::Intent;
use self::files::{FileRequest, Files};
pub use self::generate::GenerateForm;
use self::gestures::Gestures;
use self::keyboard::Focus;
use self::neighbors::Neighbors;
pub use self::palette::swatch;
use self::request::Request;
use self::right_side::RightSide;
use self::tool_dialog::ToolDialog;
use self::toolbox::Toolbox;
use self::view::{Playback, View};
use super::device::Device;
use super::input::keys;
use super::paint::Backdrop;
use super::screen::{Navigation, Screen};
use super::shell::Shell;
use super::sound::Track;
use super::widgets::{self, key_bar};
use crate::ai::solver::Edit;
use crate::editor::LevelDocument;
use crate::mods::game::GameConfig;
use crate::mods::media::Skin;
use crate::rules::level::Level;
use crate::store::{DraftSlot, LevelDraft, LevelFile, ModCatalog, Place};

/// A panel of the editor. A small window shows one at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Board,
    Queue,
    Level,
}

/// The level editor.
pub struct Editor {
    pub(super) document: LevelDocument,
    /// The board that the tools, the queue and the checks are about.
    board: usize,
    catalog: ModCatalog,
    checks: Checks,
    view: View,
    canvas: Canvas,
    toolbox: Toolbox,
    clipboard: Clipboard,
    gestures: Gestures,
    neighbors: Neighbors,
    files: Files,
    dialog: Option<ToolDialog>,
    open_tab: Option<Tab>,
    /// Names the side panels, so that they do not start where another level's were scrolled to.
    first_frame: Option<u64>,
}

impl Editor {
    pub fn new(shell: &Shell, document: LevelDocument) -> Self {
        let document = document.copy_if_installed(&shell.store);
        Self {
            board: 0,
            catalog: ModCatalog::new(&shell.store, document.place(), Vec::new()),
            checks: Checks::default(),
            view: View::Boards,
            canvas: Canvas::default(),
            toolbox: Toolbox::default(),
            clipboard: Clipboard::default(),
            gestures: Gestures::default(),
            neighbors: Neighbors::of(document.place()),
            files: Files::new(None),
            dialog: None,
            open_tab: Some(Tab::Board),
            first_frame: None,
            document,
        }
    }

    /// Opens the work that a crash has left in `slot`.
    pub fn restored(shell: &Shell, document: LevelDocument, slot: DraftSlot<LevelDraft>) -> Self {
        Self { files: Files::new(Some(slot)), ..Self::new(shell, document) }
    }

    pub fn place(&self) -> &Place {
        self.document.place()
    }

    /// The level with its unsaved edits, for a play-test.
    pub fn as_file(&self) -> LevelFile {
        LevelFile { place: self.place().clone(), ..LevelFile::unsaved(Level::clone(self.document.level())) }
    }

    /// Makes a change that has come from another screen.
    pub fn amend(&mut self, change: impl FnOnce(&mut Level)) {
        self.document.edit_as_one_step(change);
    }

    /// Carries out `intent` at once, or after a question about unsaved work.
    pub fn request(&mut self, shell: &mut Shell, intent: Intent) -> Option<Navigation> {
        self.handle_file_request(shell, FileRequest::Close(intent))
    }

    fn handle_file_request(&mut self, shell: &mut Shell, request: FileRequest) -> Option<Navigation> {
        let intent = self.files.handle_request(request, shell, &mut self.document)?;
        self.close_document(shell, intent)
    }

    /// Ends the work on the open level, which has been saved or given up.
    fn close_document(&mut self, shell: &mut Shell, intent: Intent) -> Option<Navigation> {
        self.files.discard_draft();
        let next = match intent {
            Intent::Leave => return Some(Navigation::Back),
            Intent::Quit => return Some(Navigation::Quit),
            Intent::New => LevelDocument::blank(),
            Intent::Open(file) => LevelDocument::open(file),
        };
        shell.records.note_answer_seen(next.level());
        let toolbox = Toolbox::with_brush(self.toolbox.brush());
        *self = Self { toolbox, clipboard: take(&mut self.clipboard), ..Self::new(shell, next) };
        None
    }

    /// Carries out each request, and returns the last place that one of them leads to.
    fn handle_requests(
        &mut self,
        ctx: &Context,
        shell: &mut Shell,
        requests: Vec<Request>,
    ) -> Option<Navigation> {
        let mut go = None;
        for request in requests {
            go = self.handle_request(ctx, shell, request).or(go);
            self.keep_tools_valid();
            ctx.request_repaint();
        }
        go
    }

    fn handle_request(&mut self, ctx: &Context, shell: &mut Shell, request: Request) -> Option<Navigation> {
        let document = &mut self.document;
        match request {
            Request::File(request) => return self.handle_file_request(shell, request),
            Request::OpenNeighbor(direction) => {
                let file = self.neighbors.read(shell, direction)?;
                return self.request(shell, Intent::Open(file));
            }
            Request::Escape if !matches!(self.view, View::Boards) => self.view = View::Boards,
            Request::Escape if self.toolbox.selection().is_some() => self.toolbox.deselect(),
            Request::Escape => return self.request(shell, Intent::Leave),
            Request::PlayTest => return Some(Navigation::PlayTest),
            Request::EditMod(file) => return Some(Navigation::Workshop(file)),
            Request::Undo => document.undo(),
            Request::Redo => document.redo(),
            Request::PickBoard(board) => self.board = board,
            Request::EditBoard(edit) => self.board = edit.apply(document, self.board),
            Request::Tool(request) => {
                self.toolbox.handle_request(request, document, self.board, self.canvas.hovered())
            }
            Request::CopySelection => self.clipboard.copy_selection(ctx, document, self.toolbox.selection()?),
            Request::PasteSelection => self.toolbox.paste(document, self.board, self.clipboard.cells()?),
            Request::ShowBoards => self.view = View::Boards,
            Request::ShowLink(link) => self.view = View::Link(link),
            Request::StepChain(by) => self.view.step_chain(by, self.checks.chain()?),
            Request::Watch(line) => {
                self.view = View::Solution(Box::new(Playback::new(self.checks.preview()?.config(), line)));
            }
            Request::Generate => self.dialog = Some(ToolDialog::generate(self.checks.preview()?, document)),
            Request::SharePicture => self.dialog = Some(ToolDialog::picture(self.checks.preview()?)),
        }
        None
    }

    fn has_dialog(&self) -> bool {
        self.dialog.is_some() || self.files.has_dialog()
    }

    fn take_keys(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Navigation> {
        let is_typing = ctx.text_edit_focused();
        if !is_typing {
            let selection = self.toolbox.selection();
            let requests = self.clipboard.take_events(ctx, shell, &mut self.document, self.board, selection);
            self.handle_requests(ctx, shell, requests);
        }
        for stroke in keys::presses(ctx) {
            let has_selection = self.toolbox.selection().is_some();
            let focus = Focus { is_typing, has_keys: shell.has_keys, has_selection };
            let Some(request) = keyboard::request_for(stroke, focus) else { continue };
            let level_before = self.document.level().clone();
            if let Some(go) = self.handle_requests(ctx, shell, vec![request]) {
                return Some(go);
            }
            if level_before != *self.document.level() {
                self.document.end_gesture();
            }
        }
        None
    }

    /// Makes the active board, the brush and the selection fit the level, whatever has changed it.
    fn keep_tools_valid(&mut self) {
        self.board = self.board.min(self.document.level().boards.len() - 1);
        self.toolbox.keep_valid(&self.document, self.board);
    }

    /// Brings the mods and the background checks up to date with the level.
    fn follow_level(&mut self, ctx: &Context, shell: &Shell) {
        if self.catalog.place() != self.place() {
            self.catalog = ModCatalog::new(&shell.store, self.place(), Vec::new());
            self.neighbors = Neighbors::of(self.place());
        }
        let level = self.document.level().clone();
        self.catalog.carry(&shell.store, &level);
        if self.catalog.poll() {
            ctx.request_repaint();
        }
        self.document.mod_settings = self.catalog.settings(&level);
        self.document.mod_parts = self.catalog.parts(&level);
        self.keep_tools_valid();
        let scripts = self.catalog.scripts(&level);
        let config = GameConfig { board: self.board, seed: level.seed.clone(), scripts, level };
        match self.checks.update(ctx, config, self.document.settings(self.board).width) {
            Change::None => {}
            Change::Details if matches!(self.view, View::Solution(_)) => {}
            Change::Details | Change::Puzzle => self.view = View::Boards,
        }
    }

    fn left_side(&mut self, ui: &mut Ui, id: Id) -> Vec<Request> {
        let mut requests = Vec::new();
        let cards = |ui: &mut Ui| {
            let can_paste = self.clipboard.cells().is_some();
            requests = self.toolbox.show(ui, &self.document, self.board, &self.catalog, can_paste);
            requests.extend(board_card::show(ui, &self.document, self.board));
            if let Some(chain) = self.checks.chain() {
                requests.extend(chain_card::show(ui, chain, self.view.link()));
            }
        };
        if Device::of(ui.ctx()).is_upright {
            // It is low, so that the squares are large enough to paint with a finger.
            widgets::sheet(ui, 0.24, cards);
        } else {
            let min_width = if Device::of(ui.ctx()).is_touch() { 274.0 } else { 222.0 };
            widgets::side_panel(ui, Panel::left(id), [min_width, 0.195, 280.0], cards);
        }
        requests
    }

    /// Shows the boards, or the solution that is playing in their place.
    fn center(&mut self, ui: &Ui, shell: &mut Shell, hovered_fix: Option<Edit>) {
        if let View::Solution(playback) = &mut self.view {
            if playback.show(ui, self.checks.winning_line()) {
                self.view = View::Boards;
                ui.ctx().request_repaint();
            }
            return;
        }
        let boards = canvas::lay_out(ui, &self.document);
        let requests =
            self.canvas.take_pointer(&boards, &self.document, self.board, self.view.link().is_some());
        self.handle_requests(ui.ctx(), shell, requests);
        let picture = BoardPicture {
            document: &self.document,
            active_board: self.board,
            toolbox: &self.toolbox,
            chain_link: self.checks.chain().zip(self.view.link()),
            hovered_fix,
            spare_cells: self.checks.spare_cells(),
            laid_out: self.checks.preview().and_then(|preview| preview.laid_out.as_ref()),
        };
        picture.paint(ui.painter(), &boards);
    }

    fn show_panels(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let ctx = &ui.ctx().clone();
        let requests = top_bar::show(ui, shell, &self.document, self.board, &mut self.clipboard);
        let go = self.handle_requests(ctx, shell, requests);
        self.follow_level(ctx, shell);
        key_bar::bar(ui, &keyboard::hints(self.toolbox.tool()));

        let is_small = Device::of(ctx).is_small();
        if is_small {
            let tabs = [(Tab::Board, t!("Board")), (Tab::Queue, t!("Queue")), (Tab::Level, t!("Level"))];
            widgets::tabs(ui, &mut self.open_tab, &tabs);
        }
        let open_tab = self.open_tab;
        let shows = |tab| !is_small || open_tab == Some(tab);

        let id = Id::unique(("editor", *self.first_frame.get_or_insert(ctx.cumulative_frame_nr())));
        if shows(Tab::Board) {
            let requests = self.left_side(ui, id.with("left"));
            self.handle_requests(ctx, shell, requests);
        }

        let right_side = RightSide {
            document: &mut self.document,
            board: self.board,
            catalog: &mut self.catalog,
            checks: &mut self.checks,
            neighbors: &self.neighbors,
            watched_line: self.view.watched_line(),
        };
        let output =
            if shows(Tab::Level) { right_side.show(ui, shell, id.with("right")) } else { Default::default() };
        let go = self.handle_requests(ctx, shell, output.requests).or(go);
        self.keep_tools_valid();

        if shows(Tab::Queue) {
            queue::show(ui, &mut self.document, self.board, self.toolbox.brush());
        }
        if let Some(analysis) = self.checks.analysis.as_mut() {
            let request = verdict_bar::show(ui, analysis, &self.document, self.board);
            self.handle_requests(ctx, shell, request.into_iter().collect());
        }
        CentralPanel::no_frame().show(ui, |ui| self.center(ui, shell, output.hovered_fix));
        go
    }

    fn show_dialogs(&mut self, ui: &Ui, shell: &mut Shell) -> Option<Navigation> {
        ToolDialog::show(&mut self.dialog, ui, shell, &mut self.document);
        let intent = self.files.show_dialog(ui, shell, &mut self.document, self.clipboard.numbering)?;
        self.close_document(shell, intent)
    }
}

impl Screen for Editor {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let ctx = &ui.ctx().clone();
        let level_before = self.document.level().clone();
        if !self.has_dialog() {
            self.files.follow_file(shell, &mut self.document);
        }
        self.keep_tools_valid();
        if self.gestures.is_new_gesture(ctx) {
            self.document.end_gesture();
        }
        let mut go = if self.has_dialog() { None } else { self.take_keys(ctx, shell) };
        go = self.show_panels(ui, shell).or(go);
        go = self.show_dialogs(ui, shell).or(go);
        if level_before != *self.document.level() {
            ctx.request_repaint();
        }
        if !matches!(go, Some(Navigation::Back | Navigation::Quit)) {
            self.files.autosave(ctx, shell, &self.document);
        }
        go
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Create
    }

    fn skin(&self) -> Skin {
        self.catalog.skin(self.document.level())
    }

    fn music(&self) -> (Track, bool) {
        (Track::Puzzle, false)
    }

    fn folders(&self, _: &Shell) -> Vec<PathBuf> {
        self.catalog.folders()
    }

    fn reload(&mut self, shell: &mut Shell) {
        self.catalog.refresh(&shell.store);
        self.neighbors = Neighbors::of(self.place());
        self.files.note_that_files_changed();
    }

    fn while_covered(&mut self, ctx: &Context, shell: &mut Shell) {
        self.checks.poll(ctx);
        self.files.autosave(ctx, shell, &self.document);
    }

    fn has_unsaved_work(&self) -> bool {
        self.document.is_dirty()
    }

    fn ask_before_quitting(&mut self, shell: &mut Shell) {
        self.request(shell, Intent::Quit);
    }

    fn keep_drafts(&mut self, shell: &mut Shell) {
        self.files.keep_draft(shell, &self.document);
    }
}

//! The Select tool: making a selection, dragging it, changing its cells, and its card.

use egui::{Button, RichText, Ui, vec2};

use super::request::Request;
use super::toolbox::{ToolRequest, Touch};
use crate::editor::{CopiedCells, LevelDocument, Offset, Selection, edits};
use crate::rules::{Cell, Pos};
use crate::ui::{theme, widgets};

/// A change to the selection, or to the rows and columns that it covers.
#[derive(Clone, Copy)]
pub enum SelectionEdit {
    MoveCells(Offset),
    MoveFrame(Offset),
    ResizeFrame(Offset),
    Mirror,
    Recolor,
    Fill,
    Erase,
    InsertRow,
    DeleteRows,
    InsertColumn,
    DeleteColumns,
}

/// What a drag does with the selection.
#[derive(Clone, Copy)]
enum Drag {
    /// It draws a new frame from this corner.
    Framing(Pos),
    /// It moves the cells. This is the way from the pointer to their bottom left square.
    Moving(Offset),
}

/// The selection, and the drag that is changing it.
#[derive(Default)]
pub struct Selector {
    selection: Option<Selection>,
    drag: Option<Drag>,
}

impl Selector {
    pub fn selection(&self) -> Option<&Selection> {
        self.selection.as_ref()
    }

    /// Ends a selection that is not on `board`, or whose board something else has changed.
    pub fn keep_valid(&mut self, document: &LevelDocument, board: usize) {
        self.selection.take_if(|selection| selection.board != board || !selection.is_current(document));
    }

    pub fn select(&mut self, document: &LevelDocument, board: usize, corners: [Pos; 2]) {
        self.selection = Some(Selection::new(document, board, corners));
    }

    /// Pastes at the selection. If there is none, it pastes on top of the stack, where it covers nothing.
    pub fn paste(&mut self, document: &mut LevelDocument, board: usize, copied: &CopiedCells) {
        let corner = match &self.selection {
            Some(selection) => selection.corners()[0],
            None => Pos::new(0, document.stack_height(board)),
        };
        self.selection = Some(Selection::paste(document, board, copied, corner));
    }

    /// A drag that starts on the selection moves it. Any other drag makes a new one.
    pub fn drag(&mut self, document: &mut LevelDocument, board: usize, touch: Touch) {
        let square = touch.square;
        if touch.previous.is_none() || self.drag.is_none() {
            self.drag = Some(match &self.selection {
                Some(selection) if selection.contains(square) => {
                    Drag::Moving(Offset::between(square, selection.corners()[0]))
                }
                _ => Drag::Framing(square),
            });
        }
        match (self.drag, &mut self.selection) {
            (Some(Drag::Framing(start)), _) => self.select(document, board, [start, square]),
            (Some(Drag::Moving(to_corner)), Some(selection)) => {
                selection.move_to(document, to_corner.added_to(square));
            }
            _ => {}
        }
    }

    pub fn edit(&mut self, document: &mut LevelDocument, edit: SelectionEdit, brush: Cell) {
        let Some(selection) = &mut self.selection else { return };
        let board = selection.board;
        let [low, high] = selection.corners();
        match edit {
            SelectionEdit::MoveCells(by) => selection.move_by(document, by),
            SelectionEdit::MoveFrame(by) => selection.move_frame(document, by),
            SelectionEdit::ResizeFrame(by) => selection.resize_frame(document, by),
            SelectionEdit::Mirror => selection.mirror(document),
            SelectionEdit::Recolor => selection.recolor(document, brush),
            SelectionEdit::Fill => selection.fill(document, brush),
            SelectionEdit::Erase => selection.fill(document, Cell::EMPTY),
            SelectionEdit::InsertRow => edits::insert_row(document, board, low.y),
            SelectionEdit::DeleteRows => edits::delete_rows(document, board, low.y..=high.y),
            SelectionEdit::InsertColumn => edits::insert_column(document, board, low.x),
            SelectionEdit::DeleteColumns => edits::delete_columns(document, board, low.x..=high.x),
        }
        // When rows or columns have moved, the frame stays and takes the cells that are now in it.
        if !selection.is_current(document) {
            self.select(document, board, [low, high]);
        }
    }

    /// Shows a button for each thing that can be done with the selection.
    pub fn show_card(&self, ui: &mut Ui, can_paste: bool) -> Vec<Request> {
        widgets::card(ui, t!("Selection"), |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.spacing_mut().button_padding.x = 6.0;
            if self.selection.is_none() {
                let advice = t!("Drag a rectangle on the board, and then drag that to move it.");
                widgets::note(ui, advice, theme::DIM);
            }
            ui.horizontal_wrapped(|ui| self.buttons(ui, can_paste)).inner
        })
    }

    fn buttons(&self, ui: &mut Ui, can_paste: bool) -> Vec<Request> {
        let has_selection = self.selection.is_some();
        let edit_request = |edit| Request::Tool(ToolRequest::EditSelection(edit));
        let mut requests = Vec::new();
        if can_paste && small_button(ui, true, t!("Paste"), "Ctrl+V") {
            requests.push(Request::PasteSelection);
        }
        if small_button(ui, has_selection, t!("Copy"), "Ctrl+C") {
            requests.push(Request::CopySelection);
        }
        if small_button(ui, has_selection, t!("Cut"), "Ctrl+X") {
            requests.extend(cut_requests());
        }
        for (edit, name, key) in [
            (SelectionEdit::Mirror, t!("Flip"), "M"),
            (SelectionEdit::Recolor, t!("Recolor"), "P"),
            (SelectionEdit::Fill, t!("Fill it"), "Space"),
            (SelectionEdit::Erase, t!("Erase"), "Delete"),
            (SelectionEdit::InsertRow, t!("Insert row"), "R"),
            (SelectionEdit::DeleteRows, t!("Delete rows"), "Shift+R"),
            (SelectionEdit::InsertColumn, t!("Insert column"), "C"),
            (SelectionEdit::DeleteColumns, t!("Delete columns"), "Shift+C"),
        ] {
            if small_button(ui, has_selection, name, key) {
                requests.push(edit_request(edit));
            }
        }
        requests
    }
}

/// Cutting is a copy, and then an erase.
pub fn cut_requests() -> Vec<Request> {
    vec![Request::CopySelection, Request::Tool(ToolRequest::EditSelection(SelectionEdit::Erase))]
}

/// Returns whether the button was pressed. Its tooltip is its `key`.
fn small_button(ui: &mut Ui, is_enabled: bool, name: &str, key: &str) -> bool {
    ui.add_enabled(is_enabled, Button::new(RichText::new(name).small())).on_hover_text(key).clicked()
}

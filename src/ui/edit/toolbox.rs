//! What the pointer does on a board: the tool, the brush and the selection.

use egui::{Button, Ui};

use super::neighbors::Direction;
use super::palette::{self, next_mod_cell};
use super::request::Request;
use super::selector::{SelectionEdit, Selector};
use crate::editor::{CopiedCells, LevelDocument, Selection, edits};
use crate::rules::{Cell, Pos};
use crate::store::ModCatalog;
use crate::ui::widgets;

/// What a press on a board does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Fill,
    Select,
}

/// One point of a press or a drag on the active board.
#[derive(Clone, Copy)]
pub struct Touch {
    pub square: Pos,
    /// The square that the drag has come from. `None` at its start.
    pub previous: Option<Pos>,
    /// Whether it is made with the right button.
    pub erases: bool,
}

/// What the keys and the pointer can ask of the [`Toolbox`].
#[derive(Clone, Copy)]
pub enum ToolRequest {
    PickTool(Tool),
    PickBrush(Cell),
    /// Pick the rule set's cell that has this number as the brush.
    PickCellNumber(u16),
    /// Pick the next or the previous of the mods' cells as the brush.
    PickModCell(Direction),
    PickHoveredCell,
    SelectHovered,
    SelectAll,
    EditSelection(SelectionEdit),
    Touch(Touch),
}

/// The tool, the brush and the selection. There is a selection only while the tool is [`Tool::Select`].
pub struct Toolbox {
    tool: Tool,
    brush: Cell,
    selector: Selector,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self::with_brush(Cell::GREEN)
    }
}

impl Toolbox {
    pub fn with_brush(brush: Cell) -> Self {
        Self { tool: Tool::Paint, brush, selector: Selector::default() }
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn brush(&self) -> Cell {
        self.brush
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.selector.selection()
    }

    pub fn deselect(&mut self) {
        self.selector = Selector::default();
    }

    /// Changes a brush that `board` cannot have, and ends a selection whose board something else has changed.
    pub fn keep_valid(&mut self, document: &LevelDocument, board: usize) {
        let cells = document.content(board).all_cells();
        if !cells.contains(&self.brush) {
            // The first cell is the empty one.
            self.brush = cells[1];
        }
        self.selector.keep_valid(document, board);
    }

    /// `hovered` is the square of `board` that the pointer is on.
    pub fn handle_request(
        &mut self,
        request: ToolRequest,
        document: &mut LevelDocument,
        board: usize,
        hovered: Option<Pos>,
    ) {
        match request {
            ToolRequest::PickTool(tool) => self.pick_tool(tool),
            ToolRequest::PickBrush(cell) => self.brush = cell,
            ToolRequest::PickCellNumber(number) => {
                self.pick_brush(document.level().rules_of(board).facts().cell(number.into()));
            }
            ToolRequest::PickModCell(direction) => {
                self.pick_brush(next_mod_cell(&document.content(board), self.brush, direction));
            }
            ToolRequest::PickHoveredCell => {
                self.pick_brush(hovered.and_then(|pos| document.grid(board).get(pos)))
            }
            ToolRequest::SelectHovered => {
                self.select(document, board, [hovered.unwrap_or(Pos::new(0, 0)); 2])
            }
            ToolRequest::SelectAll => {
                let top_right = Pos::new(usize::MAX, document.stack_height(board).saturating_sub(1));
                self.select(document, board, [Pos::new(0, 0), top_right]);
            }
            ToolRequest::EditSelection(edit) => self.selector.edit(document, edit, self.brush),
            ToolRequest::Touch(touch) => self.touch(document, board, touch),
        }
    }

    /// Puts copied cells on `board`, and selects them.
    pub fn paste(&mut self, document: &mut LevelDocument, board: usize, copied: &CopiedCells) {
        self.tool = Tool::Select;
        self.selector.paste(document, board, copied);
    }

    fn pick_tool(&mut self, tool: Tool) {
        self.tool = tool;
        if tool != Tool::Select {
            self.deselect();
        }
    }

    fn pick_brush(&mut self, cell: Option<Cell>) {
        self.brush = cell.unwrap_or(self.brush);
    }

    fn select(&mut self, document: &LevelDocument, board: usize, corners: [Pos; 2]) {
        self.tool = Tool::Select;
        self.selector.select(document, board, corners);
    }

    fn touch(&mut self, document: &mut LevelDocument, board: usize, touch: Touch) {
        let Touch { square, previous, erases } = touch;
        let cell = if erases { Cell::EMPTY } else { self.brush };
        match self.tool {
            Tool::Paint => edits::paint_line(document, board, [previous.unwrap_or(square), square], cell),
            Tool::Fill if previous.is_none() => edits::fill(document, board, square, cell),
            Tool::Fill => {}
            Tool::Select => self.selector.drag(document, board, touch),
        }
    }

    /// Shows the card with the tools and the brushes, and under it the selection's card.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &LevelDocument,
        board: usize,
        catalog: &ModCatalog,
        can_paste: bool,
    ) -> Vec<Request> {
        widgets::card(ui, t!("Brush"), |ui| {
            ui.horizontal(|ui| self.tool_buttons(ui));
            let own_cells = document.level().rules_of(board).facts().cells;
            palette::show(ui, &mut self.brush, own_cells, &document.content(board), catalog);
        });
        match self.tool {
            Tool::Select => self.selector.show_card(ui, can_paste),
            Tool::Paint | Tool::Fill => Vec::new(),
        }
    }

    fn tool_buttons(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        let tools = [
            (Tool::Paint, t!("Paint"), "B"),
            (Tool::Fill, t!("Fill"), "F"),
            (Tool::Select, t!("Select"), "S"),
        ];
        for (tool, name, key) in tools {
            if ui.add(Button::selectable(self.tool == tool, name)).on_hover_text(key).clicked() {
                self.pick_tool(tool);
            }
        }
    }
}

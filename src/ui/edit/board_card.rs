//! The card with the tools that work on a whole board.

use egui::{Button, DragValue, Ui};

use super::request::Request;
use crate::editor::{LevelDocument, Offset, edits};
use crate::rules::level::MAX_BOARDS;
use crate::rules::{Cell, Mode, Setting};
use crate::text::language::tr;
use crate::ui::paint::Icon;
use crate::ui::widgets;

/// A change to the active board as a whole, or to the list of boards.
#[derive(Clone, Copy)]
pub enum BoardEdit {
    Shift(Offset),
    /// Set the width or the height.
    Resize(Setting, usize),
    Mirror,
    Settle,
    Clear,
    SwapColors([Cell; 2]),
    MirrorFirstToSecond,
    Add,
    Remove,
}

impl BoardEdit {
    /// Makes the change, and returns the board that is active afterwards.
    pub fn apply(self, document: &mut LevelDocument, board: usize) -> usize {
        match self {
            Self::Shift(by) => edits::shift(document, board, by),
            Self::Resize(setting, size) => edits::set_setting(document, board, setting, size),
            Self::Mirror => edits::mirror(document, board),
            Self::Settle => edits::settle(document, board),
            Self::Clear => edits::clear(document, board),
            Self::SwapColors(colors) => edits::swap_colors(document, colors),
            Self::MirrorFirstToSecond => edits::mirror_first_to_second(document),
            Self::Add => edits::add_board(document),
            Self::Remove => edits::remove_board(document, board),
        }
        let last = document.level().boards.len() - 1;
        if matches!(self, Self::Add) { last } else { board.min(last) }
    }
}

/// Shows the card for `board`.
pub fn show(ui: &mut Ui, document: &LevelDocument, board: usize) -> Vec<Request> {
    let heading = match document.level().boards.len() {
        1 => t!("Board").to_owned(),
        count => t!("Board %{number} of %{count}", count, number = board + 1),
    };
    let mut edits = Vec::new();
    let mut generates = false;
    widgets::card(ui, &heading, |ui| {
        labeled_row(ui, t!("Shift"), |ui| edits.extend(shift_buttons(ui)));
        for (name, setting) in [(t!("Width"), Setting::Width), (t!("Height"), Setting::Height)] {
            let size = document.settings(board).get(setting);
            labeled_row(ui, name, |ui| edits.extend(size_buttons(ui, name, setting, size)));
        }
        ui.spacing_mut().button_padding.x = 8.0;
        ui.horizontal_wrapped(|ui| {
            edits.extend(cell_buttons(ui));
            ui.menu_button(t!("Swap colors"), |ui| edits.extend(swap_menu(ui, document, board)));
            generates = ui.button(t!("Generate a puzzle")).clicked();
        });
        ui.separator();
        ui.horizontal_wrapped(|ui| edits.extend(board_list_buttons(ui, document)));
    });
    let mut requests: Vec<Request> = edits.into_iter().map(Request::EditBoard).collect();
    if generates {
        requests.push(Request::Generate);
    }
    requests
}

/// A line with a name on the left. `controls` are laid out from right to left.
pub fn labeled_row(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui)) {
    let label = |ui: &mut Ui| {
        ui.label(name);
    };
    widgets::split(ui, label, controls);
}

fn shift_buttons(ui: &mut Ui) -> Option<BoardEdit> {
    let mut edit = None;
    for (icon, name, offset) in [
        (Icon::Right, t!("right"), Offset::RIGHT),
        (Icon::Down, t!("down"), Offset::DOWN),
        (Icon::Up, t!("up"), Offset::UP),
        (Icon::Left, t!("left"), Offset::LEFT),
    ] {
        if widgets::icon_button(ui, icon, &t!("Shift %{name}", name)).clicked() {
            edit = Some(BoardEdit::Shift(offset));
        }
    }
    edit
}

fn size_buttons(ui: &mut Ui, name: &str, setting: Setting, old_size: usize) -> Option<BoardEdit> {
    let mut size = old_size;
    if widgets::icon_button(ui, Icon::Plus, &format!("{name} + 1")).clicked() {
        size += 1;
    }
    let field = DragValue::new(&mut size).range(setting.range()).speed(0.08);
    ui.add_sized([58.0, ui.spacing().interact_size.y], field).accessible_name(name);
    if widgets::icon_button(ui, Icon::Minus, &format!("{name} - 1")).clicked() {
        size -= 1;
    }
    let is_new_size = size != old_size && setting.range().contains(&size);
    is_new_size.then_some(BoardEdit::Resize(setting, size))
}

fn cell_buttons(ui: &mut Ui) -> Option<BoardEdit> {
    let buttons = [
        (t!("Mirror"), BoardEdit::Mirror),
        (t!("Settle"), BoardEdit::Settle),
        (t!("Clear"), BoardEdit::Clear),
    ];
    let mut pressed = None;
    for (name, edit) in buttons {
        if ui.button(name).clicked() {
            pressed = Some(edit);
        }
    }
    pressed
}

fn swap_menu(ui: &mut Ui, document: &LevelDocument, board: usize) -> Option<BoardEdit> {
    let mut edit = None;
    for colors in color_pairs(document, board) {
        let [one, other] = colors.map(|cell| tr(cell.name()));
        if ui.button(t!("%{one} and %{other}", one, other)).clicked() {
            edit = Some(BoardEdit::SwapColors(colors));
            ui.close();
        }
    }
    edit
}

/// Every pair of the rule set's colors of which the board or its queue has at least one.
fn color_pairs(document: &LevelDocument, board: usize) -> Vec<[Cell; 2]> {
    let level = document.level();
    let content = document.content(board);
    let grid = document.grid(board);
    let on_board = grid.filled().map(|(_, cell)| cell);
    let in_queue = level.boards[board].queue.iter().flat_map(|step| step.cells());
    let used: Vec<Cell> = on_board.chain(in_queue).map(|cell| content.counts_as(cell)).collect();

    let mut colors = level.rules_of(board).facts().cells.to_vec();
    colors.retain(|cell| !cell.is_empty() && !cell.is_garbage());
    let mut pairs = Vec::new();
    for &one in &colors {
        for &other in &colors {
            if one < other && (used.contains(&one) || used.contains(&other)) {
                pairs.push([one, other]);
            }
        }
    }
    pairs
}

fn board_list_buttons(ui: &mut Ui, document: &LevelDocument) -> Option<BoardEdit> {
    let level = document.level();
    let mut edit = None;
    let mirror = ui.button(t!("Second board: mirror of first"));
    if mirror.on_hover_text(t!("Adds the second board, or replaces it")).clicked() {
        edit = Some(BoardEdit::MirrorFirstToSecond);
    }
    let max_boards = if level.mode() == Mode::Versus { 2 } else { MAX_BOARDS };
    if ui.add_enabled(level.boards.len() < max_boards, Button::new(t!("Add board"))).clicked() {
        edit = Some(BoardEdit::Add);
    }
    if level.boards.len() > 1 {
        let remove = ui.button(t!("Remove"));
        if remove.on_hover_text(t!("Removes the board with the yellow rim")).clicked() {
            edit = Some(BoardEdit::Remove);
        }
    }
    edit
}

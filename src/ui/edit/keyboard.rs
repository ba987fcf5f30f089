//! The editor's keys.

use egui::Key;

use super::board_card::BoardEdit;
use super::files::{FileRequest, Intent};
use super::neighbors::Direction;
use super::request::Request;
use super::selector::SelectionEdit;
use super::toolbox::{Tool, ToolRequest};
use crate::editor::Offset;
use crate::ui::input::keys::Stroke;

/// What decides the meaning of a key.
#[derive(Clone, Copy)]
pub struct Focus {
    /// Whether a text field has the keyboard.
    pub is_typing: bool,
    /// Whether no field, button or menu has the keyboard.
    pub has_keys: bool,
    pub has_selection: bool,
}

/// The keys for the key bar. They depend on the tool alone, so that the bar keeps its height during a drag.
pub fn hints(tool: Tool) -> Vec<(&'static str, &'static str)> {
    let mut hints = match tool {
        Tool::Select => vec![
            ("B F S", t!("Tool")),
            ("Left Up Down Right", t!("Move the cells")),
            ("Ctrl Right", t!("Move the frame")),
            ("Shift Right", t!("Resize")),
            ("Space", t!("Fill it")),
            ("R C", t!("Insert a row, a column")),
            ("Esc", t!("Deselect")),
        ],
        Tool::Paint | Tool::Fill => vec![
            ("0-9", t!("Brush")),
            ("B F S", t!("Tool")),
            ("Right-click", t!("Erase")),
            ("Left Up Down Right", t!("Shift")),
            ("M G", t!("Mirror, settle")),
            (", .", t!("Step the chain")),
            ("Ctrl+V", t!("Paste a link or array")),
        ],
    };
    hints.extend([("Ctrl+S", t!("Save")), ("F5", t!("Play-test"))]);
    hints
}

/// What a key that has been pressed asks for.
pub fn request_for(stroke: Stroke, focus: Focus) -> Option<Request> {
    if let Some(request) = shortcut(stroke, focus) {
        return Some(request);
    }
    if !focus.has_keys {
        return None;
    }
    if focus.has_selection
        && let Some(edit) = selection_key(stroke)
    {
        return Some(Request::Tool(ToolRequest::EditSelection(edit)));
    }
    match stroke.key {
        Key::Escape if !stroke.repeat => Some(Request::Escape),
        Key::PageUp => Some(Request::OpenNeighbor(Direction::Previous)),
        Key::PageDown => Some(Request::OpenNeighbor(Direction::Next)),
        Key::A if stroke.modifiers.command => Some(Request::Tool(ToolRequest::SelectAll)),
        _ if stroke.modifiers.command => None,
        Key::Comma => Some(Request::StepChain(-1)),
        Key::Period => Some(Request::StepChain(1)),
        key => board_key(key).map(Request::EditBoard).or(tool_key(stroke, focus).map(Request::Tool)),
    }
}

/// The keys that also work while a field or a button has the keyboard.
fn shortcut(stroke: Stroke, focus: Focus) -> Option<Request> {
    let is_shifted = stroke.modifiers.shift;
    Some(match stroke.key {
        Key::F5 if !stroke.repeat => Request::PlayTest,
        _ if !stroke.modifiers.command => return None,
        Key::S if is_shifted => Request::File(FileRequest::SaveAs),
        Key::S => Request::File(FileRequest::Save),
        Key::O => Request::File(FileRequest::ChooseLevel),
        Key::N => Request::File(FileRequest::Close(Intent::New)),
        // A text field has an undo history of its own.
        _ if focus.is_typing => return None,
        Key::Z if !is_shifted => Request::Undo,
        Key::Z | Key::Y => Request::Redo,
        _ => return None,
    })
}

fn selection_key(stroke: Stroke) -> Option<SelectionEdit> {
    let is_shifted = stroke.modifiers.shift;
    if let Some(offset) = arrow(stroke.key) {
        return Some(if is_shifted {
            SelectionEdit::ResizeFrame(offset)
        } else if stroke.modifiers.command {
            SelectionEdit::MoveFrame(offset)
        } else {
            SelectionEdit::MoveCells(offset)
        });
    }
    Some(match stroke.key {
        _ if stroke.modifiers.command => return None,
        Key::M => SelectionEdit::Mirror,
        Key::P => SelectionEdit::Recolor,
        Key::Space => SelectionEdit::Fill,
        Key::Delete | Key::Backspace => SelectionEdit::Erase,
        Key::R if is_shifted => SelectionEdit::DeleteRows,
        Key::R => SelectionEdit::InsertRow,
        Key::C if is_shifted => SelectionEdit::DeleteColumns,
        Key::C => SelectionEdit::InsertColumn,
        _ => return None,
    })
}

fn board_key(key: Key) -> Option<BoardEdit> {
    match key {
        Key::M => Some(BoardEdit::Mirror),
        Key::G => Some(BoardEdit::Settle),
        Key::Delete => Some(BoardEdit::Clear),
        _ => arrow(key).map(BoardEdit::Shift),
    }
}

fn tool_key(stroke: Stroke, focus: Focus) -> Option<ToolRequest> {
    Some(match stroke.key {
        Key::B => ToolRequest::PickTool(Tool::Paint),
        Key::F => ToolRequest::PickTool(Tool::Fill),
        Key::S if !focus.has_selection => ToolRequest::SelectHovered,
        Key::I => ToolRequest::PickHoveredCell,
        Key::Num9 if stroke.modifiers.shift => ToolRequest::PickModCell(Direction::Previous),
        Key::Num9 => ToolRequest::PickModCell(Direction::Next),
        key => ToolRequest::PickCellNumber(key.name().parse().ok()?),
    })
}

fn arrow(key: Key) -> Option<Offset> {
    match key {
        Key::ArrowLeft => Some(Offset::LEFT),
        Key::ArrowRight => Some(Offset::RIGHT),
        Key::ArrowUp => Some(Offset::UP),
        Key::ArrowDown => Some(Offset::DOWN),
        _ => None,
    }
}

//! The text editor for Lua, with line numbers, colors, indentation and marks on faulty lines.

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::{TextEditOutput, TextEditState};
use egui::{
    Align, Align2, Color32, Event, FontId, Frame, Id, Key, Margin, Rect, Response, ScrollArea, Shape,
    TextBuffer, TextEdit, Ui, Vec2, pos2,
};

use super::highlight::highlighted;
use super::indent;
use crate::text::Problem;
use crate::ui::theme;

/// The room for line numbers, left of the text.
const GUTTER_WIDTH: i8 = 44;

fn font() -> FontId {
    FontId::monospace(13.0)
}

/// The editor of one file.
#[derive(Default)]
pub struct CodeEditor {
    /// The text with its colors, which is kept until the text changes.
    colored: Option<LayoutJob>,
    /// The error that was shown in the last frame. The editor scrolls to an error only when it is new.
    last_error: Option<Problem>,
}

impl CodeEditor {
    /// Shows `text` for editing, with marks on the lines of `error` and `warnings`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        id: Id,
        text: &mut String,
        error: Option<&Problem>,
        warnings: &[&Problem],
    ) {
        let is_error_new = self.last_error.as_ref() != error;
        self.last_error = error.cloned();
        take_tab_presses(ui, id, text);
        let frame =
            Frame::new().fill(theme::INK).stroke((1.0, theme::RAISED)).corner_radius(10).inner_margin(4);
        frame.outer_margin(Margin { bottom: 6, ..Margin::ZERO }).show(ui, |ui| {
            let room = ui.available_size();
            ScrollArea::both().id_salt(id).auto_shrink(false).show(ui, |ui| {
                let under_text = ui.painter().add(Shape::Noop);
                let mut field = self.text_field(ui, id, text, room);
                if field.response.changed() && ui.input(|input| input.key_pressed(Key::Enter)) {
                    indent_new_line(ui, text, &mut field);
                }
                paint_line_numbers(ui, &field);
                ui.painter().set(under_text, marks(&field, error, warnings));
                if is_error_new && let Some(line) = error.and_then(|error| line_rect(&field, error.line?)) {
                    ui.scroll_to_rect(line.with_max_x(line.left() + room.x), Some(Align::Center));
                }
            });
        });
    }

    fn text_field(&mut self, ui: &mut Ui, id: Id, text: &mut String, room: Vec2) -> TextEditOutput {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _wrap_width: f32| {
            self.colored.take_if(|job| job.text != text.as_str());
            let job = self.colored.get_or_insert_with(|| highlighted(text.as_str(), &font()));
            ui.painter().layout_job(job.clone())
        };
        let field = TextEdit::multiline(text)
            .id(id)
            .code_editor()
            .font(font())
            .frame(Frame::new().inner_margin(Margin { left: GUTTER_WIDTH, ..Margin::same(4) }))
            .desired_width(f32::INFINITY)
            .min_size(room)
            .layouter(&mut layouter)
            .show(ui);
        Response::clone(&field.response).accessible_name(t!("Source"));
        field
    }
}

/// Indents or unindents for each press of Tab, and hides the press from egui, which would delete the selection.
fn take_tab_presses(ui: &Ui, id: Id, text: &mut String) {
    // The press that moves the focus into the editor is not for the text.
    if !ui.memory(|memory| memory.has_focus(id) && memory.had_focus_last_frame(id)) {
        return;
    }
    let is_tab_press = |event: &mut Event| matches!(event, Event::Key { key: Key::Tab, pressed: true, .. });
    let presses: Vec<Event> = ui.input_mut(|input| input.events.extract_if(.., is_tab_press).collect());
    for press in presses {
        let is_shifted = matches!(press, Event::Key { modifiers, .. } if modifiers.shift);
        edit_undoably(ui, id, text, if is_shifted { indent::unindent } else { indent::indent });
    }
}

/// Makes an edit that is one step of the text field's undo history.
fn edit_undoably(ui: &Ui, id: Id, text: &mut String, edit: fn(&mut String, &mut indent::Selection)) {
    let Some(mut state) = TextEditState::load(ui.ctx(), id) else { return };
    let Some(old_range) = state.cursor.char_range() else { return };
    let mut undoer = state.undoer();
    undoer.add_undo(&(old_range, text.clone()));

    let mut selection = [old_range.secondary.index.0, old_range.primary.index.0];
    edit(text, &mut selection);
    let [anchor, cursor] = selection.map(CCursor::new);
    let new_range = CCursorRange::two(anchor, cursor);

    // Feeding the new state first empties the list of steps to redo.
    let edited = (new_range, text.clone());
    undoer.feed_state(ui.input(|input| input.time), &edited);
    undoer.add_undo(&edited);
    state.set_undoer(undoer);
    state.cursor.set_char_range(Some(new_range));
    state.store(ui.ctx(), id);
}

fn indent_new_line(ui: &Ui, text: &mut String, field: &mut TextEditOutput) {
    let Some(range) = field.cursor_range else { return };
    let cursor = indent::continue_indentation(text, range.primary.index.0);
    field.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(cursor))));
    field.state.clone().store(ui.ctx(), field.response.id);
    ui.ctx().request_repaint();
}

/// The colored bands behind the lines that have a problem.
fn marks(field: &TextEditOutput, error: Option<&Problem>, warnings: &[&Problem]) -> Vec<Shape> {
    let mark = |problem: &Problem, color: Color32| {
        let line = line_rect(field, problem.line?)?;
        Some(Shape::rect_filled(line, 3, color))
    };
    let mut marks = Vec::new();
    for warning in warnings {
        marks.extend(mark(warning, theme::WARN.gamma_multiply(0.16)));
    }
    if let Some(error) = error {
        marks.extend(mark(error, theme::BAD.gamma_multiply(0.32)));
    }
    marks
}

/// Where a line is on the screen. Lines count from 1, and never wrap.
fn line_rect(field: &TextEditOutput, line: usize) -> Option<Rect> {
    let rows = &field.galley.rows;
    let row = rows.get(line.checked_sub(1)?).or(rows.last())?;
    let row_rect = row.rect().translate(field.galley_pos.to_vec2());
    Some(Rect::from_x_y_ranges(field.response.rect.x_range(), row_rect.y_range()))
}

fn paint_line_numbers(ui: &Ui, field: &TextEditOutput) {
    for line in 1..=field.galley.rows.len() {
        if let Some(rect) = line_rect(field, line)
            && ui.is_rect_visible(rect)
        {
            let corner = pos2(field.galley_pos.x - 12.0, rect.top());
            ui.painter().text(corner, Align2::RIGHT_TOP, line, font(), theme::RIM);
        }
    }
}

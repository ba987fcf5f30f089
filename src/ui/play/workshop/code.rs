//! The script editor: line numbers, colors, and marks on the lines that are at fault.

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{
    Align, Align2, FontId, Frame, Id, Key, Margin, Rect, ScrollArea, Shape, TextBuffer, TextEdit, Ui, pos2,
};

use super::highlight::highlighted;
use crate::text::Problem;
use crate::ui::theme;

const GUTTER: i8 = 44;

fn font() -> FontId {
    FontId::monospace(13.0)
}

#[derive(Default)]
pub struct Code {
    /// Kept while the text stays the same.
    colored: Option<LayoutJob>,
    /// The failure that has been scrolled to.
    seen: Option<Problem>,
}

impl Code {
    /// Each `part` of a folder has its own cursor, and its own edits to undo.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        part: &str,
        text: &mut String,
        failure: Option<&Problem>,
        warnings: &[Problem],
    ) {
        let is_news = std::mem::replace(&mut self.seen, failure.cloned()).as_ref() != failure;
        let frame =
            Frame::new().fill(theme::INK).stroke((1.0, theme::RAISED)).corner_radius(10).inner_margin(4);
        frame.outer_margin(Margin { bottom: 6, ..Margin::ZERO }).show(ui, |ui| {
            let room = ui.available_size();
            ScrollArea::both().id_salt(("code", part)).auto_shrink(false).show(ui, |ui| {
                let under_text = ui.painter().add(Shape::Noop);
                let mut field = self.field(ui, part, text, room);
                if field.response.changed() && ui.input(|input| input.key_pressed(Key::Enter)) {
                    keep_indent(ui, text, &mut field);
                }
                number_lines(ui, &field);
                let band = |problem: &Problem| line_rect(&field, problem.line?);
                let warned =
                    warnings.iter().filter_map(band).map(|rect| (rect, theme::WARN.gamma_multiply(0.16)));
                let marks =
                    warned.chain(failure.and_then(band).map(|rect| (rect, theme::BAD.gamma_multiply(0.32))));
                ui.painter().set(
                    under_text,
                    marks.map(|(rect, color)| Shape::rect_filled(rect, 3, color)).collect::<Vec<_>>(),
                );
                if let Some(rect) = failure.filter(|_| is_news).and_then(band) {
                    ui.scroll_to_rect(rect.with_max_x(rect.left() + room.x), Some(Align::Center));
                }
            });
        });
    }

    fn field(&mut self, ui: &mut Ui, part: &str, text: &mut String, room: egui::Vec2) -> TextEditOutput {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            self.colored.take_if(|job| job.text != text.as_str());
            ui.painter()
                .layout_job(self.colored.get_or_insert_with(|| highlighted(text.as_str(), &font())).clone())
        };
        let frame = Frame::new().inner_margin(Margin { left: GUTTER, ..Margin::same(4) });
        let edit = TextEdit::multiline(text)
            .id(Id::unique(("source", part)))
            .code_editor()
            .font(font())
            .frame(frame);
        let field = edit.desired_width(f32::INFINITY).min_size(room).layouter(&mut layouter).show(ui);
        egui::Response::clone(&field.response).accessible_name(t!("Source"));
        field
    }
}

/// Of a line, counted from 1. The text never wraps, so each is one row.
fn line_rect(field: &TextEditOutput, line: usize) -> Option<Rect> {
    let row = field.galley.rows.get(line.checked_sub(1)?).or(field.galley.rows.last())?;
    Some(Rect::from_x_y_ranges(
        field.response.rect.x_range(),
        row.rect().translate(field.galley_pos.to_vec2()).y_range(),
    ))
}

fn number_lines(ui: &Ui, field: &TextEditOutput) {
    let lines = (1..=field.galley.rows.len()).filter_map(|line| Some((line, line_rect(field, line)?)));
    for (line, rect) in lines.filter(|(_, rect)| ui.is_rect_visible(*rect)) {
        ui.painter().text(
            pos2(field.galley_pos.x - 12.0, rect.top()),
            Align2::RIGHT_TOP,
            line,
            font(),
            theme::RIM,
        );
    }
}

/// Starts the line that Enter has just made under the start of the one before it.
fn keep_indent(ui: &Ui, text: &mut String, field: &mut TextEditOutput) {
    let Some(cursor) = field.cursor_range.map(|range| range.primary.index) else { return };
    let at = text.byte_index_from_char_index(cursor);
    let Some(above) = text[..at.into()].strip_suffix('\n').and_then(|before| before.rsplit('\n').next())
    else {
        return;
    };
    let indent = above[..above.len() - above.trim_start_matches([' ', '\t']).len()].to_owned();
    let moved = CCursor::new(cursor + text.insert_text(&indent, cursor));
    field.state.cursor.set_char_range(Some(CCursorRange::one(moved)));
    field.state.clone().store(ui.ctx(), field.response.id);
    ui.ctx().request_repaint();
}

//! Where the text is on the screen, and the marks that go behind and beside it.

use std::ops::Range;

use egui::text::CCursor;
use egui::text_edit::TextEditOutput;
use egui::{Align2, Color32, Pos2, Rect, Shape, Ui, pos2};

use super::highlight::font;
use crate::ui::theme;

/// The most places of a searched text that are marked at once.
const MAX_MARKS: usize = 300;

/// The position of a byte, as egui counts it.
pub fn to_cursor(text: &str, position: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(position)].chars().count())
}

pub fn to_position(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index.0).map_or(text.len(), |(position, _)| position)
}

/// The text field as it has been shown in this frame. Positions are byte offsets, and lines never wrap.
pub struct Page<'a> {
    pub field: &'a TextEditOutput,
    /// The part of the screen in which it can be seen.
    pub view: Rect,
}

impl Page<'_> {
    /// The place of a cursor.
    pub fn cursor_rect(&self, position: usize) -> Rect {
        let galley = &self.field.galley;
        galley.pos_from_cursor(to_cursor(galley.text(), position)).translate(self.field.galley_pos.to_vec2())
    }

    /// The position that is nearest to a point.
    pub fn position_at(&self, point: Pos2) -> usize {
        let galley = &self.field.galley;
        to_position(galley.text(), galley.cursor_from_pos(point - self.field.galley_pos))
    }

    /// The place of a line. Lines count from 1.
    pub fn line_rect(&self, line: usize) -> Option<Rect> {
        let rows = &self.field.galley.rows;
        let row = rows.get(line.checked_sub(1)?).or(rows.last())?;
        let row_rect = row.rect().translate(self.field.galley_pos.to_vec2());
        Some(Rect::from_x_y_ranges(self.field.response.rect.x_range(), row_rect.y_range()))
    }

    /// A box behind some text of one line.
    pub fn mark(&self, range: &Range<usize>, color: Color32) -> Shape {
        Shape::rect_filled(self.cursor_rect(range.start).union(self.cursor_rect(range.end)), 2, color)
    }

    /// A box behind each of `ranges` that is in view.
    pub fn marks(&self, ranges: &[Range<usize>], color: Color32) -> Vec<Shape> {
        if ranges.is_empty() {
            return Vec::new();
        }
        let in_view = self.position_at(self.view.left_top())..=self.position_at(self.view.right_bottom());
        let visible = ranges.iter().filter(|range| in_view.contains(&range.start));
        visible.take(MAX_MARKS).map(|range| self.mark(range, color)).collect()
    }

    pub fn paint_line_numbers(&self, ui: &Ui) {
        let rows = &self.field.galley.rows;
        let origin = self.field.galley_pos;
        let first = rows.partition_point(|row| origin.y + row.max_y() < self.view.top());
        for (index, row) in rows.iter().enumerate().skip(first) {
            let corner = pos2(origin.x - 10.0, origin.y + row.min_y());
            if corner.y > self.view.bottom() {
                break;
            }
            ui.painter().text(corner, Align2::RIGHT_TOP, index + 1, font(), theme::RIM);
        }
    }
}

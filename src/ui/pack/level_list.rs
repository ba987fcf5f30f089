//! The list of a pack's levels, whose rows can be dragged into order.

use egui::style::ScrollAnimation;
use egui::{CursorIcon, Rect, ScrollArea, Ui, vec2};

use super::request::{LevelRequest, Request};
use super::row::{ROW_HEIGHT, Row};
use crate::editor::pack::Entry;
use crate::store::ModCatalog;
use crate::ui::{theme, widgets};

/// The room between two rows.
const GAP: f32 = 6.0;

/// The distance from the top of one row to the top of the next.
const ROW_SPACING: f32 = ROW_HEIGHT + GAP;

/// How far the list scrolls in one frame while a row is dragged past its edge.
const DRAG_SCROLL_SPEED: f32 = 12.0;

/// The list, and which of its levels is selected.
#[derive(Default)]
pub struct LevelList {
    selected: usize,
    /// Whether the next frame scrolls to the selected row.
    scrolls_to_selected: bool,
    /// Whether the selected row is being dragged.
    is_dragging: bool,
}

impl LevelList {
    /// The index of the selected level.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// Selects the level at `index`, or the last of the `count` levels, and scrolls to it.
    pub fn select(&mut self, index: usize, count: usize) {
        self.select_in_place(index, count);
        self.scrolls_to_selected = true;
    }

    /// Like [`Self::select`], but the list does not scroll.
    pub fn select_in_place(&mut self, index: usize, count: usize) {
        self.selected = index.min(count.saturating_sub(1));
    }

    pub fn show(&mut self, ui: &mut Ui, entries: &[Entry], catalog: &ModCatalog) -> Option<Request> {
        if entries.is_empty() {
            widgets::framed(ui, theme::CARD, |ui| {
                widgets::bold(ui, t!("No levels yet"), 24.0, theme::ACCENT);
                ui.label(t!(
                    "Use the buttons under Add, paste a list of links, or drop levels and pictures here."
                ));
            });
            return None;
        }
        let area = ScrollArea::vertical().auto_shrink(false);
        let shown = area.show_viewport(ui, |ui, viewport| self.rows(ui, viewport, entries, catalog));
        shown.inner.map(Request::Level)
    }

    /// Makes room for all the rows, and shows those that are in the `viewport`.
    fn rows(
        &mut self,
        ui: &mut Ui,
        viewport: Rect,
        entries: &[Entry],
        catalog: &ModCatalog,
    ) -> Option<LevelRequest> {
        ui.add_space(GAP);
        let (_, all_rows) =
            ui.allocate_space(vec2(ui.available_width() - 8.0, ROW_SPACING * entries.len() as f32));
        if std::mem::take(&mut self.scrolls_to_selected) {
            ui.scroll_to_rect(row_rect(all_rows, self.selected), None);
        }
        let first = (viewport.top() / ROW_SPACING) as usize;
        let last = (viewport.bottom() / ROW_SPACING) as usize;
        let mut request = None;
        for (index, entry) in entries.iter().enumerate().take(last + 1).skip(first) {
            let row = Row::new(ui, row_rect(all_rows, index), index, entry, index == self.selected);
            if row.response.clicked() || row.response.drag_started() {
                self.selected = index;
                self.is_dragging = row.response.drag_started();
            }
            request = row.show(ui, catalog, index == self.selected).or(request);
        }
        if self.is_dragging {
            request = self.drag(ui, all_rows, entries.len()).or(request);
        }
        request
    }

    /// Shows where the dragged row would go, and asks to move it there once it is let go.
    fn drag(&mut self, ui: &Ui, all_rows: Rect, count: usize) -> Option<LevelRequest> {
        self.is_dragging = ui.input(|input| input.pointer.any_down());
        let y = ui.input(|input| input.pointer.interact_pos())?.y;
        if y < ui.clip_rect().top() {
            ui.scroll_with_delta_animation(vec2(0.0, DRAG_SCROLL_SPEED), ScrollAnimation::none());
        } else if y > ui.clip_rect().bottom() {
            ui.scroll_with_delta_animation(vec2(0.0, -DRAG_SCROLL_SPEED), ScrollAnimation::none());
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        ui.ctx().request_repaint();

        let target = (((y - all_rows.top()) / ROW_SPACING) as usize).min(count - 1);
        if target == self.selected {
            return None;
        }
        let row_below_line = if target > self.selected { target + 1 } else { target };
        let line_y = row_rect(all_rows, row_below_line).top() - GAP / 2.0;
        ui.painter().hline(all_rows.x_range(), line_y, (4.0, theme::ACCENT));
        if self.is_dragging { None } else { Some(LevelRequest::MoveTo(target)) }
    }
}

fn row_rect(all_rows: Rect, index: usize) -> Rect {
    let corner = all_rows.min + vec2(0.0, ROW_SPACING * index as f32);
    Rect::from_min_size(corner, vec2(all_rows.width(), ROW_HEIGHT))
}

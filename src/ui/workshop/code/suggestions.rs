//! The list of completions under the cursor.

use egui::accesskit::Role;
use egui::{Align2, Area, Context, Frame, Id, Order, Rect, Sense, Ui, WidgetInfo, vec2};

use super::highlight::font;
use crate::editor::lua::completion::Suggestion;
use crate::ui::device::Device;
use crate::ui::theme;
use crate::ui::workshop::help;

const VISIBLE_ROWS: usize = 7;
const WIDTH: f32 = 340.0;

/// With less room than this under the cursor, the list goes above it.
const MIN_ROOM: f32 = 260.0;

/// An open list. It is never empty.
pub struct SuggestionList {
    suggestions: Vec<Suggestion>,
    selected: usize,
    /// The index of the first row in view.
    top: usize,
    /// Whether the pointer was over it in the last frame.
    pub is_hovered: bool,
}

impl SuggestionList {
    /// Returns `None` if there is nothing to add to what `text` has.
    pub fn of(suggestions: Vec<Suggestion>, text: &str) -> Option<Self> {
        let has_news = suggestions.iter().any(|suggestion| !suggestion.is_typed_in(text));
        has_news.then_some(Self { suggestions, selected: 0, top: 0, is_hovered: false })
    }

    pub fn selected(&self) -> &Suggestion {
        &self.suggestions[self.selected]
    }

    /// Selects the next row or the one before, and goes round at the ends.
    pub fn step(&mut self, rows: isize) {
        self.selected = (self.selected as isize + rows).rem_euclid(self.suggestions.len() as isize) as usize;
        self.top = self.top.clamp((self.selected + 1).saturating_sub(VISIBLE_ROWS), self.selected);
    }

    /// Shows the list beside `cursor`. Returns whether a row was clicked, which also selects it.
    pub fn show(&mut self, ctx: &Context, cursor: Rect) -> bool {
        let window = ctx.content_rect();
        let (pivot, corner) = match window.bottom() - cursor.bottom() < MIN_ROOM {
            true => (Align2::LEFT_BOTTOM, cursor.left_top() - vec2(0.0, 2.0)),
            false => (Align2::LEFT_TOP, cursor.left_bottom() + vec2(0.0, 2.0)),
        };
        let area = Area::new(Id::unique("suggestions")).order(Order::Foreground).sense(Sense::hover());
        let shown = area.fade_in(false).pivot(pivot).fixed_pos(corner).show(ctx, |ui| {
            let frame = Frame::popup(ui.style()).inner_margin(6);
            frame.show(ui, |ui| self.show_rows(ui, WIDTH.min(window.width() - 24.0))).inner
        });
        self.is_hovered = ctx.pointer_interact_pos().is_some_and(|at| shown.response.rect.contains(at));
        shown.inner
    }

    fn show_rows(&mut self, ui: &mut Ui, width: f32) -> bool {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = if Device::of(ui.ctx()).is_touch() { 30.0 } else { 20.0 };
        let mut is_clicked = false;
        for (index, suggestion) in self.suggestions.iter().enumerate().skip(self.top).take(VISIBLE_ROWS) {
            let (rect, row) = ui.allocate_exact_size(vec2(width, height), Sense::CLICK);
            row.widget_info(|| WidgetInfo::labeled(Role::Button, true, &suggestion.name));
            if row.clicked() {
                self.selected = index;
                is_clicked = true;
            }
            if index == self.selected || row.hovered() {
                let color = if index == self.selected { theme::RIM } else { theme::RAISED };
                ui.painter().rect_filled(rect, 4, color);
            }
            let start = rect.left_center() + vec2(4.0, 0.0);
            ui.painter().text(start, Align2::LEFT_CENTER, &suggestion.name, font(), theme::TEXT);
        }
        ui.spacing_mut().item_spacing.y = 3.0;
        if self.suggestions.len() > VISIBLE_ROWS {
            ui.small(t!("%{number} of %{count}", number = self.selected + 1, count = self.suggestions.len()));
        }
        if let Some(entry) = self.selected().entry {
            ui.separator();
            help::summary(ui, entry);
        }
        is_clicked
    }
}

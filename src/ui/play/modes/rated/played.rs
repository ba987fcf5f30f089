//! The rated puzzles that have been played: as small marks, and as pictures that lead back to them.

use egui::accesskit::Role;
use egui::{Align2, CursorIcon, FontId, Painter, Rect, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use crate::play::modes::rated::Served;
use crate::store::ModCatalog;
use crate::ui::list::thumbnail;
use crate::ui::paint::Icon;
use crate::ui::{theme, widgets};

/// How many of the latest results are shown as ticks and crosses.
const MARKS_SHOWN: usize = 14;
const MARK_SIDE: f32 = 18.0;

const TILES_ACROSS: usize = 4;
const TILE_HEIGHT: f32 = 72.0;
const TILE_GAP: f32 = 5.0;

/// The pictures scroll if they need more rows than this.
const MAX_ROWS: f32 = 3.5;

pub fn marks(ui: &mut Ui, played: &[Served]) {
    if played.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for served in &played[played.len().saturating_sub(MARKS_SHOWN)..] {
            let (rect, _) = ui.allocate_exact_size(vec2(MARK_SIDE, MARK_SIDE), Sense::hover());
            paint_mark(ui.painter(), rect, served);
        }
    });
}

/// Paints a tick or a cross, or nothing for a puzzle that the clock has cut off.
fn paint_mark(painter: &Painter, rect: Rect, served: &Served) {
    let Some(is_solved) = served.solved else { return };
    let (icon, color) = if is_solved { (Icon::Tick, theme::GOOD) } else { (Icon::Cross, theme::BAD) };
    painter.rect_filled(rect, 5, color);
    icon.paint(painter, rect.center(), 10.0, theme::INK);
}

/// Shows a picture of each puzzle. Returns the index of the one that has been chosen.
pub fn tiles(ui: &mut Ui, played: &[Served], catalog: &ModCatalog) -> Option<usize> {
    widgets::note(ui, t!("Choose a puzzle to try it again."), theme::DIM);
    let width = ((ui.available_width() + TILE_GAP) / TILES_ACROSS as f32 - TILE_GAP).floor();
    let height = MAX_ROWS * (TILE_HEIGHT + TILE_GAP);
    let mut chosen = None;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(TILE_GAP, TILE_GAP);
        ui.horizontal_wrapped(|ui| {
            for (index, served) in played.iter().enumerate() {
                if tile(ui, width, index + 1, served, catalog) {
                    chosen = Some(index);
                }
            }
        });
        widgets::follow_focus(ui);
    });
    chosen
}

/// Returns whether it has been clicked.
fn tile(ui: &mut Ui, width: f32, number: usize, served: &Served, catalog: &ModCatalog) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, TILE_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, t!("Puzzle %{number}", number)));
    if ui.is_rect_visible(rect) {
        let mods = catalog.declared_for(&served.file).unwrap_or_else(|| {
            ui.ctx().request_repaint();
            Vec::new()
        });
        let painter = ui.painter();
        let rim = if response.hovered() { theme::ACCENT } else { theme::RAISED };
        painter.rect(rect, 8, theme::INK, (1.0, rim), StrokeKind::Inside);
        thumbnail(painter, rect.shrink(5.0).with_min_y(rect.top() + 16.0), &served.file.level, &mods);
        let corner = rect.min + vec2(6.0, 3.0);
        painter.text(corner, Align2::LEFT_TOP, number, FontId::proportional(13.0), theme::DIM);
        let mark_corner = rect.right_top() + vec2(-MARK_SIDE - 3.0, 3.0);
        paint_mark(painter, Rect::from_min_size(mark_corner, vec2(MARK_SIDE, MARK_SIDE)), served);
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

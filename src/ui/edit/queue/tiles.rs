//! The tiles that show the steps of the queue and the held piece.

use egui::accesskit::Role;
use egui::{
    Align2, CursorIcon, DragValue, FontId, Id, Popup, PopupCloseBehavior, Pos2, Rect, Response, Sense,
    StrokeKind, Ui, WidgetInfo, vec2,
};

use super::repaint::{other_piece, repaint};
use super::{CELL_SIZE, TILE_PADDING};
use crate::rules::level::MAX_DROP;
use crate::rules::tetromino::Shape;
use crate::rules::{Cell, ModContent, Step};
use crate::ui::{paint, theme};

/// How many columns are in one row of the menu of a garbage step.
const COLUMNS_PER_ROW: usize = 8;

/// A change to the order of the queue.
#[derive(Clone, Copy)]
enum Reorder {
    Move { from: usize, to: usize },
    Remove(usize),
}

/// Shows a tile for each step. A click repaints it, a drag moves it and a right-click removes it.
pub fn steps(ui: &mut Ui, queue: &mut Vec<Step>, brush: Cell, content: &ModContent) {
    let mut reorder = None;
    for (index, step) in queue.iter_mut().enumerate() {
        let (_, rect) = ui.allocate_space(CELL_SIZE * paint::step_size(step, content) + TILE_PADDING);
        if ui.is_rect_visible(rect) {
            reorder = step_tile(ui, rect, index, step, brush, content).or(reorder);
        }
    }
    match reorder {
        Some(Reorder::Remove(index)) => {
            queue.remove(index);
        }
        Some(Reorder::Move { from, to }) if from < queue.len() => {
            let step = queue.remove(from);
            queue.insert(to, step);
        }
        _ => {}
    }
}

fn step_tile(
    ui: &Ui,
    rect: Rect,
    index: usize,
    step: &mut Step,
    brush: Cell,
    content: &ModContent,
) -> Option<Reorder> {
    let number = index + 1;
    let response = ui.interact(rect, Id::unique(("step", index)), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, t!("Step %{number}", number)));
    let painter = ui.painter();
    let center = piece_center(rect);
    painter.rect_filled(rect, 8, if is_highlighted(&response) { theme::RAISED } else { theme::INK });
    painter.text(rect.center_top(), Align2::CENTER_TOP, number, FontId::proportional(11.0), theme::DIM);
    paint::step(painter, step, content, center, CELL_SIZE);

    let is_erased = response.clicked() && brush.is_empty();
    if response.secondary_clicked() || is_erased {
        return Some(Reorder::Remove(index));
    }
    match step {
        Step::Garbage(counts) if !brush.is_empty() => garbage_menu(&response, counts),
        _ if response.clicked() => {
            let click = response.interact_pointer_pos().unwrap_or(center);
            repaint(step, click - center, brush, content);
        }
        _ => {}
    }
    response.dnd_set_drag_payload(index);
    let dropped = response.dnd_release_payload::<usize>();
    response.on_hover_cursor(CursorIcon::PointingHand);
    Some(Reorder::Move { from: *dropped?, to: index })
}

/// Shows the tile of the held piece. A click changes the piece, and a right-click removes it.
pub fn held_piece(ui: &mut Ui, held: &mut Option<Step>, brush: Cell, content: &ModContent) {
    let size = CELL_SIZE * paint::step_size(&Step::Tetromino(Shape::I), content) + TILE_PADDING;
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, t!("Held piece")));
    if response.clicked() && !brush.is_empty() {
        *held = Some(other_piece(held.as_ref(), brush, content));
    } else if response.clicked() || response.secondary_clicked() {
        *held = None;
    }

    let painter = ui.painter();
    let fill = if is_highlighted(&response) { theme::RAISED } else { theme::CARD };
    painter.rect(rect, 8, fill, (1.0, theme::RIM), StrokeKind::Inside);
    let top = rect.center_top() + vec2(0.0, 2.0);
    painter.text(top, Align2::CENTER_TOP, t!("HOLD"), FontId::proportional(11.0), theme::DIM);
    if let Some(step) = held {
        paint::step(painter, step, content, piece_center(rect), CELL_SIZE);
    }
}

/// The piece is a little below the middle of its tile, under the label.
fn piece_center(tile: Rect) -> Pos2 {
    tile.center() + vec2(0.0, 5.0)
}

fn is_highlighted(tile: &Response) -> bool {
    tile.contains_pointer() || tile.has_focus()
}

/// The menu that sets how much garbage falls on each column.
fn garbage_menu(tile: &Response, counts: &mut [u8]) {
    let menu =
        Popup::from_toggle_button_response(tile).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| {
        ui.label(t!("Garbage on each column"));
        let mut column = 0;
        for row in counts.chunks_mut(COLUMNS_PER_ROW) {
            ui.horizontal(|ui| {
                for count in row {
                    column += 1;
                    let field = ui.add(DragValue::new(count).range(0..=MAX_DROP).speed(0.05));
                    field.accessible_name(t!("Column %{column}", column));
                }
            });
        }
    });
}

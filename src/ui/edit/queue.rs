//! The queue of the board being edited.

use egui::accesskit::Role;
use egui::{
    Align2, Button, CursorIcon, DragValue, FontId, Frame, Id, Panel, Popup, PopupCloseBehavior, Rect,
    Response, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};

use super::Editor;
use crate::format::level::{Board, MAX_DROP, MAX_QUEUE};
use crate::rules::tetromino::Shape;
use crate::rules::{Cell, Settings, Step};
use crate::ui::{paint, theme, widgets};
use crate::words::Named;

const CELL: f32 = 28.0;
const PADDING: egui::Vec2 = vec2(10.0, 14.0);

/// A change to the queue's order.
#[derive(Clone, Copy)]
enum Shuffle {
    Move { from: usize, to: usize },
    Remove(usize),
}

impl Editor {
    pub(super) fn queue_panel(&mut self, ui: &mut Ui) {
        let (board, brush) = (self.board, self.brush);
        let Board { mut queue, mut held, .. } = self.document.level().boards[board].clone();
        let settings = self.document.settings(board);
        let panel = Panel::bottom("queue").exact_size(132.0).resizable(false).show_separator_line(false);
        panel.frame(Frame::new()).show(ui, |ui| {
            widgets::framed(ui, theme::CARD, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let mut added = None;
                widgets::split(ui, heading, |ui| added = add_buttons(ui, queue.len(), brush, &settings));
                ScrollArea::horizontal().auto_shrink([false, true]).stick_to_right(true).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        if settings.hold {
                            hold_slot(ui, &mut held, brush);
                        }
                        steps(ui, &mut queue, brush);
                    });
                });
                queue.extend(added);
            });
        });
        let before = &self.document.level().boards[board];
        if (&queue, held) != (&before.queue, before.held) {
            self.document.edit(|level| (level.boards[board].queue, level.boards[board].held) = (queue, held));
        }
    }
}

fn heading(ui: &mut Ui) {
    widgets::bold(ui, "QUEUE", 13.0, theme::DIM);
    ui.label(egui::RichText::new("Click to paint, drag to move, right-click to remove").small().weak());
}

/// From the right.
fn add_buttons(ui: &mut Ui, steps: usize, brush: Cell, settings: &Settings) -> Option<Step> {
    let facts = settings.rules.facts();
    let piece = settings.family().piece_of(brush).unwrap_or_else(|| facts.starter.1.clone());
    // With a gap, so that as a row it is not a full one.
    let garbage = (0..settings.width).map(|x| u8::from(x + 1 < settings.width)).collect();
    let offers =
        [("Add garbage".to_owned(), Step::Garbage(garbage)), (format!("Add {}", facts.piece), piece)];
    offers
        .into_iter()
        .filter(|(name, _)| ui.add_enabled(steps < MAX_QUEUE, Button::new(name)).clicked())
        .fold(None, |_, (_, step)| Some(step))
}

fn steps(ui: &mut Ui, queue: &mut Vec<Step>, brush: Cell) {
    let mut shuffle = None;
    if queue.is_empty() {
        ui.set_height(2.0 * CELL + PADDING.y);
        ui.weak("Empty. An endless level deals at random.");
    }
    for (index, step) in queue.iter_mut().enumerate() {
        let (_, rect) = ui.allocate_space(CELL * paint::step_size(step) + PADDING);
        if ui.is_rect_visible(rect) {
            shuffle = one_step(ui, rect, index, step, brush).or(shuffle);
        }
    }
    match shuffle {
        Some(Shuffle::Remove(index)) => drop(queue.remove(index)),
        Some(Shuffle::Move { from, to }) if from < queue.len() => {
            let step = queue.remove(from);
            queue.insert(to, step);
        }
        _ => {}
    }
}

fn one_step(ui: &Ui, rect: Rect, index: usize, step: &mut Step, brush: Cell) -> Option<Shuffle> {
    let response = ui.interact(rect, Id::unique(("step", index)), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Step {}", index + 1)));
    let (painter, center) = (ui.painter(), rect.center() + vec2(0.0, 5.0));
    painter.rect_filled(
        rect,
        8,
        if response.contains_pointer() || response.has_focus() { theme::RAISED } else { theme::INK },
    );
    painter.text(rect.center_top(), Align2::CENTER_TOP, index + 1, FontId::proportional(11.0), theme::DIM);
    paint::step(painter, step, center, CELL);
    match step {
        Step::Garbage(counts) if !brush.is_empty() => drop_menu(&response, counts),
        Step::Pair(pair) if response.clicked() => {
            let is_upper = response.interact_pointer_pos().is_some_and(|point| point.y < center.y);
            recolor(if is_upper { &mut pair.satellite } else { &mut pair.pivot }, brush);
        }
        Step::Tetromino(shape) if response.clicked() => *shape = reshaped(Some(*shape), brush),
        _ => {}
    }
    if response.secondary_clicked() || response.clicked() && brush.is_empty() {
        return Some(Shuffle::Remove(index));
    }
    response.dnd_set_drag_payload(index);
    let from = response.dnd_release_payload::<usize>();
    response.on_hover_cursor(CursorIcon::PointingHand);
    from.map(|from| Shuffle::Move { from: *from, to: index })
}

/// With the brush, or with the next color if the brush would change nothing.
fn recolor(cell: &mut Cell, brush: Cell) {
    let next = Cell::COLORS[cell.index() % Cell::COLORS.len()];
    *cell = if brush.is_color() && brush != *cell { brush } else { next };
}

/// The brush's shape, or the next one if the brush would change nothing.
fn reshaped(shape: Option<Shape>, brush: Cell) -> Shape {
    let next = Shape::all().skip_while(|&other| Some(other) != shape).nth(1).unwrap_or(Shape::I);
    Shape::all().find(|&other| other.cell() == brush && Some(other) != shape).unwrap_or(next)
}

fn hold_slot(ui: &mut Ui, held: &mut Option<Shape>, brush: Cell) {
    let size = CELL * paint::step_size(&Step::Tetromino(Shape::I)) + PADDING;
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Held piece"));
    let fill = if response.contains_pointer() || response.has_focus() { theme::RAISED } else { theme::CARD };
    ui.painter().rect(rect, 8, fill, (1.0, theme::RIM), egui::StrokeKind::Inside);
    ui.painter().text(
        rect.center_top() + vec2(0.0, 2.0),
        Align2::CENTER_TOP,
        "HOLD",
        FontId::proportional(11.0),
        theme::DIM,
    );
    if response.secondary_clicked() || response.clicked() {
        *held = (response.clicked() && !brush.is_empty()).then(|| reshaped(*held, brush));
    }
    if let Some(shape) = *held {
        paint::step(ui.painter(), &Step::Tetromino(shape), rect.center() + vec2(0.0, 5.0), CELL);
    }
}

fn drop_menu(response: &Response, counts: &mut [u8]) {
    Popup::from_toggle_button_response(response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.label("Garbage on each column");
            for (row, chunk) in counts.chunks_mut(8).enumerate() {
                ui.horizontal(|ui| {
                    for (column, count) in (8 * row + 1..).zip(chunk) {
                        ui.add(DragValue::new(count).range(0..=MAX_DROP).speed(0.05))
                            .accessible_name(format!("Column {column}"));
                    }
                });
            }
        });
}

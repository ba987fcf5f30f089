//! The queue of the board being edited.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{
    Align2, Button, CursorIcon, DragValue, FontId, Frame, Id, Panel, Popup, PopupCloseBehavior, Rect,
    Response, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};

use super::Editor;
use crate::rules::level::{Board, MAX_DROP, MAX_QUEUE};
use crate::rules::parts::{PieceKind, short_name};
use crate::rules::tetromino::Shape;
use crate::rules::{ActionUses, Cell, MAX_USES, ModContent, Settings, Step};
use crate::text::language::tr;
use crate::text::words::Named;
use crate::ui::{paint, theme, widgets};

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
        let Board { mut queue, mut held, mut actions, .. } = self.document.level().boards[board].clone();
        let (settings, content) = (self.document.settings(board), &self.document.content(board));
        let panel = Panel::bottom("queue").exact_size(132.0).resizable(false).show_separator_line(false);
        panel.frame(Frame::new()).show(ui, |ui| {
            widgets::framed(ui, theme::CARD, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let mut added = None;
                widgets::split(ui, heading, |ui| {
                    added = add_buttons(ui, queue.len(), brush, &settings, content);
                    added = added.take().or(action_menu(ui, &mut actions, queue.len(), content));
                });
                ScrollArea::horizontal().auto_shrink([false, true]).stick_to_right(true).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        if settings.hold {
                            hold_slot(ui, &mut held, brush, content);
                        }
                        for (name, uses) in &actions {
                            let label = content.action(*name).map_or(name.as_str(), |kind| tr(&kind.label));
                            widgets::bold(ui, &format!("{label} × {uses}"), 18.0, theme::ACCENT);
                        }
                        if !queue.is_empty() || actions.is_empty() {
                            steps(ui, &mut queue, brush, content);
                        }
                    });
                });
                queue.extend(added);
            });
        });
        let before = &self.document.level().boards[board];
        if (&queue, &held, &actions) != (&before.queue, &before.held, &before.actions) {
            self.document.edit(|level| {
                level.boards[board] = Board { queue, held, actions, ..level.boards[board].clone() }
            });
        }
    }
}

fn heading(ui: &mut Ui) {
    widgets::bold(ui, t!("QUEUE"), 13.0, theme::DIM);
    if ui.available_width() > 120.0 {
        ui.label(
            egui::RichText::new(t!("Click to paint, drag to move, right-click to remove")).small().weak(),
        );
    }
}

/// From the right.
fn add_buttons(
    ui: &mut Ui,
    steps: usize,
    brush: Cell,
    settings: &Settings,
    content: &ModContent,
) -> Option<Step> {
    let facts = settings.rules.facts();
    let piece = settings.family().piece_of(brush).unwrap_or_else(|| facts.starter.1.clone());
    // With a gap, so that as a row it is not a full one.
    let garbage = (0..settings.width).map(|x| u8::from(x + 1 < settings.width)).collect();
    let offers = [
        (t!("Add garbage").to_owned(), Step::Garbage(garbage)),
        (t!("Add %{piece}", piece = tr(settings.rules.labels().piece)), piece),
    ];
    let own = offers
        .into_iter()
        .filter(|(name, _)| ui.add_enabled(steps < MAX_QUEUE, Button::new(name)).clicked())
        .fold(None, |_, (_, step)| Some(step));
    own.or(ui.add_enabled_ui(steps < MAX_QUEUE, |ui| mod_pieces(ui, brush, content)).inner)
}

/// Each of the mods' actions can be queued, or offered beside the queue.
fn action_menu(ui: &mut Ui, uses: &mut ActionUses, steps: usize, content: &ModContent) -> Option<Step> {
    if content.actions.is_empty() {
        return None;
    }
    let mut added = None;
    let menu = Popup::from_toggle_button_response(&ui.button(t!("Actions")));
    menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        for kind in &content.actions {
            let (name, mut spare) = (tr(&kind.label), uses.get(&kind.name).copied().unwrap_or(0));
            ui.horizontal(|ui| {
                if ui.add_enabled(steps < MAX_QUEUE, Button::new(t!("Add %{name}", name))).clicked() {
                    added = Some(Step::Action(kind.name));
                }
                ui.label(t!("Uses beside the queue"));
                let field = ui.add(DragValue::new(&mut spare).range(0..=MAX_USES).speed(0.05));
                if field.accessible_name(t!("Uses of %{name}", name)).changed() {
                    uses.insert(kind.name, spare);
                    uses.retain(|_, spare| *spare > 0);
                }
            });
        }
    });
    added
}

/// A piece that has no cell of its own is made of the brush's.
fn piece_of_kind(kind: &PieceKind, brush: Cell, content: &ModContent) -> Step {
    let cell = if brush.is_empty() { content.all_cells()[1] } else { brush };
    Step::modded(&kind.id, if kind.cell.is_some() { Vec::new() } else { vec![cell; kind.squares.len()] })
}

fn mod_pieces(ui: &mut Ui, brush: Cell, content: &ModContent) -> Option<Step> {
    let offer = |ui: &mut Ui, kind: &PieceKind| {
        let (step, name) = (piece_of_kind(kind, brush, content), short_name(&kind.id));
        let response = ui
            .add(Button::new("").min_size(vec2(2.2, 2.0) * CELL + PADDING))
            .accessible_name(t!("Add %{name}", name));
        paint::step(ui.painter(), &step, content, response.rect.center(), CELL);
        response.on_hover_text(name).clicked().then_some(step)
    };
    match &content.pieces[..] {
        [] => None,
        [only] => ui
            .button(t!("Add %{name}", name = short_name(&only.id)))
            .clicked()
            .then(|| piece_of_kind(only, brush, content)),
        many => {
            let mut added = None;
            ui.menu_button(t!("Add mod piece"), |ui| {
                for row in many.chunks(6) {
                    ui.horizontal(|ui| row.iter().for_each(|kind| added = offer(ui, kind).or(added.take())));
                }
            });
            added
        }
    }
}

fn steps(ui: &mut Ui, queue: &mut Vec<Step>, brush: Cell, content: &ModContent) {
    let mut shuffle = None;
    if queue.is_empty() {
        ui.set_height(2.0 * CELL + PADDING.y);
        ui.weak(t!("Empty. Only a puzzle needs a queue."));
    }
    for (index, step) in queue.iter_mut().enumerate() {
        let (_, rect) = ui.allocate_space(CELL * paint::step_size(step, content) + PADDING);
        if ui.is_rect_visible(rect) {
            shuffle = one_step(ui, rect, index, step, brush, content).or(shuffle);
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

fn one_step(
    ui: &Ui,
    rect: Rect,
    index: usize,
    step: &mut Step,
    brush: Cell,
    content: &ModContent,
) -> Option<Shuffle> {
    let response = ui.interact(rect, Id::unique(("step", index)), Sense::click_and_drag());
    response
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, t!("Step %{number}", number = index + 1)));
    let (painter, center) = (ui.painter(), rect.center() + vec2(0.0, 5.0));
    painter.rect_filled(
        rect,
        8,
        if response.contains_pointer() || response.has_focus() { theme::RAISED } else { theme::INK },
    );
    painter.text(rect.center_top(), Align2::CENTER_TOP, index + 1, FontId::proportional(11.0), theme::DIM);
    paint::step(painter, step, content, center, CELL);
    match step {
        Step::Garbage(counts) if !brush.is_empty() => drop_menu(&response, counts),
        _ if response.clicked() => {
            repaint(step, response.interact_pointer_pos().unwrap_or(center) - center, brush, content)
        }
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

/// Changes the cell nearest to `at`, which is from the piece's middle, or else the whole piece.
fn repaint(step: &mut Step, at: egui::Vec2, brush: Cell, content: &ModContent) {
    let distances = paint::step_squares(step, content, (-at).to_pos2(), CELL)
        .into_iter()
        .map(|blob| blob.center.to_vec2().length());
    let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
    match step {
        Step::Pair(pair) => recolor([&mut pair.pivot, &mut pair.satellite][nearest], brush, content),
        Step::Modded(piece) if nearest < piece.cells.len() => {
            recolor(&mut Arc::make_mut(piece).cells[nearest], brush, content)
        }
        Step::Tetromino(_) | Step::Modded(_) => *step = reshaped(Some(step), brush, content),
        Step::Garbage(_) | Step::Action(_) => {}
    }
}

/// With the brush, or with the next color if the brush would change nothing.
fn recolor(cell: &mut Cell, brush: Cell, content: &ModContent) {
    let colors: Vec<Cell> =
        content.all_cells().into_iter().filter(|cell| !cell.is_empty() && !cell.is_garbage()).collect();
    let next = colors.iter().skip_while(|&other| other != cell).nth(1).unwrap_or(&colors[0]);
    *cell = if colors.contains(&brush) && brush != *cell { brush } else { *next };
}

/// The brush's shape, or the next piece if the brush would change nothing.
fn reshaped(step: Option<&Step>, brush: Cell, content: &ModContent) -> Step {
    let own = Shape::all().filter(|shape| content.all_cells().contains(&shape.cell())).map(Step::Tetromino);
    let all: Vec<Step> =
        own.chain(content.pieces.iter().map(|kind| piece_of_kind(kind, brush, content))).collect();
    let is_brush =
        |other: &&Step| other.shape().is_some_and(|shape| shape.cell() == brush) && Some(*other) != step;
    let of_brush = all.iter().find(is_brush).filter(|_| step.is_none_or(|step| step.shape().is_some()));
    let next = all.iter().skip_while(|&other| Some(other) != step).nth(1).or(all.first());
    of_brush.or(next).or(step).cloned().unwrap_or(Step::Tetromino(Shape::I))
}

fn hold_slot(ui: &mut Ui, held: &mut Option<Step>, brush: Cell, content: &ModContent) {
    let size = CELL * paint::step_size(&Step::Tetromino(Shape::I), content) + PADDING;
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, t!("Held piece")));
    let fill = if response.contains_pointer() || response.has_focus() { theme::RAISED } else { theme::CARD };
    ui.painter().rect(rect, 8, fill, (1.0, theme::RIM), egui::StrokeKind::Inside);
    ui.painter().text(
        rect.center_top() + vec2(0.0, 2.0),
        Align2::CENTER_TOP,
        t!("HOLD"),
        FontId::proportional(11.0),
        theme::DIM,
    );
    if response.secondary_clicked() || response.clicked() {
        *held = (response.clicked() && !brush.is_empty()).then(|| reshaped(held.as_ref(), brush, content));
    }
    if let Some(step) = held {
        paint::step(ui.painter(), step, content, rect.center() + vec2(0.0, 5.0), CELL);
    }
}

fn drop_menu(response: &Response, counts: &mut [u8]) {
    Popup::from_toggle_button_response(response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.label(t!("Garbage on each column"));
            for (row, chunk) in counts.chunks_mut(8).enumerate() {
                ui.horizontal(|ui| {
                    for (column, count) in (8 * row + 1..).zip(chunk) {
                        ui.add(DragValue::new(count).range(0..=MAX_DROP).speed(0.05))
                            .accessible_name(t!("Column %{column}", column));
                    }
                });
            }
        });
}

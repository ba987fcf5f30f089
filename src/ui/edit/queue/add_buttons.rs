//! The buttons that add a step to the queue.

use egui::{Button, DragValue, Popup, PopupCloseBehavior, Ui, vec2};

use super::repaint::mod_piece;
use super::{CELL_SIZE, TILE_PADDING};
use crate::rules::level::{Board, MAX_QUEUE};
use crate::rules::parts::{PieceKind, short_name};
use crate::rules::{ActionKind, ActionUses, Cell, MAX_USES, ModContent, Settings, Step};
use crate::text::language::tr;
use crate::ui::paint;

/// How many of the mods' pieces are in one row of their menu.
const PIECES_PER_ROW: usize = 6;

/// Shows the buttons from right to left, and returns the step to add. The board's actions are edited in place.
pub fn show(
    ui: &mut Ui,
    board: &mut Board,
    brush: Cell,
    settings: &Settings,
    content: &ModContent,
) -> Option<Step> {
    let has_room = board.queue.len() < MAX_QUEUE;
    let mut added = None;
    if ui.add_enabled(has_room, Button::new(t!("Add garbage"))).clicked() {
        // The last column is left empty, so that the garbage is not a full row.
        let mut counts = vec![1; settings.width];
        counts[settings.width - 1] = 0;
        added = Some(Step::Garbage(counts));
    }
    let add_piece = t!("Add %{piece}", piece = tr(settings.rules.labels().piece));
    if ui.add_enabled(has_room, Button::new(add_piece)).clicked() {
        let (_, starter_step) = settings.rules.facts().starter.clone();
        added = Some(settings.family().piece_of(brush).unwrap_or(starter_step));
    }
    let of_mods = ui.add_enabled_ui(has_room, |ui| mod_piece_buttons(ui, brush, content)).inner;
    let action = action_menu(ui, &mut board.actions, has_room, content);
    added.or(of_mods).or(action)
}

/// One button if the mods have one piece, and a menu if they have more.
fn mod_piece_buttons(ui: &mut Ui, brush: Cell, content: &ModContent) -> Option<Step> {
    let mut picked = None;
    match &content.pieces[..] {
        [] => {}
        [kind] => {
            if ui.button(t!("Add %{name}", name = short_name(&kind.id))).clicked() {
                picked = Some(kind);
            }
        }
        kinds => {
            ui.menu_button(t!("Add mod piece"), |ui| {
                for row in kinds.chunks(PIECES_PER_ROW) {
                    ui.horizontal(|ui| {
                        for kind in row {
                            if piece_button(ui, kind, brush, content) {
                                picked = Some(kind);
                            }
                        }
                    });
                }
            });
        }
    }
    picked.map(|kind| mod_piece(kind, brush, content))
}

/// A button with a picture of the piece. Returns whether it was pressed.
fn piece_button(ui: &mut Ui, kind: &PieceKind, brush: Cell, content: &ModContent) -> bool {
    let name = short_name(&kind.id);
    let button = Button::new("").min_size(vec2(2.2, 2.0) * CELL_SIZE + TILE_PADDING);
    let response = ui.add(button).accessible_name(t!("Add %{name}", name));
    paint::step(ui.painter(), &mod_piece(kind, brush, content), content, response.rect.center(), CELL_SIZE);
    response.on_hover_text(name).clicked()
}

/// The menu in which each of the mods' actions can be queued, or be given uses beside the queue.
fn action_menu(ui: &mut Ui, uses: &mut ActionUses, has_room: bool, content: &ModContent) -> Option<Step> {
    if content.actions.is_empty() {
        return None;
    }
    let mut added = None;
    let menu = Popup::from_toggle_button_response(&ui.button(t!("Actions")));
    menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        for action in &content.actions {
            ui.horizontal(|ui| {
                if ui
                    .add_enabled(has_room, Button::new(t!("Add %{name}", name = tr(&action.label))))
                    .clicked()
                {
                    added = Some(Step::Action(action.name));
                }
                uses_field(ui, action, uses);
            });
        }
    });
    added
}

fn uses_field(ui: &mut Ui, action: &ActionKind, uses: &mut ActionUses) {
    ui.label(t!("Uses beside the queue"));
    let mut count = uses.get(&action.name).copied().unwrap_or(0);
    let field = ui.add(DragValue::new(&mut count).range(0..=MAX_USES).speed(0.05));
    if field.accessible_name(t!("Uses of %{name}", name = tr(&action.label))).changed() {
        uses.insert(action.name, count);
        uses.retain(|_, count| *count > 0);
    }
}

//! The keys and the pointer in practice.

use egui::{InputState, Key, PointerButton, Response};

use super::{garbage_a_row, shapes};
use crate::play::LiveGame;
use crate::play::modes::Practice;
use crate::play::modes::practice::Brush;
use crate::play::realtime::Button;
use crate::rules::Cell;
use crate::ui::input::bindings::{Action, Player};
use crate::ui::input::keys::Stroke;
use crate::ui::paint::Field;
use crate::ui::play::input::KeyHints;
use crate::ui::play::modes::ModeContext;
use crate::ui::widgets::key_bar::Hint;

/// Returns whether the key is one of practice's own. A key that the player has bound to something else is not.
pub fn tool_key(practice: &mut Practice, stroke: Stroke, context: &mut ModeContext<'_>) -> bool {
    if stroke.repeat || stroke.modifiers.command || context.steering.bindings.action_of(stroke).is_some() {
        return false;
    }
    let is_free = Practice::is_free(context.game);
    match stroke.key {
        Key::N => Practice::deal_from("", context.game, &context.shell.records),
        Key::K => practice.shows_chain = !practice.shows_chain,
        Key::B if is_free => practice.brush.toggle(context.game),
        Key::O if is_free => Practice::drop_garbage(garbage_a_row(context.game), context.game),
        Key::L if is_free => pick_next_shape(practice, context),
        _ => return false,
    }
    true
}

/// After the last shape comes none.
fn pick_next_shape(practice: &mut Practice, context: &ModeContext<'_>) {
    let shapes = shapes(context);
    let current = shapes.iter().position(|(_, shape)| Some(*shape) == practice.shape(context.game));
    let next = shapes.get(current.map_or(0, |index| index + 1));
    practice.set_shape(next.map(|(_, shape)| (*shape).clone()).unwrap_or_default());
}

/// Returns whether the brush has taken the key.
pub fn brush_key(brush: &mut Brush, stroke: Stroke, context: &mut ModeContext<'_>) -> bool {
    let Some(cell) = brush.cell.filter(|_| !context.has_card) else { return false };
    let game = &mut *context.game;
    if let Ok(digit) = stroke.place.name().parse::<usize>()
        && let Some(&picked) = Brush::palette(game).get(digit)
    {
        brush.cell = Some(picked);
        return true;
    }
    match stroke.key {
        Key::ArrowLeft => brush.move_cursor([-1, 0], game),
        Key::ArrowRight => brush.move_cursor([1, 0], game),
        Key::ArrowDown => brush.move_cursor([0, -1], game),
        Key::ArrowUp => brush.move_cursor([0, 1], game),
        Key::Space | Key::Enter => Brush::paint(brush.cursor, cell, game),
        Key::Delete => Brush::paint(brush.cursor, Cell::EMPTY, game),
        Key::Escape => brush.cell = None,
        // Nothing steers while the brush is in hand.
        _ => return matches!(context.steering.bindings.action_of(stroke), Some(Action::Steer(..))),
    }
    true
}

/// Returns whether the brush has taken the pointer, which it does whenever it is in hand.
pub fn brush_pointer(brush: &mut Brush, field: &Field, response: &Response, game: &mut LiveGame) -> bool {
    let Some(cell) = brush.cell else { return false };
    let ctx = &response.ctx;
    let point = ctx.input(|input| input.pointer.interact_pos());
    let point = point.filter(|&point| field.rect.contains(point) && response.contains_pointer());
    if let Some(pos) = point.and_then(|point| field.pos_at(point)) {
        if ctx.input(|input| input.pointer.is_moving() || input.pointer.any_pressed()) {
            brush.cursor = pos;
        }
        if let Some(cell) = ctx.input(|input| cell_to_paint(input, cell)) {
            brush.drag_over(pos, cell, game);
            ctx.request_repaint();
        }
    }
    if !ctx.input(|input| input.pointer.any_down()) {
        brush.end_drag();
    }
    true
}

/// The main button paints the brush's cell, and the other one erases.
fn cell_to_paint(input: &InputState, brush_cell: Cell) -> Option<Cell> {
    let is_down = |button| input.pointer.button_down(button) || input.pointer.button_pressed(button);
    if is_down(PointerButton::Secondary) {
        Some(Cell::EMPTY)
    } else if is_down(PointerButton::Primary) {
        Some(brush_cell)
    } else {
        None
    }
}

fn fixed(keys: &str, effect: &'static str) -> Hint {
    (keys.to_owned(), effect)
}

/// The key bar while the brush is in hand.
pub fn brush_hints(hints: &KeyHints<'_>) -> Vec<Hint> {
    vec![
        fixed("Left Up Down Right", t!("Move")),
        fixed("Space Click", t!("Paint")),
        fixed("Del Right-click", t!("Erase")),
        fixed("0-9", t!("Brush")),
        hints.actions([Action::Undo, Action::Redo], t!("Undo, redo")),
        fixed("B Esc", t!("Done")),
    ]
}

/// The key bar while a piece is in hand.
pub fn play_hints(hints: &KeyHints<'_>) -> Vec<Hint> {
    let mut all = hints.steering_keys(Player::Main);
    // The bar is full, so it shows only one key that drops.
    all.retain(|(_, effect)| *effect != t!("Drop"));
    all.extend([
        hints.buttons(Player::Main, &[Button::Drop], t!("Drop")),
        hints.actions([Action::Undo, Action::Redo], t!("Undo, redo")),
        hints.action(Action::Hint, t!("CPU's move")),
        hints.action(Action::Restart, t!("Same pieces")),
        fixed("N", t!("New pieces")),
        fixed("K", t!("Chain")),
    ]);
    if Practice::is_free(hints.game) {
        all.extend([fixed("L", t!("Shape")), fixed("B", t!("Paint")), fixed("O", t!("Garbage"))]);
    }
    all.push(KeyHints::back());
    all
}

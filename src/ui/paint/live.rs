//! A board in play.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Direction, FontId, Painter, Rect, Shape, vec2};

use super::{Blob, Field, Lettering, Mood, announcements, blobs, bursts, drawn, line_clear};
use crate::play::realtime::{BoardLoop, Controller, Part, Scene};
use crate::rules::{Cell, Loss, ModContent, Mode, Pos, Status, Step};
use crate::text::language::tr;
use crate::text::words::grouped;
use crate::ui::theme;

/// Paints a board as it is at this moment of a game, from the back to the front.
pub fn live_board(painter: &Painter, field: &Field, board_loop: &BoardLoop, rim: Color32) {
    let has_reduced_motion = theme::looks().has_reduced_motion;
    let scene = &board_loop.scene;
    let content = board_loop.state.content();
    let shake = line_clear::shake(scene) + bursts::shake(scene) * field.unit() / field.cell;
    let field = &if has_reduced_motion { *field } else { field.moved(shake) };
    if board_loop.is_in_danger() {
        paint_well_in_danger(painter, field, board_loop);
    } else {
        field.paint_well(painter, board_loop.state.settings(), rim);
    }
    paint_goal_remainder(painter, field, board_loop, rim);
    drawn::paint_behind(painter, field, &scene.overlay);
    if !has_reduced_motion {
        bursts::paint_behind(painter, field, scene);
    }
    if let Some(piece) = board_loop.piece.as_ref().filter(|_| board_loop.is_steering()) {
        paint_incoming_garbage(painter, field, board_loop);
        if board_loop.state.settings().ghost {
            paint_ghost(painter, field, board_loop, &**piece);
        }
    }
    let is_lost = matches!(board_loop.result(), Some(Status::Lost(_)));
    // A missed puzzle stays as it is, so that the player can study it.
    let is_game_over = is_lost && !board_loop.state.setup.is_untimed();
    let is_in_danger = board_loop.is_in_danger();
    let danger_line = field.rect.lerp_inside(vec2(0.0, 0.42)).y;
    let mood = |blob: &Blob| {
        if is_game_over {
            Mood::Dazed
        } else if is_in_danger && blob.center.y < danger_line {
            Mood::Shocked
        } else {
            Mood::Calm
        }
    };
    blobs(painter, &board_blobs(field, scene, content, mood));
    drawn::paint(painter, field, scene);
    piece_in_hand(painter, field, board_loop);
    if !has_reduced_motion {
        line_clear::paint(painter, field, scene);
        bursts::paint(painter, field, scene, content);
    }
    match board_loop.result() {
        Some(Status::Won | Status::Lost(Loss::OutOfTime)) => {
            bursts::confetti(painter, field, board_loop.frames)
        }
        _ if is_game_over => announcements::game_over(painter, field, board_loop.frames),
        _ => {}
    }
    if !is_lost {
        announcements::banner(
            painter,
            field,
            scene,
            tr(board_loop.state.settings().rules.labels().all_clear),
        );
    }
    announcements::popups(painter, field, scene);
}

pub fn piece_in_hand(painter: &Painter, field: &Field, board_loop: &BoardLoop) {
    let Some(piece) = &board_loop.piece else { return };
    let blob = |part: &Part| Blob {
        marked: part.is_marked,
        ..Blob::of(board_loop.state.content(), part.cell, field.at(part.at), field.cell)
    };
    blobs(painter, &piece.parts().iter().map(blob).collect::<Vec<_>>());
}

/// Paints a red well that throbs a little more than once a second.
fn paint_well_in_danger(painter: &Painter, field: &Field, board_loop: &BoardLoop) {
    let beat = if theme::looks().has_reduced_motion {
        0.5
    } else {
        0.5 + 0.5 * (8.0 * board_loop.scene.seconds()).sin()
    };
    let red = Color32::from_rgb(255, 48, 72);
    field.paint_well(painter, board_loop.state.settings(), red.lerp_to_gamma(theme::WARN, 0.4 * beat));
    let colors = [red.gamma_multiply(0.3 + 0.2 * beat), Color32::TRANSPARENT];
    painter.add(Shape::gradient_rect(
        field.rect.with_max_y(field.rect.center().y),
        Direction::TopDown,
        colors,
    ));
}

/// In a race to a goal, paints how much of the goal is left, faintly behind the cells.
fn paint_goal_remainder(painter: &Painter, field: &Field, board_loop: &BoardLoop, rim: Color32) {
    let state = &board_loop.state;
    let ([goal], Mode::Endless, None) = (&state.setup.goals[..], state.setup.mode, board_loop.result())
    else {
        return;
    };
    let Some(done) = goal.tally(state) else { return };
    let left = grouped(goal.count.number.saturating_sub(done).max(0));
    let size = field.unit() * (9.0 / left.len() as f32).min(2.6);
    let number = Lettering::new(painter, &left, size, theme::INK.lerp_to_gamma(rim, 0.3));
    number.paint(painter, field.rect.lerp_inside(vec2(0.5, 0.17)) - number.size() / 2.0);
}

/// The cells of the board, whether they are resting, popping or falling.
fn board_blobs(
    field: &Field,
    scene: &Scene,
    content: &ModContent,
    mood: impl Fn(&Blob) -> Mood,
) -> Vec<Blob> {
    let has_reduced_motion = theme::looks().has_reduced_motion;
    let mut resting = scene.grid.clone();
    for pos in scene.falling.iter().map(|falling| falling.to).chain(line_clear::vanished(scene)) {
        resting[pos] = Cell::EMPTY;
    }
    let mut popping: Vec<Pos> = Vec::new();
    if let Some((link, is_shown)) = scene.popping() {
        popping.extend(link.removed().map(|(pos, _)| pos));
        popping.sort_unstable();
        // Cells blink before they pop.
        if !is_shown && !has_reduced_motion {
            for &pos in &popping {
                resting[pos] = Cell::EMPTY;
            }
        }
    }
    let at_rest = field.blobs(&resting, content).map(|(pos, blob)| {
        let is_popping = popping.binary_search(&pos).is_ok();
        let squash = match scene.landing(pos) {
            Some(age) if !has_reduced_motion => 0.34 * (age * TAU).sin() * (1.0 - age),
            _ => 0.0,
        };
        let mood = if is_popping { Mood::Shocked } else { mood(&blob) };
        Blob { squash, marked: is_popping, mood, ..blob }
    });
    let falling = scene.falling.iter().map(|falling| {
        let squash = if falling.has_started() { -0.06 } else { 0.0 };
        Blob { squash, ..Blob::of(content, falling.cell, field.at(falling.at), field.cell) }
    });
    at_rest.chain(falling).collect()
}

/// Paints where the piece would land, with a beam down each of its columns.
fn paint_ghost(painter: &Painter, field: &Field, board_loop: &BoardLoop, piece: &dyn Controller) {
    let falls = board_loop.state.landing(piece.as_move()).unwrap_or_default();
    for fall in &falls {
        let square = field.square(fall.to);
        let blob = Blob::of(board_loop.state.content(), fall.cell, square.center(), field.cell);
        let is_top = falls.iter().all(|other| other.to.x != fall.to.x || other.to.y <= fall.to.y);
        if is_top && piece.can_be_aimed() && square.center().y > field.rect.top() {
            let beam = Rect::from_x_y_ranges(
                square.shrink(0.14 * field.cell).x_range(),
                field.rect.top()..=square.center().y,
            );
            let colors = [0.16, 0.03].map(|opacity| blob.color().gamma_multiply(opacity));
            painter.add(Shape::gradient_rect(beam, Direction::TopDown, colors));
        }
        blob.paint_ghost(painter);
    }
}

/// Paints the garbage that will fall after this pair, over its columns.
fn paint_incoming_garbage(painter: &Painter, field: &Field, board_loop: &BoardLoop) {
    let Some(Step::Garbage(counts)) = board_loop.upcoming(board_loop.hand().next) else { return };
    let row = board_loop.state.settings().height as f32 - 2.0;
    for (column, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
        let center = field.at([column as f32, row]);
        Blob::new(board_loop.state.family().facts().garbage, center, field.cell).paint_ghost(painter);
        let font = FontId::proportional((0.42 * field.cell).round().max(4.0));
        painter.text(center + vec2(0.0, 0.5), Align2::CENTER_CENTER, count, font, theme::TEXT);
    }
}

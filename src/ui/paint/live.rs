//! A board in play.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Direction, FontId, Painter, Rect, Shape, vec2};

use super::{Blob, Field, Mood, blobs, effects, rows};
use crate::language::tr;
use crate::realtime::{BoardLoop, Controller, Part, Scene};
use crate::rules::{Cell, Loss, ModContent, Pos, Status, Step};
use crate::ui::theme;

pub fn live(painter: &Painter, field: &Field, board_loop: &BoardLoop, rim: Color32) {
    let is_calm = theme::looks().is_calm;
    let (field, content) = (
        &if is_calm { *field } else { field.moved(rows::shake(&board_loop.scene)) },
        board_loop.state.content(),
    );
    field.paint_well(painter, board_loop.state.settings(), rim);
    if let Some(piece) = board_loop.piece.as_ref().filter(|_| board_loop.is_steering()) {
        incoming_garbage(painter, field, board_loop);
        ghost(painter, field, board_loop, &**piece);
    }
    let lost = matches!(board_loop.result(), Some(Status::Lost(_)));
    blobs(painter, &board(field, &board_loop.scene, content, if lost { Mood::Dazed } else { Mood::Calm }));
    if let Some(piece) = &board_loop.piece {
        let blob = |part: &Part| Blob {
            marked: part.is_marked,
            ..Blob::of(content, part.cell, field.at(part.at), field.cell)
        };
        blobs(painter, &piece.parts().iter().map(blob).collect::<Vec<_>>());
    }
    if !is_calm {
        rows::paint(painter, field, &board_loop.scene);
        effects::bursts(painter, field, &board_loop.scene, content);
    }
    match board_loop.result() {
        Some(Status::Won) => effects::confetti(painter, field, board_loop.frames),
        Some(Status::Lost(Loss::OutOfTime)) => effects::confetti(painter, field, board_loop.frames),
        Some(_) => effects::game_over(painter, field, board_loop.frames),
        None => {}
    }
    if !lost {
        effects::banner(
            painter,
            field,
            &board_loop.scene,
            tr(board_loop.state.settings().rules.labels().all_clear),
        );
    }
    effects::popups(painter, field, &board_loop.scene);
}

fn board(field: &Field, scene: &Scene, content: &ModContent, mood: Mood) -> Vec<Blob> {
    let mut resting = scene.grid.clone();
    scene.falling.iter().for_each(|falling| resting[falling.to] = Cell::EMPTY);
    rows::vanished(scene).for_each(|pos| resting[pos] = Cell::EMPTY);
    let mut popping: Vec<Pos> = Vec::new();
    if let Some((link, shown)) = scene.popping() {
        popping.extend(link.removed().map(|(pos, _)| pos));
        popping.sort_unstable();
        popping
            .iter()
            .filter(|_| !shown && !theme::looks().is_calm)
            .for_each(|&pos| resting[pos] = Cell::EMPTY);
    }
    let at_rest = field.blobs(&resting, content).map(|(pos, blob)| {
        let pops = popping.binary_search(&pos).is_ok();
        let squash = scene
            .landing(pos)
            .filter(|_| !theme::looks().is_calm)
            .map_or(0.0, |age| 0.34 * (age * TAU).sin() * (1.0 - age));
        Blob { squash, marked: pops, mood: if pops { Mood::Shocked } else { mood }, ..blob }
    });
    let falling = scene.falling.iter().map(|falling| {
        let squash = if falling.has_started() { -0.06 } else { 0.0 };
        Blob { squash, ..Blob::of(content, falling.cell, field.at(falling.at), field.cell) }
    });
    at_rest.chain(falling).collect()
}

/// Where the piece would land, with a beam down each of its columns.
fn ghost(painter: &Painter, field: &Field, board_loop: &BoardLoop, piece: &dyn Controller) {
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

/// The garbage that will fall after this pair, over its columns.
fn incoming_garbage(painter: &Painter, field: &Field, board_loop: &BoardLoop) {
    let Some(Step::Garbage(counts)) = board_loop.upcoming(board_loop.hand().next) else { return };
    let row = board_loop.state.settings().height as f32 - 2.0;
    for (column, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
        let center = field.at([column as f32, row]);
        Blob::new(board_loop.state.family().facts().garbage, center, field.cell).paint_ghost(painter);
        let font = FontId::proportional((0.42 * field.cell).round().max(4.0));
        painter.text(center + vec2(0.0, 0.5), Align2::CENTER_CENTER, count, font, theme::TEXT);
    }
}

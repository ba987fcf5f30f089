//! A board in play.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Direction, FontId, Painter, Rect, Shape, vec2};

use super::{Blob, Field, Mood, blobs, effects, rows};
use crate::language::tr;
use crate::realtime::{Controller, Lane, Part, Scene};
use crate::rules::{Cell, Kit, Loss, Pos, Status, Step};
use crate::ui::theme;

pub fn live(painter: &Painter, field: &Field, lane: &Lane, rim: Color32) {
    let is_calm = theme::looks().is_calm;
    let (field, kit) =
        (&if is_calm { *field } else { field.moved(rows::shake(&lane.scene)) }, lane.state.kit());
    field.paint_well(painter, lane.state.settings(), rim);
    if let Some(piece) = lane.piece.as_ref().filter(|_| lane.is_steering()) {
        incoming_garbage(painter, field, lane);
        ghost(painter, field, lane, &**piece);
    }
    let lost = matches!(lane.result(), Some(Status::Lost(_)));
    blobs(painter, &board(field, &lane.scene, kit, if lost { Mood::Dazed } else { Mood::Calm }));
    if let Some(piece) = &lane.piece {
        let blob = |part: &Part| Blob {
            marked: part.is_marked,
            ..Blob::of(kit, part.cell, field.at(part.at), field.cell)
        };
        blobs(painter, &piece.parts().iter().map(blob).collect::<Vec<_>>());
    }
    if !is_calm {
        rows::paint(painter, field, &lane.scene);
        effects::bursts(painter, field, &lane.scene, kit);
    }
    match lane.result() {
        Some(Status::Won) => effects::confetti(painter, field, lane.frames),
        Some(Status::Lost(Loss::OutOfTime)) => effects::confetti(painter, field, lane.frames),
        Some(_) => effects::game_over(painter, field, lane.frames),
        None => {}
    }
    if !lost {
        effects::banner(painter, field, &lane.scene, tr(lane.state.family().facts().all_clear));
    }
    effects::popups(painter, field, &lane.scene);
}

fn board(field: &Field, scene: &Scene, kit: &Kit, mood: Mood) -> Vec<Blob> {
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
    let at_rest = field.blobs(&resting, kit).map(|(pos, blob)| {
        let pops = popping.binary_search(&pos).is_ok();
        let squash = scene
            .landing(pos)
            .filter(|_| !theme::looks().is_calm)
            .map_or(0.0, |age| 0.34 * (age * TAU).sin() * (1.0 - age));
        Blob { squash, marked: pops, mood: if pops { Mood::Shocked } else { mood }, ..blob }
    });
    let falling = scene.falling.iter().map(|falling| {
        let squash = if falling.has_started() { -0.06 } else { 0.0 };
        Blob { squash, ..Blob::of(kit, falling.cell, field.at(falling.at), field.cell) }
    });
    at_rest.chain(falling).collect()
}

/// Where the piece would land, with a beam down each of its columns.
fn ghost(painter: &Painter, field: &Field, lane: &Lane, piece: &dyn Controller) {
    let falls = lane.state.landing(piece.as_move()).unwrap_or_default();
    for fall in &falls {
        let square = field.square(fall.to);
        let blob = Blob::of(lane.state.kit(), fall.cell, square.center(), field.cell);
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
fn incoming_garbage(painter: &Painter, field: &Field, lane: &Lane) {
    let Some(Step::Garbage(counts)) = lane.upcoming(lane.hand().next) else { return };
    let row = lane.state.settings().height as f32 - 2.0;
    for (column, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
        let center = field.at([column as f32, row]);
        Blob::new(lane.state.family().facts().garbage, center, field.cell).paint_ghost(painter);
        let font = FontId::proportional((0.42 * field.cell).round().max(4.0));
        painter.text(center + vec2(0.0, 0.5), Align2::CENTER_CENTER, count, font, theme::TEXT);
    }
}

//! The layout of a match: two boards, and between them the next pieces and the players' faces.

use egui::{Color32, Painter, Rangef, Rect, Vec2, pos2, vec2};

use super::panels::{self, Side};
use super::{BoardsView, TRAY_BOTTOM, cells_per_unit, upright};
use crate::play::realtime::{BoardLoop, Round, Stage};
use crate::text::words::clock;
use crate::ui::contest::name_of;
use crate::ui::paint::drawn::Tip;
use crate::ui::paint::{self, Expression, Field, Lettering};
use crate::ui::theme;

// These sizes are in units.
pub const MAX_BOARD_HEIGHT: f32 = 12.0;
const ROOM_ABOVE: f32 = 2.55;
pub const ROOM_BELOW: f32 = 1.75;
const MIN_ROOM_BETWEEN: f32 = 7.6;
const MAX_ROOM_BETWEEN: f32 = 12.0;

/// Panels that hold many pieces are drawn at this share of their size beside a lone board.
const CROWDED_PANEL_SCALE: f32 = 0.8;

/// How many frames a face keeps an expression.
const REACTION_FRAMES: f32 = 90.0;

/// A match of more wins than this shows a count in place of stars.
const MAX_STARS: usize = 5;

pub fn panel_scale(board_loop: &BoardLoop) -> f32 {
    if board_loop.state.settings().previews > 2 { CROWDED_PANEL_SCALE } else { 1.0 }
}

/// The room that a board needs on the side away from its next pieces, in units.
pub fn far_margin(board_loop: &BoardLoop) -> f32 {
    panels::far_width(board_loop).map_or(0.6, |width| 0.9 + panel_scale(board_loop) * width)
}

/// Lays out the two boards. They stand on one line and share one unit, whatever their shapes.
pub fn arrange(area: Rect, board_loops: [&BoardLoop; 2], is_narrow: bool) -> Vec<(Field, f32)> {
    let settings = board_loops.map(|board_loop| board_loop.state.settings());
    let widths = settings.map(|settings| settings.width as f32 / cells_per_unit(settings));
    let margins = board_loops.map(far_margin);
    let sides = widths[0] + widths[1] + margins[0] + margins[1];
    let height = ROOM_ABOVE + MAX_BOARD_HEIGHT + ROOM_BELOW;
    let panel_room = |board_loop| 0.7 + panel_scale(board_loop) * panels::panel_width(board_loop);
    let min_between = if is_narrow { board_loops.map(panel_room).iter().sum() } else { MIN_ROOM_BETWEEN };
    let unit = (area.size() / vec2(sides + min_between, height)).min_elem().max(1.0);
    let middle = (area.width() / unit - sides - 1.0).min(MAX_ROOM_BETWEEN).max(min_between);
    let corner = area.center() + unit * vec2(margins[0] - (sides + middle) / 2.0, height / 2.0 - ROOM_BELOW);
    let place = |side: usize| {
        let cell = (unit / cells_per_unit(settings[side])).floor().max(1.0);
        let left = corner + vec2(side as f32 * unit * (widths[0] + middle), 0.0);
        (Field::new(left.round(), cell, settings[side].width, settings[side].height), unit)
    };
    vec![place(0), place(1)]
}

/// The place of the tray above a board.
fn tray_strip((field, unit): &(Field, f32)) -> Rect {
    let center = field.rect.center_top() - vec2(0.0, (TRAY_BOTTOM + 0.48) * unit);
    Rect::from_center_size(center, vec2(field.rect.width() + 0.3 * unit, 0.96 * unit))
}

fn expression(round: &Round, side: usize, board_loop: &BoardLoop) -> Expression {
    let scene = &board_loop.scene;
    let row = board_loop.state.settings().garbage_a_row();
    let has_scored =
        scene.last_pop().is_some_and(|(pop, frames)| pop.strength > 1 && frames < REACTION_FRAMES);
    match round.stage {
        Stage::Over { winner: None, .. } => Expression::Worried,
        Stage::Over { winner, .. } if winner == Some(side) => Expression::Won,
        Stage::Over { .. } => Expression::Lost,
        _ if scene.last_garbage().is_some_and(|(_, frames)| frames < REACTION_FRAMES / 2.0) => {
            Expression::Hurt
        }
        _ if has_scored => Expression::Pleased,
        _ if board_loop.is_in_danger() || round.tray(side).waiting() >= 2 * row => Expression::Worried,
        _ => Expression::Calm,
    }
}

/// The garbage that `side` has just sent, on its way to a tray.
fn paint_attack(
    painter: &Painter,
    round: &Round,
    side: usize,
    board_loop: &BoardLoop,
    fields: &[(Field, f32); 2],
) {
    let Some((pop, _)) = board_loop.scene.last_pop() else { return };
    let (field, unit) = &fields[side];
    // It goes to its own tray to cancel what waits there, or to be saved up during a combo.
    let own_tray = round.tray(side);
    let target = if own_tray.waiting() > 0 || own_tray.gauge > 0 { side } else { 1 - side };
    let way = [field.at(pop.at), tray_strip(&fields[target]).center()];
    paint::attack(painter, way, *unit, pop.strength, round.since_attack[side] as f32);
}

fn paint_result(painter: &Painter, field: &Field, stage: Stage, side: usize) {
    let Stage::Over { winner, frames } = stage else { return };
    if winner.is_none() {
        paint::headline(painter, field, t!("DRAW"), theme::TEXT, frames);
    } else if winner == Some(side) {
        paint::confetti(painter, field, frames);
        paint::headline(painter, field, t!("WIN!"), theme::ACCENT, frames);
    }
}

/// From where to where a face reaches, and the line that it stands on.
type FacePlace = (Rangef, f32);

/// Where the things around the two boards go.
struct Surroundings {
    unit: f32,
    /// The wins and the clock stand above this.
    heading: Rect,
    faces: [Option<FacePlace>; 2],
    /// The side of each board that has its next pieces, if there is room for them.
    next_sides: [Option<Side>; 2],
}

impl Surroundings {
    fn of(fields: &[(Field, f32); 2]) -> Self {
        if let Some(large) = (0..2).find(|&side| fields[side].1 > fields[1 - side].1) {
            let (Field { rect, .. }, unit) = fields[large];
            let top = rect.bottom() - MAX_BOARD_HEIGHT * unit;
            let face = (fields[1 - large].0.rect.x_range(), top - upright::FACE_LIFT * unit);
            return Self {
                unit,
                heading: rect.with_min_y(top - upright::HEADING_LIFT * unit),
                faces: [0, 1].map(|side| (side != large).then_some(face)),
                next_sides: [0, 1].map(|side| (side == large).then_some(Side::Right)),
            };
        }
        let [(left, unit), (right, _)] = *fields;
        let floor = left.rect.bottom();
        let between = Rangef::new(left.rect.right(), right.rect.left()).shrink(0.55 * unit);
        let width = between.span() / 2.0 - 0.18 * unit;
        Self {
            unit,
            heading: Rect::from_x_y_ranges(between, floor - MAX_BOARD_HEIGHT * unit..=floor),
            faces: [between.min, between.max - width]
                .map(|left| Some((Rangef::new(left, left + width), floor))),
            next_sides: [Some(Side::Right), Some(Side::Left)],
        }
    }
}

impl BoardsView<'_> {
    /// Returns the tooltips beside the boards.
    pub(super) fn paint_match(
        &self,
        painter: &Painter,
        round: &Round,
        fields: &[(Field, f32); 2],
    ) -> Vec<Tip> {
        let mut tips = Vec::new();
        let Surroundings { unit, heading, faces, next_sides } = Surroundings::of(fields);
        let colors = [0, 1].map(|side| paint::portrait_color(self.portrait_id(side)));

        for (side, board_loop) in self.board_loops().enumerate() {
            let (field, own_unit) = &fields[side];
            let color = colors[side];
            if let Some(next_side) = next_sides[side] {
                let unit = unit * panel_scale(board_loop);
                tips.extend(panels::paint(painter, field, board_loop, unit, next_side, color));
            }
            if let Some(place) = faces[side] {
                self.paint_player(painter, place, side, unit, expression(round, side, board_loop));
            }
            self.paint_wins(painter, heading, side, unit);
            let strip = tray_strip(&fields[side]);
            let since_hit = round.since_attack[1 - side] as f32 - paint::ATTACK_FLIGHT;
            paint::tray(
                painter,
                field,
                strip,
                round.tray(side),
                board_loop.state.settings(),
                color,
                since_hit,
            );
            panels::score(painter, field, board_loop, *own_unit, color);
        }
        self.paint_heading(painter, heading, unit);
        for (side, board_loop) in self.board_loops().enumerate() {
            paint::live_board(painter, &fields[side].0, board_loop, colors[side]);
        }
        // An attack flies in front of both boards.
        for (side, board_loop) in self.board_loops().enumerate() {
            paint_attack(painter, round, side, board_loop, fields);
            paint_result(painter, &fields[side].0, round.stage, side);
        }
        tips
    }

    fn portrait_id(&self, side: usize) -> &str {
        self.contest.opponent(side).unwrap_or(if self.contest.cpu[side] == 0 { "player" } else { "cpu" })
    }

    /// Paints a side's face, with its name under it.
    fn paint_player(
        &self,
        painter: &Painter,
        place: FacePlace,
        side: usize,
        unit: f32,
        expression: Expression,
    ) {
        let (across, floor) = place;
        let size = vec2(across.span(), (1.15 * across.span()).min(5.2 * unit));
        let card = Rect::from_min_size(pos2(across.min, floor + 0.15 * unit - size.y), size);
        let id = self.portrait_id(side);
        // The offset keeps the two faces from moving in step.
        let seconds = self.snapshot.frame as f32 / 60.0 + 1.3 * side as f32;
        let color = paint::portrait_color(id);
        let light = match expression {
            Expression::Lost => color.lerp_to_gamma(theme::INK, 0.6),
            Expression::Hurt => theme::BAD,
            _ => color,
        };
        paint::spotlight(painter, card, unit, light, 0.1 * seconds);
        paint::portrait(painter, card.shrink(0.12 * unit), id, expression, seconds);
        let plate = panels::strip_below(across, floor, unit);
        paint::plate(painter, plate, unit, color);
        let name = Lettering::new(
            painter,
            &name_of(self.contest, side),
            0.6 * unit,
            color.lerp_to_gamma(Color32::WHITE, 0.6),
        );
        name.paint_fitted(painter, plate.center(), plate.width() - 0.4 * unit);
    }

    fn paint_wins(&self, painter: &Painter, middle: Rect, side: usize, unit: f32) {
        let wins = self.wins[side];
        let needed = usize::from(self.contest.first_to);
        let outward = [-Vec2::X, Vec2::X][side];
        let room = middle.width() / 2.0 - 1.2 * unit;
        let start = middle.center_top() - vec2(0.0, (TRAY_BOTTOM + 0.45) * unit) + 1.2 * unit * outward;
        if needed > MAX_STARS {
            let tally = Lettering::new(painter, &format!("{wins} / {needed}"), 0.7 * unit, theme::ACCENT);
            return tally.paint_fitted(painter, start + room / 2.0 * outward, room);
        }
        let step = (room / needed as f32).min(1.05 * unit);
        for mark in 0..needed {
            paint::star(painter, start + (mark as f32 + 0.5) * step * outward, 0.38 * step, mark < wins);
        }
    }

    /// Paints "VS" between the two sides' wins, with the round's clock under it.
    fn paint_heading(&self, painter: &Painter, middle: Rect, unit: f32) {
        let above = |units: f32| middle.center_top() - vec2(0.0, units * unit);
        let heading = Lettering::new(painter, "VS", 1.3 * unit, theme::ACCENT);
        heading.paint_outlined(painter, above(TRAY_BOTTOM + 0.5), 1.0);
        let time = clock(self.snapshot.boards[0].shown_time());
        let whole_seconds = time.split('.').next().unwrap_or_default();
        let time = Lettering::new(painter, whole_seconds, 0.55 * unit, theme::DIM);
        time.paint_outlined(painter, above(0.55), 1.0);
    }
}

//! The boards, each with its next pairs and its score.

use egui::accesskit::Role;
use egui::{Painter, Pos2, Rect, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::Play;
use crate::realtime::Lane;
use crate::rules::parts::PieceKind;
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::{theme, widgets};
use crate::words::grouped;

/// Rows above a board, where a puzzle's pair waits.
const HEADROOM: usize = 2;

/// Above a board for its tray, and below it for its name.
const VERSUS_ROOM: [f32; 2] = [1.3, 0.75];

impl Play {
    /// Returns the space that the boards take, headroom included.
    pub(super) fn stage(&mut self, ui: &mut Ui) -> Rect {
        let area = ui.max_rect().shrink(4.0);
        if let Some(problem) = self.table.seats.iter().find_map(|seat| seat.session.problem()) {
            ui.add_space(10.0);
            widgets::alarm(ui, |ui| {
                widgets::bold(ui, "This level cannot be played", 18.0, theme::BAD);
                ui.add(egui::Label::new(problem.to_string()).selectable(true));
            });
            return area;
        }
        if self.lanes().count() < self.table.seats.len() {
            return area;
        }
        let lanes: Vec<&Lane> = self.lanes().collect();
        let fields = match self.is_versus() {
            // The two sides may be of different sizes, and each gets half of the room.
            true => {
                let (left, right) = area.split_left_right_at_fraction(0.5);
                [arrange(left, &lanes[..1], VERSUS_ROOM), arrange(right, &lanes[1..], VERSUS_ROOM)].concat()
            }
            false => arrange(area, &lanes, [0.0; 2]),
        };
        for (board, (field, unit)) in fields.iter().enumerate() {
            self.board(ui, board, field, *unit);
        }
        if let Some(round) = &self.table.round {
            self.paint_match(ui.painter(), round, &fields);
        }
        fields.iter().map(|(field, _)| field.with_headroom(HEADROOM)).fold(Rect::NOTHING, Rect::union)
    }

    fn board(&mut self, ui: &Ui, board: usize, field: &Field, unit: f32) {
        let response = ui.interact(field.with_headroom(HEADROOM), ui.scope_id().with(board), Sense::CLICK);
        if self.is_puzzle() {
            self.take_pointer(board, field, &response);
        }
        let seat = &self.table.seats[board];
        let Some(lane) = &seat.lane else { return };
        let (painter, score) = (ui.painter(), grouped(lane.scene.score));
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Canvas, true, format!("Board {}, score {score}", board + 1))
        });
        let is_picked = self.table.seats.len() > 1 && board == self.active && !self.is_versus();
        next_steps(painter, field, lane, unit);
        held_piece(painter, field, lane, unit);
        paint::live(painter, field, lane, if is_picked { theme::ACCENT } else { theme::RIM });
        self.paint_hint(painter, board, field);
        self.paint_advice(painter, board, field);
        let under = field.rect.center_bottom() + vec2(0.0, 0.8 * unit);
        Lettering::new(painter, &score, 0.8 * unit, theme::TEXT).paint_fitted(
            painter,
            under,
            field.rect.width(),
        );
        if seat.is_unattended() && !self.table.is_at_start() {
            let keys = match board {
                _ if board == self.steered => "Play with the arrows".to_owned(),
                0 => "Play with A D W S".to_owned(),
                _ => format!("Press {} to play", board + 1),
            };
            let place = field.rect.center_top() + vec2(0.0, 2.0 * unit);
            Lettering::new(painter, &keys, 0.5 * unit, theme::ACCENT).paint_fitted(
                painter,
                place,
                0.9 * field.rect.width(),
            );
        }
    }
}

/// Each board's field, with the unit of what stands around it. `more` is room above and below, in units.
fn arrange(area: Rect, lanes: &[&Lane], more: [f32; 2]) -> Vec<(Field, f32)> {
    let sizes: Vec<_> =
        lanes.iter().map(|lane| [lane.state.settings().width, lane.state.settings().height]).collect();
    // The next pairs and the score keep their size beside a large board, whose cells are small.
    let scale = sizes
        .iter()
        .map(|&[width, height]| (width as f32 / 9.0).max(height as f32 / 12.0))
        .fold(1.0, f32::max);
    let side = lanes.iter().map(|lane| panel_width(lane) + 0.8).fold(0.0, f32::max) * scale;
    let has_hold = lanes.iter().any(|lane| lane.state.settings().hold);
    let margin = [
        vec2(if has_hold { side } else { 0.4 }, HEADROOM as f32 + 0.1 + more[0] * scale),
        vec2(side, (1.35 + more[1]) * scale),
    ];
    Field::arrange(area, &sizes, margin).into_iter().map(|field| (field, field.cell * scale)).collect()
}

/// The space that one of the rule set's pieces takes in a side panel, in units.
fn slot(lane: &Lane) -> Vec2 {
    let kit = lane.state.kit();
    let size = paint::step_size(&lane.state.family().facts().starter.1, kit);
    let is_wide = |kind: &PieceKind| kind.squares.iter().any(|&(x, _)| x != 0);
    if size.x > 1.0 {
        vec2(size.x, 1.45)
    } else if kit.pieces.iter().any(is_wide) {
        vec2(2.0, size.y)
    } else {
        size
    }
}

fn panel_width(lane: &Lane) -> f32 {
    slot(lane).x.max(1.2) + 0.3
}

/// Paints a panel with room for `slots` pieces, and returns the middle of each.
fn side_panel(
    painter: &Painter,
    lane: &Lane,
    (left, top, unit): (f32, f32, f32),
    name: &str,
    slots: usize,
) -> Vec<Pos2> {
    let step = slot(lane).y - 0.05;
    let panel =
        Rect::from_min_size(pos2(left, top), unit * vec2(panel_width(lane), 0.75 + step * slots as f32));
    painter.rect_filled(panel, 0.3 * unit, theme::INK.gamma_multiply(0.7));
    let heading = Lettering::new(painter, name, 0.33 * unit, theme::DIM);
    heading.paint(painter, panel.center_top() + vec2(-heading.size().x / 2.0, 0.18 * unit));
    (0..slots).map(|index| panel.center_top() + unit * vec2(0.0, 0.7 + step * (index as f32 + 0.5))).collect()
}

fn next_steps(painter: &Painter, field: &Field, lane: &Lane, unit: f32) {
    let place = (field.rect.right() + 0.2 * field.cell + 0.3 * unit, field.rect.top(), unit);
    let first = lane.hand().next;
    for (ahead, center) in
        side_panel(painter, lane, place, "NEXT", lane.state.family().facts().previews).into_iter().enumerate()
    {
        if let Some(step) = lane.upcoming(first + ahead) {
            paint::step(
                painter,
                &step,
                lane.state.kit(),
                center,
                if ahead == 0 { 0.92 } else { 0.74 } * unit,
            );
        }
    }
}

fn held_piece(painter: &Painter, field: &Field, lane: &Lane, unit: f32) {
    if !lane.state.settings().hold {
        return;
    }
    let place =
        (field.rect.left() - 0.2 * field.cell - (0.3 + panel_width(lane)) * unit, field.rect.top(), unit);
    for (center, step) in side_panel(painter, lane, place, "HOLD", 1).into_iter().zip(lane.hand().held) {
        paint::step(painter, &step, lane.state.kit(), center, 0.92 * unit);
    }
}

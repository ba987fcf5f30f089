//! A table's boards on the screen, each with its next pieces and its score.

mod duel;
mod panels;

use egui::accesskit::Role;
use egui::{Rect, Response, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

use self::panels::{held_piece, next_steps, panel_width};
use super::paint::{self, Field, Lettering};
use super::{theme, widgets};
use crate::format::level::Contest;
use crate::realtime::{Lane, Table};
use crate::words::grouped;

/// Rows above a board, where a puzzle's pair waits.
pub const HEADROOM: usize = 2;

/// Above a board for its tray, and below it for its name.
const VERSUS_ROOM: [f32; 2] = [1.3, 0.75];

/// Where each board goes, with the unit of what stands around it. None until all have started.
pub fn fields(ui: &mut Ui, table: &Table) -> Vec<(Field, f32)> {
    let area = ui.max_rect().shrink(4.0);
    if let Some(problem) = table.seats.iter().find_map(|seat| seat.session.problem()) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(area.shrink(6.0)));
        widgets::alarm(ui, |ui| {
            widgets::bold(ui, t!("This level cannot be played"), 18.0, theme::BAD);
            ui.add(egui::Label::new(problem.to_string()).selectable(true));
        });
    }
    let Some(lanes) = table.seats.iter().map(|seat| seat.lane.as_ref()).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };
    if table.round.is_none() {
        return Footprint::of(&lanes, [0.0; 2]).arrange(area);
    }
    // The two sides may be of different shapes, and share the room so as to stand equally tall.
    let sides = [&lanes[..1], &lanes[1..]].map(|side| Footprint::of(side, VERSUS_ROOM));
    let [first, second] = sides.each_ref().map(Footprint::aspect);
    let (left, right) = area.split_left_right_at_fraction(first / (first + second));
    [sides[0].arrange(left), sides[1].arrange(right)].concat()
}

pub fn interact(ui: &Ui, table: &Table, board: usize, field: &Field) -> Response {
    let response = ui.interact(field.with_headroom(HEADROOM), ui.scope_id().with(board), Sense::CLICK);
    let score = grouped(table.seats[board].lane.as_ref().map_or(0, |lane| lane.scene.score));
    response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Canvas,
            true,
            t!("Board %{number}, score %{score}", score, number = board + 1),
        )
    });
    response
}

/// The room that some boards need, in cells.
struct Footprint {
    sizes: Vec<[usize; 2]>,
    /// Before and after each board.
    margin: [Vec2; 2],
    /// The unit of what stands around a board.
    scale: f32,
}

impl Footprint {
    /// `more` is room above and below, in units.
    fn of(lanes: &[&Lane], more: [f32; 2]) -> Self {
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
        Self { sizes, margin, scale }
    }

    /// Of the first board.
    fn aspect(&self) -> f32 {
        let size = Vec2::from(self.sizes[0].map(|cells| cells as f32)) + self.margin[0] + self.margin[1];
        size.x / size.y
    }

    fn arrange(&self, area: Rect) -> Vec<(Field, f32)> {
        let fields = Field::arrange(area, &self.sizes, self.margin);
        fields.into_iter().map(|field| (field, field.cell * self.scale)).collect()
    }
}

/// How things stand at a table.
pub struct Stand<'a> {
    pub table: &'a Table,
    /// The board that has a bright rim, if there are several.
    pub picked: Option<usize>,
    pub contest: Contest,
    pub wins: [usize; 2],
}

impl Stand<'_> {
    fn lanes(&self) -> impl Iterator<Item = &Lane> {
        self.table.seats.iter().filter_map(|seat| seat.lane.as_ref())
    }

    pub fn paint(&self, ui: &Ui, fields: &[(Field, f32)]) {
        let painter = ui.painter();
        for (board, ((field, unit), lane)) in fields.iter().zip(self.lanes()).enumerate() {
            next_steps(painter, field, lane, *unit);
            held_piece(painter, field, lane, *unit);
            paint::live(
                painter,
                field,
                lane,
                if self.picked == Some(board) && fields.len() > 1 { theme::ACCENT } else { theme::RIM },
            );
            let score = Lettering::new(painter, &grouped(lane.scene.score), 0.8 * unit, theme::TEXT);
            score.paint_fitted(
                painter,
                field.rect.center_bottom() + vec2(0.0, 0.8 * unit),
                field.rect.width(),
            );
        }
        if let (Some(round), [_, _]) = (&self.table.round, fields) {
            self.paint_match(painter, round, fields);
        }
    }
}

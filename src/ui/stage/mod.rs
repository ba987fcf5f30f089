//! A game's boards on the screen, each with its next pieces and its score.

mod duel;
mod panels;

use egui::accesskit::Role;
use egui::{Rect, Response, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

use self::panels::{held_piece, next_steps, panel_width};
use super::paint::{self, Field, Lettering};
use super::{theme, widgets};
use crate::format::level::Contest;
use crate::realtime::{BoardLoop, Simulation};
use crate::words::grouped;

/// Rows above a board, where a puzzle's pair waits.
pub const HEADROOM: usize = 2;

/// Above a board for its tray, and below it for its name.
const VERSUS_ROOM: [f32; 2] = [1.3, 0.75];

/// Where each board goes, with the unit of what stands around it. None until all have started.
pub fn fields(ui: &mut Ui, simulation: &Simulation) -> Vec<(Field, f32)> {
    let area = ui.max_rect().shrink(4.0);
    if let Some(problem) = simulation.slots.iter().find_map(|slot| slot.session.problem()) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(area.shrink(6.0)));
        widgets::alarm(ui, |ui| {
            widgets::bold(ui, t!("This level cannot be played"), 18.0, theme::BAD);
            ui.add(egui::Label::new(problem.to_string()).selectable(true));
        });
    }
    let Some(board_loops) =
        simulation.slots.iter().map(|slot| slot.board_loop.as_ref()).collect::<Option<Vec<_>>>()
    else {
        return Vec::new();
    };
    if simulation.round.is_none() {
        return Footprint::of(&board_loops, [0.0; 2]).arrange(area);
    }
    // The two sides may be of different shapes, and share the room so as to stand equally tall.
    let sides = [&board_loops[..1], &board_loops[1..]].map(|side| Footprint::of(side, VERSUS_ROOM));
    let [first, second] = sides.each_ref().map(Footprint::aspect);
    let (left, right) = area.split_left_right_at_fraction(first / (first + second));
    [sides[0].arrange(left), sides[1].arrange(right)].concat()
}

pub fn interact(ui: &Ui, simulation: &Simulation, board: usize, field: &Field) -> Response {
    let response = ui.interact(field.with_headroom(HEADROOM), ui.scope_id().with(board), Sense::CLICK);
    let score =
        grouped(simulation.slots[board].board_loop.as_ref().map_or(0, |board_loop| board_loop.scene.score));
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
    fn of(board_loops: &[&BoardLoop], more: [f32; 2]) -> Self {
        let sizes: Vec<_> = board_loops
            .iter()
            .map(|board_loop| [board_loop.state.settings().width, board_loop.state.settings().height])
            .collect();
        // The next pairs and the score keep their size beside a large board, whose cells are small.
        let scale = sizes
            .iter()
            .map(|&[width, height]| (width as f32 / 9.0).max(height as f32 / 12.0))
            .fold(1.0, f32::max);
        let side =
            board_loops.iter().map(|board_loop| panel_width(board_loop) + 0.8).fold(0.0, f32::max) * scale;
        let has_hold = board_loops.iter().any(|board_loop| board_loop.state.settings().hold);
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

/// How things stand in a game.
pub struct Stand<'a> {
    pub simulation: &'a Simulation,
    /// The board that has a bright rim, if there are several.
    pub picked: Option<usize>,
    pub contest: Contest,
    pub wins: [usize; 2],
}

impl Stand<'_> {
    fn board_loops(&self) -> impl Iterator<Item = &BoardLoop> {
        self.simulation.slots.iter().filter_map(|slot| slot.board_loop.as_ref())
    }

    pub fn paint(&self, ui: &Ui, fields: &[(Field, f32)]) {
        let painter = ui.painter();
        for (board, ((field, unit), board_loop)) in fields.iter().zip(self.board_loops()).enumerate() {
            next_steps(painter, field, board_loop, *unit);
            held_piece(painter, field, board_loop, *unit);
            paint::live(
                painter,
                field,
                board_loop,
                if self.picked == Some(board) && fields.len() > 1 { theme::ACCENT } else { theme::RIM },
            );
            let score = Lettering::new(painter, &grouped(board_loop.scene.score), 0.8 * unit, theme::TEXT);
            score.paint_fitted(
                painter,
                field.rect.center_bottom() + vec2(0.0, 0.8 * unit),
                field.rect.width(),
            );
        }
        if let (Some(round), [_, _]) = (&self.simulation.round, fields) {
            self.paint_match(painter, round, fields);
        }
    }
}

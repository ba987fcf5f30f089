//! A game's boards on the screen, each with its next pieces and its score.

pub mod cursor;
pub mod offer;
mod panels;
mod race;
mod versus;

use egui::accesskit::Role;
use egui::{Painter, Rect, Response, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

use self::panels::{Side, far_width, panel_width};
use super::paint::{self, Field};
use super::{theme, widgets};
use crate::play::realtime::{BoardLoop, Simulation};
use crate::rules::Settings;
use crate::rules::level::Contest;
use crate::text::words::grouped;

/// Rows above a board, where a puzzle's pair waits.
pub const HEADROOM: usize = 2;

/// How many units above a board its tray or its clock begins.
const TRAY_BOTTOM: f32 = 1.3;

/// What stands around a large board keeps its size, though the cells are small.
fn cells_a_unit(settings: &Settings) -> f32 {
    (settings.width as f32 / 9.0).max(settings.height as f32 / 12.0).max(1.0)
}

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
    match (&simulation.round, &board_loops[..]) {
        (Some(_), &[left, right]) => versus::arrange(area, [left, right]),
        _ => Footprint::of(&board_loops, race::racer(simulation).map_or(0.0, |_| race::CLOCK_ROOM))
            .arrange(area),
    }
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
    /// `above` is more room over them, in units.
    fn of(board_loops: &[&BoardLoop], above: f32) -> Self {
        let sizes: Vec<_> = board_loops
            .iter()
            .map(|board_loop| [board_loop.state.settings().width, board_loop.state.settings().height])
            .collect();
        let scale = board_loops
            .iter()
            .map(|board_loop| cells_a_unit(board_loop.state.settings()))
            .fold(1.0, f32::max);
        let side =
            board_loops.iter().map(|board_loop| panel_width(board_loop) + 0.8).fold(0.0, f32::max) * scale;
        let far = board_loops.iter().filter_map(|board_loop| far_width(board_loop)).reduce(f32::max);
        let margin = [
            vec2(far.map_or(0.5, |far| (far + 0.8) * scale), HEADROOM as f32 + 0.1 + above * scale),
            vec2(side, 1.7 * scale),
        ];
        Self { sizes, margin, scale }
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
        match (&self.simulation.round, fields.as_array()) {
            (Some(round), Some(fields)) => self.paint_match(painter, round, fields),
            _ => self.paint_boards(painter, fields),
        }
        for ((field, _), slot) in fields.iter().zip(&self.simulation.slots) {
            cursor::paint(painter, field, slot);
        }
        if let Some(left) = self.simulation.countdown() {
            fields.iter().for_each(|(field, _)| paint::countdown(painter, field, left));
        }
    }

    fn paint_boards(&self, painter: &Painter, fields: &[(Field, f32)]) {
        for (board, ((field, unit), board_loop)) in fields.iter().zip(self.board_loops()).enumerate() {
            let rim = if self.picked == Some(board) && fields.len() > 1 { theme::ACCENT } else { theme::RIM };
            panels::paint(painter, field, board_loop, *unit, Side::Right, rim);
            panels::score(painter, field, board_loop, *unit, rim);
            if let Some(slot) = race::racer(self.simulation) {
                race::paint_clock(painter, field, slot, *unit);
            }
            paint::live(painter, field, board_loop, rim);
        }
    }
}

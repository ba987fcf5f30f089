//! A game's boards on the screen, each with its next pieces and its score.

pub mod cursor;
pub mod dialogue;
pub mod offer;
mod panels;
mod race;
pub mod tips;
mod upright;
mod versus;

use egui::accesskit::Role;
use egui::{Painter, Rect, Response, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use self::panels::{Side, far_width, panel_width};
use super::device::Device;
use super::paint::drawn::{self, Tip};
use super::paint::{self, Field};
use super::{theme, widgets};
use crate::play::realtime::{BoardLoop, BoardSnapshot, Snapshot};
use crate::rules::level::MatchSettings;
use crate::rules::{Mode, Settings, State};
use crate::text::words::grouped;

/// The rows above a board, where a puzzle's pair waits.
pub const HEADROOM: usize = 2;

/// How many units above a board its tray or its clock begins.
const TRAY_BOTTOM: f32 = 1.3;

/// The room that a panel beside a board needs beyond its own width, in units.
const PANEL_GAP: f32 = 0.8;

/// In a narrow, tall area, the things around a board of small cells shrink to this share, to leave the board more room.
const NARROW_UNIT_SHARE: f32 = 0.65;

/// How many cells make one unit. The things around a board are sized in units, so they stay large when cells are small.
fn cells_per_unit(settings: &Settings) -> f32 {
    (settings.width as f32 / 9.0).max(settings.height as f32 / 12.0).max(1.0)
}

/// Where each board goes, with the size of its unit in points. For a level that cannot be played, this shows why.
/// If only one side of a match is a person's, `lone_side` says which, and a phone shows that board larger.
pub fn lay_out_boards(ui: &mut Ui, snapshot: &Snapshot, lone_side: Option<usize>) -> Vec<(Field, f32)> {
    let area = ui.max_rect().shrink(4.0);
    if let Some(problem) = &snapshot.problem {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(area.shrink(6.0)));
        widgets::error_card(ui, |ui| {
            widgets::bold(ui, t!("This level cannot be played"), 18.0, theme::BAD);
            ui.add(egui::Label::new(problem.to_string()).selectable(true));
        });
    }
    let Device { is_narrow, is_upright, .. } = Device::of(ui.ctx());
    match &snapshot.boards[..] {
        [] => Vec::new(),
        [left, right] if snapshot.round.is_some() => {
            let board_loops = [&left.board_loop, &right.board_loop];
            match lone_side {
                Some(side) if is_upright => upright::arrange(area, board_loops, side),
                _ => versus::arrange(area, board_loops, is_narrow),
            }
        }
        _ => arrange_side_by_side(area, snapshot, is_narrow),
    }
}

/// The boards of a game that is no match, with the panels at their sides.
pub fn extent(snapshot: &Snapshot, fields: &[(Field, f32)]) -> Option<Rect> {
    let with_panels = |((field, unit), board): (&(Field, f32), &BoardSnapshot)| {
        let State { setup, .. } = &board.board_loop.state;
        let has_next = setup.settings.previews > 0 && (setup.mode != Mode::Puzzle || setup.queue.len() > 1);
        let next_width = has_next.then(|| panel_width(&board.board_loop));
        let room = |panel: Option<f32>| panel.map_or(0.5 * field.cell, |width| (width + PANEL_GAP) * unit);
        let across =
            field.rect.left() - room(far_width(&board.board_loop))..=field.rect.right() + room(next_width);
        Rect::from_x_y_ranges(across, field.rect.y_range())
    };
    fields.iter().zip(&snapshot.boards).map(with_panels).reduce(Rect::union)
}

/// Lets a board be clicked, and names it for a screen reader.
pub fn interact(ui: &Ui, snapshot: &Snapshot, board: usize, field: &Field) -> Response {
    let response = ui.interact(field.with_headroom(HEADROOM), ui.scope_id().with(board), Sense::CLICK);
    response.widget_info(|| {
        let score = grouped(snapshot.boards[board].board_loop.scene.score);
        WidgetInfo::labeled(
            Role::Canvas,
            true,
            t!("Board %{number}, score %{score}", score, number = board + 1),
        )
    });
    response
}

/// Lays out the boards of a game that is no match. All get the margins that the most demanding one needs.
fn arrange_side_by_side(area: Rect, snapshot: &Snapshot, is_narrow: bool) -> Vec<(Field, f32)> {
    let board_loops = || snapshot.boards.iter().map(|board| &board.board_loop);
    let all_settings = || board_loops().map(|board_loop| board_loop.state.settings());
    let share = if is_narrow && area.aspect_ratio() < 0.9 { NARROW_UNIT_SHARE } else { 1.0 };
    let scale = all_settings().map(|settings| share * cells_per_unit(settings)).fold(1.0, f32::max);

    // The margins are in cells.
    let left = match board_loops().filter_map(far_width).reduce(f32::max) {
        Some(width) => (width + PANEL_GAP) * scale,
        None => 0.5,
    };
    let right = (board_loops().map(panel_width).fold(0.0, f32::max) + PANEL_GAP) * scale;
    let clock_room = if race::has_clock(snapshot) { race::CLOCK_ROOM } else { 0.0 };
    let top = HEADROOM as f32 + 0.1 + clock_room * scale;
    let bottom = 1.7 * scale;

    let sizes: Vec<_> = all_settings().map(|settings| [settings.width, settings.height]).collect();
    let fields = Field::arrange(area, &sizes, [vec2(left, top), vec2(right, bottom)]);
    fields.into_iter().map(|field| (field, field.cell * scale)).collect()
}

/// One frame of a game, with what is shown of the match around it.
pub struct BoardsView<'a> {
    pub snapshot: &'a Snapshot,
    /// The board that has a bright rim, if there are several.
    pub picked: Option<usize>,
    pub contest: MatchSettings,
    /// The rounds that each side has won.
    pub wins: [usize; 2],
}

impl BoardsView<'_> {
    fn board_loops(&self) -> impl Iterator<Item = &BoardLoop> {
        self.snapshot.boards.iter().map(|board| &board.board_loop)
    }

    /// Paints the boards in the places that [`lay_out_boards`] has given, and returns the mods' tooltips.
    pub fn paint(&self, ui: &Ui, fields: &[(Field, f32)]) -> Vec<Tip> {
        let painter = ui.painter();
        let mut tips = match (&self.snapshot.round, fields.as_array()) {
            (Some(round), Some(fields)) => self.paint_match(painter, round, fields),
            _ => self.paint_boards(painter, fields),
        };
        for ((field, _), board) in fields.iter().zip(&self.snapshot.boards) {
            cursor::paint(painter, field, board);
            tips.extend(drawn::tips(painter, field, &board.board_loop.scene.overlay));
            dialogue::paint_passing(painter, field, &board.board_loop);
            if let Some(frames_left) = self.snapshot.countdown {
                paint::countdown(painter, field, frames_left);
            }
        }
        tips
    }

    fn paint_boards(&self, painter: &Painter, fields: &[(Field, f32)]) -> Vec<Tip> {
        let mut tips = Vec::new();
        for (index, ((field, unit), board)) in fields.iter().zip(&self.snapshot.boards).enumerate() {
            let is_picked = self.picked == Some(index) && fields.len() > 1;
            let rim = if is_picked { theme::ACCENT } else { theme::RIM };
            tips.extend(panels::paint(painter, field, &board.board_loop, *unit, Side::Right, rim));
            panels::score(painter, field, &board.board_loop, *unit, rim);
            if race::has_clock(self.snapshot) {
                race::paint_clock(painter, field, board, *unit);
            }
            paint::live_board(painter, field, &board.board_loop, rim);
        }
        tips
    }
}

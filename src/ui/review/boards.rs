//! The board at the selected move, with all that the player could see. Beside a mistake is a second board, for
//! the better move.

use egui::{Color32, Painter, Rect, Sense, Ui, pos2, vec2};

use super::{Answer, Command, ReviewScreen, pieces};
use crate::ai::review::{JudgedMove, MatchView};
use crate::play::Steer;
use crate::rules::{Move, Settings, State, Tray, Turning};
use crate::ui::device::Device;
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::play::mark;
use crate::ui::theme;

/// The rows above a board, for a waiting piece or the tray, and the caption.
const HEADROOM: f32 = 3.2;

/// The gap around each part, as a share of a board's width.
const GAP: f32 = 0.09;

/// The width of the column of pieces, as a share of a board's height.
const PIECES_WIDTH: f32 = 0.2;

/// The height of the opponent's board, as a share of the player's.
const RIVAL_SCALE: f32 = 0.55;

/// Where the parts are, from left to right.
struct Layout {
    rival: Option<Field>,
    played: Field,
    pieces: Rect,
    better: Field,
}

impl Layout {
    /// `has_better` is whether room is kept for the second board.
    fn of(area: Rect, judged: &JudgedMove, has_better: bool) -> Self {
        let Settings { width, height, .. } = *judged.before.settings();
        let rival = judged.view.as_ref().map(|view| &view.rival.settings);
        // These sizes are in cells of the player's board.
        let board = vec2(width as f32, height as f32);
        let gap = GAP * board.x;
        let pieces_width = PIECES_WIDTH * board.y;
        let rival_cell = |rival: &Settings| RIVAL_SCALE * board.y / rival.height as f32;
        let rival_room = rival.map_or(0.0, |rival| rival_cell(rival) * rival.width as f32 + 1.5 * gap);
        let better_room = if has_better { board.x + gap } else { 0.0 };
        let size =
            vec2(rival_room + board.x + pieces_width + better_room + 3.0 * gap, board.y + HEADROOM + 0.5);

        let cell = (area.size() / size).min_elem().floor().max(1.0);
        let corner = area.center() + cell * vec2(gap - size.x / 2.0, size.y / 2.0 - 0.5);
        let at = |x: f32| (corner + vec2(cell * x, 0.0)).round();
        let played = Field::new(at(rival_room), cell, width, height);
        let pieces_left = rival_room + board.x + gap;
        Self {
            rival: rival
                .map(|it| Field::new(at(0.0), (cell * rival_cell(it)).floor().max(1.0), it.width, it.height)),
            pieces: Rect::from_min_max(
                pos2(at(pieces_left).x, played.rect.top()),
                at(pieces_left + pieces_width),
            ),
            better: Field::new(at(pieces_left + pieces_width + gap), cell, width, height),
            played,
        }
    }
}

impl ReviewScreen {
    pub(super) fn boards(&self, ui: &Ui) -> Option<Command> {
        let judged = self.review.moves.get(self.shown())?;
        let painter = ui.painter();
        let blame = self.blame();
        // Where there is room, the first board stays in its place while the player steps through the game.
        let has_better = blame.is_some() || !Device::of(ui.ctx()).is_narrow;
        let layout = Layout::of(ui.max_rect().shrink(4.0), judged, has_better);
        pieces::paint(painter, layout.pieces, &judged.before);
        if let (Some(field), Some(view)) = (&layout.rival, &judged.view) {
            paint_rival(painter, field, view, &judged.before);
        }

        let rim = if blame.is_some() { theme::BAD } else { theme::RIM };
        self.paint_board(painter, &layout.played, 0, (t!("Played"), Some(judged.played), rim));
        let best = blame?.best;
        let view = match &self.answer {
            Answer::Hidden => (t!("Better"), None, theme::RIM),
            Answer::Sought(search) => (t!("Your try"), Some(search.aimed()), theme::ACCENT),
            Answer::Shown | Answer::Watched(_) => (t!("Better"), Some(best), theme::GOOD),
        };
        self.paint_board(painter, &layout.better, 1, view);
        self.take_pointer(ui, &layout.better)
    }

    /// Paints the board with this index: its caption, the move that is marked on it, and its rim.
    fn paint_board(
        &self,
        painter: &Painter,
        field: &Field,
        index: usize,
        view: (&str, Option<Move>, Color32),
    ) {
        let (caption, played, rim) = view;
        let judged = &self.review.moves[self.shown()];
        let state = &judged.before;
        if played.is_some_and(|played| played.finesse().hold) {
            paint_caption(painter, field, &t!("%{caption}: hold", caption), rim);
        } else {
            paint_caption(painter, field, caption, rim);
        }
        if let Answer::Watched(variations) = &self.answer
            && let Some(board_loop) = &variations[index].slots[0].board_loop
        {
            return paint::live_board(painter, field, board_loop, rim);
        }
        field.paint_well(painter, state.settings(), rim);
        field.paint_grid(painter, &state.grid, state.content());
        if let Some(MatchView { rival, .. }) = &judged.view {
            paint_tray(painter, field, rival.incoming, rival.gauge, state.settings());
        }
        match played {
            Some(played) => mark(painter, field, state, played),
            None => {
                let sign = Lettering::new(painter, "?", 2.0 * field.unit(), theme::ACCENT);
                sign.paint_outlined(painter, field.rect.lerp_inside([0.5, 0.25]), 1.0);
            }
        }
    }

    /// On the second board, a press aims the piece, and a right-click turns it.
    fn take_pointer(&self, ui: &Ui, field: &Field) -> Option<Command> {
        let response = ui.interact(field.rect, egui::Id::unique("better board"), Sense::CLICK | Sense::DRAG);
        match self.answer {
            Answer::Hidden if response.clicked() => Some(Command::Seek),
            Answer::Sought(_) if response.secondary_clicked() => {
                Some(Command::Steer(Steer::Turn(Turning::Clockwise)))
            }
            Answer::Sought(_) if response.clicked() || response.dragged() => {
                Some(Command::Steer(Steer::At(field.pos_at(response.interact_pointer_pos()?)?)))
            }
            _ => None,
        }
    }
}

fn paint_caption(painter: &Painter, field: &Field, caption: &str, rim: Color32) {
    let center = field.rect.center_top() - vec2(0.0, (HEADROOM - 0.6) * field.cell);
    let size = (0.75 * field.unit()).min(1.1 * field.cell).max(11.0);
    let caption = Lettering::new(painter, caption, size, rim.lerp_to_gamma(theme::TEXT, 0.3));
    caption.paint_fitted(painter, center, 1.1 * field.rect.width());
}

/// Paints the garbage that hangs over a board, and the attack that the board is holding back.
fn paint_tray(painter: &Painter, field: &Field, waiting: u32, gauge: u32, settings: &Settings) {
    let mut tray = Tray::default();
    tray.coming = waiting;
    tray.gauge = gauge;
    let bottom = field.rect.top() - 0.8 * field.cell;
    let strip = Rect::from_x_y_ranges(field.rect.x_range(), bottom - 1.1 * field.cell..=bottom);
    paint::tray(painter, field, strip, tray, settings, theme::RIM, -1.0);
}

fn paint_rival(painter: &Painter, field: &Field, view: &MatchView, own: &State) {
    let rival = &view.rival;
    paint_caption(painter, field, t!("Opponent"), theme::RIM);
    field.paint_well(painter, &rival.settings, theme::RIM);
    field.paint_grid(painter, &rival.grid, own.content());
    paint_tray(painter, field, rival.owes, 0, &rival.settings);
}

//! A position laid out as a picture: its title, its goals, its board, its queue and what its mods have drawn.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Galley, Painter, Pos2, Rect, TextFormat, Vec2, pos2, vec2};

use crate::play::realtime::Scene;
use crate::rules::level::Level;
use crate::rules::{Mode, State, Status, Step};
use crate::text::words::{clip, grouped};
use crate::ui::paint::{self, Backdrop, Field, Lettering};
use crate::ui::theme;

// These sizes are in pixels.
const MARGIN: f32 = 36.0;
const GAP: f32 = 30.0;
const FOOTER_HEIGHT: f32 = 66.0;
const MIN_WIDTH: f32 = 520.0;
const MAX_BOARD_SIZE: Vec2 = vec2(640.0, 600.0);
const MAX_CELL: f32 = 56.0;

/// The unit of the plates beside the board.
const PLATE_UNIT: f32 = 40.0;

/// The height that the mods' readouts may take beside a board that is lower than this.
const MIN_READOUTS_HEIGHT: f32 = 6.0 * PLATE_UNIT;

/// The most steps of a queue that are drawn. The rest are only counted.
const MAX_STEPS: usize = 30;

/// Paints `state`, with the mods' drawing that `scene` has. Returns the size of the picture.
pub fn paint(painter: &Painter, level: &Level, state: &State, scene: &Scene) -> Vec2 {
    let settings = state.settings();
    let cells = vec2(settings.width as f32, settings.height.max(state.grid.stack_height()) as f32);
    let cell = (MAX_BOARD_SIZE / cells).min_elem().min(MAX_CELL).floor();
    let board = cell * cells;
    let queue = Queue::of(state, 36.0, board.y);
    let readouts = match scene.overlay.has_readouts() {
        true => vec2(paint::READOUTS_WIDTH * PLATE_UNIT, board.y.max(MIN_READOUTS_HEIGHT)),
        false => Vec2::ZERO,
    };

    let with_gap = |width: f32| if width > 0.0 { width + GAP } else { 0.0 };
    let row_width = with_gap(readouts.x) + board.x + with_gap(queue.size().x);
    let row_height = board.y.max(queue.size().y).max(readouts.y);
    let width = (row_width + 2.0 * MARGIN).max(MIN_WIDTH);
    let caption = Caption::new(painter, level, state, width, 1.0);
    let corner = pos2(((width - row_width) / 2.0).round(), caption.height() + GAP);
    let size = vec2(width, corner.y + row_height + FOOTER_HEIGHT);

    paint::backdrop(painter, Rect::from_min_size(Pos2::ZERO, size), Backdrop::Puzzles);
    caption.paint(painter);
    paint::readouts(painter, Rect::from_min_size(corner, readouts), &scene.overlay, PLATE_UNIT, theme::RIM);

    let bottom_left = corner + vec2(with_gap(readouts.x), board.y);
    let field = Field::new(bottom_left, cell, settings.width, settings.height);
    field.paint_well(painter, settings, theme::RIM);
    paint::drawn::paint_behind(painter, &field, &scene.overlay);
    field.paint_grid(painter, &state.grid, state.content());
    paint::drawn::paint(painter, &field, scene);

    if !queue.entries.is_empty() {
        let corner = pos2(field.rect.right() + GAP, corner.y);
        paint::plate(painter, Rect::from_min_size(corner, queue.size()), PLATE_UNIT, theme::RIM);
        queue.paint(painter, corner, theme::DIM);
    }
    let name = Lettering::new(painter, "OCHIMONO", 20.0, theme::DIM);
    name.paint_outlined(painter, pos2(width / 2.0, size.y - 26.0), 1.0);
    size
}

/// The goals in words. A game with no goal has its score in their place.
pub fn goal_lines(state: &State) -> Vec<String> {
    if state.setup.goals.is_empty() && state.score != 0 {
        return vec![t!("%{score} points", score = grouped(state.score))];
    }
    state.setup.goals.iter().map(|goal| state.content().words_for(goal)).collect()
}

fn one_line(text: &str, max_chars: usize) -> String {
    clip(text.trim(), max_chars).replace(char::is_control, " ")
}

/// The title, the author and the goals, across the top of a picture.
pub struct Caption {
    title: Lettering,
    /// The lines under the title.
    lines: Arc<Galley>,
    width: f32,
    scale: f32,
}

impl Caption {
    /// The height of the title, at a scale of 1.
    const TITLE_HEIGHT: f32 = 76.0;

    pub fn new(painter: &Painter, level: &Level, state: &State, width: f32, scale: f32) -> Self {
        let name = one_line(level.name(), 120);
        let room = width - MARGIN * scale;
        let mut title = Lettering::new(painter, &name, 42.0 * scale, theme::ACCENT);
        if title.scale_to_fit(room) < 0.6 {
            title = Lettering::within(painter, &name, 26.0 * scale, theme::ACCENT, room);
        }

        let mut lines = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
        lines.wrap.max_width = room;
        let mut add_line = |text: String, size: f32, color: Color32| {
            let text = if lines.is_empty() { text } else { format!("\n{text}") };
            lines.append(&text, 0.0, TextFormat::simple(FontId::proportional((size * scale).round()), color));
        };
        if !level.author.trim().is_empty() {
            add_line(t!("by %{author}", author = one_line(&level.author, 60)), 18.0, theme::DIM);
        }
        for goal in goal_lines(state) {
            add_line(one_line(&goal, 160), 24.0, theme::TEXT);
        }
        Self { title, lines: painter.layout_job(lines), width, scale }
    }

    pub fn height(&self) -> f32 {
        let lines_height = if self.lines.is_empty() { 0.0 } else { self.lines.size().y };
        (Self::TITLE_HEIGHT * self.scale + lines_height).round()
    }

    pub fn paint(&self, painter: &Painter) {
        let middle = (self.width / 2.0).round();
        self.title.paint_fitted(painter, pos2(middle, 42.0 * self.scale), self.width - MARGIN * self.scale);
        painter.galley(
            pos2(middle, (Self::TITLE_HEIGHT * self.scale).round()),
            self.lines.clone(),
            theme::TEXT,
        );
    }
}

/// The held piece and the steps to come, numbered down each column.
pub struct Queue<'a> {
    state: &'a State,
    /// Each step with its label.
    entries: Vec<(String, Step)>,
    /// How many more steps there are.
    left_out: usize,
    /// The side of one cell.
    unit: f32,
    entry_size: Vec2,
    rows: usize,
}

impl<'a> Queue<'a> {
    /// Lays the queue out with cells of `unit` pixels, in as many columns as keep it to about `height`.
    pub fn of(state: &'a State, unit: f32, height: f32) -> Self {
        let steps_ahead = match (state.status, state.setup.mode) {
            (Status::Playing, Mode::Puzzle) => state.setup.queue.len().saturating_sub(state.next),
            (Status::Playing, _) => 1 + state.settings().previews,
            _ => 0,
        };
        let mut entries = Vec::new();
        if let (Status::Playing, Some(held)) = (state.status, state.hand().held) {
            entries.push((t!("HOLD").to_owned(), held));
        }
        for index in 0..steps_ahead.min(MAX_STEPS) {
            let Some(step) = state.step(state.next + index) else { break };
            entries.push(((index + 1).to_string(), step));
        }

        let sizes = entries.iter().map(|(_, step)| paint::step_size(step, state.content()));
        let largest = sizes.fold(Vec2::splat(1.0), Vec2::max);
        let entry_size = (unit * (largest + Vec2::splat(0.7))).round();
        let max_rows = ((height / entry_size.y) as usize).max(2);
        let columns = entries.len().div_ceil(max_rows).max(1);
        let rows = entries.len().div_ceil(columns).max(1);
        Self { state, entries, left_out: steps_ahead.saturating_sub(MAX_STEPS), unit, entry_size, rows }
    }

    /// Its size in pixels. An empty queue has no width.
    pub fn size(&self) -> Vec2 {
        let columns = self.entries.len().div_ceil(self.rows);
        let units_below = if self.left_out > 0 { 0.9 } else { 0.3 };
        self.entry_size * vec2(columns as f32, self.rows as f32) + vec2(0.0, units_below * self.unit).round()
    }

    pub fn paint(&self, painter: &Painter, corner: Pos2, ink: Color32) {
        let font = FontId::proportional((0.42 * self.unit).round());
        for (index, (label, step)) in self.entries.iter().enumerate() {
            let column = index / self.rows;
            let row = index % self.rows;
            let top = corner + self.entry_size * vec2(column as f32 + 0.5, row as f32);
            painter.text(top + vec2(0.0, 0.42 * self.unit), Align2::CENTER_CENTER, label, font.clone(), ink);
            let center = top + vec2(0.0, self.entry_size.y / 2.0 + 0.35 * self.unit);
            paint::step(painter, step, self.state.content(), center, self.unit);
        }
        if self.left_out > 0 {
            let at = corner + self.size() * vec2(0.5, 1.0) - vec2(0.0, 0.45 * self.unit);
            painter.text(at, Align2::CENTER_CENTER, format!("+{}", self.left_out), font, ink);
        }
    }
}

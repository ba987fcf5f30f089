//! A position laid out as a picture: its title, its goals, its board and its queue.

use egui::{Align, Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, pos2, text::LayoutJob, vec2};

use crate::rules::level::Level;
use crate::rules::{Mode, State, Status, Step};
use crate::text::words::{clip, grouped};
use crate::ui::paint::{self, Backdrop, Field, Lettering};
use crate::ui::theme;

const MARGIN: f32 = 36.0;
const LEAST_WIDTH: f32 = 520.0;
/// The most that a board takes up.
const BOARD: Vec2 = vec2(640.0, 600.0);
/// The rest of a longer queue is only counted.
const MOST_STEPS: usize = 30;

/// Returns the picture's size.
pub fn paint(painter: &Painter, level: &Level, state: &State) -> Vec2 {
    let settings = state.settings();
    let cells = vec2(settings.width as f32, settings.height.max(stack_height(state)) as f32);
    let cell = (BOARD / cells).min_elem().min(56.0).floor();
    let board = cell * cells;
    let queue = Queue::of(state, 36.0, board.y);
    let beside = if queue.is_empty() { 0.0 } else { 30.0 + queue.size().x };
    let width = (board.x + beside + 2.0 * MARGIN).max(LEAST_WIDTH);
    let caption = Caption::new(painter, level, state, width, 1.0);
    let top = caption.height() + 30.0;
    let size = vec2(width, top + board.y.max(queue.size().y) + 66.0);

    paint::backdrop(painter, Rect::from_min_size(Pos2::ZERO, size), Backdrop::Puzzles);
    caption.paint(painter);
    let left = ((width - board.x - beside) / 2.0).round();
    let field = Field::new(pos2(left, top + board.y), cell, settings.width, settings.height);
    field.paint_well(painter, settings, theme::RIM);
    field.paint_grid(painter, &state.grid, state.content());
    if !queue.is_empty() {
        let corner = pos2(field.rect.right() + 30.0, top);
        paint::plate(painter, Rect::from_min_size(corner, queue.size()), 40.0, theme::RIM);
        queue.paint(painter, corner, theme::DIM);
    }
    let name = Lettering::new(painter, "OCHIMONO", 20.0, theme::DIM);
    name.paint_outlined(painter, pos2(width / 2.0, size.y - 26.0), 1.0);
    size
}

pub fn stack_height(state: &State) -> usize {
    state.grid.filled().map(|(pos, _)| pos.y + 1).max().unwrap_or(0)
}

/// The goals in words, or for a game that has none, its score.
pub fn aims(state: &State) -> Vec<String> {
    let goals = state.setup.goals.iter().map(|goal| state.content().words_for(goal));
    let score = (state.setup.goals.is_empty() && state.score != 0)
        .then(|| t!("%{score} points", score = grouped(state.score)));
    goals.chain(score).collect()
}

fn one_line(text: &str, most: usize) -> String {
    clip(text.trim(), most).replace(char::is_control, " ")
}

/// The title, the author and the goals, across the top.
pub struct Caption {
    title: Lettering,
    lines: std::sync::Arc<egui::Galley>,
    width: f32,
    scale: f32,
}

impl Caption {
    pub fn new(painter: &Painter, level: &Level, state: &State, width: f32, scale: f32) -> Self {
        let (name, room) = (one_line(level.name(), 120), width - MARGIN * scale);
        let mut title = Lettering::new(painter, &name, 42.0 * scale, theme::ACCENT);
        if title.scale_to_fit(room) < 0.6 {
            title = Lettering::within(painter, &name, 26.0 * scale, theme::ACCENT, room);
        }
        let mut job = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
        job.wrap.max_width = room;
        let mut add = |text: String, size: f32, color: Color32| {
            let text = if job.is_empty() { text } else { format!("\n{text}") };
            job.append(
                &text,
                0.0,
                egui::TextFormat::simple(FontId::proportional((size * scale).round()), color),
            );
        };
        if !level.author.trim().is_empty() {
            add(t!("by %{author}", author = one_line(&level.author, 60)), 18.0, theme::DIM);
        }
        aims(state).iter().for_each(|aim| add(one_line(aim, 160), 24.0, theme::TEXT));
        Self { title, lines: painter.layout_job(job), width, scale }
    }

    pub fn height(&self) -> f32 {
        (76.0 * self.scale + if self.lines.is_empty() { 0.0 } else { self.lines.size().y }).round()
    }

    pub fn paint(&self, painter: &Painter) {
        let middle = (self.width / 2.0).round();
        self.title.paint_fitted(painter, pos2(middle, 42.0 * self.scale), self.width - MARGIN * self.scale);
        painter.galley(pos2(middle, (76.0 * self.scale).round()), self.lines.clone(), theme::TEXT);
    }
}

/// The pieces to come, numbered down each column, after the held one.
pub struct Queue<'a> {
    state: &'a State,
    entries: Vec<(String, Step)>,
    left_out: usize,
    unit: f32,
    slot: Vec2,
    rows: usize,
}

impl<'a> Queue<'a> {
    pub fn of(state: &'a State, unit: f32, height: f32) -> Self {
        let ahead = match (state.status, state.setup.mode) {
            (Status::Playing, Mode::Puzzle) => state.setup.queue.len().saturating_sub(state.next),
            (Status::Playing, _) => 1 + state.family().facts().previews,
            _ => 0,
        };
        let held = state.hand().held.filter(|_| state.status == Status::Playing);
        let steps = (0..ahead.min(MOST_STEPS))
            .map_while(|index| Some(((index + 1).to_string(), state.step(state.next + index)?)));
        let entries: Vec<_> =
            held.map(|step| (t!("HOLD").to_owned(), step)).into_iter().chain(steps).collect();
        let sizes = entries.iter().map(|(_, step)| paint::step_size(step, state.content()));
        let slot = (unit * (sizes.fold(Vec2::splat(1.0), Vec2::max) + vec2(0.7, 0.7))).round();
        let columns = entries.len().div_ceil(((height / slot.y) as usize).max(2)).max(1);
        let rows = entries.len().div_ceil(columns).max(1);
        Self { state, entries, left_out: ahead.saturating_sub(MOST_STEPS), unit, slot, rows }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn size(&self) -> Vec2 {
        let below = if self.left_out > 0 { 0.9 } else { 0.3 };
        let slots = vec2(self.entries.len().div_ceil(self.rows) as f32, self.rows as f32);
        self.slot * slots + vec2(0.0, below * self.unit).round()
    }

    pub fn paint(&self, painter: &Painter, corner: Pos2, ink: Color32) {
        let font = FontId::proportional((0.42 * self.unit).round());
        for (index, (label, step)) in self.entries.iter().enumerate() {
            let top = corner + self.slot * vec2((index / self.rows) as f32 + 0.5, (index % self.rows) as f32);
            painter.text(top + vec2(0.0, 0.42 * self.unit), Align2::CENTER_CENTER, label, font.clone(), ink);
            let center = top + vec2(0.0, self.slot.y / 2.0 + 0.35 * self.unit);
            paint::step(painter, step, self.state.content(), center, self.unit);
        }
        if self.left_out > 0 {
            let at = corner + self.size() * vec2(0.5, 1.0) - vec2(0.0, 0.45 * self.unit);
            painter.text(at, Align2::CENTER_CENTER, format!("+{}", self.left_out), font, ink);
        }
    }
}

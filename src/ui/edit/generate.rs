//! The dialog that makes a puzzle under the draft's rules and mods.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{DragValue, Sense, TextEdit, Ui, vec2};

use super::goals;
use crate::ai::generator::{Generator, MAX_PIECES, Request};
use crate::editor::spare_cores;
use crate::mods::game::{GameConfig, new_seed};
use crate::rules::level::{Board, Level};
use crate::rules::{Cell, Goal, Grid, ModContent, Mode, Setting, Settings};
use crate::text::words::grouped;
use crate::ui::paint::{self, Field};
use crate::ui::{theme, widgets};

/// How long it looks for one puzzle.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// The most puzzles that one press adds to a pack.
const MOST_AT_ONCE: usize = 100;

/// The dialog's fields.
#[derive(Clone, PartialEq)]
struct Wishes {
    goals: Vec<Goal>,
    pieces: usize,
    colors: usize,
    garbage: Option<usize>,
    height: Option<usize>,
    uses_mod_parts: bool,
    seed: String,
}

/// A wait for one puzzle.
struct Job {
    generator: Generator,
    /// How many of the generator's puzzles have been shown before.
    to_skip: usize,
    deadline: Instant,
    advice: &'static str,
}

/// Puzzles for a pack, which are taken as they come.
struct Batch {
    wanted: usize,
    left: usize,
    made: Vec<Level>,
}

pub struct GenerateForm {
    batch: Option<Batch>,
    config: GameConfig,
    settings: Settings,
    content: ModContent,
    wishes: Wishes,
    /// Runs only while a puzzle is awaited, and so starts afresh for each.
    job: Option<Job>,
    /// How many puzzles of this seed have been shown.
    shown: usize,
    made: Option<Board>,
    problem: Option<String>,
}

impl GenerateForm {
    pub fn new(config: GameConfig, settings: Settings, content: ModContent) -> Self {
        let pieces = config.level.boards[config.board].queue.iter().filter(|step| step.is_piece()).count();
        let wishes = Wishes {
            goals: config.level.goals.clone(),
            pieces: pieces.clamp(1, MAX_PIECES),
            colors: settings.colors,
            garbage: None,
            height: None,
            uses_mod_parts: true,
            seed: new_seed(),
        };
        Self {
            batch: None,
            config,
            settings,
            content,
            wishes,
            job: None,
            shown: 0,
            made: None,
            problem: None,
        }
    }

    /// Makes several at a press, for [`Self::take_levels`].
    pub fn in_batches(self) -> Self {
        Self { batch: Some(Batch { wanted: 5, left: 0, made: Vec::new() }), ..self }
    }

    pub fn take_levels(&mut self) -> Vec<Level> {
        self.batch.as_mut().map(|batch| std::mem::take(&mut batch.made)).unwrap_or_default()
    }

    fn level_of(&self, board: Board) -> Level {
        let (title, hint) = Default::default();
        let goals = self.wishes.goals.clone();
        let mut level = Level { title, hint, goals, boards: vec![board], ..Level::clone(&self.config.level) };
        level.extend_legend(&self.content);
        level.set_mode(Mode::Puzzle);
        level
    }

    /// Puts the puzzle that is showing in the level.
    pub fn apply(self, level: &mut Level) {
        if let Some(board) = self.made {
            (level.boards[self.config.board], level.goals) = (board, self.wishes.goals);
            level.extend_legend(&self.content);
            level.set_mode(Mode::Puzzle);
        }
    }

    /// `Some` once it is closed, with whether its puzzle is wanted.
    pub fn show(&mut self, ui: &Ui) -> Option<bool> {
        self.poll(ui.ctx());
        let mut answer = None;
        let dismissed = widgets::dialog(ui, t!("Generate a puzzle"), |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.horizontal_top(|ui| {
                ui.allocate_ui(vec2(250.0, 330.0), |ui| {
                    egui::ScrollArea::vertical()
                        .max_height(360.0)
                        .min_scrolled_height(330.0)
                        .show(ui, |ui| ui.vertical(|ui| self.fields(ui)));
                });
                self.picture(ui);
            });
            let (status, color) = match (&self.problem, &self.job) {
                (Some(problem), _) => (problem.clone(), theme::BAD),
                (None, Some(job)) => {
                    let count = grouped(job.generator.attempts() as i64);
                    let seconds = job.deadline.saturating_duration_since(Instant::now()).as_secs();
                    (t!("%{count} tried, %{seconds} s left", count, seconds), theme::DIM)
                }
                (None, None) => {
                    (t!("It will have one solution, which needs every piece.").into(), theme::DIM)
                }
            };
            widgets::note(ui, status, color);
            answer = ui.horizontal(|ui| self.buttons(ui)).inner;
        });
        answer.or(dismissed.then_some(false))
    }

    fn batch_buttons(&mut self, ui: &mut Ui) -> Option<bool> {
        let Batch { wanted, left, .. } = self.batch.as_mut()?;
        if self.job.is_some() {
            ui.weak(format!("{} / {wanted}", wanted.saturating_sub(*left)));
            self.job.take_if(|_| ui.button(t!("Stop")).clicked());
        } else {
            let label = ui.label(t!("How many"));
            ui.add(DragValue::new(wanted).range(1..=MOST_AT_ONCE).speed(0.1)).labelled_by(label.id);
            if widgets::default_button(ui, t!("Generate and add")) {
                *left = *wanted;
                self.begin();
            }
        }
        ui.button(t!("Close")).clicked().then_some(false)
    }

    fn begin(&mut self) {
        let started = self.start();
        self.problem = started.as_ref().err().cloned();
        self.job = started.ok();
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<bool> {
        if self.batch.is_some() {
            return self.batch_buttons(ui);
        }
        let is_wanted = self.made.is_some() && widgets::default_button(ui, t!("Use this puzzle"));
        if self.job.is_some() {
            self.job.take_if(|_| ui.button(t!("Stop")).clicked());
        } else if if self.made.is_some() {
            ui.button(t!("Another")).clicked()
        } else {
            widgets::default_button(ui, t!("Generate"))
        } {
            self.begin();
        }
        is_wanted.then_some(true).or(ui.button(t!("Cancel")).clicked().then_some(false))
    }

    fn fields(&mut self, ui: &mut Ui) {
        let (before, settings) = (self.wishes.clone(), &self.settings);
        let Wishes { goals, pieces, colors, garbage, height, uses_mod_parts, seed } = &mut self.wishes;
        goals::show(ui, goals, settings.rules.facts(), &self.content);
        ui.separator();
        number(ui, t!("Pieces"), pieces, MAX_PIECES);
        if settings.rules.facts().uses(Setting::Colors) {
            number(ui, t!("Colors"), colors, Cell::COLORS.len());
            optional(ui, t!("Garbage"), garbage, 0..=settings.width * settings.height);
        }
        optional(ui, t!("Height"), height, 1..=settings.height);
        if !self.content.cells.is_empty() || !self.content.pieces.is_empty() {
            ui.checkbox(uses_mod_parts, t!("The mods' cells and pieces"));
        }
        widgets::split(
            ui,
            |ui| drop(ui.label(t!("Seed"))),
            |ui| {
                drop(
                    ui.add(TextEdit::singleline(seed).desired_width(130.0))
                        .accessible_name(t!("Puzzle seed")),
                )
            },
        );
        if before != self.wishes {
            (self.job, self.made, self.problem, self.shown) = (None, None, None, 0);
        }
    }

    fn start(&self) -> Result<Job, String> {
        let Wishes { goals, pieces, colors, garbage, height, uses_mod_parts, seed } = self.wishes.clone();
        let mut level = Level { goals, ..Level::clone(&self.config.level) };
        level.set_mode(Mode::Puzzle);
        let config = GameConfig { level: Arc::new(level), ..self.config.clone() };
        let usual = Request::new(config).map_err(|failure| failure.to_string())?;
        let request = Request { is_plain: !uses_mod_parts, pieces, colors, garbage, height, seed, ..usual };
        Ok(Job {
            advice: request.advice(),
            generator: Generator::start(request, spare_cores())?,
            to_skip: self.shown,
            deadline: Instant::now() + TIME_LIMIT,
        })
    }

    fn poll(&mut self, ctx: &egui::Context) {
        while let Some(job) = &mut self.job {
            match job.generator.poll() {
                Ok(None) if Instant::now() < job.deadline => return ctx.request_repaint_after_secs(0.05),
                Ok(None) => {
                    let (count, advice) = (grouped(job.generator.attempts() as i64), job.advice);
                    (self.job, self.problem) =
                        (None, Some(t!("Nothing came of %{count} tries: %{advice}.", count, advice)));
                }
                Ok(Some(_)) if job.to_skip > 0 => {
                    (job.to_skip, job.deadline) = (job.to_skip - 1, Instant::now() + TIME_LIMIT)
                }
                Ok(Some(board)) => {
                    job.deadline = Instant::now() + TIME_LIMIT;
                    self.take(board);
                }
                Err(failure) => (self.job, self.problem) = (None, Some(failure.to_string())),
            }
        }
    }

    fn take(&mut self, board: Board) {
        let level = self.level_of(board.clone());
        if let Some(batch) = &mut self.batch {
            batch.made.push(level);
            batch.left -= 1;
        }
        self.job.take_if(|_| self.batch.as_ref().is_none_or(|batch| batch.left == 0));
        (self.made, self.shown) = (Some(board), self.shown + 1);
    }

    fn picture(&self, ui: &mut Ui) {
        const CELL: f32 = 16.0;
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 330.0), Sense::hover());
        let settings = &self.settings;
        let area = rect.with_max_y(rect.bottom() - 2.5 * CELL);
        let field = Field::arrange(area, &[[settings.width, settings.height]], [vec2(0.4, 0.2); 2])[0];
        field.paint_well(ui.painter(), settings, theme::RIM);
        let Some(board) = &self.made else { return };
        let content = &self.content;
        field.paint_grid(
            ui.painter(),
            &Grid::from_rows(settings.width, settings.rows(), &board.cells.0),
            content,
        );
        let widths = board.queue.iter().map(|step| paint::step_size(step, content).x + 0.2);
        let pitch = widths.fold(0.0, f32::max);
        let cell = CELL.min(rect.width() / (pitch * board.queue.len() as f32));
        for (index, step) in board.queue.iter().enumerate() {
            let across = (index as f32 - (board.queue.len() - 1) as f32 / 2.0) * cell * pitch;
            paint::step(ui.painter(), step, content, rect.center_bottom() + vec2(across, -CELL), cell);
        }
    }
}

fn number(ui: &mut Ui, name: &str, value: &mut usize, most: usize) {
    widgets::split(
        ui,
        |ui| drop(ui.label(name)),
        |ui| drop(ui.add(DragValue::new(value).range(1..=most).speed(0.05)).accessible_name(name)),
    );
}

/// A number that is left to chance until its box is ticked.
fn optional(ui: &mut Ui, name: &str, value: &mut Option<usize>, range: std::ops::RangeInclusive<usize>) {
    let mut is_set = value.is_some();
    widgets::split(
        ui,
        |ui| drop(ui.checkbox(&mut is_set, name)),
        |ui| match value {
            Some(value) => drop(
                ui.add(DragValue::new(value).range(range.clone()).speed(0.08))
                    .accessible_name(t!("%{name} amount", name)),
            ),
            None => drop(ui.weak(t!("any"))),
        },
    );
    *value = is_set.then_some(value.unwrap_or(6.min(*range.end())));
}

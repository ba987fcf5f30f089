//! The dialog that makes a puzzle under the draft's rules and mods.

use std::sync::Arc;

use egui::{DragValue, Sense, TextEdit, Ui, vec2};

use super::goals;
use crate::editor::spare_cores;
use crate::format::level::{Board, Level};
use crate::game::{GameConfig, new_seed};
use crate::puzzle::{Generator, MAX_PIECES, Request};
use crate::rules::{Goal, Grid, ModContent, Mode, Settings};
use crate::ui::paint::{self, Field};
use crate::ui::{theme, widgets};
use crate::words::grouped;

pub struct GenerateForm {
    request: Request,
    goals: Vec<Goal>,
    /// Runs only while a puzzle is awaited, and so starts afresh for each.
    generator: Option<Generator>,
    /// How many puzzles of this seed have been shown, and how many the generator has yet to give.
    shown: usize,
    awaited: usize,
    made: Option<Board>,
    problem: Option<String>,
}

impl GenerateForm {
    pub fn new(config: GameConfig, settings: Settings) -> Self {
        let pairs = config.level.boards[config.board].queue.iter().filter(|step| step.is_piece()).count();
        let (goals, pieces) = (config.level.goals.clone(), pairs.clamp(1, MAX_PIECES));
        let request = Request {
            config,
            settings,
            pieces,
            colors: settings.colors,
            garbage: None,
            height: None,
            seed: new_seed(),
        };
        Self { request, goals, generator: None, shown: 0, awaited: 0, made: None, problem: None }
    }

    /// Puts the puzzle that is showing in the level.
    pub fn apply(self, level: &mut Level) {
        if let Some(board) = self.made {
            (level.boards[self.request.config.board], level.goals) = (board, self.goals);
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
            let (status, color) = match (&self.problem, &self.generator) {
                (Some(problem), _) => (problem.clone(), theme::BAD),
                (None, Some(generator)) => (
                    t!(
                        "%{count} tried. A harder goal or fewer pairs make it quicker.",
                        count = grouped(generator.attempts() as i64)
                    ),
                    theme::DIM,
                ),
                (None, None) => (t!("It will have one solution, which needs every pair.").into(), theme::DIM),
            };
            widgets::note(ui, status, color);
            answer = ui.horizontal(|ui| self.buttons(ui)).inner;
        });
        answer.or(dismissed.then_some(false))
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<bool> {
        let is_wanted = self.made.is_some() && widgets::default_button(ui, t!("Use this puzzle"));
        if self.generator.is_some() {
            self.generator.take_if(|_| ui.button(t!("Stop")).clicked());
        } else if if self.made.is_some() {
            ui.button(t!("Another")).clicked()
        } else {
            widgets::default_button(ui, t!("Generate"))
        } {
            self.start();
        }
        is_wanted.then_some(true).or(ui.button(t!("Cancel")).clicked().then_some(false))
    }

    fn fields(&mut self, ui: &mut Ui) {
        let asked = |form: &Self| {
            let Request { pieces, colors, garbage, height, ref seed, .. } = form.request;
            (form.goals.clone(), pieces, colors, garbage, height, seed.clone())
        };
        let before = asked(self);
        goals::show(
            ui,
            &mut self.goals,
            self.request.settings.rules.facts(),
            &ModContent::plain(self.request.settings.rules),
        );
        ui.separator();
        let Request { pieces, colors, garbage, height, seed, settings, .. } = &mut self.request;
        for (name, value, most) in [(t!("Pairs"), pieces, MAX_PIECES), (t!("Colors"), colors, 5)] {
            widgets::split(
                ui,
                |ui| drop(ui.label(name)),
                |ui| drop(ui.add(DragValue::new(value).range(1..=most).speed(0.05)).accessible_name(name)),
            );
        }
        optional(ui, t!("Garbage"), garbage, 0..=settings.width * settings.height);
        optional(ui, t!("Height"), height, 1..=settings.height);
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
        if before != asked(self) {
            (self.generator, self.made, self.problem, self.shown) = (None, None, None, 0);
        }
    }

    fn start(&mut self) {
        let mut level = Level { goals: self.goals.clone(), ..Level::clone(&self.request.config.level) };
        level.set_mode(Mode::Puzzle);
        self.request.config.level = Arc::new(level);
        let started = Generator::start(self.request.clone(), spare_cores());
        (self.problem, self.awaited) = (started.as_ref().err().cloned(), self.shown + 1);
        self.generator = started.ok();
    }

    fn poll(&mut self, ctx: &egui::Context) {
        while let Some(generator) = &mut self.generator {
            match generator.poll() {
                Ok(None) => return ctx.request_repaint_after_secs(0.05),
                Ok(Some(_)) if self.awaited > 1 => self.awaited -= 1,
                Ok(made) => (self.generator, self.made, self.shown) = (None, made, self.shown + 1),
                Err(failure) => (self.generator, self.problem) = (None, Some(failure.to_string())),
            }
        }
    }

    fn picture(&self, ui: &mut Ui) {
        const CELL: f32 = 16.0;
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 330.0), Sense::hover());
        let settings = &self.request.settings;
        let area = rect.with_max_y(rect.bottom() - 2.5 * CELL);
        let field = Field::arrange(area, &[[settings.width, settings.height]], [vec2(0.4, 0.2); 2])[0];
        field.paint_well(ui.painter(), settings, theme::RIM);
        let Some(board) = &self.made else { return };
        let content = &ModContent::plain(settings.rules);
        field.paint_grid(
            ui.painter(),
            &Grid::from_rows(settings.width, settings.rows(), &board.cells.0),
            content,
        );
        for (index, step) in board.queue.iter().enumerate() {
            let across = (index as f32 - (board.queue.len() - 1) as f32 / 2.0) * (CELL + 2.0);
            paint::step(ui.painter(), step, content, rect.center_bottom() + vec2(across, -CELL), CELL);
        }
    }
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

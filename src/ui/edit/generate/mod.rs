//! The dialog that generates puzzles under a level's rules and mods.

mod fields;
mod picture;

use egui::{Context, DragValue, ScrollArea, Ui, vec2};

use crate::ai::generator::Request;
use crate::editor::{Generation, request_like};
use crate::mods::game::GameConfig;
use crate::rules::level::{Board, Level};
use crate::rules::{ModContent, Mode, Settings};
use crate::ui::{theme, widgets};

/// The most puzzles that one press adds to a pack.
const MAX_BATCH_SIZE: usize = 100;

/// The height of the fields, and of the picture beside them.
const HEIGHT: f32 = 330.0;

/// The dialog. It makes one puzzle at a time for the editor, or a batch for a pack.
pub struct GenerateForm {
    settings: Settings,
    content: ModContent,
    request: Request,
    /// The search, which runs only while a puzzle is awaited.
    generation: Option<Generation>,
    /// How many puzzles of this spec have been shown.
    shown_count: usize,
    /// The last puzzle that was found.
    puzzle: Option<Board>,
    /// Why no puzzle was found.
    error: Option<String>,
    batch: Option<Batch>,
}

/// Puzzles for a pack.
struct Batch {
    size: usize,
    found_count: usize,
    /// The puzzles that [`GenerateForm::take_levels`] has not returned yet.
    levels: Vec<Level>,
}

impl GenerateForm {
    /// `settings` and `content` are those of the board in `config`, with its mods loaded.
    pub fn new(config: GameConfig, settings: Settings, content: ModContent) -> Self {
        Self {
            request: request_like(config, &settings, &content),
            settings,
            content,
            generation: None,
            shown_count: 0,
            puzzle: None,
            error: None,
            batch: None,
        }
    }

    /// Makes several puzzles at one press, for [`Self::take_levels`].
    pub fn in_batches(self) -> Self {
        Self { batch: Some(Batch { size: 5, found_count: 0, levels: Vec::new() }), ..self }
    }

    /// The puzzles of the batch that have been found since the last call.
    pub fn take_levels(&mut self) -> Vec<Level> {
        match &mut self.batch {
            Some(batch) => std::mem::take(&mut batch.levels),
            None => Vec::new(),
        }
    }

    /// Puts the puzzle that is shown in `level`, in place of the board that the dialog was opened for.
    pub fn apply(&self, level: &mut Level) {
        if let Some(puzzle) = &self.puzzle {
            level.boards[self.request.config.board] = puzzle.clone();
            self.make_puzzle_of(level);
        }
    }

    fn make_puzzle_of(&self, level: &mut Level) {
        level.goals.clone_from(&self.request.config.level.goals);
        level.extend_legend(&self.content);
        level.set_mode(Mode::Puzzle);
    }

    /// Returns `None` until the dialog is closed, and then whether the user wants the puzzle that is shown.
    pub fn show(&mut self, ui: &Ui) -> Option<bool> {
        self.poll(ui.ctx());
        let mut is_wanted = None;
        let is_dismissed = widgets::dialog(ui, t!("Generate a puzzle"), |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            widgets::side_by_side(ui, |ui| {
                ui.allocate_ui(vec2(250.0, HEIGHT), |ui| self.fields(ui));
                picture::show(ui, self.puzzle.as_ref(), &self.settings, &self.content);
            });
            self.status(ui);
            ui.horizontal_wrapped(|ui| {
                is_wanted = if self.batch.is_some() { self.batch_buttons(ui) } else { self.buttons(ui) };
            });
        });
        is_wanted.or(is_dismissed.then_some(false))
    }

    fn fields(&mut self, ui: &mut Ui) {
        let old_request = self.request.clone();
        ScrollArea::vertical().max_height(360.0).min_scrolled_height(HEIGHT).show(ui, |ui| {
            ui.vertical(|ui| fields::show(ui, &mut self.request, &self.settings, &self.content));
        });
        if self.request != old_request {
            self.generation = None;
            self.shown_count = 0;
            self.puzzle = None;
            self.error = None;
        }
    }

    fn status(&self, ui: &mut Ui) {
        match (&self.error, &self.generation) {
            (Some(error), _) => widgets::note(ui, error, theme::BAD),
            (None, Some(generation)) => widgets::note(ui, generation.status(), theme::DIM),
            (None, None) if !self.request.actions.is_empty() => {
                widgets::note(ui, t!("It will have one solution, which needs every move."), theme::DIM)
            }
            (None, None) => {
                widgets::note(ui, t!("It will have one solution, which needs every piece."), theme::DIM)
            }
        };
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<bool> {
        let mut is_wanted = None;
        if self.puzzle.is_some() && widgets::default_button(ui, t!("Use this puzzle")) {
            is_wanted = Some(true);
        }
        if self.generation.is_some() {
            self.stop_button(ui);
        } else if self.puzzle.is_some() {
            if ui.button(t!("Another")).clicked() {
                self.start();
            }
        } else if widgets::default_button(ui, t!("Generate")) {
            self.start();
        }
        if ui.button(t!("Cancel")).clicked() {
            is_wanted = Some(false);
        }
        is_wanted
    }

    fn batch_buttons(&mut self, ui: &mut Ui) -> Option<bool> {
        let batch = self.batch.as_mut()?;
        if self.generation.is_some() {
            ui.weak(format!("{} / {}", batch.found_count, batch.size));
            self.stop_button(ui);
        } else {
            let label = ui.label(t!("How many"));
            ui.add(DragValue::new(&mut batch.size).range(1..=MAX_BATCH_SIZE).speed(0.1))
                .labelled_by(label.id);
            if widgets::default_button(ui, t!("Generate and add")) {
                batch.found_count = 0;
                self.start();
            }
        }
        ui.button(t!("Close")).clicked().then_some(false)
    }

    fn stop_button(&mut self, ui: &mut Ui) {
        if ui.button(t!("Stop")).clicked() {
            self.generation = None;
        }
    }

    fn start(&mut self) {
        self.error = None;
        self.generation = Some(Generation::start(self.request.clone(), self.shown_count));
    }

    fn poll(&mut self, ctx: &Context) {
        while let Some(generation) = &mut self.generation {
            match generation.poll() {
                Ok(None) => return ctx.request_repaint_after_secs(0.05),
                Ok(Some(puzzle)) => self.take_puzzle(puzzle),
                Err(error) => {
                    self.generation = None;
                    self.error = Some(error);
                }
            }
        }
    }

    fn take_puzzle(&mut self, puzzle: Board) {
        let mut level = Level::clone(&self.request.config.level);
        level.title.clear();
        level.hint.clear();
        level.boards = vec![puzzle.clone()];
        self.make_puzzle_of(&mut level);
        if let Some(batch) = &mut self.batch {
            batch.levels.push(level);
            batch.found_count += 1;
        }
        if self.batch.as_ref().is_none_or(|batch| batch.found_count >= batch.size) {
            self.generation = None;
        }
        self.puzzle = Some(puzzle);
        self.shown_count += 1;
    }
}

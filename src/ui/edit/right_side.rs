//! The columns right of the boards: the level's form, its solutions and its mods.

use egui::{Id, Panel, Ui};

use super::checks::Checks;
use super::neighbors::Neighbors;
use super::request::Request;
use super::solutions::SolutionsCard;
use super::{form, goals};
use crate::ai::solver::{Edit, Line};
use crate::editor::{LevelDocument, SolutionCheck, edits};
use crate::rules::Mode;
use crate::rules::level::{Board, Level};
use crate::store::ModCatalog;
use crate::text::words::{clip, normalize_name};
use crate::ui::mods::{self, ModsPanel, brief};
use crate::ui::paint::Icon;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

/// In a narrower window, the mods share the form's column.
const MIN_WIDTH_FOR_MODS_COLUMN: f32 = 1200.0;

/// How many of the file's warnings are listed.
const MAX_WARNINGS: usize = 8;

/// The form and the mods panel, for one frame. They edit the document themselves.
pub struct RightSide<'a> {
    pub document: &'a mut LevelDocument,
    pub board: usize,
    pub catalog: &'a mut ModCatalog,
    pub checks: &'a mut Checks,
    pub neighbors: &'a Neighbors,
    /// The solution that is playing in place of the boards.
    pub watched_line: Option<&'a Line>,
}

/// What the user has done in the [`RightSide`], beyond edits of the level.
#[derive(Default)]
pub struct RightSideOutput {
    pub requests: Vec<Request>,
    /// The edit of "Make it unique" that the pointer is on.
    pub hovered_fix: Option<Edit>,
}

impl RightSide<'_> {
    pub fn show(mut self, ui: &mut Ui, shell: &mut Shell, id: Id) -> RightSideOutput {
        let has_mods_column = ui.ctx().content_rect().width() >= MIN_WIDTH_FOR_MODS_COLUMN;
        let shows_mods = shell.shows_mods || self.has_mod_trouble();
        let mut output = RightSideOutput::default();
        widgets::side_panel(ui, Panel::right(id.with("form")), [256.0, 0.245, 380.0], |ui| {
            widgets::split(
                ui,
                |ui| output.requests.extend(self.neighbors.show(ui).map(Request::OpenNeighbor)),
                |ui| shell.shows_mods ^= mods::toggle(ui, shows_mods, self.document.level().mods.len()),
            );
            if shows_mods && !has_mods_column {
                output.requests.extend(self.mods_panel(ui, shell));
            }
            ui.push_id("form", |ui| self.level_form(ui, &mut output));
        });
        // The mods go left of the form, so that their button stays under the pointer.
        if shows_mods && has_mods_column {
            widgets::side_panel(ui, Panel::right(id.with("mods")), [236.0, 0.185, 320.0], |ui| {
                output.requests.extend(self.mods_panel(ui, shell));
            });
        }
        output
    }

    /// Whether one of the level's mods is missing or has failed.
    fn has_mod_trouble(&self) -> bool {
        let cannot_load =
            |name: &String| self.catalog.get(name).is_none_or(|entry| entry.problem().is_some());
        let fails_in_game = self.checks.preview().is_some_and(|preview| !preview.faults.is_empty());
        fails_in_game || self.document.level().mods.iter().any(cannot_load)
    }

    fn level_form(&mut self, ui: &mut Ui, output: &mut RightSideOutput) {
        let board = self.board;
        let before = self.document.level().clone();
        let settings = self.document.settings(board);
        let mut level = Level::clone(&before);
        self.problems_card(ui);
        self.mod_notes(ui);
        let rules = form::level_card(ui, &mut level, board);
        let mut changed_setting = None;
        if before.mode() == Mode::Versus && level.mode() == Mode::Versus {
            changed_setting = form::versus_card(ui, &mut level, board, &settings);
        }
        widgets::card(ui, t!("Goal"), |ui| {
            goals::show(ui, &mut level.goals, before.rules_of(board).facts(), &self.document.content(board));
            if level.mode() == Mode::Puzzle {
                ui.separator();
                self.recorded_solution(ui, &mut level.boards[board]);
            }
        });
        let solutions = SolutionsCard {
            document: self.document,
            board,
            checks: self.checks,
            watched_line: self.watched_line,
        };
        let solutions = solutions.show(ui);
        output.requests.extend(solutions.request);
        output.hovered_fix = solutions.hovered_fix;
        changed_setting = form::more_settings(ui, &mut level, &settings).or(changed_setting);

        if level != *before {
            self.document.edit(|edited| *edited = level);
        }
        if rules != before.rules_of(board) {
            edits::set_rules(self.document, board, rules);
        }
        if let Some((setting, value)) = changed_setting {
            edits::set_setting(self.document, board, setting, value);
        }
    }

    /// Says why the level cannot be played, and lists the warnings about its file.
    fn problems_card(&self, ui: &mut Ui) {
        let problem = self.checks.preview().and_then(|preview| preview.problem.as_ref());
        let warnings = self.document.warnings();
        if problem.is_none() && warnings.is_empty() {
            return;
        }
        widgets::error_card(ui, |ui| {
            if let Some(problem) = problem {
                ui.colored_label(theme::BAD, brief(problem));
            }
            for warning in warnings.iter().take(MAX_WARNINGS) {
                widgets::note(ui, brief(warning), theme::WARN);
            }
        });
    }

    /// Says what the mods do to this level that the editor's boards would not explain.
    fn mod_notes(&self, ui: &mut Ui) {
        let Some(preview) = self.checks.preview() else { return };
        if preview.laid_out.is_none() && preview.stopped_timers.is_empty() {
            return;
        }
        widgets::framed(ui, theme::CARD, |ui| {
            if preview.laid_out.is_some() {
                let text = t!(
                    "A mod lays out the board before the game. The cells that it adds or removes are faint."
                );
                widgets::note(ui, text, theme::DIM);
            }
            for name in &preview.stopped_timers {
                let text = t!(
                    "The timers of `%{name}` are off, since no time passes in a puzzle or in practice.",
                    name
                );
                widgets::note(ui, text, theme::WARN);
            }
        });
    }

    /// Shows the board's solution and whether it wins, with a button that removes it.
    fn recorded_solution(&self, ui: &mut Ui, board: &mut Board) {
        if board.solution.trim().is_empty() {
            let advice = if board.queue.is_empty() && board.actions.is_empty() {
                t!("Add a piece to the queue.")
            } else {
                t!("Win a play-test, or keep a solution below, to record it.")
            };
            widgets::note(ui, advice, theme::DIM);
            return;
        }
        let (status, color) = match self.checks.preview().map(|preview| &preview.solution) {
            Some(SolutionCheck::Wins { .. }) => (t!("The solution wins"), theme::GOOD),
            Some(SolutionCheck::Fails) => (t!("The solution no longer wins"), theme::WARN),
            Some(SolutionCheck::Unknown) | None => (t!("Checking the solution"), theme::DIM),
        };
        let moves = clip(&board.solution, 120);
        let status_label = |ui: &mut Ui| {
            ui.colored_label(color, status);
        };
        widgets::split(ui, status_label, |ui| {
            if widgets::icon_button(ui, Icon::Cross, t!("Forget the solution")).clicked() {
                board.solution.clear();
            }
        });
        ui.monospace(moves);
    }

    fn mods_panel(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Request> {
        let mut level = Level::clone(self.document.level());
        let faults = self.checks.preview().map(|preview| preview.faults.as_slice()).unwrap_or_default();
        let panel = ModsPanel { shell, catalog: self.catalog, level: &mut level, faults, is_draft: true };
        let request = panel.show(ui);
        if level != **self.document.level() {
            self.apply_mods(level);
        }
        let request = request?;
        // The mods have been read again, so those that have failed get another try.
        *self.checks = Checks::default();
        ui.ctx().request_repaint();
        match request {
            mods::Request::Reload => None,
            mods::Request::Edit(file) => Some(Request::EditMod(file)),
        }
    }

    /// Makes `level`, whose mods or options have been changed, the document's level.
    fn apply_mods(&mut self, mut level: Level) {
        for old_mod in &self.document.level().mods {
            if !level.has_mod(old_mod) {
                level.options.retain(|name, _| normalize_name(name) != normalize_name(old_mod));
            }
        }
        // Otherwise an option that was moved and moved back would count as an edit.
        let saved = self.document.saved_level();
        if self.catalog.mods_agree(&level, saved) {
            level.options.clone_from(&saved.options);
        }
        self.document.edit_with_mods(self.catalog.settings(&level), |edited| *edited = level);
    }
}

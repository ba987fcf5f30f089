//! The cards that list a puzzle's solutions, and the edits that would leave only one.

use egui::text::LayoutJob;
use egui::{Button, FontId, Label, RichText, ScrollArea, Stroke, TextFormat, Ui, vec2};

use super::checks::Checks;
use super::request::Request;
use crate::ai::solver::{Edit, Line};
use crate::editor::{Analysis, LevelDocument, SolutionCheck, edits};
use crate::rules::{Move, Settings, write_moves};
use crate::text::words::{counted, grouped};
use crate::ui::{theme, widgets};

/// The size of the button or label at the end of each solution's row. It is fixed so that the scores line up.
const ROW_END_SIZE: [f32; 2] = [56.0, 26.0];

/// The index of the first move at which two lines differ.
pub fn first_difference(line: &[Move], other: &[Move]) -> Option<usize> {
    line.iter().zip(other).position(|(one, other)| one != other)
}

/// The card for the active board. It shows either the solutions or the edits of "Make it unique".
pub struct SolutionsCard<'a> {
    pub document: &'a mut LevelDocument,
    pub board: usize,
    pub checks: &'a mut Checks,
    /// The solution that is playing in place of the boards.
    pub watched_line: Option<&'a Line>,
}

/// What the user has done with a [`SolutionsCard`].
#[derive(Default)]
pub struct SolutionsOutput {
    pub request: Option<Request>,
    /// The offered edit that the pointer is on.
    pub hovered_fix: Option<Edit>,
}

impl SolutionsCard<'_> {
    pub fn show(mut self, ui: &mut Ui) -> SolutionsOutput {
        let mut output = SolutionsOutput::default();
        let Some(analysis) = self.checks.analysis.as_ref() else { return output };
        if let Some(failure) = &analysis.failure {
            widgets::error_card(ui, |ui| widgets::note(ui, failure.to_string(), theme::BAD));
            return output;
        }
        if let Some(slowness) = &analysis.slowness {
            widgets::framed(ui, theme::CARD, |ui| widgets::note(ui, slowness.to_string(), theme::WARN));
        }
        if analysis.fixes.is_some() {
            output.hovered_fix = widgets::card(ui, t!("Make it unique"), |ui| self.fix_list(ui));
        } else if !analysis.tally.lines.is_empty() {
            output.request = widgets::card(ui, t!("Solutions"), |ui| self.solution_list(ui));
        } else if let (Some(nearest), Some((line, moves))) =
            (&analysis.advice.nearest, analysis.advice.telling_line())
        {
            output.request = widgets::card(ui, t!("Nearest result"), |ui| {
                widgets::note(ui, t!("%{tally}: %{nearest}", tally = analysis.tally, nearest), theme::DIM);
                let button =
                    Button::selectable(self.watched_line == Some(line), RichText::new(moves).monospace());
                let response = ui.add(button.truncate()).accessible_name(t!("Watch %{moves}", moves));
                response.clicked().then(|| Request::Watch(line.clone()))
            });
        }
        output
    }

    fn solution_list(&mut self, ui: &mut Ui) -> Option<Request> {
        let tally = &self.checks.analysis.as_ref()?.tally;
        let has_several = tally.count > 1;
        let mut lines = tally.lines.clone();
        if let Some((wasteful, _)) = self.checks.analysis.as_ref()?.advice.telling_line() {
            lines.retain(|line| line != wasteful);
            lines.insert(0, wasteful.clone());
        }
        let recorded = self.checks.winning_line();
        if let Some(recorded) = recorded {
            lines.retain(|line| line != recorded);
            lines.insert(0, recorded.clone());
        }
        let advice = if has_several && recorded.is_some() {
            t!("Click to watch. Orange marks the first move that differs from yours.")
        } else {
            t!("Click to watch, or keep one as yours.")
        };
        widgets::note(ui, advice, theme::DIM);

        let mut request = None;
        ScrollArea::vertical().id_salt("solutions").max_height(118.0).min_scrolled_height(118.0).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for line in lines {
                    if self.solution_row(ui, &line) {
                        request = Some(Request::Watch(line));
                    }
                }
            },
        );
        if has_several {
            let button = ui.button(t!("Make it unique"));
            if button.on_hover_text(t!("Looks for single edits that leave one solution")).clicked() {
                let solution = &self.document.level().boards[self.board].solution;
                self.checks.analysis.as_mut()?.find_fixes(self.document.grid(self.board), solution);
                request = Some(Request::ShowBoards);
            }
        }
        self.offer_to_clear_spare_cells(ui);
        request
    }

    fn offer_to_clear_spare_cells(&mut self, ui: &mut Ui) {
        let spare = self.checks.spare_cells();
        if spare.is_empty() {
            return;
        }
        ui.separator();
        widgets::note(ui, t!("No solution needs the cells that are marked with a minus."), theme::DIM);
        let button = ui.button(t!("Clear %{cells}", cells = counted(spare.len(), "cell")));
        if button.on_hover_text(t!("The solutions stay exactly the same")).clicked() {
            edits::erase(self.document, self.board, spare);
        }
    }

    /// Returns whether the user wants to watch the solution.
    fn solution_row(&mut self, ui: &mut Ui, line: &Line) -> bool {
        let settings = self.document.settings(self.board);
        let recorded = self.checks.winning_line();
        let moves = write_moves(line, &settings);
        let score = self.score_of(line).map(grouped).unwrap_or_default();
        let button =
            Button::selectable(self.watched_line == Some(line), colored_moves(line, recorded, &settings))
                .truncate()
                .right_text(RichText::new(score).small().color(theme::DIM));
        let mut watches = false;
        let mut records = false;
        let watch_button = |ui: &mut Ui| {
            let response = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
            let response = response.accessible_name(t!("Watch %{moves}", moves));
            watches = response.on_hover_text(notation_help(&settings)).clicked();
        };
        widgets::split(ui, watch_button, |ui| {
            if recorded == Some(line) {
                ui.add_sized(ROW_END_SIZE, Label::new(RichText::new(t!("yours")).small().color(theme::GOOD)));
            } else {
                let keep = ui.add_sized(ROW_END_SIZE, Button::new(t!("Keep")));
                records = keep.accessible_name(t!("Record %{moves} as the solution", moves)).clicked();
            }
        });
        if records {
            let board = self.board;
            self.document.edit_as_one_step(|level| level.boards[board].solution = moves);
        }
        watches
    }

    fn score_of(&self, line: &Line) -> Option<i64> {
        match &self.checks.preview()?.solution {
            SolutionCheck::Wins { line: recorded, score } if recorded == line => Some(*score),
            _ => self.checks.analysis.as_ref()?.score_of(line),
        }
    }

    /// Lists the edits that leave one solution, and returns the one that the pointer is on.
    fn fix_list(&mut self, ui: &mut Ui) -> Option<Edit> {
        let analysis = self.checks.analysis.as_ref()?;
        let recorded = self.checks.winning_line();
        widgets::note(ui, fix_status(analysis, recorded.is_some()), theme::DIM);
        let mut fixes: Vec<_> = analysis.fixes.iter().flatten().collect();
        fixes.sort_by_key(|fix| recorded != Some(&fix.line));

        let mut hovered = None;
        ScrollArea::vertical().id_salt("fixes").max_height(140.0).min_scrolled_height(140.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for fix in fixes {
                let color = if recorded == Some(&fix.line) { theme::GOOD } else { theme::TEXT };
                let button =
                    ui.add(Button::new(RichText::new(fix.edit.to_string()).small().color(color)).wrap());
                let button = button.on_hover_text(t!("Leaves %{solution}", solution = fix.board.solution));
                if button.hovered() {
                    hovered = Some(fix.edit);
                }
                if button.clicked() {
                    self.document.edit(|level| fix.apply(level, self.board));
                }
            }
        });
        if ui.button(t!("Back to the solutions")).clicked() {
            self.checks.analysis.as_mut()?.forget_fixes();
        }
        hovered
    }
}

fn fix_status(analysis: &Analysis, has_recorded_solution: bool) -> String {
    if let Some((tried, all)) = analysis.fix_progress() {
        t!("Tried %{tried} of %{all} edits", tried, all)
    } else if analysis.fixes.as_ref().is_none_or(Vec::is_empty) {
        t!("No single edit leaves one solution that uses every piece.").to_owned()
    } else if has_recorded_solution {
        t!("Each edit leaves one solution, and the green ones leave yours.").to_owned()
    } else {
        t!("Each edit leaves one solution.").to_owned()
    }
}

/// The moves of `line`. They are green if it is the `recorded` solution, and else its first other move is orange.
fn colored_moves(line: &Line, recorded: Option<&Line>, settings: &Settings) -> LayoutJob {
    let usual_color = if recorded == Some(line) { theme::GOOD } else { theme::TEXT };
    let marked = recorded.and_then(|recorded| first_difference(line, recorded));
    let usual = TextFormat::simple(FontId::monospace(14.0), usual_color);
    let mut text = LayoutJob::default();
    for (index, played) in line.iter().enumerate() {
        if index > 0 {
            text.append(" ", 0.0, usual.clone());
        }
        let mut format = usual.clone();
        if marked == Some(index) {
            format.color = theme::WARN;
            format.underline = Stroke::new(1.5, theme::WARN);
        }
        text.append(&played.token(settings), 0.0, format);
    }
    text
}

fn notation_help(settings: &Settings) -> &'static str {
    if settings.rules.facts().has_two_column_tokens {
        t!("3N is column 3 with the other half above, 3S with it below, and 34 lies across columns 3 and 4.")
    } else {
        t!("3E is column 3, turned once from N. h holds first, a last number is the row, and t is a T-spin.")
    }
}

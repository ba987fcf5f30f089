//! The solver's verdict on the draft, its solutions, and the edits that would leave one.

use egui::text::LayoutJob;
use egui::{Button, Color32, FontId, Frame, Panel, ScrollArea, TextFormat, Ui};

use super::Editor;
use crate::ai::solver::{Line, Verdict};
use crate::editor::Analysis;
use crate::play::realtime::Simulation;
use crate::rules::{Move, Settings, write_moves};
use crate::text::words::grouped;
use crate::ui::{theme, widgets};

/// The room at the end of a solution's row. It is the same in each, so that the scores line up.
const KEEP: [f32; 2] = [56.0, 26.0];

/// A solution that is playing in place of the board.
pub struct Watching {
    pub simulation: Simulation,
    pub line: Line,
    /// When the last frame was.
    time: Option<f64>,
}

impl Watching {
    pub fn advance(&mut self, ctx: &egui::Context) {
        let now = ctx.input(|input| input.time);
        // Time that the window spent hidden is not made up for.
        self.simulation.advance(self.time.replace(now).map_or(0.0, |last| (now - last).min(0.1)));
        let is_cheering = self.simulation.slots[0]
            .board_loop
            .as_ref()
            .is_some_and(|board_loop| board_loop.frames <= crate::play::realtime::CELEBRATION);
        if self.simulation.is_in_motion() || is_cheering {
            ctx.request_repaint();
        }
    }
}

/// The first move at which `line` is not the intended one.
pub fn divergence(line: &[Move], intended: Option<&Line>) -> Option<usize> {
    line.iter().zip(intended?).position(|(played, intended)| played != intended)
}

fn notation(settings: &Settings) -> &'static str {
    if settings.rules.facts().has_two_column_tokens {
        t!("3N is column 3 with the other half above, 3S with it below, and 34 lies across columns 3 and 4.")
    } else {
        t!("3E is column 3, turned once from N. h holds first, a last number is the row, and t is a T-spin.")
    }
}

fn verdict(analysis: &Analysis, is_blank: bool) -> (String, Color32) {
    let tally = &analysis.tally;
    match (analysis.progress(), tally.verdict()) {
        _ if analysis.failure.is_some() => (t!("Cannot be searched").into(), theme::BAD),
        (Some(_), Verdict::Unknown) => (t!("Still searching").into(), theme::DIM),
        (_, Verdict::Unsolvable) if is_blank => (t!("Drag on the board to paint").into(), theme::DIM),
        (_, Verdict::Unsolvable) => (tally.to_string(), theme::BAD),
        (_, Verdict::Unique) => (tally.to_string(), theme::GOOD),
        (_, Verdict::Multiple) => (tally.to_string(), theme::WARN),
        _ => (tally.to_string(), theme::DIM),
    }
}

impl Editor {
    pub(super) fn intended(&self) -> Option<&Line> {
        self.preview.as_ref()?.intended.as_ref()
    }

    /// Over the board, where it is seen while painting.
    pub(super) fn verdict_bar(&mut self, ui: &mut Ui) {
        let is_blank = self.document.grid(self.board).is_empty()
            && self.document.level().boards[self.board].queue.len() <= 1;
        let Some(analysis) = &mut self.analysis else { return };
        let panel = Panel::top("verdict").exact_size(44.0).resizable(false).show_separator_line(false);
        panel.frame(Frame::new().inner_margin(egui::Margin { top: 10, ..Default::default() })).show(
            ui,
            |ui| {
                let (words, color) = verdict(analysis, is_blank);
                let frame = Frame::new().fill(theme::CARD).stroke((1.5, color)).corner_radius(10);
                frame.inner_margin(egui::Margin::symmetric(12, 2)).show(ui, |ui| {
                    widgets::split(
                        ui,
                        |ui| drop(widgets::bold(ui, &words, 17.0, color)),
                        |ui| {
                            if analysis.is_out_of_time() && ui.button(t!("Search longer")).clicked() {
                                analysis.persist();
                            }
                            let share =
                                analysis.progress().map(|share| format!("{:.0}%", (100.0 * share).floor()));
                            let difficulty = analysis
                                .difficulty
                                .map(|difficulty| t!("Difficulty %{difficulty}", difficulty));
                            ui.weak(share.or(difficulty).unwrap_or_default());
                        },
                    );
                });
            },
        );
    }

    pub(super) fn solutions_card(&mut self, ui: &mut Ui) {
        let Some(analysis) = &self.analysis else { return };
        if let Some(failure) = &analysis.failure {
            return widgets::alarm(ui, |ui| drop(widgets::note(ui, failure.to_string(), theme::BAD)));
        }
        if let Some(slowness) = &analysis.slowness {
            widgets::note(ui, slowness.to_string(), theme::DIM);
        }
        if analysis.fixes.is_some() {
            return widgets::card(ui, t!("Make it unique"), |ui| self.fixes(ui));
        }
        let (mut lines, is_multiple) = (analysis.tally.lines.clone(), analysis.tally.count > 1);
        if let Some(intended) = self.intended().filter(|_| !lines.is_empty()) {
            lines.retain(|line| line != intended);
            lines.insert(0, intended.clone());
        }
        if lines.is_empty() {
            return;
        }
        widgets::card(ui, t!("Solutions"), |ui| {
            let advice = if is_multiple && self.intended().is_some() {
                t!("Click to watch. Orange marks the first move that differs from yours.")
            } else {
                t!("Click to watch, or keep one as yours.")
            };
            widgets::note(ui, advice, theme::DIM);
            ScrollArea::vertical().id_salt("solutions").max_height(118.0).min_scrolled_height(118.0).show(
                ui,
                |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    lines.into_iter().for_each(|line| self.solution_row(ui, line));
                },
            );
            let is_asked = is_multiple
                && ui
                    .button(t!("Make it unique"))
                    .on_hover_text(t!("Looks for single edits that leave one solution"))
                    .clicked();
            if let Some(analysis) = self.analysis.as_mut().filter(|_| is_asked) {
                analysis.find_fixes(
                    self.document.grid(self.board),
                    &self.document.level().boards[self.board].solution,
                );
                self.watching = None;
                ui.ctx().request_repaint();
            }
        });
    }

    fn solution_row(&mut self, ui: &mut Ui, line: Line) {
        let settings = self.document.settings(self.board);
        let (is_intended, leaves_at) = (self.intended() == Some(&line), divergence(&line, self.intended()));
        let mut text = LayoutJob::default();
        for (index, played) in line.iter().enumerate() {
            let color = if leaves_at == Some(index) {
                theme::WARN
            } else if is_intended {
                theme::GOOD
            } else {
                theme::TEXT
            };
            let underline = egui::Stroke::new(if leaves_at == Some(index) { 1.5 } else { 0.0 }, color);
            let format = TextFormat::simple(FontId::monospace(14.0), color);
            text.append(if index == 0 { "" } else { " " }, 0.0, format.clone());
            text.append(&played.token(&settings), 0.0, TextFormat { underline, ..format });
        }
        let moves = write_moves(&line, &settings);
        let is_watched = self.watching.as_ref().is_some_and(|watching| watching.line == line);
        let of_preview =
            self.preview.as_ref().filter(|_| is_intended).and_then(|preview| preview.intended_score);
        let score = of_preview.or_else(|| self.analysis.as_ref()?.score_of(&line));
        let (mut watch, mut keep) = (false, false);
        widgets::split(
            ui,
            |ui| {
                watch = ui
                    .add(
                        Button::selectable(is_watched, text)
                            .truncate()
                            .right_text(
                                egui::RichText::new(score.map(grouped).unwrap_or_default())
                                    .small()
                                    .color(theme::DIM),
                            )
                            .min_size([ui.available_width(), 0.0].into()),
                    )
                    .accessible_name(t!("Watch %{moves}", moves))
                    .on_hover_text(notation(&settings))
                    .clicked()
            },
            |ui| match is_intended {
                true => drop(ui.add_sized(
                    KEEP,
                    egui::Label::new(egui::RichText::new(t!("yours")).small().color(theme::GOOD)),
                )),
                false => {
                    keep = ui
                        .add_sized(KEEP, Button::new(t!("Keep")))
                        .accessible_name(t!("Record %{moves} as the solution", moves))
                        .clicked()
                }
            },
        );
        if let Some(preview) = self.preview.as_ref().filter(|_| watch) {
            let simulation = Simulation::showing(preview.config.clone(), line.clone());
            (self.watching, self.link) = (Some(Watching { simulation, line, time: None }), None);
        }
        if keep {
            let board = self.board;
            self.amend(|level| level.boards[board].solution = moves);
        }
    }

    fn fixes(&mut self, ui: &mut Ui) {
        let intended = self.intended().cloned();
        let Some(analysis) = &mut self.analysis else { return };
        let Some(fixes) = &analysis.fixes else { return };
        let status = match analysis.fix_progress() {
            Some((tried, all)) => t!("Tried %{tried} of %{all} edits", tried, all),
            None if fixes.is_empty() => t!("No single edit leaves one solution.").into(),
            None if intended.is_some() => {
                t!("Each edit leaves one solution, and the green ones leave yours.").into()
            }
            None => t!("Each edit leaves one solution.").into(),
        };
        widgets::note(ui, status, theme::DIM);
        let mut fixes: Vec<_> = fixes.iter().map(|fix| (intended.as_ref() != Some(&fix.line), fix)).collect();
        fixes.sort_by_key(|(is_another, _)| *is_another);
        ScrollArea::vertical().id_salt("fixes").max_height(140.0).min_scrolled_height(140.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (is_another, fix) in fixes {
                let text = egui::RichText::new(fix.edit.to_string()).small().color(if is_another {
                    theme::TEXT
                } else {
                    theme::GOOD
                });
                let button = ui
                    .add(Button::new(text).wrap())
                    .on_hover_text(t!("Leaves %{solution}", solution = fix.board.solution));
                self.pointed_at = self.pointed_at.or(button.hovered().then_some(fix.edit));
                if button.clicked() {
                    self.document.edit(|level| fix.apply(level, self.board));
                }
            }
        });
        if ui.button(t!("Back to the solutions")).clicked() {
            analysis.forget_fixes();
        }
    }
}

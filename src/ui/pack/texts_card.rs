//! The card with a pack's title, author, version and description, which are saved as they are typed.

use egui::{Context, Response, RichText, TextEdit, Ui, vec2};

use crate::editor::pack::{PackDocument, PackTexts};
use crate::formats::pack::INFO_FILE;
use crate::text::Problem;
use crate::ui::autosave::RETRY_SECONDS;
use crate::ui::mods::brief;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

/// The time from a keystroke until the texts are saved.
const DELAY_SECONDS: f64 = 0.3;

/// How many of the problems of `pack.toml` are listed.
const MAX_PROBLEMS: usize = 5;

/// The card, and the timing of its saves.
#[derive(Default)]
pub struct TextsCard {
    /// When the texts will be saved, in egui's time.
    due: Option<f64>,
    /// Why the last save failed.
    failure: Option<Problem>,
}

impl TextsCard {
    /// Shows the fields, and under them whatever is wrong with `pack.toml`.
    pub fn show(&self, ui: &mut Ui, document: &mut PackDocument) {
        widgets::card(ui, t!("Pack"), |ui| fields(ui, &mut document.texts));
        if document.texts.has_conflict() {
            conflict_card(ui, &mut document.texts);
        } else if let Some(problem) = &self.failure {
            let text = t!("These texts are not saved yet. %{problem}", problem = brief(problem));
            widgets::error_card(ui, |ui| widgets::note(ui, text, theme::TEXT));
        }
        for problem in document.pack.problem.iter().chain(&document.pack.warnings).take(MAX_PROBLEMS) {
            widgets::error_card(ui, |ui| widgets::note(ui, brief(problem), theme::TEXT));
        }
    }

    /// Saves what has been typed once that is due, and tries again after a failure. Call it in every frame.
    pub fn autosave(&mut self, ctx: &Context, shell: &mut Shell, document: &mut PackDocument) {
        let now = ctx.input(|input| input.time);
        if self.due.is_some_and(|due| now >= due) {
            self.save_now(shell, document);
            ctx.request_repaint();
        }
        if !document.texts.is_unsaved() {
            *self = Self::default();
            return;
        }
        let is_held_up = self.failure.is_some() || document.texts.has_conflict();
        let delay = if is_held_up { RETRY_SECONDS } else { DELAY_SECONDS };
        let due = self.due.get_or_insert(now + delay);
        *due = due.min(now + delay);
        ctx.request_repaint_after_secs((*due - now) as f32);
    }

    /// Saves what has been typed. The user is told of the first failure only.
    pub fn save_now(&mut self, shell: &mut Shell, document: &mut PackDocument) {
        let failure = document.save_texts().err();
        if self.failure.is_none()
            && let Some(problem) = &failure
        {
            shell.show_error(problem);
        }
        *self = Self { due: None, failure };
    }
}

fn fields(ui: &mut Ui, texts: &mut PackTexts) {
    for (name, text) in [
        (t!("Title"), &mut texts.title),
        (t!("Author"), &mut texts.author),
        (t!("Version"), &mut texts.version),
    ] {
        widgets::field(ui, name, |ui| full_width(ui, TextEdit::singleline(&mut text.typed)));
    }
    let placeholder = RichText::new(t!("Description")).italics();
    let description =
        TextEdit::multiline(&mut texts.description.typed).desired_rows(2).hint_text(placeholder);
    full_width(ui, description).accessible_name(t!("Description"));
}

fn full_width(ui: &mut Ui, field: TextEdit<'_>) -> Response {
    ui.add(field.margin(vec2(6.0, 4.0)).desired_width(f32::INFINITY))
}

/// Asks about a text that has been changed both here and in the file. It is no dialog, since the user may be typing.
fn conflict_card(ui: &mut Ui, texts: &mut PackTexts) {
    widgets::error_card(ui, |ui| {
        let question = t!(
            "%{path} holds text that was not written here. Overwriting loses that text, and loading loses yours.",
            path = INFO_FILE
        );
        widgets::note(ui, question, theme::TEXT);
        ui.horizontal_wrapped(|ui| {
            if ui.button(t!("Overwrite it")).clicked() {
                texts.keep_typed();
            }
            if ui.button(t!("Load it")).clicked() {
                texts.take_from_file();
            }
        });
    });
}

//! The questions that the workshop asks before any text is lost.

use egui::Ui;

use crate::editor::ScriptDocument;
use crate::ui::screen::Navigation;
use crate::ui::widgets;

/// A question, with where the user was going when it came up.
pub enum Question {
    Unsaved(Navigation),
    ChangedOnDisk(Option<Navigation>),
}

/// What to do with the unsaved text.
#[derive(Clone, Copy)]
pub enum Answer {
    Save,
    /// Save it over what another program has written.
    Overwrite,
    /// Replace it with what another program has written.
    Load,
    Discard,
    KeepEditing,
}

impl Question {
    /// Shows the question as a dialog. Returns `None` until it is answered.
    pub fn show(&self, ui: &Ui, document: &ScriptDocument, mod_name: &str) -> Option<Answer> {
        // Enter gives the first answer, which must lose nothing.
        let answer = match self {
            Self::Unsaved(_) => {
                let text = t!("%{name} has changes that are not saved.", name = document.title(mod_name));
                let answers = [(t!("Save changes"), Answer::Save), (t!("Discard changes"), Answer::Discard)];
                widgets::ask(ui, t!("Save your changes?"), &text, answers)?
            }
            Self::ChangedOnDisk(_) => {
                let text = t!(
                    "%{path} holds text that was not written here. Overwriting loses that text, and loading loses yours.",
                    path = document.path().display()
                );
                let answers = [
                    (t!("Keep editing"), Answer::KeepEditing),
                    (t!("Overwrite it"), Answer::Overwrite),
                    (t!("Load it"), Answer::Load),
                ];
                widgets::ask(ui, t!("The file has changed"), &text, answers)?
            }
        };
        Some(answer.unwrap_or(Answer::KeepEditing))
    }

    /// Where to go once the text has been saved or given up.
    pub fn destination(self) -> Option<Navigation> {
        match self {
            Self::Unsaved(go) => Some(go),
            Self::ChangedOnDisk(go) => go,
        }
    }
}

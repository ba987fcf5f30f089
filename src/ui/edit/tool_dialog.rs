//! The editor's dialogs that make something: a puzzle or a picture.

use egui::Ui;

use super::GenerateForm;
use crate::editor::{LevelDocument, Preview};
use crate::ui::picture::{Film, ShareDialog, Span, Still};
use crate::ui::shell::Shell;

/// A dialog about the active board.
pub enum ToolDialog {
    Generate(Box<GenerateForm>),
    Picture(Box<ShareDialog>),
}

impl ToolDialog {
    /// The dialog that replaces the previewed board with a generated puzzle.
    pub fn generate(preview: &Preview, document: &LevelDocument) -> Self {
        let config = preview.config().clone();
        let settings = document.settings(config.board);
        let content = document.content(config.board);
        Self::Generate(Box::new(GenerateForm::new(config, settings, content)))
    }

    /// The dialog that makes a picture of the previewed board, or a GIF of its solution or its chain.
    pub fn picture(preview: &Preview) -> Self {
        let config = preview.config();
        let mut dialog = ShareDialog::new(Still { config: config.clone(), moves: Vec::new() });
        if let Some(line) = preview.winning_line() {
            let film = Film::of_moves(config.clone(), line.clone());
            dialog = dialog.offering(t!("GIF of the solution"), film, Span::WHOLE);
        }
        if !preview.chain.links.is_empty() {
            let moves = match preview.winning_line() {
                Some(line) if preview.chain.needs_solution => line.clone(),
                _ => Vec::new(),
            };
            let film = Film::of_moves(config.clone(), moves);
            dialog = dialog.offering(t!("GIF of the best chain"), film, Span::BestChain);
        }
        Self::Picture(Box::new(dialog))
    }

    /// Shows the dialog in `open`, and takes it out once it is closed.
    pub fn show(open: &mut Option<Self>, ui: &Ui, shell: &mut Shell, document: &mut LevelDocument) {
        let is_closed = match open {
            None => false,
            Some(Self::Picture(dialog)) => dialog.show(ui, shell),
            Some(Self::Generate(form)) => {
                let is_puzzle_wanted = form.show(ui);
                if is_puzzle_wanted == Some(true) {
                    document.edit(|level| form.apply(level));
                }
                is_puzzle_wanted.is_some()
            }
        };
        if is_closed {
            *open = None;
            ui.ctx().request_repaint();
        }
    }
}

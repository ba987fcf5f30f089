//! Copying cells and boards as arrays, and pasting arrays, share links and levels.

use std::ops::Range;

use egui::text_selection::LabelSelectionState;
use egui::{Context, Event};

use super::files::{FileRequest, Intent};
use super::request::Request;
use super::selector::cut_requests;
use crate::editor::{CopiedCells, LevelDocument, Selection, edits};
use crate::formats::array::{self, Language, Numbering};
use crate::rules::RuleSet;
use crate::rules::level::Level;
use crate::store::{Input, LevelFile};
use crate::text::words::counted;
use crate::ui::input::keys;
use crate::ui::shell::Shell;

/// The editor's side of the system's clipboard. It is kept when another level is opened.
#[derive(Default)]
pub struct Clipboard {
    /// How the colors are numbered in arrays.
    pub numbering: Numbering,
    copied: Option<CopiedSelection>,
}

/// The selection that was copied last.
struct CopiedSelection {
    /// The array that stands for it on the system's clipboard.
    text: String,
    cells: CopiedCells,
}

impl Clipboard {
    /// The cells of the selection that was copied last.
    pub fn cells(&self) -> Option<&CopiedCells> {
        Some(&self.copied.as_ref()?.cells)
    }

    pub fn copy_selection(&mut self, ctx: &Context, document: &LevelDocument, selection: &Selection) {
        let cells = selection.copy(document);
        let text = array::export(&[cells.cells.to_rows()], Language::default(), self.numbering);
        ctx.copy_text(text.clone());
        self.copied = Some(CopiedSelection { text, cells });
    }

    /// Copies whole boards as source code.
    pub fn copy_boards(
        &self,
        ctx: &Context,
        shell: &mut Shell,
        document: &LevelDocument,
        boards: Range<usize>,
        language: Language,
    ) {
        shell.show_notice(t!("Copied %{count} as an array", count = counted(boards.len(), "board")));
        let rows_of = |board: usize| document.level().boards[board].cells.padded(&document.settings(board));
        let arrays: Vec<_> = boards.map(rows_of).collect();
        ctx.copy_text(array::export(&arrays, language, self.numbering));
    }

    /// Handles this frame's cut, copy and paste.
    pub fn take_events(
        &mut self,
        ctx: &Context,
        shell: &mut Shell,
        document: &mut LevelDocument,
        board: usize,
        selection: Option<&Selection>,
    ) -> Vec<Request> {
        let is_label_selected = ctx.plugin::<LabelSelectionState>().lock().has_selection();
        let has_event = |event: Event| !is_label_selected && ctx.input(|input| input.events.contains(&event));
        let mut requests = Vec::new();
        if has_event(Event::Cut) {
            requests = cut_requests();
        } else if has_event(Event::Copy) {
            if let Some(selection) = selection {
                self.copy_selection(ctx, document, selection);
                shell.show_notice(t!("Copied the selection"));
            } else {
                self.copied = None;
                self.copy_boards(ctx, shell, document, board..board + 1, Language::default());
            }
        }
        if let Some(text) = keys::pasted(ctx) {
            requests.extend(self.paste(shell, document, board, text));
        }
        requests
    }

    /// Bare cells go on the boards. Anything more is opened as a level.
    fn paste(
        &self,
        shell: &mut Shell,
        document: &mut LevelDocument,
        board: usize,
        text: String,
    ) -> Option<Request> {
        if self.is_copied_selection(&text) {
            return Some(Request::PasteSelection);
        }
        let level = document.level();
        // An array does not say what its rules are. For blobs, it is taken to come from a classic game.
        let board_rules = level.rules_of(board);
        let rules = if board_rules.is_like(RuleSet::Classic) { RuleSet::Classic } else { board_rules };
        let file = shell.report(LevelFile::parse_any(&Input::pasted(text), rules, self.numbering))?;
        let is_same_family =
            (0..level.boards.len()).all(|index| level.rules_of(index).is_like(file.level.rules));
        if file.is_more_than_cells() || !is_same_family {
            return Some(Request::File(FileRequest::Close(Intent::Open(file))));
        }
        import_cells(shell, document, board, &file);
        None
    }

    /// Whether `text` is the selection that was copied last. The system may have changed its line endings.
    fn is_copied_selection(&self, text: &str) -> bool {
        self.copied.as_ref().is_some_and(|copied| copied.text.split_whitespace().eq(text.split_whitespace()))
    }
}

fn import_cells(shell: &mut Shell, document: &mut LevelDocument, board: usize, file: &LevelFile) {
    if document.is_untouched() {
        document.edit(|level| *level = Level { origin: level.origin.clone(), ..Level::clone(&file.level) });
    } else {
        edits::paste_boards(document, board, &file.level);
    }
    let count = counted(file.level.boards.len(), "board");
    let left_out: String = file.warnings.iter().map(|warning| format!("; {}", warning.cause)).collect();
    shell.show_notice(t!("Imported %{count}%{left_out}", count, left_out));
}

//! The editor's keys.

use egui::{Context, Key};

use super::palette::Tool;
use super::{Editor, Intent};
use crate::rules::Pos;
use crate::ui::keys::{self, Stroke};
use crate::ui::screen::Go;
use crate::ui::shell::Shell;

impl Editor {
    /// They go by the tool and not by the selection, since the bar must keep its height during a drag.
    pub(super) fn hints(&self) -> [(&'static str, &'static str); 9] {
        let [save, test] = [("Ctrl+S", t!("Save")), ("F5", t!("Play-test"))];
        if self.tool == Tool::Select {
            return [
                ("B F S", t!("Tool")),
                ("Left Up Down Right", t!("Move the cells")),
                ("Ctrl Right", t!("Move the frame")),
                ("Shift Right", t!("Resize")),
                ("Space", t!("Fill it")),
                ("R C", t!("Insert a row, a column")),
                ("Esc", t!("Deselect")),
                save,
                test,
            ];
        }
        [
            ("0-9", t!("Brush")),
            ("B F S", t!("Tool")),
            ("Right-click", t!("Erase")),
            ("Left Up Down Right", t!("Shift")),
            ("M G", t!("Mirror, settle")),
            (", .", t!("Step the chain")),
            ("Ctrl+V", t!("Paste a link or array")),
            save,
            test,
        ]
    }

    pub(super) fn take_keys(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Go> {
        if self.dialog.is_some() {
            return None;
        }
        if !ctx.text_edit_focused() {
            self.take_clipboard(ctx, shell);
        }
        keys::presses(ctx).find_map(|stroke| match (stroke.key, stroke.modifiers.command) {
            (Key::F5, _) if !stroke.repeat => Some(Go::PlayTest),
            (Key::S, true) if stroke.modifiers.shift => {
                self.save_as(shell, None);
                None
            }
            (Key::S, true) => self.save(shell, None),
            (Key::O, true) => self.request(shell, Intent::Choose),
            (Key::N, true) => self.request(shell, Intent::New),
            // A button or a list that has the keyboard has no history of its own.
            (Key::Z | Key::Y, true) if !ctx.text_edit_focused() => {
                self.edit_by_key(stroke);
                None
            }
            _ if !shell.has_keys => None,
            (Key::Escape, _)
                if !stroke.repeat
                    && self.link.take().is_none()
                    && self.watching.take().is_none()
                    && self.selection.take().is_none() =>
            {
                self.request(shell, Intent::Leave)
            }
            (Key::PageUp | Key::PageDown, _) => self.turn_page(shell, stroke.key == Key::PageDown),
            _ => {
                // An undo earlier in this frame may have taken the board away.
                self.board = self.board.min(self.document.level().boards.len() - 1);
                self.steer_selection(ctx, stroke).unwrap_or_else(|| self.edit_by_key(stroke));
                None
            }
        })
    }

    fn edit_by_key(&mut self, Stroke { key, modifiers, .. }: Stroke) {
        let (board, document) = (self.board, &mut self.document);
        match (key, modifiers.command) {
            (Key::Z, true) if !modifiers.shift => document.undo(),
            (Key::Z | Key::Y, true) => document.redo(),
            (Key::A, true) => {
                let top = document.level().boards[board].cells.occupied().len().saturating_sub(1);
                self.select([Pos::new(0, 0), Pos::new(usize::MAX, top)]);
            }
            (_, true) => return,
            (Key::B, _) => self.take_tool(Tool::Paint),
            (Key::F, _) => self.take_tool(Tool::Fill),
            (Key::S, _) if self.selection.is_none() => {
                self.select([self.hovered.unwrap_or(Pos::new(0, 0)); 2])
            }
            (Key::I, _) => {
                self.brush = self.hovered.and_then(|pos| document.grid(board).get(pos)).unwrap_or(self.brush)
            }
            (Key::ArrowLeft, _) => document.shift(board, -1, 0),
            (Key::ArrowRight, _) => document.shift(board, 1, 0),
            (Key::ArrowUp, _) => document.shift(board, 0, 1),
            (Key::ArrowDown, _) => document.shift(board, 0, -1),
            (Key::M, _) => document.mirror(board),
            (Key::G, _) => document.settle(board),
            (Key::Delete, _) => document.clear(board),
            (Key::Num9, _) => self.brush = self.next_mod_cell(modifiers.shift).unwrap_or(self.brush),
            (Key::Comma, _) => return self.step_chain(-1),
            (Key::Period, _) => return self.step_chain(1),
            _ => {
                return self.brush = key
                    .name()
                    .parse()
                    .ok()
                    .and_then(|number| document.level().rules_of(board).facts().cell(number))
                    .unwrap_or(self.brush);
            }
        }
        self.document.end_gesture();
    }
}

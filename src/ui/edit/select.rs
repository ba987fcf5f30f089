//! The selection: framing it, dragging it, its keys and its card.

use egui::{Color32, Context, Key, Painter, StrokeKind, Ui};

use super::Editor;
use super::palette::Tool;
use crate::editor::Selection;
use crate::formats::array::{self, Language};
use crate::rules::{Cell, Pos};
use crate::ui::keys::Stroke;
use crate::ui::paint::Field;
use crate::ui::{theme, widgets};

/// What the pointer is doing with the selection.
#[derive(Clone, Copy)]
pub enum Drag {
    /// From this corner.
    Framing(Pos),
    /// Holding it this far from its bottom left corner.
    Moving([usize; 2]),
}

#[derive(Clone, Copy)]
pub enum Action {
    Copy,
    Cut,
    Mirror,
    Recolor,
    Fill,
    Erase,
    InsertRow,
    DeleteRows,
    InsertColumn,
    DeleteColumns,
}

/// Each with its name and its key.
fn actions() -> [(Action, &'static str, &'static str); 10] {
    [
        (Action::Copy, t!("Copy"), "Ctrl+C"),
        (Action::Cut, t!("Cut"), "Ctrl+X"),
        (Action::Mirror, t!("Flip"), "M"),
        (Action::Recolor, t!("Recolor"), "P"),
        (Action::Fill, t!("Fill it"), "Space"),
        (Action::Erase, t!("Erase"), "Delete"),
        (Action::InsertRow, t!("Insert row"), "R"),
        (Action::DeleteRows, t!("Delete rows"), "Shift+R"),
        (Action::InsertColumn, t!("Insert column"), "C"),
        (Action::DeleteColumns, t!("Delete columns"), "Shift+C"),
    ]
}

impl Editor {
    pub(super) fn select(&mut self, corners: [Pos; 2]) {
        (self.tool, self.selection) =
            (Tool::Select, Some(Selection::new(&self.document, self.board, corners)));
    }

    /// Ends a selection whose board has been changed by anything else.
    pub(super) fn catch_up_selection(&mut self) {
        self.selection.take_if(|it| it.board != self.board || !it.is_current(&self.document));
    }

    pub(super) fn drag_selection(&mut self, pos: Pos) {
        self.catch_up_selection();
        let held = self.selection.as_ref().filter(|it| it.contains(pos)).map(|it| it.corners()[0]);
        let start = held.map_or(Drag::Framing(pos), |low| Drag::Moving([pos.x - low.x, pos.y - low.y]));
        match (*self.drag.get_or_insert(start), &mut self.selection) {
            (Drag::Framing(from), _) => self.select([from, pos]),
            (Drag::Moving([x, y]), Some(selection)) => {
                selection
                    .move_to(&mut self.document, [pos.x as isize - x as isize, pos.y as isize - y as isize]);
            }
            (Drag::Moving(_), None) => {}
        }
    }

    /// `None` if the key is not the selection's.
    pub(super) fn steer_selection(
        &mut self,
        ctx: &Context,
        Stroke { key, modifiers, .. }: Stroke,
    ) -> Option<()> {
        self.catch_up_selection();
        let selection = self.selection.as_mut()?;
        let arrows = [
            (Key::ArrowLeft, [-1, 0]),
            (Key::ArrowRight, [1, 0]),
            (Key::ArrowUp, [0, 1]),
            (Key::ArrowDown, [0, -1]),
        ];
        match arrows.into_iter().find(|(arrow, _)| *arrow == key) {
            Some((_, step)) if modifiers.shift => selection.stretch(&self.document, step),
            Some((_, step)) if modifiers.command => selection.slide(&self.document, step),
            Some((_, step)) => selection.move_by(&mut self.document, step),
            None if modifiers.command => return None,
            None => self.act(ctx, action_of(key, modifiers.shift)?),
        }
        self.document.end_gesture();
        Some(())
    }

    pub(super) fn act(&mut self, ctx: &Context, action: Action) {
        self.catch_up_selection();
        let (Some(selection), document) = (&mut self.selection, &mut self.document) else { return };
        let (board, [low, high]) = (selection.board, selection.corners());
        if matches!(action, Action::Copy | Action::Cut) {
            let clip = selection.copy(document);
            let text = array::export(&[clip.cells.to_rows()], Language::default(), self.numbering);
            ctx.copy_text(text.clone());
            self.clip = Some((text, clip));
        }
        match action {
            Action::Copy => {}
            Action::Mirror => selection.mirror(document),
            Action::Recolor => selection.recolor(document, self.brush),
            Action::Fill => selection.fill(document, self.brush),
            Action::Cut | Action::Erase => selection.fill(document, Cell::EMPTY),
            Action::InsertRow => document.insert_row(board, low.y),
            Action::DeleteRows => document.delete_rows(board, low.y..=high.y),
            Action::InsertColumn => document.insert_column(board, low.x),
            Action::DeleteColumns => document.delete_columns(board, low.x..=high.x),
        }
        if !selection.is_current(document) {
            self.select([low, high]);
        }
    }

    /// Whether `text` is what the last copy of a selection put on the clipboard.
    pub(super) fn is_clip(&self, text: &str) -> bool {
        self.clip.as_ref().is_some_and(|(copied, _)| copied.split_whitespace().eq(text.split_whitespace()))
    }

    /// At the selection, or else on top of the stack, where it covers nothing.
    pub(super) fn paste_clip(&mut self) {
        let Some((_, clip)) = &self.clip else { return };
        let top = Pos::new(0, self.document.level().boards[self.board].cells.occupied().len());
        let corner = self.selection.as_ref().map_or(top, |selection| selection.corners()[0]);
        (self.tool, self.selection) =
            (Tool::Select, Some(Selection::paste(&mut self.document, self.board, clip, corner)));
    }

    pub(super) fn selection_card(&mut self, ui: &mut Ui) {
        if self.tool != Tool::Select {
            return;
        }
        widgets::card(ui, t!("Selection"), |ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = ([4.0, 4.0].into(), 6.0);
            if self.selection.is_none() {
                widgets::note(
                    ui,
                    t!("Drag a rectangle on the board, and then drag that to move it."),
                    theme::DIM,
                );
            }
            ui.horizontal_wrapped(|ui| {
                let small = |name: &str| egui::RichText::new(name).small();
                if self.clip.is_some() && ui.button(small(t!("Paste"))).on_hover_text("Ctrl+V").clicked() {
                    self.paste_clip();
                }
                for (action, name, key) in actions() {
                    let button = ui.add_enabled(self.selection.is_some(), egui::Button::new(small(name)));
                    if button.on_hover_text(key).clicked() {
                        self.act(ui.ctx(), action);
                    }
                }
            });
        });
    }

    pub(super) fn paint_selection(&self, painter: &Painter, board: usize, field: &Field) {
        let Some([low, high]) =
            self.selection.as_ref().filter(|it| it.board == board).map(Selection::corners)
        else {
            return;
        };
        let rect = field.square(low).union(field.square(high));
        painter.rect(rect, 4, Color32::from_white_alpha(14), (2.5, theme::ACCENT), StrokeKind::Middle);
    }
}

fn action_of(key: Key, is_shifted: bool) -> Option<Action> {
    Some(match key {
        Key::M => Action::Mirror,
        Key::P => Action::Recolor,
        Key::Space => Action::Fill,
        Key::Delete | Key::Backspace => Action::Erase,
        Key::R if is_shifted => Action::DeleteRows,
        Key::R => Action::InsertRow,
        Key::C if is_shifted => Action::DeleteColumns,
        Key::C => Action::InsertColumn,
        _ => return None,
    })
}

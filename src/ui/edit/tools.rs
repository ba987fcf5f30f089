//! The tools that work on a whole board.

use egui::{Button, DragValue, Ui};

use super::Editor;
use super::dialogs::Dialog;
use super::generate::GenerateForm;
use crate::editor::Document;
use crate::rules::level::MAX_BOARDS;
use crate::rules::{Cell, Mode, Setting};
use crate::text::language::tr;
use crate::ui::paint::Icon;
use crate::ui::widgets;

/// An edit of the board with this index.
type Tool = fn(&mut Document, usize);

impl Editor {
    pub(super) fn tools(&mut self, ui: &mut Ui) {
        let (board, count) = (self.board, self.document.level().boards.len());
        let heading = if count > 1 {
            t!("Board %{number} of %{count}", count, number = board + 1)
        } else {
            t!("Board").into()
        };
        widgets::card(ui, &heading, |ui| {
            let document = &mut self.document;
            widgets::split(ui, |ui| drop(ui.label(t!("Shift"))), |ui| shift_buttons(ui, document, board));
            for (name, setting) in [(t!("Width"), Setting::Width), (t!("Height"), Setting::Height)] {
                widgets::split(
                    ui,
                    |ui| drop(ui.label(name)),
                    |ui| stepper(ui, name, document, board, setting),
                );
            }
            ui.spacing_mut().button_padding.x = 8.0;
            ui.horizontal_wrapped(|ui| {
                let tools: [(&str, Tool); 3] = [
                    (t!("Mirror"), Document::mirror),
                    (t!("Settle"), Document::settle),
                    (t!("Clear"), Document::clear),
                ];
                tools
                    .into_iter()
                    .filter(|(name, _)| ui.button(*name).clicked())
                    .for_each(|(_, tool)| tool(document, board));
                swap_menu(ui, document, board);
                if let Some(preview) =
                    self.preview.as_ref().filter(|_| ui.button(t!("Generate a puzzle")).clicked())
                {
                    let form = GenerateForm::new(
                        preview.config.clone(),
                        document.settings(board),
                        document.content(board),
                    );
                    self.dialog = Some(Dialog::Generate(Box::new(form)));
                }
            });
            ui.separator();
            ui.horizontal_wrapped(|ui| self.board_buttons(ui, count));
        });
    }

    fn board_buttons(&mut self, ui: &mut Ui, count: usize) {
        let mirror = ui.button(t!("Second board: mirror of first"));
        if mirror.on_hover_text(t!("Adds the second board, or replaces it")).clicked() {
            self.document.mirror_first_to_second();
        }
        let most = if self.document.level().mode() == Mode::Versus { 2 } else { MAX_BOARDS };
        if ui.add_enabled(count < most, Button::new(t!("Add board"))).clicked() {
            self.document.add_board();
            self.board = count;
        }
        if count > 1
            && ui.button(t!("Remove")).on_hover_text(t!("Removes the board with the yellow rim")).clicked()
        {
            self.document.remove_board(self.board);
            self.board = self.board.min(count - 2);
        }
    }
}

/// Every pair of the rule set's colors of which the board has at least one.
fn swap_menu(ui: &mut Ui, document: &mut Document, board: usize) {
    ui.menu_button(t!("Swap colors"), |ui| {
        let (facts, content) = (document.level().rules_of(board).facts(), document.content(board));
        let in_queue = document.level().boards[board].queue.iter().flat_map(|step| step.cells());
        let grid = document.grid(board);
        let used: Vec<Cell> =
            grid.filled().map(|(_, cell)| cell).chain(in_queue).map(|it| content.counts_as(it)).collect();
        let colors: Vec<Cell> = facts.cells[1..].iter().copied().filter(|cell| !cell.is_garbage()).collect();
        let pairs = colors.iter().flat_map(|&one| colors.iter().map(move |&other| [one, other]));
        for pair in pairs.filter(|[one, other]| one < other && (used.contains(one) || used.contains(other))) {
            let [one, other] = pair.map(|cell| tr(cell.name()));
            if ui.button(t!("%{one} and %{other}", one, other)).clicked() {
                document.swap_colors(pair);
                ui.close();
            }
        }
    });
}

/// From the right.
fn shift_buttons(ui: &mut Ui, document: &mut Document, board: usize) {
    for (icon, name, right, up) in [
        (Icon::Right, t!("right"), 1, 0),
        (Icon::Down, t!("down"), 0, -1),
        (Icon::Up, t!("up"), 0, 1),
        (Icon::Left, t!("left"), -1, 0),
    ] {
        if widgets::icon_button(ui, icon, &t!("Shift %{name}", name)).clicked() {
            document.shift(board, right, up);
        }
    }
}

/// From the right.
fn stepper(ui: &mut Ui, name: &str, document: &mut Document, board: usize, setting: Setting) {
    let (before, range) = (document.settings(board).get(setting), setting.range());
    let mut value = before;
    value += usize::from(widgets::icon_button(ui, Icon::Plus, &format!("{name} + 1")).clicked());
    ui.add_sized([58.0, 26.0], DragValue::new(&mut value).range(range.clone()).speed(0.08))
        .accessible_name(name);
    value -= usize::from(widgets::icon_button(ui, Icon::Minus, &format!("{name} - 1")).clicked());
    if value != before && range.contains(&value) {
        document.set_setting(board, setting, value);
    }
}

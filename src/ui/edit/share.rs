//! Boards to and from the clipboard, as links and as source code, and as pictures.

use std::ops::Range;

use egui::text_selection::LabelSelectionState;
use egui::{Context, Event, Ui};

use super::dialogs::Dialog;
use super::select::Action;
use super::{Editor, Intent};
use crate::formats::array::{Language, Numbering};
use crate::formats::link::{self, Site};
use crate::rules::level::Level;
use crate::rules::{Overrides, RuleSet};
use crate::store::{Input, LevelFile};
use crate::text::words::counted;
use crate::ui::file_forms::SaveForm;
use crate::ui::picture::{Film, ShareDialog, Span, Still};
use crate::ui::shell::Shell;
use crate::ui::{keys, theme, widgets};

const LANGUAGES: [(Language, &str); 4] = [
    (Language::CSharp, "C#"),
    (Language::JavaScript, "JavaScript"),
    (Language::C, "C"),
    (Language::Python, "Python"),
];

impl Editor {
    pub(super) fn share_menu(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.menu_button(t!("Share"), |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| self.link_buttons(ui, shell));
                ui.add_space(10.0);
                ui.vertical(|ui| self.array_buttons(ui, shell));
            });
            if ui.button(t!("Picture or GIF")).clicked() {
                self.dialog = self.picture_dialog().map(Box::new).map(Dialog::Share);
            }
            let export = ui.add_enabled(
                !self.document.level().mods.is_empty(),
                egui::Button::new(t!("Export with mods")),
            );
            if export.on_hover_text(t!("One file that carries the level and its scripts")).clicked() {
                self.dialog = Some(Dialog::Export(SaveForm::for_export(
                    shell,
                    self.file_stem() + "-with-mods",
                    "toml",
                )));
            }
            if ui.button(t!("Paste a link or an array")).clicked() {
                ui.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
            }
            // By itself a menu closes only on a click.
            let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
            if focused.is_some_and(|item| item.layer_id == ui.layer_id() && item.clicked()) {
                ui.close();
            }
        });
    }

    fn picture_dialog(&self) -> Option<ShareDialog> {
        let preview = self.preview.as_ref()?;
        let mut dialog = ShareDialog::new(Still { config: preview.config.clone(), moves: Vec::new() });
        let film = |moves| Film::of_moves(preview.config.clone(), moves);
        if let Some(line) = &preview.intended {
            dialog = dialog.offering(t!("GIF of the solution"), film(line.clone()), Span::WHOLE);
        }
        if !preview.chain.links.is_empty() {
            let moves = preview.intended.clone().filter(|_| preview.chain.from_solution).unwrap_or_default();
            dialog = dialog.offering(t!("GIF of the best chain"), film(moves), Span::BestChain);
        }
        Some(dialog)
    }

    fn link_buttons(&self, ui: &mut Ui, shell: &mut Shell) {
        let (level, from_mods) = (self.document.level(), &self.document.from_mods);
        widgets::note(ui, t!("Copy link"), theme::DIM);
        let sites = || Site::all_for(level.rules_of(self.board));
        for site in sites().filter(|site| ui.button(site.title()).clicked()).collect::<Vec<_>>() {
            shell.copy_link(ui.ctx(), link::write_any([site].into_iter(), level, self.board, from_mods));
        }
        widgets::note(ui, t!("Copy link to the cells alone"), theme::DIM);
        for site in sites() {
            if ui.button(t!("%{title} board", title = site.title())).clicked() {
                shell.copy_link(
                    ui.ctx(),
                    link::write(site, &level.cells_only(self.board, from_mods), 0, &Overrides::new()),
                );
            }
        }
    }

    fn array_buttons(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let count = self.document.level().boards.len();
        let scopes =
            [(t!("Copy this board as"), self.board..self.board + 1), (t!("Copy every board as"), 0..count)];
        for (heading, boards) in scopes.into_iter().take(count) {
            widgets::note(ui, heading, theme::DIM);
            for (language, name) in LANGUAGES {
                if ui.button(name).clicked() {
                    self.copy(ui.ctx(), shell, boards.clone(), language);
                }
            }
        }
        let mut guidebook = self.numbering == Numbering::Guidebook;
        ui.checkbox(&mut guidebook, t!("Guidebook numbering"))
            .on_hover_text(t!("1 green, 2 red, 3 yellow, 4 blue, 5 purple"));
        self.numbering = if guidebook { Numbering::Guidebook } else { Numbering::Standard };
    }

    fn copy(&self, ctx: &Context, shell: &mut Shell, boards: Range<usize>, language: Language) {
        shell.tell(t!("Copied %{count} as an array", count = counted(boards.len(), "board")));
        ctx.copy_text(self.document.as_array(boards, language, self.numbering));
    }

    pub(super) fn take_clipboard(&mut self, ctx: &Context, shell: &mut Shell) {
        let is_selecting = ctx.plugin::<LabelSelectionState>().lock().has_selection();
        let has = |event: Event| !is_selecting && ctx.input(|input| input.events.contains(&event));
        if has(Event::Cut) {
            self.act(ctx, Action::Cut);
        } else if has(Event::Copy) && self.selection.is_some() {
            self.act(ctx, Action::Copy);
            shell.tell(t!("Copied the selection"));
        } else if has(Event::Copy) {
            self.clip = None;
            self.copy(ctx, shell, self.board..self.board + 1, Language::default());
        }
        if keys::pasted(ctx).is_some_and(|text| self.is_clip(&text)) {
            return self.paste_clip();
        }
        let own = self.document.level().rules_of(self.board);
        let rules = if own.is_like(RuleSet::Classic) { RuleSet::Classic } else { own };
        let read = |text| LevelFile::parse_any(&Input::pasted(text), rules, self.numbering);
        let Some(file) = keys::pasted(ctx).and_then(|text| shell.report(read(text))) else { return };
        let is_one_family = (0..self.document.level().boards.len())
            .all(|board| self.document.level().rules_of(board).is_like(file.level.rules));
        if file.is_more_than_cells() || !is_one_family {
            self.request(shell, Intent::Open(file));
            return;
        }
        let left_out: String = file.warnings.iter().map(|warning| format!("; {}", warning.cause)).collect();
        shell.tell(t!(
            "Imported %{count}%{left_out}",
            left_out,
            count = counted(file.level.boards.len(), "board")
        ));
        if self.document.is_untouched() {
            self.document
                .edit(|level| *level = Level { origin: level.origin.clone(), ..Level::clone(&file.level) });
        } else {
            self.document.paste_boards(self.board, &file.level);
        }
    }
}

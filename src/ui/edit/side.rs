//! The columns right of the board: the level's form, and its mods.

use egui::{Id, Panel, Ui};

use super::{Editor, form, goals};
use crate::editor::Preview;
use crate::rules::Mode;
use crate::rules::level::Level;
use crate::text::words::plain;
use crate::ui::mods::{self, ModsPanel};
use crate::ui::screen::Go;
use crate::ui::shell::Shell;
use crate::ui::widgets;

/// In a narrower window the mods go over the form.
const WIDE: f32 = 1200.0;

impl Editor {
    /// `name` tells these columns from another level's.
    pub(super) fn right_side(&mut self, ui: &mut Ui, shell: &mut Shell, name: u64) -> Option<Go> {
        let is_wide = ui.ctx().content_rect().width() >= WIDE;
        let (shows_mods, mut go) = (shell.shows_mods || self.has_mod_trouble(), None);
        widgets::side(ui, Panel::right(Id::unique(("edit right", name))), [256.0, 0.245, 380.0], |ui| {
            let (count, mut is_toggled) = (self.document.level().mods.len(), false);
            widgets::split(
                ui,
                |ui| go = self.page_buttons(ui, shell).or(go.take()),
                |ui| is_toggled = mods::toggle(ui, shows_mods, count),
            );
            shell.shows_mods ^= is_toggled;
            if shows_mods && !is_wide {
                go = self.mods_panel(ui, shell).or(go.take());
            }
            ui.push_id("form", |ui| self.level_panel(ui));
        });
        // Inside the form, so that its button stays under the pointer.
        if shows_mods && is_wide {
            let panel = Panel::right(Id::unique(("edit mods", name)));
            widgets::side(ui, panel, [236.0, 0.185, 320.0], |ui| {
                go = self.mods_panel(ui, shell).or(go.take())
            });
        }
        go
    }

    fn has_mod_trouble(&self) -> bool {
        let is_amiss = |name: &String| self.catalog.get(name).is_none_or(|entry| entry.problem().is_some());
        self.document.level().mods.iter().any(is_amiss)
            || self.preview.as_ref().is_some_and(|preview| !preview.faults().is_empty())
    }

    fn level_panel(&mut self, ui: &mut Ui) {
        let before = self.document.level().clone();
        let mut level = Level::clone(&before);
        self.problems(ui);
        let rules = form::about(ui, &mut level, self.board);
        let is_versus = before.mode() == Mode::Versus && level.mode() == Mode::Versus;
        let handicap =
            is_versus.then(|| form::versus(ui, &mut level, self.board, &self.document.settings(self.board)));
        widgets::card(ui, t!("Goal"), |ui| {
            goals::show(
                ui,
                &mut level.goals,
                before.rules_of(self.board).facts(),
                &self.document.content(self.board),
            );
            self.solution(ui, &mut level);
        });
        self.solutions_card(ui);
        let settings = form::more(ui, &mut level, &self.document.settings(self.board));
        if level != *before {
            self.document.edit(|draft| *draft = level);
        }
        if rules != before.rules_of(self.board) {
            self.document.set_rules(self.board, rules);
        }
        if let Some((setting, value)) = settings.or(handicap.flatten()) {
            self.document.set_setting(self.board, setting, value);
        }
    }

    fn mods_panel(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let before = self.document.level().clone();
        let mut level = Level::clone(&before);
        let faults = self.preview.as_ref().map(Preview::faults).unwrap_or_default();
        let request = ModsPanel {
            shell,
            catalog: &mut self.catalog,
            level: &mut level,
            faults: &faults,
            is_draft: true,
        }
        .show(ui);
        if request.is_some() {
            (self.preview, self.analysis) = (None, None);
            ui.ctx().request_repaint();
        }
        for name in self.document.level().mods.iter().filter(|name| !level.has_mod(name)).collect::<Vec<_>>()
        {
            level.options.retain(|other, _| plain(other) != plain(name));
        }
        // An option that has been moved and moved back is still written out.
        if level != *before && self.catalog.mods_agree(&level, self.document.saved_level()) {
            level.options.clone_from(&self.document.saved_level().options);
        }
        if level != *before {
            self.document.edit_with_mods(self.catalog.settings(&level), |draft| *draft = level);
        }
        request?.workshop()
    }
}

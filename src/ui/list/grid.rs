//! The cards of the level list in their rows, and the keys that move among them.

use std::ops::Range;

use egui::{Align, Key, Rect, ScrollArea, Ui, vec2};

use super::card::{self, Card, Pick};
use super::{List, Scroll};
use crate::editor::LevelDocument;
use crate::play::Tally;
use crate::store::{PackKind, Section};
use crate::text::words::clip;
use crate::ui::input::bindings::Action;
use crate::ui::input::keys;
use crate::ui::mods::starter_menu;
use crate::ui::screen::Navigation;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

/// The space between two cards, in points.
const GAP: f32 = 12.0;

/// The indices in the campaign of the levels that stand side by side.
type Row = Range<usize>;

impl List {
    pub(super) fn show_grid(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        if self.section == Section::Mods {
            return self.show_gallery(ui, shell);
        }
        let columns = (((ui.available_width() + GAP) / (card::MIN_WIDTH + GAP)) as usize).max(1);
        let layout = (columns, ui.available_height());
        if self.last_layout != layout {
            self.last_layout = layout;
            self.scroll.get_or_insert(Scroll::IntoView);
        }
        let rows = self.rows(columns);
        let from_keys = if shell.has_keys { self.take_keys(ui, shell, &rows) } else { None };
        let area = ScrollArea::vertical().id_salt(self.section as u8).auto_shrink(false);
        let shown = area.animated(!theme::looks().has_reduced_motion).show(ui, |ui| {
            let from_broken = self.show_broken_levels(ui, shell);
            let from_cards = if self.packs.is_empty() && self.section == Section::Own {
                show_invitation(ui, shell)
            } else {
                self.show_cards(ui, shell, &rows, columns)
            };
            from_cards.or(from_broken)
        });
        shown.inner.or(from_keys)
    }

    /// Splits the section's levels into rows. Each pack starts a new row.
    fn rows(&self, columns: usize) -> Vec<Row> {
        let mut rows = Vec::new();
        for pack in &self.packs {
            for start in pack.levels.clone().step_by(columns) {
                rows.push(start..pack.levels.end.min(start + columns));
            }
        }
        rows
    }

    pub(super) fn take_keys(&mut self, ui: &Ui, shell: &mut Shell, rows: &[Row]) -> Option<Navigation> {
        for stroke in keys::presses(ui.ctx()).filter(|stroke| !stroke.modifiers.command) {
            if !stroke.repeat && shell.bindings.action_of(stroke) == Some(Action::Mods) {
                shell.shows_mods = !shell.shows_mods;
            }
            let level = self.selected;
            let pack = self.pack_of(level);
            let row = rows.iter().position(|row| row.contains(&level))?;
            let above = rows[..row].last();
            let below = rows.get(row + 1);
            let column = level - rows[row].start;
            let in_same_column = |other: &Row| (other.start + column).min(other.end - 1);
            let target = match stroke.key {
                Key::ArrowLeft if column > 0 => Some(level - 1),
                Key::ArrowLeft => above.map(|row| row.end - 1),
                Key::ArrowRight if level + 1 < rows[row].end => Some(level + 1),
                Key::ArrowRight => below.map(|row| row.start),
                Key::ArrowUp => above.map(in_same_column),
                Key::ArrowDown => below.map(in_same_column),
                Key::PageUp => Some(self.packs[pack.saturating_sub(1)].levels.start),
                Key::PageDown => self.packs.get(pack + 1).map(|next| next.levels.start),
                _ if stroke.repeat => continue,
                Key::Enter | Key::Space => return self.pick(level, Pick::Play),
                Key::E => return self.pick(level, Pick::Edit),
                Key::P => return self.manage(shell, &self.campaign.levels[level].source.clone()),
                _ => continue,
            };
            self.selected = target.unwrap_or(level);
            let is_page_key = matches!(stroke.key, Key::PageUp | Key::PageDown);
            self.scroll = Some(if is_page_key { Scroll::ToTop } else { Scroll::IntoView });
        }
        None
    }

    pub(super) fn pick(&mut self, level: usize, pick: Pick) -> Option<Navigation> {
        self.selected = level;
        let file = self.campaign.levels[level].file.clone()?;
        Some(match pick {
            Pick::Play => Navigation::Play(file),
            Pick::Edit => Navigation::edit(LevelDocument::open(file)),
        })
    }

    fn show_cards(&mut self, ui: &mut Ui, shell: &Shell, rows: &[Row], columns: usize) -> Option<Navigation> {
        let width = ((ui.available_width() - 8.0 + GAP) / columns as f32 - GAP).floor();
        let row_height = card::HEIGHT + GAP - ui.spacing().item_spacing.y;
        let mut go = None;
        for row in rows {
            let pack = self.pack_of(row.start);
            if self.packs[pack].levels.start == row.start {
                go = self.show_pack_heading(ui, shell, pack).or(go);
            }
            let (_, strip) = ui.allocate_space(vec2(ui.available_width(), row_height));
            if row.contains(&self.selected) {
                // The room above the row keeps its pack's heading in sight.
                self.make_scroll(ui, strip.with_min_y(strip.top() - 32.0));
            }
            if !ui.is_rect_visible(strip) {
                continue;
            }
            for (column, level) in row.clone().enumerate() {
                let Some(file) = &self.campaign.levels[level].file else { continue };
                let corner = strip.min + vec2(2.0 + column as f32 * (width + GAP), 0.0);
                let rect = Rect::from_min_size(corner, vec2(width, card::HEIGHT));
                let best = shell.records.progress.best(file);
                let card = Card { file, catalog: &self.catalog, best, is_selected: level == self.selected };
                if let Some(pick) = card.show(ui, rect, level) {
                    go = self.pick(level, pick);
                }
            }
        }
        go
    }

    /// Scrolls to `rect`, if a scroll is waiting to be made.
    pub(super) fn make_scroll(&mut self, ui: &Ui, rect: Rect) {
        match self.scroll.take() {
            Some(Scroll::IntoView) => ui.scroll_to_rect(rect, None),
            Some(Scroll::ToTop) => ui.scroll_to_rect(rect, Some(Align::TOP)),
            None => {}
        }
    }

    fn show_pack_heading(&mut self, ui: &mut Ui, shell: &Shell, index: usize) -> Option<Navigation> {
        let levels = self.packs[index].levels.clone();
        let Tally { solved, of } = self.packs[index].tally;
        let pack = self.campaign.levels[levels.start].source.clone();
        let title = |ui: &mut Ui| {
            widgets::bold(ui, &pack.title(), 20.0, theme::TEXT);
            // If some levels cannot be won, the tally would seem to have miscounted.
            if of == levels.len() {
                ui.weak(t!("%{solved} of %{puzzles} solved", solved, puzzles = of));
            }
        };
        let mut go = None;
        widgets::split(ui, title, |ui| {
            ui.add_space(8.0);
            go = self.show_manage_button(ui, shell, &pack);
        });
        if pack.kind != PackKind::Bundled && !pack.info.author.is_empty() {
            widgets::note(ui, t!("By %{author}", author = clip(&pack.info.author, 200)), theme::DIM);
        }
        if !pack.info.description.is_empty() {
            widgets::note(ui, clip(pack.translate(&pack.info.description), 300), theme::DIM);
        }
        go
    }
}

/// Invites a user who has no levels to make one.
fn show_invitation(ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
    let mut go = None;
    widgets::framed(ui, theme::CARD, |ui| {
        widgets::bold(ui, t!("Make something"), 24.0, theme::ACCENT);
        ui.label(t!(
            "Paint a board, and the editor says at once whether it can be solved. Or change the rules in Lua."
        ));
        ui.horizontal(|ui| {
            if widgets::primary(ui, t!("Paint a puzzle")).clicked() {
                go = Some(Navigation::edit(LevelDocument::blank()));
            }
            if let Some(starter) = starter_menu(ui, t!("Write a mod")) {
                go = shell.report(shell.store.new_script(starter)).map(Navigation::Workshop);
            }
        });
    });
    go
}

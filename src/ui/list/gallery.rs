//! The gallery of the bundled mods, which shows the pack of each mod as one tile.

use std::ops::Range;

use egui::{Button, Frame, Key, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::card::{Card, Pick, paint_tick};
use super::{List, thumbnail};
use crate::play::Tally;
use crate::store::{LevelFile, ScriptFile};
use crate::text::language::tr;
use crate::text::words::clip;
use crate::ui::input::keys;
use crate::ui::screen::Navigation;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

/// The least width of a tile, the space between two, and the size of a tile's picture, in points.
const MIN_TILE_WIDTH: f32 = 370.0;
const GAP: f32 = 12.0;
const PICTURE_SIZE: [f32; 2] = [132.0, 112.0];

impl List {
    pub(super) fn show_gallery(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let columns = (((ui.available_width() + GAP) / (MIN_TILE_WIDTH + GAP)) as usize).max(1);
        let mut go = if shell.has_keys { self.take_gallery_keys(ui, shell, columns) } else { None };
        let area = ScrollArea::vertical().id_salt("gallery").auto_shrink(false);
        area.animated(!theme::looks().has_reduced_motion).show(ui, |ui| {
            ui.set_width(ui.available_width() - 8.0);
            for first in (0..self.packs.len()).step_by(columns) {
                let packs = first..self.packs.len().min(first + columns);
                go = self.show_tile_row(ui, shell, packs, columns).or(go.take());
            }
        });
        go
    }

    /// Up and Down go from mod to mod. The other keys are those of the list, with all the levels as one row.
    fn take_gallery_keys(&mut self, ui: &Ui, shell: &mut Shell, columns: usize) -> Option<Navigation> {
        for stroke in keys::presses(ui.ctx()).filter(|stroke| !stroke.modifiers.command) {
            let pack = self.pack_of(self.selected);
            let target = match stroke.key {
                Key::ArrowUp => pack.checked_sub(columns),
                Key::ArrowDown => Some((pack + columns).min(self.packs.len().checked_sub(1)?)),
                Key::R if !stroke.repeat => return self.script_of(pack).map(Navigation::Workshop),
                _ => None,
            };
            if let Some(target) = target {
                self.selected = self.level_to_play(shell, target);
            }
        }
        let all = self.packs.first()?.levels.start..self.packs.last()?.levels.end;
        self.take_keys(ui, shell, std::slice::from_ref(&all))
    }

    /// Shows tiles side by side, all as high as the highest.
    fn show_tile_row(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        packs: Range<usize>,
        columns: usize,
    ) -> Option<Navigation> {
        let mut go = None;
        let mut tiles = Vec::new();
        let top = ui.cursor().top();
        ui.columns(columns, |uis| {
            for (pack, ui) in packs.clone().zip(uis) {
                let background = ui.painter().add(egui::Shape::Noop);
                let tile = Frame::new().inner_margin(10).show(ui, |ui| self.show_tile(ui, shell, pack));
                go = tile.inner.or(go.take());
                tiles.push((pack, background, ui.max_rect().x_range()));
            }
        });
        let rows = top..=ui.cursor().top() - ui.spacing().item_spacing.y;
        for (pack, background, x_range) in tiles {
            let rect = Rect::from_x_y_ranges(x_range, rows.clone());
            let is_selected = pack == self.pack_of(self.selected);
            let edge = if is_selected { (2.0, theme::ACCENT) } else { (1.0, theme::RAISED) };
            let shape = egui::epaint::RectShape::new(rect, 12, theme::CARD, edge, egui::StrokeKind::Inside);
            ui.painter().set(background, shape);
            if is_selected {
                self.make_scroll(ui, rect);
            }
        }
        go
    }

    fn show_tile(&mut self, ui: &mut Ui, shell: &Shell, pack: usize) -> Option<Navigation> {
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            let title = self.show_picture_and_line(ui, pack);
            let from_buttons = self.show_tile_buttons(ui, shell, pack, &title);
            self.show_level_names(ui, shell, pack).or(from_buttons)
        })
        .inner
    }

    /// Returns the title that it has shown.
    fn show_picture_and_line(&self, ui: &mut Ui, pack: usize) -> String {
        let source = &self.campaign.levels[self.packs[pack].levels.start].source;
        let file = self.files_of(pack).max_by_key(looks);
        let mods = file.and_then(|file| self.catalog.declared_for(file));
        if mods.is_none() {
            ui.ctx().request_repaint();
        }
        let (title, line) = match mods.as_ref().and_then(|mods| mods.first()) {
            Some(manifest) => (tr(&manifest.title).to_owned(), tr(&manifest.description)),
            None => (source.title(), ""),
        };
        ui.horizontal_top(|ui| {
            let (frame, _) = ui.allocate_exact_size(PICTURE_SIZE.into(), Sense::hover());
            ui.painter().rect_filled(frame, 8, theme::INK);
            if let (Some(file), Some(mods), true) = (file, &mods, ui.is_rect_visible(frame)) {
                thumbnail(&ui.painter().with_clip_rect(frame), frame.shrink(4.0), &file.level, mods);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::bold(ui, &title, 20.0, theme::TEXT);
                widgets::note(ui, clip(line, 200), theme::DIM);
            });
        });
        title
    }

    fn show_tile_buttons(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        pack: usize,
        title: &str,
    ) -> Option<Navigation> {
        let Tally { solved, of } = self.packs[pack].tally;
        let mut go = None;
        ui.horizontal(|ui| {
            if widgets::primary(ui, t!("Play")).accessible_name(t!("Play %{title}", title)).clicked() {
                go = self.pick(self.level_to_play(shell, pack), Pick::Play);
            }
            let read = ui.button(t!("Read its script"));
            if read.accessible_name(t!("Read the script of %{title}", title)).clicked() {
                self.selected = self.level_to_play(shell, pack);
                go = self.script_of(pack).map(Navigation::Workshop);
            }
            // If some levels cannot be won, the tally would seem to have miscounted.
            if of == self.packs[pack].levels.len() {
                let tally = RichText::new(t!("%{solved} of %{puzzles} solved", solved, puzzles = of)).small();
                ui.label(tally.color(if solved == of { theme::GOOD } else { theme::DIM }));
            }
        });
        go
    }

    /// Shows a button for each level, with its tick.
    fn show_level_names(&mut self, ui: &mut Ui, shell: &Shell, pack: usize) -> Option<Navigation> {
        let mut picked = None;
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding = vec2(7.0, 2.0);
        ui.horizontal_wrapped(|ui| {
            for level in self.packs[pack].levels.clone() {
                let Some(file) = &self.campaign.levels[level].file else { continue };
                let best = shell.records.progress.best(file);
                let card = Card { file, catalog: &self.catalog, best, is_selected: level == self.selected };
                if level_button(ui, &card) {
                    picked = Some(level);
                }
            }
        });
        self.pick(picked?, Pick::Play)
    }

    fn files_of(&self, pack: usize) -> impl Iterator<Item = &LevelFile> {
        self.campaign.levels[self.packs[pack].levels.clone()].iter().filter_map(|listed| listed.file.as_ref())
    }

    /// The index in the campaign of a pack's first unsolved level, or else of its first.
    fn level_to_play(&self, shell: &Shell, pack: usize) -> usize {
        let unsolved = self.files_of(pack).position(|file| !shell.records.progress.best(file).solved);
        self.packs[pack].levels.start + unsolved.unwrap_or(0)
    }

    fn script_of(&self, pack: usize) -> Option<ScriptFile> {
        let name = self.files_of(pack).find_map(|file| file.level.mods.first())?;
        Some(self.catalog.get(name)?.file.clone())
    }
}

/// Shows a level's card as a small button, and returns whether it was clicked.
fn level_button(ui: &mut Ui, card: &Card<'_>) -> bool {
    let name = clip(card.file.level.name(), 40);
    let room_for_tick = if card.best.solved { "     " } else { "" };
    let text = RichText::new(format!("{name}{room_for_tick}")).size(14.0);
    let button = Button::new(text).selected(card.is_selected).wrap_mode(egui::TextWrapMode::Extend);
    let response =
        ui.add(if card.is_selected { button } else { button.fill(theme::INK) }).accessible_name(&*name);
    paint_tick(ui.painter(), response.rect.right_center() - vec2(13.0, 0.0), 8.0, &card.best);
    let details =
        |ui: &mut Ui| card.show_details(ui, &card.catalog.declared_for(card.file).unwrap_or_default());
    response.on_hover_ui(details).clicked()
}

/// A rank that is highest for the level that makes the best picture: one with the mod's own cells, and many cells.
fn looks(file: &&LevelFile) -> (bool, usize) {
    let board = &file.level.boards[0];
    let cells = board.cells.occupied().iter().flatten().filter(|cell| !cell.is_empty());
    (!board.mod_cells().is_empty(), cells.count())
}

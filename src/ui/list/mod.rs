//! The level list, which the window opens on.

mod broken;
mod card;
mod header;

use std::ops::Range;
use std::path::{Path, PathBuf};

use egui::{Align, Button, CentralPanel, Frame, Key, Margin, Panel, Rect, RichText, ScrollArea, Ui, vec2};

use self::card::{Card, Pick};
use super::mods::ModsPanel;
use super::shell::{Go, Shell};
use super::{keys, theme, widgets};
use crate::editor::Document;
use crate::format::array::Numbering;
use crate::rules::{Mode, RuleSet};
use crate::store::{CatalogEntry, Input, LevelFile, Listed, ModCatalog, Place};

/// Of the bundled puzzles, the first that are too small to show a mod at work.
const SKIPPED_FOR_PRACTICE: usize = 2;
const GAP: f32 = 12.0;

/// In a narrower window the mods go under the packs.
const WIDE: f32 = 1100.0;

struct Pack {
    levels: Range<usize>,
    /// Of those that have a goal.
    puzzles: usize,
    solved: usize,
}

pub struct List {
    levels: Vec<Listed>,
    packs: Vec<Pack>,
    broken: Vec<Listed>,
    folders: Vec<PathBuf>,
    catalog: ModCatalog,
    selected: usize,
    /// Whether to scroll to the selected level, and where to put it.
    reveal: Option<Option<Align>>,
    /// While their dialog is open, with the one that is selected.
    replays: Option<(Vec<PathBuf>, usize)>,
}

impl List {
    pub fn new(shell: &Shell) -> Self {
        let catalog = ModCatalog::new(&shell.store, &Place::Nowhere, Vec::new());
        let (levels, packs, broken, folders) = Default::default();
        let mut list =
            Self { levels, packs, broken, folders, catalog, selected: 0, reveal: None, replays: None };
        list.read_levels(shell);
        list.selected = list.next_unsolved(shell);
        list.reveal = list.packs.iter().any(|pack| pack.solved > 0).then_some(None);
        list
    }

    /// The first bundled puzzle that is not solved, in the pack of the selected level if that has one.
    fn next_unsolved(&self, shell: &Shell) -> usize {
        let is_next = |&index: &usize| {
            let listed = &self.levels[index];
            matches!(listed.place, Place::Bundled(_))
                && has_goal(listed)
                && !shell.progress.best(&listed.place).solved
        };
        let near = self.packs.get(self.pack_of(self.selected)).map_or(0..0, |pack| pack.levels.clone());
        near.chain(0..self.levels.len()).find(is_next).unwrap_or(0)
    }

    fn pack_of(&self, level: usize) -> usize {
        self.packs.partition_point(|pack| pack.levels.end <= level)
    }

    fn read_levels(&mut self, shell: &Shell) {
        (self.levels, self.broken) =
            shell.store.list_levels().into_iter().partition(|listed| listed.problem.is_none());
        let pack = |end: &mut usize, levels: &[Listed]| {
            let puzzles = levels.iter().filter(|listed| has_goal(listed));
            let solved = puzzles.clone().filter(|listed| shell.progress.best(&listed.place).solved).count();
            Some(Pack {
                levels: std::mem::replace(end, *end + levels.len())..*end,
                puzzles: puzzles.count(),
                solved,
            })
        };
        self.packs = self.levels.chunk_by(|a, b| a.pack == b.pack).scan(0, pack).collect();
        let mut folders: Vec<&Path> =
            self.levels.iter().chain(&self.broken).filter_map(|listed| listed.place.folder()).collect();
        folders.dedup();
        self.folders = folders.into_iter().map(Path::to_owned).chain([shell.store.levels_folder()]).collect();
    }

    pub fn reload(&mut self, shell: &Shell) {
        let place = self.levels.get(self.selected).map(|listed| listed.place.clone());
        self.read_levels(shell);
        self.selected = place.and_then(|place| self.index_of(&place)).unwrap_or(0);
        self.catalog.refresh(&shell.store);
    }

    fn index_of(&self, place: &Place) -> Option<usize> {
        self.levels.iter().position(|listed| listed.place == *place)
    }

    pub fn select(&mut self, place: &Place) {
        if let Some(index) = self.index_of(place) {
            (self.selected, self.reveal) = (index, Some(None));
        }
    }

    /// The next level of the same pack. One bundled pack of puzzles leads on to the next.
    pub fn after(&self, place: &Place) -> Option<&LevelFile> {
        let index = self.index_of(place)?;
        let goes_on = |next: &&Listed| {
            next.pack == self.levels[index].pack
                || matches!(place, Place::Bundled(_))
                    && next.file.as_ref().is_some_and(|file| file.level.mode() == Mode::Puzzle)
        };
        self.levels.get(index + 1).filter(goes_on)?.file.as_ref()
    }

    /// A game in which to try a mod: the first level that has it, or else one with a chain to set
    /// off and pieces to spare.
    pub fn practice_for(&self, name: &str) -> Option<LevelFile> {
        let files = self.levels.iter().filter_map(|listed| listed.file.as_ref());
        let wanted = self
            .catalog
            .get(name)
            .and_then(CatalogEntry::manifest)
            .and_then(|manifest| manifest.rules.first());
        let suits = |file: &&LevelFile| {
            file.level.rules.is_like(wanted.copied().unwrap_or_default()) && file.level.mods.is_empty()
        };
        files.clone().find(|file| file.level.has_mod(name)).cloned().or_else(|| {
            let bundled = files.filter(|file| matches!(file.place, Place::Bundled(_)));
            let model = bundled
                .filter(suits)
                .filter(|file| file.level.mode() == Mode::Puzzle)
                .nth(SKIPPED_FOR_PRACTICE)?;
            let mut level = model.level.for_practice();
            level.rules = wanted.copied().unwrap_or(level.rules);
            Some(LevelFile::unsaved(level))
        })
    }

    pub fn folders(&self) -> Vec<PathBuf> {
        self.folders.clone()
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let mut go = self.header(ui, shell);
        let hints = [
            ("C", t!("Continue")),
            ("Left Up Down Right", t!("Choose")),
            ("PgUp PgDn", t!("Pack")),
            ("Enter", t!("Play")),
            ("E", t!("Edit")),
            ("N", t!("New level")),
            ("D", t!("Daily puzzle")),
            ("R", t!("Replays")),
            ("S", t!("Settings")),
            ("Ctrl+V", t!("Paste a link or array")),
        ];
        keys::bar(ui, &hints);
        let is_wide = ui.ctx().content_rect().width() >= WIDE;
        widgets::side(ui, Panel::left("packs"), [236.0, 0.19, 300.0], |ui| {
            self.pack_index(ui, shell);
            go = (!is_wide).then(|| self.mods(ui, shell)).flatten().or(go.take());
        });
        if is_wide {
            widgets::side(ui, Panel::right("list side"), [230.0, 0.19, 320.0], |ui| {
                go = self.mods(ui, shell).or(go.take())
            });
        }
        let frame = Frame::new().inner_margin(Margin { left: 4, right: 4, top: 8, bottom: 0 });
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            let across = (((ui.available_width() + GAP) / (card::LEAST_WIDTH + GAP)) as usize).max(1);
            let rows = self.rows(across);
            go = self.take_keys(ui, shell, &rows).or(go.take());
            ScrollArea::vertical().auto_shrink(false).animated(!theme::looks().is_calm).show(ui, |ui| {
                go = self.broken_levels(ui, shell).or(go.take());
                go = self.cards(ui, shell, &rows, across).or(go.take());
            });
        });
        go
    }

    fn pack_index(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::card(ui, t!("Packs"), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding = vec2(6.0, 2.0);
            ui.spacing_mut().interact_size.y = 22.0;
            for (index, &Pack { ref levels, puzzles, solved }) in self.packs.iter().enumerate() {
                let (name, color) = (
                    &self.levels[levels.start].pack,
                    if solved == puzzles { theme::GOOD } else { theme::DIM },
                );
                let tally =
                    RichText::new(if puzzles > 0 { format!("{solved}/{puzzles}") } else { String::new() })
                        .small()
                        .color(color);
                let button = Button::selectable(index == self.pack_of(self.selected), name)
                    .right_text(tally)
                    .truncate();
                if ui
                    .add(button.min_size(vec2(ui.available_width(), 0.0)))
                    .accessible_name(t!("Pack: %{name}", name))
                    .clicked()
                {
                    (self.selected, self.reveal) = (levels.start, Some(Some(Align::TOP)));
                }
            }
            ui.add_space(8.0);
            if ui.button(t!("Levels folder")).on_hover_text(t!("Each folder in it is a pack")).clicked() {
                shell.open_folder(&shell.store.levels_folder());
            }
        });
    }

    fn mods(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let mut picks = shell.picks.clone();
        let wish = ModsPanel { shell, catalog: &mut self.catalog, level: &mut picks, faults: &[] }.show(ui);
        shell.picks = picks;
        wish?.workshop()
    }

    /// The levels of each row. A pack starts a new one.
    fn rows(&self, across: usize) -> Vec<Range<usize>> {
        let rows_of = |Pack { levels, .. }: &Pack| {
            let end = levels.end;
            levels.clone().step_by(across).map(move |start| start..end.min(start + across))
        };
        self.packs.iter().flat_map(rows_of).collect()
    }

    fn take_keys(&mut self, ui: &Ui, shell: &mut Shell, rows: &[Range<usize>]) -> Option<Go> {
        if !shell.has_keys {
            return None;
        }
        for stroke in keys::presses(ui.ctx()).filter(|stroke| !stroke.modifiers.command) {
            let (row, pack) =
                (rows.iter().position(|row| row.contains(&self.selected))?, self.pack_of(self.selected));
            let into = |other: Option<&Range<usize>>| {
                other.map_or(self.selected, |other| {
                    (other.start + self.selected - rows[row].start).min(other.end - 1)
                })
            };
            self.selected = match stroke.key {
                Key::ArrowLeft => self.selected.saturating_sub(1),
                Key::ArrowRight => (self.selected + 1).min(self.levels.len() - 1),
                Key::ArrowUp => into(rows[..row].last()),
                Key::ArrowDown => into(rows.get(row + 1)),
                Key::PageUp => self.packs[pack.saturating_sub(1)].levels.start,
                Key::PageDown => self.packs.get(pack + 1).map_or(self.selected, |next| next.levels.start),
                _ if stroke.repeat => continue,
                Key::Enter | Key::Space => return self.pick(self.selected, Pick::Play),
                Key::E => return self.pick(self.selected, Pick::Edit),
                _ => continue,
            };
            self.reveal = Some(matches!(stroke.key, Key::PageUp | Key::PageDown).then_some(Align::TOP));
        }
        let input = Input::pasted(keys::pasted(ui.ctx())?);
        let file = shell.report(LevelFile::parse_any(&input, RuleSet::Classic, Numbering::default()))?;
        let is_puzzle_link = file.bytes.is_none() && !file.level.goals.is_empty();
        Some(if is_puzzle_link { Go::Play(file) } else { Go::edit(Document::open(file)) })
    }

    fn pick(&mut self, index: usize, pick: Pick) -> Option<Go> {
        self.selected = index;
        let file = self.levels[index].file.clone()?;
        Some(if pick == Pick::Play { Go::Play(file) } else { Go::edit(Document::open(file)) })
    }

    fn cards(&mut self, ui: &mut Ui, shell: &Shell, rows: &[Range<usize>], across: usize) -> Option<Go> {
        let size = vec2(((ui.available_width() - 8.0 + GAP) / across as f32 - GAP).floor(), card::HEIGHT);
        let mut go = None;
        for row in rows {
            if let Some(pack) =
                self.packs.get(self.pack_of(row.start)).filter(|pack| pack.levels.start == row.start)
            {
                self.pack_heading(ui, pack);
            }
            let (_, strip) =
                ui.allocate_space(vec2(ui.available_width(), size.y + GAP - ui.spacing().item_spacing.y));
            if let Some(align) = self.reveal.take_if(|_| row.contains(&self.selected)) {
                ui.scroll_to_rect(strip.with_min_y(strip.top() - 32.0), align);
            }
            for index in if ui.is_rect_visible(strip) { row.clone() } else { 0..0 } {
                let Some(file) = &self.levels[index].file else { continue };
                let corner = strip.min + vec2(2.0 + (index - row.start) as f32 * (size.x + GAP), 0.0);
                let card = Card {
                    file,
                    catalog: &self.catalog,
                    best: shell.progress.best(&file.place),
                    selected: index == self.selected,
                };
                go = card
                    .show(ui, Rect::from_min_size(corner, size), index)
                    .and_then(|pick| self.pick(index, pick))
                    .or(go);
            }
        }
        go
    }

    fn pack_heading(&self, ui: &mut Ui, &Pack { ref levels, puzzles, solved }: &Pack) {
        ui.horizontal(|ui| {
            widgets::bold(ui, &self.levels[levels.start].pack, 20.0, theme::TEXT);
            if puzzles > 0 {
                ui.weak(t!("%{solved} of %{puzzles} solved", solved, puzzles));
            }
        });
    }
}

fn has_goal(listed: &Listed) -> bool {
    listed.file.as_ref().is_some_and(|file| !file.level.goals.is_empty() && file.level.mode() != Mode::Versus)
}

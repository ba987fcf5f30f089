//! The level list, which the window opens on.

mod card;

use std::ops::Range;
use std::path::{Path, PathBuf};

use egui::{CentralPanel, Frame, Key, Margin, Panel, Rect, ScrollArea, Sense, Ui, vec2};

use self::card::{Card, Pick};
use super::mods::ModsPanel;
use super::paint::{self, Blob, Lettering};
use super::shell::{Go, Shell};
use super::{keys, theme, widgets};
use crate::editor::Document;
use crate::format::array::Numbering;
use crate::rules::{Cell, Mode, RuleSet};
use crate::store::{Input, LevelFile, Listed, Place, Shelf, Shelved};

const HINTS: [keys::Hint; 5] = [
    ("Left Up Down Right", "Choose"),
    ("Enter", "Play"),
    ("E", "Edit"),
    ("N", "New level"),
    ("Ctrl+V", "Paste a link or array"),
];
/// Of the bundled puzzles, the first that are too small to show a mod at work.
const SKIPPED_FOR_PRACTICE: usize = 2;
const GAP: f32 = 12.0;

pub struct List {
    levels: Vec<Listed>,
    broken: Vec<Listed>,
    shelf: Shelf,
    selected: usize,
    /// Whether to scroll to the selected level.
    reveal: bool,
}

impl List {
    pub fn new(shell: &Shell) -> Self {
        let shelf = Shelf::new(&shell.store, &Place::Nowhere, Vec::new());
        let mut list = Self { levels: Vec::new(), broken: Vec::new(), shelf, selected: 0, reveal: false };
        list.read_levels(shell);
        let is_next = |listed: &Listed| {
            matches!(listed.place, Place::Bundled(_)) && !shell.progress.best(&listed.place).solved
        };
        list.selected = list.levels.iter().position(is_next).unwrap_or(0);
        list
    }

    fn read_levels(&mut self, shell: &Shell) {
        (self.levels, self.broken) =
            shell.store.list_levels().into_iter().partition(|listed| listed.problem.is_none());
    }

    pub fn reload(&mut self, shell: &Shell) {
        let place = self.levels.get(self.selected).map(|listed| listed.place.clone());
        self.read_levels(shell);
        self.selected = place.and_then(|place| self.index_of(&place)).unwrap_or(0);
        self.shelf.refresh(&shell.store);
    }

    fn index_of(&self, place: &Place) -> Option<usize> {
        self.levels.iter().position(|listed| listed.place == *place)
    }

    pub fn select(&mut self, place: &Place) {
        if let Some(index) = self.index_of(place) {
            (self.selected, self.reveal) = (index, true);
        }
    }

    /// The next level of the same pack.
    pub fn after(&self, place: &Place) -> Option<&LevelFile> {
        let index = self.index_of(place)?;
        self.levels.get(index + 1).filter(|next| next.pack == self.levels[index].pack)?.file.as_ref()
    }

    /// A game in which to try a mod: the first level that has it, or else one with a chain to set
    /// off and pieces to spare.
    pub fn practice_for(&self, name: &str) -> Option<LevelFile> {
        let files = self.levels.iter().filter_map(|listed| listed.file.as_ref());
        let wanted =
            self.shelf.get(name).and_then(Shelved::manifest).and_then(|manifest| manifest.rules.first());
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

    pub fn folders(&self, shell: &Shell) -> Vec<PathBuf> {
        let mut folders: Vec<&Path> =
            self.levels.iter().chain(&self.broken).filter_map(|listed| listed.place.folder()).collect();
        folders.dedup();
        folders.into_iter().map(Path::to_owned).chain([shell.store.levels_folder()]).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        keys::bar(ui, &HINTS);
        let mut go = None;
        widgets::side(ui, Panel::right("list side"), [230.0, 0.22, 320.0], |ui| go = self.side(ui, shell));
        let frame = Frame::new().inner_margin(Margin { left: 22, right: 4, ..Margin::ZERO });
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            logo(ui);
            let across = (((ui.available_width() + GAP) / (card::LEAST_WIDTH + GAP)) as usize).max(1);
            let rows = self.rows(across);
            go = self.take_keys(ui, shell, &rows).or(go.take());
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                go = self.broken_levels(ui, shell).or(go.take());
                go = self.cards(ui, shell, &rows, across).or(go.take());
            });
        });
        go
    }

    fn side(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let new = widgets::card(ui, "Make your own", |ui| {
            let buttons = ui.horizontal_wrapped(|ui| {
                let new = widgets::primary(ui, "New level").clicked();
                if ui.button("Levels folder").clicked() {
                    shell.open_folder(&shell.store.levels_folder());
                }
                new
            });
            buttons.inner
        });
        let mut picks = shell.picks.clone();
        let wish = ModsPanel { shell, shelf: &mut self.shelf, level: &mut picks, faults: &[] }.show(ui);
        shell.picks = picks;
        new.then(|| Go::edit(Document::blank())).or_else(|| wish?.workshop())
    }

    /// The levels of each row. A pack starts a new one.
    fn rows(&self, across: usize) -> Vec<Range<usize>> {
        let rows = self.levels.chunk_by(|a, b| a.pack == b.pack).flat_map(|pack| pack.chunks(across));
        rows.scan(0, |end, row| Some(std::mem::replace(end, *end + row.len())..*end)).collect()
    }

    fn take_keys(&mut self, ui: &Ui, shell: &mut Shell, rows: &[Range<usize>]) -> Option<Go> {
        if !shell.has_keys {
            return None;
        }
        for stroke in keys::presses(ui.ctx()).filter(|stroke| !stroke.modifiers.command) {
            let row = rows.iter().position(|row| row.contains(&self.selected))?;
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
                _ if stroke.repeat => continue,
                Key::Enter | Key::Space => return self.pick(self.selected, Pick::Play),
                Key::E => return self.pick(self.selected, Pick::Edit),
                Key::N => return Some(Go::edit(Document::blank())),
                _ => continue,
            };
            self.reveal = true;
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
            if row.start == 0 || self.levels[row.start - 1].pack != self.levels[row.start].pack {
                self.pack_heading(ui, shell, row.start);
            }
            let (_, strip) =
                ui.allocate_space(vec2(ui.available_width(), size.y + GAP - ui.spacing().item_spacing.y));
            if row.contains(&self.selected) && std::mem::take(&mut self.reveal) {
                ui.scroll_to_rect(strip.with_min_y(strip.top() - 44.0), None);
            }
            for index in row.clone().filter(|_| ui.is_rect_visible(strip)).collect::<Vec<_>>() {
                let Some(file) = &self.levels[index].file else { continue };
                let corner = strip.min + vec2(2.0 + (index - row.start) as f32 * (size.x + GAP), 0.0);
                let card = Card {
                    file,
                    shelf: &self.shelf,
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

    fn pack_heading(&self, ui: &mut Ui, shell: &Shell, first: usize) {
        let name = &self.levels[first].pack;
        let pack = self.levels[first..].iter().take_while(|listed| listed.pack == *name);
        let puzzles =
            pack.filter(|listed| listed.file.as_ref().is_some_and(|file| !file.level.goals.is_empty()));
        let solved = puzzles.clone().filter(|listed| shell.progress.best(&listed.place).solved).count();
        ui.horizontal(|ui| {
            widgets::bold(ui, name, 20.0, theme::TEXT);
            if let count @ 1.. = puzzles.count() {
                ui.weak(format!("  {solved} of {count} solved"));
            }
        });
    }

    fn broken_levels(&self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        if self.broken.is_empty() {
            return None;
        }
        let mut go = None;
        widgets::alarm(ui, |ui| {
            let count = crate::words::counted(self.broken.len(), "level");
            widgets::bold(ui, &format!("{count} cannot be played"), 15.0, theme::BAD);
            // However many there are, the other levels stay in sight.
            ScrollArea::vertical().id_salt("broken").max_height(130.0).show(ui, |ui| {
                for listed in &self.broken {
                    go = broken_level(ui, shell, listed).or(go.take());
                }
            });
        });
        go
    }
}

fn broken_level(ui: &mut Ui, shell: &mut Shell, listed: &Listed) -> Option<Go> {
    let row = ui.horizontal_top(|ui| {
        if let Some(path) = listed.place.path().filter(|_| ui.button("Open as text").clicked()) {
            shell.open(path);
        }
        let edit = listed.file.as_ref().filter(|_| ui.button("Edit").clicked());
        ui.add(egui::Label::new(listed.problem.as_ref()?.to_string()).wrap().selectable(true));
        Some(Go::edit(Document::open(edit?.clone())))
    });
    row.inner
}

fn logo(ui: &mut Ui) {
    const CELL: f32 = 34.0;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 78.0), Sense::hover());
    let name = Lettering::new(ui.painter(), "Ochimono", 46.0, theme::ACCENT);
    let middle = rect.left_center() + vec2(6.0 + name.size().x / 2.0, 4.0);
    name.paint_outlined(ui.painter(), middle, 1.0);
    let first = middle + vec2(name.size().x / 2.0 + CELL, 6.0);
    let blob = |(at, (cell, lift)): (usize, (Cell, f32))| {
        Blob::new(cell, first + vec2(at as f32 * (CELL + 3.0), -lift), CELL)
    };
    let row = Cell::COLORS.into_iter().zip([0.0, 0.0, 4.0, 12.0, 24.0]).enumerate().map(blob);
    paint::blobs(ui.painter(), &row.collect::<Vec<_>>());
}

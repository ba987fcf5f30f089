//! The levels of one section at a time, pack by pack.

mod broken;
mod card;
mod header;
mod packs;

use std::ops::Range;
use std::rc::Rc;

use egui::{Align, Button, CentralPanel, Frame, Key, Margin, Panel, Rect, RichText, ScrollArea, Ui, vec2};

pub use self::card::thumbnail;
use self::card::{Card, Pick};
use self::packs::Question;
use super::bindings::Action;
use super::mods::ModsPanel;
use super::paint::Backdrop;
use super::screen::{Go, Screen, backdrop_of};
use super::shell::Shell;
use super::{keys, theme, widgets};
use crate::editor::Document;
use crate::play::{Campaign, Tally};
use crate::rules::RuleSet;
use crate::store::{ModCatalog, Place, Section};

const GAP: f32 = 12.0;

/// In a narrower window the mods go over the packs.
const WIDE: f32 = 1100.0;

struct Shown {
    /// Of the campaign's.
    levels: Range<usize>,
    tally: Tally,
}

pub struct List {
    campaign: Rc<Campaign>,
    section: Section,
    packs: Vec<Shown>,
    catalog: ModCatalog,
    selected: usize,
    /// Whether to scroll to the selected level, and where to put it.
    reveal: Option<Option<Align>>,
    /// How many cards a row had in the last frame, and how high the list was.
    room: (usize, f32),
    question: Option<Question>,
}

impl List {
    pub fn new(shell: &Shell, section: Section) -> Self {
        let mut list = Self {
            campaign: shell.campaign.clone(),
            section,
            packs: Vec::new(),
            catalog: ModCatalog::new(&shell.store, &Place::Nowhere, Vec::new()),
            selected: 0,
            reveal: None,
            room: (0, 0.0),
            question: None,
        };
        list.turn_to(shell, section);
        list
    }

    /// With its first unsolved puzzle selected.
    fn turn_to(&mut self, shell: &Shell, section: Section) {
        let progress = &shell.records.progress;
        let shown =
            |levels: Range<usize>| Shown { tally: shell.campaign.tally(levels.clone(), progress), levels };
        (self.campaign, self.section) = (shell.campaign.clone(), section);
        self.packs = self.campaign.packs(section).into_iter().map(shown).collect();
        let unsolved = self.campaign.first_unsolved(section, progress);
        let first = self.packs.first().map_or(0, |pack| pack.levels.start);
        self.selected = unsolved.and_then(|file| self.campaign.index_of(&file.place)).unwrap_or(first);
        self.reveal = Some(None);
    }

    /// The rules that a mod is written for, if it says.
    pub fn rules_of_mod(&self, name: &str) -> Option<RuleSet> {
        self.catalog.get(name)?.manifest()?.rules.first().copied()
    }

    fn pack_of(&self, level: usize) -> usize {
        self.packs.partition_point(|pack| pack.levels.end <= level)
    }

    fn side_panels(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let (is_wide, mut go) = (ui.ctx().content_rect().width() >= WIDE, None);
        widgets::side(ui, Panel::left("packs"), [236.0, 0.19, 300.0], |ui| {
            go = (shell.shows_mods && !is_wide).then(|| self.mods(ui, shell)).flatten();
            go = self.pack_index(ui, shell).or(go.take());
        });
        if shell.shows_mods && is_wide {
            widgets::side(ui, Panel::right("list side"), [230.0, 0.19, 320.0], |ui| {
                go = self.mods(ui, shell).or(go.take())
            });
        }
        go
    }

    fn pack_index(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        widgets::card(ui, t!("Packs"), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding = vec2(6.0, 3.0);
            for (index, Shown { levels, tally: Tally { solved, of } }) in self.packs.iter().enumerate() {
                let name = self.campaign.pack_title(levels.start);
                let tally = RichText::new(if *of > 0 { format!("{solved}/{of}") } else { String::new() });
                let button = Button::selectable(index == self.pack_of(self.selected), name)
                    .right_text(tally.small().color(if solved == of { theme::GOOD } else { theme::DIM }))
                    .truncate()
                    .min_size(vec2(ui.available_width(), 0.0));
                if ui.add(button).accessible_name(t!("Pack: %{name}", name)).clicked() {
                    (self.selected, self.reveal) = (levels.start, Some(Some(Align::TOP)));
                }
            }
            (self.section == Section::Own).then(|| self.pack_tools(ui, shell))?
        })
    }

    fn mods(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let mut picks = shell.picks.clone();
        let wish =
            ModsPanel { shell, catalog: &mut self.catalog, level: &mut picks, faults: &[], is_draft: false }
                .show(ui);
        shell.picks = picks;
        wish?.workshop()
    }

    /// The levels of each row. A pack starts a new one.
    fn rows(&self, across: usize) -> Vec<Range<usize>> {
        let rows_of = |Shown { levels, .. }: &Shown| {
            let end = levels.end;
            levels.clone().step_by(across).map(move |start| start..end.min(start + across))
        };
        self.packs.iter().flat_map(rows_of).collect()
    }

    fn take_keys(&mut self, ui: &Ui, shell: &mut Shell, rows: &[Range<usize>]) -> Option<Go> {
        for stroke in keys::presses(ui.ctx()).filter(|stroke| !stroke.modifiers.command) {
            shell.shows_mods ^= !stroke.repeat && shell.bindings.action_of(stroke) == Some(Action::Mods);
            let (at, pack) = (self.selected, self.pack_of(self.selected));
            let row = rows.iter().position(|row| row.contains(&at))?;
            let (above, below) = (rows[..row].last(), rows.get(row + 1));
            let into = |other: &Range<usize>| (other.start + at - rows[row].start).min(other.end - 1);
            let moved = match stroke.key {
                Key::ArrowLeft if at > rows[row].start => Some(at - 1),
                Key::ArrowLeft => above.map(|row| row.end - 1),
                Key::ArrowRight if at + 1 < rows[row].end => Some(at + 1),
                Key::ArrowRight => below.map(|row| row.start),
                Key::ArrowUp => above.map(into),
                Key::ArrowDown => below.map(into),
                Key::PageUp => Some(self.packs[pack.saturating_sub(1)].levels.start),
                Key::PageDown => self.packs.get(pack + 1).map(|next| next.levels.start),
                _ if stroke.repeat => continue,
                Key::Enter | Key::Space => return self.pick(at, Pick::Play),
                Key::E => return self.pick(at, Pick::Edit),
                Key::P => return self.manage(shell, &self.campaign.levels[at].source.clone()),
                _ => continue,
            };
            self.selected = moved.unwrap_or(at);
            self.reveal = Some(matches!(stroke.key, Key::PageUp | Key::PageDown).then_some(Align::TOP));
        }
        None
    }

    fn pick(&mut self, index: usize, pick: Pick) -> Option<Go> {
        self.selected = index;
        let file = self.campaign.levels[index].file.clone()?;
        Some(if pick == Pick::Play { Go::Play(file) } else { Go::edit(Document::open(file)) })
    }

    fn cards(&mut self, ui: &mut Ui, shell: &Shell, rows: &[Range<usize>], across: usize) -> Option<Go> {
        let size = vec2(((ui.available_width() - 8.0 + GAP) / across as f32 - GAP).floor(), card::HEIGHT);
        let mut go = None;
        for row in rows {
            let pack = self.pack_of(row.start);
            if self.packs[pack].levels.start == row.start {
                go = self.pack_heading(ui, shell, pack).or(go);
            }
            let (_, strip) =
                ui.allocate_space(vec2(ui.available_width(), size.y + GAP - ui.spacing().item_spacing.y));
            if let Some(align) = self.reveal.take_if(|_| row.contains(&self.selected)) {
                ui.scroll_to_rect(strip.with_min_y(strip.top() - 32.0), align);
            }
            for index in if ui.is_rect_visible(strip) { row.clone() } else { 0..0 } {
                let Some(file) = &self.campaign.levels[index].file else { continue };
                let corner = strip.min + vec2(2.0 + (index - row.start) as f32 * (size.x + GAP), 0.0);
                let best = shell.records.progress.best(file);
                let card = Card { file, catalog: &self.catalog, best, selected: index == self.selected };
                let pick = card.show(ui, Rect::from_min_size(corner, size), index);
                go = pick.and_then(|pick| self.pick(index, pick)).or(go);
            }
        }
        go
    }

    fn pack_heading(&mut self, ui: &mut Ui, shell: &Shell, pack: usize) -> Option<Go> {
        let Shown { ref levels, tally: Tally { solved, of } } = self.packs[pack];
        let (count, pack, mut go) = (levels.len(), self.campaign.levels[levels.start].source.clone(), None);
        let title = |ui: &mut Ui| {
            widgets::bold(ui, &pack.title(), 20.0, theme::TEXT);
            // Beside levels that cannot be won, it would seem to have miscounted them.
            if of == count {
                ui.weak(t!("%{solved} of %{puzzles} solved", solved, puzzles = of));
            }
        };
        widgets::split(ui, title, |ui| {
            ui.add_space(8.0);
            go = self.manage_button(ui, shell, &pack);
        });
        if !pack.info.description.is_empty() {
            widgets::note(
                ui,
                crate::text::words::clip(pack.translate(&pack.info.description), 300),
                theme::DIM,
            );
        }
        go
    }
}

impl Screen for List {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let mut go = self.header(ui, shell);
        let mods = shell.bindings.caps(shell.bindings.keys_of(Action::Mods).first());
        let hints = [
            ("Left Up Down Right", t!("Choose")),
            ("PgUp PgDn", t!("Pack")),
            ("1-7", t!("Section")),
            ("Enter", t!("Play")),
            ("E", t!("Edit")),
            ("N", t!("New level")),
            (&mods, t!("Mods")),
            ("Esc", t!("Back")),
        ];
        let of_packs = (self.section == Section::Own).then_some(("P", t!("Edit or remove the pack")));
        keys::bar(ui, &hints.into_iter().chain(of_packs).collect::<Vec<_>>());
        go = self.side_panels(ui, shell).or(go);
        let frame = Frame::new().inner_margin(Margin { left: 4, right: 4, top: 8, bottom: 0 });
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            let across = (((ui.available_width() + GAP) / (card::LEAST_WIDTH + GAP)) as usize).max(1);
            if std::mem::replace(&mut self.room, (across, ui.available_height())) != self.room {
                self.reveal.get_or_insert(None);
            }
            let rows = self.rows(across);
            go = shell.has_keys.then(|| self.take_keys(ui, shell, &rows)).flatten().or(go.take());
            let area = ScrollArea::vertical().id_salt(self.section as u8).auto_shrink(false);
            area.animated(!theme::looks().is_calm).show(ui, |ui| {
                go = self.broken_levels(ui, shell).or(go.take());
                go = self.cards(ui, shell, &rows, across).or(go.take());
                if self.packs.is_empty() && self.section == Section::Own {
                    go = invitation(ui, shell).or(go.take());
                }
            });
        });
        self.ask(ui, shell).or(go)
    }

    fn backdrop(&self) -> Backdrop {
        backdrop_of(self.section)
    }

    fn reload(&mut self, shell: &mut Shell) {
        let (opened, reveal) = (shell.last_opened.take(), self.reveal);
        let selected = self.campaign.levels.get(self.selected).map(|listed| listed.place.clone());
        shell.read_levels();
        self.catalog.refresh(&shell.store);
        let find = |place: &Option<Place>| shell.campaign.index_of(place.as_ref()?);
        let in_section = |&index: &usize| shell.campaign.section_of(index) == self.section;
        let (opened, selected) = (find(&opened), find(&selected).filter(in_section));
        self.turn_to(shell, opened.map_or(self.section, |index| shell.campaign.section_of(index)));
        self.selected = opened.or(selected).unwrap_or(self.selected);
        self.reveal = opened.map(|_| None).or(reveal);
    }
}

/// In place of the user's levels, while there are none.
fn invitation(ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
    widgets::framed(ui, theme::CARD, |ui| {
        widgets::bold(ui, t!("Make something"), 24.0, theme::ACCENT);
        ui.label(t!(
            "Paint a board, and the editor says at once whether it can be solved. Or change the rules in Lua."
        ));
        let buttons = ui.horizontal(|ui| {
            let paints = widgets::primary(ui, t!("Paint a puzzle")).clicked();
            let file = ui.button(t!("Write a mod")).clicked().then(|| shell.report(shell.store.new_script()));
            paints.then(|| Go::edit(Document::blank())).or(file.flatten().map(Go::Workshop))
        });
        buttons.inner
    })
}

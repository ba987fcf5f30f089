//! The level list, which shows one section at a time, pack by pack.

mod broken;
mod card;
mod gallery;
mod grid;
mod header;
mod packs;
mod thumbnail;

use std::ops::Range;
use std::rc::Rc;

use egui::{Button, CentralPanel, Frame, Margin, Panel, RichText, Ui, vec2};

use self::packs::{Question, manage_label};
pub use self::thumbnail::thumbnail;
use super::device::Device;
use super::input::bindings::Action;
use super::mods::{self, ModsPanel};
use super::paint::Backdrop;
use super::screen::{Navigation, Screen, backdrop_of};
use super::shell::Shell;
use super::widgets::key_bar;
use super::{theme, widgets};
use crate::play::{Campaign, Tally};
use crate::rules::RuleSet;
use crate::store::{ModCatalog, Place, Section};

/// The least width of a window in which the mods get a panel of their own, in points.
const WIDE_WINDOW: f32 = 1100.0;

/// A pack of the section that is showing.
struct ShownPack {
    /// The indices of its levels in the campaign.
    levels: Range<usize>,
    tally: Tally,
}

/// How to bring the selected level into sight.
#[derive(Clone, Copy)]
enum Scroll {
    /// By as little as it takes.
    IntoView,
    ToTop,
}

/// A panel that a narrow window shows only when it is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Packs,
    Mods,
}

/// The screen on which a level is chosen.
pub struct List {
    campaign: Rc<Campaign>,
    section: Section,
    packs: Vec<ShownPack>,
    catalog: ModCatalog,
    /// The index of the selected level in the campaign.
    selected: usize,
    /// A scroll that is yet to be made.
    scroll: Option<Scroll>,
    /// The size of the area for cards in the last frame: its number of columns, and its height.
    last_layout: (usize, f32),
    question: Option<Question>,
    open_tab: Option<Tab>,
}

impl List {
    pub fn new(shell: &Shell, section: Section) -> Self {
        let mut list = Self {
            campaign: shell.campaign.clone(),
            section,
            packs: Vec::new(),
            catalog: ModCatalog::new(&shell.store, &Place::Nowhere, Vec::new()),
            selected: 0,
            scroll: None,
            last_layout: (0, 0.0),
            question: None,
            open_tab: None,
        };
        list.turn_to(shell, section);
        list
    }

    /// Shows a section, with its first unsolved puzzle selected.
    fn turn_to(&mut self, shell: &Shell, section: Section) {
        let progress = &shell.records.progress;
        self.campaign = shell.campaign.clone();
        self.section = section;
        self.packs.clear();
        for levels in self.campaign.packs(section) {
            self.packs.push(ShownPack { tally: self.campaign.tally(levels.clone(), progress), levels });
        }
        let unsolved = self.campaign.first_unsolved(section, progress);
        let unsolved = unsolved.and_then(|file| self.campaign.index_of(&file.place));
        let first = self.packs.first().map(|pack| pack.levels.start);
        self.selected = unsolved.or(first).unwrap_or(0);
        self.scroll = Some(Scroll::IntoView);
    }

    /// The rules that a mod is written for, if it says.
    pub fn rules_of_mod(&self, name: &str) -> Option<RuleSet> {
        self.catalog.get(name)?.manifest()?.rules.first().copied()
    }

    /// The index in [`Self::packs`] of the pack that holds a level.
    fn pack_of(&self, level: usize) -> usize {
        self.packs.partition_point(|pack| pack.levels.end <= level)
    }

    fn show_key_bar(&self, ui: &mut Ui, shell: &Shell) {
        let mods_key = shell.bindings.caps(shell.bindings.keys_of(Action::Mods).first());
        let mut hints = vec![
            ("Left Up Down Right", t!("Choose")),
            ("PgUp PgDn", t!("Pack")),
            ("1-7", t!("Section")),
            ("Enter", t!("Play")),
            ("E", t!("Edit")),
            ("N", t!("New level")),
            (&mods_key, t!("Mods")),
            ("Esc", t!("Back")),
        ];
        let selected =
            self.campaign.levels.get(self.selected).filter(|listed| listed.section == self.section);
        hints.extend(
            selected.and_then(|listed| manage_label(shell, &listed.source)).map(|label| ("P", label)),
        );
        if self.section == Section::Mods {
            hints[1] = ("R", t!("Read its script"));
        }
        key_bar::bar(ui, &hints);
    }

    fn show_tabs(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let mods_name = mods::label(shell.picks.mods.len());
        widgets::tabs(ui, &mut self.open_tab, &[(Tab::Packs, t!("Packs")), (Tab::Mods, &mods_name)]);
        match self.open_tab? {
            Tab::Packs => widgets::sheet(ui, widgets::SHEET_SHARE, |ui| self.show_pack_index(ui, shell)),
            Tab::Mods => widgets::sheet(ui, widgets::SHEET_SHARE, |ui| self.show_mods(ui, shell)),
        }
    }

    fn show_side_panels(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        if Device::of(ui.ctx()).is_narrow {
            return self.show_tabs(ui, shell);
        }
        let is_wide = ui.ctx().content_rect().width() >= WIDE_WINDOW;
        let mut go = None;
        // The gallery is an index of its packs already.
        let has_index = self.section != Section::Mods;
        if has_index {
            widgets::side_panel(ui, Panel::left("packs"), [236.0, 0.19, 300.0], |ui| {
                if shell.shows_mods && !is_wide {
                    go = self.show_mods(ui, shell);
                }
                go = self.show_pack_index(ui, shell).or(go.take());
            });
        }
        if shell.shows_mods && (is_wide || !has_index) {
            widgets::side_panel(ui, Panel::right("list side"), [230.0, 0.19, 320.0], |ui| {
                go = self.show_mods(ui, shell).or(go.take());
            });
        }
        go
    }

    /// Shows a button for each pack, which scrolls to it.
    fn show_pack_index(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        widgets::card(ui, t!("Packs"), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding = vec2(6.0, 3.0);
            for (index, pack) in self.packs.iter().enumerate() {
                let Tally { solved, of } = pack.tally;
                let name = self.campaign.pack_title(pack.levels.start);
                let tally = RichText::new(if of > 0 { format!("{solved}/{of}") } else { String::new() });
                let button = Button::selectable(index == self.pack_of(self.selected), name)
                    .right_text(tally.small().color(if solved == of { theme::GOOD } else { theme::DIM }))
                    .truncate()
                    .min_size(vec2(ui.available_width(), 0.0));
                if ui.add(button).accessible_name(t!("Pack: %{name}", name)).clicked() {
                    self.selected = pack.levels.start;
                    self.scroll = Some(Scroll::ToTop);
                }
            }
            if self.section == Section::Own { self.show_pack_tools(ui, shell) } else { None }
        })
    }

    /// Shows the mods that can be ticked for every level.
    fn show_mods(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let mut picks = shell.picks.clone();
        let wish =
            ModsPanel { shell, catalog: &mut self.catalog, level: &mut picks, faults: &[], is_draft: false }
                .show(ui);
        shell.picks = picks;
        wish?.workshop()
    }
}

impl Screen for List {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let from_header = self.show_header(ui, shell);
        self.show_key_bar(ui, shell);
        let from_sides = self.show_side_panels(ui, shell);
        let frame = Frame::new().inner_margin(Margin { left: 4, right: 4, top: 8, bottom: 0 });
        let from_cards = CentralPanel::no_frame().frame(frame).show(ui, |ui| self.show_grid(ui, shell)).inner;
        self.show_question(ui, shell).or(from_cards).or(from_sides).or(from_header)
    }

    fn backdrop(&self) -> Backdrop {
        backdrop_of(self.section)
    }

    /// Selects the level that was opened last, or else keeps the selection.
    fn reload(&mut self, shell: &mut Shell) {
        let selected = self.campaign.levels.get(self.selected).map(|listed| listed.place.clone());
        shell.read_levels();
        self.catalog.refresh(&shell.store);
        if let Some(opened) = shell.last_opened.take().and_then(|place| shell.campaign.index_of(&place)) {
            self.turn_to(shell, shell.campaign.section_of(opened));
            self.selected = opened;
            return;
        }
        let scroll = self.scroll;
        self.turn_to(shell, self.section);
        self.scroll = scroll;
        if let Some(index) = selected.and_then(|place| self.campaign.index_of(&place))
            && self.campaign.section_of(index) == self.section
        {
            self.selected = index;
        }
    }
}

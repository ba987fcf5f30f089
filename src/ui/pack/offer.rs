//! The screen that shows what is in a pack's file, and installs it.

use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::path::Path;

use egui::{CentralPanel, FontId, Frame, Panel, Rect, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::play::{Offer, Ticks};
use crate::store::{Listed, ModCatalog, Place};
use crate::text::Problem;
use crate::text::words::{clip, counted};
use crate::ui::job::Job;
use crate::ui::list::thumbnail;
use crate::ui::mods::brief;
use crate::ui::paint::Backdrop;
use crate::ui::screen::{Go, Screen};
use crate::ui::shell::Shell;
use crate::ui::{keys, theme, widgets};

const TILE: egui::Vec2 = vec2(150.0, 132.0);

pub struct OfferScreen {
    opening: Option<Job<Result<Option<Offer>, Problem>>>,
    contents: Option<Contents>,
    /// For the looks of the mods' cells.
    catalog: ModCatalog,
}

struct Contents {
    offer: Offer,
    mods: Vec<String>,
    ticks: Ticks,
}

impl Contents {
    fn of(shell: &Shell, offer: Offer) -> Self {
        Self { mods: offer.mods(), ticks: offer.ticks(&shell.records.progress), offer }
    }

    fn about(&self, ui: &mut Ui) {
        let (pack, info) = (self.offer.pack(), &self.offer.pack().info);
        let version =
            (!info.version.is_empty()).then(|| format!("{} {}", t!("Version"), clip(&info.version, 30)));
        let author = (!info.author.is_empty()).then(|| format!("{} {}", t!("By"), clip(&info.author, 80)));
        widgets::card(ui, &counted(self.offer.levels.len(), "level"), |ui| {
            ui.label(egui::RichText::new(clip(&pack.title(), 200)).size(20.0).color(theme::ACCENT));
            author.into_iter().chain(version).for_each(|line| drop(widgets::note(ui, line, theme::DIM)));
            if !info.description.is_empty() {
                ui.label(clip(pack.translate(&info.description), 2000));
            }
            if !self.mods.is_empty() {
                widgets::note(
                    ui,
                    format!("{} {}", t!("Mods:"), clip(&self.mods.join(", "), 300)),
                    theme::TEXT,
                );
                widgets::note(ui, t!("They run only in its levels, and replace none of yours."), theme::DIM);
            }
        });
        self.consequences(ui);
        for problem in self.offer.levels.iter().filter_map(|listed| listed.problem.as_ref()).take(5) {
            widgets::alarm(ui, |ui| widgets::note(ui, brief(problem), theme::TEXT));
        }
    }

    fn consequences(&self, ui: &mut Ui) {
        let (Some(old), Ticks { kept, lost }) = (&self.offer.old, self.ticks) else { return };
        widgets::card(ui, t!("Already installed"), |ui| {
            ui.label(format!("{} {}", clip(&old.title(), 80), clip(&old.info.version, 30)));
            if self.offer.age() == Some(Ordering::Less) {
                widgets::note(ui, t!("That is a later version than this file."), theme::WARN);
            }
            if kept > 0 {
                widgets::note(ui, t!("Ticks that stay: %{kept}", kept), theme::GOOD);
            }
            if lost > 0 {
                widgets::note(ui, t!("Solved puzzles that have changed or gone: %{lost}", lost), theme::WARN);
            }
        });
    }

    /// What Enter does. It never goes back to an older version.
    fn by_enter(&self) -> Option<&'static str> {
        self.offer.age().map_or(Some(t!("Install")), |age| age.is_ge().then_some(t!("Update")))
    }

    /// Says whether it was pressed.
    fn button(&self, ui: &mut Ui, has_keys: bool) -> bool {
        let Some(name) = self.by_enter() else { return ui.button(t!("Go back to this version")).clicked() };
        let is_enter = keys::presses(ui.ctx()).any(|stroke| stroke.key == egui::Key::Enter && !stroke.repeat);
        widgets::primary(ui, name).clicked() || has_keys && is_enter
    }
}

impl OfferScreen {
    pub fn of(shell: &Shell, offer: Offer) -> Self {
        Self { contents: Some(Contents::of(shell, offer)), ..Self::blank(shell) }
    }

    pub fn opening(shell: &Shell, path: &Path) -> Self {
        let (store, path) = (shell.store.clone(), path.to_owned());
        let job = Job::start(move |goes_on| {
            Offer::open(&store, &path, |share| {
                if goes_on(share) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        Self { opening: Some(job), ..Self::blank(shell) }
    }

    fn blank(shell: &Shell) -> Self {
        Self {
            opening: None,
            contents: None,
            catalog: ModCatalog::new(&shell.store, &Place::Nowhere, Vec::new()),
        }
    }

    fn wait_for_contents(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let opened = self.opening.as_ref()?.show(ui)?;
        let offer = opened.and_then(|opened| shell.report(opened)).flatten();
        (self.opening, self.contents) = (None, offer.map(|offer| Contents::of(shell, offer)));
        self.contents.is_none().then_some(Go::Back)
    }

    fn tiles(&self, ui: &mut Ui, levels: &[Listed]) {
        let across = ((ui.available_width() / (TILE.x + ui.spacing().item_spacing.x)) as usize).max(1);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            TILE.y,
            levels.len().div_ceil(across),
            |ui, rows| {
                for row in levels.chunks(across).skip(rows.start).take(rows.len()) {
                    ui.horizontal(|ui| row.iter().for_each(|listed| self.tile(ui, listed)));
                }
            },
        );
    }

    fn tile(&self, ui: &mut Ui, listed: &Listed) {
        let (rect, response) = ui.allocate_exact_size(TILE, Sense::hover());
        let name = listed.file.as_ref().map_or(t!("Cannot be read"), |file| file.level.name());
        response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Label, true, name));
        let (painter, frame) =
            (ui.painter(), Rect::from_min_max(rect.min + vec2(6.0, 6.0), rect.max - vec2(6.0, 30.0)));
        painter.rect_filled(rect, 12, theme::CARD);
        painter.rect_filled(frame, 8, theme::INK);
        let color = if listed.problem.is_some() { theme::BAD } else { theme::TEXT };
        let line = widgets::one_line(
            painter,
            &clip(name, 80),
            FontId::proportional(14.0),
            color,
            frame.width() - 6.0,
        );
        painter.galley(frame.left_bottom() + vec2(4.0, 6.0), line, color);
        let Some(file) = &listed.file else { return };
        match self.catalog.declared_for(file) {
            Some(mods) => thumbnail(&painter.with_clip_rect(frame), frame.shrink(4.0), &file.level, &mods),
            None => ui.ctx().request_repaint(),
        }
    }

    fn install(&mut self, shell: &mut Shell) -> Option<Go> {
        let pack = shell.report(self.contents.take()?.offer.accept(&shell.store))?;
        shell.tell(t!("Installed “%{title}”", title = clip(&pack.title(), 60)));
        Some(Go::Reveal(pack.place_of(pack.levels.first()?)))
    }
}

impl Screen for OfferScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let (mut is_wanted, mut go) = (false, None);
        let is_leaving = widgets::title_bar(ui, shell.has_keys, t!("Install a pack"), |ui| {
            is_wanted = self.contents.as_ref().is_some_and(|contents| contents.button(ui, shell.has_keys));
        });
        let enter = self.contents.as_ref().and_then(Contents::by_enter).map(|name| ("Enter", name));
        keys::bar(ui, &enter.into_iter().chain([("Esc", t!("Back"))]).collect::<Vec<_>>());
        if let Some(contents) = &self.contents {
            widgets::side(ui, Panel::left("offer"), [270.0, 0.26, 380.0], |ui| contents.about(ui));
        }
        CentralPanel::no_frame().frame(Frame::new().inner_margin(10)).show(ui, |ui| match &self.contents {
            Some(contents) => self.tiles(ui, &contents.offer.levels),
            None => go = self.wait_for_contents(ui, shell),
        });
        if is_wanted {
            return self.install(shell).or(Some(Go::Back));
        }
        go.or(is_leaving.then_some(Go::Back))
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Create
    }

    fn reload(&mut self, _: &mut Shell) {}
}

//! The screen that shows what is in a pack's file, and installs it.

use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use egui::accesskit::Role;
use egui::{
    CentralPanel, FontId, Frame, Key, Panel, Rect, RichText, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::row::paint_picture;
use crate::host::{Context, Job, ScratchFolder, Task};
use crate::play::{PendingPack, Ticks};
use crate::store::{Listed, ModCatalog, Pack, Place, Store, Unpacked};
use crate::text::Problem;
use crate::text::words::{clip, counted};
use crate::ui::input::keys;
use crate::ui::mods::brief;
use crate::ui::paint::Backdrop;
use crate::ui::screen::{Navigation, Screen};
use crate::ui::shell::Shell;
use crate::ui::widgets::job::{self, Outcome};
use crate::ui::widgets::key_bar;
use crate::ui::{theme, widgets};

const TILE_SIZE: Vec2 = vec2(150.0, 132.0);

/// How many of the levels' problems are listed.
const MAX_PROBLEMS: usize = 5;

/// A request to unpack a pack's file, so that it can be looked into.
#[derive(Serialize, Deserialize)]
struct Unpack {
    path: PathBuf,
    /// The path of the scratch folder, which the job's owner holds.
    folder: PathBuf,
}

impl Task for Unpack {
    type Answer = Result<Pack, Problem>;
    type State = ();
    const USES_FILES: bool = true;

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        let unpacked = Store::unpack_to(&self.folder, &self.path, |share| {
            context.set_progress(share);
            if context.is_canceled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if context.is_canceled() {
            // The owner has deleted the folder, and the last write may have made it again.
            ScratchFolder::remove_at(&self.folder);
        } else if let Some(answer) = unpacked.transpose() {
            context.send(answer);
        }
    }
}

/// A file that is being unpacked.
struct Unpacking {
    // The job is canceled before its folder is deleted.
    job: Job<Unpack>,
    scratch: ScratchFolder,
}

/// The screen that offers to install a pack.
pub struct OfferScreen {
    unpacking: Option<Unpacking>,
    /// `None` until the file has been unpacked.
    contents: Option<Contents>,
    /// Loads the levels' mods, for the looks of their cells.
    catalog: ModCatalog,
}

impl OfferScreen {
    /// Shows a pack that has been unpacked already.
    pub fn of(shell: &Shell, offer: PendingPack) -> Self {
        Self::new(shell, None, Some(Contents::of(shell, offer)))
    }

    /// Unpacks a file in the background, and then shows it.
    pub fn open(shell: &mut Shell, path: &Path) -> Option<Navigation> {
        let scratch = shell.report(shell.store.scratch_for(path))?;
        let job = Job::start(Unpack { path: path.to_owned(), folder: scratch.path() });
        Some(Navigation::open(Self::new(shell, Some(Unpacking { job, scratch }), None)))
    }

    fn new(shell: &Shell, unpacking: Option<Unpacking>, contents: Option<Contents>) -> Self {
        Self { unpacking, contents, catalog: ModCatalog::new(&shell.store, &Place::Nowhere, Vec::new()) }
    }

    /// Shows how far the unpacking has come. If it fails or is canceled, the screen closes.
    fn show_unpacking(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let outcome = job::show_progress(ui, &self.unpacking.as_ref()?.job)?;
        let unpacking = self.unpacking.take()?;
        match outcome {
            Outcome::Answered(Ok(pack)) => {
                let offer = PendingPack::of(&shell.store, Unpacked::new(pack, unpacking.scratch));
                self.contents = Some(Contents::of(shell, offer));
                return None;
            }
            Outcome::Answered(Err(problem)) => shell.show_error(problem),
            Outcome::Failed(error) => shell.show_error(error.problem),
            Outcome::Canceled => {}
        }
        Some(Navigation::Back)
    }

    /// Returns the way to the pack's first level, if it was installed.
    fn install(&mut self, shell: &mut Shell) -> Option<Navigation> {
        let pack = shell.report(self.contents.take()?.offer.accept(&shell.store))?;
        shell.show_notice(t!("Installed “%{title}”", title = clip(&pack.title(), 60)));
        Some(Navigation::Reveal(pack.place_of(pack.levels.first()?)))
    }
}

impl Screen for OfferScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let mut installs = false;
        let is_leaving = widgets::title_bar(ui, shell.has_keys, t!("Install a pack"), |ui| {
            installs =
                self.contents.as_ref().is_some_and(|contents| contents.install_button(ui, shell.has_keys));
        });
        let mut hints = Vec::new();
        if let Some(name) = self.contents.as_ref().and_then(Contents::default_action) {
            hints.push(("Enter", name));
        }
        hints.push(("Esc", t!("Back")));
        key_bar::bar(ui, &hints);
        if let Some(contents) = &self.contents {
            widgets::side_panel(ui, Panel::left("offer"), [270.0, 0.26, 380.0], |ui| contents.show_cards(ui));
        }
        let mut go = None;
        CentralPanel::no_frame().frame(Frame::new().inner_margin(10)).show(ui, |ui| match &self.contents {
            Some(contents) => tiles(ui, &contents.offer.levels, &self.catalog),
            None => go = self.show_unpacking(ui, shell),
        });
        if installs {
            return self.install(shell).or(Some(Navigation::Back));
        }
        go.or(is_leaving.then_some(Navigation::Back))
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Create
    }

    fn reload(&mut self, _: &mut Shell) {}
}

/// An unpacked pack, and what the screen says about it.
struct Contents {
    offer: PendingPack,
    mods: Vec<String>,
    ticks: Ticks,
}

impl Contents {
    fn of(shell: &Shell, offer: PendingPack) -> Self {
        Self { mods: offer.mods(), ticks: offer.ticks(&shell.records.progress), offer }
    }

    /// The name of the button that Enter presses. Enter never goes back to an older version.
    fn default_action(&self) -> Option<&'static str> {
        match self.offer.age() {
            None => Some(t!("Install")),
            Some(Ordering::Equal | Ordering::Greater) => Some(t!("Update")),
            Some(Ordering::Less) => None,
        }
    }

    /// Returns whether the button was pressed.
    fn install_button(&self, ui: &mut Ui, has_keys: bool) -> bool {
        let Some(name) = self.default_action() else {
            return ui.button(t!("Go back to this version")).clicked();
        };
        let is_enter = keys::presses(ui.ctx()).any(|stroke| stroke.key == Key::Enter && !stroke.repeat);
        widgets::primary(ui, name).clicked() || has_keys && is_enter
    }

    fn show_cards(&self, ui: &mut Ui) {
        widgets::card(ui, &counted(self.offer.levels.len(), "level"), |ui| self.description(ui));
        self.installed_version_card(ui);
        let problems = self.offer.levels.iter().filter_map(|listed| listed.problem.as_ref());
        for problem in problems.take(MAX_PROBLEMS) {
            widgets::error_card(ui, |ui| widgets::note(ui, brief(problem), theme::TEXT));
        }
    }

    fn description(&self, ui: &mut Ui) {
        let pack = self.offer.pack();
        let info = &pack.info;
        ui.label(RichText::new(clip(&pack.title(), 200)).size(20.0).color(theme::ACCENT));
        if !info.author.is_empty() {
            widgets::note(ui, format!("{} {}", t!("By"), clip(&info.author, 80)), theme::DIM);
        }
        if !info.version.is_empty() {
            widgets::note(ui, format!("{} {}", t!("Version"), clip(&info.version, 30)), theme::DIM);
        }
        if !info.description.is_empty() {
            ui.label(clip(pack.translate(&info.description), 2000));
        }
        if !self.mods.is_empty() {
            widgets::note(ui, format!("{} {}", t!("Mods:"), clip(&self.mods.join(", "), 300)), theme::TEXT);
            widgets::note(ui, t!("They run only in its levels, and replace none of yours."), theme::DIM);
        }
    }

    /// Says what installing would do to the version that the player has.
    fn installed_version_card(&self, ui: &mut Ui) {
        let Some(installed) = &self.offer.old else { return };
        let Ticks { kept, lost } = self.ticks;
        widgets::card(ui, t!("Already installed"), |ui| {
            ui.label(format!("{} {}", clip(&installed.title(), 80), clip(&installed.info.version, 30)));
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
}

/// Shows a tile for each level, in as many columns as fit.
fn tiles(ui: &mut Ui, levels: &[Listed], catalog: &ModCatalog) {
    let per_row = ((ui.available_width() / (TILE_SIZE.x + ui.spacing().item_spacing.x)) as usize).max(1);
    let row_count = levels.len().div_ceil(per_row);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, TILE_SIZE.y, row_count, |ui, visible| {
        for row in levels.chunks(per_row).skip(visible.start).take(visible.len()) {
            ui.horizontal(|ui| {
                for listed in row {
                    tile(ui, listed, catalog);
                }
            });
        }
    });
}

fn tile(ui: &mut Ui, listed: &Listed, catalog: &ModCatalog) {
    let (rect, response) = ui.allocate_exact_size(TILE_SIZE, Sense::hover());
    let name = match &listed.file {
        Some(file) => file.level.name(),
        None => t!("Cannot be read"),
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, name));
    let painter = ui.painter();
    painter.rect_filled(rect, 12, theme::CARD);
    let frame = Rect::from_min_max(rect.min + vec2(6.0, 6.0), rect.max - vec2(6.0, 30.0));
    paint_picture(painter, frame, listed.file.as_ref(), catalog);
    let color = if listed.problem.is_some() { theme::BAD } else { theme::TEXT };
    let line =
        widgets::one_line(painter, &clip(name, 80), FontId::proportional(14.0), color, frame.width() - 6.0);
    painter.galley(frame.left_bottom() + vec2(4.0, 6.0), line, color);
}

//! The ways into rated puzzles: the mix, a streak, a rush, and each theme with the player's rating in it.

mod tiles;

use egui::{CentralPanel, Rect, Ui, vec2};

use super::device::Device;
use super::paint::Backdrop;
use super::play::Play;
use super::screen::{Navigation, Screen};
use super::shell::Shell;
use super::widgets::key_bar;
use super::widgets::menu::Menu;
use super::{theme, widgets};
use crate::ai::generator::Theme;
use crate::play::Playthrough;
use crate::play::modes::rated::{Drill, PlayerRatings, StockKeeper, Training};
use crate::text::words::Named;

/// The drills of the first row. Under them comes one for each theme.
const TOP_ROW: [Drill; 3] = [Drill::Rated(None), Drill::Streak, Drill::Rush];

/// The screen on which the player chooses a drill.
pub struct Rated {
    /// Makes puzzles while the player chooses. The chosen drill takes it over.
    stock_keeper: Option<StockKeeper>,
    ratings: PlayerRatings,
    menu: Menu,
    /// The chosen drill, until its first puzzle has been made.
    starting: Option<Training>,
}

fn drills() -> Vec<Drill> {
    TOP_ROW.into_iter().chain(Theme::all().map(|theme| Drill::Rated(Some(theme)))).collect()
}

impl Rated {
    pub fn new(shell: &Shell) -> Self {
        let ratings = PlayerRatings::read(&shell.records);
        let menu = Menu { is_described: true, ..Menu::default() };
        let mut screen = Self { stock_keeper: None, ratings, menu, starting: None };
        screen.prepare_puzzles(shell);
        screen
    }

    /// A screen that goes straight on to a puzzle of this theme.
    pub fn training(shell: &Shell, theme: Theme) -> Self {
        let mut screen = Self::new(shell);
        screen.start(Drill::Rated(Some(theme)), shell);
        screen
    }

    fn prepare_puzzles(&mut self, shell: &Shell) {
        let stock_keeper = self.stock_keeper.get_or_insert_with(|| StockKeeper::open(&shell.store));
        Training::prepare_all(stock_keeper, &self.ratings);
    }

    fn start(&mut self, drill: Drill, shell: &Shell) {
        self.menu.selected = drills().iter().position(|&other| other == drill).unwrap_or(0);
        // A drill that was chosen a moment ago saves its puzzles as it is dropped.
        self.starting = None;
        let stock_keeper = self.stock_keeper.take().unwrap_or_else(|| StockKeeper::open(&shell.store));
        self.starting = Some(Training::new(drill, stock_keeper, &shell.records));
    }

    /// Opens the play screen, as soon as the chosen drill has its first puzzle.
    fn open_first_puzzle(&mut self, ui: &Ui, shell: &Shell) -> Option<Navigation> {
        let training = self.starting.as_mut()?;
        ui.ctx().request_repaint_after_secs(0.02);
        let first = training.draw()?;
        let playthrough = Playthrough::rated(&shell.records, first, self.starting.take()?);
        Some(Navigation::open(Play::of(shell, playthrough)))
    }

    fn describe(&self, ui: &mut Ui, drill: Drill) {
        ui.label(match drill {
            Drill::Rated(None) => {
                t!("Puzzles at your level, from the themes with a star. Missed ones come back.")
            }
            Drill::Rated(Some(theme)) => theme.description(),
            Drill::Streak => t!("Each is harder than the last, and one miss ends it."),
            Drill::Rush => t!("As many as you can in three minutes. Three misses end it."),
        });
        let (text, color) = match drill {
            _ if self.starting.is_some() => (t!("Making a puzzle…"), theme::ACCENT),
            Drill::Rated(Some(theme)) if !self.ratings.mix().contains(&theme) => {
                (t!("Solve one, and this theme joins the mix."), theme::DIM)
            }
            Drill::Rated(_) => {
                (t!("Only the first try counts. An undo, a hint or a skip is a miss."), theme::DIM)
            }
            Drill::Streak | Drill::Rush => {
                (t!("No undo and no hints. Your rating stays as it is."), theme::DIM)
            }
        };
        ui.colored_label(color, text);
    }
}

/// How a group of tiles is laid out: how many stand side by side, and the height of a row in units.
type TileRows = (usize, f32);

/// The tile of each drill, in the order of [`drills`].
fn places(area: Rect, is_narrow: bool) -> Vec<Rect> {
    let (width, top_rows, theme_rows): (f32, TileRows, TileRows) =
        if is_narrow { (366.0, (1, 96.0), (3, 116.0)) } else { (756.0, (TOP_ROW.len(), 122.0), (4, 140.0)) };
    let height_of = |count: usize, (across, height): TileRows| count.div_ceil(across) as f32 * height;
    let themes_top = height_of(TOP_ROW.len(), top_rows) + 6.0;
    let size = vec2(width, themes_top + height_of(Theme::NAMES.len(), theme_rows));
    let unit = (area.size() / (size + vec2(24.0, 12.0))).min_elem().min(1.9);
    let room = Rect::from_center_size(area.center(), unit * size);
    let tile = |index: usize, top: f32, (across, height): TileRows| {
        let size = vec2(room.width() / across as f32, height * unit);
        let at = vec2((index % across) as f32, (index / across) as f32);
        Rect::from_min_size(room.min + vec2(0.0, top * unit) + at * size, size).shrink(5.0 * unit)
    };
    let themes = (0..Theme::NAMES.len()).map(|index| tile(index, themes_top, theme_rows));
    (0..TOP_ROW.len()).map(|index| tile(index, 0.0, top_rows)).chain(themes).collect()
}

impl Screen for Rated {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let device = Device::of(ui.ctx());
        let is_leaving = widgets::title_bar(ui, shell.has_keys, t!("Rated puzzles"), |ui| {
            if device.is_touch() && widgets::primary(ui, t!("Start")).clicked() {
                self.start(drills()[self.menu.selected], shell);
            }
        });
        key_bar::bar(
            ui,
            &[("Left Up Down Right", t!("Choose")), ("Enter", t!("Start")), ("Esc", t!("Back"))],
        );
        let drills = drills();
        widgets::description_bar(ui, 84.0, |ui| self.describe(ui, drills[self.menu.selected]));
        CentralPanel::no_frame().show(ui, |ui| {
            let places = places(ui.max_rect(), device.is_narrow);
            let items: Vec<_> = drills.iter().map(|drill| drill.title()).zip(places).collect();
            if let Some(chosen) = self.menu.interact(ui, shell, &items) {
                self.start(drills[chosen], shell);
            }
            for (index, (&drill, &(_, rect))) in drills.iter().zip(&items).enumerate() {
                tiles::paint(ui.painter(), rect, drill, &self.ratings, index == self.menu.selected);
            }
        });
        if is_leaving {
            return Some(Navigation::Back);
        }
        if let Some(stock_keeper) = &mut self.stock_keeper {
            stock_keeper.poll();
        }
        self.open_first_puzzle(ui, shell)
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Puzzles
    }

    fn reload(&mut self, shell: &mut Shell) {
        self.ratings = PlayerRatings::read(&shell.records);
        if self.starting.is_none() {
            self.prepare_puzzles(shell);
        }
    }
}

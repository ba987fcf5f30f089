//! The ways into rated puzzles: the mix, a streak, a rush, and each theme with the player's rating in it.

mod tiles;

use std::rc::Rc;

use egui::{CentralPanel, Panel, Rect, Ui, vec2};

use super::menu::Menu;
use super::paint::Backdrop;
use super::play::Play;
use super::screen::{Go, Screen};
use super::shell::Shell;
use super::{keys, theme, widgets};
use crate::ai::generator::Theme;
use crate::play::{Drill, Playthrough, Standing, Supply, Training};
use crate::text::words::Named;

const RUNS: [Drill; 3] = [Drill::Rated(None), Drill::Streak, Drill::Rush];
const THEMES_ACROSS: usize = 4;

pub struct Rated {
    supply: Rc<Supply>,
    standing: Standing,
    menu: Menu,
    /// What has been chosen, until its first puzzle is made.
    starting: Option<Training>,
}

fn drills() -> Vec<Drill> {
    RUNS.into_iter().chain(Theme::all().map(|theme| Drill::Rated(Some(theme)))).collect()
}

impl Rated {
    pub fn new(shell: &Shell) -> Self {
        let (supply, standing) =
            (Rc::new(Supply::open(&shell.store)), Standing::of(shell.records.attempts()));
        Training::prepare_all(&supply, &standing);
        Self { supply, standing, menu: Menu::default(), starting: None }
    }

    /// It goes straight on to a puzzle of this theme.
    pub fn training(shell: &Shell, theme: Theme) -> Self {
        let mut screen = Self::new(shell);
        screen.start(Drill::Rated(Some(theme)), shell);
        screen
    }

    fn start(&mut self, drill: Drill, shell: &Shell) {
        self.menu.selected = drills().iter().position(|&other| other == drill).unwrap_or(0);
        self.starting = Some(Training::new(drill, self.supply.clone(), &shell.records));
    }

    fn describe(&self, ui: &mut Ui, drill: Drill) {
        let room = Rect::from_center_size(ui.max_rect().center(), vec2(740.0, ui.max_rect().height()));
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room));
        widgets::framed(ui, theme::CARD, |ui| {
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
                Drill::Rated(Some(theme)) if !self.standing.mix().contains(&theme) => {
                    (t!("Solve one, and this theme joins the mix."), theme::DIM)
                }
                Drill::Rated(_) => {
                    (t!("Only the first try counts. An undo or a hint is a miss."), theme::DIM)
                }
                Drill::Streak | Drill::Rush => {
                    (t!("No undo and no hints. Your rating stays as it is."), theme::DIM)
                }
            };
            ui.colored_label(color, text);
        });
    }
}

/// A row for the runs, and the themes under it.
fn places(area: Rect) -> Vec<Rect> {
    let unit = (area.size() / vec2(780.0, 420.0)).min_elem().min(1.9);
    let room = Rect::from_center_size(area.center(), unit * vec2(756.0, 408.0));
    let cell = |across: usize, index: usize, top: f32, height: f32| {
        let size = vec2(room.width() / across as f32, height * unit);
        let at = vec2((index % across) as f32, (index / across) as f32);
        Rect::from_min_size(room.min + vec2(0.0, top * unit) + at * size, size).shrink(5.0 * unit)
    };
    let themes = (0..Theme::NAMES.len()).map(|index| cell(THEMES_ACROSS, index, 128.0, 140.0));
    (0..RUNS.len()).map(|index| cell(RUNS.len(), index, 0.0, 122.0)).chain(themes).collect()
}

impl Screen for Rated {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let is_leaving = widgets::title_bar(ui, shell.has_keys, t!("Rated puzzles"), |_| {});
        keys::bar(ui, &[("Left Up Down Right", t!("Choose")), ("Enter", t!("Start")), ("Esc", t!("Back"))]);
        let drills = drills();
        let about = Panel::bottom("drill").exact_size(84.0).show_separator_line(false);
        about.frame(egui::Frame::new()).show(ui, |ui| self.describe(ui, drills[self.menu.selected]));
        CentralPanel::no_frame().show(ui, |ui| {
            let items: Vec<_> = drills.iter().map(|drill| drill.title()).zip(places(ui.max_rect())).collect();
            if let Some(chosen) = self.menu.interact(ui, shell, &items) {
                self.start(drills[chosen], shell);
            }
            for (index, (&drill, &(_, rect))) in drills.iter().zip(&items).enumerate() {
                tiles::paint(ui.painter(), rect, drill, &self.standing, index == self.menu.selected);
            }
        });
        if is_leaving {
            return Some(Go::Back);
        }
        let training = self.starting.as_mut()?;
        ui.ctx().request_repaint_after_secs(0.02);
        let file = training.draw()?;
        Some(Go::open(Play::of(shell, Playthrough::train(&shell.store, file, self.starting.take()?))))
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Puzzles
    }

    fn reload(&mut self, shell: &mut Shell) {
        self.standing = Standing::of(shell.records.attempts());
        if self.starting.is_none() {
            Training::prepare_all(&self.supply, &self.standing);
        }
    }
}

//! The other levels of the pack that the open level is in.

use std::path::PathBuf;

use egui::Ui;

use crate::store::{Input, LevelFile, Pack, Place};
use crate::ui::paint::Icon;
use crate::ui::shell::Shell;
use crate::ui::widgets;

/// A way through a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Previous,
    Next,
}

/// The levels of a pack, in order. It is empty if the open level is in no pack.
#[derive(Default)]
pub struct Neighbors {
    paths: Vec<PathBuf>,
    /// The index of the open level.
    index: usize,
}

impl Neighbors {
    pub fn of(place: &Place) -> Self {
        Self::find(place).unwrap_or_default()
    }

    fn find(place: &Place) -> Option<Self> {
        let open = place.path()?;
        let pack = Pack::holding(open)?;
        let paths: Vec<PathBuf> = pack.levels.iter().map(|path| pack.folder.join(path)).collect();
        let index = paths.iter().position(|path| path == open)?;
        Some(Self { paths, index })
    }

    /// The nearest level in `direction` that can be read. The user is told of any that is skipped.
    pub fn read(&self, shell: &mut Shell, direction: Direction) -> Option<LevelFile> {
        let read = |path: &PathBuf| shell.report(Input::read(path).and_then(|input| input.level()));
        match direction {
            Direction::Previous => self.paths.iter().take(self.index).rev().find_map(read),
            Direction::Next => self.paths.iter().skip(self.index + 1).find_map(read),
        }
    }

    /// Shows the level's number between two arrows, and returns the arrow that was pressed.
    pub fn show(&self, ui: &mut Ui) -> Option<Direction> {
        let count = self.paths.len();
        if count < 2 {
            return None;
        }
        let mut pressed = None;
        if arrow(ui, self.index > 0, Icon::Left, t!("Previous level")) {
            pressed = Some(Direction::Previous);
        }
        ui.weak(format!("{} / {count}", self.index + 1));
        if arrow(ui, self.index + 1 < count, Icon::Right, t!("Next level")) {
            pressed = Some(Direction::Next);
        }
        pressed
    }
}

fn arrow(ui: &mut Ui, is_enabled: bool, icon: Icon, name: &str) -> bool {
    ui.add_enabled_ui(is_enabled, |ui| widgets::icon_button(ui, icon, name)).inner.clicked()
}

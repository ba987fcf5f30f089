//! The other levels of the pack that is being edited, and the way to them.

use std::path::PathBuf;

use egui::Ui;

use super::{Editor, Intent};
use crate::store::{Input, Pack, Place};
use crate::ui::paint::Icon;
use crate::ui::screen::Go;
use crate::ui::shell::Shell;
use crate::ui::widgets;

pub struct Neighbors {
    /// In order, with the open level at `index`.
    paths: Vec<PathBuf>,
    index: usize,
}

impl Neighbors {
    pub fn of(place: &Place) -> Self {
        let pack = place.path().and_then(Pack::holding);
        let paths: Vec<_> =
            pack.iter().flat_map(|it| it.levels.iter().map(|path| it.folder.join(path))).collect();
        match paths.iter().position(|path| Some(path.as_path()) == place.path()) {
            Some(index) => Self { paths, index },
            None => Self { paths: Vec::new(), index: 0 },
        }
    }
}

impl Editor {
    /// To the next level that can be read, or the one before.
    pub(super) fn turn_page(&mut self, shell: &mut Shell, is_forward: bool) -> Option<Go> {
        let Neighbors { paths, index, .. } = &self.neighbors;
        let (mut before, mut after) = (paths.iter().take(*index).rev(), paths.iter().skip(index + 1));
        let read = |path: &PathBuf| shell.report(Input::read(path).and_then(|input| input.level()));
        let file = if is_forward { after.find_map(read) } else { before.find_map(read) }?;
        self.request(shell, Intent::Open(file))
    }

    pub(super) fn page_buttons(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let (index, count) = (self.neighbors.index, self.neighbors.paths.len());
        if count < 2 {
            return None;
        }
        let button = |ui: &mut Ui, is_there: bool, icon: Icon, name: &str| {
            ui.add_enabled_ui(is_there, |ui| widgets::icon_button(ui, icon, name)).inner.clicked()
        };
        let is_back = button(ui, index > 0, Icon::Left, t!("Previous level"));
        ui.weak(format!("{} / {count}", index + 1));
        let is_forward = button(ui, index + 1 < count, Icon::Right, t!("Next level"));
        (is_back || is_forward).then(|| self.turn_page(shell, is_forward))?
    }
}

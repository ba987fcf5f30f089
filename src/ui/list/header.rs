//! The top of the level list: the game's name, and the ways in that are not a level's card.

use std::path::PathBuf;

use egui::{Button, Key, ScrollArea, Sense, Ui, vec2};

use super::List;
use crate::editor::Document;
use crate::puzzle::{daily, today};
use crate::rules::Cell;
use crate::store::{Input, Place, files};
use crate::ui::paint::{self, Blob, Lettering};
use crate::ui::shell::{Go, Shell};
use crate::ui::{keys, theme, widgets};

#[derive(Clone, Copy)]
enum Way {
    Continue,
    Daily,
    Replays,
    NewLevel,
    Settings,
}

impl List {
    pub(super) fn header(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let daily = if shell.progress.best(&Place::daily(today())).solved {
            t!("Daily puzzle: solved")
        } else {
            t!("Daily puzzle")
        };
        let ways = [
            (Way::Settings, t!("Settings"), Key::S),
            (Way::NewLevel, t!("New level"), Key::N),
            (Way::Replays, t!("Replays"), Key::R),
            (Way::Daily, daily, Key::D),
            (Way::Continue, t!("Continue"), Key::C),
        ];
        let mut strokes = keys::presses(ui.ctx())
            .filter(|stroke| shell.has_keys && !stroke.repeat && !stroke.modifiers.command);
        let mut chosen = strokes.find_map(|stroke| Some(ways.iter().find(|(.., key)| *key == stroke.key)?.0));
        widgets::top_bar(ui, |ui| {
            widgets::split(ui, logo, |ui| {
                for (way, name, _) in ways {
                    let button = if matches!(way, Way::Continue) {
                        widgets::primary(ui, name)
                    } else {
                        ui.button(name)
                    };
                    chosen = button.clicked().then_some(way).or(chosen);
                }
            });
        });
        self.replays_dialog(ui, shell).or_else(|| self.go_by(chosen?, shell))
    }

    fn go_by(&mut self, way: Way, shell: &mut Shell) -> Option<Go> {
        match way {
            Way::Continue => return self.levels.get(self.next_unsolved(shell))?.file.clone().map(Go::Play),
            Way::Daily => {
                let date = today();
                let level = daily(date).map_err(|cause| shell.complain(cause)).ok()?;
                return shell.report(Input::daily(date, &level).level()).map(Go::Play);
            }
            Way::NewLevel => return Some(Go::edit(Document::blank())),
            Way::Replays => self.replays = Some((shell.store.list_replays(), 0)),
            Way::Settings => shell.open_settings(),
        }
        None
    }

    fn replays_dialog(&mut self, ui: &Ui, shell: &mut Shell) -> Option<Go> {
        let (paths, selected) = self.replays.as_mut()?;
        let (mut is_picked, mut is_closed) = (false, false);
        let is_dismissed = widgets::dialog(ui, t!("Replays"), |ui| {
            if paths.is_empty() {
                ui.weak(t!("Every game that you finish is kept here."));
            }
            is_picked = replay_rows(ui, paths, selected);
            ui.horizontal(|ui| {
                is_picked |= !paths.is_empty() && widgets::default_button(ui, t!("Watch"));
                if ui.button(t!("Replays folder")).clicked() {
                    shell.open_folder(&shell.store.replays_folder());
                }
                is_closed = ui.button(t!("Cancel")).clicked();
            });
        });
        let (paths, selected) = self.replays.take_if(|_| is_picked || is_closed || is_dismissed)?;
        let path = paths.get(selected).filter(|_| is_picked)?;
        shell.report(Input::read(path).and_then(|input| input.replay())).map(Go::Watch)
    }
}

/// Says whether one was clicked.
fn replay_rows(ui: &mut Ui, paths: &[PathBuf], selected: &mut usize) -> bool {
    const ROW: f32 = 26.0;
    let before = *selected;
    for stroke in keys::presses(ui.ctx()) {
        let moved = (*selected + usize::from(stroke.key == Key::ArrowDown))
            .saturating_sub((stroke.key == Key::ArrowUp).into());
        *selected = moved.min(paths.len().saturating_sub(1));
    }
    let mut area = ScrollArea::vertical().max_height(300.0);
    if *selected != before {
        area = area
            .vertical_scroll_offset(selected.saturating_sub(4) as f32 * (ROW + ui.spacing().item_spacing.y));
    }
    let clicked = area.show_rows(ui, ROW, paths.len(), |ui, rows| {
        let button = |index: usize| {
            Button::selectable(index == *selected, files::stem(&paths[index])).truncate().right_text("")
        };
        rows.filter(|&index| ui.add_sized([ui.available_width(), ROW], button(index)).clicked())
            .fold(None, |_, index| Some(index))
    });
    *selected = clicked.inner.unwrap_or(*selected);
    clicked.inner.is_some()
}

fn logo(ui: &mut Ui) {
    const CELL: f32 = 24.0;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
    let name = Lettering::new(ui.painter(), "Ochimono", 30.0, theme::ACCENT);
    name.paint_outlined(ui.painter(), rect.left_center() + vec2(4.0 + name.size().x / 2.0, 0.0), 1.0);
    let first = rect.left_center() + vec2(name.size().x + CELL + 4.0, 6.0);
    let blob = |(at, (cell, lift)): (usize, (Cell, f32))| {
        Blob::new(cell, first + vec2(at as f32 * (CELL + 2.0), -lift), CELL)
    };
    let row = Cell::COLORS.into_iter().zip([0.0, 0.0, 2.0, 6.0, 13.0]).enumerate().map(blob);
    paint::blobs(ui.painter(), &row.filter(|blob| blob.center.x + CELL < rect.right()).collect::<Vec<_>>());
}

//! The settings' tab for how held keys move a tetromino, with a board to try it on.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Sense, Slider, Ui, WidgetInfo, vec2};

use crate::mods::game::new_seed;
use crate::play::realtime::Simulation;
use crate::rules::level::Level;
use crate::rules::{RuleSet, Setting};
use crate::store::Preferences;
use crate::ui::input::bindings::Action;
use crate::ui::input::keys;
use crate::ui::paint::{self, Field};
use crate::ui::shell::Shell;
use crate::ui::widgets::frame_clock::FrameClock;
use crate::ui::{theme, widgets};

const COLUMNS: usize = 10;
const ROWS: usize = 14;

/// The side of a square, in points.
const CELL: f32 = 19.0;

/// A game on which the settings can be tried.
pub struct Trial {
    simulation: Simulation,
    clock: FrameClock,
    has_keys: bool,
}

fn new_game() -> Simulation {
    let mut level = Level { rules: RuleSet::Tetromino, ..Level::blank("handling") };
    level.settings.extend([(Setting::Height, ROWS), (Setting::SpeedUp, 0), (Setting::Hold, 0)]);
    Simulation::new(&Arc::new(level), &new_seed(), &[])
}

impl Trial {
    pub fn new() -> Self {
        Self { simulation: new_game(), clock: FrameClock::default(), has_keys: false }
    }

    /// Whether the keys steer the piece, which they do whenever no control has the focus.
    pub fn has_keys(&self) -> bool {
        self.has_keys
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.advance(ui, shell);
        widgets::side_by_side(ui, |ui| {
            self.paint(ui);
            ui.vertical(|ui| sliders(ui, &mut shell.preferences));
        });
    }

    fn advance(&mut self, ui: &Ui, shell: &Shell) {
        self.has_keys = ui.memory(|memory| memory.focused().is_none());
        for stroke in keys::strokes(ui.ctx()).into_iter().filter(|stroke| !stroke.repeat) {
            if let Some(Action::Steer(_, button)) = shell.bindings.action_of(stroke) {
                self.simulation.slots[0].set_button(button, stroke.pressed && self.has_keys);
            }
        }
        self.simulation.handling = shell.handling();
        self.simulation.advance(self.clock.elapsed(ui.ctx()).min(0.25));
        shell.sound(self.simulation.cues.drain(..));
        if self.simulation.is_over() {
            self.simulation = new_game();
        }
        self.clock.plan(ui.ctx(), self.simulation.is_in_motion() && ui.input(|input| input.focused));
    }

    fn paint(&self, ui: &mut Ui) {
        let size = CELL * vec2(COLUMNS as f32 + 1.0, ROWS as f32 + 3.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, t!("A board to try it on")));
        let field = Field::new(rect.left_bottom() + CELL * vec2(0.5, -0.5), CELL, COLUMNS, ROWS);
        if let Some(board_loop) = &self.simulation.slots[0].board_loop {
            paint::live_board(
                ui.painter(),
                &field,
                board_loop,
                if self.has_keys { theme::ACCENT } else { theme::RIM },
            );
        }
    }
}

fn sliders(ui: &mut Ui, Preferences { das, arr, soft_drop, .. }: &mut Preferences) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let rows = [
        ("DAS", das, 30, t!("Frames until a held key repeats")),
        ("ARR", arr, 10, t!("Frames between repeats; 0 goes straight to the wall")),
        (t!("Soft drop"), soft_drop, 120, t!("Rows a second; 0 goes straight to the floor")),
    ];
    for (name, value, max, about) in rows {
        widgets::bold(ui, name, 15.0, theme::TEXT);
        ui.add(Slider::new(value, 0..=max)).accessible_name(name);
        widgets::note(ui, about, theme::DIM);
        ui.add_space(4.0);
    }
    let button = ui.button(t!("Steer the piece"));
    if button.clicked() {
        button.surrender_focus();
    }
    widgets::note(ui, t!("Steer with your usual keys. Pairs keep their own timing."), theme::DIM);
}

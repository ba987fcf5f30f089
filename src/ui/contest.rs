//! The pickers for who plays a versus level, in a game and in the editor.

use egui::{DragValue, Ui};

use super::widgets;
use crate::format::level::{Contest, MAX_WINS};

const SIDES: [&str; 5] = ["Player", "CPU 1, gentle", "CPU 2, steady", "CPU 3, sharp", "CPU 4, ruthless"];

pub fn show(ui: &mut Ui, contest: &mut Contest) {
    for (name, cpu) in ["Left", "Right"].into_iter().zip(&mut contest.cpu) {
        widgets::field(ui, name, |ui| widgets::choice(ui, name, cpu, (0..).zip(SIDES)));
    }
    widgets::field(ui, "First to", |ui| {
        ui.add(DragValue::new(&mut contest.first_to).range(1..=MAX_WINS).speed(0.05))
    });
}

//! Who plays a versus level: the pickers and the names.

use egui::{DragValue, Ui};

use super::{theme, widgets};
use crate::ai::cpu::Opponent;
use crate::rules::level::{MAX_WINS, MatchSettings};
use crate::text::language::tr;

/// Lets the player choose who plays each side, and how many rounds win the match.
pub fn show(ui: &mut Ui, contest: &mut MatchSettings) {
    let kinds =
        [t!("Player"), t!("CPU 1, gentle"), t!("CPU 2, steady"), t!("CPU 3, sharp"), t!("CPU 4, ruthless")];
    let choices = || kinds.into_iter().chain(Opponent::all().iter().map(|opponent| tr(&opponent.name)));
    for (name, cpu) in [t!("Left"), t!("Right")].into_iter().zip(&mut contest.cpu) {
        widgets::field(ui, name, |ui| widgets::choice(ui, name, cpu, (0..).zip(choices())));
        if let Some(opponent) = MatchSettings::opponent_id(*cpu).and_then(Opponent::find) {
            widgets::note(ui, tr(&opponent.description), theme::DIM);
        }
    }
    widgets::field(ui, t!("First to"), |ui| {
        ui.add(DragValue::new(&mut contest.first_to).range(1..=MAX_WINS).speed(0.05))
    });
}

/// What to call the player of one side.
pub fn name_of(contest: MatchSettings, side: usize) -> String {
    if let Some(opponent) = contest.opponent(side).and_then(Opponent::find) {
        return tr(&opponent.name).into();
    }
    match (contest.cpu[side], contest.cpu[1 - side]) {
        (0, 0) => t!("Player %{number}", number = side + 1),
        (0, _) => t!("You").into(),
        (strength, _) => format!("CPU {strength}"),
    }
}

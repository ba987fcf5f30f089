//! What a game shows of the rated puzzles that it is one of.

use egui::{Color32, Sense, Ui, vec2};

use super::card::{Card, Figure};
use super::{Play, Request};
use crate::formats::Source;
use crate::play::{Command, Drill, Stake, Training};
use crate::rules::Status;
use crate::text::words::signed;
use crate::ui::paint::Icon;
use crate::ui::{theme, widgets};

const NEXT: Request = Request::Game(Command::Next);

/// How many of the latest results are shown as marks.
const MARKS: usize = 14;

/// The last seconds of a rush, which are shown in red.
const HURRY: f64 = 20.0;

fn next_button(training: &Training) -> &'static str {
    if training.is_over() { t!("New run") } else { t!("Next puzzle") }
}

/// The rating, and what the puzzle on the board has done to it.
fn rating_words(training: &Training) -> String {
    match training.served.as_ref().map_or(0, |served| served.change) {
        0 => training.standing.overall.to_string(),
        change => format!("{} ({})", training.standing.overall, signed(change.into())),
    }
}

fn marks(ui: &mut Ui, results: &[bool]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for &solved in &results[results.len().saturating_sub(MARKS)..] {
            let (rect, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
            let (icon, color) = if solved { (Icon::Tick, theme::GOOD) } else { (Icon::Cross, theme::BAD) };
            ui.painter().rect_filled(rect, 5, color);
            icon.paint(ui.painter(), rect.center(), 10.0, theme::INK);
        }
    });
}

fn run_figures(ui: &mut Ui, training: &Training, lives: usize) {
    if let Some(left) = training.seconds_left {
        let (seconds, color) = (left.ceil() as u32, if left < HURRY { theme::BAD } else { theme::ACCENT });
        widgets::bold(ui, &format!("{}:{:02}", seconds / 60, seconds % 60), 34.0, color);
        widgets::figure(ui, t!("Misses"), &format!("{}/{lives}", training.misses()), theme::TEXT);
    }
    widgets::figure(ui, t!("Puzzles solved"), &training.solved().to_string(), theme::TEXT);
    widgets::figure(ui, t!("Your best"), &training.to_beat.to_string(), theme::DIM);
}

impl Play {
    pub(super) fn training_card(&self, ui: &mut Ui) -> Option<Request> {
        let training = self.game.training()?;
        let served = training.served.as_ref()?;
        let title = if training.drill.lives().is_some() { training.drill.title() } else { t!("Your rating") };
        widgets::card(ui, title, |ui| {
            match training.drill.lives() {
                Some(lives) => run_figures(ui, training, lives),
                None => drop(widgets::bold(ui, &rating_words(training), 24.0, theme::ACCENT)),
            }
            if !training.results.is_empty() {
                marks(ui, &training.results);
            }
            let (words, color): (_, Color32) = match (served.stake, served.puzzle.source) {
                (Stake::SecondChance, _) => (t!("You missed this one before. It is not rated."), theme::WARN),
                (_, Source::OwnGame) => (t!("From one of your own games"), theme::GOOD),
                (_, Source::CpuGame) => (t!("From a game of the CPU's"), theme::DIM),
                (_, Source::Generator) => (t!("Made by the generator"), theme::DIM),
            };
            widgets::note(ui, words, color);
            // Before the answer, a puzzle's rating would be a hint.
            served.solved?;
            widgets::figure(ui, t!("This puzzle"), &served.puzzle.rating.to_string(), theme::DIM);
            (self.card().is_none()
                && !self.game.is_in_a_run()
                && widgets::primary(ui, next_button(training)).clicked())
            .then_some(NEXT)
        })
    }

    /// In place of any other card over the board.
    pub(super) fn training_result(&self) -> Option<Card> {
        let (training, outcome) = (self.game.training()?, self.game.outcome());
        let is_cut_off = training.is_over() && training.served.as_ref()?.solved.is_none();
        if self.game.awaits_puzzle() && !self.game.is_in_a_run() || training.served.is_none() {
            let (title, buttons) = (t!("Making a puzzle…").into(), vec![self.way_back()]);
            return Some(Card { title, color: theme::TEXT, buttons, ..Card::default() });
        }
        let is_won = outcome.is_some_and(|outcome| outcome.status == Status::Won);
        let mut card = if is_cut_off { Card::default() } else { self.result_card(outcome?) };
        (card.text, card.figures) = (String::new(), Vec::new());
        card.buttons = vec![(NEXT, next_button(training))];
        if !is_cut_off && !self.game.is_in_a_run() {
            card.buttons.push((Request::Game(Command::Restart), t!("Retry")));
            card.buttons
                .extend((!is_won).then_some((Request::Game(Command::ShowSolution), t!("Show solution"))));
        }
        card.buttons.push(self.way_back());
        if training.is_over() {
            sum_up(&mut card, training);
        } else if matches!(training.drill, Drill::Rated(_)) {
            let value = rating_words(training);
            card.figures = vec![Figure { name: t!("Your rating"), value, best: None, is_new_best: false }];
        }
        Some(card)
    }
}

fn sum_up(card: &mut Card, training: &Training) {
    let (solved, best) = (training.solved(), training.to_beat);
    let (title, color) = match training.seconds_left {
        _ if solved > best => (t!("New best!"), theme::ACCENT),
        Some(0.0) => (t!("Time!"), theme::TEXT),
        _ => (t!("Run over"), theme::TEXT),
    };
    (card.title, card.color) = (title.into(), color);
    let (value, best, is_new_best) =
        (solved.to_string(), (best > 0).then(|| best.to_string()), solved > best);
    card.figures = vec![Figure { name: t!("Puzzles solved"), value, best, is_new_best }];
}

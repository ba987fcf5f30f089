//! What rated puzzles add to the screen of a puzzle: the rating, the results so far, and the way to the next one.

use egui::{Sense, Ui, vec2};

use super::{ModeContext, ModeUi, View};
use crate::formats::Source;
use crate::play::modes::rated::{Stake, Training};
use crate::play::modes::{Puzzle, Rated};
use crate::play::{Command, LiveGame};
use crate::text::words::signed;
use crate::ui::input::bindings::Player;
use crate::ui::paint::Icon;
use crate::ui::play::cards::{Card, Figure};
use crate::ui::play::input::KeyHints;
use crate::ui::play::{Request, panels};
use crate::ui::widgets::key_bar::Hint;
use crate::ui::{theme, widgets};

/// How many of the latest results are shown as ticks and crosses.
const MARKS_SHOWN: usize = 14;

/// With fewer seconds left, the clock of a rush turns red.
const HURRY_SECONDS: f64 = 20.0;

impl ModeUi for Rated {
    fn ending_card(&self, view: &View<'_>) -> Option<Card> {
        let training = &self.training;
        let is_waiting = self.awaits_puzzle() && !training.is_challenge_on();
        let Some(served) = training.served.as_ref().filter(|_| !is_waiting) else {
            let title = t!("Making a puzzle…").into();
            return Some(Card {
                title,
                color: theme::TEXT,
                buttons: vec![view.way_back()],
                ..Card::default()
            });
        };
        // The time of a rush can run out in the middle of a puzzle.
        let is_cut_off = training.is_over() && served.solved.is_none();
        let mut card = Card { buttons: vec![next_button(training)], ..Card::default() };
        if !is_cut_off {
            let Card { title, color, lead, .. } = Puzzle.ending_card(view)?;
            card = Card { title, color, lead, ..card };
        }
        if !is_cut_off && !training.is_challenge_on() {
            card.buttons.push((Request::Game(Command::Restart), t!("Retry")));
            if !view.outcome?.is_won() {
                card.buttons.push((Request::Game(Command::ShowSolution), t!("Show solution")));
            }
        }
        card.buttons.push(view.way_back());
        if training.is_over() {
            sum_up_challenge(&mut card, training);
        } else if !training.is_challenge_on() {
            card.figures = vec![Figure::plain(t!("Your rating"), rating_words(training))];
        }
        Some(card)
    }

    fn key_hints(&self, hints: &KeyHints<'_>) -> Vec<Hint> {
        if !self.training.is_challenge_on() {
            return Puzzle.key_hints(hints);
        }
        let mut all = hints.steering_keys(Player::Main);
        all.push(KeyHints::back());
        all
    }

    fn left_panel(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        panels::cut_short_card(ui, context.game);
        panels::goal_card(ui, context.game);
        let request = training_card(ui, &self.training, context.has_card);
        context.actions_card(ui);
        panels::figures_card(ui, context.game);
        request
    }

    fn summary(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        panels::goal_lines(ui, context.game);
        panels::figures_line(ui, context.game);
        let training = &self.training;
        let shown = ui.horizontal_wrapped(|ui| {
            match training.seconds_left {
                Some(left) => show_clock(ui, left, 20.0),
                None if training.is_challenge_on() => {}
                None => drop(ui.label(format!("{} {}", t!("Your rating"), rating_words(training)))),
            }
            result_marks(ui, &training.results);
            offer_next(ui, training, context.has_card)
        });
        shown.inner
    }

    fn is_in_motion(&self, _: &LiveGame) -> bool {
        self.is_clock_running() || self.awaits_puzzle()
    }

    /// While the puzzle counts, a link to it would be a free way to its answer.
    fn offers_share_link(&self) -> bool {
        !self.training.is_at_stake() && !self.training.is_challenge_on()
    }
}

fn next_button(training: &Training) -> (Request, &'static str) {
    let label = if training.is_over() { t!("New run") } else { t!("Next puzzle") };
    (Request::Game(Command::NextPuzzle), label)
}

/// The rating, and what the puzzle on the board has done to it.
fn rating_words(training: &Training) -> String {
    let rating = training.ratings.overall();
    match &training.served {
        Some(served) if served.rating_change != 0 => {
            format!("{rating} ({})", signed(served.rating_change.into()))
        }
        _ => rating.to_string(),
    }
}

/// Makes the card about the streak or the rush that has just ended.
fn sum_up_challenge(card: &mut Card, training: &Training) {
    let is_new_best = training.solved() > training.to_beat;
    let title = match training.seconds_left {
        _ if is_new_best => t!("New best!"),
        Some(0.0) => t!("Time!"),
        _ => t!("Run over"),
    };
    card.title = title.into();
    card.color = if is_new_best { theme::ACCENT } else { theme::TEXT };
    card.figures = vec![Figure {
        name: t!("Puzzles solved"),
        value: training.solved().to_string(),
        best: if training.to_beat > 0 { Some(training.to_beat.to_string()) } else { None },
        is_new_best,
    }];
}

fn training_card(ui: &mut Ui, training: &Training, has_card: bool) -> Option<Request> {
    let served = training.served.as_ref()?;
    let lives = training.drill.lives();
    let title = if lives.is_some() { training.drill.title() } else { t!("Your rating") };
    widgets::card(ui, title, |ui| {
        match lives {
            Some(lives) => challenge_figures(ui, training, lives),
            None => drop(widgets::bold(ui, &rating_words(training), 24.0, theme::ACCENT)),
        }
        result_marks(ui, &training.results);
        let (origin, color) = match (served.stake, served.puzzle.source) {
            (Stake::SecondChance, _) => (t!("You missed this one before. It is not rated."), theme::WARN),
            (_, Source::OwnGame) => (t!("From one of your own games"), theme::GOOD),
            (_, Source::CpuGame) => (t!("From a game of the CPU's"), theme::DIM),
            (_, Source::Generator) => (t!("Made by the generator"), theme::DIM),
        };
        widgets::note(ui, origin, color);
        // Until the puzzle is decided, its rating would be a hint.
        served.solved?;
        widgets::value_row(ui, t!("This puzzle"), &served.puzzle.rating.to_string(), theme::DIM);
        offer_next(ui, training, has_card)
    })
}

/// Shows the way to the next puzzle once this one is decided, unless a card shows it.
fn offer_next(ui: &mut Ui, training: &Training, has_card: bool) -> Option<Request> {
    training.served.as_ref()?.solved?;
    if has_card || training.is_challenge_on() {
        return None;
    }
    let (request, label) = next_button(training);
    widgets::primary(ui, label).clicked().then_some(request)
}

fn show_clock(ui: &mut Ui, seconds_left: f64, size: f32) {
    let seconds = seconds_left.ceil() as u32;
    let color = if seconds_left < HURRY_SECONDS { theme::BAD } else { theme::ACCENT };
    widgets::bold(ui, &format!("{}:{:02}", seconds / 60, seconds % 60), size, color);
}

fn challenge_figures(ui: &mut Ui, training: &Training, lives: usize) {
    if let Some(left) = training.seconds_left {
        show_clock(ui, left, 34.0);
        widgets::value_row(ui, t!("Misses"), &format!("{}/{lives}", training.misses()), theme::TEXT);
    }
    widgets::value_row(ui, t!("Puzzles solved"), &training.solved().to_string(), theme::TEXT);
    widgets::value_row(ui, t!("Your best"), &training.to_beat.to_string(), theme::DIM);
}

fn result_marks(ui: &mut Ui, results: &[bool]) {
    if results.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for &is_solved in &results[results.len().saturating_sub(MARKS_SHOWN)..] {
            let (rect, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
            let (icon, color) = if is_solved { (Icon::Tick, theme::GOOD) } else { (Icon::Cross, theme::BAD) };
            ui.painter().rect_filled(rect, 5, color);
            icon.paint(ui.painter(), rect.center(), 10.0, theme::INK);
        }
    });
}

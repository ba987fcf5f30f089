//! What rated puzzles add to the screen of a puzzle: the rating, the results so far, and the way to the next one.

mod played;

use egui::{Key, Ui};

use super::{ModeContext, ModeUi, View};
use crate::formats::Source;
use crate::play::modes::rated::{Drill, Stake, Training};
use crate::play::modes::{Puzzle, Rated};
use crate::play::{Command, LiveGame};
use crate::text::words::signed;
use crate::ui::input::bindings::Player;
use crate::ui::input::keys::Stroke;
use crate::ui::play::cards::{Card, Figure};
use crate::ui::play::input::KeyHints;
use crate::ui::play::{Request, panels};
use crate::ui::shell::Shell;
use crate::ui::widgets::key_bar::Hint;
use crate::ui::{theme, widgets};

/// With fewer seconds left, the clock of a rush turns red.
const HURRY_SECONDS: f64 = 20.0;

impl ModeUi for Rated {
    fn ending_card(&self, view: &View<'_>) -> Option<Card> {
        let training = &self.training;
        let is_waiting = self.awaits_puzzle() && !training.is_challenge_on();
        if is_waiting || training.served.is_none() {
            let title = t!("Making a puzzle…").into();
            return Some(Card {
                title,
                color: theme::TEXT,
                buttons: vec![view.way_back()],
                ..Card::default()
            });
        }
        if self.is_at_results() {
            let slot = view.game.slot();
            let is_last_turn_shown = slot.ending().is_none() || slot.result().is_some();
            return is_last_turn_shown.then(|| results_card(training, view));
        }
        let Card { title, color, lead, .. } = Puzzle.ending_card(view)?;
        let mut card =
            Card { title, color, lead, buttons: puzzle_buttons(training, view), ..Card::default() };
        if training.drill.lives().is_none() {
            card.figures = vec![Figure::plain(t!("Your rating"), rating_words(training))];
        }
        Some(card)
    }

    /// The puzzles of the challenge that is over.
    fn card_controls(&mut self, ui: &mut Ui, game: &mut LiveGame, shell: &mut Shell) {
        if let Some(index) = played::tiles(ui, &self.training.played, &game.mods.catalog) {
            self.revisit(index, game, &shell.records);
            ui.ctx().request_repaint();
        }
    }

    fn key_hints(&self, hints: &KeyHints<'_>) -> Vec<Hint> {
        if self.training.is_challenge_on() {
            let mut all = hints.steering_keys(Player::Main);
            all.push(KeyHints::back());
            return all;
        }
        let mut all = Puzzle.key_hints(hints);
        if self.training.is_over() {
            all.insert(0, ("PgUp PgDn".into(), t!("Other puzzles")));
        }
        all
    }

    fn take_key(&mut self, stroke: Stroke, context: &mut ModeContext<'_>) -> bool {
        let count = self.training.played.len();
        let Some(index) = self.training.served_index().filter(|_| self.training.is_over()) else {
            return false;
        };
        let other = match stroke.key {
            Key::PageUp => index + count - 1,
            Key::PageDown => index + 1,
            _ => return false,
        };
        self.revisit(other % count, context.game, &context.shell.records);
        true
    }

    fn left_panel(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        panels::cut_short_card(ui, context.game);
        panels::goal_card(ui, context.game);
        context.actions_card(ui);
        panels::figures_card(ui, context.game);
        training_card(ui, &self.training, context.has_card)
    }

    fn summary(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        panels::goal_lines(ui, context.game);
        panels::figures_line(ui, context.game);
        let training = &self.training;
        let shown = ui.horizontal_wrapped(|ui| {
            match running_clock(training) {
                Some(left) => show_clock(ui, left, 20.0),
                None if training.drill.lives().is_some() => {}
                None => drop(ui.label(format!("{} {}", t!("Your rating"), rating_words(training)))),
            }
            played::marks(ui, &training.played);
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
    let label = if training.is_over() { t!("All puzzles") } else { t!("Next puzzle") };
    (Request::Game(Command::NextPuzzle), label)
}

/// The buttons on the card of one puzzle. After a miss, Undo is the first.
fn puzzle_buttons(training: &Training, view: &View<'_>) -> Vec<(Request, &'static str)> {
    let mut buttons = vec![next_button(training)];
    if !training.is_challenge_on() {
        buttons.push((Request::Game(Command::Restart), t!("Retry")));
        if view.outcome.is_some_and(|outcome| !outcome.is_won()) {
            buttons.insert(0, (Request::Game(Command::Undo), t!("Undo")));
            buttons.push((Request::Game(Command::ShowSolution), t!("Show solution")));
        }
    }
    buttons.push(view.way_back());
    buttons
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

/// The card of a streak or a rush that is over.
fn results_card(training: &Training, view: &View<'_>) -> Card {
    let is_new_best = training.solved() > training.to_beat;
    let title = match training.seconds_left {
        _ if is_new_best => t!("New best!"),
        Some(0.0) => t!("Time!"),
        _ => t!("Run over"),
    };
    let solved = Figure {
        name: t!("Puzzles solved"),
        value: training.solved().to_string(),
        best: if training.to_beat > 0 { Some(training.to_beat.to_string()) } else { None },
        is_new_best,
    };
    // A hurried Enter must not start a new run, which would take the puzzles away.
    let first_miss = training.played.iter().position(|served| served.solved != Some(true));
    let revisit = Command::RevisitPuzzle(first_miss.unwrap_or(0));
    Card {
        title: title.into(),
        color: if is_new_best { theme::ACCENT } else { theme::TEXT },
        figures: vec![solved],
        has_controls: true,
        buttons: vec![
            (Request::Game(revisit), t!("Try again")),
            (Request::Game(Command::NextPuzzle), t!("New run")),
            view.way_back(),
        ],
        ..Card::default()
    }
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
        played::marks(ui, &training.played);
        match (served.stake, served.puzzle.source) {
            (Stake::SecondChance, _) => {
                widgets::note(ui, t!("You missed this one before. It is not rated."), theme::WARN);
            }
            (_, Source::OwnGame) => drop(widgets::note(ui, t!("From one of your own games"), theme::GOOD)),
            _ => {}
        }
        // While the puzzle counts, its rating would be a hint.
        if !training.is_at_stake() {
            widgets::value_row(ui, t!("This puzzle"), &served.puzzle.rating.to_string(), theme::DIM);
        }
        offer_next(ui, training, has_card)
    })
}

/// Shows the way to the next puzzle, unless a card shows it. While this one counts, that is to skip it.
fn offer_next(ui: &mut Ui, training: &Training, has_card: bool) -> Option<Request> {
    if training.is_at_stake() && training.drill != Drill::Streak {
        return ui.button(t!("Skip, as a miss")).clicked().then_some(Request::Game(Command::SkipPuzzle));
    }
    if has_card || training.is_challenge_on() {
        return None;
    }
    let (request, label) = next_button(training);
    widgets::primary(ui, label).clicked().then_some(request)
}

/// The seconds that are left of a rush that is under way.
fn running_clock(training: &Training) -> Option<f64> {
    training.seconds_left.filter(|_| !training.is_over())
}

fn show_clock(ui: &mut Ui, seconds_left: f64, size: f32) {
    let seconds = seconds_left.ceil() as u32;
    let color = if seconds_left < HURRY_SECONDS { theme::BAD } else { theme::ACCENT };
    widgets::bold(ui, &format!("{}:{:02}", seconds / 60, seconds % 60), size, color);
}

fn challenge_figures(ui: &mut Ui, training: &Training, lives: usize) {
    if let Some(left) = running_clock(training) {
        show_clock(ui, left, 34.0);
        widgets::value_row(ui, t!("Misses"), &format!("{}/{lives}", training.misses()), theme::TEXT);
    }
    widgets::value_row(ui, t!("Puzzles solved"), &training.solved().to_string(), theme::TEXT);
    widgets::value_row(ui, t!("Your best"), &training.to_beat.to_string(), theme::DIM);
}

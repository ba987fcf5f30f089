//! Rated puzzles, and the calendar of daily puzzles.

use egui::Key::{ArrowRight, Enter, Escape, H, PageUp};

use super::*;
use crate::formats::Source;
use crate::play::modes::rated::PlayerRatings;
use crate::store::RatedPuzzle;

/// A window on the screen of rated puzzles. Three puzzles are in stock, so that none has to be made.
fn at_rated_puzzles() -> Window {
    let puzzle = |seed| RatedPuzzle {
        theme: "fire".into(),
        rating: 750,
        source: Source::CpuGame,
        solutions: Some(1),
        level: format!(
            "seed = '{seed}'\ngoal = [{{ kind = 'clear' }}]\nboard = [{{ queue = [[4, 4]], cells = [[4, 4, 0, 0, 0, 0]] }}]"
        ),
    };
    let mut window = Window::at_home();
    let mut stock = Store::at(window.home.path()).stock();
    stock.puzzles = (0..3).map(puzzle).collect();
    stock.save().unwrap();
    window.click("Rated");
    window
}

#[test]
fn a_hint_in_a_rated_puzzle_counts_as_a_miss() {
    let mut window = at_rated_puzzles();
    window.press(&[Enter]);
    window.wait_for("900?");
    window.wait_for_pair();
    window.press(&[H]);
    window.wait_for("This puzzle");
    window.press(&[Enter]);
    window.until("the next puzzle", |window| window.shows("YOUR RATING") && !window.shows("This puzzle"));
    assert_eq!(PlayerRatings::read(&window.app().shell.records).missed_count(), 1);
}

#[test]
fn a_rated_puzzle_that_counts_has_no_share_link_and_the_editor_costs_rating() {
    let mut window = at_rated_puzzles();
    window.press(&[Enter]);
    window.wait_for_pair();
    window.click("More");
    assert!(!window.shows("Copy link"));
    window.click("Open in the editor");
    assert!(PlayerRatings::read(&window.app().shell.records).overall().points < 900);
}

#[test]
fn a_rush_shows_its_clock_and_offers_no_help() {
    let mut window = at_rated_puzzles();
    let start_a_rush = [ArrowRight, ArrowRight, Enter];
    window.press(&start_a_rush);
    window.wait_for("2:59");
    assert!(!window.shows("Show solution"));
    window.press(&[Escape]);
    window.wait_for("three minutes");
}

#[test]
fn a_streak_ends_with_its_puzzles_and_each_can_be_tried_again() {
    let mut window = at_rated_puzzles();
    window.press(&[ArrowRight, Enter]);
    window.play(&[ArrowRight, ArrowRight, Key::Space]);
    window.wait_for("Run over");
    window.click("Puzzle 1");
    window.play(&[Key::Space]);
    window.wait_for("Solved!");
    window.click("All puzzles");
    window.wait_for("Run over");
    window.press(&[PageUp]);
    window.wait_for_pair();
    assert!(!window.shows("Run over"));
}

#[test]
fn the_calendar_opens_an_earlier_day() {
    let mut window = Window::at_home();
    window.click("Daily puzzle");
    window.press(&[PageUp, Enter]);
    let month_ago = crate::host::clock::today().saturating_sub(jiff::Span::new().months(1));
    window.wait_for(&format!("Daily puzzle, {month_ago}"));
    window.press(&[Escape]);
    window.wait_for("Previous month");
}

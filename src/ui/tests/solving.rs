//! Verdicts, hints, generated puzzles and share links.

use egui::Key::{Escape, H, Num0, Num2, Num4, Num6, U};

use super::editing::editor;
use super::steps::MISS_KNOCK_ON;
use super::*;
use crate::editor::LevelDocument;
use crate::store::LevelFile;
use crate::ui::screen::Navigation;

/// A puzzle that asks for exactly two links from one pair, and has several solutions.
const LINK: &str = "https://ishikawapuyo.net/simu/pn.html?3001o09r0_01__u02";

#[test]
fn the_verdict_changes_as_the_board_is_painted() {
    let mut window = editor();
    window.wait_for("Drag on the board to paint");
    window.paint(Num4, &[(2, 1), (2, 2)]);
    window.paint(Num2, &[(4, 1), (3, 1), (3, 2)]);
    window.paint(Num2, &[(2, 3)]);
    window.wait_for("One solution");
    window.wait_for("Difficulty 3 (very easy)");
    window.paint(Num6, &[(1, 1), (1, 2)]);
    window.wait_for("Unsolvable");
    window.paint(Num0, &[(1, 1), (1, 2)]);
    window.paint(Num4, &[(1, 1)]);
    window.wait_for(" solutions");
}

#[test]
fn a_solution_is_watched_and_recorded_and_the_puzzle_made_unique() {
    let mut window = editor();
    window.send(Event::Paste(LINK.into()));
    window.wait_for(" solutions");
    window.click("Watch 1N");
    window.wait_for("Solution, score 2520");
    window.press(&[Escape]);
    window.click("Record 1N as the solution");
    window.wait_for("The solution wins");
    window.click("Make it unique");
    window.wait_for("Each edit leaves one solution");
    window.harness.get_all_by_label_contains("Column ").next().unwrap().click();
    window.wait_for("One solution");
    window.wait_for("The solution wins");
    window.control(Key::Z);
    window.wait_for(" solutions");
}

#[test]
fn an_unsolvable_puzzle_shows_its_nearest_result() {
    let mut window = editor();
    window.paint(Num4, &[(2, 1), (2, 2)]);
    window.wait_for("Unsolvable: the best is 1 link");
    window.click("Watch");
    window.wait_for("Solution, score 40");
}

#[test]
fn the_cells_that_no_solution_needs_are_cleared_in_one_step() {
    let mut window = editor();
    window.paint(Num4, &[(2, 1), (2, 2)]);
    window.paint(Num2, &[(4, 1), (3, 1), (3, 2)]);
    window.paint(Num2, &[(2, 3)]);
    let needed = window.drawing(0);
    window.paint(Num6, &[(6, 1), (6, 2)]);
    window.click("Clear 2 cells");
    window.wait_for("One solution");
    assert_eq!(window.drawing(0), needed);
    window.control(Key::Z);
    window.wait_for("Clear 2 cells");
}

#[test]
fn a_generated_puzzle_replaces_the_draft() {
    let mut window = editor();
    window.click("Generate a puzzle");
    window.click("Generate");
    window.click("Use this puzzle");
    window.wait_for("One solution");
    window.wait_for("The solution wins");
}

#[test]
fn under_swap_the_generator_asks_for_uses_and_makes_a_puzzle_of_them() {
    let mut window = Window::new();
    let level = "mods = ['swap']\ngoal = { kind = 'clear' }\nboard = [{ actions = { swap = 2 }, cells = [[1, 0, 1, 0, 0, 0]] }]";
    let file = LevelFile::parse("swaps.toml", Place::Nowhere, level.as_bytes()).unwrap();
    window.wait_for("Knock-on");
    window.navigate(Navigation::edit(LevelDocument::open(file)));
    window.wait_for("Unsolvable");
    window.click("Generate a puzzle");
    window.wait_for("needs every move");
    window.click("Generate");
    window.click("Use this puzzle");
    window.wait_for("One solution");
    assert_eq!(window.draft().boards[0].solution.matches("swap:").count(), 2);
}

#[test]
fn a_pasted_link_is_played_from_any_screen_and_copied_again() {
    let mut window = Window::new();
    window.click("Knock-on");
    window.wait_for_pair();
    window.send(Event::Paste(LINK.replace("u02", "u0")));
    window.wait_for("goal must be three digits");
    window.send(Event::Paste(LINK.into()));
    window.wait_for("exactly 2 links");
    window.click("More");
    assert_eq!(window.copied_by("Copy link"), LINK);
    window.click("Back");
    window.send(Event::Paste(LINK.into()));
    window.wait_for("exactly 2 links");
}

#[test]
fn the_editor_offers_only_the_share_links_that_can_hold_the_board() {
    let mut window = editor();

    window.click("Share");
    assert!(window.is_enabled("Ishikawa"));
    assert!(window.is_enabled("Ishikawa board"));

    window.press(&[Escape]);
    window.click("Width + 1");
    window.click("Share");
    assert!(!window.is_enabled("Ishikawa"));
    assert!(!window.is_enabled("Ishikawa board"));
    assert!(window.is_enabled("Puyo Nexus board"));
}

#[test]
fn a_hint_marks_the_move_or_says_how_far_to_undo() {
    let mut window = Window::new();
    window.click("Knock-on");
    window.play(&MISS_KNOCK_ON);
    window.wait_for("Out of pieces");
    window.press(&[H]);
    window.wait_for("No solution from here; undo 1 move.");
    window.press(&[U]);
    window.wait_for_pair();
    assert!(!window.shows("No solution from here"));
    window.click("Hint");
    window.wait_for("The first to pop is green");
    window.click("Which column?");
    window.wait_for("goes in column 1");
    window.click("Which move?");
    window.wait_for("Put it in the marked place");
}

#[test]
fn a_solution_that_was_shown_does_not_solve_the_level() {
    let mut window = Window::new();
    let is_solved = |window: &Window| window.best(Place::Bundled("basics/03-knock-on".into())).solved;
    window.click("Knock-on");
    window.wait_for_pair();
    window.click("Show solution");
    window.wait_for("That is how");
    window.click("Try it");
    assert!(!is_solved(&window));
    window.play(&KNOCK_ON);
    window.wait_for("Solved!");
    assert!(is_solved(&window));
}

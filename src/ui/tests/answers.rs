//! Each place that shows a puzzle's answer makes a later win one with a hint.

use egui::Key::Escape;

use super::*;
use crate::ui::screen::Navigation;

const PLACE: &str = "basics/06-think-ahead";

/// Wins "Think ahead" after the program has been started again, and returns whether that took a hint.
fn is_later_win_hinted(window: Window) -> bool {
    let mut window = window.reopened();
    window.solve_think_ahead();
    window.best(Place::Bundled(PLACE.into())).hinted
}

fn after_losing() -> Window {
    let mut window = Window::new();
    window.miss_think_ahead();
    window
}

#[test]
fn watching_a_lost_try_does_not_count_as_a_hint() {
    let mut window = after_losing();
    window.click("Replay");
    window.press(&[Escape]);
    assert!(!is_later_win_hinted(window));
}

#[test]
fn the_review_and_the_editor_count_as_a_hint() {
    for button in ["Review", "Open in the editor"] {
        let mut window = after_losing();
        window.click("More");
        window.click(button);
        assert!(is_later_win_hinted(window), "{button}");
    }
}

#[test]
fn watching_a_friends_win_counts_as_a_hint() {
    let mut friend = Window::new();
    friend.solve_think_ahead();
    let replay = Input::read(&friend.app().shell.store.list_replays()[0]).unwrap().replay().unwrap();

    let mut window = Window::new();
    window.wait_for("Knock-on");
    window.navigate(Navigation::Watch(replay));
    assert!(is_later_win_hinted(window));
}

#[test]
fn a_later_position_of_a_replay_in_the_editor_counts_as_a_hint() {
    let mut window = after_losing();
    window.click("Replay");
    window.press(&[Key::End]);
    window.harness.run_steps(30);
    window.press(&[Key::E]);
    window.until("the editor", |window| window.editor().is_some());
    assert!(window.draft().boards[0].queue.is_empty());
    assert!(is_later_win_hinted(window));
}

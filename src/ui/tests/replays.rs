//! Watching replays.

use super::*;

#[test]
fn a_finished_game_is_watched_stepped_and_sent_to_the_editor() {
    let mut window = Window::new();
    window.click("Double score");
    window.solve_think_ahead();
    let mut window = window.reopened();
    window.press(&[Key::R]);
    window.wait_for("Think ahead: Solved");
    window.press(&[Key::Enter]);
    window.wait_for("Replay: Think ahead");
    window.wait_for("Board 1, score 3,860");
    window.press(&[Key::Home, Key::ArrowRight]);
    window.wait_for("Board 1, score 0");
    window.press(&[Key::End]);
    window.wait_for("Board 1, score 3,860");
    window.press(&[Key::E]);
    assert_eq!(window.drawing(0), "......");
    assert_eq!(window.draft().mods, ["double-score"]);
}

#[test]
fn dragging_on_the_score_plot_moves_through_a_replay() {
    let mut window = Window::with(&[("a.replay", include_str!("../../../tests/data/replay-1.replay"))]);
    window.drop_file(&window.path("a.replay"));
    window.wait_for("Board 2, score 0");
    window.harness.run_steps(30);
    let plot = window.harness.get_by_label("Score over time").rect();
    window.drag(PointerButton::Primary, &[plot.center(), plot.right_center() - vec2(2.0, 0.0)]);
    window.wait_until_gone("Board 2, score 0");
    window.drag(PointerButton::Primary, &[plot.left_center() + vec2(2.0, 0.0)]);
    window.wait_for("Board 2, score 0");
}

#[test]
fn a_replay_that_differs_from_its_record_says_so() {
    let changed = include_str!("../../../tests/data/replay-1.replay").replace("score = 846", "score = 1");
    let mut window = Window::with(&[("a.replay", &changed)]);
    window.drop_file(&window.path("a.replay"));
    window.wait_for("It does not play as it was recorded");
}

#[test]
fn a_replay_is_deleted_after_a_question() {
    let mut window = Window::new();
    window.click("Double score");
    window.solve_think_ahead();
    let mut window = window.reopened();
    window.press(&[Key::R, Key::Delete]);
    window.click("Delete this one");
    window.wait_for("Every game that you finish is kept here.");
}

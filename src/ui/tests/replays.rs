use super::*;

#[test]
fn a_finished_game_is_watched_stepped_and_sent_to_the_editor() {
    let mut window = Window::new();
    window.click("Double score");
    window.click("Knock-on");
    window.play(&KNOCK_ON);
    window.wait_for("Solved!");
    let mut window = window.reopened();
    window.press(&[Key::R]);
    window.wait_for("Knock-on: Solved");
    window.press(&[Key::Enter]);
    window.wait_for("Replay: Knock-on");
    window.wait_for("Board 1, score 720");
    window.press(&[Key::Home, Key::ArrowRight]);
    window.wait_for("Board 1, score 0");
    window.press(&[Key::End]);
    window.wait_for("Board 1, score 720");
    window.press(&[Key::E]);
    assert_eq!(
        (window.drawing(0).as_str(), &window.draft().mods[..]),
        ("B..B..", &["double-score".to_owned()][..])
    );
}

#[test]
fn a_dropped_match_is_scrubbed_on_its_plot() {
    let mut window = Window::with(&[("a.replay", include_str!("../../../tests/data/replay-1.replay"))]);
    window.drop_file(&window.path("a.replay"));
    window.wait_for("Board 2, score 0");
    window.harness.run_steps(30);
    let plot = window.harness.get_by_label("Score over time").rect();
    window.drag(PointerButton::Primary, &[plot.center(), plot.right_center() - vec2(2.0, 0.0)]);
    window.until("a later score", |window| !window.shows("Board 2, score 0"));
    window.drag(PointerButton::Primary, &[plot.left_center() + vec2(2.0, 0.0)]);
    window.wait_for("Board 2, score 0");
}

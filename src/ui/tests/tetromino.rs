//! Playing and editing under the tetromino rules.

use egui::Key::{ArrowLeft, ArrowRight, C, Enter, H, Num8, R, Space, V, X};

use super::editing::editor;
use super::*;
use crate::rules::{Facing, RuleSet};

/// A window with this tetromino level open, before its start.
fn opened(level: &str) -> Window {
    let mut window = Window::with(&[("levels/mine.toml", &format!("rules = 'tetromino'\n{level}"))]);
    window.click("mine");
    window.wait_for_pair();
    window
}

/// A window with this tetromino level open, after its countdown.
fn started(level: &str) -> Window {
    let mut window = opened(level);
    window.wait_for("Ready?");
    window.press(&[Enter]);
    window.until("the countdown's end", |window| window.app().simulation().unwrap().countdown().is_none());
    window
}

#[test]
fn v_turns_a_piece_halfway_and_r_restarts_but_enter_does_not() {
    let mut window = started("board = [{ queue = ['T'] }]");
    window.press(&[V, Enter]);
    assert!(!window.shows("Ready?"));
    assert_eq!(window.facing(), Facing::South);
    window.press(&[R]);
    window.wait_for("Ready?");
    assert_eq!(window.facing(), Facing::North);
}

#[test]
fn restarting_a_long_game_asks_first() {
    let queue = ["I"; 22];
    let mut window = started(&format!("settings = {{ height = 30 }}\nboard = [{{ queue = {queue:?} }}]"));
    let steps = |window: &Window| window.board_loop().unwrap().state.steps();
    while steps(&window) < 20 {
        window.press(&[Space]);
    }
    window.press(&[R]);
    window.wait_for("Start over?");
    window.press(&[Enter]);
    assert!(steps(&window) >= 20);
    assert!(!window.shows("Start over?"));
}

#[test]
fn a_sprint_keeps_its_best_time() {
    let mut window = started(
        "mode = 'endless'\ngoal = [{ kind = 'total_lines', at_least = 1 }]\nboard = [{ queue = ['I'], cells = [[8, 8, 8, 0, 0, 0, 0, 8, 8, 8]] }]",
    );
    window.press(&[Space]);
    window.wait_for("New best!");
    window.wait_for("Finesse faults");
    assert!(window.read("progress.toml").contains("frames = "));
}

#[test]
fn the_finesse_trainer_shows_the_keys_that_a_piece_needed() {
    let mut window = opened("practice.finesse = true\nboard = [{ queue = ['O'] }]");
    window.press(&[ArrowLeft, ArrowLeft, ArrowLeft, ArrowLeft, Space]);
    window.wait_for("you used 4, and it needs 1");
    assert!(window.shows("Left: Slide left to the wall"));
    window.press(&[Space]);
    window.wait_for("1 / 2");
    assert!(!window.shows("Once more"));
}

#[test]
fn a_replay_and_a_history_with_no_key_counts_say_so() {
    let replay = include_str!("../../../tests/data/release-0.1.0/replays/endless-tetromino.replay");
    let line = r#"{"format":1,"activity":"race","level":"endless/sprint","rules":"tetromino","counts":true}"#;
    let mut window = Window::with(&[("replays/old.replay", replay), ("history.jsonl", line)]);
    window.press(&[Key::T]);
    window.wait_for("Older games with no key counts: 1");
    window.press(&[Key::Escape, R, Enter]);
    window.wait_for("This replay has no key counts");
}

#[test]
fn a_hint_says_when_to_hold() {
    let mut window = Window::new();
    window.show_pack("Blocks: lines");
    window.click("Not yet");
    window.wait_for_pair();
    window.press(&[H, H, H]);
    window.wait_for("Swap with the hold, then put it in the marked place");
    window.play(&[C, X, X, Space]);
    window.play(&[X, ArrowLeft, ArrowLeft, ArrowLeft, ArrowLeft, ArrowLeft, Space]);
    window.wait_for("Solved!");
}

#[test]
fn a_tetromino_puzzle_is_painted_judged_and_copied_as_a_fumen() {
    let mut window = editor();
    window.choose("Rules", "tetromino");
    window.wait_for("Drag on the board to paint");
    window.press(&[Num8]);
    let board = window.harness.get_by_label("Board 1").rect();
    let square = |x: f32| board.left_bottom() + board.width() / 10.0 * vec2(x - 0.5, -0.5);
    window.drag(PointerButton::Primary, &[square(1.0), square(6.0)]);
    window.click("Brush: I");
    window.click("Step 1");
    window.wait_for("One solution");
    window.press(&[ArrowRight]);
    assert_eq!(window.drawing(0), ".######...");
    window.wait_for("Unsolvable");
    window.click("Held piece");
    window.click("Share");
    assert!(window.copied_by("Fumen").starts_with("v115@"));
    window.wait_for("without its goal");
}

#[test]
fn a_pasted_fumen_switches_the_editor_to_the_tetromino_rules() {
    let mut window = editor();
    window.send(Event::Paste("https://example.com/?v115@bhB8QeA8AgH".into()));
    window.wait_for("left out: the garbage row");
    assert_eq!(window.drawing(0), "##........");
    assert_eq!(window.draft().rules, RuleSet::Tetromino);
}

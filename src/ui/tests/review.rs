//! The review of a game.

use egui::Key::{ArrowRight, C, Enter, Escape, Space, V, X};

use super::*;
use crate::store::Input;
use crate::ui::screen::Navigation;

/// An S is dropped on a flat stack, with an I for the well in the preview.
const REPLAY: &str = r#"format = 1
level = """
rules = 'tetromino'
mode = 'endless'
[[board]]
queue = ['S', 'I', 'O', 'O', 'L', 'J', 'O']
cells = [[8,8,8,8,8,8,8,8,8,0], [8,8,8,8,8,8,8,8,8,0], [8,8,8,8,8,8,8,8,8,0], [8,8,8,8,8,8,8,8,8,0]]
"""
[[round]]
seed = "a"
[[round.board]]
status = "playing"
score = 0
moves = "5E"
"#;

#[test]
fn the_better_move_is_hidden_until_the_player_has_looked_for_it() {
    let mut window = Window::with(&[("game.replay", REPLAY)]);
    window.navigate(Navigation::Watch(Input::read(&window.path("game.replay")).unwrap().replay().unwrap()));
    window.press(&[V]);
    window.wait_for("too short to have an accuracy");
    window.wait_for("Enter: Find a better move");
    assert!(!window.shows("better to hold") && !window.shows("Try it"));

    window.press(&[Enter, Enter]);
    window.wait_for("Not yet.");
    window.press(&[C, X]);
    window.press(&[ArrowRight; 6]);
    window.click("Check the move");
    window.wait_for("Yes, that is");

    window.press(&[Escape, Space]);
    window.wait_for("better to hold");
}

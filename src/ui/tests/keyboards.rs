//! Keyboards other than the US one, and keys that are held with Shift or Ctrl.

use super::editing::editor;
use super::*;
use crate::rules::{Facing, Move};
use crate::ui::input::clipboard::ClipboardKeys;

impl Window {
    /// The key at `place` on a US keyboard, which here types `key`.
    fn stroke(&mut self, key: Key, place: Key, pressed: bool, modifiers: Modifiers) {
        self.send(Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers });
    }

    fn tap(&mut self, key: Key, place: Key) {
        [true, false].into_iter().for_each(|pressed| self.stroke(key, place, pressed, Modifiers::NONE));
    }

    fn facing(&self) -> Facing {
        let Move::Place { placement, .. } = self.board_loop().unwrap().piece.as_ref().unwrap().as_move()
        else {
            panic!("no piece")
        };
        placement.facing
    }
}

fn puzzle(settings: &str) -> Window {
    let mut window = Window::with(&[("settings.toml", &format!("format = 1\n{settings}"))]);
    window.click("Knock-on");
    window.wait_for_pair();
    window
}

#[test]
fn the_editors_digits_go_by_their_place() {
    let mut window = editor();
    window.tap(Key::Quote, Key::Num4);
    window.drag(PointerButton::Primary, &[window.square(1, 1)]);
    assert_eq!(window.drawing(0), "R.....");
}

#[test]
fn a_piece_is_steered_by_place_and_the_bar_learns_what_the_key_says() {
    let mut window = puzzle("");
    window.tap(Key::W, Key::Z);
    assert_eq!(window.facing(), Facing::West);
    window.wait_for("W X: Turn");
}

#[test]
fn a_key_that_is_saved_without_its_place_goes_by_its_character() {
    let mut window = puzzle("keys = { clockwise = ['A'] }");
    window.tap(Key::A, Key::Q);
    assert_eq!(window.facing(), Facing::East);
}

#[test]
fn shift_does_not_leave_a_punctuation_key_stuck() {
    let mut window = puzzle("keys = { clockwise = ['Semicolon'] }");
    window.stroke(Key::Semicolon, Key::Semicolon, true, Modifiers::NONE);
    window.stroke(Key::Colon, Key::Semicolon, false, Modifiers::SHIFT);
    window.harness.run_steps(10);
    window.tap(Key::Semicolon, Key::Semicolon);
    assert_eq!(window.facing(), Facing::South);
}

#[test]
fn holding_ctrl_blocks_no_key_and_ctrl_q_does_not_quit_a_game() {
    let mut window = puzzle("");
    window.harness.ctx.add_plugin(ClipboardKeys::new(Vec::new));
    window.control(Key::X);
    assert_eq!(window.facing(), Facing::East);
    assert!(window.harness.ctx.options(|options| options.quit_shortcuts.is_empty()));
    window.press(&[Key::Escape]);
    assert!(window.harness.ctx.options(|options| !options.quit_shortcuts.is_empty()));
}

#[test]
fn with_soft_drop_on_ctrl_the_clipboards_letters_still_steer() {
    for key in [Key::X, Key::C, Key::V] {
        let mut window =
            puzzle(&format!("keys = {{ down = ['@ControlLeft'], clockwise = ['{}'] }}", key.name()));
        window.harness.ctx.add_plugin(ClipboardKeys::new(|| panic!("the clipboard was read")));
        window.control(key);
        assert_eq!(window.facing(), Facing::East, "{key:?}");
    }
}

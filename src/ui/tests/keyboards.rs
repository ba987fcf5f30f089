//! Keyboards other than the US one, and keys that are held with Shift or Ctrl.

use super::editing::editor;
use super::*;
use crate::rules::Facing;
use crate::ui::input::clipboard::ClipboardKeys;

impl Window {
    /// The key at `place` on a US keyboard, which here types `key`.
    fn stroke(&mut self, key: Key, place: Key, pressed: bool, modifiers: Modifiers) {
        self.send(Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers });
    }

    fn tap(&mut self, key: Key, place: Key) {
        self.stroke(key, place, true, Modifiers::NONE);
        self.stroke(key, place, false, Modifiers::NONE);
    }
}

/// A window that plays a puzzle under these lines of `settings.toml`.
fn puzzle_with_settings(settings: &str) -> Window {
    let mut window = Window::with(&[("settings.toml", &format!("format = 1\n{settings}"))]);
    window.click("Knock-on");
    window.wait_for_pair();
    window
}

#[test]
fn the_editor_reads_digit_keys_by_their_position_on_the_keyboard() {
    let mut window = editor();
    window.tap(Key::Quote, Key::Num4);
    window.drag(PointerButton::Primary, &[window.square(1, 1)]);
    assert_eq!(window.drawing(0), "R.....");
}

#[test]
fn keys_steer_by_their_position_and_the_key_bar_shows_their_letters() {
    let mut window = puzzle_with_settings("");
    window.tap(Key::W, Key::Z);
    assert_eq!(window.facing(), Facing::West);
    window.wait_for("W X: Turn");
}

#[test]
fn a_key_that_is_saved_without_a_position_is_matched_by_its_character() {
    let mut window = puzzle_with_settings("keys = { clockwise = ['A'] }");
    window.tap(Key::A, Key::Q);
    assert_eq!(window.facing(), Facing::East);
}

#[test]
fn shift_does_not_leave_a_punctuation_key_stuck() {
    let mut window = puzzle_with_settings("keys = { clockwise = ['Semicolon'] }");
    window.stroke(Key::Semicolon, Key::Semicolon, true, Modifiers::NONE);
    window.stroke(Key::Colon, Key::Semicolon, false, Modifiers::SHIFT);
    window.harness.run_steps(10);
    window.tap(Key::Semicolon, Key::Semicolon);
    assert_eq!(window.facing(), Facing::South);
}

#[test]
fn holding_ctrl_blocks_no_key_and_ctrl_q_does_not_quit_a_game() {
    let mut window = puzzle_with_settings("");
    window.harness.ctx.add_plugin(ClipboardKeys::new(Vec::new));
    window.control(Key::X);
    assert_eq!(window.facing(), Facing::East);
    assert!(window.harness.ctx.options(|options| options.quit_shortcuts.is_empty()));
    window.press(&[Key::Escape]);
    assert!(window.harness.ctx.options(|options| !options.quit_shortcuts.is_empty()));
}

#[test]
fn x_c_and_v_still_steer_while_ctrl_is_held_for_soft_drop() {
    for key in [Key::X, Key::C, Key::V] {
        let mut window = puzzle_with_settings(&format!(
            "keys = {{ down = ['@ControlLeft'], clockwise = ['{}'] }}",
            key.name()
        ));
        window.harness.ctx.add_plugin(ClipboardKeys::new(|| panic!("the clipboard was read")));
        window.control(key);
        assert_eq!(window.facing(), Facing::East, "{key:?}");
    }
}

//! The settings dialog.

use super::*;

#[test]
fn a_rebound_key_steers_is_shown_and_is_remembered() {
    let mut window = Window::new();
    window.press(&[Key::S]);
    window.click("Keys");
    window.click("Main player: Move left");
    window.press(&[Key::U]);
    let mut window = window.reopened();
    window.click("Knock-on");
    window.wait_for("U Right: Move");
    window.play(&[Key::ArrowLeft, Key::U, Key::U, Key::Space]);
    window.wait_for("Solved!");
    assert!(window.shows("Backspace: Undo"));
}

#[test]
fn the_settings_work_from_the_keyboard_alone() {
    let mut window = Window::new();
    window.press(&[Key::F10]);
    for _ in 0..20 {
        if !window.harness.get_by_label("High contrast").is_focused() {
            window.press(&[Key::Tab]);
        }
    }
    let tick_and_close = [Key::Space, Key::Escape, Key::Escape];
    window.press(&tick_and_close);
    let mute = [Key::F9];
    window.press(&mute);
    let saved = window.saved_preferences();
    assert!(saved.high_contrast);
    assert!(saved.muted);
    assert!(!window.shows("Reduced motion"));
}

#[test]
fn levels_and_errors_are_shown_in_japanese() {
    let mut window = Window::with(&[
        ("settings.toml", "format = 1\nlanguage = 'ja'"),
        ("levels/a.toml", "rules = 'tsuu'"),
    ]);
    window.wait_for("不明なルール `tsuu`。`tsu` の誤りですか？");
    window.press(&[Key::Num1]);
    window.click("玉突き");
    window.wait_for("連鎖数を2以上にする");
}

#[test]
fn binding_another_actions_only_key_swaps_the_two_keys() {
    let mut window = Window::new();
    window.press(&[Key::S]);
    window.click("Keys");
    window.click("Main player: Pause");
    window.press(&[Key::H]);
    let keys = window.saved_preferences().keys;
    assert_eq!(keys["pause"], ["@H"]);
    assert_eq!(keys["hint"], ["@P"]);
}

#[test]
fn the_arrows_alone_reach_the_keys_tab() {
    let mut window = Window::new();
    window.press(&[Key::S, Key::ArrowDown, Key::ArrowRight, Key::Enter]);
    window.wait_for("Main player: Move left");
}

#[test]
fn handling_is_set_beside_a_board_and_remembered() {
    let mut window = Window::new();
    window.press(&[Key::S]);
    window.click("Handling");
    window.wait_for("A board to try it on");
    window.harness.get_by_role_and_label(egui::accesskit::Role::Slider, "ARR").set_value_accesskit(0.0);
    window.click("Done");
    assert_eq!(window.saved_preferences().arr, 0);
}

#[test]
fn changing_the_language_translates_the_open_level() {
    let mut window = Window::new();
    window.click("Knock-on");
    window.press(&[Key::F10]);
    window.choose("Language", "日本語");
    window.wait_for("玉突き");
}

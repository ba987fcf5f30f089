//! Matches, and the coach.

use super::*;

/// The first board's opening sends more than the second can hold.
const LOPSIDED: &str = "title = 'Lopsided'\nmode = 'versus'\ncpu = [0, 0]\nfirst_to = 2
settings = { height = 4, speed = 2000 }
board = [{ cells = [[4, 4, 4, 4, 4, 4], [1, 1, 1, 1, 1, 1]], settings.attack = 1000, settings.speed = 10 }, {}]";

#[test]
fn a_match_goes_round_by_round_to_its_result_and_is_recorded() {
    let mut window = Window::with(&[("levels/a.toml", LOPSIDED)]);
    window.click("Lopsided");
    window.click("Start");
    window.wait_for("Player 1 wins!");
    assert!(window.shows("2 : 0"));
    let saved = crate::store::files::list(&window.path("replays"), "replay", 1);
    assert_eq!(Input::read(&saved[0]).unwrap().replay().unwrap().rounds.len(), 2);
    window.click("Rematch");
    assert!(!window.shows("wins!"));
    assert!(!window.shows("Ready?"));
}

#[test]
fn the_editor_gives_each_side_its_own_rules_strength_and_handicap() {
    let mut window = Window::new();
    window.click("New level");
    window.choose("Mode", "versus");
    window.choose("Right", "CPU 4, ruthless");
    window.click("Second board: mirror of first");
    window.choose("Rules", "tetromino");
    window.click("Height + 1");
    window.click("Save");
    window.click("Save file");
    let level = window.saved_level("levels/untitled.toml");
    let sides = [0, 1].map(|board| level.settings_of(board, &Default::default()));
    assert_eq!(level.contest.cpu, [0, 4]);
    assert_eq!(level.goals.len(), 0);
    assert_ne!(sides[0].rules, sides[1].rules);
    // The usual heights are 12 and 20, and one side has a row more.
    assert_eq!(sides[0].height + sides[1].height, 12 + 20 + 1);
}

#[test]
fn a_key_shows_the_cpus_move_in_an_endless_game() {
    let mut window = Window::with(&[("levels/a.toml", "title = 'Free'")]);
    window.click("Free");
    window.wait_for_pair();
    window.press(&[Key::P, Key::H]);
    window.wait_for("A coached game sets no best score.");
}

use egui::Key::{ArrowDown, ArrowRight, Enter, Escape, M, Space};

use super::*;

#[test]
fn one_key_leads_from_a_first_start_into_the_first_lesson() {
    let mut window = Window::at_home();
    window.press(&[Enter]);
    window.wait_for("Or use the mouse");
    window.play(&[Key::ArrowLeft, Space]);
    window.wait_for("Solved!");
    window.press(&[Escape]);
    window.wait_for("Continue");
}

#[test]
fn the_mods_panel_is_folded_until_a_key_asks_for_it() {
    let mut window = Window::at_home();
    window.press(&[Enter]);
    window.wait_for_pair();
    assert!(!window.shows("Double score"));
    window.press(&[M]);
    window.wait_for("Double score");
}

#[test]
fn the_ladder_opens_only_its_first_opponent() {
    let mut window = Window::at_home();
    window.press(&[ArrowDown, ArrowDown, ArrowDown, ArrowDown, ArrowDown, Enter, ArrowRight, Enter]);
    window.wait_for("Beat Mame first.");
    window.click("Back");
    window.click("Versus");
    window.press(&[Enter]);
    window.wait_for("Ready?");
}

#[test]
fn a_lost_puzzle_says_how_near_it_came_and_the_arrows_work_its_card() {
    let mut window = Window::new();
    window.click("Knock-on");
    window.play(&[Space]);
    window.wait_for(" of 2 links");
    window.press(&[ArrowRight, ArrowRight, Enter]);
    window.wait_for("Replay: Knock-on");
    window.press(&[Escape]);
    window.wait_for("Out of pieces");
}

#[test]
fn the_home_screen_stands_still_for_someone_who_is_not_looking() {
    let mut window = Window::at_home();
    window.harness.run_steps(10);
    assert!(window.harness.ctx.has_requested_repaint());
    window.harness.input_mut().focused = false;
    window.until("rest", |window| !window.harness.ctx.has_requested_repaint());
}

#[test]
fn a_pasted_path_opens_its_file() {
    let mut window = Window::at_home();
    window.write("elsewhere/a b.toml", "title = 'Pasted'");
    let url = url::Url::from_file_path(window.path("elsewhere/a b.toml")).unwrap();
    window.send(Event::Paste(format!("{url}\n")));
    window.wait_for("Pasted");
}

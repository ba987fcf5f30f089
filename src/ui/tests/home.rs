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

#[test]
fn the_home_screen_rests_when_nobody_touches_it_and_wakes_at_a_touch() {
    let mut window = Window::at_home();
    window.harness.run_steps(10);
    window.harness.input_mut().time = Some(25.0);
    window.harness.run_steps(5);
    assert!(window.harness.ctx.has_requested_repaint());
    window.harness.input_mut().time = Some(35.0);
    window.until("rest", |window| !window.harness.ctx.has_requested_repaint());
    window.send(Event::PointerMoved(Pos2::ZERO));
    window.harness.run_steps(30);
    assert!(window.harness.ctx.has_requested_repaint());
}

#[test]
fn a_file_that_is_pasted_into_the_editor_opens_there() {
    let mut window = super::editing::editor();
    window.write("elsewhere/a.toml", "title = 'Pasted'");
    window.send(Event::Paste(window.path("elsewhere/a.toml").display().to_string()));
    assert_eq!(window.draft().title, "Pasted");
}

#[test]
fn nothing_that_is_pasted_or_dropped_ends_a_game_unasked() {
    let mut window = Window::at_home();
    window.write("in/endless.toml", "title = 'Running'\nmode = 'endless'");
    window.write("in/other.toml", "title = 'Other'");
    window.write("in/gift.ochipack", "");
    window.write("in/extra.lua", "");
    window.drop_file(&window.path("in/endless.toml"));
    window.press(&[Enter]);
    window.play(&[Space]);
    window.wait_for_pair();

    window.send(Event::Paste("https://www.puyop.com/s/9a_0c".into()));
    window.wait_for("Leave this game?");
    assert!(window.app().simulation().unwrap().is_paused());
    window.click("Cancel");
    for (file, question) in
        [("gift.ochipack", "Leave this"), ("other.toml", "Leave this"), ("extra.lua", "Add the mod to")]
    {
        window.drop_file(&window.path("in").join(file));
        window.wait_for(question);
        window.press(&[Escape]);
    }
    assert!(window.shows("Running") && !window.path("scripts/extra.lua").exists());
    assert_eq!(window.board_loop().unwrap().state.steps(), 1);

    window.drop_file(&window.path("in/other.toml"));
    window.click("Leave and open it");
    window.wait_for("Other");
}

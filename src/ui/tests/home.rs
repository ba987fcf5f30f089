//! The home screen, and files that are pasted or dropped on the window.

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
fn the_mods_panel_is_hidden_until_its_key_is_pressed() {
    let mut window = Window::at_home();
    window.press(&[Enter]);
    window.wait_for_pair();
    assert!(!window.shows("Double score"));
    window.press(&[M]);
    window.wait_for("Double score");
}

#[test]
fn any_opponent_of_the_ladder_can_be_challenged_with_either_family() {
    let mut window = Window::at_home();
    let open_versus = [ArrowDown, ArrowDown, ArrowDown, ArrowDown, ArrowDown, Enter];
    window.press(&open_versus);
    window.press(&[ArrowRight, Key::F, Enter]);
    window.wait_for("Chiku: “Jab");
    assert!(window.shows("0 won, 0 lost"));
    assert_eq!(window.board_loop().unwrap().state.settings().rules, crate::rules::RuleSet::Tetromino);
}

#[test]
fn the_card_of_a_lost_puzzle_shows_the_blobs_reached_and_takes_the_arrows() {
    let mut window = Window::new();
    window.miss_think_ahead();
    window.wait_for(" of 7 blobs");
    let choose_replay = [ArrowRight, ArrowRight, Enter];
    window.press(&choose_replay);
    window.wait_for("Replay: Think ahead");
    window.press(&[Escape]);
    window.wait_for("Out of pieces");
}

#[test]
fn the_home_screen_stops_repainting_without_the_focus() {
    let mut window = Window::at_home();
    window.harness.run_steps(10);
    assert!(window.is_repainting());
    window.harness.input_mut().focused = false;
    window.until("a resting window", |window| !window.is_repainting());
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
fn the_home_screen_stops_repainting_after_30_seconds_until_the_next_input() {
    let mut window = Window::at_home();
    window.harness.run_steps(10);
    window.harness.input_mut().time = Some(25.0);
    window.harness.run_steps(5);
    assert!(window.is_repainting());
    window.harness.input_mut().time = Some(35.0);
    window.until("a resting window", |window| !window.is_repainting());
    window.send(Event::PointerMoved(Pos2::ZERO));
    window.harness.run_steps(30);
    assert!(window.is_repainting());
}

#[test]
fn a_file_that_is_pasted_into_the_editor_opens_there() {
    let mut window = super::editing::editor();
    window.write("elsewhere/a.toml", "title = 'Pasted'");
    window.send(Event::Paste(window.path("elsewhere/a.toml").display().to_string()));
    assert_eq!(window.draft().title, "Pasted");
}

#[test]
fn a_paste_or_a_drop_asks_before_it_ends_a_game() {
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
    let questions =
        [("gift.ochipack", "Leave this"), ("other.toml", "Leave this"), ("extra.lua", "Add the mod to")];
    for (file, question) in questions {
        window.drop_file(&window.path("in").join(file));
        window.wait_for(question);
        window.press(&[Escape]);
    }
    assert!(window.shows("Running"));
    assert!(!window.path("scripts/extra.lua").exists());
    assert_eq!(window.board_loop().unwrap().state.steps(), 1);

    window.drop_file(&window.path("in/other.toml"));
    window.click("Leave and open it");
    window.wait_for("Other");
}

#[test]
fn the_home_screen_leads_into_charms_and_says_when_a_run_is_waiting() {
    let mut window = Window::at_home();
    window.click("Charms");
    window.wait_for("Meet the target of all nine boards");
    window.press(&[Enter]);
    window.play(&[Space]);
    window.wait_for_pair();
    window.navigate(crate::ui::screen::Navigation::Back);
    window.until("the note", |window| {
        let mut shapes = window.harness.output().shapes.iter().map(|clipped| &clipped.shape);
        shapes.any(|shape| matches!(shape, egui::Shape::Text(it) if it.galley.text() == "A run is waiting"))
    });
    window.click("Charms");
    window.wait_for("Your run is as you left it.");
}

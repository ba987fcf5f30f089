//! Writing a mod beside a running game.

use egui::accesskit::Role;

use super::*;

const PLUS: &str = "function onChain(game, link)\n  link.score = link.score + 1000\nend\n";

fn key_press(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

impl Window {
    fn type_source(&mut self, text: &str) {
        self.harness.get_by_role_and_label(Role::MultilineTextInput, "Source").click();
        self.harness.run_steps(2);
        self.control(Key::A);
        self.send(Event::Text(text.into()));
    }

    fn save_source(&mut self, text: &str) {
        self.type_source(text);
        self.control(Key::S);
        self.press(&[Key::Escape]);
    }

    fn source(&self) -> String {
        self.harness.get_by_role_and_label(Role::MultilineTextInput, "Source").value().unwrap()
    }

    /// A window with `plus.lua` in the workshop, and "Knock-on" solved under it.
    fn in_workshop(source: &str) -> Self {
        let mut window = Self::with(&[("scripts/plus.lua", source)]);
        window.solve_knock_on();
        window.click("Edit plus");
        window.wait_for_score(2360);
        window
    }
}

#[test]
fn a_new_mod_runs_unedited_on_a_practice_board() {
    let mut window = Window::new();
    window.click("New mod");
    window.play(&KNOCK_ON);
    window.wait_for_score(510);
    assert!(window.read("scripts/ochimono.d.lua").starts_with("---@meta"));
    window.click("Close");
    window.click("New mod");
    assert_eq!(window.read("scripts/my-mod-2.lua"), window.read("scripts/my-mod.lua"));
}

#[test]
fn a_save_replays_the_game_and_shows_both_scores_and_each_call() {
    let mut window = Window::in_workshop(&PLUS.replace('\n', "\r\n"));
    window.save_source(&PLUS.replace("1000", "50"));
    window.wait_for_score(460);
    assert!(window.shows("Move 1: 1N"));
    assert!(window.shows("2,360"));
    assert!(window.shows("-1,900"));
    assert_eq!(window.read("scripts/plus.lua"), PLUS.replace("1000", "50").replace('\n', "\r\n"));
    window.click("Event log");
    assert!(window.shows("plus: onChain {broken = {}, chain = 2, colors = 1, erased = 4"));
    assert!(window.shows("score 320 becomes 370"));

    window.save_source(&PLUS.replace("1000", "nothing"));
    window.wait_for("Line 2: attempt to perform arithmetic");
    window.save_source("function beforeGame(game) for y = 1, 13 do game:set(2, y, 'garbage') end end");
    window.wait_for("Move 1 (1N): the pair cannot reach that place");
    window.save_source(PLUS);
    window.wait_for_score(2360);
}

#[test]
fn another_programs_edit_is_loaded_and_saving_over_it_asks_first() {
    let mut window = Window::in_workshop(PLUS);
    window.write("scripts/plus.lua", &PLUS.replace("1000", "1"));
    window.wait_for_score(362);
    assert_eq!(window.source(), PLUS.replace("1000", "1"));

    window.type_source("-- mine");
    window.write("scripts/plus.lua", "-- theirs");
    window.control(Key::S);
    window.click("Keep editing");
    assert_eq!(window.source(), "-- mine");
    assert_eq!(window.read("scripts/plus.lua"), "-- theirs");
    window.click("Save");
    window.click("Overwrite it");
    assert_eq!(window.read("scripts/plus.lua"), "-- mine");
}

#[test]
fn closing_asks_about_unsaved_text_and_returns_to_the_game() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source("-- nothing");
    window.click("Close");
    window.click("Cancel");
    window.click("Close");
    window.click("Save changes");
    window.wait_for("Open in the editor");
    window.wait_for_score(360);
}

#[test]
fn saving_a_bundled_mod_makes_a_copy_that_takes_its_place() {
    let mut window = Window::new();
    window.click("Modded");
    window.show_pack("Mod: Hot streak");
    window.click("Save the best for last");
    window.click("Edit Hot streak");
    assert!(window.source().contains("multiplier"));
    assert!(!window.path("scripts/hot-streak.lua").exists());
    window.save_source("function onStart(game, start) start.score = 999 end");
    window.wait_for_score(999);

    // That meets the goal, but not under the level's own mod.
    window.play(&[Key::Space]);
    window.wait_for("so it is not recorded");
    window.click("Close");
    window.click("Back");
    window.wait_for("0 of 3 solved");
    window.show_pack("Mod: Hot streak");
    window.click("Save the best for last");
    window.wait_for_pair();
    assert_eq!(window.board_loop().unwrap().scene.score, 0);
}

#[test]
fn text_that_comes_in_the_same_frame_as_a_save_is_saved() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source("-- one");
    let save = key_press(Key::S, Modifiers::COMMAND);
    window.harness.input_mut().events.extend([Event::Text(" two".into()), save]);
    window.harness.run_steps(2);
    assert_eq!(window.read("scripts/plus.lua"), "-- one two");
}

#[test]
fn letters_that_come_in_the_same_frame_as_escape_are_kept() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source("-- one");
    let escape = key_press(Key::Escape, Modifiers::NONE);
    window.harness.input_mut().events.extend([Event::Text(" two".into()), escape]);
    window.harness.run_steps(3);
    assert_eq!(window.source(), "-- one two");
    assert!(!window.harness.ctx.text_edit_focused());
}

#[test]
fn tab_indents_the_selected_lines_and_each_press_can_be_undone() {
    let indented = "  function onChain(game, link)\n    link.score = link.score + 1000\n  end\n";
    let mut window = Window::in_workshop(PLUS);
    window.type_source(PLUS);
    window.control(Key::A);
    window.press(&[Key::Tab]);
    assert_eq!(window.source(), indented);

    window.harness.key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    window.harness.run_steps(2);
    assert_eq!(window.source(), PLUS);

    window.control(Key::Z);
    assert_eq!(window.source(), indented);
    window.control(Key::Z);
    assert_eq!(window.source(), PLUS);
    window.control(Key::Y);
    assert_eq!(window.source(), indented);
}

#[test]
fn undo_never_brings_in_the_text_of_another_mod() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source(PLUS);
    window.click("Edit Double score");
    let source = window.source();
    window.harness.get_by_role_and_label(Role::MultilineTextInput, "Source").click();
    window.harness.run_steps(2);
    window.control(Key::Z);
    window.control(Key::Z);
    assert_ne!(source, PLUS);
    assert_eq!(window.source(), source);
}

#[test]
fn a_draft_that_could_not_be_written_is_written_once_the_disk_allows() {
    let mut window = Window::in_workshop(PLUS);
    window.write("drafts", "a file where the folder should be");
    window.type_source("-- mine");
    window.wait_for("Autosave failed");
    std::fs::remove_file(window.path("drafts")).unwrap();
    window.harness.run_steps(100);

    let mut window = window.reopened();
    window.click("Restore");
    assert_eq!(window.source(), "-- mine");
}

#[test]
fn an_unsaved_script_is_offered_back_after_a_crash_and_a_discarded_one_is_not() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source("-- mine");
    window.harness.run_steps(40);
    let mut window = window.reopened();
    window.wait_for("“plus.lua” had changes");
    window.click("Restore");
    assert_eq!(window.source(), "-- mine");
    assert_eq!(window.read("scripts/plus.lua"), PLUS);

    window.click("Close");
    window.click("Discard changes");
    assert!(!window.reopened().shows("Restore"));
}

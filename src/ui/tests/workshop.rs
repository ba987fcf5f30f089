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
    window.click("Change the score");
    window.play(&KNOCK_ON);
    window.wait_for_score(510);
    assert!(window.read("scripts/ochimono.d.lua").starts_with("---@meta"));
    window.click("Close");
    window.click("New mod");
    window.click("Change the score");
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
    assert!(window.shows("plus: onChain {chain = 2, colors = 1, erased = 4, broken = {}"));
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
    window.wait_for("More");
    window.wait_for_score(360);
}

#[test]
fn saving_a_bundled_mod_makes_a_copy_that_takes_its_place() {
    let mut window = Window::new();
    window.click("Modded");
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

#[test]
fn a_scoring_mod_is_written_with_completion_and_is_indented_as_it_is_typed() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source("onCh");
    assert!(window.shows("For each link, after its groups."));
    window.press(&[Key::Tab]);
    window.send(Event::Text("if link.".into()));
    window.click("erased");
    // A slow frame gets many keys at once.
    let text = |text: &str| Event::Text(text.into());
    let enter = || key_press(Key::Enter, Modifiers::NONE);
    let typed = [text(" > 3 then"), enter(), text("link.sco"), enter(), text(" = 7"), enter(), text("end")];
    window.harness.input_mut().events.extend(typed);
    window.harness.run_steps(6);
    let source = "function onChain(game, link)\n  if link.erased > 3 then\n    link.score = 7\n  end\nend";
    assert_eq!(window.source(), source);
    window.control(Key::S);
    window.wait_for_score(14);
}

#[test]
fn escape_closes_the_completions_before_it_leaves_the_text() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source("function act(game) game:");
    window.press(&[Key::ArrowDown, Key::Escape]);
    assert!(window.harness.ctx.text_edit_focused() && !window.shows("game:cells("));
    window.control(Key::Space);
    window.press(&[Key::ArrowDown, Key::Enter]);
    assert_eq!(window.source(), "function act(game) game:cells(");
    window.press(&[Key::Escape]);
    assert!(!window.harness.ctx.text_edit_focused());
}

#[test]
fn f1_explains_the_word_at_the_cursor_and_the_help_adds_a_hook() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source("function onErase(game, group) end");
    window.press(&[Key::Home, Key::F1]);
    window.click("onTurnEnd");
    assert!(window.shows("turn.points"));
    window.click("Add this hook");
    assert!(window.source().ends_with("end\n\nfunction onTurnEnd(game, turn)\n  \nend\n"));
    window.send(Event::Text("game:say".into()));
    window.press(&[Key::F1]);
    assert!(window.shows("game:say(text: any)"));
}

#[test]
fn text_is_replaced_one_place_at_a_time_or_everywhere_and_that_can_be_undone() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source("-- 落 a a a");
    window.control(Key::F);
    window.send(Event::Text("a".into()));
    window.press(&[Key::Enter]);
    assert!(window.shows("2 of 3"));
    window.type_into("Replace with", "aa");
    window.click("Replace");
    assert_eq!(window.source(), "-- 落 a aa a");
    window.click("Replace all");
    assert_eq!(window.source(), "-- 落 aa aaaa aa");
    window.click("Close the search");
    window.control(Key::Z);
    assert_eq!(window.source(), "-- 落 a aa a");
}

#[test]
fn the_menu_comments_out_what_was_selected_before_it_opened() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source("a = 1\nb = 2");
    window.control(Key::A);
    window.click("Text");
    window.click("Comment out or in Ctrl+/");
    assert_eq!(window.source(), "-- a = 1\n-- b = 2");
    window.control(Key::Slash);
    assert_eq!(window.source(), "a = 1\nb = 2");
}

#[test]
fn a_rename_names_the_levels_that_it_would_break_and_a_deleted_mod_leaves_the_game() {
    let mut window = Window::in_workshop(PLUS);
    window.write("levels/mine.toml", "title = 'My level'\nmods = ['plus']");
    window.click("File");
    window.click("Rename the mod");
    window.wait_for("My level");
    window.type_into("New name", "more");
    window.press(&[Key::Enter]);
    window.wait_for("more.lua");
    assert_eq!(window.read("scripts/plus.lua"), window.read("scripts/more.lua"));
    window.save_source(&PLUS.replace("1000", "1"));
    window.wait_for_score(362);

    window.click("File");
    window.click("Delete the mod");
    window.press(&[Key::Enter]);
    assert!(window.path("scripts/more.lua").exists());
    window.click("Delete it");
    window.wait_for_score(360);
    assert!(!window.shows("is missing") && !window.shows("Edit more"));
    assert_eq!(window.read("scripts/.trash/1/more.lua"), PLUS.replace("1000", "1"));
}

#[test]
fn a_mod_gets_a_second_file_is_exported_and_is_installed_by_a_drop_or_a_paste() {
    let mut window = Window::in_workshop(PLUS);
    window.click("File");
    window.click("Add a file");
    window.type_into("New name", "prize");
    window.press(&[Key::Enter]);
    window.save_source("return 5");
    window.click("init.lua");
    window.save_source(&PLUS.replace("1000", "require('prize')"));
    window.wait_for_score(370);
    window.click("File");
    window.click("Export as a zip");
    window.click("Save file");

    let mut friend = Window::new();
    friend.drop_file(&window.path("exports/plus.zip"));
    assert_eq!(friend.read("scripts/plus/prize.lua"), "return 5");
    window.write("scripts/plus/prize.lua", "return 6");
    friend.send(Event::Paste(window.path("scripts/plus").display().to_string()));
    friend.click("Replace mine");
    friend.solve_knock_on();
    friend.wait_for_score(372);
}

#[test]
fn one_press_saves_the_mod_and_compares_games_until_it_is_canceled() {
    let mut window = Window::in_workshop(PLUS);
    window.type_source("function onTurnEnd(_, turn) turn.score = 3 end");
    window.click("What does my mod do?");
    window.wait_for("onTurnEnd, 100.0 times");
    assert!(window.shows("+300"));
    window.click("tetromino");
    window.click("Cancel");
    assert!(!window.shows("Cancel"));
    window.press(&[Key::Escape]);

    window.type_source("\nfunction onChain() error('no') end");
    window.click("What does my mod do?");
    window.until("the failure", |window| window.shows("Seeds played: 0") && !window.shows("Cancel"));
    assert!(window.shows("plus.lua:2: no"));
}

#[test]
fn the_gallery_plays_each_mod_and_opens_its_script_by_pointer_and_by_keys() {
    let mut window = Window::new();
    window.click("Modded");
    window.wait_for("A frozen blob joins no group");
    window.click("Play Ice");
    window.wait_for("Thaw");
    window.click("Back");
    window.click("Read the script of Bombs");
    assert!(window.source().contains("name = \"Bombs\""));
    window.click("Close");
    window.wait_for("Read the script of Ice");
    window.press(&[Key::PageDown, Key::R]);
    window.wait_for("Close");
    assert!(!window.source().contains("name = \"Bombs\""));
}

//! Saving, opening and recovering the files of levels.

use egui::Key::{Enter, Escape, Num4};
use egui::{ViewportCommand, ViewportEvent, ViewportId};

use super::editing::editor;
use super::*;

/// A level with comments, odd spacing, an unknown key and CRLF, all of which a save must keep.
const MINE: &str = "# Keep me.\r\ntitle   = 'Mine'  # and me\r\nstars = 3\r\n\r\n[[board]]\r\ncells = [[0, 0, 0, 0, 0, 1]]\r\n";

fn editing_mine() -> Window {
    let mut window = Window::with(&[("levels/mine.toml", MINE)]);
    window.click("New level");
    window.click("Open");
    window.click("Mine My levels");
    window.wait_for("mine.toml");
    window
}

impl Window {
    /// What the window is told to do in the frame that the user asks to close it.
    fn ask_to_close(&mut self) -> Vec<ViewportCommand> {
        let viewport = self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        viewport.events.push(ViewportEvent::Close);
        self.harness.step();
        self.harness.output().viewport_output[&ViewportId::ROOT].commands.clone()
    }

    fn draft_count(&self) -> usize {
        crate::store::files::list(&self.path("drafts"), "toml", 1).len()
    }
}

#[test]
fn saving_keeps_the_authors_own_text() {
    let mut window = editing_mine();
    window.control(Key::S);
    window.wait_for("Saved");
    assert_eq!(window.read("levels/mine.toml"), MINE);

    window.paint(Num4, &[(1, 1)]);
    window.control(Key::S);
    let saved = window.read("levels/mine.toml");
    assert!(saved.starts_with("# Keep me.\r\ntitle   = 'Mine'  # and me\r\nstars = 3\r\n"), "{saved}");
    assert!(saved.contains("[4, 0, 0, 0, 0, 1]"), "{saved}");
}

#[test]
fn saving_asks_before_it_overwrites_another_programs_change() {
    let mut window = editing_mine();
    window.paint(Num4, &[(1, 1)]);
    window.write("levels/mine.toml", "title = 'Theirs'");
    window.control(Key::S);
    window.click("Save as another file");
    window.wait_for("mine.toml is already there");
    window.press(&[Enter]);
    window.type_into("File name", "../copy");
    window.press(&[Enter]);
    assert_eq!(window.read("levels/mine.toml"), "title = 'Theirs'");
    assert_eq!(window.saved_level("levels/copy.toml"), window.draft());
}

#[test]
fn a_save_that_fails_keeps_the_work_open() {
    let mut window = editor();
    window.paint(Num4, &[(1, 1)]);
    window.write("levels", "a file where the folder should be");
    window.press(&[Escape]);
    window.click("Save changes");
    window.click("Save file");
    window.wait_for("cannot save it");
    assert_eq!(window.drawing(0), "R.....");
}

#[test]
fn unsaved_work_is_offered_back_after_a_crash() {
    let mut window = editing_mine();
    window.paint(Num4, &[(1, 1), (2, 1)]);
    let work = window.draft();
    // Long enough for the autosave.
    window.harness.run_steps(40);

    let mut window = window.reopened();
    window.click("Ask me next time");
    let mut window = window.reopened();
    window.click("Restore");
    assert_eq!(window.draft(), work);
    window.control(Key::S);
    assert_eq!(window.saved_level("levels/mine.toml"), work);
    assert_eq!(window.draft_count(), 0);
}

#[test]
fn quitting_asks_about_unsaved_work_even_from_a_play_test() {
    let mut window = editor();
    assert!(!window.ask_to_close().contains(&ViewportCommand::CancelClose));
    window.paint(Num4, &[(1, 1)]);
    window.press(&[Key::F5]);
    window.until("a draft", |window| window.draft_count() == 1);
    assert!(window.ask_to_close().contains(&ViewportCommand::CancelClose));
    window.click("Cancel");
    assert_eq!(window.drawing(0), "R.....");

    window.ask_to_close();
    window.click("Discard changes");
    assert!(window.editor().is_none());
    assert_eq!(window.draft_count(), 0);
}

#[test]
fn a_dropped_file_asks_before_it_replaces_unsaved_work() {
    let mut window =
        Window::with(&[("elsewhere/a.py", "board = [[0, 0, 5, 5, 0, 0]]"), ("elsewhere/b.toml", MINE)]);
    window.drop_file(&window.path("elsewhere/a.py"));
    window.paint(Num4, &[(1, 1)]);
    window.drop_file(&window.path("elsewhere/b.toml"));
    assert_eq!(window.drawing(0), "R.YY..");
    window.click("Discard changes");
    assert_eq!(window.draft().title, "Mine");

    window.drop_file(&window.path("elsewhere/gone.toml"));
    window.wait_for("gone.toml: cannot read it");
}

#[test]
fn a_level_put_in_a_folder_that_did_not_exist_appears_in_the_list() {
    let mut window = Window::new();
    window.click("Create");
    window.write("levels/pack/late.toml", "title = 'Latecomer'");
    window.wait_for("Latecomer");
}

#[test]
fn an_open_level_is_reloaded_when_its_file_changes_but_asks_first_if_edited() {
    let mut window = editing_mine();
    window.write("levels/mine.toml", "title = 'Theirs'");
    window.wait_for("Reloaded");
    assert_eq!(window.draft().title, "Theirs");

    window.paint(Num4, &[(1, 1)]);
    window.write("levels/mine.toml", "title = 'Again'");
    window.click("Load it");
    assert_eq!(window.draft().name(), "Again");
    assert_eq!(window.drawing(0), "......");
    window.control(Key::Z);
    assert_eq!(window.drawing(0), "R.....");
}

#[test]
fn a_restored_draft_does_not_overwrite_a_change_made_since_the_crash() {
    let mut window = editing_mine();
    window.paint(Num4, &[(1, 1)]);
    window.until("a draft", |window| window.draft_count() == 1);
    window.write("levels/mine.toml", "title = 'Theirs'");
    let mut window = window.reopened();
    window.click("Restore");
    window.click("Keep editing");
    window.control(Key::S);
    window.wait_for("Overwrite it");
    assert_eq!(window.read("levels/mine.toml"), "title = 'Theirs'");
}

#[test]
fn a_drop_down_list_is_opened_chosen_from_and_closed_by_keys() {
    let mut window = editor();
    window.harness.get_by_role_and_label(egui::accesskit::Role::ComboBox, "Rules").focus();
    window.press(&[Enter, Key::ArrowDown, Enter]);
    assert_eq!(window.draft().rules, crate::rules::RuleSet::Tetromino);
    assert!(!window.harness.ctx.any_popup_open());
    for closer in [Key::Tab, Escape] {
        window.press(&[Enter]);
        assert!(window.harness.ctx.any_popup_open());
        window.press(&[closer]);
        assert!(!window.harness.ctx.any_popup_open());
        assert!(window.editor().is_some());
    }
}

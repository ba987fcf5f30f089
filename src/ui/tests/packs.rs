//! Making a pack, handing it over, and the editor's tools that go with it.

use super::*;

/// A level that one pair of this color wins, under the mod `greed`.
fn puzzle(title: &str, color: u8) -> String {
    format!(
        "title = '{title}'\nmods = ['greed']\ngoal = {{ kind = 'clear' }}\n\
         board = {{ queue = [[{color}, {color}]], cells = [[{color}, {color}, 0, 0, 0, 0]], solution = '3N' }}"
    )
}

/// On the screen of a pack of two levels, whose mod is among the author's scripts.
fn author() -> Window {
    let mut window = Window::with(&[
        ("levels/gift/a.toml", &puzzle("One", 1)),
        ("levels/gift/b.toml", &puzzle("Two", 2)),
        ("scripts/greed.lua", "function onChain(_, link) link.score = 777 end"),
    ]);
    window.click("Edit pack: gift");
    window
}

/// Wins one of the pack's levels, with the points that its mod pays.
fn solve(window: &mut Window, title: &str) {
    window.click(title);
    window.play(&[Key::Space]);
    window.wait_for("Solved!");
    window.wait_for("2,877");
    window.press(&[Key::Escape]);
}

#[test]
fn a_pack_is_exported_installed_solved_updated_and_removed() {
    let mut author = author();
    let mut friend = Window::new();
    author.click("Export");
    author.click("Save file");
    author.wait_for("Saved");
    friend.drop_file(&author.path("exports/gift.ochipack"));
    friend.click("Install");
    solve(&mut friend, "One");
    solve(&mut friend, "Two");
    friend.wait_for("2 of 2 solved");

    author.write("levels/gift/b.toml", &puzzle("Two", 3));
    author.click("Rename");
    author.harness.run_steps(3);
    author.type_into("New title", "First");
    author.click("Rename it");
    author.click("Export");
    author.click("Replace it");
    author.wait_until_gone("Saving");
    friend.drop_file(&author.path("exports/gift.ochipack"));
    friend.wait_for("Ticks that stay: 1");
    friend.click("Update");
    friend.wait_for("1 of 2 solved");

    friend.click("Edit First");
    assert_eq!(friend.editor().unwrap().place(), &Place::Nowhere);
    assert_eq!(friend.draft().scripts.len(), 1);
    friend.press(&[Key::Escape]);
    let remove_the_pack = [Key::P, Key::Enter];
    friend.press(&remove_the_pack);
    assert!(!friend.shows("First"));
    assert!(!friend.path("scripts/greed.lua").exists());
}

#[test]
fn an_export_waits_until_a_solution_that_no_longer_wins_is_mended() {
    let mut window = author();
    window.write("levels/gift/b.toml", &puzzle("Two", 2).replace("3N", "6N"));
    window.click("Export");
    window.wait_for("no longer wins");
    window.click("Mend");
    window.wait_for("Export the pack");
    assert_ne!(window.saved_level("levels/gift/b.toml").boards[0].solution, "6N");
}

#[test]
fn dragging_a_row_changes_the_order_in_which_the_editor_opens_levels() {
    let mut window = author();
    let grip_of = |row| window.harness.get_by_label(row).rect().left_center() + vec2(20.0, 0.0);
    let one = grip_of("1. One");
    let two = grip_of("2. Two");
    window.drag(PointerButton::Primary, &[two, one + vec2(0.0, 20.0), one]);
    window.wait_for("1. Two");
    window.press(&[Key::E, Key::PageDown]);
    assert_eq!(window.draft().title, "One");
    window.paint(Key::Num4, &[(6, 1)]);
    window.click("Previous level");
    window.click("Discard changes");
    assert_eq!(window.draft().title, "Two");
}

#[test]
fn a_new_pack_is_filled_from_links_and_from_the_generator() {
    let mut window = Window::new();
    window.press(&[Key::Num7]);
    window.click("New pack");
    window.click("Make it");
    window.click("Generated puzzles");
    window.click("Generate and add");
    window.wait_for("5. Level 5");
    window.click("Close");
    window.send(Event::Paste("https://www.puyop.com/s/9a_0c\nhttps://example.org/".into()));
    window.wait_for("Added 1 level, and left out 1");
    window.type_into("Title", "For you");
    window.click("Back");
    window.wait_for("Pack: For you");
}

#[test]
fn a_title_is_saved_while_it_is_still_being_typed() {
    let mut window = author();
    window.type_into("Title", "For you");
    window.harness.run_steps(12);
    assert!(window.harness.ctx.text_edit_focused());
    assert!(window.read("levels/gift/pack.toml").contains("For you"));
}

#[test]
fn a_title_that_cannot_be_saved_is_kept_until_the_disk_allows_it() {
    let mut window = author();
    window.write("levels/gift/pack.toml/blocker", "a folder where the file should be");
    window.type_into("Title", "For you");
    window.wait_for("These texts are not saved yet");
    window.click("Back");
    window.click("Keep editing");

    std::fs::remove_dir_all(window.path("levels/gift/pack.toml")).unwrap();
    window.until("the save", |window| window.path("levels/gift/pack.toml").is_file());
    assert!(window.read("levels/gift/pack.toml").contains("For you"));
}

#[test]
fn the_error_for_a_damaged_pack_names_its_file() {
    let mut window = Window::with(&[("bad.ochipack", "PK")]);
    window.drop_file(&window.path("bad.ochipack"));
    window.wait_for("bad.ochipack: this is not a pack");
    window.wait_for("New level");
}

#[test]
fn a_selection_is_dragged_copied_and_pasted_in_the_next_level() {
    let mut window = author();
    window.press(&[Key::E]);
    window.click("Select");
    window.drag(PointerButton::Primary, &[window.square(2, 1), window.square(1, 1)]);
    window.drag(PointerButton::Primary, &[window.square(2, 1), window.square(4, 1), window.square(6, 2)]);
    assert_eq!(window.drawing(0), "....GG ......");
    let copied = window.copied_by("Copy");
    window.control(Key::Z);
    window.press(&[Key::PageDown]);
    window.send(Event::Paste(copied));
    window.press(&[Key::ArrowRight, Key::Num4, Key::P]);
    assert_eq!(window.drawing(0), ".RR... BB....");
}

#[test]
fn the_search_hides_mods_without_its_words() {
    let mut window = Window::new();
    window.press(&[Key::N]);
    window.type_into("Search the mods", "BOMB");
    assert!(window.shows("Edit Bombs"));
    assert!(!window.shows("Edit Ice"));
}

#[test]
fn the_save_dialog_starts_in_the_folder_of_the_last_save() {
    let mut window = Window::new();
    window.press(&[Key::N]);
    window.click("Save");
    window.type_into("File name", "one");
    window.type_into("Folder", &window.path("elsewhere").display().to_string());
    window.click("Save file");

    window.click("New");
    window.click("Save");
    window.type_into("File name", "two");
    window.click("Save file");
    assert!(window.path("elsewhere/two.toml").exists());
}

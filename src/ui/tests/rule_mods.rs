//! Mods that declare cells, pieces and goals.

use super::*;

const STARS: &str = "mod = {
  cells = { star = { joins = 'red', falls = false } },
  pieces = { bar = { shape = { '###' } } },
  goals = { dark = { label = 'Put out the stars', test = function(game) return #game:cells('star') == 0 end } },
}";

const LEVEL: &str = "mods = ['stars']
legend = { 12 = 'stars.star' }
goal = [{ kind = 'stars.dark' }]
board = [{ queue = [{ piece = 'stars.bar', cells = [4, 4, 4] }], cells = [[12, 0, 0, 0, 0, 0]] }]";

#[test]
fn what_a_mod_declares_can_be_painted_solved_saved_and_played() {
    let mut window = Window::with(&[("scripts/stars.lua", STARS)]);
    window.click("New level");
    window.click("stars");
    window.click("Brush: star");
    window.paint(Key::Num9, &[(6, 2)]);
    window.choose("Goal 1", "Dark");
    window.wait_for("Put out the stars");
    window.wait_for("Unsolvable");
    window.press(&[Key::Num4]);
    window.click("Add bar");
    window.wait_for(" solutions");
    window.click("Save");
    window.click("Save file");
    let saved = window.read("levels/untitled.toml");
    for part in [
        "[legend]\n10 = \"stars.star\"",
        "kind = \"stars.dark\"",
        "{ piece = \"stars.bar\", cells = [4, 4, 4] }",
    ] {
        assert!(saved.contains(part), "{saved}");
    }
    window.press(&[Key::F5]);
    window.play(&[Key::Space]);
    window.play(&[Key::ArrowRight, Key::ArrowRight, Key::X, Key::ArrowRight, Key::Space]);
    window.wait_for("Solved!");
}

#[test]
fn a_level_whose_mod_is_missing_keeps_its_parts_through_an_edit() {
    let mut window = Window::with(&[("levels/a.toml", LEVEL)]);
    let before = window.saved_level("levels/a.toml");
    window.drop_file(&window.path("levels/a.toml"));
    window.wait_for("stars is missing");
    let mirror_twice = [Key::M, Key::M];
    window.press(&mirror_twice);
    window.type_into("Title", "Kept");
    window.control(Key::S);
    assert_eq!(*window.saved_level("levels/a.toml"), Level { title: "Kept".into(), ..Level::clone(&before) });
}

#[test]
fn an_exported_level_runs_its_own_mod_and_keeps_the_players_mod_of_that_name() {
    let mut author = Window::with(&[("scripts/stars.lua", STARS), ("levels/a.toml", LEVEL)]);
    author.click("New level");
    author.drop_file(&author.path("levels/a.toml"));
    author.click("Share");
    author.click("Export with mods");
    author.click("Save file");

    let mut player = Window::with(&[("scripts/stars.lua", "-- mine")]);
    player.drop_file(&author.path("exports/a-with-mods.toml"));
    player.play(&[Key::Space]);
    player.wait_for("Solved!");
    player.click("Edit stars");
    player.click("Save");
    player.click("Keep editing");
    assert_eq!(player.read("scripts/stars.lua"), "-- mine");
}

#[test]
fn a_dropped_mod_is_ticked_and_asks_before_it_replaces_another() {
    let bonus = |points| format!("function onStart(_, start) start.score = {points} end");
    let mut window = Window::with(&[("in/bonus.lua", &bonus(5))]);
    window.click("Knock-on");
    window.drop_file(&window.path("in/bonus.lua"));
    window.wait_for_score(5);
    window.write("in/bonus.lua", &bonus(70));
    window.drop_file(&window.path("in/bonus.lua"));
    window.click("Keep both");
    window.wait_for_score(70);
    assert_eq!(window.read("scripts/bonus.lua"), bonus(5));
    assert_eq!(window.read("scripts/bonus-2.lua"), bonus(70));
}

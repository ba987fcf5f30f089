//! `ochimono render`, with no display, and its pictures as levels.

#![cfg(feature = "gui")]

mod common;

use common::{Desk, ROOT};

const LEVEL: &str =
    "mods = ['own']\n[[goal]]\nkind = 'clear'\n[[board]]\nqueue = [[4, 4]]\ncells = [[4, 4, 0, 0, 0, 0]]";

#[test]
fn a_picture_plays_where_its_mod_has_never_been() {
    let desk =
        Desk::with(&[("a/a.toml", LEVEL), ("a/own.lua", "function onChain(_, link) link.score = 777 end")]);
    desk.text(&["render", "a/a.toml", "-o", "friend/A.PNG"]);
    let played = |file| desk.json(&["run", file, "--moves", "1N"]);
    assert_eq!(played("friend/A.PNG"), played("a/a.toml"));
    assert!(desk.text(&["convert", "friend/A.PNG"]).contains("777"));
}

#[test]
fn part_of_a_replay_is_a_gif_which_carries_no_level() {
    let (desk, replay) =
        (Desk::with(&[]), format!("{ROOT}/tests/data/release-0.1.0/replays/versus-mixed.replay"));
    desk.text(&["render", &replay, "--from", "5", "--to", "5.2", "-o", "a.gif"]);
    desk.refuses(&["run", "a.gif"], &["a.gif", "carries no level"]);
    desk.refuses(&["render", &replay, "--round", "0", "-o", "a.gif"], &["--round 0", "1 round"]);
}

#[test]
fn what_cannot_be_drawn_is_refused_and_writes_nothing() {
    let desk = Desk::with(&[]);
    desk.refuses(&["render", "basics/03-knock-on", "-o", "a.jpg"], &[".png, .gif or .html"]);
    desk.refuses(&["render", "basics/03-knock-on", "--moves", "1W", "-o", "a.png"], &["move 1"]);
    desk.refuses(&["render", "endless/tsu", "-o", "a.gif"], &["--moves"]);
    assert!(["a.jpg", "a.png", "a.gif"].iter().all(|name| !desk.path(name).exists()));
}

#[test]
fn a_sheet_follows_its_pack_and_finds_an_answer_that_is_not_recorded() {
    let info = "title = 'Fish & <chips>'\norder = ['b']";
    let desk = Desk::with(&[("g/pack.toml", info), ("g/a.toml", ""), ("g/b.toml", LEVEL), ("g/own.lua", "")]);
    desk.text(&["render", "g", "-o", "g.html"]);
    let page = std::fs::read_to_string(desk.path("g.html")).unwrap();
    let (puzzles, answers) = page.split_once("<h2").unwrap();
    assert!(puzzles.contains("<h1>Fish &amp; &lt;chips&gt;</h1>") && puzzles.contains("<h3>2. a</h3>"));
    assert!(answers.contains("<h3>1. b</h3><p>") && answers.contains("<img") && !answers.contains("2. a"));
}

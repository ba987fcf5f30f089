//! `match` and `replay`, through the built program.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod common;

use common::Desk;

const SAMPLE: &str = include_str!("data/replay-1.replay");

#[test]
fn a_solo_game_is_what_run_makes_of_its_line() {
    let desk = Desk::with(&[("empty.toml", "mode = 'versus'")]);
    let game = &desk.json(&["match", "--rules", "tsu", "--cpu", "3", "--seed", "a"])["games"][0];
    let board = &game["boards"][0];
    assert!(game["winner"].is_null() && board["best_chain"].as_u64().unwrap() >= 5);
    let (line, seed) = (board["line"].as_str().unwrap(), game["seed"].as_str().unwrap());
    let run = &desk.json(&["run", "empty.toml", "--moves", line, "--seed", seed])["boards"][0];
    assert_eq!(
        (&run["score"], run["turns"].as_array().unwrap().len() - 1),
        (&board["score"], board["moves"].as_u64().unwrap() as usize)
    );
}

#[test]
fn matches_do_not_depend_on_the_threads_and_their_records_play_again() {
    let desk = Desk::with(&[]);
    let args = ["match", "--rules", "tsu", "--cpu", "1,3", "--games", "3", "--seed", "a", "--mod", "payback"];
    let report = desk.json(&[&args[..], &["--threads", "1", "--record", "out"]].concat());
    assert_eq!(desk.json(&[&args[..], &["--threads", "3"]].concat()), report);
    assert!(report["games"].as_array().unwrap().iter().all(|game| game["winner"] == 1));
    assert!(desk.text(&["replay", "out/game-002.replay"]).ends_with("it plays as recorded\n"));
}

#[test]
fn a_first_to_match_is_one_game_and_one_replay_that_can_be_reviewed() {
    let desk = Desk::with(&[]);
    let report = desk.json(&["match", "--cpu", "1,3", "--first-to", "2", "--seed", "a", "--record", "out"]);
    assert_eq!((&report["games"][0]["wins"], &report["games"][0]["winner"]), (&[0, 2][..].into(), &1.into()));
    assert!(desk.text(&["replay", "out/game-001.replay"]).contains("Round 2"));
    let review = desk.json(&["review", "out/game-001.replay"]);
    let moves = review["moves"].as_array().unwrap();
    assert!(moves.iter().all(|judged| (judged["played"] == judged["best"]) == judged["mistake"].is_null()));
    assert!(review["complete"] == true && !review["moments"].as_array().unwrap().is_empty());
    desk.refuses(&["match", "--cpu", "1", "--first-to", "2"], &["--first-to"]);
    desk.refuses(&["review", "out/game-001.replay", "--board", "3"], &["--board 3"]);
}

#[test]
fn a_replay_of_format_1_plays_however_it_was_saved_and_a_changed_one_does_not() {
    let desk = Desk::with(&[(
        "a.replay",
        &format!("\u{FEFF}{}", SAMPLE.replace("\r\n", "\n").replace('\n', "\r\n")),
    )]);
    assert!(desk.text(&["replay", "a.replay"]).ends_with("it plays as recorded\n"));
    desk.write("a.replay", SAMPLE.replacen("\nscore = ", "\nscore = 1", 1).as_bytes());
    let outcome = desk.call(&["replay", "a.replay"]);
    assert!(outcome.status == 1 && outcome.err.contains("round 1: board 1 ends"), "{outcome:?}");
    desk.write("a.replay", SAMPLE.replacen("format = 1", "format = 99", 1).as_bytes());
    desk.refuses(&["replay", "a.replay"], &["newer version"]);
    desk.refuses(&["replay", "endless/tsu"], &["not a replay"]);
}

#[test]
fn a_bad_match_or_versus_level_is_refused_by_name() {
    let desk = Desk::with(&[
        ("a.toml", "mode = 'versus'\ncpu = [0, 9]"),
        ("b.toml", "\nmode = 'versus'\nboard = [{}, {}, {}]"),
    ]);
    desk.refuses(&["match", "--rules", "tsu", "--cpu", "5"], &["--cpu"]);
    desk.refuses(&["match", "--rules", "tsu,tsu", "--cpu", "1"], &["rule sets"]);
    desk.refuses(&["run", "a.toml"], &["a.toml:2", "from 0 to 4"]);
    desk.refuses(&["run", "b.toml"], &["b.toml:2", "one or two boards"]);
}

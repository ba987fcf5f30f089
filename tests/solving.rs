//! `solve`, `generate` and share links, through the built program.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod common;

use common::Desk;
use serde_json::{Value, json};

/// Ten pairs on an empty board, which no search finishes.
const ENDLESS_SEARCH: &str = "https://ishikawapuyo.net/simu/pn.html?_c1q1E1A1c1o1C1g1i1u1__v03";

#[test]
fn the_reference_puzzles_get_their_solutions() {
    let desk = Desk::with(&[]);
    let cases =
        include_str!("data/puzzles.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    for case in cases.filter(|case| case["heavy"].is_null()) {
        let answer = desk.json(&["solve", case["url"].as_str().unwrap()]);
        assert_eq!((&answer["count"], &answer["complete"]), (&case["count"], &json!(true)), "{case}");
        if let Some(wanted) = case["solutions"].as_array() {
            let mut listed = answer["solutions"].as_array().unwrap().clone();
            listed.sort_by_key(|line| line.as_str().unwrap().to_owned());
            assert_eq!(&listed, wanted);
        }
    }
}

#[test]
fn a_search_that_is_stopped_reports_what_it_knows() {
    let desk = Desk::with(&[]);
    let first = desk.json(&["solve", "basics/01-first-pop", "--stop-after", "1"]);
    assert_eq!(
        (&first["verdict"], &first["count"], &first["complete"]),
        (&json!("solvable"), &json!(1), &json!(false))
    );
    let late = desk.call(&["solve", ENDLESS_SEARCH, "--timeout", "0.1", "--json"]);
    assert!(
        late.status == 0 && late.out.contains(r#""complete":false"#) && late.err.contains("out of time"),
        "{late:?}"
    );
}

#[test]
fn what_cannot_be_searched_is_bad_input() {
    let desk = Desk::with(&[("random.toml", "mode = 'endless'\n[[goal]]\nkind = 'clear'")]);
    desk.refuses(&["solve", "endless/tsu"], &["no goal"]);
    desk.refuses(&["solve", "random.toml"], &["random.toml", "at random"]);
    desk.refuses(&["solve", "basics/01-first-pop", "--threads", "0"], &["--threads"]);
    desk.refuses(&["solve", "https://ishikawapuyo.net/simu/pn.html?1_o__u03"], &["steps"]);
}

#[test]
fn generated_levels_pass_check_and_replace_no_file() {
    let desk = Desk::with(&[
        ("out/score-001.toml", "title = 'Mine'"),
        ("half.lua", "function onChain(_, link) link.score = link.score // 2 end"),
    ]);
    let args = [
        "generate",
        "--goal",
        "score=500+",
        "--pieces",
        "1",
        "--count",
        "2",
        "--seed",
        "a",
        "--mod",
        "half.lua",
        "--timeout",
        "600",
        "-o",
        "out",
    ];
    let made = desk.text(&args);
    assert_eq!(made.replace('\\', "/"), "out/score-002.toml\nout/score-003.toml\n");
    assert_eq!((desk.text(&args), desk.read("out/score-001.toml")), (made, "title = 'Mine'".into()));
    assert!(desk.text(&["check", "out/score-003.toml"]).contains("its solution wins"));
    assert_eq!(desk.json(&["solve", "out/score-002.toml"])["verdict"], "unique");
    desk.refuses(&["generate", "--goal", "chain=30", "-o", "none"], &["120 cells"]);
    desk.refuses(&["generate", "--goal", "chian=3", "-o", "none"], &["did you mean `chain`"]);
    assert!(!desk.path("none").exists());
}

#[test]
fn a_level_goes_to_a_link_and_back() {
    let desk = Desk::with(&[]);
    let outcome = desk.call(&["convert", "stairs/01-stairs", "--to", "pon2"]);
    assert!(outcome.err.contains("left out of the link: title"), "{outcome:?}");
    desk.write("link.txt", format!("\u{FEFF}{}\r\n", outcome.out).as_bytes());
    assert_eq!(desk.json(&["solve", "link.txt"]), desk.json(&["solve", "stairs/01-stairs"]));
    desk.refuses(
        &["convert", "stairs/01-stairs", "--to", "nexus"],
        &["chain goal", "a queue", "--cells-only"],
    );
    assert!(
        desk.text(&["convert", "stairs/01-stairs", "--to", "nexus", "--cells-only"])
            .starts_with("https://puyonexus.com/")
    );
    desk.refuses(&["convert", "demo/twin-chains", "--to", "puyop"], &["--board"]);
}

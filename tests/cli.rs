//! The headless commands, as a shell script would use them.

mod common;

use common::{Desk, Outcome, ROOT};
use serde_json::json;

const STAIRS: &str = r#"title = "First stairs"
rules = "tsu"

[[goal]]
kind = "chain"
at_least = 2

[[board]]
queue = [[4, 4]]
solution = "1N"
cells = [
  [0, 2, 0, 0, 0, 0],
  [0, 4, 2, 0, 0, 0],
  [0, 4, 2, 2, 0, 0],
]
"#;

fn desk() -> Desk {
    Desk::with(&[("stairs.toml", STAIRS)])
}

#[test]
fn run_prints_each_turn_as_json() {
    let mut run = desk().json(&["run", "stairs.toml", "--moves", "1N"]);
    assert_eq!(run["boards"][0]["cells"].take(), json!(vec![[0; 6]; 13]));
    let links = json!([{"erased": 4, "score": 40}, {"erased": 4, "score": 320}]);
    let turns = json!([
        {"move": null, "score": 0, "all_clear": false, "links": []},
        {"move": "1N", "score": 2460, "all_clear": true, "links": links},
    ]);
    let board = json!({"status": "won", "score": 2460, "cells": null, "turns": turns});
    assert_eq!(run, json!({"format": 1, "seed": "", "boards": [board]}));
}

#[test]
fn a_level_can_come_from_standard_input() {
    let desk = desk();
    let mut command = desk.command(&["run", "-", "--moves", "1N"]);
    let output = command.stdin(std::fs::File::open(desk.path("stairs.toml")).unwrap()).output().unwrap();
    assert!(Outcome::of(output).out.contains("Score: 2,460 (won)"));
}

#[test]
fn the_demonstration_boards_each_make_five_links_for_10460() {
    let run = desk().json(&["run", "demo/twin-chains"]);
    for board in [&run["boards"][0], &run["boards"][1]] {
        assert_eq!(board["score"], 10_460);
        assert_eq!(board["turns"][0]["links"].as_array().unwrap().len(), 5);
    }
}

#[test]
fn mods_are_found_by_path_and_by_name_and_run_in_order() {
    let desk = desk();
    desk.write("home/scripts/plus.lua", b"function onChain(_, link) link.score = link.score + 1 end");
    let score = |first, second| {
        let run = desk.json(&["run", "stairs.toml", "--moves", "1N", "--mod", first, "--mod", second]);
        run["boards"][0]["score"].clone()
    };
    assert_eq!(score("double-score", "plus"), 2100 + 2 * 360 + 2);
    assert_eq!(score("home/scripts/plus.lua", "double-score"), 2100 + 2 * 362);
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let desk = desk();
    let typed = format!("\u{FEFF}\n{}", STAIRS.replace("\"tsu\"", "\" Tsu\"").replace("1N", "1n"));
    let windows = typed.replace('\n', " \r\n");
    desk.write("windows.toml", windows.as_bytes());
    desk.write("wide.toml", &windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let run = |file| desk.text(&["run", file, "--moves", "1N"]);
    assert_eq!(run("windows.toml"), run("stairs.toml"));
    assert_eq!(run("wide.toml"), run("stairs.toml"));
    assert_eq!(desk.text(&["convert", "windows.toml"]), windows);
}

#[test]
fn bad_input_names_its_file_line_and_cause() {
    let desk = desk();
    for (from, to, words) in [
        ("[0, 4, 2, 0, 0, 0]", "[0, 4, 2]", ["bad.toml:13:", "row 2 has 3 cells"]),
        ("[0, 4, 2, 2, 0, 0]", "[0, 4, 2, 9, 0, 0]", ["bad.toml:14:", "unknown cell number 9"]),
        ("rules = \"tsu\"", "mods = [\"doubel-score\"]", ["bad.toml:2:", "`double-score`"]),
        ("rules = \"tsu\"", "mods = [\"../up\"]", ["bad.toml:2:", "not a mod's name"]),
        ("rules = \"tsu\"", "format = 99", ["bad.toml:2:", "newer version"]),
    ] {
        desk.write("bad.toml", STAIRS.replace(from, to).as_bytes());
        desk.refuses(&["run", "bad.toml"], &words);
    }
    desk.refuses(&["run", "stairs.toml", "--moves", "6E"], &["move 1", "outside the board"]);
    desk.refuses(&["run", "knock-on"], &["`basics/03-knock-on`"]);
}

#[test]
fn a_misspelt_key_or_hook_only_warns() {
    let desk = Desk::with(&[("a.toml", "titel = 'x'"), ("a.lua", "\nfunction onchain() end")]);
    let outcome = desk.call(&["run", "a.toml", "--mod", "a.lua"]);
    assert_eq!(outcome.status, 0);
    for words in ["a.toml:1:", "`title`", "a.lua:2:", "`onChain`"] {
        assert!(outcome.err.contains(words), "{}", outcome.err);
    }
}

#[test]
fn a_mod_that_is_stuck_in_a_library_call_is_left_behind() {
    let desk = desk();
    desk.write("slow.lua", b"function onChain()\n  string.find(('a'):rep(60), ('.-'):rep(30) .. 'b')\nend");
    desk.refuses(&["run", "stairs.toml", "--moves", "1N", "--mod", "slow.lua"], &["slow.lua:2:", "too long"]);
}

#[test]
fn check_tells_a_fault_from_a_missing_file() {
    let desk = desk();
    desk.write("wrong.toml", STAIRS.replace("1N", "6N").as_bytes());
    assert!(desk.text(&["check", "stairs.toml"]).contains("its solution wins"));
    let outcome = desk.call(&["check", "."]);
    assert_eq!(outcome.status, 1);
    assert!(outcome.err.contains("wrong.toml:10: the solution does not win"), "{outcome:?}");
    assert_eq!(desk.call(&["check", "absent.toml"]).status, 2);
    desk.write("empty.toml", b"");
    assert!(desk.call(&["check", "empty.toml"]).err.contains("the file is empty"));
}

#[test]
fn every_bundled_level_and_mod_passes_check_with_no_warning() {
    let outcome = desk().call(&["check", &format!("{ROOT}/levels"), &format!("{ROOT}/scripts")]);
    assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
    let lines_with = |part: &str| outcome.out.lines().filter(|line| line.contains(part)).collect::<Vec<_>>();
    let is_puzzle = |line: &&str| {
        let file = std::fs::read_to_string(line.split_once(": ok").unwrap().0).unwrap();
        let level: toml::Table = file.parse().unwrap();
        level.contains_key("goal") && level.get("mode").is_none_or(|mode| mode.as_str() == Some("puzzle"))
    };
    let puzzles: Vec<_> = lines_with(".toml:").into_iter().filter(is_puzzle).collect();
    assert!(puzzles.len() >= 100 && puzzles.iter().all(|line| line.ends_with("its solution wins")));
    assert!(lines_with(".lua:").iter().all(|line| line.ends_with("passed")), "{}", outcome.out);
    for name in ["bombs", "ice", "viruses", "columns", "rising-floor", "fever", "cascade", "pentominoes"] {
        let pack = lines_with(&format!("{0}{name}{0}0", std::path::MAIN_SEPARATOR));
        assert!(pack.len() >= 3 && pack.iter().all(|line| line.ends_with("its solution wins")), "{name}");
        assert!(std::fs::read_to_string(format!("{ROOT}/scripts/{name}.lua")).unwrap().lines().count() < 100);
    }
}

#[test]
fn a_board_survives_a_trip_through_each_language() {
    let desk = desk();
    let cells = |file| desk.json(&["run", file])["boards"][0]["cells"].clone();
    for language in ["csharp", "javascript", "c", "python"] {
        desk.text(&["convert", "stairs.toml", "--to", "array", "--language", language, "-o", "board.txt"]);
        desk.text(&["convert", "board.txt", "--rules", "tsu", "-o", "back.toml"]);
        assert_eq!(cells("back.toml"), cells("stairs.toml"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_window_commands_point_to_the_headless_ones() {
    for args in [&[][..], &["play", "endless/tsu"], &["edit"]] {
        desk().refuses(args, &["window", "`ochimono run`"]);
        assert_eq!(desk().call(args).err.lines().count(), 1);
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let script = desk().text(&["completions", "bash"]);
    assert!(["replay", "--stop-after", "--cpu"].iter().all(|word| script.contains(word)));
}

#[test]
fn a_mod_that_is_a_folder_is_checked_whole_however_it_is_named() {
    let desk = Desk::with(&[]);
    desk.write("mods/kit/init.lua", b"require('part')");
    desk.write("mods/kit/part.lua", b"require('other')");
    desk.write("mods/kit/other.lua", b"return 1");
    for path in ["mods", "mods/kit", "mods/kit/init.lua"] {
        assert!(desk.call(&["check", path]).out.ends_with("1 file checked, 0 with faults\n"), "{path}");
    }
}

//! The files that the command line is given, and those that it writes.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod common;

use common::Desk;

const PLUS_ONE: &str = "function onChain(_, link) link.score = link.score + 1 end";

fn score(desk: &Desk, level: &str, mods: &[&str]) -> i64 {
    let mut args = vec!["run", level, "--moves", "1N"];
    args.extend(mods.iter().flat_map(|name| ["--mod", name]));
    desk.json(&args)["boards"][0]["score"].as_i64().unwrap()
}

#[test]
fn a_mod_that_is_named_twice_runs_once() {
    let plus_five = PLUS_ONE.replace('1', "5");
    let desk = Desk::with(&[("home/scripts/plus.lua", PLUS_ONE), ("a/plus.lua", &plus_five)]);
    let level = desk.text(&["convert", "basics/03-knock-on"]).replace("rules =", "mods = ['plus']\nrules =");
    desk.write("own.toml", level.as_bytes());
    assert_eq!(score(&desk, "basics/03-knock-on", &["plus", "home/scripts/plus.lua", "PLUS"]), 362);
    assert_eq!(score(&desk, "own.toml", &["home/scripts/plus.lua"]), 362);
    assert_eq!(score(&desk, "own.toml", &["a/plus.lua"]), 370);
    // Two files are two mods, though no record can hold both.
    let both = ["a/plus.lua", "home/scripts/plus.lua"];
    assert_eq!(score(&desk, "basics/03-knock-on", &both), 372);
    desk.refuses(
        &["match", "--cpu", "1,1", "--mod", both[0], "--mod", both[1], "--record", "r"],
        &["same name"],
    );
}

#[test]
fn a_mod_that_no_record_could_name_is_refused_before_one_is_written() {
    for name in ["..x.lua", "a.lua.lua", "A\\b.lua"].into_iter().take(if cfg!(windows) { 2 } else { 3 }) {
        let desk = Desk::with(&[(name, PLUS_ONE)]);
        desk.refuses(&["match", "--cpu", "1,1", "--mod", name, "--record", "out"], &[name, "rename"]);
        desk.refuses(&["generate", "--goal", "chain=2", "--mod", name, "-o", "out"], &[name, "rename"]);
        assert!(!desk.path("out").exists() && desk.call(&["check", name]).err.contains("rename"));
        assert_eq!(score(&desk, "basics/03-knock-on", &[name]), 362);
    }
}

#[test]
fn a_replay_of_over_a_mebibyte_plays_again() {
    let large = format!("-- {}\n", "x".repeat(700_000));
    let desk = Desk::with(&[("a.lua", &large), ("b.lua", &large)]);
    desk.write("short.toml", b"[settings]\ntime_limit = 2");
    let mods = ["--mod", "a.lua", "--mod", "b.lua"];
    desk.text(&[&["match", "--level", "short.toml", "--cpu", "1,1", "--record", "r"], &mods[..]].concat());
    assert!(desk.read("r/game-001.replay").len() > 1 << 20);
    assert!(desk.text(&["replay", "r/game-001.replay"]).contains("as recorded"));
}

#[test]
fn check_calls_every_hook_and_goal_of_a_mod() {
    let hooks = [
        "onStart",
        "onLock",
        "onErase",
        "onChain",
        "onZenkeshi",
        "onGarbage",
        "onTurnEnd",
        "onEnd",
        "beforeGame",
        "nextPiece",
        "findErase",
        "settle",
        "attack",
        "afterTurn",
    ];
    let mods = hooks.iter().map(|hook| format!("function {hook}() return {{}} + 1 end"));
    let others = [
        "mod = { goals = { a = { test = function() return {} + 1 end } } }",
        "mod = { rules = 'tsu' } function onChain(_, link) if link.chain == 2 then return {} + 1 end end",
        "function nextPiece(_, piece) if piece.random then return {} + 1 end end",
    ];
    for source in mods.chain(others.map(String::from)) {
        let outcome = Desk::with(&[("m.lua", &source)]).call(&["check", "m.lua"]);
        assert!(outcome.status == 1 && outcome.err.contains("m.lua:1: attempt to"), "{source}: {outcome:?}");
    }
}

#[test]
fn a_mod_that_fails_under_one_family_alone_is_told_to_name_its_rules() {
    let desk = Desk::with(&[("m.lua", "function onChain(_, link) link.score = 5 * link.lines end")]);
    let outcome = desk.call(&["check", "m.lua"]);
    assert!(
        outcome.status == 0 && outcome.err.contains("`tsu` rules); if it is not for those"),
        "{outcome:?}"
    );
}

#[test]
fn convert_writes_what_the_output_is_named_or_nothing() {
    let desk = Desk::with(&[]);
    for name in ["x.png", "x.JSON", "x.replay"] {
        desk.refuses(&["convert", "basics/03-knock-on", "-o", name], &["cannot write"]);
        assert!(!desk.path(name).exists());
    }
    desk.refuses(&["convert", "basics/03-knock-on", "--to", "array", "-o", "x.toml"], &["not TOML"]);
    for (name, flags) in [("x.py", &["--to", "array", "--language", "python"][..]), ("tmp.Xy12", &[])] {
        desk.text(&["convert", "basics/03-knock-on", "-o", name]);
        assert_eq!(desk.read(name), desk.text(&[&["convert", "basics/03-knock-on"], flags].concat()));
    }
}

#[test]
fn no_command_replaces_its_input_or_a_file_of_another_kind() {
    let level = "goal = { kind = 'clear' }\n[[board]]\nqueue = [[4, 4]]\ncells = [[4, 4, 0, 0, 0, 0]]\n";
    let files = [
        ("gift/one.toml", level),
        ("gift/pack.toml", "title = 'Gift'"),
        ("game.py", "board = [[1, 2, 0, 0, 0, 0], [1, 2, 3, 0, 0, 0]]\nprint(board)\n"),
        ("Cargo.toml", "[package]\nname = 'a'\n"),
        ("notes.txt", "my notes"),
    ];
    let desk = Desk::with(&files);
    desk.refuses(&["convert", "game.py", "-o", "./game.py"], &["own input"]);
    desk.refuses(&["convert", "gift/one.toml", "-o", "gift/../gift/one.toml"], &["own input"]);
    for (name, text) in files {
        desk.refuses(&["pack", "gift", "-o", name], &[name, "not a pack"]);
        desk.refuses(&["generate", "--goal", "chain=2", "-o", name], &[name, "folder"]);
        desk.refuses(&["convert", "basics/03-knock-on", "--to", "puyop", "-o", name], &[name, "exists"]);
        if text != level {
            desk.refuses(&["convert", "basics/03-knock-on", "-o", name], &[name, "exists"]);
        }
        assert_eq!(desk.read(name), text);
    }
}

#[test]
fn a_command_replaces_what_it_wrote_before() {
    let desk = Desk::with(&[("gift/one.toml", "title = 'One'"), ("empty.toml", "")]);
    for _ in 0..2 {
        for name in ["a.toml", "empty.toml", "a.py", "a.cs", "a.js", "a.c"] {
            desk.text(&["convert", "basics/03-knock-on", "-o", name]);
        }
        desk.text(&["convert", "basics/03-knock-on", "--to", "puyop", "--cells-only", "-o", "a.txt"]);
        desk.text(&["pack", "gift", "-o", "a.zip"]);
    }
}

#[test]
fn a_dash_is_standard_output_and_never_a_name() {
    let desk = Desk::with(&[("gift/one.toml", "title = 'One'")]);
    assert_eq!(desk.text(&["convert", "gift/one.toml", "-o", "-"]), desk.text(&["convert", "gift/one.toml"]));
    desk.text(&["pack", "gift"]);
    let piped = desk.command(&["pack", "gift", "-o", "-"]).output().unwrap();
    assert_eq!(piped.stdout, std::fs::read(desk.path("gift.ochipack")).unwrap());
    desk.refuses(&["generate", "--goal", "chain=2", "-o", "-"], &["needs a folder"]);
    desk.refuses(&["match", "--cpu", "1,1", "--record", "-"], &["needs a folder"]);
    assert!(!desk.path("-").exists());
}

//! What earlier releases recorded, packed and pictured comes out the same today, and so do past daily puzzles.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod common;

use std::path::Path;

use common::{Desk, ROOT};

/// Each command of a transcript, with what it gave.
fn commands(transcript: &str) -> Vec<(Vec<&str>, &str)> {
    let entries = transcript.split("$ ochimono ").filter_map(|entry| entry.split_once('\n'));
    entries.map(|(command, output)| (command.split(' ').collect(), output)).collect()
}

#[test]
fn every_released_replay_plays_as_it_was_recorded() {
    let folder = Path::new(ROOT).join("tests/data/release-0.1.0");
    let replays = commands(include_str!("data/release-0.1.0/replays.txt"));
    assert_eq!(replays.len(), std::fs::read_dir(folder.join("replays")).unwrap().count());
    for (args, output) in replays {
        let desk = Desk::with(&[]);
        desk.write(args[1], &std::fs::read(folder.join(args[1])).unwrap());
        assert_eq!(desk.text(&args), output);
    }
}

/// `.ci/windows` plays the same two replays.
#[test]
fn a_mod_has_the_same_numbers_depths_and_memory_on_every_system() {
    let desk = Desk::with(&[
        ("same.replay", include_str!("data/same-everywhere.replay")),
        ("over.replay", include_str!("data/too-much-memory.replay")),
    ]);
    assert!(desk.text(&["replay", "same.replay"]).ends_with("it plays as recorded\n"));
    desk.refuses(&["replay", "over.replay"], &["over 64 MiB"]);
}

/// A folder that holds a copy of this sample of `release-0.2.0`.
fn desk_with(sample: &str) -> Desk {
    let desk = Desk::with(&[]);
    desk.write(
        sample,
        &std::fs::read(Path::new(ROOT).join("tests/data/release-0.2.0").join(sample)).unwrap(),
    );
    desk
}

#[test]
fn replays_with_actions_cards_and_timers_play_as_they_were_recorded() {
    let replays = std::fs::read_dir(Path::new(ROOT).join("tests/data/release-0.2.0/replays")).unwrap();
    let names: Vec<_> = replays.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(names.len(), 9);
    for name in names {
        let path = format!("replays/{name}");
        assert!(desk_with(&path).text(&["replay", &path]).ends_with("it plays as recorded\n"), "{name}");
    }
}

#[test]
fn a_released_pack_installs_and_its_levels_are_won_under_its_mod() {
    let desk = desk_with("gift.ochipack");
    assert_eq!(desk.text(&["check", "gift.ochipack"]).matches("its solution wins").count(), 2);
    assert_eq!(desk.text(&["install", "gift.ochipack"]), "A small gift: installed, 2 levels\n");
}

#[test]
fn a_released_picture_is_played_under_its_mod_and_keeps_its_solution() {
    let desk = desk_with("first.png");
    assert_eq!(desk.json(&["run", "first.png", "--moves", "3N"])["boards"][0]["score"], 777 + 2100);
    assert!(desk.text(&["convert", "first.png"]).contains("solution = \"3N\""));
}

#[test]
fn past_days_keep_their_puzzles() {
    let without_format = |level: &str| -> Vec<String> {
        level.lines().filter(|line| !line.starts_with("format = ")).map(String::from).collect()
    };
    let days = commands(include_str!("data/release-0.1.0/generated.txt"));
    assert_eq!(days.len(), 4);
    for (args, level) in days {
        assert_eq!(without_format(&Desk::with(&[]).text(&args)), without_format(level), "{args:?}");
    }
}

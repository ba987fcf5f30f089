//! Recorded replays and past daily puzzles come out the same today.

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

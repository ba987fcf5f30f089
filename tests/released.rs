//! What earlier releases recorded and generated comes out the same today.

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
fn released_seeds_and_dates_give_the_same_puzzles() {
    let puzzles = commands(include_str!("data/release-0.1.0/generated.txt"));
    assert!(puzzles.len() >= 10);
    for (args, levels) in puzzles {
        let desk = Desk::with(&[]);
        let made = match args[0] {
            "generate" => {
                let paths = desk.text(&[&args[..], &["-o", "out", "--timeout", "600"]].concat());
                paths.lines().map(|path| desk.read(path)).collect()
            }
            _ => desk.text(&args),
        };
        assert_eq!(made, levels, "{args:?}");
    }
}

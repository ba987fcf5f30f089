//! Runs the manual's examples.
//!
//! A `lua` or `toml` block whose first line is a comment holding a file's name is written to that file.
//! In a `console` block, each `$ ochimono` line is run, and must print the lines under it.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod common;

use common::{Desk, ROOT};

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Splits at spaces, but not between double quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    let split =
        parts.map(|(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
    split.flatten().collect()
}

/// With the images and sounds that the skin's example names.
fn desk() -> Desk {
    let desk = Desk::with(&[]);
    for name in ["cells/apple.svg", "cells/acorn.svg", "backdrop.svg", "sounds/pop.ogg", "music.ogg"] {
        let bytes = std::fs::read(format!("{ROOT}/scripts/orchard/{name}")).unwrap();
        desk.write(&format!("my-skin/{name}"), &bytes);
    }
    desk
}

/// Returns how many commands it ran.
fn follow(page: &str) -> usize {
    let desk = desk();
    let mut commands = 0;
    for (language, text) in blocks(page) {
        if language == "lua" || language == "toml" {
            let name = text.lines().next().unwrap().trim_start_matches(['-', '#', ' ']);
            assert!(name.ends_with(&format!(".{language}")), "this example has no file name:\n{text}");
            desk.write(name, text.as_bytes());
            let checked = desk.call(&["check", name]);
            assert_eq!((checked.status, checked.err.as_str()), (0, ""), "{name}");
        }
        for example in text.split("$ ochimono ").skip(1).filter(|_| language == "console") {
            let (line, wanted) = example.split_once('\n').unwrap();
            let outcome = desk.call(&words(line));
            assert_eq!(
                format!("{}{}", outcome.err, outcome.out).replace(std::path::MAIN_SEPARATOR, "/").trim(),
                wanted.trim(),
                "ochimono {line}"
            );
            commands += 1;
        }
    }
    commands
}

fn pages() -> impl Iterator<Item = (std::path::PathBuf, String)> {
    let docs = std::fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let all = docs
        .chain(["README.md", "ARCHITECTURE.md", "CHANGELOG.md"].map(|name| format!("{ROOT}/{name}").into()));
    let pages = all.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")))
}

#[test]
fn every_example_does_what_its_page_says() {
    let commands: usize = pages().map(|(_, page)| follow(&page)).sum();
    assert!(commands >= 4, "only {commands} commands were found");
}

/// The name by which a link reaches a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
}

#[test]
fn every_link_between_pages_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{} links to {link}", path.display());
            if !heading.is_empty() {
                let text = std::fs::read_to_string(target).unwrap();
                let mut anchors = text.lines().filter(|line| line.starts_with('#')).map(anchor);
                assert!(anchors.any(|found| found == heading), "{} links to {link}", path.display());
            }
        }
    }
}

//! Holds the source to the layers that ARCHITECTURE.md describes.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use std::path::Path;

/// The top folders, lowest first. Each may use only those before it, so there is no circle.
const LAYERS: [&str; 12] =
    ["text", "host", "rules", "formats", "mods", "ai", "store", "editor", "play", "ui", "cli", "api"];

/// Words that only some folders may have, with what they stand for.
const GUARDED: &[(&str, &[&str], &[&str])] = &[
    ("Lua", &["mlua::"], &["mods"]),
    ("the window", &["egui::", "eframe::"], &["ui"]),
    ("a thread", &["thread::", "mpsc", "Condvar", "rayon"], &["host", "cli"]),
    (
        "a file",
        &[
            "fs::",
            "File::open",
            "File::create",
            "File::options",
            "walkdir",
            "tempfile",
            "notify::",
            "rfd::",
            "open::",
            "env::",
            "process::",
            "path::absolute",
            ".exists()",
            ".try_exists()",
            ".is_file()",
            ".is_dir()",
            ".metadata()",
            ".symlink_metadata()",
            ".canonicalize()",
            ".read_dir()",
            ".read_link()",
        ],
        &["host", "cli"],
    ),
    ("a clock", &["Instant", "SystemTime", "Timestamp::now", "DateTime::now"], &["host", "cli"]),
];

/// One file of the program, without its comments and its tests.
struct Source {
    /// Its path in `src`, with `/` between the parts.
    path: String,
    layer: String,
    code: String,
}

/// Every file of a layer. Tests are left out, since they may drive a layer through those above it.
fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let file = entry.unwrap().into_path();
        let path = file.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        let Some(module) = path.strip_suffix(".rs") else { continue };
        let is_for_tests = module.split('/').any(|part| ["tests", "testing"].contains(&part));
        if is_for_tests || ["lib", "main"].contains(&module) {
            continue;
        }
        let text = std::fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<_> =
            before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let layer = module.split('/').next().unwrap().to_owned();
        sources.push(Source { path, layer, code: lines.join("\n") });
    }
    sources
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Whether `code` has `word`, other than as the end of a longer name.
fn mentions(code: &str, word: &str) -> bool {
    code.match_indices(word).any(|(at, _)| word.starts_with('.') || !code[..at].ends_with(is_in_name))
}

#[test]
fn imports_point_one_way() {
    let rank = |layer: &str| LAYERS.iter().position(|known| *known == layer).expect(layer);
    let mut imports = 0;
    let mut wrong = Vec::new();
    for source in sources() {
        for rest in source.code.split("crate::").skip(1) {
            imports += 1;
            let used = rest.split(|letter| !is_in_name(letter)).next().unwrap();
            if rank(used) > rank(&source.layer) {
                wrong.push(format!("{} uses `{used}`", source.path));
            }
        }
    }
    assert!(imports > 100, "only {imports} imports were recognized");
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn threads_files_clocks_lua_and_the_window_stay_in_their_folders() {
    let sources = sources();
    let mut wrong = Vec::new();
    for (thing, words, layers) in GUARDED {
        let mut is_used_rightly = false;
        for source in &sources {
            let Some(word) = words.iter().find(|word| mentions(&source.code, word)) else { continue };
            if layers.contains(&source.layer.as_str()) {
                is_used_rightly = true;
            } else {
                wrong.push(format!("{} uses {thing}: `{word}`", source.path));
            }
        }
        assert!(is_used_rightly, "no use of {thing} was recognized");
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// In `play`, a decision belongs to a mode's type, or to a fact in `rules/level/mode_facts.rs`.
#[test]
fn only_the_choice_of_a_modes_type_tells_modes_apart() {
    let compares_modes = |line: &str| {
        let is_pattern = line.trim_start().starts_with("Mode::") && line.contains("=>");
        is_pattern || ["== Mode::", "!= Mode::"].iter().any(|test| line.contains(test))
    };
    let sources = sources();
    let asking = sources.iter().filter(|it| it.layer == "play" && it.code.lines().any(compares_modes));
    let paths: Vec<_> = asking.map(|source| source.path.as_str()).collect();
    assert_eq!(paths, ["play/modes/mod.rs"]);
}

/// A result must not depend on the window's language, so only `labels` and `level` word anything.
#[test]
fn the_transition_calls_no_translator() {
    let words_things = |path: &str| {
        ["rules/labels/", "rules/level/", "rules/mod_files"].iter().any(|it| path.starts_with(it))
    };
    for source in sources().iter().filter(|source| source.layer == "rules" && !words_things(&source.path)) {
        let translates = ["t!(", "text!(", "tr("].iter().any(|call| mentions(&source.code, call));
        let counts = source.code.lines().any(|line| line.contains("words::") && line.contains("counted"));
        assert!(!translates && !counts, "{}", source.path);
    }
}

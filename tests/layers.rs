//! Holds the source to the layers that ARCHITECTURE.md describes.

use std::path::Path;

/// Each module, and what it may use beside itself, `problem`, `words`, `mod_files`, `media` and `language`.
const LAYERS: &[(&str, &[&str])] = &[
    ("problem", &[]),
    ("words", &[]),
    ("mod_files", &[]),
    ("media", &[]),
    ("language", &[]),
    ("rules", &[]),
    ("labels", &["rules"]),
    ("script", &["rules", "labels", "mlua"]),
    ("format", &["rules", "labels"]),
    ("search", &["rules", "labels"]),
    ("game", &["rules", "labels", "script", "format"]),
    ("puzzle", &["rules", "labels", "script", "format", "search", "game"]),
    ("realtime", &["rules", "labels", "script", "format", "search", "game"]),
    ("review", &["rules", "labels", "script", "format", "search", "game", "puzzle", "realtime"]),
    ("store", &["rules", "labels", "script", "format", "game"]),
    ("editor", &["rules", "labels", "script", "format", "search", "game", "puzzle", "store"]),
    ("flow", &["rules", "labels", "script", "format", "search", "game", "puzzle", "realtime", "store"]),
    ("start", &["store", "flow"]),
    (
        "ui",
        &[
            "rules", "labels", "script", "format", "search", "game", "puzzle", "realtime", "store", "editor",
            "review", "flow", "start", "egui", "eframe",
        ],
    ),
    (
        "cli",
        &[
            "rules", "labels", "script", "format", "search", "game", "puzzle", "realtime", "store", "start",
            "editor", "review", "flow", "ui",
        ],
    ),
    ("api", &["rules", "labels", "script", "search", "game", "puzzle", "store"]),
];

/// These stand above every layer.
const ON_TOP: [&str; 3] = ["lib", "main", "bench"];

/// The modules and the guarded crates that `source` names.
fn uses(source: &str) -> Vec<&str> {
    let modules =
        source.split("crate::").skip(1).filter_map(|rest| rest.split([':', ';', ' ', '(', ')']).next());
    let crates = ["mlua", "egui", "eframe"].into_iter().filter(|name| source.contains(&format!("{name}::")));
    modules.chain(crates).collect()
}

#[test]
fn imports_point_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let mut seen = 0;
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        let top = path.strip_prefix(&root).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        // Tests may drive a layer through those that stand on it.
        let is_for_tests = |part| ["tests", "tests.rs", "testing.rs"].iter().any(|name| part == *name);
        if ON_TOP.contains(&module) || path.iter().skip(root.iter().count()).any(is_for_tests) {
            continue;
        }
        let (_, allowed) = LAYERS.iter().find(|(name, _)| *name == module).expect("a module with no layer");
        let source = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        for used in uses(source.split("#[cfg(test)]\nmod tests {").next().unwrap()) {
            seen += 1;
            let is_allowed = allowed.contains(&used)
                || [module, "problem", "words", "mod_files", "media", "language"].contains(&used);
            assert!(is_allowed, "{} uses `{used}`", path.display());
        }
    }
    assert!(seen > 100, "only {seen} imports were recognized");
}

#[test]
fn the_rules_call_no_translator() {
    let files = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules"));
    for file in files.into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let source = std::fs::read_to_string(file.path()).unwrap();
        let mut words = source.split(|c: char| !c.is_alphanumeric() && !"_!".contains(c));
        let translates = words.any(|word| ["t!", "text!", "tr"].contains(&word));
        let counts = source.lines().any(|line| line.contains("words::") && line.contains("counted"));
        assert!(!translates && !counts, "{}", file.path().display());
    }
}

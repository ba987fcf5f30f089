//! The samples of stored formats in `tests/data` still open.

use super::*;

#[test]
fn progress_and_drafts_of_format_1_still_open() {
    let (_folder, store) = home(&[
        ("progress.toml", include_str!("../../../tests/data/progress-1.toml")),
        ("levels/mine.toml", "title = 'Mine'"),
        ("drafts/draft-1.toml", include_str!("../../../tests/data/draft-1.toml")),
    ]);
    let mut progress = Progress::new(&store);
    progress.load().unwrap();
    assert_eq!(
        progress.best_at(&Place::Bundled("endless/tsu".into())),
        Best { solved: false, score: 4840, chain: 5, ..Best::default() }
    );
    assert_eq!(progress.best_at(&Place::Bundled("endless/sprint".into())).frames, Some(5400));
    assert!(progress.best_at(&Place::File(store.levels_folder().join("mine.toml"))).solved);
    let draft = store.orphaned_drafts::<LevelDraft>()[0].read().unwrap();
    assert_eq!(
        draft,
        LevelDraft::new(Some(Path::new("mine.toml")), "format = 1\ntitle = \"Mine\"\n".into(), None)
    );
}

#[test]
fn a_stored_data_folder_opens_whole() {
    let (_folder, store) = stored_home("release-0.1.0");
    let mut progress = Progress::new(&store);
    progress.load().unwrap();
    let figures = |place: Place| {
        let best = progress.best_at(&place);
        (best.solved, best.hinted, best.score, best.chain, best.frames)
    };
    let own = |name: &str| Place::File(store.levels_folder().join(name));
    assert_eq!(figures(Place::Bundled("basics/03-knock-on".into())), (true, false, 360, 2, None));
    assert_eq!(figures(Place::Bundled("basics/01-first-pop".into())), (true, false, 0, 0, None));
    assert_eq!(figures(Place::Bundled("endless/marathon".into())), (false, false, 338, 0, None));
    assert_eq!(figures(own("pack/mine.toml")), (true, true, 360, 2, None));
    assert_eq!(figures(own("one-line.toml")), (true, false, 936, 1, Some(88)));

    let preferences = load_preferences(&store);
    assert!(preferences.muted && preferences.reduced_motion && !preferences.high_contrast);
    let keys: Vec<&str> = preferences.keys.values().flatten().map(String::as_str).collect();
    assert_eq!(keys, ["Semicolon", "J", "1", "ShiftLeft", "B"]);

    let last_row = |slot: DraftSlot<LevelDraft>| {
        let level =
            LevelFile::parse("draft", Place::Nowhere, slot.read().unwrap().level.as_bytes()).unwrap().level;
        level.grid_of(0, &Default::default()).to_string().lines().last().unwrap().to_owned()
    };
    assert_eq!(store.orphaned_drafts().into_iter().map(last_row).collect::<Vec<_>>(), [".GYB.R", ".GYB.Y"]);
}

#[test]
fn the_first_settings_format_opens_and_a_newer_one_is_not_written_over() {
    let home = tempfile::tempdir().unwrap();
    let (store, path) = (Store::at(home.path()), home.path().join("settings.toml"));
    std::fs::write(&path, include_str!("../../../tests/data/settings-1.toml")).unwrap();
    let mut preferences = load_preferences(&store);
    assert_eq!((preferences.das, preferences.arr), (7, 0));
    preferences.das = 8;
    std::fs::write(&path, "format = 2\ndas = 'quick'").unwrap();
    assert!(preferences.save().unwrap_err().cause.contains("newer version"));
    assert!(std::fs::read_to_string(&path).unwrap().contains("quick"));
}

#[test]
fn a_stored_history_stock_and_replays_open_whole() {
    let (folder, store) = stored_home("release-0.2.0");
    let text_of = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();

    let history = History::new(&store).read().unwrap();
    assert_eq!(history.entries.len(), text_of("history.jsonl").lines().count());

    let mut stock = store.stock();
    stock.load().unwrap();
    let count = text_of("rated-stock.toml").matches("[[stock.puzzles]]").count();
    assert!(count > 1 && stock.puzzles.len() == count);
    stock.puzzles.pop();
    stock.save().unwrap();
    let mut saved = store.stock();
    saved.load().unwrap();
    assert_eq!(*saved, *stock);

    let replays = store.list_replays();
    assert_eq!(replays.iter().filter(|path| Input::read(path).unwrap().replay().is_ok()).count(), 9);
}

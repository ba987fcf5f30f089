//! Progress, settings and drafts.

use super::*;

#[test]
fn two_running_copies_keep_each_others_progress() {
    let (_folder, store) = home(&[]);
    let (mut one, mut other) = (Progress::new(&store), Progress::new(&store));
    let place = Place::Bundled("a".into());
    one.record_at(&place, Best { solved: true, score: 10, chain: 3, ..Best::default() }).unwrap();
    other.record_at(&place, Best { solved: false, score: 20, chain: 1, ..Best::default() }).unwrap();
    one.load().unwrap();
    assert_eq!(one.best_at(&place), Best { solved: true, score: 20, chain: 3, ..Best::default() });
}

#[test]
fn two_running_copies_keep_each_others_settings() {
    let (_folder, store) = home(&[("settings.toml", "format = 1\n[keys]\nundo = ['B']\nhint = ['N']\n")]);
    let (mut one, mut other) = (load_preferences(&store), load_preferences(&store));
    one.volume = 5;
    one.keys.insert("undo".into(), vec!["K".into()]);
    one.save().unwrap();
    other.das = 3;
    other.keys.remove("hint");
    other.save().unwrap();
    other.volume = 90;
    other.save().unwrap();
    one.muted = true;
    one.save().unwrap();

    let both = load_preferences(&store);
    assert_eq!((both.volume, both.das, both.muted), (90, 3, true));
    assert_eq!(both.keys, [("undo".into(), vec!["K".into()])].into());
}

#[test]
fn saving_settings_keeps_comments_line_ends_and_keys_of_a_later_version() {
    let text = "\u{FEFF}# Mine.\r\nvolume = 20 # quiet\r\nkeys = { undo = ['B'] }\r\n[later]\r\nzoom = 2\r\n";
    let (folder, store) = home(&[("settings.toml", text)]);
    let mut preferences = load_preferences(&store);
    preferences.volume = 25;
    preferences.save().unwrap();
    let saved = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert!(saved.starts_with(&text.replace("20", "25")), "{saved}");

    preferences.keys.insert("hint".into(), vec!["N".into()]);
    preferences.save().unwrap();
    assert_eq!(*load_preferences(&store), *preferences);
}

#[test]
fn damaged_or_newer_progress_is_never_overwritten() {
    let solved = Best { solved: true, ..Best::default() };
    for (text, kept_as) in [("format = ", "progress.damaged-1"), ("format = 2", "progress.toml")] {
        let (folder, store) = home(&[("progress.toml", text)]);
        assert!(Progress::new(&store).record_at(&Place::Bundled("a".into()), solved).is_err());
        assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
    }
}

#[test]
fn a_draft_is_offered_only_once_its_editor_has_gone() {
    let (_folder, store) = home(&[]);
    let draft = LevelDraft::new(Some(Path::new("a.toml")), "title = \"\"\"'''\r\n".into(), None);
    let slot = store.new_draft().unwrap();
    slot.write(&draft).unwrap();
    assert!(store.orphaned_drafts::<LevelDraft>().is_empty());
    drop(slot);
    let found = store.orphaned_drafts::<LevelDraft>().remove(0);
    assert_eq!(found.read().unwrap(), draft);
    found.discard();
    assert!(store.orphaned_drafts::<LevelDraft>().is_empty());
}

#[test]
fn a_win_without_a_hint_outweighs_any_with_one() {
    let (_folder, store) = home(&[]);
    let (mut progress, place) = (Progress::new(&store), Place::Bundled("a".into()));
    let hinted = [(true, true), (false, false), (true, false), (true, true)].map(|(solved, hinted)| {
        progress.record_at(&place, Best { solved, hinted, ..Best::default() }).unwrap();
        progress.best_at(&place).hinted
    });
    assert_eq!(hinted, [true, true, false, false]);
}

#[test]
fn a_damaged_draft_is_set_aside_and_reported_once() {
    let (folder, store) = home(&[("drafts/a.toml", "format = 1\nlevel = ")]);
    assert!(store.orphaned_drafts::<LevelDraft>()[0].read().unwrap_err().cause.contains("set aside"));
    assert!(
        store.orphaned_drafts::<LevelDraft>().is_empty() && folder.path().join("drafts/a.damaged-1").exists()
    );
}

#[test]
fn progress_that_cannot_be_saved_is_kept_until_it_can() {
    let (folder, _) = home(&[("blocked", "")]);
    let (store, place) = (Store::at(folder.path().join("blocked/home")), Place::Bundled("a".into()));
    let mut progress = Progress::new(&store);
    assert!(progress.record_at(&place, Best { solved: true, ..Best::default() }).is_err());
    fs::remove_file(folder.path().join("blocked")).unwrap();
    progress.save().unwrap();
    let mut later = Progress::new(&store);
    later.load().unwrap();
    assert!(later.best_at(&place).solved);
}

#[test]
fn two_running_copies_keep_each_others_changes_to_the_rated_stock() {
    let puzzle = |level: &str| RatedPuzzle {
        theme: "chain".into(),
        rating: 1000,
        source: crate::formats::Source::OwnGame,
        solutions: Some(1),
        level: level.into(),
    };
    let (_folder, store) = home(&[]);
    let mut one = store.stock();
    one.puzzles = vec![puzzle("played"), puzzle("left")];
    one.save().unwrap();
    let mut other = store.stock();
    other.load().unwrap();

    one.puzzles.remove(0);
    one.save().unwrap();
    other.puzzles.push(puzzle("new"));
    other.save().unwrap();

    assert_eq!(other.puzzles, [puzzle("left"), puzzle("new")]);
}

#[test]
fn a_wrong_setting_is_reported_with_its_line() {
    let (_folder, store) = home(&[("settings.toml", "das = 7\nvolume = 'loud'")]);
    assert_eq!(store.preferences_document().load().unwrap_err().line, Some(2));
}

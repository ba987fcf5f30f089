use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;

/// A data folder that holds these files.
fn home(contents: &[(&str, &str)]) -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    for (name, text) in contents {
        files::write(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    let store = Store::at(folder.path());
    (folder, store)
}

#[test]
fn a_broken_level_is_listed_with_its_cause_and_hides_no_other() {
    let (_folder, store) = home(&[
        ("levels/a.toml", "title = "),
        ("levels/b.TOML", "\nmods = ['doubel-score']"),
        ("levels/c.toml", "[[board]]\ncells = [[1, 2, 3]]"),
        ("levels/d.toml", "title = 'Fine'"),
        ("levels/.#d.toml", "an editor's lock file"),
        ("levels/a pack/e.toml", ""),
    ]);
    let listed = store.list_levels();
    let problems: Vec<String> =
        listed.iter().flat_map(|entry| &entry.problem).map(ToString::to_string).collect();
    assert_eq!(problems.len(), 3);
    assert!(problems[0].starts_with("a.toml:1: "));
    assert_eq!(problems[1], "b.TOML:2: the mod `doubel-score` is missing; did you mean `double-score`?");
    assert!(problems[2].starts_with("c.toml:2: each row has 3 cells"));
    let packs: Vec<&str> = listed[3..6].iter().map(|entry| entry.pack.as_str()).collect();
    assert_eq!(packs, ["My levels", "a pack", "Puzzles"]);
}

#[test]
fn a_mod_is_looked_up_beside_the_level_then_among_the_users_then_the_bundled() {
    let level = "mods = ['A', 'b', 'double-score']";
    let (folder, store) = home(&[
        ("here/level.toml", level),
        ("here/a.lua", "-- beside"),
        ("scripts/a.lua", "-- hidden"),
        ("scripts/b.lua", "-- own"),
    ]);
    let file = Input::read(&folder.path().join("here/level.toml")).unwrap().level().unwrap();
    let scripts = store.scripts_of(&file.level, &file.place).unwrap();
    assert_eq!(
        [&*scripts[0].text, &*scripts[1].text, &scripts[2].file],
        ["-- beside", "-- own", "double-score.lua"]
    );
}

#[test]
fn a_bundled_level_gets_the_bundled_mod_whatever_the_user_has_made_of_it() {
    let (_folder, store) = home(&[]);
    let bundled = store.find_script("double-score", &Place::Nowhere).unwrap();
    files::write(&store.own_script("double-score"), b"-- mine").unwrap();

    let level = LevelFile::parse("a", Place::Nowhere, b"mods = ['double-score']").unwrap().level;
    let text = |place| store.scripts_of(&level, &place).unwrap()[0].text.clone();
    assert_eq!(&*text(Place::Nowhere), "-- mine");
    assert_eq!(text(Place::Bundled("a".into())), bundled.read().unwrap().text);
}

#[test]
fn no_name_reaches_outside_the_folders() {
    let (folder, store) = home(&[("secret.lua", ""), ("scripts/inner/deep.lua", "")]);
    let absolute = folder.path().join("secret").display().to_string();
    for name in ["../secret", "..\\secret", "inner/deep", "..", &absolute] {
        assert!(store.find_script(name, &Place::Nowhere).is_err(), "{name}");
    }
}

#[test]
fn any_title_makes_a_plain_file_name() {
    let cases = [
        ("My level", "My level.toml"),
        ("落ち物.TOML ", "落ち物.toml"),
        ("../../etc/x", "etc-x.toml"),
        ("a: b?", "a- b.toml"),
        ("", "untitled.toml"),
        ("CON", "untitled.toml"),
        (".con", "untitled.toml"),
    ];
    for (typed, wanted) in cases {
        assert_eq!(files::safe_name(typed, "toml"), wanted);
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions_and_respects_read_only() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, _) = home(&[("real", "old")]);
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    std::os::unix::fs::symlink(&real, &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    files::write(&link, b"new").unwrap();
    assert_eq!(
        (fs::read(&real).unwrap(), real.metadata().unwrap().permissions().mode() & 0o777),
        (b"new".to_vec(), 0o640)
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(files::write(&real, b"newer").unwrap_err().cause.contains("read-only"));
}

#[test]
fn two_running_copies_keep_each_others_progress() {
    let (_folder, store) = home(&[]);
    let (mut one, mut other) = (Progress::new(&store), Progress::new(&store));
    let place = Place::Bundled("a".into());
    one.record(&place, Best { solved: true, hinted: false, score: 10, chain: 3, frames: None }).unwrap();
    other.record(&place, Best { solved: false, hinted: false, score: 20, chain: 1, frames: None }).unwrap();
    one.load().unwrap();
    assert_eq!(one.best(&place), Best { solved: true, hinted: false, score: 20, chain: 3, frames: None });
}

#[test]
fn damaged_or_newer_progress_is_never_overwritten() {
    let solved = Best { solved: true, ..Best::default() };
    for (text, kept_as) in [("format = ", "progress.damaged-1"), ("format = 2", "progress.toml")] {
        let (folder, store) = home(&[("progress.toml", text)]);
        assert!(Progress::new(&store).record(&Place::Bundled("a".into()), solved).is_err());
        assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
    }
}

#[test]
fn a_draft_is_offered_only_once_its_editor_has_gone() {
    let (_folder, store) = home(&[]);
    let draft = Draft::new(Some(Path::new("a.toml")), "title = \"\"\"'''\r\n".into());
    let slot = store.new_draft().unwrap();
    slot.write(&draft).unwrap();
    assert!(store.orphaned_drafts().is_empty());
    drop(slot);
    let found = store.orphaned_drafts().remove(0);
    assert_eq!(found.read().unwrap(), draft);
    found.discard();
    assert!(store.orphaned_drafts().is_empty());
}

#[test]
fn progress_and_drafts_of_format_1_still_open() {
    let (_folder, store) = home(&[
        ("progress.toml", include_str!("../../tests/data/progress-1.toml")),
        ("drafts/draft-1.toml", include_str!("../../tests/data/draft-1.toml")),
    ]);
    let mut progress = Progress::new(&store);
    progress.load().unwrap();
    assert_eq!(
        progress.best(&Place::Bundled("endless/tsu".into())),
        Best { solved: false, hinted: false, score: 4840, chain: 5, frames: None }
    );
    assert_eq!(progress.best(&Place::Bundled("endless/sprint".into())).frames, Some(5400));
    assert!(progress.best(&Place::File(store.levels_folder().join("mine.toml"))).solved);
    let draft = store.orphaned_drafts()[0].read().unwrap();
    assert_eq!(draft, Draft::new(Some(Path::new("mine.toml")), "format = 1\ntitle = \"Mine\"\n".into()));
}

#[test]
fn the_first_settings_format_opens_and_a_newer_one_is_not_written_over() {
    let home = tempfile::tempdir().unwrap();
    let (store, path) = (Store::at(home.path()), home.path().join("settings.toml"));
    std::fs::write(&path, include_str!("../../tests/data/settings-1.toml")).unwrap();
    let preferences = store.preferences().unwrap();
    assert_eq!((preferences.das, preferences.arr), (7, 0));
    std::fs::write(&path, "format = 2\ndas = 'quick'").unwrap();
    assert!(store.save_preferences(&preferences).unwrap_err().cause.contains("newer version"));
    assert!(std::fs::read_to_string(&path).unwrap().contains("quick"));
}

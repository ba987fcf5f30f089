use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::formats::level;
use crate::formats::replay::Replay;
use crate::rules::level::Level;

/// A data folder that holds these files.
pub(super) fn home(contents: &[(&str, &str)]) -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    for (name, text) in contents {
        files::write(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    let store = Store::at(folder.path());
    (folder, store)
}

/// A copy of a data folder in `tests/data`.
pub(super) fn stored_home(name: &str) -> (TempDir, Store) {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name);
    let (folder, store) = home(&[]);
    for entry in Storage::walk(&stored, usize::MAX, |_| true).filter(|entry| !entry.is_folder) {
        let copy = folder.path().join(entry.path.strip_prefix(&stored).unwrap());
        files::write_any_size(&copy, &fs::read(&entry.path).unwrap()).unwrap();
    }
    (folder, store)
}

fn load_preferences(store: &Store) -> Document<Preferences> {
    let mut preferences = store.preferences_document();
    preferences.load().unwrap();
    preferences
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
    assert_eq!(packs, ["My levels", "a pack", "First pops"]);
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
    one.record_at(
        &place,
        Best { solved: true, hinted: false, score: 10, chain: 3, frames: None, ..Best::default() },
    )
    .unwrap();
    other
        .record_at(
            &place,
            Best { solved: false, hinted: false, score: 20, chain: 1, frames: None, ..Best::default() },
        )
        .unwrap();
    one.load().unwrap();
    assert_eq!(
        one.best_at(&place),
        Best { solved: true, hinted: false, score: 20, chain: 3, frames: None, ..Best::default() }
    );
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
fn a_replay_with_large_mods_opens_and_nothing_is_written_that_would_not() {
    let (folder, store) = home(&[]);
    let replay = include_str!("../../tests/data/replay-1.replay");
    let large = format!("{replay}\n#{}\n", "x".repeat(3 << 20));
    let path = store.save_replay("large", &large).unwrap();
    // Saving has dropped the comment that makes it large.
    fs::write(&path, &large).unwrap();
    assert!(Input::read(&path).unwrap().replay().is_ok());
    assert!(Input::read(&path).unwrap().level().unwrap_err().cause.contains("limit of 1 MiB"));

    assert!(store.save_replay("broken", &replay.replace("[[round]]", "")).is_err());
    assert_eq!(store.list_replays(), [path]);
    let refusal = files::write(&folder.path().join("a.lua"), large.as_bytes()).unwrap_err();
    assert!(refusal.cause.contains("limit of 1 MiB") && !folder.path().join("a.lua").exists());
}

#[test]
fn replays_share_a_large_song_and_open_without_it() {
    let (folder, store) = home(&[("scripts/band/init.lua", "")]);
    let song: Vec<u8> = (0..955_000_u32).map(|number| number as u8).collect();
    files::write_any_size(&folder.path().join("scripts/band/song.ogg"), &song).unwrap();
    let stored = Input::pasted(include_str!("../../tests/data/replay-1.replay").into()).replay().unwrap();
    let level =
        Level { mods: vec!["band".into()], scripts: Default::default(), ..Level::clone(&stored.file.level) };
    let level = store.with_mods(&level, &Place::Nowhere).unwrap();
    let text =
        Replay { level: level.clone(), rounds: stored.rounds.to_vec() }.write(&Default::default()).unwrap();
    let song_in = |path: &Path| {
        let replay = Input::read(path).unwrap().replay().unwrap();
        assert_eq!(replay.rounds, stored.rounds);
        store.scripts_of(&replay.file.level, &Place::Nowhere).unwrap()[0].files.get("song.ogg").ok()
    };

    let tries = ["first", "second"].map(|title| store.save_replay(title, &text).unwrap());
    for path in &tries {
        assert!(fs::metadata(path).unwrap().len() < 20_000);
        assert!(song_in(path).is_some_and(|bytes| *bytes == *song));
    }
    assert_eq!(Storage::list(&store.replays_folder().join("media")).len(), 1);
    let copy = folder.path().join("copy.replay");
    fs::copy(&tries[0], &copy).unwrap();
    assert!(song_in(&copy).is_none());

    let path = store.levels_folder().join("band.toml");
    files::write_level(&path, level::write(&level, &Default::default()).as_bytes()).unwrap();
    assert_eq!(Input::read(&path).unwrap().level().unwrap().level.scripts, level.scripts);
    assert_eq!(store.list_levels()[0].problem, None);
}

#[test]
fn copies_that_save_under_one_name_at_once_each_get_a_file() {
    let (folder, _) = home(&[]);
    let save = || (0..10).for_each(|_| drop(files::write_new(folder.path(), "a", "txt", b"a").unwrap()));
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(save))));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 40);
}

#[test]
fn tidying_takes_the_temporary_files_of_killed_saves_and_nothing_of_the_users() {
    let left = [".ochimono-saving-c", "replays/.ochimono-saving-a", "levels/pack/.ochimono-saving-b"];
    let kept = ["levels/.tmpAb3dEf", ".tmp", "scripts/.luarc.json"];
    let (folder, store) = home(&[left, kept].concat().iter().map(|name| (*name, "x")).collect::<Vec<_>>());
    assert!(folder.path().join(left[0]).exists());
    store.tidy();
    let exist = |names: [&str; 3]| names.map(|name| folder.path().join(name).exists());
    assert_eq!((exist(left), exist(kept)), ([false; 3], [true; 3]));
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
fn progress_and_drafts_of_format_1_still_open() {
    let (_folder, store) = home(&[
        ("progress.toml", include_str!("../../tests/data/progress-1.toml")),
        ("levels/mine.toml", "title = 'Mine'"),
        ("drafts/draft-1.toml", include_str!("../../tests/data/draft-1.toml")),
    ]);
    let mut progress = Progress::new(&store);
    progress.load().unwrap();
    assert_eq!(
        progress.best_at(&Place::Bundled("endless/tsu".into())),
        Best { solved: false, hinted: false, score: 4840, chain: 5, frames: None, ..Best::default() }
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
fn what_release_0_1_0_saved_opens_whole() {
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
    std::fs::write(&path, include_str!("../../tests/data/settings-1.toml")).unwrap();
    let mut preferences = load_preferences(&store);
    assert_eq!((preferences.das, preferences.arr), (7, 0));
    preferences.das = 8;
    std::fs::write(&path, "format = 2\ndas = 'quick'").unwrap();
    assert!(preferences.save().unwrap_err().cause.contains("newer version"));
    assert!(std::fs::read_to_string(&path).unwrap().contains("quick"));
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

/// Saves of every kind, without end, each round reported once it is on disk.
#[test]
#[ignore = "another test runs it, in a process that it kills"]
fn keep_saving() {
    let Ok(name) = std::env::var("SAVER") else { return };
    let store = Store::of_user();
    let (mut progress, draft) = (Progress::new(&store), store.new_draft().unwrap());
    let mut preferences = load_preferences(&store);
    for round in 0.. {
        progress
            .record_at(&Place::Bundled(format!("{name}/{round}")), Best { solved: true, ..Best::default() })
            .unwrap();
        println!("\nsaved {name}/{round}");
        preferences.volume = round;
        preferences.save().unwrap();
        draft.write(&LevelDraft::new(None, "# long\n".repeat(5000), None)).unwrap();
        store.save_replay(&name, include_str!("../../tests/data/replay-1.replay")).unwrap();
    }
}

#[test]
fn copies_that_are_killed_as_they_save_lose_nothing() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let (folder, store) = home(&[]);
    let mut saved = Vec::new();
    for round in 0..12 {
        let copies = ["a", "b"].map(|name| {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["--ignored", "--nocapture", "keep_saving"]).stdout(Stdio::piped());
            command
                .env("OCHIMONO_HOME", folder.path())
                .env("SAVER", format!("{name}{round}"))
                .spawn()
                .unwrap()
        });
        for mut copy in copies {
            let lines = BufReader::new(copy.stdout.take().unwrap()).lines().map(Result::unwrap);
            let mut names = lines.filter_map(|line| Some(line.strip_prefix("saved ")?.to_owned()));
            saved.extend(names.by_ref().take(3));
            std::thread::sleep(std::time::Duration::from_micros(370 * round));
            copy.kill().unwrap();
            copy.wait().unwrap();
            saved.extend(names);
        }
    }
    let mut progress = Progress::new(&store);
    progress.load().unwrap();
    assert!(
        saved.len() >= 72 && saved.into_iter().all(|name| progress.best_at(&Place::Bundled(name)).solved)
    );
    assert_eq!(load_preferences(&store).das, Preferences::default().das);
    assert!(
        store.orphaned_drafts::<LevelDraft>().iter().all(|slot| slot.read().unwrap().level.len() == 35_000)
    );
    assert!(store.list_replays().iter().all(|path| Input::read(path).unwrap().replay().is_ok()));

    store.tidy();
    let entries = walkdir::WalkDir::new(&folder).min_depth(1).into_iter().map(Result::unwrap);
    let mut hidden = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"."));
    assert!(hidden.all(|entry| entry.metadata().unwrap().len() == 0), "only an empty one has to age first");
}

#[test]
fn a_listed_level_gets_the_looks_of_its_own_mods() {
    let cell = |name: &str| format!("mod = {{ cells = {{ {name} = {{}} }} }}");
    let (_folder, store) = home(&[
        ("levels/a/beside.toml", "mods = ['m']"),
        ("levels/a/m.lua", &cell("beside")),
        ("levels/b/carried.toml", &format!("mods = ['m']\n[scripts]\nm = '{}'", cell("carried"))),
        ("levels/c/own.toml", "mods = ['m']"),
        ("scripts/m.lua", &cell("own")),
    ]);
    let catalog = ModCatalog::new(&store, &Place::Nowhere, Vec::new());
    let cells = store.list_levels().into_iter().take(3).map(|listed| {
        let mods =
            std::iter::repeat_with(|| catalog.declared_for(listed.file.as_ref().unwrap())).flatten().next();
        mods.unwrap()[0].parts.cells[0].id.clone()
    });
    assert_eq!(cells.collect::<Vec<_>>(), ["m.beside", "m.carried", "m.own"]);
}

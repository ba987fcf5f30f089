//! Files are written whole, under safe names.

use super::*;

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
        store.save_replay(&name, include_str!("../../../tests/data/replay-1.replay")).unwrap();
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

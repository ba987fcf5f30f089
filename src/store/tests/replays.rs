//! Replays and their media.

use super::*;
use crate::formats::level;
use crate::formats::replay::Replay;
use crate::rules::level::Level;

#[test]
fn a_replay_with_large_mods_opens_and_nothing_is_written_that_would_not() {
    let (folder, store) = home(&[]);
    let replay = include_str!("../../../tests/data/replay-1.replay");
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
    let stored = Input::pasted(include_str!("../../../tests/data/replay-1.replay").into()).replay().unwrap();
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

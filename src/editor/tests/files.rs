//! Saving levels and mods, following their files, and restoring their drafts.

use std::fs;

use super::{STAIRS, imported, stairs};
use crate::editor::{LevelDocument, OutsideChange, ScriptDocument, edits};
use crate::store::{Input, LevelFile, Place, ScriptFile, Store};

#[test]
fn saving_keeps_the_file_and_notices_an_edit_from_outside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    stairs().save_to(&Store::at("none"), &path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), STAIRS);

    let mut document = LevelDocument::open(Input::read(&path).unwrap().level().unwrap());
    document.edit(|level| level.title = "\"; rules = 'x'".into());
    let restored = LevelDocument::restore(&document.to_draft().unwrap()).unwrap();
    assert!(
        restored.is_dirty() && restored.level() == document.level() && restored.place() == document.place()
    );

    document.save_to(&Store::at("none"), &path).unwrap();
    assert!(!document.is_dirty() && !document.has_changed_on_disk());
    assert!(fs::read_to_string(&path).unwrap().contains("# Mine."));
    fs::write(&path, STAIRS).unwrap();
    assert!(document.has_changed_on_disk());
}

#[test]
fn an_import_has_nothing_to_lose_and_never_saves_over_its_source() {
    let place = Place::File("boards.py".into());
    let document = LevelDocument::open(LevelFile { place, ..LevelFile::unsaved(imported("[[1, 2, 3]]")) });
    assert!(!document.is_dirty() && !document.is_untouched() && document.place().path().is_none());
}

/// A document that is open on a file of its own.
fn on_disk() -> (tempfile::TempDir, std::path::PathBuf, LevelDocument) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    fs::write(&path, STAIRS).unwrap();
    let document = LevelDocument::open(Input::read(&path).unwrap().level().unwrap());
    (folder, path, document)
}

#[test]
fn a_restored_draft_knows_whether_its_file_has_changed_meanwhile() {
    let (_folder, path, mut document) = on_disk();
    edits::clear(&mut document, 0);
    let draft = document.to_draft().unwrap();
    assert!(!LevelDocument::restore(&draft).unwrap().has_changed_on_disk());

    for outside in ["title = 'Theirs'", "title = "] {
        fs::write(&path, outside).unwrap();
        let restored = LevelDocument::restore(&draft).unwrap();
        assert!(restored.has_changed_on_disk() && restored.level() == document.level());
        let crashed_again = LevelDocument::restore(&restored.to_draft().unwrap()).unwrap();
        assert!(crashed_again.has_changed_on_disk() && crashed_again.place() == document.place());
    }
}

#[test]
fn a_change_on_disk_is_loaded_if_there_are_no_edits_and_otherwise_reported_once() {
    let (_folder, path, mut document) = on_disk();
    assert_eq!(document.follow_file(), None);
    fs::write(&path, "title = 'First'").unwrap();
    assert_eq!((document.follow_file(), document.level().name()), (Some(OutsideChange::Loaded), "First"));
    assert!(!document.is_dirty() && !document.has_changed_on_disk());

    fs::write(&path, "title = ").unwrap();
    assert!(
        matches!(document.follow_file(), Some(OutsideChange::Unreadable(_)))
            && document.has_changed_on_disk()
    );

    document.edit(|level| level.title = "Mine".into());
    fs::write(&path, "title = 'Second'").unwrap();
    assert_eq!([document.follow_file(), document.follow_file()], [Some(OutsideChange::Conflict), None]);
    document.load().unwrap();
    assert_eq!(document.level().name(), "Second");
    document.undo();
    assert_eq!(document.level().name(), "Mine");
}

#[test]
fn work_that_is_too_large_to_save_comes_back_from_its_draft() {
    let (_folder, path, mut document) = on_disk();
    document.edit(|level| level.hint = "x".repeat(1 << 20));
    assert!(document.save_to(&Store::at("none"), &path).unwrap_err().cause.contains("size limit"));
    let mut restored = LevelDocument::restore(&document.to_draft().unwrap()).unwrap();
    restored.edit(|level| level.hint.truncate(3));
    restored.save_to(&Store::at("none"), &path).unwrap();
    assert!(fs::read_to_string(&path).unwrap().contains("xxx"));
}

#[test]
fn a_restored_script_knows_whether_its_file_has_changed_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let path = folder.path().join("a.lua");
    fs::write(&path, "-- old\r\n").unwrap();
    let mut script = ScriptDocument::open(&store, &ScriptFile::at(&path)).unwrap();
    script.text = "-- mine\n".into();
    let unsaved = script.to_draft("a");

    fs::write(&path, "-- theirs").unwrap();
    let restored = ScriptDocument::restore(&store, &unsaved);
    assert!(restored.is_dirty() && restored.has_changed_on_disk() && restored.to_draft("a") == unsaved);

    fs::write(&path, "-- old\r\n").unwrap();
    let mut restored = ScriptDocument::restore(&store, &unsaved);
    assert!(!restored.has_changed_on_disk());
    restored.save().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "-- mine\r\n");
}

#[test]
fn a_mod_of_an_installed_pack_is_saved_as_the_users_own_copy() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    let installed = store.packs_folder().join("gift/1/greed.lua");
    crate::store::files::write(&installed, b"-- theirs").unwrap();

    let mut script = ScriptDocument::open(&store, &ScriptFile::at(&installed)).unwrap();
    script.text = "-- mine".into();
    script.save().unwrap();

    assert_eq!(fs::read_to_string(installed).unwrap(), "-- theirs");
    assert_eq!(fs::read_to_string(store.scripts_folder().join("greed.lua")).unwrap(), "-- mine");
}

#[test]
fn a_level_is_never_saved_into_an_installed_pack() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    fs::create_dir_all(store.packs_folder().join("gift/1")).unwrap();
    fs::create_dir(store.levels_folder()).unwrap();
    let path = store.levels_folder().join("../packs/gift/1/mine.toml");

    assert!(stairs().save_to(&store, &path).unwrap_err().cause.contains("installed pack"));
    assert!(stairs().export_to(&store, &path).unwrap_err().cause.contains("installed pack"));
    assert!(!path.exists());
}

//! Installing, exporting, renaming and deleting mods.

use std::io::{Cursor, Write};
use std::path::PathBuf;

use tempfile::TempDir;

use crate::rules::level::Level;
use crate::store::mod_changes::{add_mod_file, delete_mod, delete_mod_file, rename_mod_file};
use crate::store::{LevelFile, ModData, ModPackage, Naming, ScriptFile, Store, files};

struct Home {
    folder: TempDir,
    store: Store,
}

impl Home {
    fn with(contents: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (path, text) in contents {
            files::write(&folder.path().join(path), text.as_bytes()).unwrap();
        }
        Self { store: Store::at(folder.path()), folder }
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    fn text(&self, path: &str) -> Option<String> {
        std::fs::read_to_string(self.path(path)).ok()
    }

    /// Reads `gift.zip`, which holds these files under exactly these names.
    fn unzip(&self, contents: &[(&str, &str)]) -> Result<Option<ModPackage>, String> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, text) in contents {
            zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        std::fs::write(self.path("gift.zip"), zip.finish().unwrap().into_inner()).unwrap();
        ModPackage::read(&self.store, &self.path("gift.zip")).map_err(|problem| problem.to_string())
    }
}

#[test]
fn an_exported_mod_installs_elsewhere_with_its_tests() {
    let sources = [
        ("scripts/kit/init.lua", "-- main"),
        ("scripts/kit/init.test.lua", "-- tests"),
        ("scripts/kit/art/落.svg", "<svg/>"),
        ("scripts/one.lua", "-- one"),
        ("scripts/one.test.lua", "-- its tests"),
    ];
    let author = Home::with(&sources);
    let friend = Home::with(&[]);
    for name in ["scripts/kit", "scripts/one.lua"] {
        let package = ModPackage::read(&author.store, &author.path(name)).unwrap().unwrap();
        std::fs::write(friend.path("renamed (1).ZIP"), package.zipped().unwrap()).unwrap();
        let arrived = ModPackage::read(&friend.store, &friend.path("renamed (1).ZIP")).unwrap().unwrap();
        friend.store.install_mod(&arrived, Naming::Replace).unwrap();
        assert!(!friend.store.has_other_mod_named_like(&package));
    }
    for (path, text) in sources {
        assert_eq!(friend.text(path).as_deref(), Some(text));
    }
}

#[test]
fn a_zip_is_a_mod_however_it_was_made_unless_it_has_levels() {
    let home = Home::with(&[]);
    let name = |paths: &[&str]| {
        let contents: Vec<_> = paths.iter().map(|path| (*path, "\u{FEFF}a = 1\r\n")).collect();
        let script = home.unzip(&contents).unwrap()?.script;
        assert_eq!(&*script.text, "a = 1\n");
        Some(script.file_name())
    };
    assert_eq!(name(&["Init.LUA", "lib/init.lua", "data.toml"]).unwrap(), "gift");
    assert_eq!(name(&["a\\glow\\init.lua", "__MACOSX/a/glow/._init.lua"]).unwrap(), "glow");
    assert_eq!(name(&["README.md", "glow/init.lua"]).unwrap(), "glow");
    assert_eq!(name(&["glow.lua", "glow.test.lua", "ochimono.d.lua"]).unwrap(), "glow.lua");
    assert_eq!(name(&["glow/init.lua", "level.toml"]), None);
    assert_eq!(name(&["init.lua", "pack.toml"]), None);
}

#[test]
fn a_bad_zip_is_refused_with_its_cause_and_nothing_is_written() {
    let home = Home::with(&[]);
    let refusal =
        |extra: &[(&str, &str)]| home.unzip(&[&[("kit/init.lua", "")], extra].concat()).err().unwrap();
    let large = " ".repeat(7 << 20);
    let names: Vec<String> = (0..256).map(|number| format!("kit/{number}.lua")).collect();
    let many: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    for (extra, cause) in [
        (&[("kit/../../evil.lua", "")][..], "leads outside"),
        (&[("/evil.lua", "")], "leads outside"),
        (&[("kit/INIT.lua", "")], "two of its files"),
        (&[("kit/a-b.lua", ""), ("kit/a_b.lua", "")], "too much alike"),
        (&[("other/init.lua", "")], "it holds both"),
        (&[("kit/a.png", &large.repeat(2))], "8 MiB"),
        (&[("kit/a.png", &large), ("kit/b.png", &large), ("kit/c.png", &large)], "16 MiB"),
        (&[("kit/a.lua", &large)], "a.lua"),
        (&many, "256 files"),
    ] {
        let refusal = refusal(extra);
        assert!(refusal.contains("gift.zip") && refusal.contains(cause), "{refusal}");
    }
    assert!(!home.path("scripts").exists());
}

#[test]
fn a_mod_that_is_replaced_or_deleted_is_kept_in_the_trash() {
    let home = Home::with(&[("scripts/Kit.lua", "-- mine"), ("scripts/Kit.test.lua", "-- my tests")]);
    let theirs = home.unzip(&[("kit/init.lua", "-- theirs")]).unwrap().unwrap();
    assert!(home.store.has_other_mod_named_like(&theirs));
    assert_eq!(home.store.install_mod(&theirs, Naming::KeepBoth).unwrap().name, "kit-2");
    let installed = home.store.install_mod(&theirs, Naming::Replace).unwrap();
    delete_mod(&installed.path.unwrap()).unwrap();
    assert_eq!(home.text("scripts/.trash/1/Kit.lua").unwrap(), "-- mine");
    assert_eq!(home.text("scripts/.trash/1/Kit.test.lua").unwrap(), "-- my tests");
    assert_eq!(home.text("scripts/.trash/2/Kit/init.lua").unwrap(), "-- theirs");
    assert!(home.store.find_script("kit", &crate::store::Place::Nowhere).is_err());
}

#[test]
fn a_rename_takes_the_tests_along_and_refuses_a_bad_or_taken_name() {
    let home =
        Home::with(&[("scripts/a.lua", "-- a"), ("scripts/a.test.lua", "-- t"), ("scripts/b/init.lua", "")]);
    let path = home.path("scripts/a.lua");
    for refused in ["", "../c", "c/d", ".c", "CON", "c.test", "B", "Hot_Streak", &"c".repeat(300)] {
        assert!(home.store.rename_mod(&path, refused, false).is_err(), "{refused}");
    }
    assert_eq!(
        home.store.rename_mod(&path, "copy", true).unwrap(),
        ScriptFile::at(&home.path("scripts/copy.lua"))
    );
    assert_eq!(home.store.rename_mod(&path, " 落とし.LUA ", false).unwrap().name, "落とし");
    assert_eq!(home.text("scripts/落とし.test.lua"), home.text("scripts/copy.test.lua"));
    assert_eq!((home.text("scripts/a.lua"), home.text("scripts/落とし.lua")), (None, Some("-- a".into())));
}

#[test]
fn a_renamed_mod_keeps_its_saved_data() {
    let data = "format = 1\n[mods.'own/scripts/a']\nwins = 3";
    let home = Home::with(&[("scripts/a.lua", ""), ("mod-data.toml", data)]);
    let renamed = home.store.rename_mod(&home.path("scripts/a.lua"), "B", false).unwrap();
    let (saved, _) = ModData::new(&home.store).current();
    let owner = home.store.owner_of(&renamed, &renamed.read().unwrap());
    assert!(!saved[&owner].is_empty());
    assert_eq!(saved[&owner], saved["own/scripts/a"]);
}

#[test]
fn only_the_levels_that_find_a_mod_in_its_file_are_said_to_use_it() {
    let home = Home::with(&[
        ("scripts/a.lua", ""),
        ("levels/pack/user.toml", "mods = ['A']"),
        ("levels/plain.toml", ""),
        ("levels/carrier.toml", "mods = ['a']\n[scripts]\na = ''"),
        ("levels/other/has-its-own.toml", "mods = ['a']"),
        ("levels/other/a.lua", ""),
    ]);
    let open = LevelFile::unsaved(Level { mods: vec!["a".into()], ..Level::blank("draft") });
    let users = home.store.levels_using(&home.path("scripts/a.lua"), &open);
    assert_eq!(users.iter().map(|file| file.level.name()).collect::<Vec<_>>(), ["user", "draft"]);
}

#[test]
fn a_second_file_makes_a_mod_a_folder_and_no_name_leaves_it() {
    let home = Home::with(&[("scripts/a.lua", "-- a"), ("scripts/a.test.lua", "-- t")]);
    for refused in ["", "../b", "/b", "c:b", ".b", "Init", "b.exe", "b.png", "lib//b", "aux"] {
        assert!(add_mod_file(&home.path("scripts/a.lua"), refused).is_err(), "{refused}");
    }
    let (folder, new_file) = add_mod_file(&home.path("scripts/a.lua"), "lib\\b").unwrap();
    assert_eq!(new_file, "lib/b.lua");
    assert_eq!(home.text("scripts/a/init.lua").unwrap(), "-- a");
    assert_eq!(home.text("scripts/a/init.test.lua").unwrap(), "-- t");

    for refused in ["../c", "init", "c.svg"] {
        assert!(rename_mod_file(&folder, "lib/b.lua", refused).is_err(), "{refused}");
    }
    assert_eq!(rename_mod_file(&folder, "lib/b.lua", "c").unwrap(), "c.lua");
    delete_mod_file(&folder, "c.lua").unwrap();
    assert!(home.path("scripts/.trash/1/a/c.lua").exists() && !home.path("scripts/a/c.lua").exists());
}

use std::fs;
use std::io::Write;

use tempfile::TempDir;

use super::*;
use crate::store::tests::{home, stored_home};
use crate::store::{History, Place, Progress};

fn import_file(store: &Store, path: &Path) -> Imported {
    let mut import = Import::new(store, Backup::read(path).unwrap());
    while import.step() {}
    import.imported
}

fn transfer(from: &Store, to: &Store) -> Imported {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.ochidata");
    fs::write(&path, from.backup().unwrap()).unwrap();
    import_file(to, &path)
}

/// Every file in the data folder, except for locks.
fn contents(store: &Store) -> Files {
    let files = Storage::walk(&store.home, usize::MAX, |_| true).filter(|entry| !entry.is_folder);
    let paths = files.map(|entry| entry.path).filter(|path| !files::has_extension(path, "lock"));
    let name = |path: &Path| path.strip_prefix(&store.home).unwrap().display().to_string().replace('\\', "/");
    paths.map(|path| (name(&path), fs::read(&path).unwrap())).collect()
}

fn texts(store: &Store) -> Vec<String> {
    let line = |(name, bytes)| format!("{name}: {}", String::from_utf8(bytes).unwrap());
    contents(store).into_iter().map(line).collect()
}

#[test]
fn a_whole_data_folder_arrives_and_a_second_import_adds_nothing() {
    let (_old_folder, old) = stored_home("release-0.2.0");
    let (_new_folder, new) = home(&[]);
    let imported = transfer(&old, &new);
    assert_eq!((imported.renamed, imported.problems), (Vec::new(), Vec::new()));
    let arrived = contents(&new);
    for (name, bytes) in contents(&old).iter().filter(|(name, _)| belongs(name) && !name.ends_with(".d.lua"))
    {
        if RECORDS.contains(&name.as_str()) && name != HISTORY {
            let value = |bytes| toml::from_slice::<toml::Table>(bytes).unwrap();
            let names = |table: toml::Table| -> Vec<String> {
                table
                    .values()
                    .filter_map(toml::Value::as_table)
                    .flat_map(|inner| inner.keys().cloned())
                    .collect()
            };
            assert_eq!(names(value(&arrived[name])), names(value(bytes)), "{name}");
        } else {
            assert_eq!(&arrived[name], bytes, "{name}");
        }
    }
    assert_eq!(transfer(&old, &new), Imported::default());
    assert_eq!(contents(&new), arrived);
}

#[test]
fn what_differs_is_kept_beside_the_players_own() {
    let (_folder, theirs) = home(&[
        ("levels/a.toml", "theirs"),
        ("levels/gift/new.toml", "new"),
        ("levels/gift/same.toml", "same"),
        ("levels/set/a.toml", "theirs"),
        ("levels/was-a-file/a.toml", "theirs"),
        ("packs/p-1/7/a.toml", "theirs"),
        ("scripts/Kit.lua", "theirs"),
        ("scripts/greed.lua", "theirs"),
    ]);
    let (_folder, mine) = home(&[
        ("levels/a.toml", "mine"),
        ("levels/gift/same.toml", "same"),
        ("levels/set/a.toml", "mine"),
        ("levels/was-a-file", "mine"),
        ("packs/p-1/2/a.toml", "mine"),
        ("scripts/greed.lua", "mine"),
        ("scripts/kit/init.lua", "mine"),
    ]);
    let before = texts(&mine);
    assert_eq!(transfer(&theirs, &mine).renamed.len(), 6);
    mine.tidy();
    let (kept, added): (Vec<_>, Vec<_>) = texts(&mine).into_iter().partition(|line| before.contains(line));
    assert_eq!(kept, before);
    let wanted = [
        "levels/a-2.toml: theirs",
        "levels/gift/new.toml: new",
        "levels/set-2/a.toml: theirs",
        "levels/was-a-file-2/a.toml: theirs",
        "packs/p-1.2/1/a.toml: theirs",
        "scripts/Kit-2.lua: theirs",
        "scripts/greed-2.lua: theirs",
    ];
    assert_eq!(added, wanted);
    assert_eq!(transfer(&theirs, &mine), Imported::default());
}

#[test]
fn records_are_merged_and_the_players_own_settings_stay() {
    let game = |title: &str, day: u8| {
        format!("{{\"format\":1,\"at\":\"2027-01-0{day}T00:00:00Z\",\"title\":\"{title}\"}}\n")
    };
    let (_folder, theirs) = home(&[
        (PROGRESS, "format = 1\nlevels.a = { solved = true, score = 5 }\nlevels.b = { solved = true }"),
        (HISTORY, &[game("both", 1), game("both", 1), game("theirs", 2), game("last", 4)].concat()),
        (RUNS, "format = 2\nruns.far = { moves = 9 }\nruns.near = { moves = 1 }"),
        (SEEN_ANSWERS, "format = 1\nboards = ['theirs']"),
        (SETTINGS, "format = 1\ndas = 5\nvolume = 5\nsave_folder = '/home/them'"),
    ]);
    let (folder, mine) = home(&[
        (PROGRESS, "format = 1\nlevels.a = { score = 9 }"),
        (HISTORY, &["\u{feff}", &game("both", 1).replace('\n', "\r\n"), &game("mine", 3), "{cut"].concat()),
        (RUNS, "format = 2\nruns.far = { moves = 2 }\nruns.near = { moves = 3 }"),
        (SEEN_ANSWERS, "format = 1\nboards = ['mine']"),
        (SETTINGS, "format = 1\ndas = 7"),
    ]);
    assert_eq!(transfer(&theirs, &mine), Imported { games: 3, ..Imported::default() });

    let mut progress = Progress::new(&mine);
    progress.load().unwrap();
    let bests = ["a", "b"].map(|name| progress.best_at(&Place::Bundled(name.into())));
    assert_eq!(bests.map(|best| (best.solved, best.score)), [(true, 9), (true, 0)]);
    let history = History::new(&mine).read().unwrap();
    let titles: Vec<_> = history.entries.iter().map(|entry| &entry.title).collect();
    assert_eq!(titles, ["both", "both", "theirs", "mine", "last"]);
    assert_eq!(history.skipped.len(), 1);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap().parse::<toml::Table>().unwrap();
    let runs = read(RUNS);
    assert_eq!(["far", "near"].map(|name| runs["runs"][name]["moves"].as_integer()), [Some(9), Some(3)]);
    assert_eq!(read(SEEN_ANSWERS)["boards"], toml::Value::from(vec!["mine", "theirs"]));
    let settings = mine.preferences().unwrap();
    assert_eq!((settings.das, settings.volume, settings.save_folder.as_str()), (7, 5, ""));
}

#[test]
fn a_damaged_record_is_reported_and_costs_only_itself() {
    let (_folder, theirs) = home(&[(PROGRESS, "levels = 3"), ("levels/a.toml", "theirs")]);
    let (_folder, mine) = home(&[(PROGRESS, "format = 1")]);
    let problems = transfer(&theirs, &mine).problems;
    assert!(problems.len() == 1 && problems[0].file.ends_with("a.ochidata/progress.toml"), "{problems:?}");
    assert_eq!(texts(&mine), ["levels/a.toml: theirs", "progress.toml: format = 1"]);
}

#[test]
fn a_file_is_refused_whole_if_it_reaches_beyond_the_data() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.ochidata");
    for (mark, name, cause) in [
        ("format = 1", "levels/../../a.toml", "leads outside"),
        ("format = 1", "levels\\..\\..\\a.toml", "leads outside"),
        ("format = 1", "/a.toml", "leads outside"),
        ("format = 1", "C:a.toml", "leads outside"),
        ("format = 1", "drafts/a.toml", "no part of"),
        ("format = 1", "packs/a.toml", "no part of"),
        ("format = 1", "levels", "no part of"),
        ("format = 2", "levels/a.toml", "newer version"),
    ] {
        let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
        for name in [MARK, name] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(mark.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        let found = Backup::read(&path).err().unwrap().cause;
        assert!(found.contains(cause), "{name}: {found}");
    }
}

#[test]
fn the_stored_backup_opens() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/data-1.ochidata");
    assert_eq!(Backup::read(&path).unwrap().inventory(), "1 level, 1 mod, 1 pack and 9 replays");
    let (_folder, store) = home(&[]);
    let imported = import_file(&store, &path);
    assert!(imported.games > 0 && imported.problems.is_empty(), "{imported:?}");
    assert!(store.list_levels().iter().all(|listed| listed.problem.is_none()));
}

#[test]
fn what_mods_have_saved_is_merged() {
    let (_old_folder, old) = home(&[(MOD_DATA, "[mods.'bundled/a']\nbest = 9\nred = true")]);
    let (_new_folder, new) = home(&[(MOD_DATA, "[mods.'bundled/a']\nbest = 4\nblue = true")]);
    transfer(&old, &new);
    let merged = fs::read_to_string(new.home.join(MOD_DATA)).unwrap();
    assert!(merged.contains("best = 9\nblue = true\nred = true"), "{merged}");
}

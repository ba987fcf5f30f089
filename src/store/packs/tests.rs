use std::fs;
use std::ops::ControlFlow;

use tempfile::TempDir;

use super::*;
use crate::formats::pack::archive;
use crate::store::tests::home;
use crate::store::{Best, Place, Progress, Store};

fn titles(store: &Store, kind: PackKind) -> Vec<String> {
    let listed = store.list_levels().into_iter().filter(|listed| listed.source.kind == kind);
    let title = |listed: Listed| Some(format!("{}/{}", listed.pack, listed.file?.level.name()));
    listed.filter_map(title).collect()
}

/// A file of this name in `folder`, with these files in it.
fn zip(folder: &TempDir, name: &str, contents: &[(&str, &str)]) -> PathBuf {
    let contents = contents.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect();
    let path = folder.path().join(name);
    fs::write(&path, archive::write(name, &contents).unwrap()).unwrap();
    path
}

fn unpack(store: &Store, path: &Path) -> Result<Unpacked, Problem> {
    store.unpack(path, |_| ControlFlow::Continue(())).map(Option::unwrap)
}

fn install(store: &Store, path: &Path) -> Pack {
    store.install(unpack(store, path).unwrap()).unwrap()
}

fn export(store: &Store, pack: &Pack, target: &Path) {
    fs::write(target, store.zipped(pack, |_| true).unwrap().unwrap()).unwrap();
}

/// The paths in the zip of a folder.
fn exported_paths(store: &Store, folder: &Path) -> Vec<String> {
    let bytes = store.zipped(&Pack::at(folder), |_| true).unwrap().unwrap();
    let mut zip = archive::Archive::open("", std::io::Cursor::new(bytes)).unwrap();
    (0..zip.file_count()).map(|number| zip.read(number).unwrap().0.to_owned()).collect()
}

fn leftovers(store: &Store) -> usize {
    fs::read_dir(store.packs_folder()).map_or(0, Iterator::count)
}

#[test]
fn each_bundled_pack_is_whole_and_has_a_place_of_its_own() {
    for pack in Pack::bundled() {
        assert_eq!((&pack.problem, &pack.warnings), (&None, &Vec::new()));
        assert_eq!(Path::new(&pack.id()), pack.folder);
        let is_placed = pack.section != Section::Own && pack.info.position.is_some();
        assert!(is_placed && !pack.info.title.is_empty() && !pack.levels.is_empty(), "{}", pack.id());
    }
    assert_eq!((Pack::bundled()[0].id().as_str(), Pack::bundled()[0].section), ("basics", Section::Learn));
}

#[test]
fn a_folders_file_gives_its_title_its_order_and_its_translations() {
    let info = "title = 'Gift'\norder = ['C.toml', 'gone', 'more\\b']\n[translations.ja]\nGift = '贈り物'\nSea = '海'";
    let (_folder, store) = home(&[
        ("levels/g/Pack.toml", info),
        ("levels/g/a.toml", ""),
        ("levels/g/more/b.toml", ""),
        ("levels/g/c.toml", "title = 'Sea'"),
        ("levels/g/kit/init.lua", ""),
        ("levels/g/kit/data.toml", ""),
        ("levels/h/d.toml", ""),
    ]);
    assert_eq!(titles(&store, PackKind::Own), ["Gift/Sea", "Gift/b", "Gift/a", "h/d"]);
    assert_eq!(store.packs()[0].warnings[0].cause, "`order` names `gone`, which is not there");
    language::set("ja");
    assert_eq!(titles(&store, PackKind::Own)[..2], ["贈り物/海", "贈り物/b"]);
    let file = store.list_levels().remove(0).file.unwrap();
    assert_eq!(file.as_written().level.title, "Sea");
    assert_eq!(file.as_written().translated().level.title, "海");
}

#[test]
fn a_broken_file_hides_no_level_and_a_level_may_still_have_its_name() {
    let (folder, store) = home(&[
        ("levels/g/pack.toml", "title = "),
        ("levels/g/a.toml", ""),
        ("levels/h/pack.toml", "title = 'Wolf pack'\nrules = 'tsu'"),
    ]);
    assert_eq!(titles(&store, PackKind::Own), ["g/a", "h/Wolf pack"]);
    assert_eq!(store.list_levels()[0].problem.as_ref().unwrap().line, Some(1));
    let target = folder.path().join("h.ochipack");
    export(&store, &store.packs()[1], &target);
    install(&store, &target);
    assert_eq!(titles(&store, PackKind::Installed), ["h/Wolf pack"]);
}

#[test]
fn an_export_carries_the_mods_that_are_needed_and_not_bundled() {
    let (folder, author) = home(&[
        ("levels/gift/a.toml", "mods = ['Greed', 'bombs']"),
        ("levels/gift/deep/b.toml", "mods = ['greed']"),
        ("levels/gift/LICENSE", "CC0"),
        ("levels/gift/diary.txt", "private"),
        ("levels/gift/unused.lua", ""),
        ("scripts/greed.lua", "-- greed"),
    ]);
    let target = folder.path().join("out.ochipack");
    export(&author, &Pack::at(&folder.path().join("levels/gift")), &target);
    let paths = exported_paths(&author, &folder.path().join("levels/gift"));
    assert_eq!(paths, ["LICENSE", "a.toml", "deep/b.toml", "deep/greed.lua", "greed.lua", "pack.toml"]);

    let (_folder, friend) = home(&[]);
    assert_eq!(install(&friend, &target).id(), "gift");
    assert!(friend.list_levels().iter().all(|listed| listed.problem.is_none()));
    assert!(friend.find_script("greed", &Place::Nowhere).is_err());
}

#[test]
fn a_pack_with_the_same_id_takes_the_old_ones_place() {
    let (folder, store) = home(&[]);
    install(
        &store,
        &zip(&folder, "1.ochipack", &[("pack.toml", "id = '../g'\ntitle = 'Old'"), ("a.toml", "")]),
    );
    install(&store, &zip(&folder, "other.zip", &[("c.toml", "")]));
    let new = zip(&folder, "2.ochipack", &[("pack.toml", "id = '../G'\ntitle = 'New'"), ("b.toml", "")]);
    let pack = install(&store, &new);
    assert_eq!(titles(&store, PackKind::Installed), ["New/b", "other/c"]);
    assert!(pack.folder.canonicalize().unwrap().starts_with(store.packs_folder().canonicalize().unwrap()));
}

#[test]
fn a_pack_that_is_refused_or_canceled_leaves_nothing() {
    let (folder, store) = home(&[]);
    let newer = zip(&folder, "new.ochipack", &[("pack.toml", "format = 9"), ("a.toml", "")]);
    let message = unpack(&store, &newer).err().unwrap().to_string();
    assert!(message.contains("new.ochipack") && message.contains("newer version"), "{message}");
    assert!(unpack(&store, &zip(&folder, "photos.zip", &[("a.png", "")])).is_err());
    let fine = zip(&folder, "fine.ochipack", &[("a.toml", ""), ("b.toml", "")]);
    let halfway = |share| if share > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    assert!(store.unpack(&fine, halfway).unwrap().is_none());
    assert_eq!(leftovers(&store), 0);
}

#[test]
fn what_a_killed_update_left_is_not_listed_and_is_swept_unlike_an_update_under_way() {
    let (folder, store) = home(&[("packs/.ochimono-unpacking-x/contents/half.toml", "")]);
    let file = zip(&folder, "g.ochipack", &[("a.toml", "")]);
    let old = install(&store, &file).folder;
    install(&store, &file);
    files::write(&old.join("half-deleted.toml"), b"").unwrap();
    let under_way = unpack(&store, &file).unwrap();
    assert_eq!(titles(&store, PackKind::Installed), ["g/a"]);
    store.tidy();
    assert_eq!((old.exists(), leftovers(&store)), (false, 2));
    assert_eq!(store.install(under_way).unwrap().levels.len(), 1);
}

/// A puzzle whose one pair has this color.
fn puzzle(title: &str, color: u8) -> String {
    format!("title = '{title}'\ngoal = {{ kind = 'clear' }}\nboard = {{ queue = [[{color}, {color}]] }}")
}

fn solve_all(store: &Store, kind: PackKind) {
    for listed in store.list_levels().into_iter().filter(|listed| listed.source.kind == kind) {
        Progress::new(store).record(&listed.file.unwrap(), Best { solved: true, ..Best::default() }).unwrap();
    }
}

fn solved(store: &Store) -> Vec<String> {
    let mut progress = Progress::new(store);
    progress.load().unwrap();
    let files = store.list_levels().into_iter().filter_map(|listed| listed.file);
    files.filter(|file| progress.best(file).solved).map(|file| file.level.title.clone()).collect()
}

#[test]
fn an_update_keeps_the_ticks_of_the_puzzles_that_it_does_not_change() {
    let (folder, store) = home(&[]);
    install(&store, &zip(&folder, "g.ochipack", &[("a.toml", &puzzle("A", 1)), ("b.toml", &puzzle("B", 2))]));
    solve_all(&store, PackKind::Installed);
    let update =
        zip(&folder, "g.ochipack", &[("c.toml", &puzzle("Renamed", 1)), ("b.toml", &puzzle("B", 3))]);
    let pack = install(&store, &update);
    install(&store, &zip(&folder, "other.ochipack", &[("a.toml", &puzzle("Elsewhere", 1))]));
    assert_eq!(solved(&store), ["Renamed"]);

    store.uninstall(&pack).unwrap();
    assert_eq!((titles(&store, PackKind::Installed).len(), leftovers(&store)), (1, 1));
    install(&store, &update);
    assert_eq!(solved(&store), ["Renamed"]);
}

#[test]
fn progress_by_path_migrates_once_and_then_follows_a_move() {
    let by_path = "format = 1\n[levels.'file:levels/a.toml']\nsolved = true\n[levels.'file:levels/away.toml']\nsolved = true";
    let (folder, store) = home(&[("progress.toml", by_path), ("levels/a.toml", &puzzle("A", 1))]);
    assert_eq!(solved(&store), ["A"]);
    let write = |name: &str, text: String| files::write(&folder.path().join(name), text.as_bytes()).unwrap();
    write("levels/deep/moved.toml", puzzle("Moved", 1));
    write("levels/a.toml", puzzle("Another puzzle", 2));
    write("levels/away.toml", puzzle("Back", 3));
    assert_eq!(solved(&store), ["Back", "Moved"]);
}

#[test]
fn an_installed_level_gets_the_bundled_mod_and_not_the_users_copy() {
    let (folder, store) = home(&[("scripts/ice.lua", "-- mine")]);
    let pack = install(&store, &zip(&folder, "g.ochipack", &[("a.toml", "mods = ['ice']")]));
    assert_eq!(store.find_script("ice", &pack.place_of(&pack.levels[0])).unwrap().path, None);
}

/// Installs a pack with the id `puzzles`, this `pack.toml` and one puzzle of each color.
fn install_puzzles(folder: &TempDir, store: &Store, info: &str, levels: &[(&str, u8)]) -> Pack {
    let mut contents = vec![("pack.toml".to_owned(), format!("id = 'puzzles'\n{info}"))];
    contents.extend(levels.iter().map(|&(title, color)| (format!("{title}.toml"), puzzle(title, color))));
    let contents: Vec<_> = contents.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    install(store, &zip(folder, "puzzles.ochipack", &contents))
}

#[test]
fn a_pack_replaces_one_of_its_id_only_if_they_have_more_in_common() {
    let cases = [
        ("", "", ("B", 2), false),
        ("title = 'Steps'", "title = 'Stairs'", ("B", 2), false),
        ("title = 'Puzzles'\nversion = '1'", "title = 'Puzzles'\nversion = '1.0'", ("B", 2), false),
        ("title = 'Steps'\nauthor = 'A'", "title = 'Steps'\nauthor = 'B'", ("B", 2), false),
        ("title = 'Steps'\nauthor = 'A'", "title = 'Stairs'\nauthor = 'B'", ("A", 1), false),
        ("title = 'Steps'\nauthor = 'A'", "title = 'Stairs'\nauthor = 'A'", ("B", 2), false),
        ("", "", ("B", 1), true),
        ("", "", ("A", 2), true),
        ("version = '1'", "version = '2'", ("B", 2), true),
        ("title = 'Steps'", "title = 'Steps'", ("B", 2), true),
        ("title = 'Steps'\nauthor = 'A'", "title = 'Steps'\nauthor = 'A and B'", ("A", 1), true),
        ("author = 'A'\nversion = '1'", "title = 'New'\nauthor = 'A'\nversion = '2'", ("B", 2), true),
    ];
    for (old_info, new_info, new_level, is_update) in cases {
        let (folder, store) = home(&[]);
        install_puzzles(&folder, &store, old_info, &[("A", 1)]);
        install_puzzles(&folder, &store, new_info, &[new_level]);
        let wanted = if is_update { 1 } else { 2 };
        assert_eq!(store.installed_packs().len(), wanted, "{old_info:?}, {new_info:?}, {new_level:?}");
    }
}

#[test]
fn packs_that_share_an_id_are_updated_and_removed_apart_and_keep_their_ticks() {
    let (folder, store) = home(&[]);
    let steps = install_puzzles(&folder, &store, "title = 'Steps'", &[("A", 1)]);
    install_puzzles(&folder, &store, "title = 'Stairs'", &[("B", 2)]);
    solve_all(&store, PackKind::Installed);
    let stairs = install_puzzles(&folder, &store, "title = 'Stairs'", &[("B", 2), ("C", 3)]);
    assert_eq!(titles(&store, PackKind::Installed), ["Stairs/B", "Stairs/C", "Steps/A"]);

    store.uninstall(&stairs).unwrap();
    assert_eq!(solved(&store), ["A"]);
    store.uninstall(&steps).unwrap();
    install_puzzles(&folder, &store, "title = 'Stairs'", &[("B", 2)]);
    assert_eq!(solved(&store), ["B"]);
}

#[test]
fn a_stored_pack_keeps_its_tick_through_an_update() {
    let (folder, store) = crate::store::tests::stored_home("release-0.2.0");
    assert_eq!(solved(&store).iter().filter(|title| *title == "Red four").count(), 1);
    let ticks = solved(&store);
    install(&store, &folder.path().join("gift.ochipack"));
    assert_eq!((store.installed_packs().len(), solved(&store)), (1, ticks));
}

#[test]
fn an_export_leaves_out_notes_art_sources_and_the_files_of_other_programs() {
    let (folder, store) = home(&[
        ("gift/a.toml", "mods = ['kit']"),
        ("gift/kit/init.lua", "mod = { skin = { backdrop = 'art/' .. 'sky' .. '.svg' } } spare = 'gem.png'"),
        ("gift/kit/art/sky.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>"),
        ("gift/kit/art/gem.png", ""),
        ("gift/kit/art/gem.svg", "the source of gem.png"),
        ("gift/kit/upload.toml", "token = 'secret'"),
        ("gift/kit/art/gem.psd", ""),
        ("gift/kit/todo.txt", ""),
        ("gift/kit/LICENSE.txt", ""),
        ("gift/notes/upload.toml", "token = 'secret'"),
    ]);
    let gift = folder.path().join("gift");
    let wanted =
        ["a.toml", "kit/LICENSE.txt", "kit/art/gem.png", "kit/art/sky.svg", "kit/init.lua", "pack.toml"];
    assert_eq!(exported_paths(&store, &gift), wanted);
    assert!(
        Pack::at(&gift).warnings[0]
            .to_string()
            .ends_with("upload.toml: it is left out of the pack, because it is not a level")
    );
}

#[cfg(unix)]
#[test]
fn an_export_follows_no_symbolic_link_out_of_its_folder() {
    let (folder, store) = home(&[("gift/a.toml", ""), ("private/b.toml", ""), ("private/diary", "")]);
    let links = [
        ("private", "gift/more"),
        ("private/b.toml", "gift/b.toml"),
        ("private/diary", "gift/README"),
        ("gift/a.toml", "gift/again.toml"),
    ];
    for (target, name) in links {
        std::os::unix::fs::symlink(folder.path().join(target), folder.path().join(name)).unwrap();
    }
    assert_eq!(exported_paths(&store, &folder.path().join("gift")), ["a.toml", "again.toml", "pack.toml"]);
}

#[cfg(unix)]
#[test]
fn a_file_that_a_pack_renames_is_still_found_by_its_old_name() {
    let (folder, author) = home(&[
        ("gift/a.toml", "mods = ['why?', 'cafe\u{301}', 'con']"),
        ("gift/why?.lua", "-- why"),
        ("gift/cafe\u{301}.lua", "-- cafe"),
        ("gift/con/init.lua", "-- aux.png"),
        ("gift/con/aux.png", "aux"),
        ("gift/con/e\u{301}?/x.lua", "-- x"),
    ]);
    let target = folder.path().join("gift.ochipack");
    export(&author, &Pack::at(&folder.path().join("gift")), &target);
    let (_folder, friend) = home(&[]);
    let file = install(&friend, &target).level(Path::new("a.toml")).unwrap();

    let scripts = friend.scripts_of(&file.level, &file.place).unwrap();
    let found: Vec<_> = scripts.iter().map(|script| (script.name.as_str(), &*script.text)).collect();
    assert_eq!(found, [("why?", "-- why"), ("cafe\u{301}", "-- cafe"), ("con", "-- aux.png")]);
    assert_eq!(crate::store::ModCatalog::new(&friend, &file.place, Vec::new()).scripts(&file.level), scripts);
    assert_eq!(*scripts[2].files.get("aux.png").unwrap(), *b"aux");
    assert_eq!(*scripts[2].files.get("e\u{301}?/x.lua").unwrap(), *b"-- x");
}

#[test]
fn a_path_is_known_to_lead_into_an_installed_pack_however_it_is_spelled() {
    let (folder, store) = home(&[("levels/a.toml", "")]);
    let pack = install_puzzles(&folder, &store, "", &[("A", 1)]);
    let within_home = pack.folder.strip_prefix(folder.path()).unwrap();
    assert!(store.is_installed(&folder.path().join("levels/..").join(within_home).join("new.toml")));
    assert!(!store.is_installed(&store.packs_folder().join("../levels/a.toml")));
}

use tempfile::TempDir;

use super::*;
use crate::store::{Input, Store, files};

const EASY: &str = "# Mine\ntitle = 'Easy'\ngoal = { kind = 'clear' }\n\
                    board = { queue = [[4, 4]], cells = [[4, 4, 0, 0, 0, 0]], solution = '3N' }";

/// Writes these files to a new data folder, and opens its `levels/g` as a pack.
fn open_pack(contents: &[(&str, &str)]) -> (TempDir, PackDocument) {
    let home = TempDir::new().unwrap();
    for (name, text) in contents {
        files::write(&home.path().join(name), text.as_bytes()).unwrap();
    }
    let document = PackDocument::open(&Store::at(home.path()), &home.path().join("levels/g"));
    (home, document)
}

/// The names of the levels, as they are on disk.
fn names(document: &PackDocument) -> Vec<String> {
    PackDocument::open(&Store::at("none"), &document.pack.folder).entries.iter().map(Entry::name).collect()
}

fn findings(document: &mut PackDocument) -> Vec<Finding> {
    while document.poll() {
        std::thread::yield_now();
    }
    document.entries.iter().map(|entry| entry.finding().unwrap()).collect()
}

#[test]
fn levels_are_moved_renamed_duplicated_and_removed_on_disk() {
    let (_home, mut document) = open_pack(&[("levels/g/a.toml", EASY), ("levels/g/b.toml", "title = 'B'")]);
    document.move_level(0, 1).unwrap();
    document.rename(1, " Pack ").unwrap();
    document.duplicate(0).unwrap();
    assert_eq!(names(&document), ["B", "B (copy)", "Pack"]);
    let kept = document.remove(2).unwrap();
    assert_eq!((names(&document).len(), document.pack.warnings.len()), (2, 0));
    let removed = Input::read(&kept).unwrap();
    assert!(removed.bytes.starts_with(b"# Mine"));
    document.add(&[removed.level().unwrap()]).unwrap();
    assert_eq!(names(&document), ["B", "B (copy)", "Pack"]);
}

#[test]
fn two_new_packs_of_one_title_have_folders_and_ids_of_their_own() {
    let (home, _) = open_pack(&[]);
    let [one, other] =
        [(); 2].map(|()| PackDocument::create(&Store::at(home.path()), "../A: gift").unwrap().pack);
    assert!(one.folder.ends_with("levels/a-gift") && other.folder.ends_with("levels/a-gift-2"));
    assert_eq!(one.title(), "../A: gift");
    assert_ne!(one.id(), other.id());
}

#[test]
fn texts_that_are_being_typed_outlast_a_reload() {
    let (_home, mut document) = open_pack(&[("levels/g/pack.toml", "# Mine\ntitle = 'Old'")]);
    document.texts.title.typed = "New".into();
    document.reload();
    document.save_texts().unwrap();
    let text = std::fs::read_to_string(document.pack.folder.join("pack.toml")).unwrap();
    assert!(text.contains("# Mine") && text.contains("New"), "{text}");
}

fn info_text(document: &PackDocument) -> String {
    std::fs::read_to_string(document.pack.folder.join("pack.toml")).unwrap()
}

fn write_info(document: &PackDocument, text: &str) {
    std::fs::write(document.pack.folder.join("pack.toml"), text).unwrap();
}

#[test]
fn saving_a_text_keeps_an_outside_edit_whether_or_not_it_was_noticed() {
    for is_noticed in [false, true] {
        let (_home, mut document) =
            open_pack(&[("levels/g/pack.toml", "title = 'Old'\n"), ("levels/g/a.toml", EASY)]);
        document.texts.title.typed = "New ".into();
        write_info(&document, "title = 'Old'\nauthor = 'Ann'\norder = ['later', 'a']\n");
        if is_noticed {
            document.reload();
        }
        document.save_texts().unwrap();
        document.reload();

        assert_eq!([&document.pack.info.title, &document.pack.info.author], ["New", "Ann"]);
        assert_eq!(document.pack.info.order, ["later", "a"]);
        assert_eq!([&document.texts.title.typed, &document.texts.author.typed], ["New ", "Ann"]);
    }
}

#[test]
fn moving_a_level_keeps_an_outside_edit_of_the_texts_and_the_order() {
    let levels = [("levels/g/a.toml", EASY), ("levels/g/b.toml", EASY), ("levels/g/c.toml", EASY)];
    let (_home, mut document) = open_pack(&levels);
    write_info(&document, "author = 'Ann'\norder = ['c', 'b', 'a']\n");
    document.move_level(0, 0).unwrap();
    assert_eq!(document.pack.info.order, ["a", "c", "b"]);
    assert_eq!(document.pack.info.author, "Ann");
}

#[test]
fn a_text_that_is_changed_on_both_sides_waits_for_the_users_choice() {
    type Choice = fn(&mut PackTexts);
    for (choose, title) in [(PackTexts::keep_typed as Choice, "Mine"), (PackTexts::take_from_file, "Theirs")]
    {
        let (_home, mut document) = open_pack(&[("levels/g/pack.toml", "title = 'Old'")]);
        document.texts.title.typed = "Mine".into();
        write_info(&document, "title = 'Theirs'");
        document.save_texts().unwrap();
        assert!(document.texts.has_conflict());
        assert_eq!([&info_text(&document), &document.texts.title.typed], ["title = 'Theirs'", "Mine"]);

        choose(&mut document.texts);
        document.save_texts().unwrap();
        assert!(info_text(&document).contains(title) && !document.texts.is_unsaved());
    }
}

#[test]
fn an_installed_pack_refuses_every_change_and_its_copy_takes_them() {
    let info = "id = 'gift'\ntitle = 'Gift'";
    let (home, _) = open_pack(&[
        ("packs/gift/1/pack.toml", info),
        ("packs/gift/1/a.toml", EASY),
        ("packs/gift/1/mods/own.lua", "-- own"),
    ]);
    let folder = home.path().join("packs/gift/1");
    let mut installed = PackDocument::open(&Store::at(home.path()), &folder);
    let level = installed.entries[0].file.clone().unwrap();
    installed.texts.title.typed = "Mine".into();
    let results = [
        installed.save_texts(),
        installed.add(&[level]),
        installed.duplicate(0),
        installed.rename(0, "Mine"),
        installed.move_level(0, 0),
        installed.sort_by_difficulty(),
        installed.remove(0).map(drop),
    ];
    assert!(results.into_iter().all(|result| result.unwrap_err().cause.contains("installed pack")));
    assert_eq!((info_text(&installed), names(&installed)), (info.into(), vec!["Easy".into()]));

    let mut copy = installed.make_own_copy().unwrap();
    copy.rename(0, "Mine").unwrap();
    assert_eq!(names(&copy), ["Mine"]);
    assert!(home.path().join("levels/gift/mods/own.lua").exists());
    assert_ne!(copy.pack.info.id, "gift");
}

#[test]
fn each_fault_is_found_and_a_lost_solution_is_mended() {
    let (home, mut document) = open_pack(&[
        ("levels/g/a.toml", &format!("mods = ['own']\n{EASY}")),
        ("levels/g/b.toml", &EASY.replace("3N", "6N")),
        ("levels/g/c.toml", &EASY.replace("[[4, 4]]", "[[1, 1]]")),
        ("levels/g/d.toml", "title = "),
        ("levels/g/own.lua", "-- old"),
        ("scripts/own.lua", "-- new"),
    ]);
    let statuses = |document: &mut PackDocument| {
        findings(document).iter().map(|finding| finding.status).collect::<Vec<_>>()
    };
    use CheckStatus::{Broken, LostSolution, Solvable, Unsolvable};
    assert_eq!(statuses(&mut document), [Solvable, LostSolution, Unsolvable, Broken]);
    assert_eq!(findings(&mut document)[0].stale_mods, ["own"]);
    files::write(&home.path().join("levels/g/own.lua"), b"error('no')").unwrap();
    document.mend(1).unwrap();
    assert_eq!(statuses(&mut document), [Broken, Solvable, Unsolvable, Broken]);
}

#[test]
fn sorting_puts_the_easiest_first_and_what_is_no_puzzle_last() {
    let (_home, mut document) =
        open_pack(&[("levels/g/a.toml", "title = 'Endless'"), ("levels/g/z.toml", EASY)]);
    document.add(&[Input::find("basics/03-knock-on".as_ref()).unwrap().level().unwrap()]).unwrap();
    document.move_level(2, 0).unwrap();
    findings(&mut document);
    document.sort_by_difficulty().unwrap();
    assert_eq!(names(&document), ["Easy", "Knock-on", "Endless"]);
}

#[test]
fn a_copy_carries_a_mod_that_it_would_otherwise_lose() {
    let (home, mut document) = open_pack(&[
        ("far/a.toml", "mods = ['own']"),
        ("far/own.lua", "-- far"),
        ("far/b.toml", "mods = ['ice']"),
    ]);
    let read = |name| Input::read(&home.path().join(name)).unwrap().level().unwrap();
    document.add(&[read("far/a.toml"), read("far/b.toml")]).unwrap();
    let carried = document.entries.iter().map(|entry| entry.file.as_ref().unwrap().level.scripts.len());
    assert_eq!(carried.collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn a_list_of_links_gives_a_level_a_line_and_names_the_line_of_a_bad_one() {
    let link = "https://www.puyop.com/s/9a_0c";
    let levels =
        levels_in_share_links(&format!("\u{feff}My list\r\n\r\n {link} \r\nhttps://example.org/x\r\n{link}"));
    let lines: Vec<_> = levels.iter().map(|level| level.as_ref().err().map(|problem| problem.line)).collect();
    assert_eq!(lines, [None, Some(Some(4)), None]);
}

#[test]
fn a_level_that_can_be_won_with_pieces_unused_is_found_but_is_no_fault() {
    let level = "goal = { kind = 'chain', at_least = 1 }
        board = { queue = [[4, 4], [4, 4]], cells = [[4, 4, 0, 0, 0, 0]], solution = '6N 1N' }";
    let (_home, mut document) = open_pack(&[("levels/g/a.toml", level)]);
    let finding = findings(&mut document).remove(0);
    assert!(!finding.is_faulty());
    assert_eq!(finding.problem.unwrap().cause, "`1N` wins with 1 piece unused");
}

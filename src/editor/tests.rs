use std::fs;

use proptest::prelude::*;

use super::*;
use crate::formats::array::{self, Numbering};
use crate::mods::game::GameConfig;
use crate::rules::level::Level;
use crate::rules::testing::{board, seeded};
use crate::rules::{Cell, Mode, Overrides, Pos, RuleSet, Setting, Step};
use crate::store::{Input, LevelFile, Place, ScriptFile, Store};

const STAIRS: &str = "# Mine.\n[[goal]]\nkind = 'clear'\n[[board]]
queue = [[4, 4], { garbage = [1, 0, 0, 0, 0, 2] }]
cells = [[0, 2, 0, 0, 0, 0], [0, 4, 2, 0, 0, 0], [0, 4, 2, 2, 0, 0]]\n";

fn stairs() -> Document {
    Document::open(LevelFile::parse("a.toml", Place::Bundled("a".into()), STAIRS.as_bytes()).unwrap())
}

fn imported(source: &str) -> Level {
    array::import("a", source, RuleSet::Classic, Numbering::Standard).unwrap()
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_is_one_step_of_the_history() {
    let mut document = Document::blank();
    document.paint_line(0, [Pos::new(0, 0), Pos::new(4, 0)], Cell::RED);
    document.paint_line(0, [Pos::new(4, 0), Pos::new(2, 2)], Cell::BLUE);
    assert_eq!(document.grid(0), board("..B... ...B.. RRRRB."));
    document.undo();
    assert!(!document.is_dirty() && !document.can_undo());
}

#[test]
fn the_tools_move_the_cells_as_their_names_say() {
    let after = |tool: fn(&mut Document)| {
        let mut document = stairs();
        tool(&mut document);
        document.grid(0)
    };
    assert_eq!(after(|document| document.shift(0, -2, 1)), board(".....B B....R BB...R ......"));
    assert_eq!(after(|document| document.mirror(0)), board("....B. ...BR. ..BBR."));
    assert_eq!(after(|document| document.clear(0)), board(""));
    let lifted_and_settled = |document: &mut Document| {
        document.shift(0, 0, 3);
        document.settle(0);
    };
    assert_eq!(after(lifted_and_settled), stairs().grid(0));
}

#[test]
fn the_second_board_mirrors_the_first_and_its_garbage_drops() {
    let mut document = stairs();
    document.mirror_first_to_second();
    assert_eq!(document.grid(1), document.grid(0).mirrored());
    assert_eq!(document.level().boards[1].queue[1], Step::Garbage(vec![2, 0, 0, 0, 0, 1]));
}

#[test]
fn dragging_the_width_down_and_up_again_loses_nothing() {
    let mut document = stairs();
    document.set_setting(0, Setting::Width, 3);
    assert_eq!(document.level().check_fit(0, &Overrides::new()), Ok(()));
    document.set_setting(0, Setting::Width, 6);
    assert!(!document.is_dirty());
}

#[test]
fn a_mod_that_sets_the_width_resizes_the_board_and_its_absence_cuts_nothing() {
    let mut document = stairs();
    let wide = Overrides::from([(Setting::Width, 8)]);
    document.edit_with_mods(wide.clone(), |level| level.mods.push("wide".into()));
    document.paint_line(0, [Pos::new(7, 0); 2], Cell::RED);
    assert_eq!(document.level().check_fit(0, &wide), Ok(()));
    document.from_mods.clear();
    document.paint_line(0, [Pos::new(0, 0); 2], Cell::RED);
    assert_eq!(document.grid(0)[Pos::new(7, 0)], Cell::RED);
}

#[test]
fn a_pasted_array_brings_its_size_and_leaves_the_rest() {
    let mut document = stairs();
    document.paste_boards(0, &imported("[[1, 2, 3, 4, 5, 6, 7, 1]]"));
    assert_eq!(document.grid(0).to_string(), "GBPRYOHG\n");
    assert_eq!((document.settings(0).width, document.level().goals.len()), (8, 1));
}

#[test]
fn saving_keeps_the_file_and_notices_an_edit_from_outside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    stairs().save_to(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), STAIRS);

    let mut document = Document::open(Input::read(&path).unwrap().level().unwrap());
    document.edit(|level| level.title = "\"; rules = 'x'".into());
    let restored = Document::restore(&document.draft().unwrap()).unwrap();
    assert!(
        restored.is_dirty() && restored.level() == document.level() && restored.place() == document.place()
    );

    document.save_to(&path).unwrap();
    assert!(!document.is_dirty() && !document.has_changed_on_disk());
    assert!(fs::read_to_string(&path).unwrap().contains("# Mine."));
    fs::write(&path, STAIRS).unwrap();
    assert!(document.has_changed_on_disk());
}

#[test]
fn an_import_has_nothing_to_lose_and_never_saves_over_its_source() {
    let place = Place::File("boards.py".into());
    let document = Document::open(LevelFile { place, ..LevelFile::unsaved(imported("[[1, 2, 3]]")) });
    assert!(!document.is_dirty() && !document.is_untouched() && document.place().path().is_none());
}

#[test]
fn edits_that_come_to_nothing_leave_nothing_to_save() {
    let text = format!("mode = 'puzzle'\n[settings]\nheight = 12\n{STAIRS}solution = '1e  --'");
    let mut document = Document::open(LevelFile::parse("a", Place::Nowhere, text.as_bytes()).unwrap());
    document.edit(|level| level.boards[0].solution = "12 --".into());
    for height in [11, 12] {
        document.set_setting(0, Setting::Height, height);
        document.end_gesture();
    }
    document.edit(|level| drop(level.legend.insert(Cell::FIRST_MODDED, "ice.red_ice".into())));
    [Mode::Endless, Mode::Puzzle].into_iter().for_each(|mode| document.edit(|level| level.set_mode(mode)));
    assert!(!document.is_dirty());
    document.edit(|level| level.boards[0].solution = "23 --".into());
    assert!(document.is_dirty());
}

/// A document that is open on a file of its own.
fn on_disk() -> (tempfile::TempDir, std::path::PathBuf, Document) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    fs::write(&path, STAIRS).unwrap();
    let document = Document::open(Input::read(&path).unwrap().level().unwrap());
    (folder, path, document)
}

#[test]
fn a_restored_draft_knows_whether_its_file_has_changed_meanwhile() {
    let (_folder, path, mut document) = on_disk();
    document.clear(0);
    let draft = document.draft().unwrap();
    assert!(!Document::restore(&draft).unwrap().has_changed_on_disk());

    for outside in ["title = 'Theirs'", "title = "] {
        fs::write(&path, outside).unwrap();
        let restored = Document::restore(&draft).unwrap();
        assert!(restored.has_changed_on_disk() && restored.level() == document.level());
        let crashed_again = Document::restore(&restored.draft().unwrap()).unwrap();
        assert!(crashed_again.has_changed_on_disk() && crashed_again.place() == document.place());
    }
}

#[test]
fn a_change_on_disk_is_loaded_if_there_are_no_edits_and_otherwise_reported_once() {
    let (_folder, path, mut document) = on_disk();
    assert_eq!(document.follow(), None);
    fs::write(&path, "title = 'First'").unwrap();
    assert_eq!((document.follow(), document.level().name()), (Some(Outside::Loaded), "First"));
    assert!(!document.is_dirty() && !document.has_changed_on_disk());

    fs::write(&path, "title = ").unwrap();
    assert!(matches!(document.follow(), Some(Outside::Unreadable(_))) && document.has_changed_on_disk());

    document.edit(|level| level.title = "Mine".into());
    fs::write(&path, "title = 'Second'").unwrap();
    assert_eq!([document.follow(), document.follow()], [Some(Outside::Conflict), None]);
    document.load().unwrap();
    assert_eq!(document.level().name(), "Second");
    document.undo();
    assert_eq!(document.level().name(), "Mine");
}

#[test]
fn work_that_is_too_large_to_save_comes_back_from_its_draft() {
    let (_folder, path, mut document) = on_disk();
    document.edit(|level| level.hint = "x".repeat(1 << 20));
    assert!(document.save_to(&path).unwrap_err().cause.contains("size limit"));
    let mut restored = Document::restore(&document.draft().unwrap()).unwrap();
    restored.edit(|level| level.hint.truncate(3));
    restored.save_to(&path).unwrap();
    assert!(fs::read_to_string(&path).unwrap().contains("xxx"));
}

#[test]
fn a_restored_script_knows_whether_its_file_has_changed_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let (store, path) = (Store::at(folder.path()), folder.path().join("a.lua"));
    fs::write(&path, "-- old\r\n").unwrap();
    let mut script = ScriptDraft::open(&store, &ScriptFile::at(&path)).unwrap();
    script.text = "-- mine\n".into();
    let unsaved = script.to_draft("a");

    fs::write(&path, "-- theirs").unwrap();
    let restored = ScriptDraft::restore(&store, &unsaved);
    assert!(restored.is_dirty() && restored.has_changed_on_disk() && restored.to_draft("a") == unsaved);

    fs::write(&path, "-- old\r\n").unwrap();
    let mut restored = ScriptDraft::restore(&store, &unsaved);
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

    let mut script = ScriptDraft::open(&store, &ScriptFile::at(&installed)).unwrap();
    script.text = "-- mine".into();
    script.save().unwrap();

    assert_eq!(fs::read_to_string(installed).unwrap(), "-- theirs");
    assert_eq!(fs::read_to_string(store.scripts_folder().join("greed.lua")).unwrap(), "-- mine");
}

fn preview(level: &str) -> Preview {
    let mut preview = Preview::new(
        GameConfig::of(level, &["function onChain(game, link) link.score = link.score + 1 end"]),
        6,
    );
    while preview.is_busy() {
        preview.poll();
    }
    preview
}

#[test]
fn the_preview_steps_through_the_boards_own_chain_or_else_the_solutions() {
    let points =
        |preview: &Preview| preview.chain.links.iter().map(|(_, link)| link.points()).collect::<Vec<_>>();
    let own = preview(&format!("opening = 'wait'\n{}", STAIRS.replace("[0, 4, 2", "[4, 4, 2")));
    assert_eq!((points(&own), own.verdict, own.chain.from_solution), (vec![41, 321], None, false));
    assert_eq!(own.chain.links[1].0, board("..B... .BBB.."));

    let solved = preview(&format!("{STAIRS}solution = '1N'"));
    assert_eq!(
        (points(&solved), solved.verdict, solved.chain.from_solution),
        (vec![41, 321], Some(Verdict::Wins), true)
    );
    for stale in ["6N", "1N --", "what"] {
        let preview = preview(&format!("{STAIRS}solution = '{stale}'"));
        assert_eq!((points(&preview), preview.verdict), (vec![], Some(Verdict::Fails)), "{stale}");
    }
}

fn apply(document: &mut Document, (tool, a, b): (u8, usize, usize)) {
    let board = a % document.level().boards.len();
    match tool {
        0 => document.paint_line(board, [Pos::new(a, b), Pos::new(b, 0)], Cell::COLORS[a % 5]),
        1 => document.shift(board, a as isize - 4, b as isize - 4),
        2 => document.mirror(board),
        3 => document.settle(board),
        4 => document.clear(board),
        5 => document.mirror_first_to_second(),
        6 => document.add_board(),
        7 => document.remove_board(board),
        8 => document.set_setting(board, Setting::Width, b + 3),
        9 => document.set_setting(board, Setting::Height, b + 4),
        10 => document.edit(|level| level.rules = [RuleSet::Classic, RuleSet::Tsu][b % 2]),
        _ => document.paste_boards(
            board,
            &imported(
                &format!("[{}];", format!("[{}],", "1,".repeat(a + 3)).repeat(2 * b + 1)).repeat(1 + b % 2),
            ),
        ),
    }
    document.end_gesture();
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_edit_leaves_a_playable_level_and_can_be_undone_and_redone(
        edits in prop::collection::vec((0..12_u8, 0..9_usize, 0..9_usize), 1..16),
    ) {
        let mut document = stairs();
        let mut history = vec![document.level().clone()];
        for edit in edits {
            apply(&mut document, edit);
            for board in 0..document.level().boards.len() {
                prop_assert_eq!(document.level().check_fit(board, &Overrides::new()), Ok(()));
            }
            history.push(document.level().clone());
        }
        history.dedup();
        for level in history.iter().rev().skip(1) {
            document.undo();
            prop_assert_eq!(document.level(), level);
        }
        for level in &history[1..] {
            document.redo();
            prop_assert_eq!(document.level(), level);
        }
    }
}

//! Edits of whole boards, and the undo history.

use proptest::prelude::*;

use super::{STAIRS, imported, stairs};
use crate::editor::{LevelDocument, Offset, edits};
use crate::rules::testing::{board, seeded};
use crate::rules::{Cell, Mode, Overrides, Pos, RuleSet, Setting, Step};
use crate::store::{LevelFile, Place};

#[test]
fn a_fast_drag_leaves_no_gaps_and_is_one_step_of_the_history() {
    let mut document = LevelDocument::blank();
    edits::paint_line(&mut document, 0, [Pos::new(0, 0), Pos::new(4, 0)], Cell::RED);
    edits::paint_line(&mut document, 0, [Pos::new(4, 0), Pos::new(2, 2)], Cell::BLUE);
    assert_eq!(document.grid(0), board("..B... ...B.. RRRRB."));
    document.undo();
    assert!(!document.is_dirty() && !document.can_undo());
}

#[test]
fn the_tools_move_the_cells_as_their_names_say() {
    let after = |tool: fn(&mut LevelDocument)| {
        let mut document = stairs();
        tool(&mut document);
        document.grid(0)
    };
    assert_eq!(
        after(|document| edits::shift(document, 0, Offset::new(-2, 1))),
        board(".....B B....R BB...R ......")
    );
    assert_eq!(after(|document| edits::mirror(document, 0)), board("....B. ...BR. ..BBR."));
    assert_eq!(after(|document| edits::clear(document, 0)), board(""));
    let lifted_and_settled = |document: &mut LevelDocument| {
        edits::shift(document, 0, Offset::new(0, 3));
        edits::settle(document, 0);
    };
    assert_eq!(after(lifted_and_settled), stairs().grid(0));
}

#[test]
fn the_second_board_mirrors_the_first_and_its_garbage_drops() {
    let mut document = stairs();
    edits::mirror_first_to_second(&mut document);
    assert_eq!(document.grid(1), document.grid(0).mirrored());
    assert_eq!(document.level().boards[1].queue[1], Step::Garbage(vec![2, 0, 0, 0, 0, 1]));
}

#[test]
fn dragging_the_width_down_and_up_again_loses_nothing() {
    let mut document = stairs();
    edits::set_setting(&mut document, 0, Setting::Width, 3);
    assert_eq!(document.level().check_fit(0, &Overrides::new()), Ok(()));
    edits::set_setting(&mut document, 0, Setting::Width, 6);
    assert!(!document.is_dirty());
}

#[test]
fn a_mod_that_sets_the_width_resizes_the_board_and_its_absence_cuts_nothing() {
    let mut document = stairs();
    let wide = Overrides::from([(Setting::Width, 8)]);
    document.edit_with_mods(wide.clone(), |level| level.mods.push("wide".into()));
    edits::paint_line(&mut document, 0, [Pos::new(7, 0); 2], Cell::RED);
    assert_eq!(document.level().check_fit(0, &wide), Ok(()));
    document.mod_settings.clear();
    edits::paint_line(&mut document, 0, [Pos::new(0, 0); 2], Cell::RED);
    assert_eq!(document.grid(0)[Pos::new(7, 0)], Cell::RED);
}

#[test]
fn a_pasted_array_brings_its_size_and_leaves_the_rest() {
    let mut document = stairs();
    edits::paste_boards(&mut document, 0, &imported("[[1, 2, 3, 4, 5, 6, 7, 1]]"));
    assert_eq!(document.grid(0).to_string(), "GBPRYOHG\n");
    assert_eq!((document.settings(0).width, document.level().goals.len()), (8, 1));
}

#[test]
fn edits_that_come_to_nothing_leave_nothing_to_save() {
    let text = format!("mode = 'puzzle'\n[settings]\nheight = 12\n{STAIRS}solution = '1e  --'");
    let mut document = LevelDocument::open(LevelFile::parse("a", Place::Nowhere, text.as_bytes()).unwrap());
    document.edit(|level| level.boards[0].solution = "12 --".into());
    for height in [11, 12] {
        edits::set_setting(&mut document, 0, Setting::Height, height);
        document.end_gesture();
    }
    document.edit(|level| drop(level.legend.insert(Cell::FIRST_MODDED, "ice.red_ice".into())));
    for mode in [Mode::Endless, Mode::Puzzle] {
        document.edit(|level| level.set_mode(mode));
    }
    assert!(!document.is_dirty());
    document.edit(|level| level.boards[0].solution = "23 --".into());
    assert!(document.is_dirty());
}

/// Makes one edit, as one step of the history. `a` and `b` are its arguments.
fn apply(document: &mut LevelDocument, (tool, a, b): (u8, usize, usize)) {
    let board = a % document.level().boards.len();
    match tool {
        0 => edits::paint_line(document, board, [Pos::new(a, b), Pos::new(b, 0)], Cell::COLORS[a % 5]),
        1 => edits::shift(document, board, Offset::new(a as isize - 4, b as isize - 4)),
        2 => edits::mirror(document, board),
        3 => edits::settle(document, board),
        4 => edits::clear(document, board),
        5 => edits::mirror_first_to_second(document),
        6 => edits::add_board(document),
        7 => edits::remove_board(document, board),
        8 => edits::set_setting(document, board, Setting::Width, b + 3),
        9 => edits::set_setting(document, board, Setting::Height, b + 4),
        10 => document.edit(|level| level.rules = [RuleSet::Classic, RuleSet::Tsu][b % 2]),
        _ => edits::paste_boards(
            document,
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
        changes in prop::collection::vec((0..12_u8, 0..9_usize, 0..9_usize), 1..16),
    ) {
        let mut document = stairs();
        let mut history = vec![document.level().clone()];
        for edit in changes {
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

//! The selection, and the tools that work on many cells at once.

use crate::editor::{LevelDocument, Offset, Selection, edits};
use crate::mods::game::inspect;
use crate::rules::{Cell, Filter, Pos, Step};
use crate::store::{LevelFile, Place, Store};

fn document(text: &str) -> LevelDocument {
    let mut document = LevelDocument::open(LevelFile::parse("a", Place::Nowhere, text.as_bytes()).unwrap());
    let scripts = Store::at("none").scripts_of(document.level(), &Place::Nowhere).unwrap();
    document.mod_parts = scripts.into_iter().map(|script| inspect(script).unwrap().manifest.parts).collect();
    document
}

fn board(rows: &str) -> LevelDocument {
    document(&format!("board = {{ cells = [{rows}], queue = [[4, 1], {{ garbage = [1, 2, 0, 0, 0, 0] }}] }}"))
}

fn drawing(document: &LevelDocument) -> String {
    document.grid(0).to_string().trim().replace('\n', " ")
}

fn select(document: &LevelDocument, [x, y, right, top]: [usize; 4]) -> Selection {
    Selection::new(document, 0, [Pos::new(right, top), Pos::new(x, y)])
}

#[test]
fn a_selection_passes_over_cells_without_erasing_them_and_stops_at_the_wall() {
    let mut document = board("[1, 0, 0, 0, 0, 0], [4, 4, 2, 0, 0, 0]");
    let mut selection = select(&document, [0, 0, 1, 1]);
    selection.move_by(&mut document, Offset::new(1, 0));
    assert_eq!(drawing(&document), ".G.... .RR...");
    selection.move_by(&mut document, Offset::new(99, -1));
    selection.mirror(&mut document);
    assert_eq!(drawing(&document), ".....G ..B.RR");
    selection.recolor(&mut document, Cell::YELLOW);
    assert_eq!(drawing(&document), ".....Y ..B.YY");
    document.undo();
    assert!(!selection.is_current(&document));
}

#[test]
fn the_frame_moves_and_stretches_without_its_cells() {
    let mut document = board("[4, 0, 0, 0, 0, 0]");
    let mut selection = select(&document, [0, 0, 0, 0]);
    selection.move_frame(&document, Offset::new(1, -1));
    selection.resize_frame(&document, Offset::new(99, -1));
    selection.fill(&mut document, Cell::BLUE);
    assert_eq!(drawing(&document), "RBBBBB");
}

#[test]
fn a_copy_keeps_a_mods_cell_under_another_number_and_makes_garbage_of_one_that_is_missing() {
    let from = document(
        "mods = ['bombs']\nlegend = { 40 = 'bombs.bomb' }\nboard = { cells = [[40, 4, 0, 0, 0, 0]] }",
    );
    let copied = select(&from, [0, 0, 2, 0]).copy(&from);
    let pasted = |text: &str| {
        let mut to = document(text);
        Selection::paste(&mut to, 0, &copied, Pos::new(99, 0));
        let grid = to.grid(0);
        let content = to.content(0);
        grid.filled().map(|(_, cell)| content.name(cell).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(pasted("mods = ['ice', 'bombs']"), ["bomb", "red"]);
    assert_eq!(pasted("title = ''"), ["garbage", "red"]);
    assert_eq!(pasted("rules = 'tetromino'"), ["gray", "gray"]);
}

#[test]
fn a_fill_takes_a_group_or_the_empty_space_up_to_its_row() {
    let mut document = board("[4, 0, 1, 0, 0, 4], [4, 0, 1, 0, 0, 0]");
    edits::fill(&mut document, 0, Pos::new(0, 0), Cell::BLUE);
    edits::fill(&mut document, 0, Pos::new(3, 1), Cell::YELLOW);
    assert_eq!(drawing(&document), "B.GYYR B.GYYY");
}

#[test]
fn rows_and_columns_come_and_go_with_the_queues_garbage() {
    let mut document = board("[1, 0, 0, 0, 0, 0], [4, 2, 0, 0, 0, 0]");
    let drop = |document: &LevelDocument| document.level().boards[0].queue[1].clone();
    edits::insert_row(&mut document, 0, 1);
    edits::insert_column(&mut document, 0, 1);
    assert_eq!(drawing(&document), "G..... ...... R.B...");
    assert_eq!(drop(&document), Step::Garbage(vec![1, 0, 2, 0, 0, 0]));
    edits::delete_rows(&mut document, 0, 1..=2);
    edits::delete_columns(&mut document, 0, 0..=1);
    assert_eq!(
        (drawing(&document).as_str(), drop(&document)),
        ("B.....", Step::Garbage(vec![2, 0, 0, 0, 0, 0]))
    );
}

#[test]
fn a_column_that_would_push_a_cell_out_widens_the_board_in_one_step_of_the_history() {
    let mut document = board("[1, 0, 0, 0, 0, 4]");
    edits::insert_column(&mut document, 0, 0);
    assert_eq!((drawing(&document).as_str(), document.settings(0).width), (".G....R", 7));
    document.undo();
    assert!(!document.is_dirty());
}

#[test]
fn a_swap_reaches_the_queue_the_goal_and_a_mods_colored_cells() {
    let text = "mods = ['crash-gems']\nlegend = { 10 = 'crash-gems.red_crash' }\n\
                goal = { kind = 'clear', color = 'red' }\nboard = { cells = [[4, 1, 2, 10, 0, 0]], queue = [[4, 2]] }";
    let mut document = document(text);
    edits::swap_colors(&mut document, [Cell::GREEN, Cell::RED]);
    let level = document.level();
    let content = document.content(0);
    let grid = document.grid(0);
    let names: Vec<_> = grid.filled().map(|(_, cell)| content.name(cell)).collect();
    assert_eq!(names, ["green", "red", "blue", "green_crash"]);
    assert_eq!(level.boards[0].queue[0].cells(), [Cell::GREEN, Cell::BLUE]);
    assert_eq!(level.goals[0].filter, Filter::Color(Cell::GREEN));
}

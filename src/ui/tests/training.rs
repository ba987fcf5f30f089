//! Practice, reviews and statistics.

use egui::Key::{ArrowRight, B, Enter, Escape, H, L, Num4, Space, T, U};

use super::*;

fn practice_board() -> Window {
    let mut window = Window::at_home();
    window.click("Practice");
    window.click("Free building");
    window.wait_for_pair();
    window
}

fn board(window: &Window) -> String {
    window.board_loop().unwrap().outcome().grid.to_string().trim().replace('\n', " ")
}

#[test]
fn the_practice_board_is_painted_by_keys_and_pointer_and_sent_to_the_editor() {
    let mut window = practice_board();
    window.press(&[B, Num4, Space, ArrowRight, Space]);
    window.drag(PointerButton::Primary, &[window.square(3, 5), window.square(6, 5)]);
    window.until("four cells", |window| board(window) == "RRR..R");
    window.press(&[U, Escape]);
    window.wait_for("The board holds");
    window.click_in_more("Open in the editor");
    assert_eq!(window.drawing(0), "RRR...");
    assert_eq!(window.draft().boards[0].queue.len(), 5);
}

#[test]
fn practice_offers_shapes_and_the_cpus_three_best_moves() {
    let mut window = practice_board();
    window.press(&[L]);
    window.wait_for("20 squares to fill");
    window.press(&[H]);
    window.wait_for("3rd");
}

#[test]
fn a_lost_puzzle_is_reviewed_tried_again_and_counted_in_the_statistics() {
    let mut window = Window::new();
    window.miss_think_ahead();
    window.click("Review");
    window.wait_for("could no longer be solved");
    window.press(&[Space, Enter]);
    window.play(&[Space]);
    window.play(&[Key::ArrowRight, Space]);
    window.wait_for("Solved!");

    let mut window = window.reopened();
    window.press(&[T]);
    window.click("Export CSV");
    assert_eq!(window.read("exports/history.csv").matches("Think ahead,tsu").count(), 2);
}

//! Painting, undo and play-tests in the editor.

use egui::Key::{ArrowLeft, ArrowRight, ArrowUp, Enter, F5, G, M, Num2, Num4, Period, Space};

use super::*;
use crate::rules::puyo::Pair;
use crate::rules::{Cell, GoalKind, RuleSet, Step};

/// A window with a new level in the editor.
pub fn editor() -> Window {
    let mut window = Window::new();
    window.click("New level");
    window.wait_for("Play-test");
    window
}

#[test]
fn a_level_is_painted_tested_saved_and_found_in_the_list() {
    let mut window = editor();
    window.paint(Num4, &[(2, 1), (2, 2)]);
    window.paint(Num2, &[(4, 1), (3, 1), (3, 2)]);
    window.paint(Num2, &[(2, 3)]);
    assert_eq!(window.drawing(0), ".B.... .RB... .RBB..");
    window.choose("Goal 1", "Clear the board");
    window.type_into("Title", "My \"first\" / stairs");
    let before = window.draft();

    window.press(&[F5]);
    window.play(&[ArrowLeft, ArrowLeft, Space]);
    window.wait_for("Recorded as the level's solution");
    window.press(&[F5]);
    window.wait_for("The solution wins");
    let mut wanted = Level::clone(&before);
    wanted.boards[0].solution = "1N".into();
    assert_eq!(*window.draft(), wanted);

    window.control(Key::S);
    window.wait_for("It will be saved as my-first-stairs.toml");
    window.press(&[Enter]);
    assert_eq!(*window.saved_level("levels/my-first-stairs.toml"), wanted);
    assert_eq!(wanted.goals[0].kind, GoalKind::Clear);
    window.click("Back");
    window.click("My \"first\" / stairs");
    window.wait_for("Clear the whole board");
}

#[test]
fn a_play_test_that_is_lost_leaves_the_draft_untouched() {
    let mut window = editor();
    window.paint(Num2, &[(1, 5), (3, 5)]);
    let before = window.draft();
    window.press(&[F5]);
    window.click("Double score");
    window.play(&[Space]);
    window.click("Keep editing");
    assert_eq!(window.draft(), before);
}

#[test]
fn every_kind_of_edit_is_one_step_of_undo_and_redo() {
    type Edit = fn(&mut Window);
    let edits: [(&str, Edit); 19] = [
        ("a drag", |window| window.paint(Num4, &[(1, 1), (1, 3), (3, 3)])),
        ("a right-click", |window| window.drag(PointerButton::Secondary, &[window.square(1, 2)])),
        ("shift", |window| window.press(&[ArrowRight])),
        ("shift again", |window| window.press(&[ArrowUp])),
        ("mirror", |window| window.press(&[M])),
        ("settle", |window| window.press(&[G])),
        ("resize", |window| window.click("Width + 1")),
        ("a pair", |window| window.click("Add pair")),
        ("its color", |window| window.click("Step 2")),
        ("a drop", |window| window.click("Add garbage")),
        ("a goal", |window| window.click("Add a goal")),
        ("its kind", |window| window.choose("Goal 2", "Size of one group")),
        ("its color", |window| window.choose("Goal 2 color", "blue")),
        ("a title", |window| window.type_into("Title", "Many letters")),
        ("rules", |window| window.choose("Rules", "classic")),
        ("mode", |window| window.choose("Mode", "endless")),
        ("a mod", |window| window.click("Jackpot")),
        ("a second board", |window| window.click("Second board: mirror of first")),
        ("clear", |window| window.click("Clear")),
    ];
    let mut window = editor();
    let mut history = vec![window.draft()];
    for (name, edit) in edits {
        edit(&mut window);
        assert_ne!(Some(&window.draft()), history.last(), "{name}");
        history.push(window.draft());
    }
    for (level, (name, _)) in history.iter().zip(edits).rev() {
        window.control(Key::Z);
        assert_eq!(window.draft(), *level, "undoing {name}");
    }
    for level in &history[1..] {
        window.control(Key::Y);
        assert_eq!(window.draft(), *level);
    }
}

#[test]
fn a_click_that_comes_and_goes_within_one_frame_paints() {
    let mut window = editor();
    let pos = window.square(2, 1);
    let change = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    window.harness.input_mut().events.extend([Event::PointerMoved(pos), change(true), change(false)]);
    window.harness.run_steps(2);
    assert_eq!(window.drawing(0), ".G....");
}

#[test]
fn steps_of_the_queue_are_painted_dragged_and_removed() {
    let mut window = editor();
    window.press(&[Num2]);
    window.click("Add pair");
    let tile = |window: &Window, number: u8| window.harness.get_by_label(&format!("Step {number}")).rect();
    let first = tile(&window, 1);
    let second = tile(&window, 2);

    let upper_half_of_first = first.center_top() + vec2(0.0, 20.0);
    window.drag(PointerButton::Primary, &[upper_half_of_first]);
    window.drag(PointerButton::Primary, &[second.center(), first.right_center(), first.center()]);
    let pair = |pivot, satellite| Step::Pair(Pair { pivot, satellite });
    assert_eq!(window.draft().boards[0].queue, [pair(Cell::BLUE, Cell::BLUE), pair(Cell::RED, Cell::BLUE)]);
    window.drag(PointerButton::Secondary, &[first.center()]);
    assert_eq!(window.draft().boards[0].queue, [pair(Cell::RED, Cell::BLUE)]);
}

#[test]
fn the_chain_is_stepped_through_without_changing_the_board() {
    let mut window = Window::new();
    window.click("Practice");
    window.show_pack("Side by side");
    window.harness.get_by_label("Twin chains").hover();
    window.click("Edit Twin chains");
    window.wait_for("5 links");
    let before = window.draft();
    window.press(&[Period, Period, Period]);
    let third_link = |window: &Window| {
        window.harness.get_by_label_contains("3.  5 popped 1,750").accesskit_node().toggled()
    };
    assert_eq!(third_link(&window), Some(egui::accesskit::Toggled::True));
    window.drag(PointerButton::Primary, &[window.square(1, 12)]);
    assert_eq!(third_link(&window), Some(egui::accesskit::Toggled::False));
    assert_eq!(window.draft(), before);
}

#[test]
fn an_array_is_pasted_in_and_copied_out() {
    let mut window = editor();
    window.send(Event::Paste("class A { int[,] b = { {1,0,0,0,0,0}, /* top */ {1,2,3,4,5,6} }; }".into()));
    assert_eq!(window.drawing(0), "G..... GBPRYO");
    assert_eq!(window.draft().rules, RuleSet::Classic);

    window.send(Event::Paste("[[1, 0, 0, 0, 0, 0],\n [1, 2, 3]]".into()));
    window.wait_for("Pasted text:2: row 2 has 3 cells");
    window.harness.event(Event::Copy);
    window.harness.step();
    let commands = &window.harness.output().platform_output.commands;
    let [egui::OutputCommand::CopyText(copied)] = &commands[..] else { panic!("{commands:?}") };
    assert!(copied.contains("{1, 2, 3, 4, 5, 6},\n};"), "{copied}");
}

//! Playing puzzles and endless games.

use egui::Key::{ArrowDown, ArrowRight, Enter, Escape, P, R, Space, U, Y};

use super::touch::{ON_ITS_SIDE, UPRIGHT};
use super::*;

#[test]
fn a_puzzle_is_picked_solved_and_remembered() {
    let mut window = Window::new();
    window.click("Knock-on");
    window.wait_for("Make a chain of at least 2 links");
    window.play(&KNOCK_ON);
    window.wait_for("Solved!");
    assert!(window.shows("Board 1, score 360"));
    assert!(!window.shows("Replay"), "one move leaves none");

    window.click("Next level");
    window.wait_for("Lie down");
    let mut window = window.reopened();
    window.wait_for("1 of 8 solved");
}

#[test]
fn the_keyboard_alone_gets_from_the_list_through_a_puzzle_and_back() {
    let mut window = Window::new();
    window.press(&[ArrowRight, ArrowRight, Enter]);
    window.play(&KNOCK_ON);
    window.wait_for("Solved!");
    window.press(&[Enter]);
    window.wait_for("Turn the pair on its side");
    window.press(&[Escape]);
    window.wait_for("1 of 8 solved");
}

#[test]
fn the_mouse_aims_turns_and_drops() {
    let mut window = Window::new();
    window.click("Lie down");
    window.wait_for_pair();
    let over_column_3 = window.square(3, 6);
    window.drag(PointerButton::Primary, &[window.square(6, 6)]);
    window.wait_for("Out of pieces");

    window.click("Retry");
    window.wait_for_pair();
    window.drag(PointerButton::Secondary, &[over_column_3]);
    window.drag(PointerButton::Primary, &[over_column_3]);
    window.wait_for("Solved!");
}

#[test]
fn a_lost_puzzle_can_be_undone_and_redone() {
    let mut window = Window::new();
    window.click("Knock-on");
    window.play(&[Space]);
    window.wait_for("Out of pieces");
    window.press(&[U]);
    window.wait_for_pair();
    assert!(!window.shows("Out of pieces"));
    window.press(&[Y]);
    window.wait_for("Out of pieces");
    window.press(&[R]);
    window.play(&KNOCK_ON);
    window.wait_for("Solved!");
}

#[test]
fn the_details_are_there_on_request_and_the_points_under_a_scoring_mod() {
    const DETAILS: [&str; 5] = ["Rules", "Link 2, 4 popped", "Open in the editor", "Copy link", "Mods"];
    let mut window = Window::at_home();
    window.play_bundled("basics/03-knock-on");
    window.play(&KNOCK_ON);
    window.wait_for("Solved!");
    assert_eq!(DETAILS.map(|label| window.shows(label)), [false; 5]);
    window.click("More");
    assert_eq!(DETAILS.map(|label| window.shows(label)), [true; 5]);

    for label in ["Mods", "Double score", "More"] {
        window.click(label);
    }
    window.wait_for("Link 2, 4 popped");
}

#[test]
fn the_card_of_a_missed_puzzle_leaves_its_cells_in_sight_and_enter_undoes() {
    for size in [vec2(1280.0, 800.0), vec2(800.0, 600.0), UPRIGHT, ON_ITS_SIDE] {
        let mut window = Window::at_home().resized(size);
        window.play_bundled("basics/03-knock-on");
        window.play(&[Space]);
        window.wait_for("Out of pieces");
        window.harness.run_steps(3);
        let card =
            window.harness.get_by_label("Out of pieces").rect() | window.harness.get_by_label("Leave").rect();
        let cells = egui::Rect::from_two_pos(window.square(1, 1), window.square(6, 11));
        assert!(!card.intersects(cells), "{size}: {card} covers {cells}");
        window.press(&[Enter]);
        window.wait_for_pair();
    }
}

#[test]
fn the_pause_card_keeps_off_the_piece() {
    let mut window = Window::at_home();
    window.play_bundled("endless/tsu");
    for row in [11.0, 6.0] {
        let height =
            |window: &Window| window.board_loop()?.piece.as_ref().map(|piece| piece.parts()[0].at[1]);
        window.until("the fall", |window| height(window).is_some_and(|height| height < row));
        window.press(&[P]);
        window.harness.run_steps(3);
        let card = window.harness.get_by_label("Paused").rect() | window.harness.get_by_label("Leave").rect();
        assert!(!card.expand(40.0).contains(window.square(3, row as u8)), "row {row}");
        window.press(&[P]);
    }
}

#[test]
fn losing_the_focus_pauses_an_endless_game() {
    let mut window = Window::new();
    window.click("Solo");
    window.press(&[Enter]);
    window.wait_for("Keep the marked cell free");
    window.wait_for_pair();
    window.send(Event::WindowFocused(false));
    window.wait_for("Paused");
    let pair_position = |window: &Window| window.board_loop().unwrap().piece.as_ref().unwrap().parts()[1].at;
    let before = pair_position(&window);
    window.harness.run_steps(20);
    assert_eq!(pair_position(&window), before);

    window.press(&[P]);
    window.harness.run_steps(5);
    assert!(pair_position(&window)[1] < before[1]);
}

#[test]
fn an_endless_game_keeps_its_best_score_and_chain() {
    let level = "title = 'Short'\n[settings]\nheight = 4\n[[board]]\nqueue = [[4, 4], [1, 2], [3, 5]]\ncells = [[4, 4, 0, 0, 0, 1]]";
    let mut window = Window::with(&[("levels/short.toml", level)]);
    window.click("Short");
    window.harness.key_down(ArrowDown);
    window.wait_for("New best!");
    let score = window.board_loop().unwrap().state.score;
    assert!(score > 40, "the soft drops pay too");

    let window = window.reopened();
    let best = window.best(Place::File(window.path("levels/short.toml")));
    assert_eq!(best.score, score);
    assert_eq!(best.chain, 1);
}

#[test]
fn both_demonstration_boards_chain_side_by_side() {
    let mut window = Window::new();
    window.click("Practice");
    window.click("Twin chains");
    window.wait_for("Board 1, score 10,460");
    window.wait_for("Board 2, score 10,460");
}

#[test]
fn a_broken_level_is_explained_and_hides_no_other() {
    let mut window = Window::with(&[
        ("levels/short-row.toml", "[[board]]\ncells = [\n[1, 2, 3, 4, 5, 1],\n[1, 2],\n]"),
        ("levels/lonely.toml", "\nmods = ['nobody']"),
        ("levels/fine.toml", "\u{FEFF}title = 'Fine'\r\nrules = 'Tsu'\r\n"),
    ]);
    assert!(window.shows("short-row.toml:4: row 2 has 2 cells"));
    assert!(window.shows("lonely.toml:2: the mod `nobody` is missing"));
    window.click("Fine");
    window.wait_for_pair();
}

#[test]
fn screens_that_wait_for_the_user_ask_for_no_more_frames() {
    let mut window = Window::new();
    let assert_rests = |window: &mut Window, screen: &str| {
        window.until(screen, |window| !window.is_repainting());
        window.harness.run_steps(30);
        assert!(!window.is_repainting(), "{screen}: {:?}", window.harness.ctx.repaint_causes());
    };
    assert_rests(&mut window, "the list");
    window.press(&[Enter]);
    window.wait_for_pair();
    assert_rests(&mut window, "a puzzle");
    window.press(&[Escape, Key::E]);
    window.wait_for("Play-test");
    assert_rests(&mut window, "the editor");
}

#[test]
fn the_smallest_and_largest_boards_fit_the_smallest_window() {
    let boards = "[[board]]\nsettings = { width = 3, height = 4 }\n[[board]]\nsettings = { width = 32, height = 48 }\n";
    let mut window = Window::with(&[("levels/sizes.toml", &boards.repeat(4))]);
    window.harness.set_size(vec2(800.0, 600.0));
    window.click("sizes");
    window.click("More");
    for way_out in ["Open in the editor", "Back"] {
        window.wait_for("Board 8");
        let boards = window.harness.get_all_by_role(egui::accesskit::Role::Canvas);
        let visible = window.harness.ctx.content_rect();
        assert_eq!(boards.filter(|board| visible.contains_rect(board.rect())).count(), 8);
        window.click(way_out);
    }
}

#[test]
fn c_opens_the_first_unsolved_puzzle_and_d_opens_the_daily_one() {
    let mut window = Window::new();
    window.press(&[Key::C]);
    window.wait_for("Or use the mouse");
    window.press(&[Key::H]);
    window.play(&[Key::ArrowLeft, Space]);
    window.wait_for("Solved!");
    let mut window = window.reopened();
    assert!(window.best(Place::Bundled("basics/01-first-pop".into())).hinted);
    window.press(&[Key::C]);
    window.wait_for("The blue half is on top");
    window.press(&[Escape, Key::D]);
    window.wait_for("Daily puzzle, 2");
}

#[test]
fn continue_goes_back_to_the_campaign_from_a_pack_with_no_puzzles() {
    let mut window = Window::new();
    window.click("Versus");
    window.press(&[Key::C]);
    window.wait_for("Clear every red blob");
}

#[test]
fn a_rule_mod_that_spoils_a_win_gets_a_warning_and_a_reset_button() {
    let mut window = Window::new();
    window.click("Ice");
    window.click("Knock-on");
    window.wait_for("a win will not count");
    window.click("Reset the mods");
    window.play(&KNOCK_ON);
    window.wait_for("Solved!");
    assert!(window.best(Place::Bundled("basics/03-knock-on".into())).solved);
}

/// A window in which this level is being played.
fn playing(level: &str) -> Window {
    let mut window = Window::with(&[("levels/mine.toml", &format!("title = 'Mine'\n{level}"))]);
    window.click("Mine");
    window.click("More");
    window
}

#[test]
fn copy_link_is_offered_only_if_some_site_can_hold_the_board() {
    let puzzle = "goal = [{ kind = 'clear' }]\n[[board]]\nqueue = [[4, 4]]";
    assert!(playing(puzzle).shows("Copy link"));
    assert!(!playing(&format!("settings = {{ width = 9 }}\n{puzzle}")).shows("Copy link"));
}

#[test]
fn a_lost_run_says_so_even_with_a_new_best() {
    let script = "mod = { run = true } function afterTurn(game) game:lose('No luck') end";
    let level = "title = 'Mine'\nmode = 'endless'\nmods = ['rule']\nsettings = { speed = 2000 }
        [[board]]\nqueue = [[4, 4]]\ncells = [[4, 4, 0, 0, 0, 1]]";
    let mut window = Window::with(&[("levels/mine.toml", level), ("levels/rule.lua", script)]);
    window.click("Mine");
    window.wait_for_pair();
    window.press(&[ArrowDown]);
    window.wait_for("Run lost");
    assert!(window.shows("New best!"));
    assert!(window.shows("No luck"));
}

use super::*;
use crate::rules::parse_moves;
use Button::{Drop, Hold};

/// A started endless game whose queue begins with these pieces.
fn game(settings: &str, board: &str) -> Table {
    let mut table =
        playing(&format!("rules = 'tetromino'\nsettings = {{ {settings} }}\nboard = [{{ {board} }}]"));
    table.seats[0].attended = true;
    table
}

fn row(table: &Table) -> f32 {
    table.lane().piece.as_ref().unwrap().parts().iter().map(|part| part.at[1]).fold(f32::MAX, f32::min)
}

fn land(table: &mut Table) {
    table.seats[0].set_button(Down, true);
    table.until(|lane| lane.piece.as_ref().unwrap().parts().iter().any(|part| part.at[1] == 0.0));
    table.seats[0].set_button(Down, false);
}

#[test]
fn a_game_waits_for_a_key_which_does_not_drop_the_piece() {
    let mut table = playing("rules = 'tetromino'");
    table.advance(1.5);
    assert_eq!((row(&table), table.seats[0].clock), (19.0, 0));
    table.tap(&[Drop]);
    table.advance(1.0);
    assert_eq!((row(&table), table.moves().len()), (18.0, 0));
}

#[test]
fn gravity_follows_the_level_and_then_the_lock_takes_30_frames() {
    for (level, frames_to_fall) in [(1, 19 * 60), (10, 74), (15, 9), (20, 1)] {
        let mut table = game(&format!("level = {level}"), "queue = ['T']");
        assert_eq!(table.until_phase(Phase::Fix), frames_to_fall + 29, "level {level}");
    }
}

#[test]
fn fifteen_shifts_put_off_the_lock_and_no_more() {
    let mut table = game("", "queue = ['O']");
    land(&mut table);
    for shift in 0..15 {
        assert!(table.moves().is_empty(), "{shift}");
        table.advance(25.0 * FRAME);
        table.tap(&[[Left, Right][shift % 2]]);
    }
    assert_eq!(table.moves().len(), 1);
}

#[test]
fn drops_pay_one_and_two_points_a_row() {
    let mut table = game("", "queue = ['O', 'O']");
    land(&mut table);
    table.tap(&[Drop]);
    table.until_phase(Phase::Playing);
    assert_eq!(table.lane().scene.score, 19);
    table.tap(&[Drop]);
    table.until_phase(Phase::Playing);
    assert_eq!(table.lane().scene.score, 19 + 2 * 17);
}

#[test]
fn a_piece_is_held_once_and_the_preview_moves_on() {
    let mut table = game("", "queue = ['T', 'I', 'O']");
    assert_eq!((table.lane().hand().next, table.lane().hand().held), (1, None));
    table.tap(&[Hold, Hold]);
    assert_eq!(
        (table.lane().hand().next, table.lane().hand().held),
        (2, Some(crate::rules::Step::Tetromino(crate::rules::tetromino::Shape::T)))
    );
    table.tap(&[Drop]);
    table.until_phase(Phase::Playing);
    assert_eq!(table.lane().state.grid.to_string(), "...IIII...\n");
}

#[test]
fn a_piece_out_of_hold_that_has_no_room_is_a_block_out() {
    let mut table = game(
        "height = 4",
        &format!("queue = ['T', 'I'], cells = [{}]", "[0, 0, 0, 0, 0, 0, 8, 0, 0, 0],".repeat(5)),
    );
    table.tap(&[Hold]);
    table.until_phase(Phase::Batankyu);
    assert_eq!(table.lane().state.status, Status::Lost(Loss::BlockedOut));
}

#[test]
fn das_and_arr_are_the_players_and_no_arr_is_straight_to_the_wall() {
    for (handling, frames) in [((10, 2), 15), ((4, 1), 7), ((6, 0), 7)] {
        let mut table = game("", "queue = ['O']");
        table.handling = handling;
        table.seats[0].set_button(Left, true);
        assert_eq!(table.until(|lane| lane.piece.as_ref().unwrap().column() == 0), frames, "{handling:?}");
    }
}

#[test]
fn a_time_limit_ends_the_game() {
    let mut table = game("time_limit = 2", "");
    table.until_phase(Phase::Batankyu);
    assert_eq!((table.lane().state.status, table.seats[0].clock), (Status::Lost(Loss::OutOfTime), 120));
}

const SLOT: &str =
    "rules = 'tetromino'\ngoal = [{ kind = 't_spin', exactly = 2 }]\n[[board]]\nqueue = ['O', 'T']
    cells = [[8, 8, 8, 8, 0, 0, 0, 0, 0, 0], [8, 8, 8, 0, 0, 0, 8, 8, 8, 8], [8, 8, 8, 8, 0, 8, 8, 8, 8, 8]]";

#[test]
fn a_puzzles_piece_is_lowered_and_turned_into_a_slot_and_the_rows_flash_vanish_and_close() {
    let mut table = playing(SLOT);
    table.tap(&[Hold, Clockwise]);
    land(&mut table);
    table.advance(1.5);
    table.tap(&[Clockwise, Drop]);
    table.until_phase(Phase::Erasing);
    table.until_phase(Phase::Fall);
    table.until_phase(Phase::Batankyu);
    assert_eq!((table.lane().state.status, table.lane().scene.score), (Status::Won, 1200));
}

#[test]
fn a_line_that_is_shown_finds_its_own_way_into_a_slot() {
    let mut table = playing(SLOT);
    table.show(0, parse_moves("h5S2t", 10).unwrap());
    table.advance(0.0);
    table.until_phase(Phase::Batankyu);
    assert_eq!(table.lane().state.status, Status::Won);
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn whatever_keys_are_pressed_every_lock_is_a_legal_move(keys in prop::collection::vec((0_usize..9, any::<bool>()), 1500)) {
        let mut table = game("level = 9, width = 7", "");
        for (key, down) in keys {
            table.seats[0].set_button([Left, Right, Left, Right, Down, Clockwise, Anticlockwise, Clockwise, Hold][key], down);
            table.advance(FRAME);
            let lane = table.lane();
            if let Some(piece) = lane.piece.as_ref().filter(|_| lane.is_steering()) {
                prop_assert!(lane.state.landing(piece.as_move()).is_ok(), "{:?} {:?}", piece.as_move(), lane.state.grid);
            }
        }
    }
}

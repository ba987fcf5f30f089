//! How a tetromino moves under the keys.

use super::*;
use crate::play::realtime::versus::COUNTDOWN_FRAMES;
use crate::rules::labels::parse_moves;

use Button::{Drop, Hold};

/// A started endless game whose queue begins with these pieces.
pub(super) fn game(settings: &str, board: &str) -> Simulation {
    let mut simulation =
        playing(&format!("rules = 'tetromino'\nsettings = {{ {settings} }}\nboard = [{{ {board} }}]"));
    simulation.slots[0].is_attended = true;
    simulation
}

fn row(simulation: &Simulation) -> f32 {
    simulation
        .board_loop()
        .piece
        .as_ref()
        .unwrap()
        .parts()
        .iter()
        .map(|part| part.at[1])
        .fold(f32::MAX, f32::min)
}

pub(super) fn land(simulation: &mut Simulation) {
    simulation.slots[0].set_button(Down, true);
    simulation
        .until(|board_loop| board_loop.piece.as_ref().unwrap().parts().iter().any(|part| part.at[1] == 0.0));
    simulation.slots[0].set_button(Down, false);
}

#[test]
fn a_game_waits_for_a_key_which_does_not_drop_the_piece() {
    let mut simulation = playing("rules = 'tetromino'");
    simulation.advance(1.5);
    assert_eq!((row(&simulation), simulation.slots[0].clock), (19.0, 0));
    simulation.tap(&[Drop]);
    simulation.advance(1.0);
    assert_eq!((row(&simulation), simulation.moves().len()), (18.0, 0));
}

#[test]
fn gravity_follows_the_level_and_then_the_lock_takes_30_frames() {
    for (level, frames_to_fall) in [(1, 19 * 60), (10, 74), (15, 9), (20, 1)] {
        let mut simulation = game(&format!("level = {level}"), "queue = ['T']");
        assert_eq!(simulation.until_phase(Phase::Resolving), frames_to_fall + 29, "level {level}");
    }
}

#[test]
fn fifteen_shifts_put_off_the_lock_and_no_more() {
    let mut simulation = game("", "queue = ['O']");
    land(&mut simulation);
    for shift in 0..15 {
        assert!(simulation.moves().is_empty(), "{shift}");
        simulation.advance(25.0 * FRAME);
        simulation.tap(&[[Left, Right][shift % 2]]);
    }
    assert_eq!(simulation.moves().len(), 1);
}

#[test]
fn drops_pay_one_and_two_points_a_row() {
    let mut simulation = game("", "queue = ['O', 'O']");
    land(&mut simulation);
    simulation.tap(&[Drop]);
    simulation.until_phase(Phase::Playing);
    assert_eq!(simulation.board_loop().scene.score, 19);
    simulation.tap(&[Drop]);
    simulation.until_phase(Phase::Playing);
    assert_eq!(simulation.board_loop().scene.score, 19 + 2 * 17);
}

#[test]
fn a_piece_is_held_once_and_the_preview_moves_on() {
    let mut simulation = game("", "queue = ['T', 'I', 'O']");
    assert_eq!((simulation.board_loop().hand().next, simulation.board_loop().hand().held), (1, None));
    simulation.tap(&[Hold, Hold]);
    assert_eq!(
        (simulation.board_loop().hand().next, simulation.board_loop().hand().held),
        (2, Some(crate::rules::Step::Tetromino(crate::rules::tetromino::Shape::T)))
    );
    simulation.tap(&[Drop]);
    simulation.until_phase(Phase::Playing);
    assert_eq!(simulation.board_loop().state.grid.to_string(), "...IIII...\n");
}

#[test]
fn a_piece_out_of_hold_that_has_no_room_is_a_block_out() {
    let mut simulation = game(
        "height = 4",
        &format!("queue = ['T', 'I'], cells = [{}]", "[0, 0, 0, 0, 0, 0, 8, 0, 0, 0],".repeat(5)),
    );
    simulation.tap(&[Hold]);
    simulation.until_phase(Phase::EndScreen);
    assert_eq!(simulation.board_loop().state.status, Status::Lost(Loss::BlockedOut));
}

#[test]
fn das_and_arr_are_the_players_and_no_arr_is_straight_to_the_wall() {
    for (handling, frames) in [((10, 2), 15), ((4, 1), 7), ((6, 0), 7)] {
        let mut simulation = game("", "queue = ['O']");
        simulation.handling.repeat = handling;
        simulation.slots[0].set_button(Left, true);
        assert_eq!(
            simulation.until(|board_loop| board_loop.piece.as_ref().unwrap().column() == 0),
            frames,
            "{handling:?}"
        );
    }
}

#[test]
fn a_time_limit_ends_the_game() {
    let mut simulation = game("time_limit = 2", "");
    simulation.until_phase(Phase::EndScreen);
    assert_eq!(
        (simulation.board_loop().state.status, simulation.slots[0].clock),
        (Status::Lost(Loss::OutOfTime), 120)
    );
}

const SLOT: &str =
    "rules = 'tetromino'\ngoal = [{ kind = 't_spin', exactly = 2 }]\n[[board]]\nqueue = ['O', 'T']
    cells = [[8, 8, 8, 8, 0, 0, 0, 0, 0, 0], [8, 8, 8, 0, 0, 0, 8, 8, 8, 8], [8, 8, 8, 8, 0, 8, 8, 8, 8, 8]]";

#[test]
fn a_puzzles_piece_is_lowered_and_turned_into_a_slot_and_the_rows_flash_vanish_and_close() {
    let mut simulation = playing(SLOT);
    simulation.tap(&[Hold, Clockwise]);
    land(&mut simulation);
    simulation.advance(1.5);
    simulation.tap(&[Clockwise, Drop]);
    simulation.until_phase(Phase::Erasing);
    simulation.until_phase(Phase::Fall);
    simulation.until_phase(Phase::EndScreen);
    assert_eq!(
        (simulation.board_loop().state.status, simulation.board_loop().scene.score),
        (Status::Won, 1200)
    );
}

#[test]
fn a_line_that_is_shown_finds_its_own_way_into_a_slot() {
    let mut simulation = playing(SLOT);
    simulation.show(0, parse_moves("h5S2t", 10).unwrap());
    simulation.advance(0.0);
    simulation.until_phase(Phase::EndScreen);
    assert_eq!(simulation.board_loop().state.status, Status::Won);
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn whatever_keys_are_pressed_every_lock_is_a_legal_move(keys in prop::collection::vec((0_usize..9, any::<bool>()), 1500)) {
        let mut simulation = game("level = 9, width = 7", "");
        for (key, down) in keys {
            simulation.slots[0].set_button([Left, Right, Left, Right, Down, Clockwise, Anticlockwise, Clockwise, Hold][key], down);
            simulation.advance(FRAME);
            let board_loop = simulation.board_loop();
            if let Some(piece) = board_loop.piece.as_ref().filter(|_| board_loop.is_steering()) {
                prop_assert!(board_loop.state.landing(piece.as_move()).is_ok(), "{:?} {:?}", piece.as_move(), board_loop.state.grid);
            }
        }
    }
}

#[test]
fn a_half_turn_is_two_quarter_turns() {
    let turned = |buttons: &[Button]| {
        let mut simulation = game("", "queue = ['L']");
        simulation.tap(buttons);
        simulation.board_loop().piece.as_ref().unwrap().as_move()
    };
    assert_eq!(turned(&[Button::HalfTurn]), turned(&[Clockwise, Clockwise]));
    assert_ne!(turned(&[Button::HalfTurn]), turned(&[]));
}

#[test]
fn the_soft_drop_has_the_speed_that_the_player_sets() {
    let rows = [15, 30, 60, 0].map(|soft_drop| {
        let mut simulation = game("", "queue = ['O']");
        simulation.handling.soft_drop = soft_drop;
        simulation.slots[0].set_button(Down, true);
        (0..12).for_each(|_| simulation.advance(FRAME));
        19.0 - row(&simulation)
    });
    assert_eq!(rows, [3.0, 6.0, 12.0, 19.0]);
}

#[test]
fn the_clock_starts_after_the_countdown() {
    let mut simulation = playing("rules = 'tetromino'");
    simulation.start();
    simulation.advance(1.0);
    assert_eq!((simulation.countdown(), simulation.slots[0].clock), (Some(COUNTDOWN_FRAMES - 60), 0));
    simulation.advance(1.0);
    assert_eq!((simulation.countdown(), simulation.slots[0].clock), (None, 119 - COUNTDOWN_FRAMES));
}

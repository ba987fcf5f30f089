//! How keys and finesse faults are counted.

use super::blocks::{game, land};
use super::*;
use crate::play::realtime::finesse::Finesse;
use crate::rules::tetromino::{Piece, Well};
use crate::rules::{Facing, State};

use Button::{Drop, HalfTurn, Hold};

impl Simulation {
    /// Holds a button for long enough to reach a wall.
    fn slide(&mut self, button: Button) {
        self.slots[0].set_button(button, true);
        (0..30).for_each(|_| self.advance(FRAME));
        self.slots[0].set_button(button, false);
    }

    /// Drops the piece, and returns the presses and the faults so far.
    fn drop_and_count(&mut self) -> (u32, u32) {
        self.tap(&[Drop]);
        self.until_phase(Phase::Playing);
        let counts = self.slots[0].key_counts().unwrap();
        (counts.presses, counts.faults)
    }
}

/// The fewest presses for each place of the next piece in this facing, from left to right.
fn fewest_presses(state: &State, facing: Facing) -> String {
    let well = Well::new(&state.grid, state.settings());
    let new = well.spawn(state.shape_of(&state.next_step().unwrap()).unwrap()).unwrap();
    let places = (0..10).map(|x| Piece { facing, x, ..new }).filter(|&piece| well.fits(piece));
    let judge = |piece| Finesse::of(0, well.dropped(piece), &well, state.settings()).unwrap();
    places.map(|piece| judge(piece).shortest.len().to_string()).collect()
}

#[test]
fn the_fewest_presses_are_those_of_two_step_finesse() {
    for (shape, facing, wanted) in [
        ('O', Facing::North, "122101221"),
        ('I', Facing::North, "1210121"),
        ('I', Facing::East, "2222112222"),
        ('S', Facing::North, "12101221"),
        ('S', Facing::East, "222112322"),
        ('Z', Facing::West, "222112322"),
        ('T', Facing::East, "223212332"),
        ('J', Facing::South, "34323443"),
        ('L', Facing::West, "232123322"),
    ] {
        let simulation = game("", &format!("queue = ['{shape}']"));
        assert_eq!(fewest_presses(&simulation.board_loop().state, facing), wanted, "{shape} {facing:?}");
    }
}

#[test]
fn a_held_key_is_one_press_and_each_needless_press_is_a_fault() {
    let mut simulation = game("", "queue = ['O', 'O', 'T']");
    simulation.slide(Left);
    assert_eq!(simulation.drop_and_count(), (2, 0));
    simulation.tap(&[Right; 4]);
    assert_eq!(simulation.drop_and_count(), (7, 3));
    simulation.tap(&[Clockwise; 3]);
    assert_eq!(simulation.drop_and_count(), (11, 5));
}

#[test]
fn a_half_turn_a_soft_drop_and_presses_before_a_hold_are_no_faults() {
    let mut simulation = game("", "queue = ['T', 'J', 'L']");
    simulation.tap(&[HalfTurn, Down, Down]);
    assert_eq!(simulation.drop_and_count(), (4, 0));
    simulation.tap(&[Left, Right, Hold, Clockwise, Clockwise]);
    assert_eq!(simulation.drop_and_count(), (10, 0));
}

#[test]
fn a_tuck_is_not_judged() {
    let roof =
        "[8, 8, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]";
    let mut simulation = game("", &format!("queue = ['O'], cells = [{roof}]"));
    land(&mut simulation);
    simulation.tap(&[Left; 4]);
    assert_eq!(simulation.drop_and_count(), (6, 0));
    assert_eq!(simulation.slots[0].key_tally.as_ref().unwrap().judged_pieces, 0);
}

#[test]
fn a_piece_that_falls_too_fast_to_be_steered_in_the_air_is_not_judged() {
    let mut simulation = game("level = 20", "queue = ['O']");
    simulation.advance(FRAME);
    simulation.tap(&[Left; 4]);
    assert_eq!(simulation.drop_and_count(), (5, 0));
}

#[test]
fn a_mods_piece_is_judged_too() {
    let script = "mod = { pieces = { bar = { shape = { '###' }, cell = 'gray' } } }
        function nextPiece() return 'bar' end";
    let mut simulation = simulation("rules = 'tetromino'", &[script]);
    simulation.until_phase(Phase::Playing);
    simulation.tap(&[Left, Left, Left]);
    assert_eq!(simulation.drop_and_count(), (4, 2));
}

#[test]
fn the_trainer_gives_a_faulty_piece_back_out_of_the_hold_with_the_players_own_key_repeat() {
    let mut simulation =
        playing("rules = 'tetromino'\npractice.finesse = true\nboard = [{ queue = ['T', 'O'] }]");
    simulation.tap(&[Hold, Left, Left, Left, Left, Drop]);
    let tally = simulation.slots[0].key_tally.as_ref().unwrap();
    assert_eq!(tally.last_fault.as_ref().unwrap().finesse.shortest, [Press::Slide(Left)]);
    assert_eq!((simulation.moves().len(), simulation.column()), (0, 5));

    simulation.handling.repeat = (2, 0);
    simulation.slots[0].set_button(Left, true);
    (0..4).for_each(|_| simulation.advance(FRAME));
    simulation.tap(&[Drop]);
    assert_eq!(write_moves(&simulation.moves(), simulation.board_loop().state.settings()), "h1N");
    let tally = simulation.slots[0].key_tally.as_ref().unwrap();
    assert_eq!((tally.clean_pieces, tally.judged_pieces, tally.last_fault.is_none()), (1, 2, true));
}

//! Pieces that have their own shape for each facing, and their own kicks.

use super::rule_mods::{drawn, played};
use super::*;
use crate::rules::tetromino::{Piece, Well};
use crate::rules::{Facing, Turning};

fn with_piece(fields: &str) -> String {
    format!("mod = {{ pieces = {{\n  own = {{ {fields} }} }} }}")
}

#[test]
fn digits_say_which_cell_goes_where_in_each_facing() {
    let source = with_piece("shapes = { { '12', '34' }, { '31', '42' }, { '1.', '1.', '22' } }");
    let level =
        "mode = 'puzzle'\nmods = ['a']\nboard = [{ queue = [{ piece = 'a.own', cells = [1, 2, 3, 4] }] }]";
    for (token, wanted) in [("1N", "GB.... PR...."), ("1E", "PG.... RB...."), ("1S", "G..... G..... BB....")]
    {
        assert_eq!(drawn(&played(level, &[&source], token)), wanted, "{token}");
    }
}

#[test]
fn a_turn_leaves_the_box_in_place_and_then_tries_its_own_kicks() {
    let shapes = "cell = 'S', shapes = { { '...', '.##', '##.' }, { '#..', '##.', '.#.' } }";
    let level = "rules = 'tetromino'\nmods = ['a']\nboard = [{ queue = [{ piece = 'a.own' }] }]";
    // The squares after a turn from the upright facing, whose left column is the given one.
    let turned = |kicks: &str, left: i32| {
        let state = played(level, &[&with_piece(&format!("{shapes}, kicks = {kicks}"))], "").state;
        let shape = state.shape_of(&state.next_step().unwrap()).unwrap();
        let upright = Piece { shape, facing: Facing::East, x: left, y: 5 };
        assert_eq!(
            upright.squares().collect::<Vec<_>>(),
            [(left, 6), (left, 5), (left + 1, 5), (left + 1, 4)]
        );
        let (piece, _) = Well::new(&state.grid, state.settings()).turned(upright, Turning::Clockwise)?;
        assert_eq!(piece.facing, Facing::North);
        Some(piece.squares().collect::<Vec<_>>())
    };
    assert_eq!(turned("{}", 3).unwrap(), [(4, 5), (5, 5), (3, 4), (4, 4)]);
    assert_eq!(turned("{ NE = { { -1, 0 } } }", 8), None);
    assert_eq!(turned("{ EN = { { -1, 1 } } }", 8).unwrap(), [(8, 6), (9, 6), (7, 5), (8, 5)]);
}

#[test]
fn bad_shapes_and_kicks_get_their_line_and_cause() {
    for (fields, wanted) in [
        ("shapes = {}", "must be a list of 1 to 4 shapes"),
        ("shapes = { '##' }", "`mod.pieces.own.shapes[1]` must be up to 5 rows"),
        ("shapes = { { '##' }, { '#' } }", "must all have 2 squares"),
        ("shapes = { { '13' } }", "no digit above that"),
        ("shapes = { { '##' } }, turn = 'cycle'", "takes the place of `shape` and `turn`"),
        ("shape = { '##' }, kicks = { up = {} }", "`mod.pieces.own.kicks.up` is unknown"),
        (
            "shape = { '##' }, kicks = { NE = { { 5, 0 } } }",
            "`mod.pieces.own.kicks.NE` must be up to 8 shifts",
        ),
    ] {
        let problem = Game::start(GameConfig::of("", &[&with_piece(fields)])).err().unwrap().to_string();
        assert!(problem.starts_with("a.lua:2: ") && problem.contains(wanted), "{problem}");
    }
}

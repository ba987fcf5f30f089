use std::collections::HashSet;

use proptest::{prop_assert_eq, proptest};
use serde_json::Value;

use super::piece::Offset;
use super::*;
use crate::rules::labels::parse_moves;
use crate::rules::testing::*;
use crate::rules::{Facing, Mode, NoMods, Opening, Refusal, RuleSet, Setup, Status, Turning, write_moves};

fn well(drawing: &str) -> Well {
    Well::new(&blocks(drawing), &Settings::new(RuleSet::Tetromino, &[]))
}

fn sorted(piece: Piece) -> Vec<Offset> {
    let mut cells = piece.cells().to_vec();
    cells.sort();
    cells
}

#[test]
fn every_reference_turn_takes_its_kick_and_has_its_spin() {
    let cases: Vec<Value> = include_str!("../../../tests/data/rotations.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), 355);
    for case in cases {
        let well = well(&serde_json::from_value::<Vec<String>>(case["board"].clone()).unwrap().join(" "));
        let piece = |state: &str, cells: &str| {
            let cells: Vec<Offset> = serde_json::from_value(case[cells].clone()).unwrap();
            let facing = Facing::ALL["0R2L".find(case[state].as_str().unwrap()).unwrap()];
            let at_origin =
                Piece { shape: Shape::parse(case["piece"].as_str().unwrap()).unwrap(), facing, x: 0, y: 0 };
            let piece =
                at_origin.moved((cells[0].0 - sorted(at_origin)[0].0, cells[0].1 - sorted(at_origin)[0].1));
            assert_eq!(sorted(piece), cells, "{case}");
            piece
        };
        let turned = well.turned(
            piece("state", "cells"),
            if case["turn"] == "cw" { Turning::Clockwise } else { Turning::Anticlockwise },
        );
        let wanted = case["kick"].as_u64().map(|kick| (piece("state_after", "cells_after"), kick as usize));
        assert_eq!(turned, wanted, "{case}");
        let spin = turned.and_then(|(piece, kick)| well.spin(piece, kick));
        assert_eq!(spin.map_or("none", Spin::name), case["tspin"], "{case}");
    }
}

#[test]
fn every_row_of_the_score_table_is_paid() {
    let feat = |spin, lines| Feat { lines, spin, level: 1, ..Feat::default() };
    assert_eq!([0, 1, 2, 3, 4].map(|lines| feat(None, lines).points()), [0, 100, 300, 500, 800]);
    assert_eq!([0, 1, 2].map(|lines| feat(Some(Spin::Mini), lines).points()), [100, 200, 400]);
    assert_eq!([0, 1, 2, 3].map(|lines| feat(Some(Spin::Full), lines).points()), [400, 800, 1200, 1600]);
    assert_eq!([1, 2, 3, 4].map(|lines| feat(None, lines).perfect_clear_points()), [800, 1200, 1800, 2000]);
    let grand = Feat { combo: 1, back_to_back: true, ..feat(None, 4) };
    assert_eq!((grand.points(), grand.perfect_clear_points()), (1200 + 50, 3200));
    assert_eq!(
        (Feat { level: 3, ..grand }.points(), Feat { level: 3, ..grand }.perfect_clear_points()),
        (3750, 9600)
    );
}

#[test]
fn only_a_plain_clear_ends_back_to_back_and_any_quiet_lock_ends_a_combo() {
    let settings = Settings::new(RuleSet::Tetromino, &[]);
    let mut streak = Streak::default();
    let locks = [(4, None), (1, Some(Spin::Mini)), (0, Some(Spin::Full)), (4, None), (2, None), (4, None)];
    let feats = locks.map(|(lines, spin)| streak.lock(lines, spin, &settings));
    assert_eq!(feats.map(|feat| feat.back_to_back), [false, true, false, true, false, false]);
    assert_eq!(feats.map(|feat| feat.combo), [0, 1, 0, 0, 1, 2]);
    assert_eq!(feats.map(|feat| feat.level), [1, 1, 1, 1, 1, 2]);
}

const SLOT: &str = "####...... ###...#### ####.#####";

fn refusal(setup: Setup, token: &str) -> Illegal {
    let Err(Refusal::Illegal(illegal)) =
        setup.resolve().0.apply(parse_moves(token, 10).unwrap()[0], &mut NoMods)
    else {
        panic!("{token}")
    };
    illegal
}

#[test]
fn a_spin_into_a_slot_clears_rows_and_those_above_move_down_whole() {
    let state = tetromino(&format!("..#....... {SLOT}"), "T", &[goal(GoalKind::TSpin, 2)]).play("5S2t");
    assert_eq!((state.status, state.score, state.grid), (Status::Won, 1200, blocks("..#....... ####......")));
    assert_eq!(refusal(tetromino(SLOT, "T", &[]), "5S2"), Illegal::WrongSpin);
    assert_eq!(refusal(tetromino(SLOT, "T", &[]), "2N1"), Illegal::OutOfReach);
    assert_eq!(refusal(tetromino(SLOT, "T", &[]), "10N"), Illegal::OffTheBoard);
}

#[test]
fn a_spin_that_clears_nothing_still_pays_and_can_be_a_goal() {
    let none = Goal::new(GoalKind::TSpin, Count { number: 0, exact: true }, Filter::All);
    let state = tetromino("####...... ###...###. ####.####.", "T", &[none]).play("5S2t");
    assert_eq!((state.status, state.score), (Status::Won, 400));
}

#[test]
fn a_held_piece_is_played_when_the_queue_has_ended() {
    let state = tetromino("", "IO", &[]).play("h1N");
    assert_eq!(
        (state.hand().held, state.pieces_left(), state.status),
        (Some(Step::Tetromino(Shape::I)), 1, Status::Playing)
    );
    assert_eq!(tetromino("", "IO", &[]).play("h1N 4N").grid.to_string(), "OO........\nOOIIII....\n");
    assert_eq!(refusal(tetromino("", "I", &[]), "h1E"), Illegal::NoHold);
    let mut without = tetromino("", "IO", &[]);
    without.settings.hold = false;
    assert_eq!(refusal(without, "h1N"), Illegal::NoHold);
}

#[test]
fn placements_with_the_same_cells_are_one_move() {
    let count = |queue| tetromino("", queue, &[]).resolve().0.moves().len();
    assert_eq!(["O", "I", "S", "T", "TT", "OI"].map(count), [9, 17, 17, 34, 34, 26]);
    let (state, turn) =
        tetromino("", "S", &[]).resolve().0.apply(parse_moves("5W2", 10).unwrap()[0], &mut NoMods).unwrap();
    assert_eq!(write_moves(&[turn.usual.unwrap()], state.settings()), "4E");
}

#[test]
fn there_are_three_ways_to_lose() {
    let tower = |rows: usize| "...####... ".repeat(rows);
    assert_eq!(tetromino(&tower(19), "OO", &[]).play("5N").status, Status::Lost(Loss::BlockedOut));
    assert_eq!(
        tetromino(&"#####..... ".repeat(20), "OO", &[]).play("1N").status,
        Status::Lost(Loss::LockedOut)
    );
    let rising = |rows| Setup {
        queue: vec![Step::Garbage(vec![rows, 0, 0, 0, 0, 0, 0, 0, 0, 1]), Step::Tetromino(Shape::O)],
        ..tetromino(".#........", "", &[])
    };
    assert_eq!(rising(40).play("--").status, Status::Lost(Loss::PushedOut));
    assert_eq!(rising(2).play("--").grid, blocks(".#........ #......... #........#"));
}

#[test]
fn cells_never_fall_at_the_opening_and_full_rows_may_wait() {
    let board = "#......... .......... ##########";
    let (state, _) = tetromino(board, "O", &[]).resolve();
    assert_eq!(
        (state.grid, state.score, state.family_state.streak()),
        (blocks("#......... .........."), 100, Streak::default())
    );
    assert_eq!(
        Setup { opening: Opening::Wait, ..tetromino(board, "O", &[]) }.resolve().0.grid,
        blocks(board)
    );
}

#[test]
fn each_bag_holds_every_shape_once() {
    let endless = Setup { mode: Mode::Endless, ..tetromino("", "", &[]) };
    let bag = |number: usize| {
        (7 * number..7 * number + 7).map(|step| format!("{:?}", endless.step(step))).collect::<Vec<_>>()
    };
    assert!((0..50).all(|number| bag(number).into_iter().collect::<HashSet<_>>().len() == 7));
    assert_ne!(bag(0), bag(1));
}

/// Every lock, by trying each key from each place, one piece at a time.
fn by_keys(well: &Well, shape: Shape) -> HashSet<(Vec<Offset>, Option<Spin>)> {
    let mut open: Vec<_> = well.spawn(shape).map(|piece| (piece, None)).into_iter().collect();
    let mut seen: HashSet<_> = open.iter().copied().collect();
    while let Some((piece, _)) = open.pop() {
        let moved = [(-1, 0), (1, 0), (0, -1)].map(|by| Some((well.moved(piece, by)?, None)));
        let turned = [Turning::Clockwise, Turning::Anticlockwise]
            .map(|turning| well.turned(piece, turning).map(|(to, kick)| (to, well.spin(to, kick))));
        open.extend(moved.into_iter().chain(turned).flatten().filter(|&next| seen.insert(next)));
    }
    seen.into_iter()
        .filter(|(piece, _)| well.moved(*piece, (0, -1)).is_none())
        .map(|(piece, spin)| (sorted(piece), spin))
        .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_moves_are_exactly_what_the_keys_can_reach(seed: u64, width in 3_usize..12, height in 4_usize..14, rows in 0_usize..17, density in 1_u64..6) {
        let settings = Settings { width, height, ..Settings::new(RuleSet::Tetromino, &[]) };
        let mut rng = Rng::stream(&seed.to_string(), "");
        let mut grid = Grid::new(width, settings.rows());
        (0..rows * width).filter(|_| rng.up_to(9) < density).for_each(|at| grid[Pos::new(at % width, at / width)] = Cell::GRAY);
        for shape in Shape::all() {
            let setup = Setup { settings, grid: grid.clone(), opening: Opening::Wait, ..tetromino("", shape.name(), &[]) };
            let state = setup.resolve().0;
            let lock = |played: Move| {
                let written = parse_moves(&played.token(&settings), width).unwrap()[0];
                let mut cells: Vec<Offset> = state.landing(written).unwrap().iter().map(|fall| (fall.to.x as i32, fall.to.y as i32)).collect();
                cells.sort();
                (cells, played.finesse().spin)
            };
            let (found, wanted): (Vec<_>, _) = (state.moves().into_iter().map(lock).collect(), by_keys(&Well::new(&grid, &settings), shape));
            prop_assert_eq!(found.len(), wanted.len());
            prop_assert_eq!(found.into_iter().collect::<HashSet<_>>(), wanted);
        }
    }
}

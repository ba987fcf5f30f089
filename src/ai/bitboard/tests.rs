//! Holds the bitboards to the rules.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use proptest::prelude::*;

use super::batch::Batch;
use super::board::{Bitboard, COLUMNS, Plane, Stored, add_cells, store_grid};
use super::chain::{Physics, Popped};
use super::field::{Field, Piece, take_place};
use super::four::{apart, boards_with, has_board};
use super::lanes::Lanes;
use super::rows::{full_rows, remove_rows};
use super::squares::{Squares, settle_around};
use crate::rules::puyo::Pair;
use crate::rules::testing::{any_grid, seeded, setup};
use crate::rules::{Cell, Grid, Move, NoMods, Pos, RuleSet, Settings, Setup, State};

fn settings_with(erase_count: usize) -> Settings {
    Settings { erase_count, ..Settings::new(RuleSet::Tsu, &[]) }
}

fn physics_of(settings: &Settings) -> Physics {
    Physics { visible: Field::new(settings).visible, erase_count: settings.erase_count, has_hard: true }
}

/// The board that the rules leave after a grid's chain, the chain's links, and its points.
fn by_the_rules(grid: &Grid, settings: Settings) -> (Stored, usize, i64) {
    let start = Setup { settings, ..setup(RuleSet::Tsu, "") }.resolve().0;
    let (after, turn) = State { grid: grid.clone(), ..start }.apply(Move::Incoming(0), &mut NoMods).unwrap();
    (store_grid(&after.grid), turn.links().count(), turn.points())
}

fn on_one_bitboard<S: Simd>(simd: S, grid: &Grid, settings: Settings) -> (Stored, usize, i64) {
    let physics = physics_of(&settings);
    let mut board = Bitboard::load(simd, &store_grid(grid));
    let mut popped = Popped::new();
    let mut links = 0;
    let mut points = 0;
    while physics.link(&mut board, Some(&mut popped)) {
        links += 1;
        points += popped.score(settings.rules, links);
    }
    (board.store(), links, points)
}

#[test]
fn a_chain_on_a_bitboard_is_that_of_the_rules() {
    proptest!(seeded(300), |(grid in any_grid(), erase_count in 2..=6_usize)| {
        let settings = settings_with(erase_count);
        let found = dispatch!(Level::new(), simd => on_one_bitboard(simd, &grid, settings));
        prop_assert_eq!(found, by_the_rules(&grid, settings));
    });
}

/// The board that each chain leaves.
fn in_a_batch<S: Simd>(simd: S, grids: &[Grid]) -> Vec<Stored> {
    let physics = physics_of(&settings_with(4));
    let mut batch = Batch::<usize, 16>::new();
    for (slot, grid) in grids.iter().enumerate() {
        batch.set(slot, Bitboard::load(simd, &store_grid(grid)), slot);
    }
    let mut boards = grids.iter().map(store_grid).collect::<Vec<_>>();
    let mut len = grids.len();
    let mut is_first_link = true;
    while len > 0 {
        len = batch.play_link(simd, len, &physics, is_first_link, |links, slots| {
            for index in (0..4).filter(|&index| has_board(boards_with(links.gone), index)) {
                boards[slots[index]] = links.after.0.map(|plane| apart(plane)[index]);
            }
            links.going_on
        });
        is_first_link = false;
    }
    boards
}

#[test]
fn chains_in_a_batch_are_those_of_the_rules() {
    proptest!(seeded(40), |(grids in prop::collection::vec(any_grid(), 1..=12))| {
        let expected: Vec<Stored> = grids.iter().map(|grid| by_the_rules(grid, settings_with(4)).0).collect();
        prop_assert_eq!(dispatch!(Level::new(), simd => in_a_batch(simd, &grids)), expected);
    });
}

/// Holds the places and the landings of one board in lanes to those of the same board by itself.
fn check_lanes<S: Simd>(simd: S, field: &Field, stored: &Stored, piece: &Piece) {
    let alone = Bitboard::load(simd, stored);
    let lanes =
        Bitboard(stored.map(|plane| Lanes::<S, COLUMNS>(plane.map(|column| S::u16s::splat(simd, column)))));
    let mut legal = if field.is_topped_out(alone) { 0 } else { field.legal(alone) };

    let [low, high] = field.firing_in_lanes(simd, lanes, piece).map(|half| u32::from(half[0]));
    assert_eq!(low | high << 16, legal & field.firing(alone, piece));
    while let Some(place) = take_place(&mut legal) {
        let landed = field.land_in_lanes(simd, lanes, piece, S::u16s::splat(simd, place as u16));
        assert_eq!(
            landed.0.map(|plane| plane.0.map(|column| column[0])),
            field.land(alone, piece, place).store()
        );
    }
}

#[test]
fn a_pair_goes_to_the_same_places_in_lanes() {
    let columns = prop::collection::vec(prop::collection::vec(1..=3_u16, 2..=5), 3..=COLUMNS);
    let rules = prop::sample::select(&[RuleSet::Classic, RuleSet::Tsu]);
    proptest!(seeded(500), |(columns in columns, rules in rules, satellite in 0..2_usize)| {
        let settings = Settings { width: columns.len(), height: 4, ..Settings::new(rules, &[]) };
        let mut stored = Stored::default();
        for (x, column) in columns.iter().enumerate() {
            for (y, &number) in column.iter().take(settings.rows()).enumerate() {
                add_cells(&mut stored, x, 1 << y, number);
            }
        }
        let piece = Piece::new(Pair { pivot: Cell::COLORS[0], satellite: Cell::COLORS[satellite] });
        dispatch!(Level::new(), simd => check_lanes(simd, &Field::new(&settings), &stored, &piece));
    });
}

fn as_word(plane: Plane) -> u128 {
    plane.iter().rev().fold(0, |word, &column| word << 16 | u128::from(column))
}

#[test]
fn a_chain_on_plain_words_is_that_of_the_rules() {
    proptest!(seeded(300), |(grid in any_grid(), erase_count in 2..=6_usize)| {
        let settings = settings_with(erase_count);
        let visible = as_word(Field::new(&settings).visible);
        let mut board = Bitboard(store_grid(&grid).map(as_word));
        loop {
            let joins = board.joins(visible);
            let mut seeds = joins.seeds(erase_count);
            let mut popped = 0;
            while !seeds.is_none() {
                let group = joins.one_group(seeds);
                seeds &= !group;
                if group.count_ones() as usize >= erase_count {
                    popped |= group;
                }
            }
            if popped.is_none() {
                break;
            }
            board.erase(popped, visible, true);
            let loose = board.filled();
            settle_around(&mut board.0, loose, 0);
        }
        prop_assert_eq!(board.0, by_the_rules(&grid, settings).0.map(as_word));
    });
}

#[test]
fn a_line_clear_on_words_is_that_of_the_rules() {
    let row = prop_oneof![Just([true; 10]), any::<[bool; 10]>()];
    let columns_of = |grid: &Grid| {
        let mut columns = [0_u32; 10];
        for (pos, _) in grid.filled() {
            columns[pos.x] |= 1 << pos.y;
        }
        columns
    };
    proptest!(seeded(100), |(rows in prop::collection::vec(row, 0..12))| {
        let mut state = setup(RuleSet::Tetromino, "").resolve().0;
        for (y, row) in rows.iter().enumerate() {
            for x in (0..10).filter(|&x| row[x]) {
                state.grid[Pos::new(x, y)] = Cell::GRAY;
            }
        }
        let mut columns = columns_of(&state.grid);
        let full = full_rows(&columns);
        remove_rows(&mut columns, full);
        let (after, _) = state.apply(Move::Incoming(0), &mut NoMods).unwrap();
        prop_assert_eq!(columns, columns_of(&after.grid));
    });
}

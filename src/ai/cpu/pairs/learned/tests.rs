//! Holds the learned model to the rules and the mods that it has learned from.

use std::cell::{Cell as Counter, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::ai::bitboard::field::place_of;
use crate::ai::cpu::rating::is_lost;
use crate::ai::cpu::sandbox::Sandbox;
use crate::ai::cpu::{GameMods, Observation};
use crate::mods::game::{GameConfig, Position, Stepper};
use crate::rules::puyo::Pair;
use crate::rules::testing::seeded;
use crate::rules::{Cell, Move, Pos};

/// The board and the links that each placement leads to, unless it loses.
type Outcomes = BTreeMap<usize, (Planes, usize)>;

fn learn(stepper: &mut Stepper, start: &Position) -> PopRule {
    let observation = Observation::of(&start.state, "");
    let mut learner = Learner::default();
    loop {
        let mut sandbox = Sandbox::new(&observation, GameMods::of(stepper, start), None);
        if let Some(rule) = learner.learn(&observation, &mut sandbox) {
            return rule.clone();
        }
        assert!(learner.is_busy(), "the rule could not be learned");
    }
}

fn by_the_rules(stepper: &mut Stepper, position: &Position, model: &LearnedModel<'_>) -> Outcomes {
    let mut outcomes = Outcomes::new();
    for played in position.state.moves() {
        let Move::Place { placement, .. } = played else { continue };
        let (after, turn) = stepper.play(position, played).unwrap();
        if !is_lost(&after.state) {
            outcomes.insert(place_of(placement), (model.board(&after.state.grid), turn.links().count()));
        }
    }
    outcomes
}

fn by_the_model(state: &State, model: &mut LearnedModel<'_>) -> Outcomes {
    let parent = Node::without_line(model.board(&state.grid));
    let piece = model.piece(&state.next_step().unwrap()).unwrap();
    let mut outcomes = Outcomes::new();
    model.expand(&[parent], &piece, &Style::strongest().pairs, |_, placed| {
        outcomes.insert(placed.place, (placed.board, placed.links));
    });
    outcomes
}

/// Learns the rule of a game, and then plays random pairs everywhere on random boards, by the model and for real.
fn assert_model_agrees(level: &str, mods: &[&str]) {
    let (mut stepper, start) = Stepper::start(&GameConfig::of(level, mods), &[], &Arc::default()).unwrap();
    let model = RefCell::new(LearnedModel::new(&start.state, &learn(&mut stepper, &start)));
    let stepper = RefCell::new(stepper);
    let settings = *start.state.settings();
    let mut rare_cells = vec![Cell::GARBAGE, Cell::HARD];
    rare_cells.extend(start.state.content().cells.iter().map(|(cell, _)| *cell));
    let color = || prop::sample::select(&[Cell::RED, Cell::GREEN, Cell::BLUE][..]);
    let cell = prop_oneof![3 => color(), 1 => prop::sample::select(rare_cells)];
    let columns = prop::collection::vec(prop::collection::vec(cell, 0..=settings.rows()), settings.width);
    let long_chains = Counter::new(0);

    proptest!(seeded(25), |(columns in columns, pivot in color(), satellite in color())| {
        let mut state = start.state.clone();
        for (x, column) in columns.into_iter().enumerate() {
            let room = if x == settings.spawn_column() { settings.height - 1 } else { settings.rows() };
            for (y, cell) in column.into_iter().enumerate().take(room) {
                state.grid[Pos::new(x, y)] = cell;
            }
        }
        state.dealt.insert(0, (state.next, Step::Pair(Pair { pivot, satellite })));
        let model = &mut *model.borrow_mut();
        let expected = by_the_rules(&mut stepper.borrow_mut(), &start.with_state(state.clone()), model);
        long_chains.set(long_chains.get() + expected.values().filter(|(_, links)| *links >= 2).count());
        prop_assert_eq!(by_the_model(&state, model), expected);
    });
    assert!(long_chains.get() > 0, "no board had a chain");
}

#[test]
fn the_model_agrees_with_other_sizes_of_group() {
    assert_model_agrees("settings.erase_count = 3", &[]);
    assert_model_agrees("settings.erase_count = 5", &[]);
}

#[test]
fn the_model_agrees_with_cells_that_thaw() {
    assert_model_agrees("", &[include_str!("../../../../../scripts/ice.lua")]);
}

#[test]
fn the_model_agrees_with_bombs() {
    assert_model_agrees("", &[include_str!("../../../../../scripts/bombs.lua")]);
}

#[test]
fn the_model_agrees_with_cells_that_hang_or_never_break() {
    let cells = "mod = { cells = {
        stone = {},
        germ = { joins = 'red', falls = false },
        crate = { breaks = true },
    } }";
    assert_model_agrees("", &[cells]);
}

#[test]
fn the_model_agrees_with_a_rule_for_one_color() {
    let red_pops_at_five = "function findErase(_, groups)
        local popping = {}
        for _, group in ipairs(groups) do
            if group.color ~= 'red' or group.size >= 5 then table.insert(popping, group) end
        end
        return popping
    end";
    assert_model_agrees("", &[red_pops_at_five]);
}

#[test]
fn the_model_agrees_with_a_rule_about_lines() {
    let three_in_a_row =
        "local COLORS = { red = true, green = true, blue = true, yellow = true, purple = true }
    function findErase(game)
        local cells, is_listed = {}, {}
        for y = 1, game.height do
            for x = 1, game.width - 2 do
                local color = game:get(x, y)
                if COLORS[color] and game:get(x + 1, y) == color and game:get(x + 2, y) == color then
                    for column = x, x + 2 do
                        if not is_listed[100 * y + column] then table.insert(cells, { x = column, y = y }) end
                        is_listed[100 * y + column] = true
                    end
                end
            end
        end
        return #cells > 0 and { { cells = cells } } or {}
    end";
    assert_model_agrees("", &[three_in_a_row]);
}

//! What the review blames, in games with a known mistake.

use super::testing::{Games, review};
use super::*;
use crate::ai::cpu::Style;
use crate::mods::game::Game;
use crate::play::Review;
use crate::rules::Status;
use crate::rules::labels::parse_moves;

fn reviewed(level: &str, mods: &[&str], moves: &str) -> Review {
    let config = GameConfig::of(level, mods);
    review(&config, &parse_moves(moves, config.level.settings_of(0, &Default::default()).width).unwrap())
}

fn mistakes(review: &Review) -> Vec<(usize, Mistake)> {
    review.blamed().map(|(judged, blame)| (judged.number, blame.mistake)).collect()
}

/// The game at the end of a variation.
fn played_out(variation: &Variation) -> State {
    let mut game = Game::start(variation.config.clone()).unwrap();
    for &played in &variation.line {
        game.play(played).unwrap();
    }
    game.record.state
}

/// Checks that a mistake's puzzle is won by its recorded solution.
fn assert_is_solved(blame: &Blame) {
    let level = blame.puzzle.clone().unwrap();
    let solution = level.boards[0].solution.clone();
    let mut game =
        Game::start(GameConfig { level: level.into(), ..blame.variations[1].config.clone() }).unwrap();
    game.play_text(&solution).unwrap();
    assert_eq!(game.record.state.status, Status::Won);
}

/// Stairs of five links, which a red blob on the floor of the first column sets off.
const STAIRS: &str =
    "cells = [[0, 2, 3, 1, 4, 0], [0, 4, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4]]";

fn with_stairs(queue: &str) -> String {
    format!(
        "rules = 'tsu'
seed = 'review'
[[board]]
queue = {queue}
{STAIRS}"
    )
}

#[test]
fn a_ruined_chain_is_named_and_can_be_tried_again() {
    // Blue and purple fill the first column, up to where no red can reach the stairs.
    let review = reviewed(&with_stairs("[[3, 2], [1, 3], [2, 1], [3, 1]]"), &[], "1N 1N");
    assert_eq!(mistakes(&review).last(), Some(&(2, Mistake::CoveredTrigger(5))));
    let blame = review.moves[1].blame.as_ref().unwrap();
    let [own, better] = blame.variations.each_ref().map(|variation| played_out(variation).best_chain);
    assert!(own < 5 && better >= 5, "{own} {better}");
    assert_is_solved(blame);
}

#[test]
fn a_hole_under_tetrominoes_is_named() {
    let level = "rules = 'tetromino'
[[board]]
queue = ['O', 'O', 'T', 'L', 'J', 'S', 'Z']
        cells = [[8,8,8,8,8,8,8,8,8,0], [8,8,8,8,8,8,8,8,8,0], [8,8,8,8,8,8,8,8,8,0], [8,8,8,8,8,8,8,8,8,0]]";
    assert_eq!(mistakes(&reviewed(level, &[], "9N")), [(1, Mistake::Holes(4))]);
}

#[test]
fn the_last_move_is_blamed_only_if_there_was_room_to_go_on() {
    let last_move = |row: &str| {
        let level = format!("rules = 'tsu'\nsettings.height = 5\n[[board]]\ncells = [{}]", row.repeat(4));
        mistakes(&reviewed(&level, &[], "3N"))
    };
    assert_eq!(last_move("[0, 0, 6, 0, 0, 0],"), [(1, Mistake::LostTheGame)]);
    assert_eq!(last_move("[6, 6, 6, 6, 6, 6],"), []);
}

#[test]
fn in_a_puzzle_only_the_move_that_lost_it_is_blamed() {
    let level = format!(
        "[[goal]]
kind = 'chain'
at_least = 5
[[board]]
queue = [[5, 5], [4, 5], [5, 3]]
{STAIRS}"
    );
    let review = reviewed(&level, &[], "6N 5N 4N");
    assert_eq!(mistakes(&review), [(2, Mistake::LostThePuzzle)]);
    assert_eq!(played_out(&review.moves[1].blame.as_ref().unwrap().variations[1]).status, Status::Won);
}

#[test]
fn a_game_whose_mod_fails_is_reviewed_up_to_there() {
    let failing = "function onTurnEnd(game) if game.turn == 3 then error('tired') end end";
    let review = reviewed("rules = 'tsu'", &[failing], "1N 2N 3N 4N");
    assert_eq!(review.moves.len(), 2);
    assert!(review.failure.unwrap().to_string().contains("tired"));
}

#[test]
fn a_planted_mistake_is_among_the_key_moments() {
    // With pairs, the strongest style would take minutes in a build for tests.
    for (rules, style) in [("tsu", Style::of_strength(3).unwrap()), ("tetromino", Style::strongest())] {
        let game = |seed: u32| {
            let config =
                GameConfig { seed: seed.to_string(), ..GameConfig::of(&format!("rules = '{rules}'"), &[]) };
            Some((Games::play(&config, style, 28).unwrap()?, config))
        };
        let (games, config) = (0..20).find_map(game).unwrap();
        let review = review(&config, &games.planted[..games.number]);
        assert!(review.moments().iter().any(|(judged, _)| judged.number == games.number), "{rules}");
        assert_eq!(games.clean[..games.number - 1], games.planted[..games.number - 1]);
    }
}

use super::planted::{Games, review};
use super::*;
use crate::game::Game;
use crate::labels::parse_moves;
use crate::realtime::Simulation;
use crate::rules::Status;
use crate::search::cpu::Style;

/// A red blob in the first column sets off five links.
const FIVE_LINKS: &str =
    "cells = [[0, 2, 3, 1, 4, 0], [0, 4, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4]]";

fn reviewed(level: &str, mods: &[&str], moves: &str) -> Review {
    let config = GameConfig::of(level, mods);
    review(&config, &parse_moves(moves, config.level.settings_of(0, &Default::default()).width).unwrap())
}

fn mistakes(review: &Review) -> Vec<(usize, Mistake)> {
    review.blamed().map(|(judged, blame)| (judged.number, blame.mistake)).collect()
}

fn played_out(way: &Way) -> State {
    let mut game = Game::start(way.config.clone()).unwrap();
    way.line.iter().for_each(|&played| game.play(played).unwrap());
    game.record.state
}

fn assert_is_solved(blame: &Blame) {
    let level = blame.puzzle.clone().unwrap();
    let solution = level.boards[0].solution.clone();
    let mut game = Game::start(GameConfig { level: level.into(), ..blame.ways[1].config.clone() }).unwrap();
    game.play_text(&solution).unwrap();
    assert_eq!(game.record.state.status, Status::Won);
}

/// Its trigger is at the bottom of the first column, and the first pair is of no use.
fn covered() -> String {
    let cells = "[[0, 5, 0, 0, 0, 0], [0, 2, 3, 1, 4, 0], [0, 5, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4], [4, 4, 2, 3, 1, 4]]";
    format!(
        "settings.colors = 5\n[[board]]\nqueue = [[3, 1], [2, 5], [3, 2]]\ncells = {}",
        cells.replace("[0, 5, 0, 0, 0, 0], ", "").replace("[0, 5, 2", "[0, 4, 2")
    )
}

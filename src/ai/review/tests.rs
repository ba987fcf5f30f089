//! What the review blames, in games with a known mistake.

use super::lesson::Lesson;
use super::testing::{play, played_on, review};
use super::*;
use crate::ai::cpu::Style;
use crate::mods::game::Game;
use crate::play::{MoveSearch, Review, Steer, Verdict};
use crate::rules::labels::parse_moves;
use crate::rules::{Pos, Status, Turning};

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
fn stacking_the_losing_column_to_ten_beside_an_empty_one_is_blamed() {
    let tower = "[0, 0, 1, 0, 0, 0], [0, 0, 2, 0, 0, 0],".repeat(3);
    let level = format!(
        "[[board]]
queue = [[3, 4]]
cells = [{tower} [3, 4, 3, 4, 3, 0], [4, 3, 4, 3, 4, 0]]"
    );
    let review = reviewed(&level, &[], "3N");
    assert_eq!(mistakes(&review), [(1, Mistake::LosingColumn(10))]);
    assert_eq!(review.advice(), Some(Lesson::Danger.advice(Measure::Chain)));
}

#[test]
fn holding_a_chain_until_the_game_is_lost_is_blamed_at_each_chance() {
    let level = "[[board]]
queue = [[4, 2], [4, 1], [4, 2], [4, 3], [4, 1]]
cells = [[0,0,5,5,5,0], [0,2,3,1,4,5], [0,4,2,3,1,4], [0,4,2,3,1,4], [0,4,2,3,1,4]]";
    let review = reviewed(level, &[], "6N 3N 3N 3N 3N");
    let mut expected: Vec<_> = (1..=4).map(|number| (number, Mistake::HeldTooLong(6))).collect();
    expected.push((5, Mistake::LostTheGame));
    assert_eq!(mistakes(&review), expected);
    assert_eq!(review.advice(), Some(Lesson::Firing.advice(Measure::Chain)));
    assert_eq!(review.moments().len(), 2);

    // To set it off is the player's own choice, although it could have grown.
    assert_eq!(mistakes(&reviewed(level, &[], "1N")), []);
}

#[test]
fn random_play_is_less_accurate_than_a_good_players_and_its_key_moments_are_true_and_different() {
    for rules in ["tsu", "tetromino"] {
        let config = GameConfig::of(&format!("rules = '{rules}'"), &[]);
        let [random, good] =
            [None, Style::of_strength(3)].map(|style| review(&config, &play(&config, style, 10).unwrap()));
        assert!(random.accuracy().unwrap() + 10.0 < good.accuracy().unwrap(), "{rules}");

        let moments = random.moments();
        let (judged, worst) = moments[0];
        assert!(moments[1..].iter().all(|(_, other)| Lesson::of(other.mistake) != Lesson::of(worst.mistake)));
        let [own, better] = [judged.played, worst.best].map(|first| played_on(&judged.before, first, 3));
        assert!(own < better, "{rules}: {own} {better}");
    }
}

#[test]
fn a_game_that_cannot_be_judged_has_no_accuracy() {
    assert_eq!(reviewed("rules = 'tsu'", &[], "1N").accuracy(), Err(NoAccuracy::TooShort));

    let wiper = "function afterTurn(game) game:set(1, 1, nil) end";
    for (level, mods) in [("settings.width = 12", &[][..]), ("rules = 'tsu'", &[wiper])] {
        let review = reviewed(level, mods, "1N 1N 2N 1N 4N 1N");
        assert!(review.failure.is_none(), "{:?}", review.failure);
        assert_eq!((review.accuracy(), review.advice()), (Err(NoAccuracy::UnknownRules), None), "{level}");
        assert_eq!(mistakes(&review), []);
    }
}

/// A well four deep, with an S in hand and an I next.
const WELL: &str = "rules = 'tetromino'
[[board]]
queue = ['S', 'I', 'O', 'O', 'L', 'J', 'O']
cells = [[8,8,8,8,8,8,8,8,8,0], [8,8,8,8,8,8,8,8,8,0], [8,8,8,8,8,8,8,8,8,0], [8,8,8,8,8,8,8,8,8,0]]";

fn verdict_of(search: &mut MoveSearch) -> Verdict {
    search.check();
    while search.is_checking() {
        search.poll();
        std::thread::yield_now();
    }
    search.verdict.clone().unwrap()
}

#[test]
fn the_hold_is_named_when_it_is_meant_and_the_player_can_find_it() {
    let review = reviewed(WELL, &[], "5E");
    let (judged, blame) = review.moments()[0];
    assert!(blame.hold_advice(judged.played).unwrap().contains("better to hold"));

    let mut search = review.search(0).unwrap();
    assert_eq!(verdict_of(&mut search), Verdict::Mistake(blame.mistake));
    for steer in [Steer::Hold, Steer::Turn(Turning::Clockwise), Steer::At(Pos::new(8, 5)), Steer::Right] {
        search.steer(steer);
    }
    assert!(matches!(verdict_of(&mut search), Verdict::Found | Verdict::Good), "{:?}", search.verdict);
}

#[test]
fn a_race_is_told_in_seconds() {
    let race = "rules = 'tetromino'
mode = 'endless'
settings.speed_up = 0
goal = [{ kind = 'total_lines', at_least = 40 }]
board = [{ queue = ['O', 'O', 'O', 'O', 'O', 'O'] }]";
    let moves = "1N@30 3N@60 5N@240 7N@270 9N@300 1N@330";
    let review = reviewed(race, &[], moves);
    let pace = review.pace().unwrap();
    let sentences = [
        "0:05.50, at 1.09 pieces a second.",
        "Pauses cost 2.5 s.",
        "The pieces left on the board cost 0.5 s.",
    ];
    assert_eq!((pace.sentences(), pace.longest_pause), (sentences.map(String::from).to_vec(), Some(3)));
    assert!(review.advice().unwrap().starts_with("Pause less"));
    assert_eq!(reviewed(&race.replace("speed_up = 0", "speed_up = 10"), &[], moves).pace(), None);
}

//! The chain and the check of the solution.

use super::STAIRS;
use crate::editor::{Preview, SolutionCheck};
use crate::mods::game::GameConfig;
use crate::rules::testing::board;

fn config(level: &str) -> GameConfig {
    GameConfig::of(level, &["function onChain(game, link) link.score = link.score + 1 end"])
}

fn finish(preview: &mut Preview) {
    while preview.poll() {
        std::thread::yield_now();
    }
}

fn preview(level: &str) -> Preview {
    let mut preview = Preview::start(config(level), 6);
    finish(&mut preview);
    preview
}

fn points(preview: &Preview) -> Vec<i64> {
    preview.chain.links.iter().map(|(_, link)| link.points()).collect()
}

#[test]
fn a_board_that_pops_by_itself_shows_its_own_chain() {
    let preview = preview(&format!("opening = 'wait'\n{}", STAIRS.replace("[0, 4, 2", "[4, 4, 2")));
    assert_eq!(points(&preview), [41, 321]);
    assert_eq!(preview.chain.links[1].0, board("..B... .BBB.."));
    assert_eq!(preview.solution, SolutionCheck::Unknown);
    assert!(!preview.chain.needs_solution);
}

#[test]
fn any_other_board_shows_the_chain_of_its_solution() {
    let preview = preview(&format!("{STAIRS}solution = '1N'"));
    assert_eq!(points(&preview), [41, 321]);
    assert!(preview.winning_line().is_some() && preview.chain.needs_solution);
}

#[test]
fn a_solution_fails_unless_it_wins_with_its_last_move() {
    for solution in ["6N", "1N --", "what"] {
        let preview = preview(&format!("{STAIRS}solution = '{solution}'"));
        assert_eq!(preview.solution, SolutionCheck::Fails, "{solution}");
        assert!(preview.chain.links.is_empty(), "{solution}");
    }
}

#[test]
fn the_old_results_stay_until_the_new_ones_have_come() {
    let mut preview = preview(&format!("{STAIRS}solution = '1N'"));
    preview.restart(config(&format!("{STAIRS}solution = '6N'")), 6);
    assert_eq!(points(&preview), [41, 321]);
    finish(&mut preview);
    assert!(preview.chain.links.is_empty());
}

#[test]
fn it_has_the_board_that_a_mod_lays_out_and_knows_whose_timers_are_off() {
    let script = "function beforeGame(game) game:set(1, 1, 'red') game:set(3, 1, nil) game:after(60) end
        function settle(game) game:set(6, 1, 'blue') end
        function onTimer() end";
    let level = "board = [{ queue = [[1, 2]], cells = [[0, 1, 1, 0, 0, 0]] }]";
    for (mode, stopped) in [("puzzle", &["a"][..]), ("endless", &[])] {
        let mut preview = Preview::start(GameConfig::of(&format!("mode = '{mode}'\n{level}"), &[script]), 6);
        finish(&mut preview);
        assert_eq!(preview.laid_out, Some(board("RG....")));
        assert_eq!(preview.stopped_timers, stopped);
    }
    assert_eq!(preview(STAIRS).laid_out, None);
}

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

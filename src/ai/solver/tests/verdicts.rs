//! Small puzzles in which a shortcut or a merge is tempting, and wrong.

use super::oracle::play_afresh;
use super::random_mods::check_against_the_oracle;
use crate::ai::solver::{Limits, Line, Solver, Tally};
use crate::mods::game::{Game, GameConfig};
use crate::rules::{Status, write_moves};

/// The number of solutions, on which the solver and the oracle must agree.
fn solutions(level: &str, scripts: &[&str]) -> u64 {
    check_against_the_oracle(&GameConfig::of(level, scripts), level).unwrap()
}

#[test]
fn a_card_that_is_offered_after_the_last_piece_can_win() {
    let prize = "function afterTurn(game) if game.turn == 2 then game:offer('', { { name = 'a' }, { name = 'b' } }) end end
        function onPick(_, pick) if pick.number == 2 then pick.score = 9000 end end";
    let level = "settings = { width = 3 }\ngoal = { kind = 'score', at_least = 9000 }\n";
    assert_eq!(solutions(&format!("{level}board = [{{ queue = [[1, 1], [2, 2]] }}]"), &[prize]), 5 * 5);
    let blocks = format!("rules = 'tetromino'\n{level}board = [{{ queue = ['O', 'O'] }}]");
    assert_eq!(solutions(&blocks, &[prize]), 2 * 2);
}

const TWO_SQUARES_THEN_GARBAGE: &str = "rules = 'tetromino'\nsettings = { width = 5 }
    goal = { kind = 'lines_at_once', exactly = 2 }
    board = [{ queue = ['O', 'O', { garbage = [2, 2, 2, 0, 0] }] }]";

#[test]
fn holding_a_piece_for_its_like_keeps_one_for_after_a_garbage_drop() {
    assert_eq!(solutions(TWO_SQUARES_THEN_GARBAGE, &[]), 2);
}

#[test]
fn holding_a_piece_for_its_like_is_no_other_solution_where_it_changes_nothing() {
    let level = "rules = 'tetromino'\nsettings = { width = 4, height = 4 }
        goal = { kind = 'clear' }\nboard = [{ queue = ['O', 'O', 'I'] }]";
    // The two squares in either order, with or without the bar between them.
    assert_eq!(solutions(level, &[]), 4);
    assert_eq!(solutions(level, &["function afterTurn() end"]), 4);
}

#[test]
fn holding_a_piece_for_its_like_lets_the_next_one_in_where_the_second_has_no_room() {
    let level = |hold| {
        format!(
            "rules = 'tetromino'\nsettings = {{ width = 5, height = 4, hold = {hold} }}
            goal = {{ kind = 'lines_at_once', exactly = 2 }}
            board = [{{ queue = ['I', 'I', 'O'], cells = [[8, 8, 0, 0, 0], [8, 8, 0, 0, 8]] }}]"
        )
    };
    // An upright bar in the last column leaves room for the square to come in, but not for the second bar.
    let mut game = Game::start(GameConfig::of(&level(true), &[])).unwrap();
    game.play_text("h5E 3N").unwrap();
    assert_eq!(game.record.state.status, Status::Won);
    assert!(solutions(&level(true), &[]) > solutions(&level(false), &[]));
}

/// Whichever half of a pair is the pivot pays by its row.
const PAYS_FOR_THE_PIVOT: &str = "function onLock(_, lock) lock.score = 100 * lock.cells[1].y end";

fn one_double(least_score: u32) -> String {
    format!(
        "settings = {{ width = 3 }}\ngoal = {{ kind = 'score', at_least = {least_score} }}\nboard = [{{ queue = [[1, 1]] }}]"
    )
}

#[test]
fn a_pair_of_one_color_is_tried_both_ways_round_and_counts_once() {
    assert_eq!(solutions(&one_double(200), &[PAYS_FOR_THE_PIVOT]), 3);
    assert_eq!(solutions(&one_double(100), &[PAYS_FOR_THE_PIVOT]), 5);
}

#[test]
fn the_solution_that_a_won_game_records_wins_again() {
    let pivot = GameConfig::of(&one_double(200), &[PAYS_FOR_THE_PIVOT]);
    for (config, moves) in [(pivot, "2S"), (GameConfig::of(TWO_SQUARES_THEN_GARBAGE, &[]), "h1N -- 4N")] {
        let mut game = Game::start(config.clone()).unwrap();
        game.play_text(moves).unwrap();
        assert_eq!(write_moves(&game.record.line(), game.record.state.settings()), moves);
        assert_eq!(play_afresh(&config, &game.record.line()).unwrap().1, Status::Won);
    }
}

#[test]
fn lifting_a_limit_deals_no_piece_twice() {
    let script = "local deals = 0
        function nextPiece() deals = deals + 1 end
        function afterTurn(game, turn) game:limit(nil) if game.turn == 2 and deals == 2 then turn.score = 500 end end";
    let level = "settings = { width = 3 }\ngoal = { kind = 'score', at_least = 500 }
        board = [{ queue = [[1, 1], [2, 2]] }]";
    assert_eq!(solutions(level, &[script]), 5 * 5);
}

#[test]
fn a_spin_still_counts_after_an_action() {
    let script = "mod = { actions = { wait = {} }, goals = { late = { test = function(game) return game.turn == 2 end } } }
        function act() end";
    let level = "rules = 'tetromino'\nmods = ['a']\nsettings = { width = 4, hold = false }
        goal = [{ kind = 't_spin', at_least = 0 }, { kind = 'a.late' }]
        board = [{ queue = ['T', { action = 'wait' }], cells = [[0, 8, 0, 0]] }]";
    assert!(solutions(level, &[script]) > 0);
}

#[test]
fn a_puzzle_that_is_won_at_its_opening_has_one_solution_of_no_moves() {
    let script = "function beforeGame(game) game:win() end";
    for goal in ["goal = { kind = 'chain', at_least = 5 }", "mode = 'puzzle'"] {
        let config = GameConfig::of(&format!("{goal}\nboard = [{{ queue = [[1, 2]] }}]"), &[script]);
        let tally = Solver::start(&config, Limits::all(5), 2).wait().unwrap();
        assert_eq!(tally, Tally { count: 1, complete: true, lines: vec![Line::new()] });
    }
}

#[test]
fn a_full_column_loses_only_when_a_piece_is_next_under_a_mod_that_deals_none() {
    let level =
        "settings = { width = 3, height = 4 }\ngoal = { kind = 'chain', at_least = 1 }\nopening = 'wait'
        board = [{ queue = [[1, 1], { garbage = [1, 0, 0] }], cells = [[0, 6, 0], [0, 6, 0]] }]";
    let sweeps =
        "mod = { deals_pieces = false } function afterTurn(game) if game.turn == 2 then game:win() end end";
    assert_eq!(solutions(level, &[sweeps]), 5);
}

#[test]
fn a_mod_may_pay_by_the_names_of_the_cells_of_a_group() {
    let pays = "function onErase(_, group) group.score = group.cells[1].name == WANTED and 9000 or 0 end";
    let goal = "goal = { kind = 'score', at_least = 9000 }";
    let pairs = format!(
        "{goal}\nsettings = {{ width = 3, erase_count = 2 }}\nboard = [{{ queue = [[1, 2], [2, 1]] }}]"
    );
    assert!(solutions(&pairs, &[&pays.replace("WANTED", "'blue'")]) > 0);
    let blocks = format!(
        "{goal}\nrules = 'tetromino'\nsettings = {{ width = 4 }}\nboard = [{{ queue = ['O', 'L', 'J'] }}]"
    );
    assert!(solutions(&blocks, &[&pays.replace("WANTED", "'L'")]) > 0);
}

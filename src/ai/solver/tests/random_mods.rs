//! Holds the solver and hints to the oracle, on random levels under random mods.

use std::sync::Arc;

use super::oracle::{Oracle, play_afresh};
use super::random_game::random_game;
use super::seeds;
use crate::ai::solver::job::{solve_from, solve_here};
use crate::ai::solver::{Advice, Limits, Solver, Tally, find_advice};
use crate::mods::game::{Failure, GameConfig, Stepper};
use crate::rules::Move;
use crate::rules::labels::parse_moves;

/// A search that is not split, so that its table and its shortcuts are used from the first move on.
fn solve_whole(config: &GameConfig, limits: Limits) -> Result<Tally, Failure> {
    solve_here(config, &[], limits, &Arc::default())
}

/// A search that has no room to remember anything of the mods.
fn count_forgetfully(config: &GameConfig) -> Result<Tally, Failure> {
    let watchdog = Arc::default();
    let (mut stepper, root) = Stepper::start(config, &[], &watchdog)?;
    stepper.memory_bytes = 0;
    solve_from(&mut stepper, &root, Limits::all(0), &watchdog)
}

/// Asserts that the line which a search's failure names does fail in just that way.
fn assert_fails_in_play(config: &GameConfig, failure: &Failure, case: &str) {
    let message = failure.to_string();
    let (fault, line) = message.split_once(" (in the line `").unwrap_or((&message, ""));
    let line = parse_moves(line.trim_end_matches("`)"), 9).unwrap();
    let in_play = play_afresh(config, &line).err().map(|failure| failure.to_string());
    assert_eq!(in_play.as_deref(), Some(fault), "{case}");
}

/// Asserts that a hint after `played` leads on to a win, unless the puzzle has none.
fn check_hint(config: &GameConfig, oracle: &Oracle, played: &[Move], case: &str) {
    match find_advice(config, played, u64::MAX, &Arc::default()).unwrap().unwrap() {
        Advice::Way { undo, line } => {
            assert_eq!(undo, 0, "{case}");
            assert!(oracle.winning_lines().contains(&[played, &line].concat()), "{case}");
        }
        Advice::Unsolvable => assert_eq!(oracle.count(), 0, "{case}"),
    }
}

/// Runs every kind of search on a game, and returns how many solutions it has, or how one of its mods fails.
pub fn check_against_the_oracle(config: &GameConfig, case: &str) -> Result<u64, Failure> {
    let oracle = Oracle::with_mods(config);
    let listed = match solve_whole(config, Limits::all(usize::MAX)) {
        Ok(listed) => listed,
        Err(failure) => {
            assert_fails_in_play(config, &failure, case);
            return Err(failure);
        }
    };
    oracle.assert_listed(&listed, case);
    // With no lines to list, the counts of the table and of the shortcuts are taken as they are.
    oracle.assert_counted(&solve_whole(config, Limits::all(0)).unwrap(), case);
    oracle.assert_counted(&count_forgetfully(config).unwrap(), case);
    assert_eq!(Solver::start(config, Limits::all(usize::MAX), 2).wait().unwrap(), listed, "{case}");
    check_hint(config, &oracle, &[], case);
    if let Some([first, _, ..]) = listed.lines.last().map(Vec::as_slice) {
        check_hint(config, &oracle, &[*first], case);
    }
    Ok(oracle.count())
}

fn check_random_games(is_tetromino: bool, usual_count: u64) {
    let mut solvable = 0;
    for seed in seeds(usual_count) {
        let (level, scripts) = random_game(seed, is_tetromino);
        let config = GameConfig::of(&level, &scripts.iter().map(String::as_str).collect::<Vec<_>>());
        let case = format!("seed {seed}\n{level}\n{}", scripts.join("\n-- and --\n"));
        match check_against_the_oracle(&config, &case) {
            Ok(count) => solvable += usize::from(count > 0),
            Err(failure) => println!("seed {seed}: {failure}"),
        }
    }
    assert!(solvable >= seeds(usual_count).count() / 4, "only {solvable} were solvable, so little was shown");
}

#[test]
fn pairs_are_solved_as_they_are_played() {
    check_random_games(false, 65);
}

#[test]
fn tetrominoes_are_solved_as_they_are_played() {
    check_random_games(true, 52);
}

#[test]
fn own_turns_saved_data_and_a_short_preview_are_solved_as_they_are_played() {
    let source = "mod = { settings = { previews = 0 }, pieces = { bend = {
          shapes = { { '1.', '23' }, { '21', '3.' }, { '32', '.1' } }, kicks = { NE = { { -1, 0 } }, SN = { { 0, 1 } } },
        } } }
        function nextPiece(game, piece) if game.saved.left then piece.cells[1] = 'red' end end
        function onLock(game, piece) game.saved.left = piece.cells[1].x == 1 end";
    let level = "mods = ['a']\nsettings = { width = 4, height = 5 }\ngoal = { kind = 'clear', color = 'red' }
        [[board]]\ncells = [[0, 4, 0, 0], [0, 4, 2, 0]]
        queue = [{ piece = 'a.bend', cells = [4, 1, 1] }, { piece = 'a.bend', cells = [2, 1, 3] }]";
    assert!(check_against_the_oracle(&GameConfig::of(level, &[source]), "").unwrap() > 0);
}

#[test]
fn a_twin_counts_even_if_only_a_later_turn_can_tell_it_apart() {
    let level = "mode = 'puzzle'\nsettings.width = 3\nboard = [{ queue = [[1, 1], [2, 3], { garbage = [1, 0, 0] }] }]";
    for source in [
        "function onLock(_, piece) first = first or piece.cells end
         function afterTurn(game) if game.turn == 2 and first[1].y == 2 then game:win() end end",
        "function onLock(game, piece) if game.turn == 1 then piece.score = piece.cells[1].y end end
         function afterTurn(game) if game.turn == 2 and game.score == 2 then game:win() end end",
    ] {
        assert_eq!(check_against_the_oracle(&GameConfig::of(level, &[source]), source).unwrap(), 30);
    }
}

#[test]
fn a_hook_that_always_reads_every_square_is_solved_as_it_is_played() {
    let level = "mode = 'puzzle'\nsettings.width = 4\nboard = [{ queue = [[1, 4], [2, 3]] }]";
    let source = "function afterTurn(game)
        local sum = 0
        for y = 1, 12 do for x = 1, 4 do sum = sum + x * y * #(game:get(x, y) or '') end end
        if game.turn == 2 and sum % 3 == 0 then game:win() end end";
    assert!(check_against_the_oracle(&GameConfig::of(level, &[source]), "").unwrap() > 0);
}

#[test]
fn each_short_cut_on_bitboards_counts_what_play_does() {
    let level = "mode = 'puzzle'\nsettings.width = 3
        board = [{ queue = [[1, 4], [4, 1]], cells = [[0, 4, 0], [2, 3, 5]] }]";
    let drops_clumps = "function settle(game) game:set(2, 1, nil) game:drop_clumps() return true end";
    let declines = "mod = { actions = { poke = { target = 'column' } } }
        function act(game, action) return game:get(action.x, 3) ~= nil end";
    for (other_hooks, wins) in [
        ("", "game:get(1, 2) == 'red'"),
        ("", "game:top() % 2 == 0"),
        ("", "game:cells()[7].x == 1"),
        ("", "(game:swap(1, 2, 3, 4) or game:get(3, 4) == 'green')"),
        ("", "(game:set(1, 2, nil) or game:count('red') == 2)"),
        (drops_clumps, "game:get(2, 1)"),
        (declines, "game:get(1, 2)"),
    ] {
        let source = format!(
            "{other_hooks} function afterTurn(game) if game.turn == 2 and {wins} then game:win() end end"
        );
        let config = GameConfig::of(level, &[&source]);
        let oracle = Oracle::with_mods(&config);
        oracle.assert_counted(&solve_whole(&config, Limits::all(0)).unwrap(), &source);
        assert!(oracle.count() > 0, "{source}");
    }
}

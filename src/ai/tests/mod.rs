mod campaign;
mod generating;
mod themed;

use std::sync::Arc;

use super::generator::*;
use super::solver::*;
use crate::ai::solver::{Limits, Line, Tally, Verdict};
use crate::mods::game::{Engine, Failure, Game, GameConfig};
use crate::rules::labels::parse_moves;
use crate::rules::level::{Board, Level};
use crate::rules::{Overrides, Status, write_moves};

fn solve(config: &GameConfig, threads: usize) -> Result<Tally, Failure> {
    Solver::start(config, Limits::all(1000), threads).wait()
}

/// Tries every line in a game of its own, with freshly loaded mods.
fn by_playing(config: &GameConfig, line: &[crate::rules::Move]) -> Vec<Line> {
    let state = Engine::start(config, line, &Arc::default()).unwrap().1.state;
    match state.status {
        Status::Won => vec![line.to_vec()],
        _ => state
            .moves()
            .into_iter()
            .flat_map(|played| by_playing(config, &[line, &[played]].concat()))
            .collect(),
    }
}

fn usual() -> crate::rules::Settings {
    crate::rules::Settings::new(Default::default(), &[])
}

fn until<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    std::iter::repeat_with(|| poll().ok_or_else(std::thread::yield_now)).flatten().next().unwrap()
}

const SCORED: &str = "
    settings = { width = 3, erase_count = 3 }
    goal = [{ kind = 'score', at_least = 1000 }]
    board = [{ queue = [[4, 2], [4, 4], [2, 2]], cells = [[4, 2, 2], [4, 1, 4]] }]";

#[test]
fn a_score_goal_is_solved_under_mods_that_keep_state_in_every_way() {
    for source in [
        "local n = 0 function onChain(_, link) n = n + 1 link.score = 350 * n end",
        "function onErase(_, group) math.seen = (math.seen or 0) + group.size group.score = math.seen * 90 end",
        "function onChain(_, link) link.score = pairs and 300 or 800 pairs = nil end",
        "function onLock(game, piece) piece.score = math.random(300) + (game:get(1, 3) and 100 or 0) end",
        "local turn = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i) end end)
         function onChain(_, link) link.score = 300 * turn() end",
        "function onChain(game, link) link.score = game.options.x and 900 or 100 rawset(game.options, 'x', 1) end",
        "function onChain(_, link) link.score = getmetatable(_G) and 900 or 100 setmetatable(_G, {}) end",
        "function onChain(_, link) link.score = tonumber(tostring({}):match('%d+')) * 400 end",
        "function onChain(_, link) link.score = again and 900 or 100 _ENV = { again = true } end",
    ] {
        let config = GameConfig::of(SCORED, &[source]);
        let lines = by_playing(&config, &[]);
        assert_ne!(lines, solve(&GameConfig::of(SCORED, &[]), 1).unwrap().lines, "{source}");
        assert_eq!(
            solve(&config, 2).unwrap(),
            Tally { count: lines.len() as u64, complete: true, lines },
            "{source}"
        );
    }
}

#[test]
fn a_mod_that_fails_in_a_solution_fails_the_search_whatever_the_goal() {
    let chain = SCORED.replace("'score', at_least = 1000", "'chain', at_least = 1");
    for level in [&SCORED.replace("1000", "10"), &chain] {
        for hook in ["onChain", "onEnd"] {
            let config = GameConfig::of(level, &[&format!("function {hook}() error('heard') end")]);
            let counted = Solver::start(&config, Limits::all(0), 2).wait();
            assert!(counted.unwrap_err().to_string().contains("a.lua:1: heard"), "{hook} in {level}");
        }
    }
    let fails_in_a_loss = "function onEnd(_, ending) assert(ending.won) end";
    assert_eq!(solve(&GameConfig::of(&chain, &[fails_in_a_loss]), 2), solve(&GameConfig::of(&chain, &[]), 1));
}

const STAIRS: &str = "
    goal = [{ kind = 'chain', exactly = 2 }]
    [[board]]
    queue = [[2, 2], { garbage = [0, 0, 0, 0, 0, 1] }, [4, 2]]
    cells = [[0, 4, 0, 0, 0, 0], [0, 4, 0, 0, 0, 0], [0, 4, 2, 0, 0, 0]]
";

fn advice(config: &GameConfig, played: &str) -> Advice {
    let mut hint = Hint::start(config.clone(), parse_moves(played, 6).unwrap());
    until(|| hint.poll().unwrap())
}

#[test]
fn a_hint_leads_to_a_win_after_as_few_undos_as_it_takes() {
    let config = GameConfig::of(STAIRS, &[]);
    for (played, kept, undos) in
        [("", "", 0), ("3S --", "3S --", 0), ("6N --", "", 1), ("6N -- 6N", "", 2), ("3N -- 6N", "3N --", 1)]
    {
        let Advice::Way { undo, line } = advice(&config, played) else { panic!("{played}") };
        let mut game = Game::start(config.clone()).unwrap();
        game.play_text(&format!("{kept} {}", write_moves(&line, &usual()))).unwrap();
        assert_eq!((undo, game.record.state.status), (undos, Status::Won), "{played}");
    }
    assert_eq!(advice(&GameConfig::of(&STAIRS.replace("= 2 }", "= 3 }"), &[]), "1N"), Advice::Unsolvable);
}

#[test]
fn a_hint_follows_the_recorded_solution_only_if_it_wins() {
    let all = solve(&GameConfig::of(STAIRS, &[]), 1).unwrap().lines;
    let with = |solution: &str| advice(&GameConfig::of(&format!("{STAIRS}solution = '{solution}'"), &[]), "");
    assert_eq!(with(&write_moves(&all[1], &usual())), Advice::Way { undo: 0, line: all[1].clone() });
    assert_eq!(with("6N -- 6N"), Advice::Way { undo: 0, line: all[0].clone() });
}

fn with_board(config: &GameConfig, board: Board) -> GameConfig {
    GameConfig {
        level: Arc::new(Level { boards: vec![board], ..Level::clone(&config.level) }),
        ..config.clone()
    }
}

/// The board's one solution is the recorded one. Returns its length.
fn assert_unique(config: &GameConfig, board: &Board) -> usize {
    let config = with_board(config, board.clone());
    let tally = solve(&config, 1).unwrap();
    let state = Game::start(config).unwrap().record.state;
    assert_eq!(
        (tally.verdict(), &write_moves(&tally.lines[0], state.settings())),
        (Verdict::Unique, &board.solution),
        "{board:?}"
    );
    tally.lines[0].len()
}

#[test]
fn every_fix_leaves_exactly_one_solution() {
    let config = GameConfig::of(
        "goal = [{ kind = 'chain', exactly = 2 }]\nboard = [{ queue = [[4, 4]], cells = [[0, 2, 0, 0, 0, 0], [0, 4, 2, 0, 0, 0], [4, 4, 2, 2, 0, 0]] }]",
        &[],
    );
    assert_eq!(solve(&config, 1).unwrap().verdict(), Verdict::Multiple);
    assert!(!checked_fixes(&config).is_empty());
}

#[test]
fn no_fix_leaves_a_piece_unused() {
    // One more garbage cell in the second column would leave only `1N`, which needs no second pair.
    let config = GameConfig::of(
        "settings = { width = 3 }\ngoal = { kind = 'chain', at_least = 1 }
        board = [{ queue = [[4, 4], [1, 2]], cells = [[4, 6, 0], [4, 6, 0]] }]",
        &[],
    );
    assert_eq!(solve(&config, 1).unwrap().verdict(), Verdict::Multiple);
    let spoiler = Edit::Paint(crate::rules::Pos::new(1, 2), crate::rules::Cell::GARBAGE);
    assert!(!checked_fixes(&config).contains(&spoiler));
}

/// Each leaves just the solution that it records, which plays the whole queue.
fn checked_fixes(config: &GameConfig) -> Vec<Edit> {
    let mut trials = find_fixes(config.clone(), config.level.grid_of(0, &Overrides::new()), 2);
    let mut edits = Vec::new();
    while !trials.is_done() {
        let Some(fix) = trials.poll().unwrap() else { continue };
        let mut fixed = config.clone();
        fix.apply(Arc::make_mut(&mut fixed.level), 0);
        assert_eq!(assert_unique(&fixed, &fix.board), fix.board.queue.len());
        edits.push(fix.edit);
    }
    edits
}

/// Each column pays its own price.
const BY_COLUMN: &str = "function onLock(_, piece) for _, cell in ipairs(piece.cells) do piece.score = piece.score + 100 * cell.x end end";
const ANY_SCORE: &str =
    "goal = [{ kind = 'score', at_least = 10 }]\nboard = [{ queue = [[4, 4]], solution = '2N' }]";

#[test]
fn a_goals_number_is_moved_to_the_best_score_or_to_the_authors() {
    let edits = checked_fixes(&GameConfig::of(ANY_SCORE, &[BY_COLUMN]));
    for (number, exact) in [(1200, false), (400, true)] {
        assert!(edits.contains(&Edit::Goal(0, crate::rules::Count { number, exact })), "{edits:?}");
    }
}

#[test]
fn solutions_are_scored_under_the_mods() {
    let lines = ["1N", "56"].map(|moves| parse_moves(moves, 6).unwrap()).to_vec();
    let mut scores = find_scores(GameConfig::of(ANY_SCORE, &[BY_COLUMN]), lines);
    assert_eq!([(); 2].map(|()| until(|| scores.poll().unwrap()).1), [200, 1100]);
}

#[test]
fn difficulty_falls_with_more_solutions_and_needs_none_to_be_known() {
    let mut game = Game::start(GameConfig::of(STAIRS, &[])).unwrap();
    let of = |game: &Game, count| Difficulty::of(&game.record, &Tally { count, ..Tally::default() }).0;
    let unsolved = of(&game, 0);
    game.play_text("3N -- 1N").unwrap();
    assert!((of(&game, 1) - of(&game, 4) - 0.6).abs() < 1e-9);
    assert_eq!(of(&game, 10_000), of(&game, u64::MAX));
    assert!((unsolved - of(&game, 1)).abs() < 3.0, "{unsolved} and {}", of(&game, 1));
}

#[test]
fn a_puzzle_with_millions_of_solutions_is_not_hard() {
    let hard = Difficulty(30.0);
    assert_eq!([1, 10_000].map(|count| hard.eased_by(count)), [hard; 2]);
    assert_eq!(hard.eased_by(100_000).to_string(), "22 (hard)");
    assert_eq!(hard.eased_by(15_000_000).to_string(), "14 (medium)");
    assert_eq!(Difficulty(5.0).eased_by(15_000_000), Difficulty(5.0));
}

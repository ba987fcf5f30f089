use super::*;
use crate::formats::Source;
use crate::formats::level::{read, write};
use crate::rules::{GoalKind, Overrides};
use crate::store::{Place, Store};
use crate::text::words::Named;

/// As the supply keeps it and a game then reads it.
fn as_played(puzzle: &ThemedPuzzle) -> GameConfig {
    let level = read("rated", &write(&puzzle.level, &Overrides::new())).unwrap().0;
    let scripts = Store::at("none").scripts_of(&level, &Place::Nowhere).unwrap();
    GameConfig { level: Arc::new(level), board: 0, seed: String::new(), scripts }
}

#[test]
fn every_theme_gives_a_puzzle_that_its_recorded_solution_wins_with_the_last_piece() {
    let mods = [Store::at("none").find_script(THEME_MODS[0], &Place::Nowhere).unwrap().read().unwrap()];
    for theme in Theme::all() {
        let make = |seed: usize| {
            make_themed(theme, Difficulty(8.0), &seed.to_string(), &mods, &Arc::default()).unwrap()
        };
        let puzzle = (0..30)
            .filter_map(make)
            .find(|puzzle| puzzle.theme == theme)
            .unwrap_or_else(|| panic!("no {theme:?}"));
        let (config, board) = (as_played(&puzzle), &puzzle.level.boards[0]);
        let mut game = Game::start(config.clone()).unwrap();
        game.play_text(&board.solution).unwrap();
        assert_eq!(game.record.state.status, Status::Won, "{theme:?}");
        assert_eq!(solve(&config, 1).unwrap().count, puzzle.solutions, "{theme:?}");
        assert!(puzzle.solutions <= 5, "{theme:?}");
        assert!(
            solve(&config, 1).unwrap().lines.iter().all(|line| line.len() >= board.queue.len()),
            "{theme:?}"
        );
    }
}

/// Three links, which the first pair sets off from column 4.
const CHAIN_IN_HAND: &str = "[[board]]
    queue = [[4, 4], [3, 3], [5, 5]]
    cells = [[0, 2, 1, 0, 0, 0], [2, 1, 4, 0, 0, 0], [2, 1, 4, 0, 0, 0], [2, 1, 4, 0, 0, 0]]";

fn missed_in(level: &str, moves: &str) -> Option<ThemedPuzzle> {
    missed_chain(&GameConfig::of(level, &[]), &parse_moves(moves, 6).unwrap(), &Arc::default()).unwrap()
}

#[test]
fn a_chain_that_the_player_let_go_becomes_a_puzzle() {
    let puzzle = missed_in(CHAIN_IN_HAND, "6N 4N 4N").unwrap();
    let goal = &puzzle.level.goals[0];
    assert_eq!((puzzle.source, puzzle.theme), (Source::OwnGame, Theme::Fire));
    assert_eq!((goal.kind, goal.count.number, puzzle.level.boards[0].queue.len()), (GoalKind::Chain, 3, 1));
}

#[test]
fn a_chain_that_was_fired_or_is_of_other_rules_was_not_missed() {
    assert!(missed_in(CHAIN_IN_HAND, "4N 6N 6N").is_none());
    assert!(missed_in(&format!("settings.height = 9\n{CHAIN_IN_HAND}"), "6N 4N 4N").is_none());
}

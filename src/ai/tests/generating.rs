//! The generator's puzzles, held to the solver.

use std::time::Duration;

use super::*;
use crate::rules::{ActionName, Cell, Step};
use crate::store::{Place, Store};

fn request(goals: &str, pieces: usize, mods: &[&str]) -> Request {
    let config = GameConfig::of(&format!("goal = [{goals}]"), mods);
    Request { pieces, seed: "test".into(), ..Request::new(config) }
}

fn generated(request: &Request, count: usize, threads: usize) -> Vec<Board> {
    let mut generator = Generator::start(request.clone(), threads);
    let mut boards = Vec::new();
    while boards.len() < count {
        assert!(generator.attempts() < 200_000, "nothing comes of {:?}", request.config.level.goals);
        boards.extend(generator.wait_for_report(Duration::from_secs(1)).unwrap());
    }
    boards
}

#[test]
fn every_goal_kind_gets_a_puzzle_whose_one_solution_needs_every_piece() {
    for goals in [
        "{ kind = 'clear' }",
        "{ kind = 'clear', color = 'garbage' }",
        "{ kind = 'clear', color = 'yellow' }",
        "{ kind = 'score', at_least = 2000 }",
        "{ kind = 'chain', exactly = 3 }, { kind = 'clear' }",
        "{ kind = 'colors_at_once', exactly = 3 }",
        "{ kind = 'count_at_once', at_least = 11 }",
        "{ kind = 'count_at_once', exactly = 4, color = 'garbage' }",
        "{ kind = 'groups_at_once', exactly = 2, color = 'red' }",
        "{ kind = 'group_size', exactly = 8 }",
        "{ kind = 'total_colors', exactly = 4 }",
        "{ kind = 'total_count', exactly = 17 }",
        "{ kind = 'total_count', at_least = 9, color = 'blue' }",
    ] {
        let request = request(goals, 2, &[]);
        assert_eq!(assert_unique(&request.config, &generated(&request, 1, 1)[0]), 2, "{goals}");
    }
    let doubled = request(
        "{ kind = 'score', exactly = 2000 }",
        1,
        &["function onChain(_, link) link.score = 2 * link.score end"],
    );
    assert_eq!(assert_unique(&doubled.config, &generated(&doubled, 1, 1)[0]), 1);
}

#[test]
fn the_generator_keeps_to_its_request_whatever_the_threads() {
    let request = Request {
        colors: 3,
        garbage: Some(4),
        height: Some(7),
        ..request("{ kind = 'chain', exactly = 4 }", 2, &[])
    };
    let boards = generated(&request, 4, 1);
    assert_eq!(boards, generated(&request, 4, 3));
    for board in &boards {
        let cells = board.cells.occupied().concat();
        assert_eq!(
            (board.cells.occupied().len(), cells.iter().filter(|cell| cell.is_garbage()).count()),
            (7, 4)
        );
        assert!(cells.iter().all(|cell| !cell.is_color() || cell.number() <= 3));
    }
    assert_ne!(boards[0], generated(&Request { seed: "other".into(), ..request }, 1, 1)[0]);
}

#[test]
fn an_impossible_request_is_refused_with_the_reason() {
    for (goals, pieces, words) in [
        ("{ kind = 'chain', exactly = 20 }", 2, "takes 80 cells"),
        ("{ kind = 'colors_at_once', at_least = 5 }", 2, "with 4 colors"),
        ("{ kind = 'group_size', exactly = 3 }", 2, "pops at 4"),
        ("{ kind = 'group_size', exactly = 5, color = 'garbage' }", 2, "no groups"),
        ("{ kind = 'clear' }", 0, "`pieces` is 0"),
        ("", 1, "needs a goal"),
    ] {
        let cause = Generator::start(request(goals, pieces, &[]), 1).wait_for_brief().err().unwrap();
        assert!(cause.contains(words), "{cause}");
    }
}

fn bundled(header: &str, name: &str, goals: &str, pieces: usize) -> Request {
    let mut config = GameConfig::of(&format!("{header}\nmods = ['{name}']\ngoal = [{goals}]"), &[]);
    config.scripts.push(Store::at("none").find_script(name, &Place::Nowhere).unwrap().read().unwrap());
    Request { pieces, seed: "test".into(), ..Request::new(config) }
}

/// Checks that the first puzzle's one solution needs every piece, and returns it as its file would be read.
fn first_puzzle(request: &Request) -> GameConfig {
    let brief = Generator::start(request.clone(), 1).wait_for_brief().unwrap();
    let level = brief.level_of(generated(request, 1, 1).remove(0));
    let text = crate::formats::level::write(&level, &Overrides::new());
    let config = GameConfig { level: GameConfig::of(&text, &[]).level, ..request.config.clone() };
    assert_eq!(assert_unique(&config, &config.level.boards[0]), request.steps(), "{text}");
    config
}

/// Whether the recorded solution still wins with `cell` in the place of the mods' cells.
fn wins_with(config: &GameConfig, cell: Cell) -> bool {
    let mut board = config.level.boards[0].clone();
    board.cells.0.iter_mut().flatten().filter(|other| other.is_modded()).for_each(|other| *other = cell);
    let mut game = Game::start(with_board(config, board.clone())).unwrap();
    game.play_text(&board.solution).is_ok() && game.record.state.status == Status::Won
}

#[test]
fn a_mods_cells_are_on_the_board_and_the_solution_needs_them() {
    for (name, goal) in [
        ("ice", "{ kind = 'chain', exactly = 3 }"),
        ("bombs", "{ kind = 'clear' }"),
        ("viruses", "{ kind = 'viruses.cure' }"),
        ("crash-gems", "{ kind = 'chain', exactly = 2 }"),
    ] {
        let config = first_puzzle(&bundled("", name, goal, 2));
        assert!(!wins_with(&config, Cell::EMPTY) && !wins_with(&config, Cell::GARBAGE), "{name}");
    }
}

#[test]
fn a_mods_pieces_are_in_the_queue() {
    for (rules, name, goal) in [
        ("rules = 'tsu'", "columns", "{ kind = 'chain', exactly = 3 }"),
        ("rules = 'tetromino'", "pentominoes", "{ kind = 'clear' }"),
    ] {
        let config = first_puzzle(&bundled(rules, name, goal, 2));
        assert!(config.level.boards[0].queue.iter().any(Step::uses_mods), "{name}");
    }
}

#[test]
fn a_plain_request_gives_what_the_seed_gives_without_the_mod() {
    let goal = "{ kind = 'chain', exactly = 3 }";
    let plain = Request { is_plain: true, ..bundled("", "ice", goal, 2) };
    assert_eq!(generated(&plain, 2, 1), generated(&request(goal, 2, &[]), 2, 1));
}

fn with_actions(request: Request, actions: &[(&str, u16)]) -> Request {
    let actions = actions.iter().map(|&(name, uses)| (ActionName::parse(name).unwrap(), uses)).collect();
    Request { actions, ..request }
}

#[test]
fn under_a_mod_with_no_pieces_the_steps_are_uses_of_its_action() {
    let config = first_puzzle(&bundled("", "swap", "{ kind = 'clear' }", 3));
    let board = &config.level.boards[0];
    assert_eq!((board.queue.len(), board.solution.matches("swap:").count()), (0, 3));
}

#[test]
fn an_action_among_pieces_is_a_step_of_the_queue_but_not_the_first() {
    let request = with_actions(bundled("", "spinner", "{ kind = 'chain', exactly = 3 }", 1), &[("cross", 1)]);
    let queue = &first_puzzle(&request).level.boards[0].queue;
    assert_eq!(queue[1].action(), ActionName::parse("cross"));
}

#[test]
fn an_action_that_removes_a_cell_makes_puzzles_in_both_families() {
    let pluck = "mod = { actions = { pluck = { target = 'cell' } } }
        function act(game, action)
          if not game:get(action.x, action.y) then return false end
          game:set(action.x, action.y, nil)
        end";
    for (level, pieces) in [
        ("goal = { kind = 'chain', exactly = 2 }", 0),
        ("rules = 'tetromino'\nsettings.hold = false\ngoal = { kind = 'clear' }", 1),
    ] {
        let config = GameConfig::of(&format!("mods = ['a']\n{level}"), &[pluck]);
        first_puzzle(&with_actions(
            Request { pieces, seed: "test".into(), ..Request::new(config) },
            &[("pluck", 1)],
        ));
    }
}

#[test]
fn unknown_actions_too_many_steps_and_runs_are_refused() {
    for (name, actions, words) in [
        ("spinner", &[("spim", 1)][..], "did you mean `spin`"),
        ("ice", &[("spin", 1)], "no mod that is on has any"),
        ("spinner", &[("spin", 0)], "`spin` is 0"),
        ("spinner", &[("spin", 5), ("cross", 4)], "11 steps"),
        ("charms", &[], "make a run"),
    ] {
        let request = with_actions(bundled("", name, "{ kind = 'clear' }", 2), actions);
        let cause = Generator::start(request, 1).wait_for_brief().err().unwrap();
        assert!(cause.contains(words), "{cause}");
    }
}

#[test]
fn a_mods_actions_are_not_offered_unasked() {
    let config = first_puzzle(&bundled("", "spinner", "{ kind = 'chain', exactly = 3 }", 2));
    assert_eq!(Vec::from_iter(config.level.boards[0].actions.values()), [&0, &0]);
}

#[test]
fn a_mods_goal_that_counts_is_reached() {
    first_puzzle(&bundled("rules = 'tetromino'", "cascade", "{ kind = 'cascade.cascade', at_least = 2 }", 1));
}

#[test]
fn a_rule_under_which_no_built_chain_works_is_met_by_mutating() {
    let six_pop = "function findErase(_, groups)
        local large = {}
        for _, group in ipairs(groups) do if group.size >= 6 then table.insert(large, group) end end
        return large
    end";
    first_puzzle(&request("{ kind = 'chain', exactly = 2 }", 1, &[six_pop]));
}

#[test]
fn every_tetromino_goal_gets_a_puzzle() {
    for goal in [
        "kind = 'clear'",
        "kind = 'clear', color = 'garbage'",
        "kind = 'score', at_least = 1200",
        "kind = 'lines_at_once', exactly = 4",
        "kind = 'total_lines', exactly = 5",
        "kind = 't_spin', exactly = 2",
        "kind = 'combo', at_least = 1",
    ] {
        let config = GameConfig::of(&format!("rules = 'tetromino'\ngoal = [{{ {goal} }}]"), &[]);
        first_puzzle(&Request { seed: "test".into(), ..Request::new(config) });
    }
}

#[test]
fn mutated_puzzles_keep_to_the_request_whatever_the_threads() {
    let request = Request {
        garbage: Some(2),
        height: Some(4),
        ..bundled("", "ice", "{ kind = 'chain', exactly = 2 }", 1)
    };
    let boards = generated(&request, 3, 1);
    assert_eq!(boards, generated(&request, 3, 3));
    for rows in boards.iter().map(|board| board.cells.occupied()) {
        assert_eq!((rows.len(), rows.concat().iter().filter(|cell| cell.is_garbage()).count()), (4, 2));
    }
}

#[test]
fn a_mod_that_fails_stops_the_generator_with_its_message() {
    let failing =
        request("{ kind = 'score', at_least = 100 }", 1, &["function onChain() error('heard') end"]);
    let mut generator = Generator::start(failing, 2);
    let mut answers = std::iter::repeat_with(|| generator.wait_for_report(Duration::from_secs(1)));
    let first_news = answers.find(|answer| *answer != Ok(None)).unwrap();
    assert!(first_news.unwrap_err().contains("a.lua:1: heard"));
}

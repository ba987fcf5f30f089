//! The nearest result, the shortest solution and the spare cells, held to playing every line.

use std::sync::Arc;
use std::time::Duration;

use super::oracle::Oracle;
use super::random_game::random_game;
use super::seeds;
use crate::ai::solver::probe::edited;
use crate::ai::solver::*;
use crate::host::{Job, Task};
use crate::mods::game::{Engine, GameConfig};
use crate::rules::{Count, Event, Filter, Goal, GoalKind, Move, NoMods, Pos, Rng, State, Turn};

fn answers<T: Task>(task: T) -> Vec<T::Answer> {
    let job = Job::start(task);
    std::iter::from_fn(|| job.wait_for_next()).map(Result::unwrap).collect()
}

fn solve(config: &GameConfig, list: usize) -> Tally {
    Solver::start(config, Limits::all(list), 1).wait().unwrap()
}

fn nearest(config: &GameConfig, threads: usize) -> Nearest {
    answers(FindNearest { config: config.clone(), threads, time_limit: None })
        .pop()
        .unwrap_or_else(|| panic!("no answer for {:?}", config.level))
}

fn figures(goal: &Goal, state: &State, turn: &Turn) -> Vec<i64> {
    let of_chain = goal.figures_in(turn).into_iter().map(|figure| figure as i64);
    let is_bare_spin =
        goal.kind == GoalKind::TSpin && turn.events.iter().any(|event| matches!(event, Event::Spin(..)));
    goal.tally(state).into_iter().chain(of_chain).chain(is_bare_spin.then_some(0)).collect()
}

/// Every figure that any turn of any line gives `goal`.
fn all_figures(goal: &Goal, state: &State, found: &mut Vec<i64>) {
    for played in state.moves() {
        let (next, turn) = state.apply(played, &mut NoMods).unwrap();
        found.extend(figures(goal, &next, &turn));
        all_figures(goal, &next, found);
    }
}

/// A small random puzzle with no goal.
fn random_level(rng: &mut Rng, is_tetromino: bool) -> String {
    let mut roll = |most: u64| rng.up_to(most) as usize;
    let mut rows = Vec::new();
    for _ in 0..3 + roll(1) {
        let gap = roll(3);
        let cell = |x| {
            if is_tetromino {
                [8, 8, 1][roll(2)] * usize::from(x != gap && x != 0)
            } else {
                [1, 1, 2, 2, 3, 6][roll(5)]
            }
        };
        rows.push((0..4).map(cell).collect::<Vec<_>>());
    }
    if is_tetromino {
        let queue = [(); 2].map(|()| ["I", "O", "T", "L", "J", "S"][roll(5)]);
        return format!(
            "rules = 'tetromino'\nsettings = {{ width = 4, height = 10 }}\nboard = [{{ queue = {queue:?}, cells = {rows:?} }}]"
        );
    }
    let queue = [(); 3].map(|()| [1 + roll(2), 1 + roll(2)]);
    format!("settings = {{ width = 4 }}\nboard = [{{ queue = {queue:?}, cells = {rows:?} }}]")
}

#[test]
fn the_nearest_result_is_that_of_playing_every_line_in_each_model() {
    let mut unsolvable = 0;
    for seed in seeds(10) {
        let mut rng = Rng::stream(&seed.to_string(), "nearest");
        let level = format!("mode = 'puzzle'\n{}", random_level(&mut rng, seed % 2 == 1));
        let (_, opened) = Engine::start(&GameConfig::of(&level, &[]), &[], &Arc::default()).unwrap();
        let facts = opened.state.settings().rules.facts();
        for &kind in facts.goals {
            let filter = [Filter::All, facts.filters[rng.up_to(facts.filters.len() as u64 - 1) as usize]];
            let filter = filter[usize::from(seed % 4 >= 2)];
            let mut found = Vec::new();
            all_figures(&Goal::new(kind, Count::default(), filter), &opened.state, &mut found);
            let highest = found.iter().copied().max().unwrap_or(0);
            let too_high = Count { number: highest + 1 + rng.up_to(5) as i64, exact: false };
            let missed = (1..).find(|number| *number >= highest / 2 && !found.contains(number)).unwrap();
            for count in [too_high, Count { number: missed, exact: true }] {
                let goal = Goal::new(kind, count, filter);
                let gap = |figure: i64| figure.abs_diff(goal.count.number);
                let least_gap = found.iter().copied().map(gap).min();
                if least_gap == Some(0) {
                    continue;
                }
                unsolvable += 1;
                for mods in [&[][..], &["function afterTurn() end"]] {
                    let config =
                        edited(&GameConfig::of(&level, mods), |level| level.goals = vec![goal.clone()]);
                    let nearest = nearest(&config, 1 + mods.len());
                    let case = format!("{goal:?} {mods:?} {nearest:?}\n{level}");
                    assert!(nearest.is_best, "{case}");
                    assert_eq!((!nearest.line.is_empty()).then(|| gap(nearest.reached)), least_gap, "{case}");
                    let (_, game) = Engine::start(&config, &nearest.line, &Arc::default()).unwrap();
                    let last_figures = figures(&goal, &game.state, game.turns.last().unwrap());
                    assert!(least_gap.is_none() || last_figures.contains(&nearest.reached), "{case}");
                }
            }
        }
    }
    assert!(unsolvable > 100, "only {unsolvable} were unsolvable, so little was shown");
}

#[test]
fn a_mods_score_and_a_mods_goal_have_nearest_results() {
    let script =
        "mod = { goals = { right = { count = 1, test = function(game) return 10 * game:cells()[1].x end } } }
        function onLock(_, lock) lock.score = 100 * lock.cells[1].x - 1000 end
        function onEnd(_, ending) ending.score = 5 end";
    let reached = |goal: &str| {
        let level = format!("mods = ['a']\ngoal = {{ {goal} }}\nboard = [{{ queue = [[1, 2]] }}]");
        nearest(&GameConfig::of(&level, &[script]), 2).reached
    };
    assert_eq!(reached("kind = 'score', at_least = 1"), -400);
    assert_eq!(reached("kind = 'a.right', at_least = 99"), 60);
    assert_eq!(reached("kind = 'a.right', exactly = 32"), 30);
    assert_eq!(reached("kind = 'a.right', exactly = 38"), 40);
}

const TWO_LINKS: &str = "board = [{ queue = [[1, 2]], cells = [[0, 5, 0, 0, 0, 0], [0, 1, 5, 0, 0, 0], [0, 1, 5, 0, 0, 0], [0, 1, 5, 2, 0, 0]] }]";

#[test]
fn only_a_finished_search_speaks_of_the_best() {
    let config = GameConfig::of(&format!("goal = {{ kind = 'chain', at_least = 30 }}\n{TWO_LINKS}"), &[]);
    let said = |time_limit| -> Vec<String> {
        answers(FindNearest { config: config.clone(), threads: 1, time_limit })
            .iter()
            .map(Nearest::to_string)
            .collect()
    };
    let answers = said(None);
    assert_eq!(
        answers[answers.len() - 2..],
        ["one line reaches 2 links, and others may do better", "the best is 2 links"]
    );
    assert!(said(Some(Duration::ZERO)).is_empty());
}

#[test]
fn a_first_goal_that_can_be_met_alone_is_said_to_be() {
    let level = format!("goal = [{{ kind = 'chain', at_least = 1 }}, {{ kind = 'clear' }}]\n{TWO_LINKS}");
    let nearest = nearest(&GameConfig::of(&level, &[]), 1);
    assert_eq!(nearest.to_string(), "one line reaches 2 links, but misses another goal");
}

fn shortest(config: &GameConfig, known: Line) -> Shortest {
    let tally = Tally { count: 1, complete: false, lines: vec![known] };
    answers(FindShortest { config: config.clone(), tally, threads: 2, time_limit: None }).pop().unwrap()
}

#[test]
fn the_shortest_solution_is_found_from_the_longest() {
    let mut shortened = 0;
    for seed in seeds(40) {
        let (level, scripts) = random_game(seed / 2, seed % 2 == 1);
        let config = GameConfig::of(&level, &scripts.iter().map(String::as_str).collect::<Vec<_>>());
        let mut lines = Oracle::with_mods(&config).winning_lines();
        lines.sort_by_key(|line| steps_in(line));
        let is_sound = Solver::start(&config, Limits::all(0), 1).wait().is_ok();
        let (Some(first), Some(last), true) = (lines.first(), lines.last(), is_sound) else { continue };
        assert_eq!(shortest(&config, last.clone()).steps, steps_in(first), "{level}\n{scripts:?}");
        shortened += usize::from(steps_in(first) < steps_in(last));
    }
    assert!(shortened > 0, "no game had solutions of two lengths");
}

#[test]
fn a_short_solution_is_found_behind_the_listed_ones() {
    let level = "goal = { kind = 'chain', at_least = 1 }
        board = [{ queue = [[4, 4], [4, 4], [1, 2]], cells = [[0, 0, 0, 0, 4, 4]] }]";
    let config = GameConfig::of(level, &[]);
    let listed: Vec<Move> = solve(&config, 1).lines.remove(0);
    assert_eq!(listed.len(), 2);
    assert_eq!(shortest(&config, listed).waste().as_deref(), Some("2 pieces unused"));
}

fn spare_cells(level: &str) -> Vec<Pos> {
    let config = GameConfig::of(level, &[]);
    let count = solve(&config, 0).count as usize;
    answers(FindSpareCells { config, count, threads: 1, time_limit: None })
}

#[test]
fn a_cell_is_spare_unless_a_solution_uses_it_or_it_keeps_out_another() {
    // The garbage in the second column keeps a pair from joining the reds from the side.
    let level = "goal = { kind = 'chain', at_least = 1 }\nboard = [{ queue = [[4, 4]], cells = [
        [0, 6, 0, 0, 0, 0], [0, 6, 0, 0, 0, 0], [4, 6, 0, 0, 0, 1], [4, 6, 0, 0, 0, 2]] }]";
    assert_eq!(spare_cells(level), [Pos::new(1, 3), Pos::new(5, 1), Pos::new(5, 0)]);

    let blocks =
        "rules = 'tetromino'\nsettings = { width = 4 }\ngoal = { kind = 'total_lines', at_least = 1 }
        board = [{ queue = ['O'], cells = [[8, 0, 0, 0], [8, 8, 0, 0]] }]";
    assert_eq!(spare_cells(blocks), [Pos::new(0, 1)]);
}

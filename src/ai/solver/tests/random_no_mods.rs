//! Holds each model for games with no mods to the oracle, on random puzzles.

use std::collections::BTreeSet;
use std::convert::Infallible;

use fearless_simd::Level;

use super::oracle::Oracle;
use super::seeds;
use crate::ai::solver::bits::Bits;
use crate::ai::solver::plain::Plain;
use crate::ai::solver::scout::Scout;
use crate::ai::solver::stack::Stack;
use crate::ai::solver::twins::TwinsMerged;
use crate::ai::solver::{Limits, Line, Model, Search, Tally};
use crate::rules::puyo::Pair;
use crate::rules::testing::*;
use crate::rules::tetromino::{Piece, Shape};
use crate::rules::*;
use crate::text::words::Named;

/// Calls `visit` after every turn of every line of play.
fn each_turn(state: &State, visit: &mut impl FnMut(&State, &Turn)) {
    for played in state.moves() {
        let (next, turn) = state.apply_trusting(played, true, &mut NoMods).unwrap();
        visit(&next, &turn);
        each_turn(&next, visit);
    }
}

/// A search that is not split, so that its table and its shortcuts are used from the first move on.
fn search_whole<M: Model<Error = Infallible>>(model: M, list: usize) -> Tally {
    let search = Search::whole(Limits::all(list));
    search.work(model, None).unwrap();
    search.tally()
}

/// The first wins that a scout comes to.
fn scouted(mut model: Bits) -> Vec<Line> {
    let mut scout = Scout::new(&model);
    let mut wins = Vec::new();
    while wins.is_empty() && scout.advance(&mut model, &mut wins) == Ok(true) {}
    wins
}

/// A random puzzle: any size that fits, low or tall, with goals that some line comes close to.
fn random_puzzle(seed: u64) -> State {
    let mut rng = Rng::stream(&seed.to_string(), "puzzle");
    let mut roll = |most: usize| rng.up_to(most as u64) as usize;
    let rules = [RuleSet::Tsu, RuleSet::Tsu, RuleSet::Classic][roll(2)];
    let width = [3, 3, 4, 4, 5, 6, 6, 8][roll(7)];
    let height = [4, 5, 6, 12, 14][roll(4)];
    let erase_count = [4, 4, 4, 4, 4, 4, 4, 4, 1, 2, 3, 5, 6][roll(12)];
    let settings = Settings { width, height, erase_count, ..Settings::new(rules, &[]) };
    let colors = 1 + roll(4);
    let litter = roll(3);
    let is_tall = roll(2) == 0;
    let mut grid = Grid::new(width, settings.rows());
    for x in 0..width {
        let top = if is_tall { settings.rows() - roll(3) } else { roll(4) };
        for y in 0..top {
            let is_litter = roll(9) < litter;
            grid[Pos::new(x, y)] =
                if is_litter { [Cell::GARBAGE, Cell::HARD][roll(1)] } else { Cell::COLORS[roll(colors) % 5] };
        }
    }
    let mut queue = Vec::new();
    let pairs = if width == 3 {
        2 + roll(2)
    } else if width < 6 {
        3
    } else {
        2 + usize::from(roll(4) == 0)
    };
    while queue.iter().filter(|step: &&Step| step.is_piece()).count() < pairs || roll(12) == 0 {
        let pair = Pair { pivot: Cell::COLORS[roll(colors) % 5], satellite: Cell::COLORS[roll(colors) % 5] };
        let is_drop = roll(7) == 0 || queue.iter().filter(|step: &&Step| step.is_piece()).count() == pairs;
        queue.push(if is_drop {
            Step::Garbage((0..width).map(|_| roll(2) as u8).collect())
        } else {
            Step::Pair(pair)
        });
    }
    let opening = [Opening::Resolve, Opening::Wait][roll(1)];
    let setup = |goals| Setup {
        settings,
        opening,
        goals,
        grid: grid.clone(),
        queue: queue.clone(),
        mode: Mode::Puzzle,
        ..tsu("")
    };
    let kinds: Vec<GoalKind> = rules.facts().goals.to_vec();
    let filters: Vec<Filter> = Filter::all().chain([Filter::All; 5]).collect();
    let goals = (0..1 + roll(5) / 4 + roll(9) / 9).map(|_| {
        let kind = kinds[roll(kinds.len() - 1)];
        let filter = filters[roll(filters.len() - 1)];
        let exact = roll(1) == 0;
        (Goal::new(kind, Count { number: 0, exact }, filter), roll(4))
    });
    let goals: Vec<_> = goals.collect();
    setup(near_the_best(&setup(Vec::new()).resolve().0, goals)).resolve().0
}

/// Sets each goal's figure to the best that any line reaches, or some places down from it.
/// Bounds go wrong at the edge of the possible, which random figures would seldom find.
fn near_the_best(start: &State, goals: Vec<(Goal, usize)>) -> Vec<Goal> {
    let mut reached = vec![BTreeSet::from([0]); goals.len()];
    each_turn(start, &mut |state, turn| {
        let links: Vec<&Link> = turn.links().collect();
        for ((goal, _), reached) in goals
            .iter()
            .zip(&mut reached)
            .filter(|_| !turn.events.iter().all(|event| matches!(event, Event::Land(_))))
        {
            let exactly = |number| Goal { count: Count { number, exact: true }, ..goal.clone() };
            reached.extend(
                goal.tally(state).or_else(|| (0..40).rfind(|&number| exactly(number).is_met(state, &links))),
            );
        }
    });
    let set = |((goal, down), reached): (&(Goal, usize), &BTreeSet<i64>)| {
        let number = reached.iter().nth_back(down.saturating_sub(2)).copied().unwrap_or(0);
        Goal::new(goal.kind, Count { number, ..goal.count }, goal.filter)
    };
    goals.iter().zip(&reached).map(set).collect()
}

/// A narrow, nearly full well, so that lines and spins are common.
fn random_tetromino_puzzle(seed: u64) -> State {
    let mut rng = Rng::stream(&seed.to_string(), "puzzle");
    let mut roll = |most: usize| rng.up_to(most as u64) as usize;
    let width = [4, 4, 5, 6][roll(3)];
    let height = [4, 4, 20][roll(2)];
    let hold = roll(1) == 0;
    let settings = Settings { width, height, hold, speed_up: 2, ..Settings::new(RuleSet::Tetromino, &[]) };
    let mut grid = Grid::new(width, settings.rows());
    let rows = 1 + roll(3);
    (0..rows * width)
        .for_each(|at| grid[Pos::new(at % width, at / width)] = [Cell::GRAY, Shape::O.cell()][roll(1)]);
    // Pieces are cut out of the rows, so that they may well fit back in.
    let (shapes, mut queue): (Vec<Shape>, Vec<Step>) = (Shape::all().chain([Shape::T]).collect(), Vec::new());
    for tries in 0.. {
        let piece = Piece {
            shape: shapes[roll(7)],
            facing: Facing::ALL[roll(3)],
            x: roll(width) as i32,
            y: roll(rows) as i32,
        };
        let cells = piece.cells().map(|(x, y)| Pos::new(x as usize, y as usize));
        if tries > 300 || cells.iter().all(|&pos| grid.get(pos).is_some_and(|cell| !cell.is_empty())) {
            cells.into_iter().filter(|_| tries <= 300).for_each(|pos| grid[pos] = Cell::EMPTY);
            queue.push(Step::Tetromino(piece.shape));
        }
        if queue.len() == 3 {
            break;
        }
    }
    if hold && roll(1) == 0 {
        let first = roll(1);
        queue[first + 1] = queue[first].clone();
    }
    let held = (hold && roll(2) == 0).then(|| queue.pop()).map(|_| shapes[roll(7)]);
    if roll(2) == 0 {
        let rows = 1 + roll(1) as u8;
        let hole = roll(width - 2);
        let counts = (0..width).map(|x| if (hole..=hole + 1).contains(&x) { 0 } else { rows }).collect();
        queue.insert(queue.len() - roll(1), Step::Garbage(counts));
    }
    let setup = |goals| Setup {
        settings,
        opening: Opening::Wait,
        goals,
        held: held.map(Step::Tetromino),
        grid: grid.clone(),
        queue: queue.clone(),
        ..tetromino("", "", &[])
    };
    let kinds = [settings.rules.facts().goals, &[GoalKind::Clear; 3]].concat();
    let goals = (0..1 + roll(5) / 5).map(|_| {
        let kind = kinds[roll(kinds.len() - 1)];
        let filter = [Filter::All, Filter::All, Filter::Garbage][roll(2)];
        (Goal::new(kind, Count { number: 0, exact: roll(1) == 0 }, filter), roll(4))
    });
    let goals = goals.collect();
    setup(near_the_best(&setup(Vec::new()).resolve().0, goals)).resolve().0
}

#[test]
fn every_model_of_pairs_finds_what_the_oracle_finds() {
    for seed in seeds(300) {
        let state = random_puzzle(seed);
        let lines = Oracle::without_mods(&state).winning_lines();
        let all = Tally { count: lines.len() as u64, complete: true, lines };
        assert_eq!(search_whole(TwinsMerged(Plain::new(&state)), usize::MAX), all, "seed {seed}");
        if state.status != Status::Playing {
            continue;
        }
        let scouted = scouted(Bits::new(&state, Level::new()).unwrap());
        assert_eq!(scouted.is_empty(), all.lines.is_empty(), "seed {seed}");
        assert_eq!(scouted.iter().find(|line| !all.lines.contains(line)), None, "seed {seed}");
        if seed.is_multiple_of(4) {
            let annealed = Bits::new(&state, Level::new()).unwrap().try_lines();
            assert!(annealed.as_ref().is_none_or(|line| all.lines.contains(line)), "seed {seed}");
            assert!(annealed.is_some() || all.count < 100, "seed {seed}");
        }
        for level in [Level::new(), Level::baseline(), Level::fallback()] {
            let bits = || Bits::new(&state, level).unwrap();
            assert_eq!(search_whole(bits(), 0).count, all.count, "seed {seed}: {state:?}");
            assert_eq!(search_whole(bits(), usize::MAX), all, "seed {seed}");
        }
    }
}

/// The same puzzle with a goal of clearing that lets some cells stay, as the nearest result asks for. It lets as few
/// stay as any line leaves, or one fewer.
fn with_cells_to_spare(state: &State, seed: u64) -> State {
    let filters = state.settings().rules.facts().filters;
    let filter = [Filter::All, filters[seed as usize / 2 % filters.len()]][seed as usize % 2];
    let setup = |goals| Setup { goals, ..Setup::clone(&state.setup) };
    let mut fewest = usize::MAX;
    each_turn(&setup(Vec::new()).resolve().0, &mut |state, _| fewest = fewest.min(state.cells_left(filter)));
    let ceiling = Some(fewest.min(999).saturating_sub(usize::from(seed.is_multiple_of(3))) as i64);
    setup(vec![Goal { ceiling, ..Goal::new(GoalKind::Clear, Count::default(), filter) }]).resolve().0
}

#[test]
fn the_bounds_on_the_cells_that_stay_lose_no_line() {
    for seed in seeds(30) {
        let state = with_cells_to_spare(&random_puzzle(seed), seed);
        if let Some(bits) = Bits::new(&state, Level::new()) {
            let lines = Oracle::without_mods(&state).winning_lines();
            assert_eq!(search_whole(bits, 0).count, lines.len() as u64, "seed {seed}: {state:?}");
        }
        let state = with_cells_to_spare(&random_tetromino_puzzle(seed), seed);
        if let Some(stack) = Stack::new(&state) {
            let tally = search_whole(TwinsMerged(stack), 0);
            Oracle::without_mods(&state).assert_counted(&tally, &format!("seed {seed}: {state:?}"));
        }
    }
}

#[test]
fn every_model_of_tetrominoes_finds_what_the_oracle_finds() {
    for seed in seeds(60) {
        let state = random_tetromino_puzzle(seed);
        let oracle = Oracle::without_mods(&state);
        let case = format!("seed {seed}: {state:?}");
        oracle.assert_counted(&search_whole(TwinsMerged(Plain::new(&state)), 0), &case);
        // It takes no puzzle with a garbage drop.
        let stack = || Stack::new(&state).map(TwinsMerged);
        if let (Some(to_count), Some(to_list)) = (stack(), stack()) {
            oracle.assert_counted(&search_whole(to_count, 0), &case);
            oracle.assert_listed(&search_whole(to_list, usize::MAX), &case);
        }
    }
}

use fearless_simd::Level;
use proptest::{prop_assert_eq, proptest};

use super::bits::Bits;
use super::plain::Plain;
use super::scout::Scout;
use super::stack::Stack;
use super::*;
use crate::rules::puyo::Pair;
use crate::rules::testing::*;
use crate::rules::tetromino::{Piece, Shape};
use crate::rules::*;
use crate::text::words::Named;

/// Calls `visit` after every line of play, in listing order, with nothing merged or pruned.
fn each_line(state: &State, line: &mut Line, visit: &mut impl FnMut(&Line, &State, &Turn)) {
    for played in state.moves() {
        let (next, turn) = state.apply(played, &mut NoMods).unwrap();
        line.push(played);
        visit(line, &next, &turn);
        each_line(&next, line, visit);
        line.pop();
    }
}

fn winning_lines(state: &State) -> Vec<Line> {
    let mut lines = Vec::new();
    each_line(state, &mut Line::new(), &mut |line, state, _| {
        lines.extend((state.status == Status::Won).then(|| line.clone()))
    });
    lines
}

fn on_threads(state: &State, limits: Limits, threads: usize) -> Tally {
    let search = Search::split(limits);
    std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(|| search.work_from(state)))));
    search.tally()
}

fn alone<M: Model<Error = std::convert::Infallible>>(model: M, list: usize) -> Tally {
    let search = Search::whole(Limits::all(list));
    let Ok(()) = search.work(model);
    search.tally()
}

/// The first wins that a scout comes to.
fn scouted(mut model: Bits) -> Vec<Line> {
    let (mut scout, mut wins) = (Scout::new(&model), Vec::new());
    while wins.is_empty() && scout.advance(&mut model, &mut wins) == Ok(true) {}
    wins
}

/// A random puzzle: any size that fits, low or tall, with goals that some line comes close to.
fn random_puzzle(seed: u64) -> State {
    let mut rng = Rng::stream(&seed.to_string(), "puzzle");
    let mut roll = |most: usize| rng.up_to(most as u64) as usize;
    let rules = [RuleSet::Tsu, RuleSet::Tsu, RuleSet::Classic][roll(2)];
    let width = [3, 3, 4, 4, 5, 6, 6, 8][roll(7)];
    let (height, erase_count) =
        ([4, 5, 6, 12, 14][roll(4)], [4, 4, 4, 4, 4, 4, 4, 4, 1, 2, 3, 5, 6][roll(12)]);
    let settings = Settings { width, height, erase_count, ..Settings::new(rules, &[]) };
    let (colors, litter, is_tall) = (1 + roll(4), roll(3), roll(2) == 0);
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
        let (kind, filter, exact) =
            (kinds[roll(kinds.len() - 1)], filters[roll(filters.len() - 1)], roll(1) == 0);
        (Goal::new(kind, Count { number: 0, exact }, filter), roll(4))
    });
    let goals: Vec<_> = goals.collect();
    setup(near_the_best(&setup(Vec::new()).resolve().0, goals)).resolve().0
}

/// Sets each goal's figure to the best that any line reaches, or some places down from it.
/// Bounds go wrong at the edge of the possible, which random figures would seldom find.
fn near_the_best(start: &State, goals: Vec<(Goal, usize)>) -> Vec<Goal> {
    let mut reached = vec![std::collections::BTreeSet::from([0]); goals.len()];
    each_line(start, &mut Line::new(), &mut |_, state, turn| {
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
    let set = |((goal, down), reached): (&(Goal, usize), &std::collections::BTreeSet<i64>)| {
        let number = reached.iter().nth_back(down.saturating_sub(2)).copied().unwrap_or(0);
        Goal::new(goal.kind, Count { number, ..goal.count }, goal.filter)
    };
    goals.iter().zip(&reached).map(set).collect()
}

/// A narrow, nearly full well, so that lines and spins are common.
fn random_tetromino_puzzle(seed: u64) -> State {
    let mut rng = Rng::stream(&seed.to_string(), "puzzle");
    let mut roll = |most: usize| rng.up_to(most as u64) as usize;
    let (width, height, hold) = ([4, 4, 5, 6][roll(3)], [4, 20, 20][roll(2)], roll(2) == 0);
    let settings = Settings { width, height, hold, speed_up: 2, ..Settings::new(RuleSet::Tetromino, &[]) };
    let (mut grid, rows) = (Grid::new(width, settings.rows()), 1 + roll(3));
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
    let held = (hold && roll(1) == 0).then(|| queue.pop()).map(|_| shapes[roll(7)]);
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
        let (kind, filter) =
            (kinds[roll(kinds.len() - 1)], [Filter::All, Filter::All, Filter::Garbage][roll(2)]);
        (Goal::new(kind, Count { number: 0, exact: roll(1) == 0 }, filter), roll(4))
    });
    let goals = goals.collect();
    setup(near_the_best(&setup(Vec::new()).resolve().0, goals)).resolve().0
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..seeded(400) })]

    #[test]
    fn every_model_finds_what_an_unpruned_search_finds(seed: u64) {
        let state = random_puzzle(seed);
        let lines = winning_lines(&state);
        let all = Tally { count: lines.len() as u64, complete: true, lines };
        prop_assert_eq!(&alone(Plain(state.clone()), usize::MAX), &all);
        let scouted = scouted(Bits::new(&state, Level::new()).unwrap());
        prop_assert_eq!(scouted.is_empty(), all.lines.is_empty());
        prop_assert_eq!(scouted.iter().find(|line| !all.lines.contains(line)), None);
        for level in [Level::new(), Level::baseline(), Level::fallback()] {
            let bits = || Bits::new(&state, level).unwrap();
            prop_assert_eq!(alone(bits(), 0).count, all.count, "{:?}", state);
            prop_assert_eq!(&alone(bits(), usize::MAX), &all);
        }
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..seeded(150) })]

    #[test]
    fn the_tetromino_models_find_what_an_unpruned_search_finds(seed: u64) {
        let state = random_tetromino_puzzle(seed);
        let sorted = |lines: Vec<Line>| lines.iter().map(|line| write_moves(line, state.settings())).collect::<std::collections::BTreeSet<_>>();
        let (lines, fast) = (winning_lines(&state), alone(Stack::new(&state).unwrap(), usize::MAX));
        prop_assert_eq!([fast.count, alone(Plain(state.clone()), 0).count], [lines.len() as u64; 2], "{:?}", state);
        prop_assert_eq!(sorted(fast.lines), sorted(lines));
    }
}

fn loose_puzzle() -> State {
    tsu("B..G.. RRBG.. RBBGY.").puzzle("RG YY BR", &[goal(GoalKind::Chain, 2)]).resolve().0
}

#[test]
fn the_threads_change_neither_the_count_nor_the_lines() {
    let (state, lines) = (loose_puzzle(), winning_lines(&loose_puzzle()));
    assert!(lines.len() > 100);
    for threads in [1, 2, 5] {
        let all = Tally { count: lines.len() as u64, complete: true, lines: lines[..20].to_vec() };
        assert_eq!(on_threads(&state, Limits::all(20), threads), all);
        let some = Tally { count: 70, complete: false, lines: lines[..70].to_vec() };
        assert_eq!(on_threads(&state, Limits { stop_after: 70, list: 99 }, threads), some);
    }
}

#[test]
fn a_search_that_was_cut_short_claims_neither_none_nor_one() {
    let state = tsu("RRR...").puzzle("RB", &[goal(GoalKind::Chain, 1)]).resolve().0;
    assert_eq!(on_threads(&state, Limits::first(1), 1).verdict(), Verdict::Solvable);
    let search = Search::split(Limits::all(1));
    search.stop();
    search.work_from(&state);
    assert_eq!(search.tally().verdict(), Verdict::Unknown);
}

#[test]
fn what_a_scout_finds_counts_once_and_never_completes_a_search() {
    let (search, lines) = (Search::split(Limits::all(9)), winning_lines(&loose_puzzle()));
    search.report(findings::News::Scouted(vec![lines[5].clone(); 2]));
    assert!(search.is_verdict_open());
    assert_eq!(search.tally(), Tally { count: 1, complete: false, lines: vec![lines[5].clone()] });
    search.work_from(&loose_puzzle());
    assert_eq!(
        search.tally(),
        Tally { count: lines.len() as u64, complete: true, lines: lines[..9].to_vec() }
    );
}

#[test]
fn a_table_that_keeps_forgetting_gives_the_same_count() {
    let state = tsu("RRB...").puzzle("RB BB RB RR BG", &[goal(GoalKind::Chain, 2)]).resolve().0;
    let mut search = Search::split(Limits::all(0));
    search.table_bytes = 0;
    search.work_from(&state);
    assert!(search.tally().count > 0);
    assert_eq!(search.tally(), on_threads(&state, Limits::all(0), 1));
}

#[test]
fn a_board_too_large_for_bitboards_is_searched_all_the_same() {
    let mut setup = tsu("").puzzle("RR RR", &[goal(GoalKind::Clear, 0)]);
    setup.settings.width = 10;
    setup.grid = Grid::new(10, 13);
    let state = setup.resolve().0;
    assert!(Bits::new(&state, Level::new()).is_none());
    let tally = on_threads(&state, Limits::all(1), 2);
    assert_eq!(
        (tally.count, write_moves(&tally.lines[0], state.settings())),
        (winning_lines(&state).len() as u64, "1N 1N".into())
    );
}

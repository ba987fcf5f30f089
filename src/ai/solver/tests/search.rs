//! How a search shares its work, stops, and forgets.

use fearless_simd::Level;

use super::oracle::Oracle;
use crate::ai::solver::bits::Bits;
use crate::ai::solver::findings::News;
use crate::ai::solver::scout::Turns;
use crate::ai::solver::{Limits, Line, Search, Tally, Verdict};
use crate::host::in_parallel;
use crate::rules::testing::{goal, tsu};
use crate::rules::{GoalKind, Grid, State, write_moves};

fn winning_lines(state: &State) -> Vec<Line> {
    Oracle::without_mods(state).winning_lines()
}

fn on_threads(state: &State, limits: Limits, threads: usize) -> Tally {
    let search = Search::split(limits);
    in_parallel(&Default::default(), threads, |_, _| search.work_without_mods(state, None).unwrap());
    search.tally()
}

fn loose_puzzle() -> State {
    tsu("B..G.. RRBG.. RBBGY.").puzzle("RG YY BR", &[goal(GoalKind::Chain, 2)]).resolve().0
}

#[test]
fn the_threads_change_neither_the_count_nor_the_lines() {
    let state = loose_puzzle();
    let lines = winning_lines(&state);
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
    search.work_without_mods(&state, None).unwrap();
    assert_eq!(search.tally().verdict(), Verdict::Unknown);
}

#[test]
fn what_a_scout_finds_counts_once_and_never_completes_a_search() {
    let search = Search::split(Limits::all(9));
    let lines = winning_lines(&loose_puzzle());
    search.report(News::Scouted(vec![lines[5].clone(); 2]));
    assert!(search.is_verdict_open());
    assert_eq!(search.tally(), Tally { count: 1, complete: false, lines: vec![lines[5].clone()] });
    search.work_without_mods(&loose_puzzle(), None).unwrap();
    assert_eq!(
        search.tally(),
        Tally { count: lines.len() as u64, complete: true, lines: lines[..9].to_vec() }
    );
}

#[test]
fn the_scout_has_every_other_turn_in_a_vast_branch_and_few_among_small_ones() {
    let scouts_turns = |turns_in_a_branch: usize| {
        let mut turns = Turns::default();
        (0..3200).filter(|turn| turns.is_the_scouts(turn / turns_in_a_branch)).count()
    };
    assert_eq!([scouts_turns(3200), scouts_turns(4)], [3200, 53]);
}

#[test]
fn a_table_that_keeps_forgetting_gives_the_same_count() {
    let state = tsu("RRB...").puzzle("RB BB RB RR BG", &[goal(GoalKind::Chain, 2)]).resolve().0;
    let mut search = Search::split(Limits::all(0));
    search.table_bytes = 0;
    search.work_without_mods(&state, None).unwrap();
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

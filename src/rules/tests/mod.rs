mod versus;

use serde_json::{Value, json};

use super::puyo::link_score;
use super::testing::*;
use super::*;
use crate::rules::labels::parse_moves;
use crate::text::words::Named;

fn cases(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn drawing(rows: &Value) -> String {
    rows.as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn each_link<T: serde::Serialize>(turn: &Turn, figure: impl Fn(&Link) -> T) -> Value {
    json!(turn.links().map(figure).collect::<Vec<_>>())
}

#[test]
fn tsu_agrees_with_every_reference_chain() {
    let cases = cases(include_str!("../../../tests/data/chains.jsonl"));
    assert_eq!(cases.len(), 400);
    for case in cases {
        let (state, turn) = tsu(&drawing(&case["board"])).resolve();
        assert_eq!(each_link(&turn, Link::erased), case["links"], "{case}");
        assert_eq!(turn.links().map(Link::points).sum::<i64>(), case["score"], "{case}");
        assert_eq!(state.grid, board(&drawing(&case["final"])), "{case}");
    }
}

#[test]
fn classic_agrees_with_every_reference_chain() {
    let cases = cases(include_str!("../../../tests/data/classic-chains.jsonl"));
    assert_eq!(cases.len(), 62);
    for case in cases {
        let (state, turn) = classic(&drawing(&case["board"])).resolve();
        assert_eq!(each_link(&turn, Link::erased), case["links"], "{case}");
        assert_eq!(each_link(&turn, Link::colors), case["colours"], "{case}");
        assert_eq!(each_link(&turn, Link::points), case["link_scores"], "{case}");
        assert_eq!(turn.all_clear(), case["all_clear"], "{case}");
        assert_eq!(state.score, case["score"], "{case}");
        assert_eq!(state.grid, classic(&drawing(&case["final"])).grid, "{case}");
    }
}

#[test]
fn a_turns_events_rebuild_its_board() {
    for case in cases(include_str!("../../../tests/data/classic-chains.jsonl")) {
        let (state, turn) = classic(&drawing(&case["board"])).resolve();
        let mut grid = state.setup.grid.clone();
        turn.events.iter().for_each(|event| event.apply_to(&mut grid));
        assert_eq!(grid, state.grid);
    }
}

#[test]
fn very_long_chains_meet_each_rule_sets_cap() {
    let score = |rules, chain| link_score(rules, chain, 1, [4].into_iter());
    assert_eq!([22, 23, 40].map(|chain| score(RuleSet::Classic, chain)), [25_680, 26_960, 26_960]);
    assert_eq!([34, 35].map(|chain| score(RuleSet::Tsu, chain)), [39_680, 39_960]);
}

#[test]
fn garbage_beside_an_erased_group_goes_with_it() {
    let (state, _) = tsu("R..... RO.... RROOB.").resolve();
    assert_eq!(state.grid, board("...OB."));
    assert_eq!(state.score, 40);
}

#[test]
fn hard_garbage_cracks_beside_one_pop_and_goes_beside_two() {
    assert_eq!(tsu("RRRRH.").resolve().0.grid, board("....O."));
    assert_eq!(tsu("RR.... RH.... RB....").resolve().0.grid, board(".B...."));
}

#[test]
fn garbage_in_the_hidden_row_is_not_damaged() {
    let (state, _) = tsu(&format!("O..... {} {}", "R..... ".repeat(4), "B..... G..... ".repeat(4))).resolve();
    assert_eq!(state.grid[Pos::new(0, 8)], Cell::GARBAGE);
}

#[test]
fn what_lands_above_the_last_row_is_lost() {
    let tall = towers([0, 12, 11, 0, 0, 0]);
    let state = tsu(&tall).puzzle("RB RB", &[]).play("2N");
    assert_eq!((state.grid.height(1), state.grid[Pos::new(1, 12)]), (13, Cell::RED));
    assert_eq!(classic(&tall).puzzle("RB RB", &[]).play("2N").grid, classic(&tall).grid);
    assert_eq!(tsu(&tall).puzzle("230000 RB", &[]).play("--").grid, board(&towers([2, 13, 11, 0, 0, 0])));
}

#[test]
fn full_columns_block_a_pair_unless_it_can_climb() {
    let placements = |heights| tsu(&towers(heights)).resolve().0.reach().placements().count();
    assert_eq!(placements([0; 6]), 22);
    assert_eq!(placements([0, 12, 0, 0, 0, 0]), 14);
    assert_eq!(placements([0, 12, 0, 0, 0, 11]), 21);
    assert_eq!(placements([0, 12, 0, 12, 0, 0]), 20);
    assert_eq!(placements([0, 13, 11, 13, 0, 0]), 2);
    assert_eq!(placements([0, 0, 12, 0, 0, 0]), 0);
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let state = tsu(&towers([0, 12, 0, 0, 0, 0])).puzzle("RB 100000", &[]).play("");
    let reason = |state: &State, token| state.landing(parse_moves(token, 6).unwrap()[0]).unwrap_err();
    assert_eq!(reason(&state, "1N"), Illegal::OutOfReach);
    assert_eq!(reason(&state, "1W"), Illegal::OffTheBoard);
    assert_eq!(reason(&state, "7N"), Illegal::OffTheBoard);
    assert_eq!(reason(&state, "--"), Illegal::PieceIsNext);
    assert_eq!(reason(&tsu("").puzzle("100000", &[]).play(""), "1N"), Illegal::GarbageIsNext);
    let over = tsu("").puzzle("RB", &[]).play("1N");
    assert_eq!(reason(&over, "1N"), Illegal::Over(Status::Lost(Loss::OutOfPieces)));
}

/// Reads `kind`, `kind =3` or `kind >=3`, each with an optional color after it.
fn goal(text: &str) -> Goal {
    let mut goal = Goal::new(GoalKind::Clear, Count::default(), Filter::All);
    for word in text.split(' ') {
        if let Ok(number) = word.trim_start_matches(['>', '=']).parse() {
            goal.count = Count { number, exact: word.starts_with('=') };
        } else if let Ok(kind) = GoalKind::parse(word) {
            goal.kind = kind;
        } else {
            goal.filter = Filter::parse(word).unwrap();
        }
    }
    goal
}

#[test]
fn every_goal_kind_judges_the_same_two_link_chain() {
    // Link 1 pops five red and a garbage, for 100 points. Link 2 pops four blue and four green,
    // for 880, and cracks the hard garbage, which stays with the yellows.
    let drawing = "
        .BG...
        .BG...
        .RO...
        BRRG..
        BYYGH.";
    let wins = |text| tsu(drawing).puzzle("RR", &[goal(text)]).play("1N").status == Status::Won;
    let met = [
        "chain =2",
        "chain >=1",
        "score =980",
        "clear red",
        "colors_at_once =1",
        "colors_at_once =2",
        "count_at_once =6",
        "count_at_once =5 any",
        "count_at_once =1 garbage",
        "count_at_once =0 red",
        "groups_at_once =2",
        "groups_at_once =1 blue",
        "group_size =5",
        "group_size =4 green",
        "total_colors =3",
        "total_count =14",
        "total_count =13 any",
    ];
    let missed = [
        "chain =1",
        "chain >=3",
        "score >=981",
        "clear",
        "clear garbage",
        "clear any",
        "colors_at_once >=3",
        "count_at_once =5",
        "count_at_once >=9",
        "groups_at_once >=2 red",
        "groups_at_once =0 garbage",
        "group_size =4 red",
        "group_size >=0 garbage",
        "total_colors =2",
        "total_count =6",
        "total_count >=2 garbage",
    ];
    met.iter().for_each(|text| assert!(wins(text), "{text}"));
    missed.iter().for_each(|text| assert!(!wins(text), "{text}"));
}

#[test]
fn totals_add_up_over_steps_but_leave_out_the_opening() {
    let status = |text| tsu("..GG.. RRGGBB").puzzle("RR BB", &[goal(text)]).play("1N 6N").status;
    assert_eq!(status("total_count =8"), Status::Won);
    assert_eq!(status("total_colors =2"), Status::Won);
    assert_eq!(status("total_colors >=3"), Status::Lost(Loss::OutOfPieces));
}

#[test]
fn all_goals_must_hold_at_one_test() {
    let goals = [goal("count_at_once >=4 red"), goal("count_at_once >=4 blue")];
    assert_eq!(tsu("RR..BB").puzzle("RR BB", &goals).play("1N 6N").status, Status::Lost(Loss::OutOfPieces));
    assert_eq!(tsu("R...B. RR..BB").puzzle("RB", &goals).play("34").status, Status::Won);
}

#[test]
fn no_goal_is_tested_after_the_opening() {
    let (state, turn) = tsu("RRRR..").puzzle("BB", &[goal("clear")]).resolve();
    assert!(turn.all_clear());
    assert_eq!((state.status, state.score), (Status::Playing, 2140));
}

#[test]
fn a_waiting_opening_falls_but_pops_only_with_the_first_step() {
    let waiting =
        || Setup { opening: Opening::Wait, ..tsu("RRRR.. ......").puzzle("BB", &[goal("chain =1")]) };
    assert_eq!(waiting().play("").grid, board("RRRR.."));
    assert_eq!(waiting().play("6N").status, Status::Won);
}

#[test]
fn a_goal_is_tested_before_death() {
    let status = |text| tsu(&towers([0, 0, 11, 0, 0, 0])).puzzle("RB RB", &[goal(text)]).play("3N").status;
    assert_eq!(status("clear green"), Status::Won);
    assert_eq!(status("clear"), Status::Lost(Loss::ToppedOut));
}

#[test]
fn a_piece_with_no_room_loses_even_at_a_puzzles_opening_or_after_painting() {
    let lost = Status::Lost(Loss::ToppedOut);
    assert_eq!(tsu(&towers([0, 0, 12, 0, 0, 0])).puzzle("RB", &[]).play("").status, lost);

    let nearly_full = tsu(&towers([0, 0, 11, 0, 0, 0])).play("");
    let (painted, _) = nearly_full.apply(Move::Paint(Pos::new(2, 11), Cell::RED), &mut NoMods).unwrap();
    assert_eq!(painted.status, lost);
}

#[test]
fn only_endless_play_tests_death_after_the_opening() {
    // Between two full columns, a pair still comes in over the marked cell.
    let full = towers([0, 12, 12, 12, 0, 0]);
    assert_eq!(tsu(&full).play("").status, Status::Lost(Loss::ToppedOut));
    assert_eq!(tsu(&full).puzzle("RB", &[]).play("").status, Status::Playing);
}

#[test]
fn drop_points_are_paid_outside_puzzles_only() {
    let score = |setup: Setup| {
        let state = setup.play("");
        let placement = state.reach().placements().next().unwrap();
        state.apply(Move::from(placement).with_drop_points(7), &mut NoMods).unwrap().0.score
    };
    assert_eq!((score(tsu("")), score(tsu("").puzzle("RB", &[]))), (7, 0));
}

#[test]
fn goals_read_as_plain_words() {
    assert_eq!(goal("chain >=3").to_string(), "Make a chain of at least 3 links");
    assert_eq!(goal("clear garbage").to_string(), "Clear all the garbage");
    assert_eq!(goal("groups_at_once =1 red").to_string(), "Pop exactly 1 red group at once");
    assert_eq!(goal("score >=2000").to_string(), "Score at least 2,000 points");
}

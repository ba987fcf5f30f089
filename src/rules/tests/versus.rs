use crate::rules::labels::parse_moves;
use crate::rules::testing::{blocks, board, classic, setup, tetromino, towers, tsu};
use crate::rules::tetromino::{Feat, Spin};
use crate::rules::*;

/// Five links of four, once a red pair stands in the first column.
const FIVE_LINKS: &str = ".BPGR. .RBPGR .RBPGR .RBPGR";

fn versus(setup: Setup) -> Setup {
    Setup { mode: Mode::Versus, ..setup }
}

/// What each link of the last move sends, when it is made at this second.
fn attacks(state: &State, token: &str, second: u32) -> (State, Vec<u32>) {
    let played = parse_moves(token, state.grid.width()).unwrap()[0].at(60 * second);
    let (state, turn) = state.apply(played, &mut NoMods).unwrap();
    (state, turn.events.iter().map(Event::attack).filter(|&amount| amount > 0).collect())
}

fn five_links(setup: Setup) -> State {
    versus(setup.puzzle("RG", &[])).resolve().0
}

fn garbage(state: &State, count: u32) -> State {
    state.apply(Move::Incoming(count), &mut NoMods).unwrap().0
}

fn exchange(rules: [RuleSet; 2]) -> Exchange {
    Exchange::new(rules.map(|rules| Settings::new(rules, &[])))
}

#[test]
fn each_link_sends_its_points_over_the_target_and_the_rest_is_carried() {
    // 40, 320, 640, 1280 and 2560 points.
    let (state, sent) = attacks(&five_links(tsu(FIVE_LINKS)), "1N", 0);
    assert_eq!((sent, state.attacks.carry), (vec![5, 9, 18, 37], 4840 - 69 * 70));

    let singles = versus(tsu("RR.BGG").puzzle("RR GG", &[]));
    let (state, sent) = attacks(&singles.play("1N"), "6N", 0);
    assert_eq!((sent, state.attacks.carry), (vec![1], 10));
}

#[test]
fn five_links_send_as_much_under_classic() {
    assert_eq!(attacks(&five_links(classic(FIVE_LINKS)), "1N", 0).0.attacks.sent, 69);
}

#[test]
fn the_target_shrinks_from_the_margin_time_on() {
    let settings = Settings::new(RuleSet::Tsu, &[]);
    let wanted = [70, 52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1];
    for (step, second) in (96..=256).step_by(16).enumerate() {
        assert_eq!([settings.target(60 * second - 1), settings.target(60 * second)], wanted[step..step + 2]);
    }
    assert_eq!(
        [settings.target(u32::MAX), Settings { margin_time: 0, ..settings }.target(u32::MAX)],
        [1, 70]
    );
    assert_eq!(attacks(&five_links(tsu(FIVE_LINKS)), "1N", 112).0.attacks.sent, 4840 / 35);
}

#[test]
fn an_all_clear_sends_nothing_but_the_next_link_sends_thirty_more() {
    let cleared = versus(tsu("RR....").puzzle("RR GB GG GY", &[])).play("1N 21 3N");
    assert_eq!((cleared.score, cleared.attacks.sent), (2140, 0));
    assert_eq!(attacks(&cleared, "4N", 0).1, [30 + 1]);
}

#[test]
fn a_handicap_scales_the_points_that_count() {
    let setup = tsu(FIVE_LINKS);
    let halved = Setup { settings: Settings { attack: 50, ..setup.settings }, ..setup };
    assert_eq!(attacks(&five_links(halved), "1N", 0).0.attacks.sent, 2420 / 70);
}

#[test]
fn an_attack_cancels_its_own_tray_first_and_falls_only_when_its_chain_is_over() {
    let mut exchange = exchange([RuleSet::Tsu; 2]);
    exchange.attack(0, 69);
    assert_eq!((exchange.trays[1].waiting(), exchange.take(1)), (69, 0));
    exchange.attack(1, 4);
    assert!(exchange.rest(0, true));
    assert_eq!([exchange.take(1), exchange.take(1)], [30, 30]);
    exchange.attack(1, 12);
    assert_eq!([exchange.trays[0].waiting(), exchange.trays[1].waiting()], [7, 0]);
}

#[test]
fn garbage_is_whole_rows_and_then_different_columns() {
    let mut state = versus(tsu("")).resolve().0;
    let mut shapes = std::collections::BTreeSet::new();
    for drops in 0..40 {
        (state.turn, state.attacks.drops) = (drops, drops);
        let after = garbage(&state, 16);
        let mut heights: Vec<usize> = (0..6).map(|x| after.grid.height(x)).collect();
        shapes.insert(heights.clone());
        heights.sort_unstable();
        assert_eq!((heights, after.steps(), after.next), (vec![2, 2, 3, 3, 3, 3], 0, 0));
    }
    assert!(shapes.len() > 8, "{shapes:?}");
}

#[test]
fn garbage_with_no_room_is_lost_and_on_the_marked_cell_it_kills() {
    let state = versus(tsu(&towers([12, 0, 7, 0, 0, 0]))).resolve().0;
    let alive = garbage(&state, 24);
    let dead = garbage(&state, 30);
    assert_eq!((alive.grid, alive.status), (board(&towers([13, 4, 11, 4, 4, 4])), Status::Playing));
    assert_eq!(dead.status, Status::Lost(Loss::ToppedOut));
}

#[test]
fn line_clears_send_by_the_table() {
    let rows =
        |lines, spin, combo, back_to_back| Feat { lines, spin, combo, back_to_back, level: 1 }.attack(false);
    assert_eq!([1, 2, 3, 4].map(|lines| rows(lines, None, 0, false)), [0, 1, 2, 4]);
    assert_eq!([1, 2].map(|lines| rows(lines, Some(Spin::Mini), 0, false)), [0, 1]);
    assert_eq!([1, 2, 3].map(|lines| rows(lines, Some(Spin::Full), 0, true)), [3, 5, 7]);
    assert_eq!(
        (0..13).map(|combo| rows(1, None, combo, false)).collect::<Vec<_>>(),
        [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]
    );

    let well = "#########. ".repeat(4);
    let sent = |drawing: &str| attacks(&versus(tetromino(drawing, "I", &[])).resolve().0, "10E", 0).1;
    assert_eq!([sent(&format!("#......... {well}")), sent(&well)], [[4], [10]]);
}

#[test]
fn rows_wait_for_the_end_of_a_combo_and_come_ten_at_a_time() {
    let mut exchange = exchange([RuleSet::Tetromino; 2]);
    exchange.attack(0, 14);
    assert!(!exchange.rest(0, true) && exchange.trays[1].waiting() == 0);
    assert!(exchange.rest(0, false));
    exchange.attack(1, 2);
    assert!(exchange.rest(1, false));
    assert_eq!([exchange.take(1), exchange.take(1), exchange.take(0)], [10, 2, 0]);
}

#[test]
fn a_row_has_one_hole_which_is_drawn_again_three_times_in_ten() {
    let mut state = versus(setup(RuleSet::Tetromino, "")).resolve().0;
    let mut holes = Vec::new();
    for _ in 0..100 {
        state = garbage(&State { grid: blocks(""), ..state }, 10);
        let squares = (0..10).rev().flat_map(|y| (0..10).map(move |x| Pos::new(x, y)));
        holes.extend(squares.filter(|&pos| state.grid[pos].is_empty()).map(|pos| pos.x));
    }
    // One new draw in ten lands where the hole was.
    let moved = holes.windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!(holes.len() == 1000 && (230..310).contains(&moved), "{moved}");
}

#[test]
fn between_families_the_change_of_an_exchange_is_kept() {
    let mut exchange = exchange([RuleSet::Tsu, RuleSet::Tetromino]);
    let (times, over) = RuleSet::Tsu.facts().attack_rules.exchange_rate;
    (0..over).for_each(|_| exchange.attack(0, 1));
    assert_eq!(exchange.trays[1].waiting(), times);
}

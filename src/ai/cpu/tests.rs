use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::rules::testing::{board, seeded, setup, tetromino, tsu};
use crate::rules::{Grid, Mode, NoMods, Settings, Setup, State, Status};

static QUICK: LazyLock<Style> =
    LazyLock::new(|| Style { width: 12, depth: 6, guesses: 2, ..Style::strongest().clone() });

fn think(observation: &Observation, style: &'static Style) -> Vec<Move> {
    Cpu::new(style).think(observation, None)
}

/// A red blob in the first column sets off five links.
const FIVE_LINKS: &str = ".BPGR. .RBPGR .RBPGR .RBPGR";

fn after(observation: &Observation) -> State {
    observation.game.apply(think(observation, &QUICK)[0], &mut NoMods).unwrap().0
}

fn facing(own: &str, other: Grid, incoming: u32) -> Observation {
    let state = tsu(own).puzzle("RG BB GP", &[]).resolve().0;
    let rival =
        Rival { grid: other, settings: *state.settings(), owes: 0, incoming, pieces_left: 1, gauge: 0 };
    Observation { rival: Some(rival), ..Observation::of(&state, "") }
}

#[test]
fn it_ranks_just_the_legal_moves_under_any_settings() {
    let rules = prop::sample::select(vec![RuleSet::Classic, RuleSet::Tsu, RuleSet::Tetromino]);
    proptest!(seeded(40), |(rules in rules, width in 3..14_usize, height in 4..27_usize, colors in 1..=5_usize, erase_count in 3..=5_usize, hold: bool, number in 1..=3_u8)| {
        let settings = Settings { width, height, colors, erase_count, hold: hold && rules == RuleSet::Tetromino, ..Settings::new(rules, &[]) };
        let (grid, dealer) = (Grid::new(width, settings.rows()), rules.family().dealer(&settings, "a"));
        let mut state = Setup { settings, grid, dealer, mode: Mode::Versus, ..setup(rules, "") }.resolve().0;
        while state.status == Status::Playing && state.turn < 12 {
            let (moves, legal) = (think(&Observation::of(&state, ""), Style::of_strength(number).unwrap()), state.moves());
            prop_assert!(moves.len() == legal.len() && legal.iter().all(|played| moves.contains(played)));
            state = state.apply(moves[0], &mut NoMods).unwrap().0;
            state = state.apply(Move::Incoming(1), &mut NoMods).map_or(state, |(buried, _)| buried);
        }
    });
}

#[test]
fn it_sees_the_preview_and_no_further() {
    let observation = Observation::of(&tsu("").resolve().0, "");
    let (real, seen) = (tsu("").resolve().0, &observation.game);
    assert!((0..3).all(|number| seen.step(number) == real.step(number)));
    assert!((3..200).filter(|&number| seen.step(number) == real.step(number)).count() < 30);
}

#[test]
fn it_builds_on_until_garbage_is_coming_and_then_fires() {
    let built = || board(FIVE_LINKS);
    assert_eq!(after(&facing(FIVE_LINKS, built(), 0)).best_chain, 0);
    assert_eq!(after(&facing(FIVE_LINKS, built(), 40)).best_chain, 5);
}

#[test]
fn it_fires_when_the_other_board_is_buried() {
    assert_eq!(after(&facing(FIVE_LINKS, board(&"OOOOOO ".repeat(8)), 0)).best_chain, 5);
}

#[test]
fn it_fires_before_its_own_board_is_full() {
    let high = format!("{FIVE_LINKS} YYYBYY {}", "RGRGRG GRGRGR ".repeat(3));
    assert_eq!(after(&facing(&high, board(FIVE_LINKS), 0)).best_chain, 5);
}

#[test]
fn it_digs_out_of_garbage() {
    let mut state = tsu(&"OOOOOO ".repeat(8)).resolve().0;
    for _ in 0..30 {
        state = state.apply(think(&Observation::of(&state, ""), &QUICK)[0], &mut NoMods).unwrap().0;
    }
    assert!(
        state.status == Status::Playing
            && state.grid.filled().filter(|(_, cell)| cell.is_garbage()).count() < 40
    );
}

#[test]
fn it_builds_long_chains() {
    static STYLE: LazyLock<Style> = LazyLock::new(|| Style { enough: 50_000, depth: 10, ..QUICK.clone() });
    let (mut state, mut cpu) = (tsu("").resolve().0, Cpu::new(&STYLE));
    while state.best_chain < 6 {
        state = state.apply(cpu.think(&Observation::of(&state, ""), None)[0], &mut NoMods).unwrap().0;
    }
    assert!(state.best_chain >= 10, "{}", state.best_chain);
}

#[test]
fn it_spins_a_t_into_its_slot() {
    let state = tetromino("####...... ###...#### ####.#####", "TO", &[]).resolve().0;
    assert_eq!(after(&Observation::of(&state, "")).family_state.feat().name(), "T-spin double");
}

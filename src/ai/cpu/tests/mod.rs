//! What the CPU does in positions whose best move is plain.

mod under_mods;

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;

use super::*;
use crate::mods::game::{GameConfig, Stepper};
use crate::rules::testing::{board, seeded, setup, tetromino, tsu};
use crate::rules::{Grid, Mode, NoMods, Settings, Setup, State, Status};

/// The strongest style, with a smaller search.
static QUICK: LazyLock<Style> =
    LazyLock::new(|| Style { width: 12, depth: 6, guesses: 2, ..Style::strongest().clone() });

fn think(observation: &Observation, style: &'static Style) -> Vec<Move> {
    Cpu::new(style).think(observation, None)
}

/// A red blob in the first column sets off five links.
const FIVE_LINKS: &str = ".BPGR. .RBPGR .RBPGR .RBPGR";

/// The game after the CPU's move.
fn after(observation: &Observation) -> State {
    observation.game.apply(think(observation, &QUICK)[0], &mut NoMods).unwrap().0
}

/// A match in which the CPU has the board `own`, and `incoming` garbage lands after its next piece.
fn facing(own: &str, other: Grid, incoming: u32) -> Observation {
    let state = tsu(own).puzzle("RG BB GP", &[]).resolve().0;
    let rival = OpponentView {
        grid: other,
        settings: *state.settings(),
        owes: 0,
        incoming,
        pieces_left: 1,
        gauge: 0,
    };
    Observation { rival: Some(rival), ..Observation::of(&state, "") }
}

#[test]
fn it_ranks_just_the_legal_moves_under_any_settings() {
    let rules = prop::sample::select(vec![RuleSet::Classic, RuleSet::Tsu, RuleSet::Tetromino]);
    proptest!(seeded(40), |(
        rules in rules,
        width in 3..14_usize,
        height in 4..27_usize,
        colors in 1..=5_usize,
        erase_count in 3..=5_usize,
        hold: bool,
        number in 1..=3_u8
    )| {
        let hold = hold && rules == RuleSet::Tetromino;
        let settings = Settings { width, height, colors, erase_count, hold, ..Settings::new(rules, &[]) };
        let grid = Grid::new(width, settings.rows());
        let dealer = rules.family().dealer(&settings, "a");
        let mut state = Setup { settings, grid, dealer, mode: Mode::Versus, ..setup(rules, "") }.resolve().0;
        while state.status == Status::Playing && state.turn < 12 {
            let moves = think(&Observation::of(&state, ""), Style::of_strength(number).unwrap());
            let legal = state.moves();
            prop_assert!(moves.len() == legal.len() && legal.iter().all(|played| moves.contains(played)));
            state = state.apply(moves[0], &mut NoMods).unwrap().0;
            state = state.apply(Move::Incoming(1), &mut NoMods).map_or(state, |(buried, _)| buried);
        }
    });
}

#[test]
fn it_sees_the_preview_and_no_further() {
    let (real, _) = tsu("").resolve();
    let seen = Observation::of(&real, "").game;
    assert!((0..3).all(|number| seen.step(number) == real.step(number)));
    // Of four colors, one pair in sixteen is the same by chance.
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
    assert_eq!(state.status, Status::Playing);
    assert!(state.grid.filled().filter(|(_, cell)| cell.is_garbage()).count() < 40);
}

#[test]
fn it_builds_long_chains() {
    static STYLE: LazyLock<Style> = LazyLock::new(|| Style { enough: 50_000, depth: 10, ..QUICK.clone() });
    let (mut state, _) = tsu("").resolve();
    let mut cpu = Cpu::new(&STYLE);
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

#[test]
fn it_avoids_a_move_in_which_a_mod_fails_and_reports_the_fault() {
    let fails_off_the_wall = "function onLock(_, piece)
        for _, cell in ipairs(piece.cells) do if cell.x ~= 6 then error('off the wall') end end
    end";
    let config = GameConfig::of("rules = 'tsu'", &[fails_off_the_wall]);
    let (mut stepper, start) = Stepper::start(&config, &[], &Arc::default()).unwrap();
    let mut cpu = Cpu::new(Style::of_strength(2).unwrap());
    let moves = cpu.think(&Observation::of(&start.state, ""), GameMods::of(&mut stepper, &start));
    assert!(stepper.play(&start, moves[0]).is_ok());
    assert!(cpu.take_fault().unwrap().problem.to_string().contains("off the wall"));
}

#[test]
fn beginners_keep_their_boards_level() {
    let opponents = ["mame", "chiku"].map(|id| &Opponent::find(id).unwrap().style);
    for style in opponents.into_iter().chain([1, 2].map(|number| Style::of_strength(number).unwrap())) {
        for (mut state, _) in [tsu("").resolve(), setup(RuleSet::Tetromino, "").resolve()] {
            let mut spreads = 0;
            for _ in 0..40 {
                state = state.apply(think(&Observation::of(&state, ""), style)[0], &mut NoMods).unwrap().0;
                let lowest = (0..state.grid.width()).map(|x| state.grid.height(x)).min().unwrap();
                spreads += state.grid.stack_height() - lowest;
            }
            assert!(spreads <= 40 * 5, "{spreads}: {style:?}");
        }
    }
}

//! How a pair moves under the keys.

use super::*;
use crate::play::realtime::controller::Action;
use crate::play::realtime::pad::Pad;
use crate::play::realtime::pair::PairController;
use crate::rules::puyo::Pair;
use crate::rules::testing::{classic, setup, towers, tsu};
use crate::rules::{Settings, Setup, State};

/// A pair with no loop around it.
struct Hand {
    piece: PairController,
    pad: Pad,
}

impl Hand {
    fn over(setup: Setup) -> Self {
        Self::in_state(&setup.resolve().0).unwrap()
    }

    fn in_state(state: &State) -> Option<Self> {
        let piece = PairController::spawn(Pair { pivot: Cell::RED, satellite: Cell::BLUE }, state)?;
        Some(Self { piece, pad: Pad::default() })
    }

    fn step(&mut self) -> Option<Action> {
        self.piece.step(&self.pad.step(0, Handling::default()), false)
    }

    fn wait(mut self, frames: usize) -> Self {
        (0..frames).for_each(|_| assert_eq!(self.step(), None));
        self
    }

    fn tap(mut self, buttons: &[Button]) -> Self {
        for &button in buttons {
            self.pad.tap(button);
            self.step();
        }
        self
    }

    fn token(&self) -> String {
        self.piece.as_move().token(&Settings::new(RuleSet::Tsu, &[]))
    }

    fn row(&self) -> f32 {
        self.piece.positions()[0][1]
    }
}

#[test]
fn a_classic_pair_locks_after_554_frames_or_65_with_down_held() {
    assert_eq!(playing("rules = 'classic'").until_phase(Phase::Resolving), 554);
    let mut simulation = playing("rules = 'classic'");
    simulation.slots[0].set_button(Down, true);
    assert_eq!(simulation.until_phase(Phase::Resolving), 65);
    simulation.until_phase(Phase::Spawn);
    assert_eq!(simulation.board_loop().scene.score, 12);
}

#[test]
fn a_tsu_pair_takes_16_frames_a_row_and_32_of_grace_which_down_ends() {
    assert_eq!(playing("").until_phase(Phase::Resolving), 12 * 16 + 32);
    let mut simulation = playing("");
    simulation.slots[0].set_button(Down, true);
    assert_eq!(simulation.until_phase(Phase::Resolving), 12 * 2);
}

#[test]
fn a_held_key_repeats_at_each_rule_sets_pace() {
    for (rules, wanted) in [("classic", [1, 12, 23]), ("tsu", [1, 9, 11])] {
        let mut simulation = playing(&format!("rules = '{rules}'"));
        simulation.slots[0].set_button(Right, true);
        let mut frame = 0;
        let reached = [3, 4, 5].map(|column| {
            frame += simulation.until(|board_loop| board_loop.piece.as_ref().unwrap().column() == column);
            frame
        });
        assert_eq!(reached, wanted, "{rules}");
    }
}

#[test]
fn speed_rises_with_the_pairs_played() {
    let own = |turn| Timing::of(RuleSet::Tsu).gravity(&State { turn, ..tsu("").resolve().0 }).natural;
    assert_eq!([own(19), own(20), own(100), own(100_000)], [own(0), own(0) * 6 / 5, own(0) * 2, own(0) * 8]);
}

#[test]
fn a_turn_against_a_wall_kicks_the_pair_away() {
    assert_eq!(Hand::over(tsu("")).tap(&[Right, Right, Right, Clockwise]).token(), "56");
    assert_eq!(Hand::over(classic("")).tap(&[Left, Left, Clockwise]).token(), "21");
}

#[test]
fn a_turn_into_the_floor_lifts_the_pair() {
    for (setup, frames) in [(tsu(""), 192), (classic(""), 534)] {
        let hand = Hand::over(setup).wait(frames).tap(&[Anticlockwise, Anticlockwise]);
        assert_eq!((hand.token().as_str(), hand.row()), ("3S", 1.0));
    }
}

#[test]
fn only_tsu_has_a_quick_turn_and_it_takes_two_presses_close_together() {
    let well = towers([0, 11, 0, 11, 0, 0]);
    let hemmed_in = || Hand::over(tsu(&well)).wait(40).tap(&[Clockwise]);
    assert_eq!(hemmed_in().token(), "3N");
    assert_eq!(hemmed_in().wait(19).tap(&[Clockwise]).token(), "3S");
    assert_eq!(hemmed_in().wait(20).tap(&[Clockwise]).token(), "3N");
    assert_eq!(Hand::over(classic(&well)).wait(100).tap(&[Clockwise, Clockwise]).token(), "3N");
}

#[test]
fn a_floor_kick_climbs_over_a_full_column() {
    let hand = Hand::over(tsu(&towers([0, 12, 11, 0, 0, 0])));
    assert_eq!(hand.tap(&[Left, Clockwise, Clockwise, Clockwise, Left]).token(), "21");
}

#[test]
fn holding_the_turn_key_does_not_keep_a_classic_pair_up_for_ever() {
    let mut simulation = playing("rules = 'classic'");
    simulation.slots[0].set_button(Anticlockwise, true);
    assert!(simulation.until_phase(Phase::Resolving) < 1000);
}

#[test]
fn a_half_turn_flips_a_pair_even_between_two_walls() {
    let mut simulation = playing(STAIRS);
    simulation.tap(&[Button::HalfTurn]);
    assert_eq!(simulation.board_loop().piece.as_ref().unwrap().as_move().long_token(), "3S");
    for heights in [[0; 6], [0, 12, 0, 12, 0, 0]] {
        assert_eq!(Hand::over(tsu(&towers(heights))).wait(40).tap(&[Button::HalfTurn]).token(), "3S");
    }
}

fn any_tall_board() -> impl Strategy<Value = Setup> {
    let height = || prop::sample::select(vec![0, 9, 10, 11, 11, 12, 12, 13]);
    let heights = [height(), height(), height(), height(), height(), height()];
    (prop::sample::select(vec![RuleSet::Classic, RuleSet::Tsu]), heights)
        .prop_map(|(rules, heights)| setup(rules, &towers(heights)))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_falling_pair_is_always_somewhere_legal_and_always_locks(
        setup in any_tall_board(),
        presses in prop::collection::vec(prop::sample::select(vec![Left, Right, Clockwise, Anticlockwise]), 1..12),
    ) {
        let state = setup.resolve().0;
        let Some(mut hand) = Hand::in_state(&state).filter(|_| state.status == Status::Playing) else { return Ok(()) };
        let locked = presses.iter().cycle().take(6000).any(|&button| {
            hand.pad.tap(button);
            let action = hand.step();
            let falls = state.landing(hand.piece.as_move()).unwrap();
            assert!(falls.iter().all(|fall| fall.to.y as f32 <= hand.row() + 1.0));
            action == Some(Action::Locked)
        });
        prop_assert!(locked);
    }

    #[test]
    fn a_waiting_pair_can_get_to_exactly_the_legal_placements(setup in any_tall_board()) {
        let state = setup.puzzle("RB", &[]).resolve().0;
        let mut reached: Vec<String> = Vec::new();
        let mut paths = vec![Vec::new()];
        while let Some(path) = paths.pop() {
            let Some(token) = Hand::in_state(&state).map(|hand| hand.tap(&path).token()) else { break };
            if !reached.contains(&token) {
                reached.push(token);
                paths.extend([Left, Right, Clockwise].map(|button| [&path[..], &[button]].concat()));
            }
        }
        let mut legal: Vec<String> = state.reach().placements().map(|to| Move::from(to).token(&Settings::new(RuleSet::Tsu, &[]))).collect();
        legal.sort();
        reached.sort();
        prop_assert_eq!(reached, legal);
    }
}

mod adviser;
mod blocks;
mod mod_moves;
mod versus;

use std::time::Duration;

use proptest::prelude::*;

use super::board_loop::Phase;
use super::controller::Action;
use super::pad::Pad;
use super::pair::PairController;
use super::timing::{ROW, Timing};
use super::*;
use crate::mods::game::GameConfig;
use crate::rules::puyo::Pair;
use crate::rules::testing::{classic, seeded, setup, towers, tsu};
use crate::rules::{Cell, Loss, Move, RuleSet, Settings, Setup, State, Status, write_moves};
use Button::{Anticlockwise, Clockwise, Down, Left, Right};

const FRAME: f64 = 1.0 / 60.0;
const STAIRS: &str = "[[goal]]\nkind = 'clear'\n[[board]]\nqueue = [[4, 4], [1, 1]]
    cells = [[0, 2, 0, 0, 0, 0], [0, 4, 2, 0, 0, 0], [0, 4, 2, 2, 0, 0]]";

/// A simulation that always waits for its mods, so that no test depends on the machine's speed.
fn simulation(level: &str, mods: &[&str]) -> Simulation {
    let GameConfig { level, seed, scripts, .. } = GameConfig::of(level, mods);
    let mut simulation = Simulation::new(&level, &seed, &scripts);
    simulation.patience = Duration::from_secs(60);
    simulation.advance(0.0);
    simulation
}

impl Simulation {
    fn board_loop(&self) -> &BoardLoop {
        self.slots[0].board_loop.as_ref().unwrap()
    }

    /// Steps until `done`, and says how many frames that took.
    fn until(&mut self, done: impl Fn(&BoardLoop) -> bool) -> usize {
        let mut frames = 0..20_000;
        frames.find(|_| done(self.board_loop()) || (self.advance(FRAME), false).1).unwrap()
    }

    fn until_phase(&mut self, phase: Phase) -> usize {
        self.until(|board_loop| board_loop.phase == phase)
    }

    fn tap(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.slots[0].tap(button);
            self.advance(FRAME);
        }
    }

    fn column(&self) -> usize {
        self.board_loop().piece.as_ref().unwrap().column() + 1
    }

    fn moves(&self) -> Vec<Move> {
        self.slots[0].session.record().unwrap().moves()
    }
}

fn playing(level: &str) -> Simulation {
    let mut simulation = simulation(level, &[]);
    simulation.until_phase(Phase::Playing);
    simulation
}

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
fn the_modes_follow_each_other_as_in_the_teaching_game() {
    use Phase::*;
    let mut simulation =
        simulation("rules = 'classic'\n[[board]]\ncells = [[1, 1, 1, 1, 0, 0], [0, 0, 0, 0, 0, 0]]", &[]);
    let mut seen = vec![simulation.board_loop().phase];
    for frame in 0..20_000 {
        match frame {
            100 => simulation.slots[0].tap(Left),
            120 => simulation.slots[0].tap(Clockwise),
            _ => simulation.advance(FRAME),
        }
        seen.push(simulation.board_loop().phase);
    }
    seen.dedup();
    let opening = [Start, CheckFall, Fall, CheckErase, Erasing, CheckFall, CheckErase, Spawn];
    assert_eq!(seen[..8], opening);
    assert_eq!(seen[8..15], [Playing, Moving, Playing, Rotating, Playing, Resolving, CheckFall]);
    assert_eq!(seen[seen.len() - 3..], [Spawn, GameOver, EndScreen]);
    assert_eq!(simulation.board_loop().result(), Some(Status::Lost(Loss::ToppedOut)));
}

#[test]
fn a_pop_blinks_in_quarters_and_is_gone_on_frame_31() {
    let mut simulation = simulation("rules = 'classic'\n[[board]]\ncells = [[1, 1, 1, 1, 0, 0]]", &[]);
    simulation.until_phase(Phase::Erasing);
    let frame = |_| {
        simulation.advance(FRAME);
        simulation.board_loop().scene.popping().map_or('.', |(_, shown)| if shown { '#' } else { '-' })
    };
    assert_eq!((0..31).map(frame).collect::<String>(), "-------########-------########.");
}

#[test]
fn the_banner_slides_in_stays_and_fades_at_the_next_pop() {
    let level = "rules = 'classic'\nmode = 'puzzle'\n[[board]]\nqueue = [[1, 1], [1, 1], [2, 2]]\ncells = [[1, 1, 1, 1, 0, 0]]";
    let mut simulation = simulation(level, &[]);
    simulation.until(|board_loop| board_loop.scene.banner().is_some());
    assert_eq!(simulation.until(|board_loop| board_loop.scene.banner() == Some((1.0, 1.0))), 9);
    simulation.tap(&[Down]);
    simulation.until_phase(Phase::Spawn);
    simulation.until_phase(Phase::Playing);
    simulation.tap(&[Down]);
    simulation.until_phase(Phase::Erasing);
    assert_eq!(simulation.until(|board_loop| board_loop.scene.banner().is_none()), 9);
}

#[test]
fn loose_cells_fall_by_the_published_frame_simulation() {
    let timing = Timing::of(RuleSet::Tsu);
    let frames = |rows: u8| {
        (1..).find(|&n| (0..n).map(|frame| timing.loose_speed(frame)).sum::<i32>() >= ROW * i32::from(rows))
    };
    let simulation: Vec<u32> = (1..=13).filter_map(frames).collect();
    assert_eq!(simulation, [10, 15, 19, 22, 25, 28, 31, 33, 35, 37, 39, 41, 43]);
}

#[test]
fn the_closing_picture_sways_a_cell_each_way_and_sinks_slowly() {
    for (frames, wanted) in [(0, [0.0, 3.0]), (75, [-1.0, 3.04]), (225, [1.0, 3.33]), (1500, [0.0, 9.0])] {
        let found = scene::sway(frames);
        assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.01), "{frames}: {found:?}");
    }
}

#[test]
fn speed_rises_with_the_pairs_played() {
    let own = |turn| Timing::of(RuleSet::Tsu).gravity(&State { turn, ..tsu("").resolve().0 })[0];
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
fn a_puzzles_pair_waits_and_keys_typed_during_a_chain_aim_the_next() {
    let mut simulation = playing(STAIRS);
    (0..1000).for_each(|_| simulation.advance(FRAME));
    assert!(simulation.moves().is_empty() && !simulation.is_in_motion());
    simulation.tap(&[Right, Down, Left, Down, Left]);
    simulation.until_phase(Phase::Spawn);
    simulation.until_phase(Phase::Playing);
    assert_eq!(
        (
            write_moves(&simulation.moves(), simulation.board_loop().state.settings()).as_str(),
            simulation.column()
        ),
        ("4N", 1)
    );
}

#[test]
fn undo_and_redo_work_in_the_middle_of_a_chain() {
    let mut simulation = playing(STAIRS);
    simulation.tap(&[Left, Left, Down]);
    simulation.until_phase(Phase::Erasing);
    simulation.undo(0);
    assert_eq!((simulation.board_loop().phase, simulation.board_loop().scene.score), (Phase::Playing, 0));
    simulation.redo(0);
    simulation.until_phase(Phase::EndScreen);
    assert_eq!(
        (simulation.board_loop().result(), simulation.board_loop().scene.score),
        (Some(Status::Won), 2460)
    );
}

#[test]
fn a_puzzle_with_no_room_for_its_pair_is_shown_as_lost() {
    let level = format!(
        "mode = 'puzzle'\n[[board]]\nqueue = [[1, 1]]\ncells = [{}]",
        "[0, 0, 6, 0, 0, 0],".repeat(12)
    );
    let mut simulation = simulation(&level, &[]);
    simulation.until_phase(Phase::EndScreen);
    assert_eq!(simulation.board_loop().result(), Some(Status::Lost(Loss::ToppedOut)));
}

#[test]
fn new_mods_rescore_without_taking_the_pair_out_of_hand() {
    let mut simulation = playing("");
    simulation.tap(&[Left]);
    let GameConfig { level, scripts, .. } =
        GameConfig::of("", &["function onStart(game, start) start.score = 7 game:show('a', 1) end"]);
    simulation.set_mods(&level, &scripts);
    simulation.advance(0.0);
    let scene = &simulation.board_loop().scene;
    assert_eq!((simulation.column(), scene.score, &scene.panel[..]), (2, 7, &[("a".into(), "1".into())][..]));
}

#[test]
fn a_failing_mod_gives_the_pair_back_and_pauses() {
    let mut simulation = simulation("", &["function onLock() error('no') end"]);
    simulation.until_phase(Phase::Resolving);
    simulation.advance(FRAME);
    assert!(
        simulation.is_paused()
            && simulation.moves().is_empty()
            && simulation.board_loop().phase == Phase::Playing
    );
}

#[test]
fn a_pause_or_a_sleeping_computer_stops_the_game() {
    for stop in [
        |simulation: &mut Simulation| simulation.set_paused(true),
        |simulation: &mut Simulation| simulation.advance(3600.0),
    ] {
        let mut simulation = playing("");
        stop(&mut simulation);
        (0..600).for_each(|_| simulation.advance(FRAME));
        simulation.set_paused(false);
        assert_eq!(simulation.until_phase(Phase::Resolving), 224);
    }
}

#[test]
fn a_slow_frame_does_not_stretch_a_press_into_a_slide() {
    let mut simulation = playing("");
    simulation.slots[0].set_button(Right, true);
    simulation.advance(0.5);
    simulation.slots[0].set_button(Right, false);
    simulation.advance(0.5);
    assert_eq!(simulation.column(), 4);
}

#[test]
fn the_game_is_the_same_at_any_frame_rate() {
    let at = |frames_per_second: u32| {
        let mut simulation = simulation("", &[]);
        simulation.slots[0].set_button(Down, true);
        simulation.advance(FRAME);
        (0..5 * frames_per_second).for_each(|_| simulation.advance(1.0 / f64::from(frames_per_second)));
        (simulation.moves(), simulation.board_loop().phase, simulation.board_loop().frames)
    };
    assert!(at(60).0.len() > 3);
    assert_eq!([at(1), at(7), at(144)], [at(60), at(60), at(60)]);
}

#[test]
fn a_second_board_chains_and_then_waits_for_a_player() {
    let mut simulation = simulation("[[board]]\n[[board]]\ncells = [[1, 1, 1, 1, 0, 0]]", &[]);
    simulation.slots[0].set_button(Down, true);
    (0..300).for_each(|_| simulation.advance(FRAME));
    let second = &simulation.slots[1].session.record().unwrap().state;
    assert_eq!((second.turn, second.score), (0, 2140));
    assert!(!simulation.moves().is_empty());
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

impl dyn Controller {
    fn column(&self) -> usize {
        let crate::rules::Move::Place { placement, .. } = self.as_move() else { panic!("not a placement") };
        placement.column
    }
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

#[test]
fn a_puzzles_chain_can_be_skipped() {
    let mut simulation = playing(STAIRS);
    simulation.tap(&[Left, Left, Down]);
    simulation.until_phase(Phase::Erasing);
    simulation.skip(0);
    assert_eq!((simulation.board_loop().phase, simulation.board_loop().scene.score), (Phase::Spawn, 2460));
}

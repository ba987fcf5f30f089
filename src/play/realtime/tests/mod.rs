mod adviser;
mod blocks;
mod finesse;
mod hand;
mod mod_moves;
mod pairs;
mod powers;
mod versus;

use std::time::Duration;

use proptest::prelude::*;

use super::board_loop::Phase;
use super::timing::{ROW, Timing};
use super::*;
use crate::mods::game::GameConfig;
use crate::rules::testing::seeded;
use crate::rules::{Cell, Loss, Move, RuleSet, Status, write_moves};
use Button::{Anticlockwise, Clockwise, Down, Left, Right};

const FRAME: f64 = 1.0 / 60.0;
const STAIRS: &str = "[[goal]]\nkind = 'clear'\n[[board]]\nqueue = [[4, 4], [1, 1]]
    cells = [[0, 2, 0, 0, 0, 0], [0, 4, 2, 0, 0, 0], [0, 4, 2, 2, 0, 0]]";

/// A simulation that always waits for its mods, so that no test depends on the machine's speed.
fn simulation(level: &str, mods: &[&str]) -> Simulation {
    let GameConfig { level, seed, scripts, .. } = GameConfig::of(level, mods);
    let mut simulation = Simulation::new(&level, &seed, &scripts);
    simulation.max_wait = Duration::from_secs(60);
    simulation.advance(0.0);
    simulation
}

impl Simulation {
    fn board_loop(&self) -> &BoardLoop {
        self.slots[0].board_loop.as_ref().unwrap()
    }

    /// Steps until `is_done`. Returns how many frames that took.
    fn until(&mut self, is_done: impl Fn(&BoardLoop) -> bool) -> usize {
        for frames in 0..20_000 {
            if is_done(self.board_loop()) {
                return frames;
            }
            self.advance(FRAME);
        }
        panic!("it never happened");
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

impl dyn Controller {
    fn column(&self) -> usize {
        let Move::Place { placement, .. } = self.as_move() else { panic!("not a placement") };
        placement.column
    }
}

/// A simulation whose first piece has just come.
fn playing(level: &str) -> Simulation {
    let mut simulation = simulation(level, &[]);
    simulation.until_phase(Phase::Playing);
    simulation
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
        let found = sway(frames);
        assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.01), "{frames}: {found:?}");
    }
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

#[test]
fn a_puzzles_chain_can_be_skipped() {
    let mut simulation = playing(STAIRS);
    simulation.tap(&[Left, Left, Down]);
    simulation.until_phase(Phase::Erasing);
    simulation.skip(0);
    assert_eq!((simulation.board_loop().phase, simulation.board_loop().scene.score), (Phase::Spawn, 2460));
}

//! Timers, actions and cards in real time, and in the replays of such games.

use super::*;
use crate::ai::cpu::Style;
use crate::formats::replay::{Replay, Round};
use crate::mods::game::Failure;
use crate::rules::{Pos, Target};
use crate::store::{Place, Store};

/// A timer that does nothing but set itself again.
fn ticking(frames: u32) -> String {
    format!("function onTimer(game) game:after({frames}) end beforeGame = onTimer")
}

/// After the first pair, a cell that does not fall hangs above the place where pairs come in.
const LID: &str = "mod = { cells = { lid = { falls = false } } }
    function afterTurn(game) game:set(3, game.rows, 'lid') end
    function onEnd(_, ending) ending.score = 5 end";

fn with_bundled_mods(level: &str) -> GameConfig {
    let config = GameConfig::of(level, &[]);
    GameConfig { scripts: Store::at("none").scripts_of(&config.level, &Place::Nowhere).unwrap(), ..config }
}

fn started(config: &GameConfig) -> Simulation {
    let mut simulation = Simulation::new(&config.level, "a", &config.scripts);
    simulation.start();
    simulation
}

fn verdict(config: &GameConfig, round: &Round) -> Option<String> {
    verify(&config.level, &config.scripts, round).unwrap()
}

fn assert_plays_as_recorded(replay: &str) {
    let Replay { level, rounds } = Replay::read("a", replay).unwrap();
    let scripts = Store::at("none").scripts_of(&level, &Place::Nowhere).unwrap();
    assert_eq!(verify(&level.into(), &scripts, &rounds[0]), Ok(None));
}

fn solo_cpu(config: GameConfig, turns: usize) -> Simulation {
    Simulation::solo_cpu(config, Style::of_strength(1).unwrap(), turns)
}

#[test]
fn a_match_under_a_timer_plays_again_frame_for_frame() {
    for boards in ["rules = 'tsu'", "rules = 'classic'", "rules = 'tetromino'"] {
        let level = format!("mode = 'versus'\ncpu = [2, 3]\nsettings.time_limit = 12\n{boards}");
        for frames in [1, 37] {
            let config = GameConfig::of(&level, &[&ticking(frames)]);
            let mut simulation = started(&config);
            simulation.run_blocking(2000).unwrap();
            assert!(simulation.is_over() && simulation.board_loop().state.steps() > 3, "{boards} {frames}");
            assert_eq!(verdict(&config, &simulation.round_record().unwrap()), None, "{boards} {frames}");
        }
    }
}

#[test]
fn stored_matches_with_timers_and_cards_play_as_recorded() {
    for text in [
        include_str!("../../../../tests/data/release-0.2.0/replays/versus-swap.replay"),
        include_str!("../../../../tests/data/release-0.2.0/replays/versus-cards-and-timers.replay"),
        include_str!("../../../../tests/data/release-0.2.0/replays/versus-tetromino-cards-and-timers.replay"),
    ] {
        assert_plays_as_recorded(text);
    }
}

#[test]
fn a_lone_cpu_meets_every_timer() {
    let mut simulation = solo_cpu(GameConfig::of("rules = 'tetromino'", &[&ticking(10)]), 3);
    simulation.run_blocking(10_000).unwrap();
    assert_eq!(simulation.board_loop().state.steps(), 3);

    let is_timer = |played: &Move| matches!(played, Move::Timer(_));
    let before_first_piece: Vec<_> = simulation.moves().into_iter().take_while(is_timer).collect();
    assert_eq!(before_first_piece[..3], [10, 20, 30].map(Move::Timer));
    let timers = simulation.moves().into_iter().filter(is_timer).count() as u32;
    assert!(timers >= simulation.slots[0].clock / 12, "{timers} in {}", simulation.slots[0].clock);
}

#[test]
fn a_pair_that_a_hanging_cell_keeps_out_loses_the_game() {
    let mut simulation = solo_cpu(GameConfig::of("", &[LID]), 20);
    simulation.run_blocking(10_000).unwrap();
    assert_eq!(simulation.moves().len(), 1);
    assert_eq!(simulation.slots[0].ending(), Some(Status::Lost(Loss::BlockedOut)));
}

#[test]
fn a_stored_replay_may_call_a_blocked_board_playing() {
    let config = GameConfig::of("", &[LID]);
    let mut simulation = started(&config);
    simulation.run_blocking(1000).unwrap();
    let mut round = simulation.round_record().unwrap();
    assert_eq!(verdict(&config, &round), None);

    round.sides[0].status = "playing".into();
    assert!(verdict(&config, &round).is_some());
    round.sides[0].score -= 5;
    assert_eq!(verdict(&config, &round), None);
}

#[test]
fn a_stored_match_may_drop_garbage_on_a_blocked_board() {
    assert_plays_as_recorded(include_str!("../../../../tests/data/blocked-then-garbage.replay"));
}

#[test]
fn a_mods_error_in_a_move_that_the_cpu_only_tried_ends_a_headless_match() {
    let touchy = "function onLock(_, piece)\nassert(piece.cells[1].x > 1) end";
    let config = GameConfig::of("mode = 'versus'\ncpu = [1, 1]", &[touchy]);
    for mut simulation in [started(&config), solo_cpu(config.clone(), 5)] {
        let Err(Failure::Mod(fault)) = simulation.run_blocking(1000) else { panic!("the error was hidden") };
        assert_eq!((fault.problem.line, simulation.moves().len()), (Some(2), 0));
    }
}

#[test]
fn the_cursor_rises_with_the_stack_and_not_with_a_swap() {
    let mut simulation = started(&with_bundled_mods("mods = ['swap']\noptions.swap.seconds = 2\n[[board]]"));
    let target = |simulation: &Simulation| simulation.slots[0].aimed().unwrap().1;
    simulation.run_blocking(30).unwrap();
    simulation.slots[0].point_at(Pos::new(1, 4));
    simulation.slots[0].act();
    simulation.run_blocking(30).unwrap();
    assert_eq!((simulation.moves().len(), target(&simulation)), (1, Target::Square(1, 4)));

    while !matches!(simulation.moves().last(), Some(Move::Timer(_))) {
        simulation.step_blocking().unwrap();
    }
    assert_eq!(target(&simulation), Target::Square(1, 5));
}

#[test]
fn a_lone_game_is_the_same_however_late_its_mods_answer() {
    let config = GameConfig::of("settings.time_limit = 10", &[&ticking(7)]);
    let mut patient = started(&config);
    patient.run_blocking(1000).unwrap();
    let mut hasty = started(&config);
    hasty.max_wait = Duration::ZERO;
    while !hasty.is_over() {
        hasty.advance(7.0 * FRAME);
    }
    assert_eq!(hasty.round_record(), patient.round_record());
}

#[test]
fn strokes_that_come_faster_than_the_game_answers_are_all_painted() {
    let mut simulation = playing("[practice]");
    simulation.max_wait = Duration::ZERO;
    for x in [0, 1, 5] {
        assert!(simulation.insert_move(0, Move::Paint(Pos::new(x, 3), Cell::RED)));
    }
    while simulation.is_in_motion() {
        simulation.advance(FRAME);
    }
    assert_eq!(simulation.board_loop().state.grid.to_string().trim(), "RR...R");
}

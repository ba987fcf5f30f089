//! Rounds of two boards: garbage, winners, the CPU as an opponent, and replays.

use super::*;
use crate::formats::replay::Replay;
use crate::mods::game::Record;
use crate::rules::{Note, Turn};
use crate::store::{Place, Store};

/// The opening sets off five links, which send 69.
const CHAINING: &str =
    "cells = [[0, 2, 3, 1, 4, 0], [0, 4, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4], [4, 4, 2, 3, 1, 4]]";

fn round(keys: &str, mods: &[&str]) -> Simulation {
    let mut simulation = simulation(&format!("mode = 'versus'\n{keys}"), mods);
    simulation.start();
    simulation
}

fn one_sided(mods: &[&str]) -> Simulation {
    round(&format!("cpu = [0, 0]\nboard = [{{ {CHAINING} }}, {{}}]"), mods)
}

fn record(simulation: &Simulation, side: usize) -> &Record {
    simulation.slots[side].session.record().unwrap()
}

fn received(simulation: &Simulation, side: usize) -> Vec<u32> {
    record(simulation, side)
        .moves()
        .into_iter()
        .filter_map(|played| if let Move::Incoming(count) = played { Some(count) } else { None })
        .collect()
}

#[test]
fn garbage_comes_after_the_chain_and_one_drop_after_each_pair() {
    let mut simulation = one_sided(&[]);
    while simulation.board_loop().phase != Phase::Spawn {
        assert!(received(&simulation, 1).is_empty());
        simulation.run_blocking(1).unwrap();
    }
    assert_eq!(simulation.round.as_ref().unwrap().tray(1).ready, 69);
    simulation.run_blocking(10_000).unwrap();
    let moves = record(&simulation, 1).moves();
    assert_eq!((moves[moves.len() - 1], simulation.winner()), (Move::Incoming(30), Some(0)));
    assert!(moves.windows(2).all(|pair| pair.iter().any(|played| matches!(played, Move::Place { .. }))));
}

#[test]
fn two_that_die_on_one_frame_draw() {
    let mut simulation = round("cpu = [0, 0]", &[]);
    simulation.run_blocking(10_000).unwrap();
    assert_eq!((simulation.is_over(), simulation.winner()), (true, None));
    assert_eq!([0, 1].map(|side| simulation.slots[side].result()), [Some(Status::Lost(Loss::ToppedOut)); 2]);
}

#[test]
fn equal_chains_cancel() {
    let mut simulation = round(&format!("cpu = [0, 0]\nboard = [{{ {CHAINING} }}]"), &[]);
    simulation.run_blocking(1000).unwrap();
    assert_eq!(
        [0, 1].map(|side| (record(&simulation, side).state.attacks.sent, received(&simulation, side))),
        [(69, vec![]), (69, vec![])]
    );
}

#[test]
fn when_the_time_is_up_the_higher_score_wins() {
    let mut simulation = round(
        &format!(
            "cpu = [0, 0]\nsettings = {{ time_limit = 9, attack = 0 }}\nboard = [{{}}, {{ {CHAINING} }}]"
        ),
        &[],
    );
    simulation.run_blocking(1000).unwrap();
    assert_eq!(simulation.winner(), Some(1));
}

#[test]
fn mods_change_the_attack_through_the_score_and_through_their_hook() {
    for (source, sent) in [
        ("function onChain(_, link) link.score = link.score * 2 end", 138),
        ("function onStart(_, start) start.score = 700 end", 79),
        ("function attack(_, sending) sending.amount = sending.chain + 0.5 end", 15),
        ("function attack() return -1 end", 0),
    ] {
        assert_eq!(record(&one_sided(&[source]), 0).state.attacks.sent, sent, "{source}");
    }
    let failure = one_sided(&["\nfunction attack() return 'a lot' end"]).run_blocking(1).unwrap_err();
    assert_eq!(failure.to_string(), "a.lua:2: `attack` must give a number for the amount, not a string");
}

#[test]
fn each_side_has_its_own_mods_and_garbage_is_no_turn_to_them() {
    let mut simulation = one_sided(&["local hits, turns = 0, 0
        function onTurnEnd() turns = turns + 1 end
        function onGarbage(game, landing) hits = hits + #landing.cells end
        function onEnd(game) print(hits > 30, game.turn == turns) end"]);
    simulation.run_blocking(10_000).unwrap();
    let printed =
        |side| record(&simulation, side).turns.iter().flat_map(Turn::notes).cloned().collect::<Vec<_>>();
    assert_eq!(
        [printed(0), printed(1)],
        [vec![], vec![Note::Print { by: "a".into(), text: "true\ttrue".into() }]]
    );
}

#[test]
fn a_round_is_the_same_however_late_the_threads_are_and_plays_again_from_its_record() {
    for boards in ["", "rules = 'classic'", "board = [{}, { rules = 'tetromino' }]"] {
        let keys = format!("cpu = [2, 3]\nsettings.margin_time = 10\n{boards}");
        let mut patient = round(&keys, &[]);
        let mut hasty = round(&keys, &[]);
        patient.run_blocking(100_000).unwrap();
        // Next to no answer comes in this time, but the wait lets the jobs have the processor.
        hasty.max_wait = Duration::from_micros(1);
        while !hasty.is_over() {
            hasty.advance(7.0 * FRAME);
        }
        assert!(patient.is_over() && received(&patient, 0).len() + received(&patient, 1).len() > 0);
        assert_eq!(hasty.round_record(), patient.round_record());

        let text = patient.replay_text(patient.round_record().into_iter().collect()).unwrap();
        let Replay { level, mut rounds } = Replay::read("a", &text).unwrap();
        let level = level.into();
        assert_eq!(verify(&level, &[], &rounds[0]), Ok(None));
        let sides = &mut rounds[0].sides;
        *sides.iter_mut().flat_map(|side| &mut side.moves).find(|played| played.frame().is_none()).unwrap() =
            Move::Incoming(99);
        assert!(verify(&level, &[], &rounds[0]).unwrap().unwrap().contains("leaves its record"));
    }
}

#[test]
fn the_cpu_steers_to_the_moves_that_it_chose() {
    // A misplaced tetromino leaves a hole, and a spin takes the right turn at the right height.
    let mut simulation = round("cpu = [3, 3]\nrules = 'tetromino'\nsettings.attack = 0", &[]);
    simulation.run_blocking(3000).unwrap();
    let spins = record(&simulation, 0)
        .turns
        .iter()
        .flat_map(Turn::links)
        .filter(|link| link.feat.unwrap().spin.is_some());
    assert!(!simulation.is_over() && spins.count() >= 2);
}

#[test]
fn the_cpu_plays_under_every_bundled_rule_mod() {
    let blobs = [
        "bombs",
        "ice",
        "viruses",
        "columns",
        "rising-floor",
        "fever",
        "payback",
        "capsules",
        "crash-gems",
        "water",
        "spinner",
    ]
    .map(|name| (name, "tsu"));
    for (name, rules) in blobs.into_iter().chain([("cascade", "tetromino"), ("pentominoes", "tetromino")]) {
        let level = GameConfig::of(
            &format!("mode = 'versus'\ncpu = [1, 3]\nrules = '{rules}'\nmods = ['{name}']"),
            &[],
        )
        .level;
        let mut simulation =
            Simulation::new(&level, "a", &Store::at("none").scripts_of(&level, &Place::Nowhere).unwrap());
        simulation.start();
        simulation.wait_for_jobs().unwrap();
        while record(&simulation, 1).state.steps() <= 8 {
            assert_eq!(simulation.step_blocking(), Ok(()), "{name}");
            assert!(simulation.frame < 1500, "{name}");
        }
    }
}

#[test]
fn a_chain_that_is_under_way_at_the_time_limit_is_played_out_and_counts() {
    // The first board's three links are over by then, and lead until the second's fourth.
    let short = "cells = [[0, 2, 3, 0, 0, 0], [4, 4, 2, 3, 0, 0], [4, 4, 2, 3, 0, 0], [4, 4, 2, 3, 0, 0]]";
    let boards = format!("board = [{{ {short} }}, {{ {CHAINING} }}]");
    let mut simulation =
        round(&format!("cpu = [0, 0]\nsettings = {{ time_limit = 1, attack = 0 }}\n{boards}"), &[]);
    simulation.run_blocking(2000).unwrap();
    assert_eq!(simulation.winner(), Some(1));
    assert_eq!([0, 1].map(|side| simulation.slots[side].result()), [Some(Status::Lost(Loss::OutOfTime)); 2]);

    let text = simulation.replay_text(simulation.round_record().into_iter().collect()).unwrap();
    let Replay { level, rounds } = Replay::read("a", &text).unwrap();
    assert!(text.starts_with("format = 3"));
    assert_eq!(verify(&level.into(), &[], &rounds[0]), Ok(None));
}

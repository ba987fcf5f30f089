use super::*;
use crate::format::replay::Replay;
use crate::game::Record;
use crate::rules::{Note, Turn};
use crate::store::{Place, Store};

/// The opening sets off five links, which send 69.
const CHAINING: &str =
    "cells = [[0, 2, 3, 1, 4, 0], [0, 4, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4], [4, 4, 2, 3, 1, 4]]";

fn round(keys: &str, mods: &[&str]) -> Table {
    let mut table = table(&format!("mode = 'versus'\n{keys}"), mods);
    table.start();
    table
}

fn one_sided(mods: &[&str]) -> Table {
    round(&format!("cpu = [0, 0]\nboard = [{{ {CHAINING} }}, {{}}]"), mods)
}

fn record(table: &Table, side: usize) -> &Record {
    table.seats[side].session.record().unwrap()
}

fn received(table: &Table, side: usize) -> Vec<u32> {
    record(table, side)
        .moves()
        .into_iter()
        .filter_map(|played| if let Move::Incoming(count) = played { Some(count) } else { None })
        .collect()
}

#[test]
fn garbage_comes_after_the_chain_and_one_drop_after_each_pair() {
    let mut table = one_sided(&[]);
    while table.lane().phase != Phase::NewPuyo {
        assert!(received(&table, 1).is_empty());
        table.rush(1).unwrap();
    }
    assert_eq!(table.round.as_ref().unwrap().tray(1).ready, 69);
    table.rush(10_000).unwrap();
    let moves = record(&table, 1).moves();
    assert_eq!((moves[moves.len() - 1], table.winner()), (Move::Incoming(30), Some(0)));
    assert!(moves.windows(2).all(|pair| pair.iter().any(|played| matches!(played, Move::Place { .. }))));
}

#[test]
fn two_that_die_on_one_frame_draw() {
    let mut table = round("cpu = [0, 0]", &[]);
    table.rush(10_000).unwrap();
    assert_eq!((table.is_over(), table.winner()), (true, None));
    assert_eq!([0, 1].map(|side| table.seats[side].result()), [Some(Status::Lost(Loss::ToppedOut)); 2]);
}

#[test]
fn equal_chains_cancel() {
    let mut table = round(&format!("cpu = [0, 0]\nboard = [{{ {CHAINING} }}]"), &[]);
    table.rush(1000).unwrap();
    assert_eq!(
        [0, 1].map(|side| (record(&table, side).state.duel.sent, received(&table, side))),
        [(69, vec![]), (69, vec![])]
    );
}

#[test]
fn when_the_time_is_up_the_higher_score_wins() {
    let mut table = round(
        &format!(
            "cpu = [0, 0]\nsettings = {{ time_limit = 9, attack = 0 }}\nboard = [{{}}, {{ {CHAINING} }}]"
        ),
        &[],
    );
    table.rush(1000).unwrap();
    assert_eq!(table.winner(), Some(1));
}

#[test]
fn mods_change_the_attack_through_the_score_and_through_their_hook() {
    for (source, sent) in [
        ("function onChain(_, link) link.score = link.score * 2 end", 138),
        ("function onStart(_, start) start.score = 700 end", 79),
        ("function attack(_, sending) sending.amount = sending.chain + 0.5 end", 15),
        ("function attack() return -1 end", 0),
    ] {
        assert_eq!(record(&one_sided(&[source]), 0).state.duel.sent, sent, "{source}");
    }
    let failure = one_sided(&["\nfunction attack() return 'a lot' end"]).rush(1).unwrap_err();
    assert_eq!(failure.to_string(), "a.lua:2: `attack` must give a number for the amount, not a string");
}

#[test]
fn each_side_has_its_own_mods_and_garbage_is_no_turn_to_them() {
    let mut table = one_sided(&["local hits, turns = 0, 0
        function onTurnEnd() turns = turns + 1 end
        function onGarbage(game, landing) hits = hits + #landing.cells end
        function onEnd(game) print(hits > 30, game.turn == turns) end"]);
    table.rush(10_000).unwrap();
    let printed = |side| record(&table, side).turns.iter().flat_map(Turn::notes).cloned().collect::<Vec<_>>();
    assert_eq!(
        [printed(0), printed(1)],
        [vec![], vec![Note::Print { by: "a".into(), text: "true\ttrue".into() }]]
    );
}

#[test]
fn a_round_is_the_same_however_late_the_threads_are_and_plays_again_from_its_record() {
    for boards in ["", "rules = 'classic'", "board = [{}, { rules = 'tetromino' }]"] {
        let keys = format!("cpu = [2, 3]\nsettings.margin_time = 10\n{boards}");
        let (mut patient, mut hasty) = (round(&keys, &[]), round(&keys, &[]));
        patient.rush(100_000).unwrap();
        hasty.patience = Duration::ZERO;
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
    let mut table = round("cpu = [3, 3]\nrules = 'tetromino'\nsettings.attack = 0", &[]);
    table.rush(3000).unwrap();
    let spins =
        record(&table, 0).turns.iter().flat_map(Turn::links).filter(|link| link.feat.unwrap().spin.is_some());
    assert!(!table.is_over() && spins.count() >= 2);
}

#[test]
fn the_cpu_plays_under_every_bundled_rule_mod() {
    let blobs =
        ["bombs", "ice", "viruses", "columns", "rising-floor", "fever", "payback"].map(|name| (name, "tsu"));
    for (name, rules) in blobs.into_iter().chain([("cascade", "tetromino"), ("pentominoes", "tetromino")]) {
        let level =
            Recipe::of(&format!("mode = 'versus'\ncpu = [1, 3]\nrules = '{rules}'\nmods = ['{name}']"), &[])
                .level;
        let mut table =
            Table::new(&level, "a", &Store::at("none").scripts_of(&level, &Place::Nowhere).unwrap());
        table.start();
        assert_eq!(table.rush(1500), Ok(()), "{name}");
        assert!(record(&table, 1).state.steps() > 8, "{name}");
    }
}

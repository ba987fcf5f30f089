//! What mods can do in a match: send garbage, tell the sides apart and watch the opponent.

use super::*;
use crate::formats::replay::Replay;
use crate::mods::game::{Game, Record};
use crate::rules::{ActionName, Note, Target, Turn};

fn record(simulation: &Simulation, side: usize) -> &Record {
    simulation.slots[side].session.record().unwrap()
}

fn assert_replay_holds(simulation: &Simulation) {
    let text = simulation.replay_text(simulation.round_record().into_iter().collect()).unwrap();
    let Replay { level, rounds } = Replay::read("a", &text).unwrap();
    assert_eq!(verify(&level.into(), &simulation.slots[0].session.config().scripts, &rounds[0]), Ok(None));
}

#[test]
fn sent_garbage_cancels_and_crosses_like_any_attack() {
    let source =
        "mod = { actions = { jab = {} } } function act(game) game:send(game.side == 1 and 8 or 3) end";
    for rules in ["tsu", "tetromino"] {
        let level =
            format!("mode = 'versus'\ncpu = [0, 0]\nrules = '{rules}'\nsettings = {{ time_limit = 4 }}");
        let mut simulation = simulation(&level, &[source]);
        simulation.start();
        simulation.until(BoardLoop::is_ready);
        for side in [0, 1] {
            simulation.slots[side].request(Move::act(ActionName::parse("jab").unwrap(), Target::None));
            simulation.advance(0.5);
        }
        simulation.run_blocking(2000).unwrap();
        let totals = [0, 1].map(|side| record(&simulation, side).state.attacks);
        assert_eq!(totals.map(|it| (it.sent, it.received)), [(8, 0), (3, 5)], "{rules}");
        assert_replay_holds(&simulation);
    }
}

#[test]
fn outside_versus_nothing_is_sent_and_a_bad_amount_gets_its_line() {
    let start =
        |body: &str| Game::start(GameConfig::of("", &[&format!("function beforeGame(game)\n{body} end")]));
    assert_eq!(start("game:send(6)").unwrap().record.state.attacks.sent, 0);
    let problem = start("game:send(-1)").err().unwrap().to_string();
    assert!(problem.starts_with("a.lua:2: game:send takes an amount of garbage from 0"), "{problem}");
}

#[test]
fn each_side_hears_of_the_other_and_the_replay_holds() {
    let source = "function onOpponent(game, other)
          print(game.side, other.count, other.top)
          other.score = other.count
        end";
    let level = "mode = 'versus'\ncpu = [1, 1]\nsettings = { time_limit = 6 }
        board = [{ cells = [[1, 0, 0, 0, 0, 0], [2, 3, 0, 0, 0, 0]] }, {}]";
    let mut simulation = simulation(level, &[source]);
    simulation.start();
    simulation.run_blocking(2000).unwrap();
    let heard = |side| -> Vec<String> {
        let notes = record(&simulation, side).turns.iter().flat_map(Turn::notes);
        notes
            .filter_map(|note| {
                if let Note::Print { text, .. } = note { Some(text.replace('\t', " ")) } else { None }
            })
            .collect()
    };
    assert_eq!((&*heard(0)[0], &*heard(1)[0]), ("1 0 0", "2 3 2"));
    assert!(heard(0).len() <= 13, "the two mods answer each other without a pause");
    assert!(heard(0).iter().any(|news| news.starts_with("1 2 ")) && record(&simulation, 0).state.steps() > 1);
    assert_replay_holds(&simulation);
}

#[test]
fn an_action_that_is_pressed_as_the_piece_lands_waits_for_the_next_piece() {
    let source = "mod = { actions = { jab = {} } } function act() end";
    let jab = Move::act(ActionName::parse("jab").unwrap(), Target::None);
    let loose_pair = "queue = [[1, 2]]\ncells = [[0, 0, 0, 0, 0, 0]]";
    let popping_pair = "queue = [[4, 4]]\ncells = [[4, 4, 0, 0, 0, 0]]";
    for board in [loose_pair, popping_pair] {
        let mut simulation =
            simulation(&format!("mode = 'endless'\nrules = 'tsu'\n[[board]]\n{board}"), &[source]);
        simulation.start();
        simulation.until(BoardLoop::is_ready);
        simulation.slots[0].set_button(Down, true);
        simulation.until(BoardLoop::is_animating_turn);
        simulation.slots[0].set_button(Down, false);
        simulation.slots[0].request(jab);
        simulation.until(BoardLoop::is_ready);
        simulation.advance(0.1);
        assert_eq!(simulation.moves().last().map(|played| played.at(0)), Some(jab), "{board}");
    }
}

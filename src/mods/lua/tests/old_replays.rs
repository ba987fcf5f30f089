//! The mods of a replay of an older format run as they did when it was recorded.

use std::sync::Arc;

use super::console;
use crate::formats::replay::Replay;
use crate::mods::game::{Failure, Game, GameConfig, Record};
use crate::mods::lua::Script;
use crate::rules::Overrides;
use crate::rules::mod_files::ModSource;

/// A replay under one mod. Its moves pop four reds, and then drop a garbage blob.
fn replay(format: u32, source: &str) -> Replay {
    let text = format!(
        "format = {format}
        level = '''
        mode = 'puzzle'
        mods = ['a']
        board = [{{ queue = [[4, 4], {{ garbage = [1, 0, 0, 0, 0, 0] }}], cells = [[4, 4, 0, 0, 0, 1]] }}]
        scripts.a = \"\"\"{source}\"\"\"
        '''
        round = [{{ seed = '', board = [{{ status = 'lost', score = 0, moves = '3N --' }}] }}]"
    );
    Replay::read("a.replay", &text).unwrap()
}

fn play(replay: &Replay) -> Result<Record, Failure> {
    let ModSource::File(text) = &replay.level.scripts["a"] else { panic!("the mod is one file") };
    let level = Arc::new(replay.level.clone());
    let scripts = vec![Script::of("a", text)];
    let mut game = Game::start(GameConfig { level, board: 0, seed: String::new(), scripts })?;
    replay.rounds[0].sides[0].moves.iter().try_for_each(|&played| game.play(played))?;
    Ok(game.record)
}

fn printed(format: u32, source: &str) -> String {
    console(&play(&replay(format, source)).unwrap()).join(" | ")
}

#[test]
fn a_helper_may_have_the_name_of_any_newer_hook() {
    for name in ["onIncoming", "placeGarbage", "act", "onTimer", "onPick", "worth", "draw"] {
        for value in ["function() print('called') end", "7"] {
            let record = play(&replay(2, &format!("{name} = {value}"))).unwrap();
            let info = &record.mods[0];
            assert_eq!(console(&record), [""; 0], "{name}");
            assert!(!info.changes_rules && !info.hears_incoming && !info.only_looks, "{name}");
        }
    }
}

#[test]
fn the_mod_table_may_hold_anything_under_a_newer_key() {
    for keys in [
        "cards = 52",
        "run = 'far'",
        "skin = 'dark'",
        "cells = { a = { data = 1, links = 2, shows = 3, look = { image = 'lost.png' } } }",
        "pieces = { a = { shape = { '#' }, kicks = 'high' } }",
    ] {
        let source = format!("mod = {{ api = 1, {keys} }}");
        assert_eq!(printed(1, &source), "", "{keys}");
        assert!(play(&replay(3, &source)).is_err(), "{keys}");
    }
}

#[test]
fn only_a_mod_that_said_api_2_had_the_newer_hooks_and_fields() {
    let source = "function onLock(_, landing) print(landing.piece ~= nil) end
        function onChain(_, link) print(link.broken ~= nil) end
        function placeGarbage() print('placed') end";
    let all = "true | true | placed";
    assert_eq!(printed(2, source), "false | false");
    assert_eq!(printed(2, &format!("mod = {{ api = 2 }} {source}")), all);
    for api in ["nil", "1", "2"] {
        assert_eq!(printed(3, &format!("mod = {{ api = {api} }} {source}")), all);
    }
}

#[test]
fn the_sandbox_is_as_it_was() {
    let source = "mod = { api = 2 } local step = pairs({ 5 }) print(package ~= nil, step({ 6 }))";
    assert_eq!(printed(2, source), "false\t1\t5");
    assert_eq!(printed(3, source), "true\t1\t6");
}

#[test]
fn an_old_replay_plays_the_same_after_it_has_been_saved_again() {
    let old = replay(2, "function placeGarbage() error('a helper') end");
    let saved = Replay::read("a.replay", &old.write(&Overrides::new()).unwrap()).unwrap();
    assert_eq!(saved, old);
    assert_eq!(play(&saved).unwrap().state.turn, 2);
}

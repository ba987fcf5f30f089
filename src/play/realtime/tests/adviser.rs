//! The CPU under mods that it knows only by playing them.

use crate::ai::cpu::{Adviser, Observation, Style};
use crate::mods::game::{Game, GameConfig, Record};
use crate::rules::{State, Status};
use crate::store::{Place, Store};

/// A popping rule that no bundled mod has: red takes five.
const STUBBORN_RED: &str = "function findErase(_, groups)
    for i = #groups, 1, -1 do
      if groups[i].color == 'red' and #groups[i].cells < 5 then table.remove(groups, i) end
    end
    return groups
  end";

fn bundled(keys: &str) -> GameConfig {
    let config = GameConfig::of(keys, &[]);
    GameConfig { scripts: Store::at("none").scripts_of(&config.level, &Place::Nowhere).unwrap(), ..config }
}

/// Strength 3 plays up to `pieces`, or until the game `is_done`.
fn played(config: &GameConfig, pieces: usize, is_done: impl Fn(&State) -> bool) -> Record {
    let mut game = Game::start(config.clone()).unwrap();
    let mut adviser = Adviser::new(Style::of_strength(3).unwrap());
    while let state = &game.record.state
        && state.status == Status::Playing
        && state.turn < pieces
        && !is_done(state)
    {
        adviser.ask(config, &game.record, Observation::of(state, ""));
        game.play(adviser.wait()[0]).unwrap();
    }
    game.record
}

#[test]
fn it_builds_chains_under_cells_and_popping_rules_of_mods() {
    for config in
        [bundled("mods = ['ice']"), bundled("mods = ['bombs']"), GameConfig::of("", &[STUBBORN_RED])]
    {
        let state = played(&config, 60, |state| state.best_chain >= 5).state;
        assert!(state.best_chain >= 5, "{}: {}", config.scripts[0].name, state.best_chain);
    }
}

#[test]
fn it_keeps_going_with_the_pieces_of_mods() {
    for keys in ["mods = ['columns']", "rules = 'tetromino'\nmods = ['pentominoes']"] {
        // More cells than the board has room for.
        let state = played(&bundled(keys), 55, |_| false).state;
        assert_eq!((state.status, state.turn), (Status::Playing, 55), "{keys}");
    }
}

#[test]
fn it_clears_cells_that_hang_in_the_air() {
    let config = bundled("mods = ['viruses']\noptions.viruses.viruses = 4");
    assert_eq!(played(&config, 80, |_| false).state.status, Status::Won);
}

#[test]
fn it_goes_for_the_chains_that_a_mod_pays_for() {
    let short = "function onTurnEnd(_, turn) turn.score = turn.chain == 2 and 50000 or 0 end";
    let record = played(&GameConfig::of("", &[short]), 30, |_| false);
    let twos = record.turns.iter().filter(|turn| turn.links().count() == 2).count();
    assert!(twos >= 3, "{twos}");
}

#[test]
fn it_cannot_tell_what_a_mods_dice_will_say() {
    // One column, drawn as the pair lands, wins the game.
    let lottery = "function onLock(_, piece) column = piece.cells[1].x end
        function afterTurn(game) if column == math.random(6) then game:win() end end";
    let wins = (0..8).filter(|seed| {
        let config = GameConfig::of(&format!("seed = '{seed}'"), &[lottery]);
        played(&config, 1, |_| false).state.status == Status::Won
    });
    // A CPU that could see the dice would win every game.
    assert!(wins.count() < 4);
}

#[test]
fn it_plays_on_when_a_mod_fails_in_moves_that_it_only_tries() {
    let touchy = "function onLock(_, piece) assert(piece.cells[1].x > 2) end";
    assert_eq!(played(&GameConfig::of("", &[touchy]), 6, |_| false).state.turn, 6);
}

#[test]
fn it_follows_a_game_that_has_been_taken_back() {
    // Each pair must go one column further right than the last.
    let stairs = "local turn = 0
        function onLock(_, piece) turn = turn + 1; assert(piece.cells[1].x == turn and piece.cells[2].x == turn) end";
    let config = GameConfig::of("", &[stairs]);
    let mut adviser = Adviser::new(Style::of_strength(3).unwrap());
    for (moves, column) in [("1N 2N 3N", '4'), ("1N", '2'), ("1N 2N", '3')] {
        let mut game = Game::start(config.clone()).unwrap();
        game.play_text(moves).unwrap();
        adviser.ask(&config, &game.record, Observation::of(&game.record.state, ""));
        assert!(adviser.wait()[0].long_token().starts_with(column), "{moves}");
    }
}

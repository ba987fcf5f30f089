mod actions;
mod cell_data;
mod drawing;
mod rule_faults;
mod rule_mods;
mod saved;
mod skins;
mod stepper;
mod turning;

use proptest::prelude::*;

use super::*;
use crate::rules::labels::parse_moves;
use crate::rules::testing::seeded;
use crate::rules::{OptionValue, Status};

/// Three reds on the floor, so that `1N` pops five for 100 points, and 2,100 for the all clear.
const PUZZLE: &str = "
[[goal]]
kind = 'score'
at_least = 2300
[[board]]
queue = [[4, 4], { garbage = [0, 0, 0, 0, 0, 1] }, [2, 2], [2, 2], [1, 1]]
cells = [[4, 4, 4, 0, 0, 0]]";

const DOUBLE: &str = "function onChain(game, link) link.score = link.score * 2 end";

/// Keeps state in every way that Lua can, and rolls dice.
const STATEFUL: &str = "
    local locks, seen = 0, {}
    local ticket = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i) end end)
    function onLock(game, piece)
      locks = locks + 1
      seen[piece.cells[1].color] = locks
      for _, at in pairs(seen) do total = (total or 0) * 3 % 1000 + at end
      piece.score = total + ticket() + math.random(1000)
    end";

impl GameConfig {
    pub fn of(level: &str, mods: &[&str]) -> Self {
        let level = Arc::new(crate::formats::level::read("level.toml", level).unwrap().0);
        let scripts =
            mods.iter().zip('a'..).map(|(text, name)| Script::of(&name.to_string(), text)).collect();
        Self {
            seed: if level.seed.is_empty() { "test".into() } else { level.seed.clone() },
            level,
            board: 0,
            scripts,
        }
    }
}

fn session(level: &str, mods: &[&str], moves: &str) -> Session {
    let mut session = Session::new(GameConfig::of(level, mods), parse_moves(moves, 6).unwrap());
    session.finish();
    session
}

fn play(session: &mut Session, token: &str) -> Option<Update> {
    session.play(parse_moves(token, 6).unwrap()[0]);
    session.finish()
}

fn undo(session: &mut Session) {
    session.undo();
    session.finish();
}

fn reload(session: &mut Session, mods: &[&str]) {
    session.set_config(GameConfig::of(PUZZLE, mods));
    session.finish();
}

fn standing(session: &Session) -> (usize, i64) {
    let state = &session.record().unwrap().state;
    (state.turn, state.score)
}

#[test]
fn undo_goes_back_over_a_garbage_drop_to_the_players_last_choice() {
    let mut session = session(PUZZLE, &[], "6N --");
    undo(&mut session);
    assert_eq!(standing(&session), (0, 0));
    assert!(!session.can_undo());
}

#[test]
fn another_move_after_an_undo_ends_the_redo() {
    let mut session = session(PUZZLE, &[], "6N -- 5N");
    undo(&mut session);
    undo(&mut session);
    play(&mut session, "6N");
    assert_eq!(session.redo_move(), Some(Move::Garbage));
    undo(&mut session);
    play(&mut session, "5N");
    assert_eq!(session.redo_move(), None);
}

#[test]
fn new_mods_rescore_the_game_and_moves_past_its_new_end_come_back() {
    let mut session = session(PUZZLE, &[], "1N -- 5N");
    reload(&mut session, &[DOUBLE]);
    assert_eq!((standing(&session), session.record().unwrap().state.status), ((1, 2300), Status::Won));
    reload(&mut session, &[]);
    assert_eq!(standing(&session), (3, 2200));
}

#[test]
fn a_failing_mod_stops_its_turn_and_sits_out_while_the_others_go_on() {
    let broken = "function onChain(game, link)\n print('before')\n error('oops')\nend";
    let mut session = session(PUZZLE, &[broken, DOUBLE], "");
    assert_eq!(play(&mut session, "1N"), Some(Update::Refused));
    assert_eq!(standing(&session), (0, 0));
    let fault = &session.faults()[0];
    assert_eq!(fault.problem.to_string(), "a.lua:3: oops");
    assert_eq!(*fault.console, [Note::Print { by: "a".into(), text: "before".into() }]);

    assert_eq!(play(&mut session, "1N"), Some(Update::Played));
    assert_eq!(standing(&session), (1, 2300));
    reload(&mut session, &[DOUBLE, DOUBLE]);
    assert_eq!((standing(&session), session.faults()), ((1, 2500), &[][..]));
}

#[test]
fn a_mod_may_set_the_size_and_is_blamed_if_the_board_no_longer_fits() {
    let wide = "mod = { settings = { width = 8, erase_count = 3 } }";
    let record =
        Game::start(GameConfig::of("[[board]]\ncells = [[1, 1, 1, 0, 0, 0, 0, 2]]", &[wide])).unwrap().record;
    assert_eq!((record.state.grid.width(), record.state.score), (8, 30));

    let session = session(PUZZLE, &[wide], "");
    assert!(
        session.faults()[0].problem.cause.starts_with("with the settings of the mod `a`, each row has 6")
    );
    assert_eq!(session.record().unwrap().state.grid.width(), 6);
}

#[test]
fn a_levels_options_are_checked_against_the_mods() {
    let script = "mod = { options = { bonus = { default = 5, min = 0, max = 9 } } }
        function onStart(game, start) start.score = game.options.bonus end";
    let start = |options: &str| Game::start(GameConfig::of(&format!("[options.A]\n{options}"), &[script]));
    assert_eq!(start("").unwrap().record.state.score, 5);
    assert_eq!(start("Bonus = 7.0").unwrap().record.state.score, 7);
    assert_eq!(
        start("bonus = 10").err().unwrap().to_string(),
        "level.toml:2: the option `bonus` of the mod `a` must be a whole number from 0 up to 9, not 10"
    );
    let record = start("bonsu = 1").unwrap().record;
    assert!(record.mods[0].warnings[0].cause.ends_with("did you mean `bonus`?"));
    assert_eq!(record.mods[0].manifest.options[0].default, OptionValue::Integer(5));
}

#[test]
fn only_an_endless_game_without_a_seed_draws_one() {
    let seed = |level| seed_for(&GameConfig::of(level, &[]).level);
    assert_eq!((seed("seed = 'x'").as_str(), seed(PUZZLE).as_str()), ("x", ""));
    assert!((0..8).any(|_| seed("") != seed("")));
}

#[test]
fn a_seed_deals_the_same_pairs_in_every_release() {
    let dealt = |rules: &str| {
        let state = Game::start(GameConfig::of(&format!("rules = '{rules}'\nseed = 'kept'"), &[]))
            .unwrap()
            .record
            .state;
        let letters = |number| match state.setup.dealer.step(number) {
            crate::rules::Step::Pair(pair) => {
                String::from_iter([pair.pivot.letter(), pair.satellite.letter()])
            }
            crate::rules::Step::Tetromino(shape) => shape.cell().letter().into(),
            other => panic!("{other:?}"),
        };
        (0..6).map(letters).collect::<String>()
    };
    assert_eq!([dealt("classic"), dealt("tsu")], ["BBBPBRBRRBGR", "BPPPGBRRPBPR"]);
    assert_eq!(dealt("tetromino"), "ILOZJT");
}

#[test]
fn a_line_clear_reaches_the_same_hooks() {
    let level = "rules = 'tetromino'\nmode = 'puzzle'\nsettings = { width = 4 }\nboard = [{ queue = ['I', 'O'], cells = [[8, 0, 0, 8], [1, 0, 0, 8]] }]";
    let watcher = "function onErase(game, row) print(row.color, row.size, row.chain, game:get(1, row.cells[1].y)) end
        function onChain(game, link) print(game.rules, link.lines, link.spin, link.combo, link.back_to_back, #link.groups) end
        function onZenkeshi(_, clear) print(clear.score) end";
    let session = session(level, &[DOUBLE, watcher], "2N 2N");
    let printed = session.record().unwrap().turns.iter().flat_map(Turn::notes).map(|note| match note {
        Note::Print { text, .. } => text.replace('\t', " "),
        other => panic!("{other:?}"),
    });
    let wanted = [
        "nil 4 1 I",
        "tetromino 1 nil 0 false 1",
        "nil 4 1 I",
        "nil 4 1 gray",
        "tetromino 2 nil 1 false 2",
        "1200",
    ];
    assert_eq!(printed.collect::<Vec<_>>(), wanted);
    assert_eq!(standing(&session), (2, 2 * 100 + 2 * 350 + 1200));
}

/// Plays the legal placement that each choice picks, until the game ends.
fn play_choices(session: &mut Session, choices: &[prop::sample::Index]) {
    for choice in choices {
        let state = &session.record().unwrap().state;
        if state.status == Status::Playing {
            let placement = *choice.get(&state.reach().placements().collect::<Vec<_>>());
            session.play(Move::from(placement).with_drop_points(choice.index(12) as u32));
            assert_eq!(session.finish(), Some(Update::Played));
        }
    }
}

fn any_game() -> impl Strategy<Value = Session> {
    let choices = prop::collection::vec(any::<prop::sample::Index>(), 1..24);
    ("classic|tsu", "[a-z]{4}", choices).prop_map(|(rules, seed, choices)| {
        let level = format!("rules = '{rules}'\nseed = '{seed}'\nsettings = {{ colors = 3 }}");
        let mut session = session(&level, &[STATEFUL, DOUBLE], "");
        play_choices(&mut session, &choices);
        session
    })
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (self.config(), self.record().map(Record::moves)).fmt(f)
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_replay_equals_the_play(played in any_game()) {
        let record = played.record().unwrap();
        let mut replay = Session::new(played.config().clone(), record.moves());
        replay.finish();
        prop_assert_eq!(&replay.record().unwrap().turns, &record.turns);
        prop_assert_eq!(record.turns.iter().map(Turn::points).sum::<i64>(), record.state.score);
    }

    #[test]
    fn undo_then_redo_changes_nothing(mut session in any_game(), back in 1..30_usize) {
        let before = session.record().unwrap().clone();
        (0..back).for_each(|_| session.undo());
        session.finish();
        let kept = before.turns.len().saturating_sub(back).max(1);
        prop_assert_eq!(&session.record().unwrap().turns[..], &before.turns[..kept]);
        while let Some(played) = session.redo_move() {
            session.play(played);
            session.finish();
        }
        prop_assert_eq!(&session.record().unwrap().turns, &before.turns);
        prop_assert_eq!(&session.record().unwrap().state.grid, &before.state.grid);
    }
}

use super::*;
use crate::formats::saved::SavedToml;
use crate::rules::saved::SavedTable;

const PAIRS: &str = "mode = 'puzzle'\nboard = [{ queue = [[4, 2], [1, 1], [2, 2], [3, 3]] }]";

/// Keeps the table in a variable, so that later hooks change it without naming `game.saved`.
const COUNTER: &str = "
    local saved
    function onStart(game) saved = game.saved end
    function onLock(game, piece)
      saved.locks = (saved.locks or 0) + piece.cells[1].x
      piece.score = saved.locks
    end";

fn table(text: &str) -> SavedTable {
    toml::from_str::<SavedToml>(text).unwrap().0
}

fn starting_from(saved: &str, mods: &[&str]) -> GameConfig {
    let mut config = GameConfig::of(PAIRS, mods);
    config.scripts[0].saved = table(saved);
    config
}

#[test]
fn saved_data_follows_the_moves_through_undo_and_reload_and_no_other_mod_has_it() {
    let mut session = Session::new(starting_from("locks = 10", &[COUNTER, COUNTER]), Vec::new());
    let saved = |session: &Session| ["a", "b"].map(|name| session.record().unwrap().saved[name].clone());
    session.finish();
    play(&mut session, "1N");
    play(&mut session, "2N");
    assert_eq!(saved(&session), [table("locks = 13"), table("locks = 3")]);
    undo(&mut session);
    assert_eq!(saved(&session), [table("locks = 11"), table("locks = 1")]);
    session.set_config(starting_from("locks = 10", &[&COUNTER.replace("+ piece", "- piece"), ""]));
    session.finish();
    assert_eq!(saved(&session), [table("locks = 9"), table("")]);
}

#[test]
fn looking_ahead_gives_each_line_its_own_saved_data() {
    let slow = format!("main = coroutine.running() {COUNTER}");
    for (source, is_slow) in [(COUNTER, false), (&slow, true)] {
        let config = starting_from("locks = 10", &[source]);
        let (mut stepper, start) = Stepper::start(&config, &[], &Arc::default()).unwrap();
        for (line, score) in [("1N 2N", 11 + 13), ("3N 2N", 13 + 15), ("1N 1N", 11 + 12)] {
            let moves = parse_moves(line, 6).unwrap().into_iter();
            let end =
                moves.fold(start.clone(), |position, played| stepper.play(&position, played).unwrap().0);
            assert_eq!(end.state.score, score, "{line}");
        }
        assert_eq!(stepper.slowness().is_some(), is_slow);
    }
}

#[test]
fn what_cannot_be_saved_fails_at_its_line_and_the_old_data_stays() {
    for (line, wanted) in [
        ("local t = game.saved t.a = { t }", "`game.saved.a[1]` is a table that it is inside of"),
        ("game.saved.f = print", "`game.saved.f` is a function; only numbers"),
        ("game.saved.n = 0 / 0", "`game.saved.n` must be a finite number"),
        ("game.saved.s = '\\xff'", "`game.saved.s` must be UTF-8 text"),
        ("game.saved[{}] = 1", "`game.saved` has a key that is neither"),
        ("game.saved[1.5] = 1", "`game.saved` has a key that is neither"),
        ("for i = 1, 2000 do game.saved[i] = i end", "`game.saved` has over 2000 values"),
        ("game.saved.s = ('x'):rep(16385)", "`game.saved` has over 16 KiB of text"),
        ("game.saved.t = {{{{{{{{1}}}}}}}}", "`game.saved` has tables that are over 8 deep"),
        ("game.saved = 5", "game.saved must be a table"),
    ] {
        let source = format!("function afterTurn(game)\n  game.saved.old = 2\n  {line}\nend");
        let mut session = Session::new(starting_from("old = 1", &[&source]), Vec::new());
        session.finish();
        assert_eq!(play(&mut session, "1N"), Some(Update::Refused), "{line}");
        let problem = session.faults()[0].problem.to_string();
        assert!(problem.starts_with(&format!("a.lua:3: {wanted}")), "{problem}");
        assert_eq!(session.record().unwrap().saved["a"], table("old = 1"));
    }
}

#[test]
fn draw_reads_the_saved_data_and_cannot_change_it() {
    let source = "function onLock(game, piece) piece.score = game.saved.n end
        function draw(game, canvas) canvas:text{ text = game.saved.n } game.saved.n = 7 game.saved = {} end";
    let mut game = Game::start(starting_from("n = 3", &[source])).unwrap();
    game.play_text("1N 2N").unwrap();
    assert_eq!((game.record.state.score, &game.record.saved["a"]), (6, &table("n = 3")));
}

#[test]
fn every_plain_value_comes_back_from_a_file_as_it_was() {
    let source = r#"function onStart(game)
        game.saved = { 1, 2.0, [-4] = 'a"\n\0é', ['#1'] = {}, ['$__toml_private_datetime'] = true, [''] = { { x = false } } }
        end"#;
    let saved = Game::start(GameConfig::of(PAIRS, &[source])).unwrap().record.saved["a"].clone();
    assert_eq!(saved.0.len(), 6);
    assert_eq!(table(&toml::to_string(&SavedToml(saved.clone())).unwrap()), saved);
    assert!(toml::from_str::<SavedToml>("day = 2020-01-01").is_err());
    assert!(toml::from_str::<SavedToml>(&format!("a = [{}]", "1,".repeat(2000))).is_err());
}

#[test]
fn a_merge_keeps_the_progress_of_both_games() {
    let base = table("best = 5\ncoins = 9\ngone = 1\nwon = { a = true }");
    let ours = table("best = 6\ncoins = 2\nwon = { a = true, b = true }");
    let theirs = table("best = 8\ncoins = 9\ngone = 1\nwon = { a = true, c = true }");
    let wanted = table("best = 8\ncoins = 2\nwon = { a = true, b = true, c = true }");
    assert_eq!(SavedTable::merge(&base, &ours, &theirs), wanted);
}

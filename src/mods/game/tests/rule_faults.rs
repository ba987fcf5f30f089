use super::*;

const PAIRS: &str = "mode = 'puzzle'\nboard = [{ queue = [[4, 2], [1, 1], [2, 2]] }]";

fn failure(level: &str, mods: &[&str]) -> String {
    let outcome = Game::start(GameConfig::of(level, mods)).and_then(|mut game| game.play_text("1N"));
    outcome.map_or_else(|failure| failure.to_string(), |()| "no failure".into())
}

#[track_caller]
fn assert_failures(cases: &[(&str, &str)]) {
    for (source, wanted) in cases {
        let found = failure(PAIRS, &[source]);
        assert!(found.starts_with(wanted), "{source}\n{found}");
    }
}

#[test]
fn a_bad_change_to_the_board_names_its_line() {
    assert_failures(&[
        (
            "function afterTurn(game)\ngame:set(7, 1, 'red') end",
            "a.lua:2: game:set: (7, 1) is outside the board",
        ),
        ("function afterTurn(game)\ngame:set(1, 14) end", "a.lua:2: game:set: (1, 14) is outside the board"),
        ("function afterTurn(game)\ngame:move(1, 1, 0, 1) end", "a.lua:2: game:move: (0, 1) is outside"),
        (
            "function settle(game)\ngame:set(1, 1, 'gren') end",
            "a.lua:2: game:set: unknown cell `gren`; did you mean `green`?",
        ),
        ("function settle(game)\ngame:set(1, 1, 'gray') end", "a.lua:2: game:set: unknown cell `gray`"),
        ("function settle(game)\ngame:set(1, 1, 4) end", "a.lua:2: game:set takes a cell's name or nil"),
        ("function settle(game)\ngame:set(1.5, 1, 'red') end", "a.lua:2: game:set takes two whole numbers"),
        ("function onLock(game)\ngame:set(1, 1, 'red') end", "a.lua:2: game:set: only a rule hook may"),
        ("function onLock(game)\ngame:cells('gren') end", "a.lua:2: game:cells: unknown cell `gren`"),
        ("function onLock(game)\nerror(#game:cells('Red')..' found') end", "a.lua:2: 1 found"),
        ("print（1）", "a.lua:1: syntax error near '<\\239>'; this line has `（` (U+FF08)"),
        ("if 1 != 2 then end", "a.lua:1: 'then' expected near '!'; Lua writes `!=` as `~=`"),
        ("function onLock(game)\ngame:win() end", "a.lua:2: game:win: only a rule hook may"),
    ]);
}

#[test]
fn a_bad_answer_names_its_hook() {
    assert_failures(&[
        (
            "\nfunction findErase() return 3 end",
            "a.lua:2: `findErase` must return a list of groups or nothing, not a number",
        ),
        (
            "function findErase() return { cells = {} } end",
            "a.lua:1: `findErase` must return a list of groups, not one",
        ),
        (
            "function findErase() return { { { x = 1, y = 1 } } } end",
            "a.lua:1: `findErase` gave a table as group 1",
        ),
        (
            "function findErase() return { { cells = { { 1, 1 } } } } end",
            "a.lua:1: `findErase` gave a cell of group 1 with no",
        ),
        (
            "function findErase() return { { cells = { { x = 9, y = 1 } } } } end",
            "a.lua:1: `findErase` gave a bad cell in group 1: (9, 1) is outside",
        ),
        ("function settle() return 1 end", "a.lua:1: `settle` must return true, false or nothing"),
        ("function nextPiece() return true end", "a.lua:1: `nextPiece` must return a piece"),
        (
            "function nextPiece() return 'T' end",
            "a.lua:1: `nextPiece` gave the piece `T`, which the `tsu` rules do not have",
        ),
        (
            "function nextPiece() return 'zig' end",
            "a.lua:1: `nextPiece` gave a bad piece: unknown piece `zig`",
        ),
        (
            "function nextPiece(_, piece) piece.cells[3] = 'red' end",
            "a.lua:1: `nextPiece` gave a pair 3 cells",
        ),
        (
            "function nextPiece(_, piece) piece.cells[1] = 'pink' end",
            "a.lua:1: `nextPiece` named an unknown cell `pink`",
        ),
    ]);
}

#[test]
fn a_bad_declaration_names_its_line() {
    assert_failures(&[
        ("mod = { cells = {\nred = {} } }", "a.lua:2: `mod.cells.red` needs another name"),
        ("mod = { cells = { ['a b'] = {} } }", "a.lua:1: `mod.cells.a b` needs a name of"),
        ("mod = { cells = { 'bomb' } }", "a.lua:1: `mod.cells` holds up to 64 by name"),
        (
            "mod = { cells = { a = { joins = 'red' },\nb = {\njoins = 'pink' } } }",
            "a.lua:3: `mod.cells.b.joins` is `pink`",
        ),
        (
            "mod = { cells = { a = { breaks = 'b' } } }",
            "a.lua:1: `mod.cells.a.breaks` is the unknown cell `b`",
        ),
        (
            "mod = { cells = { a = { look = { color = '#12' } } } }",
            "a.lua:1: `mod.cells.a.look.color` must be like",
        ),
        (
            "mod = { pieces = { a = { shape = { '######' } } } }",
            "a.lua:1: `mod.pieces.a.shape` must be up to 5 rows",
        ),
        ("mod = { pieces = { a = { shape = { '..' } } } }", "a.lua:1: `mod.pieces.a.shape` must be"),
        ("mod = { goals = { a = {} } }", "a.lua:1: `mod.goals.a.test` must be a function"),
        ("mod = {\nrules = 'tetromino' }", "a.lua:2: this mod is for the `tetromino` rules, not `tsu`"),
    ]);
}

#[test]
fn a_level_that_asks_for_what_its_mods_lack_names_its_line() {
    let source = "mod = { cells = { star = {} }, pieces = { bar = { shape = { '##' } } },
        goals = { go = { params = { far = 1 }, test = function() return 1 end } } }";
    for (level, wanted) in [
        (
            "\nlegend = { 10 = 'a.stra' }\nboard = [{ queue = [[10, 1]] }]",
            "level.toml:2: unknown cell `a.stra`; did you mean `a.star`?",
        ),
        (
            "legend = { 10 = 'b.star' }\nboard = [{ queue = [[10, 1]] }]",
            "level.toml:1: `b.star` needs the mod `b`",
        ),
        ("\nboard = [{ queue = ['a.bar'] }]", "level.toml:2: the piece `a.bar` has 2 squares"),
        ("\ngoal = { kind = 'a.gp' }", "level.toml:2: unknown goal `a.gp`; did you mean `a.go`?"),
        ("goal = { kind = 'a.go', fra = 2 }", "level.toml:1: unknown parameter `fra`"),
        ("goal = { kind = 'a.go', far = 'x' }", "level.toml:1: `far` must be a whole number"),
        ("goal = { kind = 'a.go', at_least = 2 }", "level.toml:1: `a.go` counts nothing"),
        ("mode = 'endless'\ngoal = { kind = 'a.go' }", "a.lua:2: the test of `go` must return true or false"),
    ] {
        let found = failure(level, &[source]);
        assert!(found.starts_with(wanted), "{level}\n{found}");
    }
}

#[test]
fn a_chain_that_never_ends_names_the_line_that_feeds_it() {
    let feed = "function settle(game)\nif game.turn > 0 then\ngame:set(6, 1, 'yellow') end end";
    let eat = "function findErase(game) return { { cells = game:cells('yellow') } } end";
    assert!(
        failure(PAIRS, &[eat, feed])
            .starts_with("b.lua:3: the chain has not ended after 1,000 links under `b` and `a`")
    );
    let flicker = "function findErase(game) game:set(1, 1, game:get(1, 1) == 'red' and 'blue' or 'red') end";
    assert!(failure(PAIRS, &[flicker]).starts_with("a.lua:1: the chain has not ended"));
}

#[test]
fn two_mods_that_clash_are_both_named() {
    let star = "mod = { cells = { star = {} } }";
    assert_eq!(
        failure(PAIRS, &[star, star]),
        "b.lua:1: the mods `a` and `b` clash: each has `star` in its `cells`"
    );
    let ends = ["win", "lose"].map(|how| format!("function afterTurn(game)\ngame:{how}() end"));
    assert!(failure(PAIRS, &[&ends[0], &ends[1]]).starts_with("b.lua:2: the mods `b` and `a` clash"));
    let game = Game::start(GameConfig::of(
        PAIRS,
        &["mod = { settings = { width = 5 } }", "mod = { settings = { width = 7 } }"],
    ));
    assert!(
        game.unwrap().record.mods[1].warnings[0]
            .cause
            .starts_with("the mods `a` and `b` set `width` to 5 and 7")
    );
}

const TOUCHY: &str = "local n = 0
    function afterTurn(game) n = n + 1 game:set(6, n, 'garbage') assert(not game:get(2, 1), 'not there') end";

#[test]
fn a_rule_mod_that_fails_stays_and_only_its_turn_is_refused() {
    let mut session = session(PAIRS, &[TOUCHY], "1N");
    assert_eq!(play(&mut session, "2N"), Some(Update::Refused));
    assert_eq!(session.faults()[0].problem.to_string(), "a.lua:2: not there");
    assert_eq!(play(&mut session, "3N"), Some(Update::Played));
    assert_eq!((session.faults().len(), session.record().unwrap().state.grid.height(5)), (0, 2));
}

#[test]
fn a_save_that_breaks_a_rule_mod_loses_no_move() {
    let mut session = session(PAIRS, &[TOUCHY], "1N 3N");
    let mut save = |source: &str| {
        session.set_config(GameConfig::of(PAIRS, &[source]));
        session.finish();
        let state = &session.record().unwrap().state;
        (session.faults().len(), state.turn, state.grid.height(5))
    };
    assert_eq!(save("function ("), (1, 2, 2), "the last version that loaded goes on");
    assert_eq!(save(&TOUCHY.replace("get(2", "get(3")), (1, 1, 1));
    assert_eq!(save(TOUCHY), (0, 2, 2));
}

#[test]
fn a_declaration_that_would_pass_unnoticed_gets_a_warning() {
    for (source, wanted) in [
        ("\nlocal mod = { name = 'A' }", "a.lua:2: `mod` is never read, because it is `local`"),
        (
            "mod = { cells = { rock = { letter = 'R' } } }",
            "a.lua:1: `mod.cells.rock.letter` is that of `red` too",
        ),
    ] {
        let warnings = &Game::start(GameConfig::of(PAIRS, &[source])).unwrap().record.mods[0].warnings;
        assert!(warnings[0].to_string().starts_with(wanted), "{warnings:?}");
    }
}

//! Cells with data, linked cells, kicks, and what mods hear of breaking and of garbage.

use super::rule_mods::{drawn, played};
use super::*;
use crate::formats::replay::timed_move;

const FUSE: &str = "mod = { cells = { fuse = {
    data = { turns = { default = 3, max = 9 }, owner = { default = 'me', choices = { 'me', 'you' } }, lit = false } } } }\n";

const BRICK: &str = "mod = { cells = { brick = { links = true, joins = 'blue' } },
    pieces = { arch = { shape = { '###', '#..' }, cell = 'brick' } } }\n";

/// The name of each cell with its data, lowest then leftmost first.
fn forms(record: &Record) -> Vec<&str> {
    record.state.grid.filled().map(|(_, cell)| record.state.content().form_name(cell)).collect()
}

fn fault(level: &str, source: &str) -> String {
    let played =
        Game::start(GameConfig::of(level, &[source])).and_then(|mut game| game.play_text("1N").map(drop));
    played.unwrap_err().to_string()
}

#[test]
fn data_comes_from_the_legend_falls_with_its_cell_and_is_changed_field_by_field() {
    let level = "mods = ['a']\nlegend.10 = 'a.fuse: Owner=you :turns=7'
        board = [{ queue = [[4, 4]], cells = [[10, 0, 0, 0, 0, 0], [4, 4, 0, 0, 0, 0]] }]";
    let source = "function afterTurn(game)
        assert(game:get(1, 1) == 'fuse' and game:count('fuse') == 1 and not game:data(2, 1))
        game:update(1, 1, { turns = game:data(1, 1).turns - 1.0, lit = true })
        game:set(2, 1, 'fuse', { turns = 0 })
        assert(#game:runs(2) == 1 and #game:cells('fuse') == 2) end";
    let record = played(level, &[&format!("{FUSE}{source}")], "34");
    assert_eq!(forms(&record), ["fuse:lit:owner=you:turns=6", "fuse:turns=0"]);
    let Some(crate::rules::Event::BoardEdit(edit)) = record.turns[1].events.last() else { panic!() };
    assert_eq!(edit.gone, [], "a cell whose data changes does not burst");
}

#[test]
fn data_that_does_not_suit_is_refused_with_its_line() {
    for (code, cause) in [
        ("game:set(1, 1, 'fuse', { turns = 10 })", "`turns` of the cell `fuse` cannot be 10; it takes 0–9"),
        ("game:set(1, 1, 'fuse:owner=them')", "cannot be them; it takes me, you"),
        ("game:set(1, 1, 'fuse', { turn = 1 })", "did you mean `turns`?"),
        ("game:update(1, 1, { turns = 1 })", "has no data"),
        ("game:update(6, 1, {})", "(6, 1) is empty"),
        ("game:float(0)", "the rows run from 1 to 13"),
    ] {
        let said = fault("rules = 'tsu'", &format!("{FUSE}function afterTurn(game) {code} end"));
        assert!(said.starts_with("a.lua:3") && said.contains(cause), "{said}");
    }
    for (cell, cause) in [
        ("data = { n = 1 }", "whole numbers from `min` to `max`"),
        ("data = { n = 'free text' }", "`choices` that are words"),
        ("links = true, data = { up = true }", "a name of its own"),
        ("links = true, data = { n = { default = 0, max = 99 } }", "1,024 forms"),
        ("data = { lit = true }, shows = 'lid'", "did you mean `lit`?"),
    ] {
        let said = fault("", &format!("mod = {{ cells = {{ a = {{ {cell} }} }} }}"));
        assert!(said.starts_with("a.lua:1") && said.contains(cause), "{said}");
    }
    let level = "mods = ['a']\nlegend.10 = 'a.fuse:turns=12'\nboard = [{ cells = [[10, 0, 0, 0, 0, 0]] }]";
    assert!(fault(level, FUSE).starts_with("level.toml:2: `turns` of the cell `fuse` cannot be 12"));
}

#[test]
fn a_piece_of_linking_cells_stays_rigid_until_it_is_broken() {
    let level = "mods = ['a']\nsettings.erase_count = 5
        board = [{ queue = ['a.arch', [2, 2]], cells = [[4, 0, 0, 0, 0, 0]] }]";
    assert_eq!(drawn(&played(level, &[BRICK], "2N")), "bbb... b..... R.....");
    let sapper = "function afterTurn(game) game:set(1, 1, nil) end";
    assert_eq!(drawn(&played(level, &[BRICK, sapper], "2N")), "bbb... b.....");
    let cutter = "function afterTurn(game) game:set(1, 3, nil) end";
    let record = played(level, &[BRICK, cutter], "2N");
    assert_eq!(forms(&record), ["red", "brick:right", "brick:left", "brick"]);
}

#[test]
fn a_cleared_row_parts_the_cells_over_and_under_it() {
    let level = "rules = 'tetromino'\nmods = ['a']\nsettings.width = 4
        board = [{ queue = ['a.arch'], cells = [[0, 0, 0, 8], [0, 8, 0, 8]] }]";
    assert_eq!(forms(&played(level, &[BRICK], "2N")), ["brick", "gray", "gray"]);
}

#[test]
fn clumps_that_hook_into_each_other_fall_and_a_link_to_nothing_is_dropped() {
    let level = "mods = ['a']\nsettings.erase_count = 8
        legend = { 10 = 'a.brick:right', 11 = 'a.brick:left:down', 12 = 'a.brick:up:down', 13 = 'a.brick:up:left' }
        board = [{ cells = [[10, 11, 0, 0, 0, 0], [4, 12, 0, 0, 0, 0], [10, 13, 0, 0, 0, 10], [0, 0, 0, 0, 0, 0]] }]";
    let record = played(level, &[BRICK], "");
    assert_eq!(drawn(&record), "bb.... Rb.... bb...b");
    assert_eq!(forms(&record)[2], "brick");
}

#[test]
fn a_piece_turns_by_its_own_kicks() {
    let level = "rules = 'tetromino'\nmods = ['a']\nsettings = { width = 4, hold = false }
        board = [{ queue = ['a.bar'], cells = [[8, 8, 8, 0], [0, 0, 0, 8]] }]";
    let reaches_the_cave = |kicks: &str| {
        let source =
            format!("mod = {{ pieces = {{ bar = {{ shape = {{ '##' }}, cell = 'gray', {kicks} }} }} }}");
        let state = played(level, &[&source], "").state;
        state.moves().into_iter().any(|it| state.landing(it).unwrap().iter().all(|fall| fall.to.y == 0))
    };
    assert_eq!(
        ["", "kicks = {}", "kicks = { { -2, -1 }, { 2, -1 } }"].map(reaches_the_cave),
        [false, false, true]
    );
    let bad = "mod = { pieces = { bar = { shape = { '##' }, kicks = { { 5, 0 } } } } }";
    assert!(fault("", bad).contains("up to 4 columns and rows"));
}

#[test]
fn a_link_tells_what_broke_beside_it() {
    let source = "function onChain(game, link)
        for _, c in ipairs(link.broken) do game:say(c.x .. c.y .. c.name .. '>' .. tostring(c.into)) end end";
    let record = played(
        "board = [{ cells = [[4, 0, 0, 0, 0, 0], [4, 6, 0, 0, 0, 0], [4, 4, 7, 0, 0, 1]] }]",
        &[source],
        "",
    );
    let said: Vec<_> = record.turns[0].notes().cloned().collect();
    assert_eq!(
        said,
        ["31hard_garbage>garbage", "22garbage>nil"].map(|text| crate::rules::Note::Say(text.into()))
    );
}

fn after_garbage(level: &str, source: &str, token: &str) -> Record {
    let moves = [timed_move(token, 6).unwrap()];
    Engine::start(&GameConfig::of(level, &[source]), &moves, &Arc::default()).unwrap().1
}

#[test]
fn a_mod_says_what_garbage_is_made_of_and_where_it_goes() {
    let heap = "function placeGarbage(_, cells)
        for i, cell in ipairs(cells) do cell.x, cell.name = 2, i == 1 and 'red' or nil end end";
    assert_eq!(drawn(&after_garbage("mode = 'versus'", heap, "g3")), ".O.... .O.... .R....");
    let comb = "function placeGarbage() return { { x = 1, y = 1 }, { x = 3, y = 1, name = 'T' }, { x = 1, y = 2 } } end";
    let level =
        "mode = 'versus'\nrules = 'tetromino'\nsettings.width = 4\nboard = [{ cells = [[1, 0, 0, 0]] }]";
    assert_eq!(drawn(&after_garbage(level, comb, "g1")), "I... #.T.");
}

#[test]
fn news_of_the_tray_is_a_move_that_plays_no_step() {
    let source = "function onIncoming(_, tray) tray.score = 100 * tray.waiting + 10 * tray.canceled + tray.falling end";
    for (token, score, cells) in [("g0w4c2", 420, 0), ("g6w1c0", 106, 6)] {
        let Record { state, turns, .. } = after_garbage("mode = 'versus'", source, token);
        assert_eq!((state.score, state.grid.filled().count(), state.steps()), (score, cells, 0));
        assert_eq!(turns[1].played.unwrap().long_token(), token);
    }
}

#[test]
fn a_cell_may_hold_large_numbers_and_take_its_look_from_them() {
    use crate::rules::parts::{Emblem, Figure, Paint};

    let source = "mod = { cells = { tile = {
          data = { n = { choices = { 2, 4, 131072 } }, year = { default = 2000, min = 1990, max = 2010 } },
          shows = 'n', look = { shape = 'block' }, looks = { n = { [131072] = { color = '#010203' } } },
        } } }
        function beforeGame(game, start)
          game:set(1, 1, 'tile', { n = 2 ^ 17 })
          game:set(2, 1, 'tile:year=2010')
          start.score = game:data(1, 1).n + game:data(2, 1).year
        end";
    let state = Game::start(GameConfig::of("", &[source])).unwrap().record.state;
    assert_eq!(state.score, 131_072 + 2010);
    let [large, small] =
        [0, 1].map(|x| state.content().look(state.grid[crate::rules::Pos::new(x, 0)]).unwrap());
    assert_eq!(
        (large.figure, large.paint, large.emblem),
        (Figure::Block, Paint::Rgb([1, 2, 3]), Emblem::Number(131_072))
    );
    assert!(small.paint != large.paint && small.emblem == Emblem::Number(2));

    for (good, bad, wanted) in [
        ("2 ^ 17", "8", "a.lua:6: game:set: `n` of the cell `tile` cannot be 8; it takes 2, 4, 131072"),
        (
            "[131072] =",
            "[8] =",
            "a.lua:3: `mod.cells.tile.looks.n.8` is for a value that the cell cannot have",
        ),
        ("looks = { n", "looks = { m", "a.lua:3: `mod.cells.tile.looks.m` is unknown"),
        ("4, 131072", "4.5", "a.lua:2: `mod.cells.tile.data.n` must be true or false"),
        ("max = 2010", "max = 999999999", "a.lua:2: `mod.cells.tile.data.year` must be true or false"),
    ] {
        let problem =
            Game::start(GameConfig::of("", &[&source.replace(good, bad)])).err().unwrap().to_string();
        assert!(problem.starts_with(wanted), "{problem}");
    }
}

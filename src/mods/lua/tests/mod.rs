mod old_replays;
mod sameness;

use super::*;
use crate::host::{Context, Job, Task};
use crate::mods::game::{Failure, Game, GameConfig, Record};
use crate::rules::mod_files::ModFiles;
use crate::rules::{OptionKind, OptionValue, Turn};

/// `1N` pops four red for 40 points, then four blue for 320, and clears the board for 2,100.
const STAIRS: &str = "
[[goal]]
kind = 'clear'
[[board]]
queue = [[4, 4], [1, 1]]
cells = [[0, 2, 0, 0, 0, 0], [0, 4, 2, 0, 0, 0], [0, 4, 2, 2, 0, 0]]";

fn try_play(level: &str, mods: &[&str], moves: &str) -> Result<Record, Failure> {
    let mut game = Game::start(GameConfig::of(level, mods))?;
    game.play_text(moves).map(|()| game.record)
}

pub fn play(mods: &[&str]) -> Record {
    try_play(STAIRS, mods, "1N").unwrap()
}

pub fn failure(script: &str) -> String {
    try_play(STAIRS, &[script], "1N").unwrap_err().to_string()
}

/// A mod that runs `body`, from line 2, on each link.
pub fn on_chain(body: &str) -> String {
    format!("function onChain(game, link)\n{body}\nend")
}

pub fn console(record: &Record) -> Vec<String> {
    let notes = record.loading_notes().chain(record.turns.iter().flat_map(Turn::notes).cloned());
    let text = |note| match note {
        Note::Print { text, .. } | Note::Warn(text) => Some(text),
        _ => None,
    };
    notes.filter_map(text).collect()
}

/// What a file of Lua prints, one line after another.
pub fn printed(script: &str) -> String {
    console(&play(&[script])).join(" | ")
}

#[test]
fn hooks_fire_in_order_with_their_documented_fields() {
    let script = "for _, name in ipairs{'Start', 'Lock', 'Erase', 'Chain', 'Zenkeshi', 'TurnEnd', 'End'} do
        _G['on' .. name] = function(game, event) rawset(event, 'groups', nil) print(name, game.turn, game.score, event) end
    end";
    let wanted = [
        "Start\t0\t0\t{mode = \"puzzle\", score = 0}",
        "Lock\t1\t0\t{cells = {{color = \"red\", name = \"red\", x = 1, y = 1}, {color = \"red\", name = \"red\", x = 1, y = 2}}, piece = {cells = {\"red\", \"red\"}, name = \"pair\"}, score = 0}",
        "Erase\t1\t0\t{cells = {{name = \"red\", x = 1, y = 1}, {name = \"red\", x = 2, y = 1}, {name = \"red\", x = 1, y = 2}, {name = \"red\", x = 2, y = 2}}, chain = 1, color = \"red\", score = 0, size = 4}",
        "Chain\t1\t0\t{broken = {}, chain = 1, colors = 1, erased = 4, score = 40}",
        "Erase\t1\t40\t{cells = {{name = \"blue\", x = 2, y = 1}, {name = \"blue\", x = 3, y = 1}, {name = \"blue\", x = 4, y = 1}, {name = \"blue\", x = 3, y = 2}}, chain = 2, color = \"blue\", score = 0, size = 4}",
        "Chain\t1\t40\t{broken = {}, chain = 2, colors = 1, erased = 4, score = 320}",
        "Zenkeshi\t1\t360\t{chain = 2, score = 2100}",
        "TurnEnd\t1\t2460\t{chain = 2, erased = 8, points = 2460, score = 0}",
        "End\t1\t2460\t{pieces_left = 1, score = 0, won = true}",
    ];
    assert_eq!(console(&play(&[script])), wanted);
}

#[test]
fn a_garbage_drop_has_its_own_hook() {
    let level = "mode = 'puzzle'\n[[board]]\nqueue = [{ garbage = [0, 2, 0, 0, 0, 0] }]";
    let script = "function onGarbage(game, drop) drop.score = #drop.cells; print(drop.cells[2]) end";
    let record = try_play(level, &[script], "--").unwrap();
    assert_eq!(
        (record.state.score, console(&record)),
        (2, vec!["{color = \"garbage\", name = \"garbage\", x = 2, y = 2}".into()])
    );
}

#[test]
fn the_game_shows_the_board_before_the_erase() {
    let body = "if link.chain == 1 then print(game, game:get(1, 1), game:get(2.0, 3), game:get(6, 1), game:get(0, 99)) end";
    let game = "{colors = {\"green\", \"blue\", \"purple\", \"red\"}, height = 12, options = {}, rows = 13, rules = \"tsu\", saved = {}, score = 0, side = 1, turn = 1, width = 6}";
    assert_eq!(printed(&on_chain(body)), format!("{game}\tred\tblue\tnil\tnil"));
}

#[test]
fn each_mod_sees_the_last_ones_score_and_gets_its_own_line_of_the_breakdown() {
    let plus = "function onErase(game, group) group.score = 7 end function onChain(game, link) link.score = link.score + 1 end";
    let record = play(&[plus, &on_chain("link.score = link.score * 2 + link.groups[1].score")]);
    let first = &record.turns[1].events[1];
    let added: Vec<_> = first.changes().iter().map(|change| (change.by, change.added)).collect();
    assert_eq!((first.base_points(), added, first.points()), (40, vec![(0, 8), (1, 48)], 96));
}

#[test]
fn a_fraction_is_rounded_down_after_the_hook() {
    let first_link = |body| play(&[&on_chain(body)]).turns[1].links().next().unwrap().points();
    assert_eq!(first_link("link.score = link.score / 3"), 13);
    assert_eq!(first_link("link.score = -link.score / 3"), -14);
    assert_eq!(first_link("link.score = 0.5; link.score = link.score * 4"), 2);
    assert_eq!(first_link("link.score = 2^53"), 1 << 53);
}

#[test]
fn mods_share_nothing() {
    let vandal = "n = 1; string.upper = nil; math.floor = nil; getmetatable('').__index = {}";
    assert_eq!(console(&play(&[vandal, "print(n, ('a'):upper(), math.floor(1.5))"])), ["nil\tA\t1"]);
}

#[test]
fn hooks_are_bound_once() {
    let script = "function onStart() onChain = nil end function onChain(game, link) link.score = 0 end";
    assert_eq!(play(&[script]).state.score, 2100);
}

#[test]
fn there_is_no_way_out() {
    let names = "io, os, debug, package.loadlib, require, dofile, loadfile, collectgarbage, string.dump";
    assert_eq!(printed(&format!("print({names}, load('return io')())")), ["nil"; 10].join("\t"));
    assert!(printed("print(load('\\27Lua', 'x', 'b'))").contains("attempt to load a binary chunk"));
}

#[test]
fn a_library_may_read_and_fill_package() {
    let files = [
        (
            "init.lua",
            "package.path = package.path .. ';x' print(package.config:sub(1, 1), require('lib').name)",
        ),
        ("lib.lua", "package.loaded[...] = { name = 'mine' }"),
    ];
    let mut config = GameConfig::of(STAIRS, &[]);
    config.scripts.push(Script::from_folder("kit", "kit", ModFiles::new(files)));
    assert_eq!(console(&Game::start(config).unwrap().record), ["/\tmine"]);
}

#[test]
fn a_slow_pattern_ends_when_its_job_is_dropped() {
    /// Loads a mod whose pattern would take years, and tells the test when that has ended.
    #[derive(Serialize, Deserialize)]
    struct Load;

    static HAS_FAILED: std::sync::OnceLock<bool> = std::sync::OnceLock::new();

    impl Task for Load {
        type Answer = ();
        type State = ();

        fn run(self, (): &mut (), context: &Context<()>) {
            let script = Script::of("a", "string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')");
            let outcome = RunningMods::default().load(&script, "", context.watchdog().clone());
            HAS_FAILED.set(outcome.is_err()).unwrap();
        }
    }

    let job = Job::start(Load);
    assert!(job.wait().unwrap_err().problem.cause.contains("too long"));
    drop(job);
    assert!(HAS_FAILED.wait());
}

#[test]
fn keys_come_in_sorted_order() {
    let table = "local t, s = { b = 1, [2] = 1, a = 1, [true] = 1, [1.5] = 1, [-1] = 1 }, ''";
    for walk in ["pairs(t)", "next, t"] {
        let script = format!(
            "{table} for k in {walk} do s = s .. tostring(k) .. ' '; t[k], t.b = nil, nil end print(s)"
        );
        assert_eq!(printed(&script), "-1 1.5 2 a true ");
    }
    assert_eq!(printed(&format!("{table} print(next(t, 'a'), next(t, 2), next({{}}))")), "b\ta\tnil");
}

#[test]
fn a_long_walk_with_next_stays_within_the_budget() {
    let script = "local t, n = {}, 0 for i = 1, 5000 do t['k' .. i] = 1 end for _ in next, t do n = n + 1 end print(n)";
    assert_eq!(printed(script), "5000");
}

#[test]
fn nothing_depends_on_addresses_or_the_clock() {
    assert_eq!(
        printed("local t = {} print(tostring(t), ('%s 100%%p'):format(t), tostring(print))"),
        "table: 1\ttable: 1 100%p\tfunction: 2"
    );
    let sort = "local t = {'bb', 'c', 'aa', 'a', 'b'} table.sort(t, function(a, b) return #a < #b end) print(t) table.sort(t) print(t)";
    assert_eq!(printed(sort), r#"{"c", "a", "b", "bb", "aa"} | {"a", "aa", "b", "bb", "c"}"#);
}

#[test]
fn dice_follow_the_seed_on_a_stream_of_their_own() {
    let dice = "print(math.random(1e9), math.random(-3, -3), math.random() < 1)";
    let rolls =
        |seed: &str, mods: &[&str]| console(&try_play(&format!("seed = '{seed}'"), mods, "").unwrap());
    assert!(rolls("x", &[dice])[0].ends_with("\t-3\ttrue"));
    assert_ne!(rolls("x", &[dice]), rolls("y", &[dice]));
    assert_eq!(rolls("x", &["", dice]), rolls("x", &["math.random()", dice]));
}

#[test]
fn a_failure_names_its_line_and_cause() {
    let cases = [
        ("link.score = = 2", "unexpected symbol near '='"),
        ("link.score = link.scor * 2", "attempt to perform arithmetic on a nil value (field 'scor')"),
        ("link.score = '5'", "score must be a number, not a string"),
        ("link.score = nil", "score must be a number, not nil"),
        ("link.score = 0/0", "score must be a number within ±2^53, not NaN"),
        ("link.score = (1 << 53) + 1", "score must be a number within ±2^53, not 9007199254740993"),
        ("game.score = 5", "game.score cannot be set"),
        ("game.say('hi')", "write game:say(...), with a colon"),
        ("game:get('left', 1)", "game:get takes two whole numbers"),
        ("for i = 1, 13 do game:show(i, i) end", "game:show has no room"),
        ("error({ code = 1 })", "{code = 1}"),
        ("error('plain', 0)", "plain"),
        ("error()", "it raised an error with a nil value"),
        ("string.find(nil)", "bad argument #1 to 'find'"),
        ("coroutine.wrap(function() error('inner') end)()", "inner"),
        ("setmetatable({}, { __gc = print })", "a mod cannot use __gc"),
    ];
    for (body, cause) in cases {
        let message = failure(&on_chain(body));
        assert!(message.starts_with(&format!("a.lua:2: {cause}")), "{body}: {message}");
    }
}

#[test]
fn no_way_of_looping_escapes_the_budget() {
    let spin = "function() while true do end end";
    for body in [
        format!("({spin})()"),
        format!("while true do pcall({spin}) end"),
        format!("while true do xpcall({spin}, {spin}) end"),
        format!("while true do coroutine.resume(coroutine.create({spin})) end"),
        format!("coroutine.wrap({spin})()"),
        format!("load({spin})"),
        format!("error(setmetatable({{}}, {{ __tostring = {spin} }}))"),
        format!("local x <close> = setmetatable({{}}, {{ __close = {spin} }}); ({spin})()"),
        "local s = (''):rep(1e15)".into(),
        "table.move({}, 1, 1e15, 2)".into(),
    ] {
        let message = failure(&on_chain(&body));
        assert!(message.starts_with("a.lua:2: it ran over 10 million instructions"), "{body}: {message}");
    }
    assert!(failure("\n\nwhile true do end").starts_with("a.lua:3: it ran over"));
}

#[test]
fn the_budget_is_per_turn() {
    let heavy = "function onLock() for _ = 1, 4e6 do end end";
    assert!(try_play("", &[heavy], "1N 2N 3N 4N").is_ok());
}

#[test]
fn hoarding_memory_stops_a_mod_even_inside_pcall() {
    let hoard = "local t, s = {}, ('x'):rep(1e6) for i = 1, 1e9 do t[i] = s .. i end";
    for body in [hoard.to_owned(), format!("pcall(function() {hoard} end)")] {
        assert_eq!(failure(&on_chain(&body)), "a.lua:2: it used over 64 MiB of memory");
    }
}

#[test]
fn endless_printing_is_cut_off() {
    let lines = console(&play(&[&on_chain("for i = 1, 1000 do print(('x'):rep(2000)) end")]));
    assert_eq!((lines.len(), lines[0].chars().count()), (201, 1001));
}

#[test]
fn likely_slips_get_a_warning() {
    let cases = [
        (
            "\nfunction onchain() end",
            "a.lua:2: `onchain` is not a hook, so it is never called; did you mean `onChain`?",
        ),
        ("function onZenkesi() end", "did you mean `onZenkeshi`?"),
        ("function on_turn_end() end", "did you mean `onTurnEnd`?"),
        ("function onAllClear() end", "expected one of: onStart, onLock"),
        ("local function onChain(game) end", "a.lua:1: `onChain` is never called, because it is `local`"),
        (&on_chain("return link.score * 2"), "a.lua:1: what a hook returns is ignored"),
        (&on_chain("link.scroe = 5"), "a.lua:2: setting `scroe` changes nothing; did you mean `score`?"),
        ("mod = {\n descripton = '' }", "a.lua:2: `mod.descripton` is ignored; did you mean `description`?"),
    ];
    for (script, wanted) in cases {
        let lines = console(&play(&[script]));
        assert!(lines.len() == 1 && lines[0].contains(wanted), "{script}: {lines:?}");
    }
    assert_eq!(printed("function once() end function chain() end function erase() end online = 1"), "");
}

#[test]
fn the_mod_table_declares_options_of_each_kind() {
    let script = "mod = { name = 'Mine', options = {
        on = true, big_bonus = 5, tint = { default = 'red', choices = { 'red', 'blue' }, label = 'Color' },
        rate = { default = 1, min = 0.5, max = 2 } } }";
    let manifest = play(&[script]).mods.remove(0).manifest;
    let number = |whole, min, max| OptionKind::Number { whole, min, max };
    let options: Vec<_> =
        manifest.options.into_iter().map(|spec| (spec.label, spec.kind, spec.default)).collect();
    let wanted = [
        ("Big bonus".into(), number(true, f64::NEG_INFINITY, f64::INFINITY), OptionValue::Integer(5)),
        ("On".into(), OptionKind::Switch, OptionValue::Switch(true)),
        ("Rate".into(), number(false, 0.5, 2.0), OptionValue::Number(1.0)),
        (
            "Color".into(),
            OptionKind::Choice(vec!["red".into(), "blue".into()]),
            OptionValue::Text("red".into()),
        ),
    ];
    assert_eq!((manifest.title.as_str(), &options[..]), ("Mine", &wanted[..]));
}

#[test]
fn a_bad_declaration_is_refused_by_name() {
    let cases = [
        ("mod = { api = 99 }", "a.lua:1: `mod.api` is 99: this mod was made for a newer version"),
        ("mod = 'x'", "a.lua:1: `mod` must be a table"),
        ("mod = { options = {\n n = { min = 1 } } }", "a.lua:2: `mod.options.n` needs a `default`"),
        (
            "mod = { options = {\n n = { default = 0, min = 1 } } }",
            "a.lua:2: `mod.options.n.default` must be a whole number from 1",
        ),
        ("mod = { options = { { name = 'n' } } }", "a.lua:1: `mod.options` holds up to 32 options by name"),
        ("mod = { settings = { width = 99 } }", "a.lua:1: `width` is 99"),
        ("onChain = 5", "a.lua:1: `onChain` must be a function"),
    ];
    for (script, wanted) in cases {
        assert!(failure(script).starts_with(wanted), "{}", failure(script));
    }
}

impl Script {
    pub fn of(name: &str, text: &str) -> Self {
        Self::new(name, format!("{name}.lua"), text)
    }
}

#[test]
fn the_log_has_plain_values_before_lists() {
    let mut config = GameConfig::of(
        "mode = 'puzzle'\nboard = [{ cells = [[4, 4, 4, 4, 0, 0]] }]",
        &["function onErase() end"],
    );
    config.scripts[0].is_traced = true;
    let record = Game::start(config).unwrap().record;
    let Some(Note::Call(call)) = record.turns[0].notes().next() else { panic!("no call is logged") };
    let start = "{chain = 1, color = \"red\", size = 4, cells = {{name = \"red\", x = 1, y = 1}, ";
    assert!(call.given.starts_with(start), "{}", call.given);
}

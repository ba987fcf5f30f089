//! Holds the Lua API's three accounts of itself equal: the program, its annotations and the manual.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::Desk;

const ANNOTATIONS: &str = include_str!("../scripts/ochimono.d.lua");
const MANUAL: &str = include_str!("../docs/lua-api.md");

type Names = BTreeSet<String>;

/// Each class's fields, its parent's included.
fn classes() -> BTreeMap<String, Names> {
    let mut classes = BTreeMap::<String, Names>::new();
    for block in ANNOTATIONS.split("---@class ").skip(1) {
        let head = block.lines().next().unwrap();
        let (name, parent) = head.split_once(": ").unwrap_or((head, ""));
        let own = block.lines().filter_map(|line| line.strip_prefix("---@field ")?.split([' ', '?']).next());
        let fields = own.map(String::from).chain(classes.get(parent).cloned().unwrap_or_default()).collect();
        classes.insert(name.into(), fields);
    }
    classes
}

/// Each hook of the transition, with the class of its second argument.
fn hooks() -> BTreeMap<String, String> {
    let hook = |block: &str| {
        let class = block.split_whitespace().nth(2)?.trim_end_matches("[]");
        Some((block.split_once("function ")?.1.split('(').next()?.into(), class.into()))
    };
    ANNOTATIONS
        .split("---@param game Game")
        .skip(1)
        .filter_map(hook)
        .filter(|(name, _)| name != "draw")
        .collect()
}

/// The names that the program offers in place of one that it does not know.
fn offered(source: &str, tests: &str) -> Names {
    let desk = Desk::with(&[
        ("a.lua", &source.replace('?', "zzzzzzzzzzzzzzzzzzzz")),
        ("a.test.lua", &tests.replace('?', "zzzzzzzzzzzzzzzzzzzz")),
    ]);
    let said = desk.call(&["check", "a.lua"]).err;
    said.split_once("expected one of: ")
        .expect(&said)
        .1
        .split(" (")
        .next()
        .unwrap()
        .trim()
        .split(", ")
        .map(String::from)
        .collect()
}

#[test]
fn the_annotations_have_the_hooks_and_keys_that_the_program_reads() {
    assert_eq!(offered("function on_?() end", ""), hooks().into_keys().collect());
    for (class, source) in [
        ("Mod", "mod = { ? = 1 }"),
        ("Option", "mod = { options = { a = { default = 1, ? = 1 } } }"),
        ("CellKind", "mod = { cells = { a = { ? = 1 } } }"),
        ("Look", "mod = { cells = { a = { look = { ? = 1 } } } }"),
        ("Skin", "mod = { skin = { ? = 1 } }"),
        ("PieceKind", "mod = { pieces = { a = { shape = { '#' }, ? = 1 } } }"),
        ("GoalKind", "mod = { goals = { a = { test = print, ? = 1 } } }"),
        ("ActionKind", "mod = { actions = { go = { ? = 1 } } } function act() end"),
    ] {
        assert_eq!(offered(source, ""), classes()[class], "{class}");
    }
    // A declared card has its name as its key.
    let declared = offered("mod = { cards = { a = { ? = 1 } } }", "");
    assert_eq!(&declared | &["name".into()].into(), classes()["Card"]);
    for (method, class) in classes()["Canvas"].iter().map(|method| (method, format!("canvas{method}"))) {
        let source = format!("function draw(_, canvas) canvas:{method}{{ ? = 1 }} end");
        let fields = classes().into_iter().find(|(name, _)| name.to_lowercase() == class).unwrap().1;
        assert_eq!(offered(&source, ""), fields, "{method}");
    }
    assert_eq!(offered("", "test('a', { ? = 1 }, print)"), classes()["Setup"]);
    assert_eq!(offered("function onStart(game) game:talk{ ? = 1 } end", ""), classes()["Speech"]);
}

const PROBE: &str = "
    -- One line each, since the console keeps only so many in a turn.
    function tell(class, t)
      local keys = {}
      for key in pairs(t or {}) do table.insert(keys, key) end
      if #keys > 0 then print(class, table.concat(keys, ' ')) end
    end
    function probe(class, game, given)
      tell('Game', game)
      tell('Game', getmetatable(getmetatable(game).__index).__index)
      tell('Filled', game:cells()[1])
      tell('Run', game:runs(2)[1])
      if class == 'Found' or class == 'Filled' then given = given[1] end
      tell(class, given)
      if class == 'Landing' then tell('Landed', given.cells[1]) end
      if class == 'Link' then tell('Broken', given.broken[1]) end
      if class == 'Group' then tell('Filled', given.cells[1]) end
      if class == 'Found' and given then tell('Member', given.cells[1]) end
    end
";

const BLOBS: &str = "mode = 'puzzle'\nboard = [{ queue = [[1, 1], { garbage = [1, 0, 0, 0, 0, 0] }], cells = [[1, 1, 0, 0, 0, 0]] }]";

/// Lets an action, a pick and a timer be played.
const AGENDA: &str = "
    mod = { actions = { poke = { target = 'cell' } } }
    local probed = act
    function act(game, action) probed(game, action) game:after(1) game:offer('One', { { name = 'a' } }) end
";

#[test]
fn the_annotations_have_the_fields_that_hooks_are_given() {
    let calls = hooks().into_iter().map(|(hook, class)| format!("function {hook}(...) if not done_{hook} or {} then probe('{class}', ...) end done_{hook} = true end\n", hook == "findErase"));
    let source = format!("{PROBE}{}", calls.collect::<String>());
    let tests =
        format!("{PROBE} test('a', {{}}, function(_, result) tell('Result', result) error('shown') end)");
    let desk = Desk::with(&[
        ("a.lua", &source),
        ("blobs.toml", BLOBS),
        ("versus.toml", "mode = 'versus'\nboard = [{ cells = [[1, 1, 1, 1, 7, 0]] }]"),
        ("a.test.lua", "test('a', { mode = 'versus', moves = 'g1w1c1 opponent:1,1,1,1,1,1' }, error)"),
        ("b.lua", "function worth() return 1 end"),
        ("b.test.lua", &tests),
        ("c.lua", &format!("{source}{AGENDA}")),
        ("c.test.lua", "test('a', { mode = 'endless', moves = 'poke:1,1 pick:1 timer' }, error)"),
    ]);
    let spin = desk.json(&["solve", "spins/01-first-twist"]);
    let said = [
        desk.call(&["run", "blobs.toml", "--moves", "1N --", "--mod", "a.lua"]).err,
        desk.call(&[
            "run",
            "spins/01-first-twist",
            "--moves",
            spin["solutions"][0].as_str().unwrap(),
            "--mod",
            "a.lua",
        ])
        .err,
        desk.call(&["run", "versus.toml", "--mod", "a.lua"]).err,
        desk.call(&["check", "a.lua"]).err,
        desk.call(&["check", "b.lua"]).err,
        desk.call(&["check", "c.lua"]).err,
    ];
    let mut seen = BTreeMap::<String, Names>::new();
    for (class, keys) in said.concat().lines().filter_map(|line| line.split_once(": ")?.1.split_once('\t')) {
        seen.entry(class.into()).or_default().extend(keys.split(' ').map(String::from));
    }
    let mut wanted = classes();
    let is_written_by_mods = |class: &str| {
        ["Mod", "Option", "Look", "Skin", "Card", "Speech", "Setup"].contains(&class)
            || class.ends_with("Kind")
            || class.starts_with("Canvas")
            // Only a live game has a hand.
            || class.starts_with("Hand")
    };
    wanted.retain(|class, _| !["Event", "Position"].contains(&class.as_str()) && !is_written_by_mods(class));
    assert_eq!(seen, wanted);
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let code = text.split('`').skip(1).step_by(2);
    code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_')).map(String::from)
}

#[test]
fn the_manual_names_all_of_the_api_and_nothing_else() {
    let api: Names = classes().into_values().flatten().chain(hooks().into_keys()).collect();
    let prose: String = MANUAL.split("```").step_by(2).collect();
    let told: Names = words(&prose).collect();
    assert_eq!(api.difference(&told).collect::<Vec<_>>(), [""; 0], "the manual lacks these");

    let is_reference =
        |table: &&str| ["| Hook |", "| Member |", "| Field |"].iter().any(|head| table.starts_with(head));
    let prose = prose.replace("\r\n", "\n");
    let rows = prose.split("\n\n").filter(is_reference).flat_map(|table| table.lines().skip(2));
    let first_cells = rows.map(|row| row.split('|').nth(1).unwrap().replace("game:", ""));
    let listed: Names = first_cells
        .flat_map(|cell| {
            cell.split('`')
                .skip(1)
                .step_by(2)
                .map(|code| code.split('(').next().unwrap().into())
                .collect::<Vec<_>>()
        })
        .collect();
    assert!(listed.len() > 50, "only {listed:?} were found");
    assert_eq!(listed.difference(&api).collect::<Vec<_>>(), [""; 0], "the API lacks these");
}

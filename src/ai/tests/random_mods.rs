//! Writes small mods and levels at random, and holds the solver equal to playing every list of moves afresh.
//!
//! `MOD_SEEDS=0..5000 cargo test --release random_mods` is a long run.

use super::*;
use crate::rules::{Move, Rng};

/// Ways to keep state: a declaration, how to take in the whole number `n` and the argument `e`, and a value.
const STATES: &[[&str; 3]] = &[
    ["", "", "1"],
    ["g = 0", "g = (g + n) % 5", "g"],
    ["local u = 0", "u = (u + n) % 3", "u"],
    ["local a = { n = 0 } local b = { a, a }", "b[1].n = (b[1].n + n) % 4", "b[2].n"],
    ["local r = { n = 1 } r.next = { n = 2, next = r }", "r.n = n % 3 r = r.next", "r.next.n"],
    ["local p, q = { 0 }, { 0 }", "p = n % 2 == 0 and q or { q[1] } q[1] = (q[1] + 1) % 3", "p[1]"],
    [
        "local m = setmetatable({}, { __index = { n = 0 } })",
        "setmetatable(m, { __index = { n = n % 3 } })",
        "m.n",
    ],
    [
        "local function make(k) return function() k = (k + 1) % 4 end, function() return k end end
         local up, peek = make(0)",
        "if n % 3 == 0 then up, peek = make(n % 2) else up() end",
        "peek()",
    ],
    [
        "local f = print",
        "if n % 2 == 0 then f = function() return 1 end else f = function() return 2 end end",
        "(f() or 0)",
    ],
    ["", "if n % 2 == 0 then math.random() end", "math.random(3)"],
    ["local c = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i) end end)", "", "c()"],
    [
        "local late",
        "if n % 5 == 4 then late = ('1 2 3'):gmatch('%d') end",
        "(late and tonumber(late() or 0) or 0)",
    ],
    ["local s = 0", "s = coroutine.wrap(function() coroutine.yield((s + n) % 3) end)()", "s"],
    [
        "local x, y = {}, {} local function first() return ({ [x] = 1, [y] = 2 })[next({ [x] = 1, [y] = 2 })] end",
        "if n % 2 == 0 then x = {} else y = {} end",
        "first()",
    ],
    ["local h = {}", "h[n % 5 + 1] = not h[n % 5 + 1] or nil", "#h"],
    ["local l = {}", "table.insert(l, n % 2) if #l > 2 then table.remove(l, 1) end", "(#l + (l[1] or 0))"],
    ["local w, at = { a = 1, c = 3 }", "at = next(w, at) w.b = n % 2 == 0 and 2 or w.b", "(w[at] or 0)"],
    [
        "local last = {}",
        "last = n % 2 == 0 and e or last",
        "((last.chain or 0) + (last.score or 0) // 10 + #(last.cells or ''))",
    ],
    ["", "string.seen = (string.seen or '') .. n % 2", "tonumber((('').seen or '0'):sub(-2))"],
    ["", "if n % 2 == 0 then tostring({}) end", "tonumber(tostring({}):match('%d+'))"],
    ["", "game.options.k = n % 3", "(game.options.k or 0)"],
    [
        "",
        "for i = 1, 5 do pcall(game.show, game, i + 5 * (n % 3), 1) end",
        "(pcall(game.show, game, 'x', 1) and 1 or 2)",
    ],
];

/// Whole numbers that a hook can read.
const READS: &[&str] = &[
    "1",
    "game.score // 10",
    "game.turn",
    "(e.chain or 0)",
    "(e.score or 0) // 10",
    "(e.size or e.erased or #e)",
    "(e.points or e.colors or e.pieces_left or e.number or 0)",
    "#(e.color or e.piece and e.piece.cells and e.piece.cells[1] or '')",
    "(e.cells and e.cells[1] and (e.cells[1].x or 0) + (e.cells[1].y or 0) or 0)",
    "(e.groups and e.groups[1].cells[2] and e.groups[1].cells[2].y + e.groups[1].score or 0)",
    "(function() local sum = 0 for _, v in pairs(e) do sum = sum + (tonumber(v) or 0) end return sum end)()",
    "(rawget(e, 'chain') or 0)",
    "#(game:get(2, 2) or '')",
    "#(game:get(1, 3) or game:get(3, 1) or '')",
    "(game:cells('red')[2] or { x = 0 }).x",
    "#(game:cells()[4] or { name = '' }).name",
    "game:count('green')",
    "game:count()",
    "game:top()",
    "game:count('fuse') + #game:cells('half')",
    "((game:data(2, 1) or {}).n or (game:data(1, 2) or {}).right and 2 or 0)",
    "(e.broken and e.broken[1] and e.broken[1].x + #e.broken + #(e.broken[1].into or '') or 0)",
    "#game:runs(2)",
    "#(game:runs(3, true)[1] or { name = '' }).name",
];

const PAY: &[&str] = &[
    "e.score = e.score + 10 * (v % 7)",
    "e.score = v % 4 * 25",
    "if v % 2 == 0 then e.score = e.score * 2 end",
    "",
];
const EDIT: &[&str] = &[
    "if v % 3 == 0 then game:set(v % 3 + 1, game.height, 'garbage') end",
    "if v % 4 == 1 then game:set(v % 3 + 1, 1, nil) game:set(2, 4, game:get(2, 1)) end",
    "if v % 3 == 1 then game:move(1, 1, 3, 4) e.score = #(game:get(3, 4) or '') end",
    "if v % 3 == 2 then game:raise() game:set(1, 1, 'red') e.score = game:count('red') end",
    "if v % 7 == 3 then game:win() elseif v % 7 == 5 then game:lose() end",
    "e.score = v % 3 * 30",
    "if v % 2 == 0 then game:float(v % 3 + 3) elseif v % 5 == 1 then game:top_out() end",
    "if v % 2 == 1 then game:set(v % 3 + 1, 1, nil) game:drop_clumps() end",
    "for _, c in ipairs(game:cells('fuse')) do game:update(c.x, c.y, { n = (game:data(c.x, c.y).n + v) % 3 }) end",
    "if v % 2 == 0 then game:set(1, 4, 'half:right') game:set(2, 4, 'half', { left = true, up = true }) end",
];

/// Each hook, with what it may do with the whole number `v`.
const HOOKS: &[(&str, &[&str])] = &[
    ("onStart", PAY),
    ("onLock", PAY),
    ("onGarbage", PAY),
    ("onErase", PAY),
    ("onChain", PAY),
    ("onZenkeshi", PAY),
    ("onTurnEnd", PAY),
    ("onEnd", PAY),
    ("afterTurn", EDIT),
    ("afterTurn", EDIT),
    (
        "findErase",
        &[
            "if v % 3 == 0 then table.remove(e) end",
            "if e[1] then table.insert(e, { cells = { { x = v % 3 + 1, y = 1 }, { x = 2, y = 2 } } }) end",
            "return game:runs(3, v % 2 == 0)",
            "if e[1] and v % 2 == 0 then e[1].color = 'blue' game:set(1, 1, nil) end",
        ],
    ),
    (
        "settle",
        &["return v % 3 == 0", "if e.chain > 0 then game:move(3, 1, 1, 4) end", "game:float(4) return true"],
    ),
    ("placeGarbage", &["if e[1] then e[1].x, e[1].name = v % 3 + 1, 'fuse' end"]),
    (
        "nextPiece",
        &[
            "if e.name == 'pair' and v % 2 == 0 then e.cells = { 'red', 'red' } end",
            "if v % 4 == 0 then return 'bar' end",
            "if e.name == 'pair' and v % 3 > 0 then e.cells = { 'half', v % 3 == 1 and 'half' or 'plank' } end",
            "",
        ],
    ),
];

const PARTS: &str = "cells = {
    rock = { falls = false, breaks = true }, ice = { breaks = 'red' }, kin = { joins = true, breaks = 'ice' },
    wild = { joins = 'Green', falls = false },
    half = { joins = 'red', links = true }, plank = { breaks = 'green', links = true },
    fuse = { joins = true, breaks = true, data = { n = { default = 0, max = 2 } } } },
  pieces = { bar = { shape = { '##' }, cell = 'green', turn = 'never' } },";

const GOALS: &[&str] = &[
    "kind = 'score', at_least = 150",
    "kind = 'score', at_least = 400",
    "kind = 'chain', at_least = 2",
    "kind = 'clear', color = 'red'",
    "kind = 'total_count', at_least = 7",
    "kind = 'total_colors', exactly = 2",
    "kind = 'count_at_once', color = 'green', at_least = 3",
    "kind = 'group_size', at_least = 4",
    "kind = 'groups_at_once', at_least = 2",
    "kind = 'colors_at_once', at_least = 2",
    "kind = 'a.own'",
    "kind = 'a.own'",
];

struct Writer(Rng);

impl Writer {
    fn pick<'a, T>(&mut self, among: &'a [T]) -> &'a T {
        &among[self.0.up_to(among.len() as u64 - 1) as usize]
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.0.up_to(count - 1) == 0
    }

    fn body(&mut self, states: &[&[&str; 3]], action: &str) -> String {
        let ([_, change, _], [_, _, value]) = (self.pick(states), self.pick(states));
        let (first, second) = (self.pick(READS), self.pick(READS));
        let slip =
            if self.one_in(12) { "if v % 11 == 7 and game.turn == 3 then error('rare') end" } else { "" };
        format!("local n = {first}\n{change}\nlocal v = {value} + n + {second}\n{slip}\n{action}\nend\n")
    }

    fn script(&mut self, is_first: bool) -> String {
        let places = [(); 2].map(|()| self.0.up_to(STATES.len() as u64 - 1) as usize);
        let states = places.map(|place| &STATES[place]);
        let mut text = format!("{}\n{}\nmod = {{ api = 2 }}\n", states[0][0], states[1][0]);
        if is_first {
            let (is_whole, test) = (self.one_in(8), self.body(&states, "return v % 5 == 0 and e.chain > 0"));
            let goals = format!("goals = {{ own = {{ test = function(game, e)\n{test} }} }}");
            text += &format!("mod = {{ api = 2, lands_whole = {is_whole}, {PARTS}\n{goals} }}\n");
        }
        for _ in 0..=self.0.up_to(3) {
            let (hook, actions) = self.pick(HOOKS);
            let action = self.pick(actions);
            text += &format!("function {hook}(game, e)\n{}", self.body(&states, action));
        }
        text
    }

    fn tetromino_level(&mut self) -> String {
        let cells = [(); 2].map(|()| [(); 4].map(|()| *self.pick(&[0, 0, 0, 8, 8, 8, 8, 1, 10, 11])));
        let has_hold = self.one_in(4);
        let mut queue = [(); 3].map(|()| *self.pick(&["'O'", "'a.bar'", "'a.bar'", "'I'"]));
        if !has_hold && self.one_in(2) {
            queue[2] = "'T'";
        }
        let goals = [
            "'score', at_least = 350",
            "'total_lines', exactly = 2",
            "'clear', color = 'garbage'",
            "'a.own'",
        ];
        format!(
            "rules = 'tetromino'\nmods = ['a']\nopening = 'wait'\ngoal = {{ kind = {} }}
            settings = {{ width = 4, height = 6, hold = {has_hold} }}
            legend = {{ 10 = 'a.rock', 11 = 'a.ice' }}
            board = [{{ queue = [{}], cells = {cells:?} }}]",
            self.pick(&goals),
            queue.join(", ")
        )
    }

    fn level(&mut self) -> String {
        let cells = [1, 1, 1, 1, 4, 4, 4, 4, 0, 6, 7, 10, 11, 12, 13, 14, 15, 16, 14, 15];
        let cells = [(); 3].map(|()| [(); 3].map(|()| *self.pick(&cells)));
        let (cheap, any) =
            (["[1, 1]", "[4, 4]", "[12, 12]", "'a.bar'"], ["[1, 4]", "[4, 11]", "[1, 1]", "[4, 4]"]);
        let mut queue = vec![*self.pick(&cheap), *self.pick(&cheap), *self.pick(&any)];
        queue.extend(self.one_in(2).then(|| *self.pick(&["{ garbage = [1, 0, 2] }", "'a.bar'"])));
        self.0.shuffle(&mut queue);
        // The tallest board is too large for the bitboards.
        let (rules, height) = (self.pick(&["tsu", "classic"]), self.pick(&[5, 6, 6, 8, 14, 15]));
        let goal_count = if self.one_in(6) { 2 } else { 1 };
        let goals: Vec<String> = (0..goal_count).map(|_| format!("{{ {} }}", self.pick(GOALS))).collect();
        format!(
            "rules = '{rules}'\nmods = ['a']\nopening = 'wait'\ngoal = [{}]
            settings = {{ width = 3, height = {height}, erase_count = {} }}
            legend = {{ 10 = 'a.rock', 11 = 'a.ice', 12 = 'a.kin', 13 = 'a.wild', 14 = 'a.half:right', 15 = 'a.plank:left', 16 = 'a.fuse:n=1' }}
            board = [{{ queue = [{}], cells = {cells:?} }}]",
            goals.join(", "),
            self.pick(&[2, 3, 3, 4, 4, 5]),
            queue.join(", ")
        )
    }
}

/// Each line is played as `run` plays it, in a game of its own.
fn by_running(config: &GameConfig, line: &[Move], wins: &mut Vec<Line>) -> Result<(), Failure> {
    let state = Engine::start(config, line, &Arc::default())?.1.state;
    wins.extend((state.status == Status::Won).then(|| line.to_vec()));
    state.moves().into_iter().try_for_each(|played| by_running(config, &[line, &[played]].concat(), wins))
}

/// Whether the case had any solution.
fn check(seed: u64) -> bool {
    let mut writer = Writer(Rng::stream(&seed.to_string(), "random mods"));
    let mut scripts = vec![writer.script(true)];
    scripts.extend(writer.one_in(3).then(|| writer.script(false)));
    let is_tetromino = writer.one_in(4);
    let level = if is_tetromino { writer.tetromino_level() } else { writer.level() };
    for (blob, block) in [("'red'", "'gray'"), ("'garbage'", "'gray'"), ("'green'", "'I'"), ("'blue'", "'O'")]
    {
        scripts.iter_mut().filter(|_| is_tetromino).for_each(|script| *script = script.replace(blob, block));
    }
    let config = GameConfig::of(&level, &scripts.iter().map(String::as_str).collect::<Vec<_>>());
    let case = format!("seed {seed}\n{level}\n{}", scripts.join("\n-- and --\n"));
    let (mut wins, solved) = (Vec::new(), solve(&config, 1 + seed as usize % 2));
    match (by_running(&config, &[], &mut wins), solved) {
        (Ok(()), Ok(tally)) => {
            assert_eq!(
                (tally.count as usize, tally.complete, &tally.lines),
                (wins.len(), true, &wins),
                "{case}"
            );
            // With no lines to list, the counts that are remembered are used.
            let counted = Solver::start(&config, Limits::all(0), 1).wait().unwrap();
            assert_eq!(counted.count, tally.count, "{case}");
        }
        (Err(Failure::Mod(_)), Err(failure)) => {
            let message = failure.to_string();
            let (fault, line) = message.split_once(" (in the line `").unwrap_or((&message, ""));
            let line = parse_moves(line.trim_end_matches("`)"), if is_tetromino { 4 } else { 3 }).unwrap();
            let replayed =
                Engine::start(&config, &line, &Arc::default()).err().map(|again| again.to_string());
            assert_eq!(replayed.as_deref(), Some(fault), "{case}");
        }
        // In play a mod that only scores would sit out, and the line would still win.
        (Err(Failure::Mod(fault)), Ok(_)) if !mods_have_a_say(&config) => {
            assert!(fault.problem.line.is_some())
        }
        (run, solved) => panic!("running gave {run:?}, and solving {solved:?}\n{case}"),
    }
    !wins.is_empty()
}

fn mods_have_a_say(config: &GameConfig) -> bool {
    let (engine, record) = Engine::start(config, &[], &Arc::default()).unwrap();
    modded::have_a_say(&record.state, |hook| engine.listens_to(hook))
}

#[test]
fn solve_finds_just_the_lines_that_win_when_they_are_run() {
    let seeds = std::env::var("MOD_SEEDS").unwrap_or("0..30".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let seeds = first.parse().unwrap()..end.parse().unwrap();
    let solvable = seeds.clone().filter(|&seed| check(seed)).count();
    assert!(solvable > seeds.count() / 4, "only {solvable} levels were solvable, so little was shown");
}

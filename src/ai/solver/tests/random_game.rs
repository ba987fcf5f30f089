//! Writes small levels and mods at random.

use crate::rules::Rng;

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
    [
        "local seen local co = coroutine.wrap(function(...)
           for round = 1, 1e9 do
             local sum = round % 2
             seen = function() sum = sum + 1 return sum end
             pcall(function() for _, k in pairs({ 1, 2 }) do sum = (sum + k * coroutine.yield()) % 5 end end)
           end
         end) co()",
        "co(n % 2)",
        "seen()",
    ],
    [
        "local job",
        "if not job or coroutine.status(job) == 'dead' then
           job = coroutine.create(function(a) error(a + coroutine.yield(a), 0) end)
         end
         got = select(2, coroutine.resume(job, n % 3))",
        "(got or 0)",
    ],
    ["local g = { 1, 2, 3, 4 }", "g[n % 4 + 1] = nil g[(n + #g) % 6 + 1] = 1", "#g"],
    ["local cells = {}", "cells = e.cells or cells", "(game.turn >= LAST_TURN and (cells[1] or {}).y or 0)"],
    [
        "local corner",
        "corner = corner or game:get(3, 4)",
        "(game.turn >= LAST_TURN and #(corner or '') or 0)",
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
    "#(game.colors[1] or '')",
    "game:count('fuse') + #game:cells('half')",
    "((game:data(2, 1) or {}).n or (game:data(1, 2) or {}).right and 2 or 0)",
    "(e.broken and e.broken[1] and e.broken[1].x + #e.broken + #(e.broken[1].into or '') or 0)",
    "#game:runs(2)",
    "#(game:runs(3, true)[1] or { name = '' }).name",
];

/// Whole numbers that a hook can read without looking at every name and place.
const GLANCES: &[&str] = &[
    "game.turn",
    "game:top()",
    "game:count()",
    "(game:get(1, 4) and 1 or 0)",
    "(game:get(2, 4) == nil and 1 or game:get(3, 5) and 2 or 0)",
    "(game:get(2, 4) == 'red' and 1 or 0)",
    "(game.turn >= LAST_TURN and #(game:get(1, 4) or '') or 0)",
    "(game:cells()[9] or { x = 0 }).x",
    "#game:cells() * game:count('green')",
    "((e.cells or {})[1] or { x = 0 }).x",
    "((e.cells or {})[2] or { y = 0 }).y",
    "(((e.cells or {})[1] or {}).name == 'red' and 1 or 0)",
];

/// How `afterTurn` may decide a game with `v`, also by what it reads after it has changed the board.
const VERDICTS: &[&str] = &[
    "if v % 2 == 0 and game.turn >= LAST_TURN then game:win() end",
    "if v % 3 == 0 and game.turn >= LAST_TURN then game:win() elseif v % 7 == 1 then game:lose() end",
    "game:drop_clumps() if v % 2 == 1 and game.turn >= LAST_TURN then game:win() end",
    "game:swap(1, 1, 3, 4) if game.turn >= LAST_TURN and (game:get(1, 1) and 1 or 0) == v % 2 then game:win() end",
    "game:set(1, 4, nil) if game.turn >= LAST_TURN and game:count('red') % 2 == 0 then game:win() end",
    "game:cells() game:set(2, 1, nil) game:drop_clumps()
     if game.turn >= LAST_TURN and (game:get(2, 1) and 1 or 0) == v % 2 then game:win() end",
];

/// What an event hook may do with the whole number `v`.
const PAY: &[&str] = &[
    "e.score = e.score + 10 * (v % 7)",
    "e.score = v % 4 * 25",
    "if v % 2 == 0 then e.score = e.score * 2 end",
    "",
];

/// What a rule hook may do to the board with `v`.
const EDIT: &[&str] = &[
    "if v % 3 == 0 then game:set(v % 3 + 1, game.height, 'garbage') end",
    "if v % 4 == 1 then game:set(v % 3 + 1, 1, nil) game:set(2, 4, game:get(2, 1)) end",
    "if v % 3 == 1 then game:move(1, 1, 3, 4) e.score = #(game:get(3, 4) or '') end",
    "if v % 3 == 2 then game:raise() game:set(1, 1, 'red') e.score = game:count('red') end",
    "if v % 7 == 3 then game:win() elseif v % 7 == 5 then game:lose() end",
    "game:swap(v % 3 + 1, 1, 2, v % 4 + 1) e.score = game:top() + #game:runs(2)",
    "e.score = v % 3 * 30",
    "if v % 2 == 0 then game:float(v % 3 + 3) elseif v % 5 == 1 then game:top_out() end",
    "if v % 2 == 1 then game:set(v % 3 + 1, 1, nil) game:drop_clumps() end",
    "for _, c in ipairs(game:cells('fuse')) do game:update(c.x, c.y, { n = (game:data(c.x, c.y).n + v) % 3 }) end",
    "if v % 2 == 0 then game:set(1, 4, 'half:right') game:set(2, 4, 'half', { left = true, up = true }) end",
];

/// How `afterTurn` may offer cards with `v`.
const OFFERS: &[&str] = &[
    "if v % 3 > 0 and game.turn >= LAST_TURN then game:offer('', { { name = 'a' }, { name = 'b' } }) end",
    "if game.turn >= LAST_TURN then game:offer('', { { name = 'a' }, { name = 'b' } }) end",
    "if v % 2 == 0 and game.turn == 1 then game:offer('', { { name = 'a' }, { name = 'b' } }) end",
];

/// How `afterTurn` may change where a game ends with `v`. None of them can make it endless.
const LIMITS: &[&str] = &[
    "game:limit(v % 5 == 0 and 1 or nil)",
    "game:limit(nil)",
    "game:limit(1 + v % 2)",
    "if v % 3 == 0 and game.turn == 1 then game:next_board() end",
];

/// A mod that ends the game if it is shown a piece twice, which never happens in play.
const WATCHES_THE_DEAL: &str = "local dealt = 0
    function nextPiece(game, e) if e.number <= dealt then game:win() end dealt = e.number end\n";

/// A mod under which the square of the last pivot may win.
const WATCHES_THE_PIVOT: &str = "local pivot = 0
    function onLock(_, e) pivot = e.cells[1] and e.cells[1].x + e.cells[1].y or 0 end
    function afterTurn(game) if game.turn >= LAST_TURN and pivot % 3 == 1 then game:win() end end\n";

/// Each event hook, with what it may do.
const EVENT_HOOKS: &[(&str, &[&str])] = &[
    ("onStart", PAY),
    ("onLock", PAY),
    ("onGarbage", PAY),
    ("onErase", PAY),
    ("onChain", PAY),
    ("onZenkeshi", PAY),
    ("onTurnEnd", PAY),
    ("onEnd", PAY),
    ("onLock", &["e.score = e.cells[1] and 100 * ((e.cells[1].x + e.cells[1].y) % 3) or 0"]),
];

/// Each rule hook, with what it may do.
const RULE_HOOKS: &[(&str, &[&str])] = &[
    ("beforeGame", &["game:limit(2)"]),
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
        &[
            "return v % 3 == 0",
            "if e.chain > 0 then game:move(3, 1, 1, 4) end",
            "game:float(4) return true",
            "game:drop_clumps() return true",
        ],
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

/// The cells and pieces of a mod.
const PARTS: &str = "cells = {
    rock = { falls = false, breaks = true }, ice = { breaks = 'red' }, kin = { joins = true, breaks = 'ice' },
    wild = { joins = 'Green', falls = false },
    half = { joins = 'Red', links = true }, plank = { breaks = 'green', links = true },
    fuse = { joins = true, breaks = true, data = { n = { default = 0, max = 2 } } } },
  pieces = { bar = { shape = { '##' }, cell = 'green', turn = 'never' } },";

const PAIR_LEGEND: &str = "10 = 'a.rock', 11 = 'a.ice', 12 = 'a.kin', 13 = 'a.wild', 14 = 'a.half:right', \
    15 = 'a.plank:left', 16 = 'a.fuse:n=1'";

/// Goals for pairs. The last three are the mod's.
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
    "kind = 'a.late'",
];

/// Goals for tetrominoes.
const ROW_GOALS: &[&str] = &[
    "kind = 'score', at_least = 250",
    "kind = 'total_lines', exactly = 2",
    "kind = 'lines_at_once', at_least = 1",
    "kind = 'clear', color = 'garbage'",
    "kind = 'a.own'",
    "kind = 'a.late'",
];

/// What a random game is about, beside all that any of them may have.
#[derive(Clone, Copy, PartialEq)]
enum Theme {
    Anything,
    Cards,
    /// Limits on the queue, and further boards.
    Limits,
    /// Under `tetromino`, a spin before an action. Under the other rules, the pivot of the last pair.
    LastPiece,
    /// A win before the first move.
    Opening,
    /// An action, in the queue or beside it.
    Action,
    /// Mods that only score, and often fail.
    OnlyScoring,
    /// Mods that look at little, and so get stand-ins for the rest.
    Glances,
}

/// A level, and the texts of its mods, which are named `a` and `b`.
pub fn random_game(seed: u64, is_tetromino: bool) -> (String, Vec<String>) {
    use Theme::*;
    let themes = [
        Anything,
        Cards,
        Limits,
        Action,
        LastPiece,
        OnlyScoring,
        Cards,
        Limits,
        LastPiece,
        Anything,
        Glances,
        Glances,
        Action,
    ];
    let theme = if seed % 50 == 9 { Opening } else { themes[seed as usize % themes.len()] };
    let mut writer = Writer { rng: Rng::stream(&seed.to_string(), "random game"), theme, is_tetromino };
    let (level, steps) = if is_tetromino { writer.tetromino_level() } else { writer.pair_level() };
    let mut scripts = vec![writer.script(true)];
    if writer.one_in(4) {
        scripts.push(writer.script(false));
    }
    for script in &mut scripts {
        *script = script.replace("LAST_TURN", &steps.to_string());
        for (blob, block) in
            [("'red'", "'gray'"), ("'garbage'", "'gray'"), ("'green'", "'I'"), ("'blue'", "'O'")]
        {
            if is_tetromino {
                *script = script.replace(blob, block);
            }
        }
    }
    (level, scripts)
}

struct Writer {
    rng: Rng,
    theme: Theme,
    is_tetromino: bool,
}

impl Writer {
    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.rng.up_to(among.len() as u64 - 1) as usize]
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.rng.up_to(count - 1) == 0
    }

    /// The body of a function of `game` and `e`, which reads and changes things, and then does `action`.
    fn body(&mut self, states: &[[&str; 3]], action: &str) -> String {
        let [_, change, _] = self.pick(states);
        let [_, _, value] = self.pick(states);
        let reads = if self.theme == Theme::Glances { GLANCES } else { READS };
        let first = self.pick(reads);
        let second = self.pick(reads);
        let slip = if self.theme == Theme::OnlyScoring && self.one_in(2) {
            "if v % 3 == 1 and game.turn > 1 then error('often') end"
        } else if self.one_in(16) {
            "if v % 11 == 7 and game.turn == 3 then error('rare') end"
        } else {
            ""
        };
        format!("local n = {first}\n{change}\nlocal v = {value} + n + {second}\n{slip}\n{action}\nend\n")
    }

    fn hook(&mut self, states: &[[&str; 3]], name: &str, actions: &[&str]) -> String {
        let action = self.pick(actions);
        format!("function {name}(game, e)\n{}", self.body(states, action))
    }

    /// The first mod of a game declares what its level uses.
    fn script(&mut self, is_first: bool) -> String {
        let states = [self.pick(STATES), self.pick(STATES)];
        let mut text = format!("{}\n{}\n", states[0][0], states[1][0]);
        if is_first && self.theme != Theme::OnlyScoring {
            text += &self.declarations(&states);
        }
        for _ in 0..=self.rng.up_to(2) {
            let is_event = matches!(self.theme, Theme::OnlyScoring | Theme::Glances) || self.one_in(2);
            let (name, actions) = self.pick(if is_event { EVENT_HOOKS } else { RULE_HOOKS });
            text += &self.hook(&states, name, actions);
        }
        if is_first {
            text += &self.hooks_of_theme(&states);
        }
        if self.one_in(3) {
            // Nothing that this does may last.
            let change = states[0][1];
            text += &format!(
                "function draw(game)\nlocal n, e = game:count(), {{}}\n{change}\ntable.sort(game.colors)\nend\n"
            );
            if self.theme == Theme::Anything {
                // If the sorting lasted, blue would come first. Then every turn would fail in play, but not in
                // the search, which never draws.
                text += "local own = onTurnEnd or function() end
                    function onTurnEnd(game, e) assert(game.colors[1] ~= 'blue') own(game, e) end\n";
            }
        }
        text
    }

    fn declarations(&mut self, states: &[[&str; 3]]) -> String {
        let lands_whole = self.one_in(8);
        let test = self.body(states, "return v % 3 == 0 and (e.chain > 0 or game.turn >= LAST_TURN)");
        let actions = if self.has_an_action() { "actions = { poke = {} }," } else { "" };
        format!(
            "mod = {{ lands_whole = {lands_whole}, run = true, {PARTS}\n{actions}
            goals = {{ own = {{ test = function(game, e)\n{test} }},
              late = {{ test = function(game) return game.turn >= LAST_TURN end }} }} }}\n"
        )
    }

    fn hooks_of_theme(&mut self, states: &[[&str; 3]]) -> String {
        match self.theme {
            Theme::Cards => {
                let on_pick =
                    ["e.score = e.number * 200", "if (v + e.number) % 2 == 0 then game:win() end", EDIT[1]];
                self.hook(states, "afterTurn", OFFERS) + &self.hook(states, "onPick", &on_pick)
            }
            Theme::Limits => self.hook(states, "afterTurn", LIMITS) + WATCHES_THE_DEAL,
            Theme::LastPiece if self.is_tetromino => "function act() end\n".to_owned(),
            Theme::LastPiece => WATCHES_THE_PIVOT.to_owned(),
            Theme::Opening => "function beforeGame(game) game:win() end\n".to_owned(),
            Theme::Action => {
                self.hook(states, "act", &["", "", "return v % 3 > 0", EDIT[1], EDIT[3], EDIT[5], EDIT[6]])
            }
            Theme::Glances => {
                let on_lock = if self.one_in(2) { self.hook(states, "onLock", &[""]) } else { String::new() };
                on_lock + &self.hook(states, "afterTurn", VERDICTS)
            }
            Theme::Anything | Theme::OnlyScoring => String::new(),
        }
    }

    fn has_an_action(&self) -> bool {
        self.theme == Theme::Action || self.theme == Theme::LastPiece && self.is_tetromino
    }

    /// Adds the action to the queue, unless it is to be played between any two steps.
    fn add_action(&mut self, queue: &mut Vec<&str>) {
        if self.theme == Theme::Action && !self.one_in(3) {
            let place = queue.len() - usize::from(self.one_in(3));
            queue.insert(place, "{ action = 'poke' }");
        }
    }

    /// Returns the level, and how many steps its queue has.
    fn tetromino_level(&mut self) -> (String, usize) {
        let has_parts = self.theme != Theme::OnlyScoring;
        let cells: &[u16] = if has_parts { &[0, 0, 0, 0, 8, 8, 8, 1, 10, 11] } else { &[0, 0, 8] };
        let cells = [(); 2].map(|()| [(); 4].map(|()| self.pick(cells)));
        let is_about_spins = self.theme == Theme::LastPiece;
        let has_hold = !is_about_spins && self.one_in(2);
        let pieces: &[&str] =
            if has_parts { &["'O'", "'O'", "'a.bar'", "'a.bar'", "'I'"] } else { &["'O'", "'I'"] };
        let mut queue = vec![self.pick(pieces), self.pick(pieces)];
        if is_about_spins {
            queue[1] = "'T'";
            queue.push("{ action = 'poke' }");
        } else if has_hold {
            queue[1] = queue[0];
            queue.push(self.pick(&["{ garbage = [1, 1, 0, 0] }", "{ garbage = [0, 0, 2, 2] }", "'O'"]));
        } else if self.theme != Theme::Action {
            queue.push(self.pick(pieces));
        }
        self.add_action(&mut queue);
        let goals = match self.theme {
            _ if is_about_spins => "{ kind = 't_spin', at_least = 0 }, { kind = 'a.late' }".to_owned(),
            Theme::OnlyScoring => format!("{{ {} }}", self.pick(&ROW_GOALS[..4])),
            _ => format!("{{ {} }}", self.pick(ROW_GOALS)),
        };
        let legend = if has_parts { "10 = 'a.rock', 11 = 'a.ice'" } else { "" };
        let level = format!(
            "rules = 'tetromino'\nmods = ['a']\nopening = 'wait'\ngoal = [{goals}]
            settings = {{ width = 4, height = 6, hold = {has_hold} }}
            legend = {{ {legend} }}
            board = [{{ queue = [{}], cells = {cells:?} }}]",
            queue.join(", ")
        );
        (level, queue.len())
    }

    /// Returns the level, and how many steps its queue has.
    fn pair_level(&mut self) -> (String, usize) {
        let has_parts = self.theme != Theme::OnlyScoring;
        let all_cells = [1, 1, 1, 1, 4, 4, 4, 4, 0, 6, 7, 10, 11, 12, 13, 14, 15, 16, 14, 15];
        let cells = &all_cells[..if has_parts { all_cells.len() } else { 11 }];
        let cells = [(); 3].map(|()| [(); 3].map(|()| self.pick(cells)));
        // A bar has two moves, a pair of one color has five, and any other pair has ten.
        let mut queue = vec![self.pick(&["[1, 1]", "[4, 4]"])];
        if has_parts {
            queue.push(self.pick(&["[1, 1]", "[4, 4]", "[12, 12]", "[1, 4]", "[4, 11]"]));
            queue.push("'a.bar'");
        } else {
            queue.push(self.pick(&["[1, 1]", "[4, 4]", "[1, 4]"]));
        }
        if self.theme == Theme::Glances {
            // Without a pair of one color, a mod may keep stand-ins.
            queue = vec!["[1, 4]", "[4, 1]"];
        } else if self.theme != Theme::Action && self.one_in(2) {
            queue.push("{ garbage = [1, 0, 2] }");
        }
        let kept_last = usize::from(self.theme == Theme::LastPiece);
        self.rng.shuffle(&mut queue[kept_last..]);
        queue.reverse();
        self.add_action(&mut queue);
        let rules = self.pick(&["tsu", "classic"]);
        // The tallest board is too large for the bitboards.
        let height = self.pick(&[5, 6, 6, 8, 14, 15]);
        let erase_count = self.pick(&[2, 3, 3, 4, 4, 5]);
        let goals = &GOALS[..GOALS.len() - if has_parts { 0 } else { 3 }];
        let goal_count = if self.one_in(6) { 2 } else { 1 };
        let goals: Vec<String> = (0..goal_count).map(|_| format!("{{ {} }}", self.pick(goals))).collect();
        let legend = if has_parts { PAIR_LEGEND } else { "" };
        let level = format!(
            "rules = '{rules}'\nmods = ['a']\nopening = 'wait'\ngoal = [{}]
            settings = {{ width = 3, height = {height}, erase_count = {erase_count} }}
            legend = {{ {legend} }}
            board = [{{ queue = [{}], cells = {cells:?} }}]",
            goals.join(", "),
            queue.join(", ")
        );
        (level, queue.len())
    }
}

//! The bits of Lua and TOML from which `random_game` puts its mods and levels together.

/// Ways to keep state: a declaration, how to take in the whole number `n` and the argument `e`, and a value.
pub const STATES: &[[&str; 3]] = &[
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
pub const READS: &[&str] = &[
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
pub const GLANCES: &[&str] = &[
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
pub const VERDICTS: &[&str] = &[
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
pub const EDIT: &[&str] = &[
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
pub const OFFERS: &[&str] = &[
    "if v % 3 > 0 and game.turn >= LAST_TURN then game:offer('', { { name = 'a' }, { name = 'b' } }) end",
    "if game.turn >= LAST_TURN then game:offer('', { { name = 'a' }, { name = 'b' } }) end",
    "if v % 2 == 0 and game.turn == 1 then game:offer('', { { name = 'a' }, { name = 'b' } }) end",
];

/// How `afterTurn` may change where a game ends with `v`. None of them can make it endless.
pub const LIMITS: &[&str] = &[
    "game:limit(v % 5 == 0 and 1 or nil)",
    "game:limit(nil)",
    "game:limit(1 + v % 2)",
    "if v % 3 == 0 and game.turn == 1 then game:next_board() end",
];

/// A mod that ends the game if it is shown a piece twice, which never happens in play.
pub const WATCHES_THE_DEAL: &str = "local dealt = 0
    function nextPiece(game, e) if e.number <= dealt then game:win() end dealt = e.number end\n";

/// A mod under which the square of the last pivot may win.
pub const WATCHES_THE_PIVOT: &str = "local pivot = 0
    function onLock(_, e) pivot = e.cells[1] and e.cells[1].x + e.cells[1].y or 0 end
    function afterTurn(game) if game.turn >= LAST_TURN and pivot % 3 == 1 then game:win() end end\n";

/// Each event hook, with what it may do.
pub const EVENT_HOOKS: &[(&str, &[&str])] = &[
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
pub const RULE_HOOKS: &[(&str, &[&str])] = &[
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
pub const PARTS: &str = "cells = {
    rock = { falls = false, breaks = true }, ice = { breaks = 'red' }, kin = { joins = true, breaks = 'ice' },
    wild = { joins = 'Green', falls = false },
    half = { joins = 'Red', links = true }, plank = { breaks = 'green', links = true },
    fuse = { joins = true, breaks = true, data = { n = { default = 0, max = 2 } } } },
  pieces = { bar = { shape = { '##' }, cell = 'green', turn = 'never' } },";

pub const PAIR_LEGEND: &str = "10 = 'a.rock', 11 = 'a.ice', 12 = 'a.kin', 13 = 'a.wild', 14 = 'a.half:right', \
    15 = 'a.plank:left', 16 = 'a.fuse:n=1'";

/// Goals for pairs. The last three are the mod's.
pub const GOALS: &[&str] = &[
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
pub const ROW_GOALS: &[&str] = &[
    "kind = 'score', at_least = 250",
    "kind = 'total_lines', exactly = 2",
    "kind = 'lines_at_once', at_least = 1",
    "kind = 'clear', color = 'garbage'",
    "kind = 'a.own'",
    "kind = 'a.late'",
];

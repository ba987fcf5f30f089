-- What a mod sees: `print` and the `game` object, and how its hooks are called.

---@class ApiNatives
---@field survey fun(typed: string?): integer?, string? The highest row, and a cell's name as the board has it.
---@field count fun(typed: string?): integer?, string? Like `survey`, it returns nil and why for an unknown name.
---@field top fun(): integer
---@field runs fun(least: integer, diagonals: boolean): table[]
---@field saw_square fun(x: integer, y: integer): boolean Whether further reads of the board need be told.
---@field saw_fact fun(is_score: boolean)
---@field data fun(x: integer, y: integer): table?
---@field set fun(x: integer, y: integer, name: string?, data: table?): string? Why not. Likewise down to `offer`.
---@field update fun(x: integer, y: integer, data: table): string?
---@field float fun(row: integer): string?
---@field drop_clumps fun(): string?
---@field top_out fun(): string?
---@field move fun(x: integer, y: integer, to_x: integer, to_y: integer): string?
---@field swap fun(x: integer, y: integer, other_x: integer, other_y: integer): string?
---@field raise fun(): string?
---@field finish fun(is_won: boolean): string?
---@field last_words fun(words: string): string?
---@field after fun(name: string, frames: integer?): string?
---@field speed fun(percent: integer): string?
---@field send fun(amount: integer): string?
---@field limit fun(steps: integer?): string?
---@field next_board fun(): string?
---@field offer fun(title: string, cards: table): string?
---@field cards fun(deck: string?): string[]
---@field time fun(): integer
---@field reach_saved fun() Notes that the running line uses `game.saved`.
---@field talk fun(speech: table): string? Why not.
---@field credit fun(label: string, points: integer)
---@field print fun(text: string)
---@field say fun(text: string)
---@field play fun(path: string): string? Why not.
---@field show fun(label: string, value: string?): boolean False if there is no room for the label.
---@field warn_of_returned_score fun()
local native, tools, facts, columns, is_recording, veil, unveil_all = ...

local error, type, setmetatable, pairs = error, type, setmetatable, pairs
local tointeger, describe = math.tointeger, tools.describe

function print(...)
  native.print(describe(...))
end

local game, methods = {}, {}

-- Whether each square that `game:get` reads is to be reported, for looking ahead.
local reports_squares = false

local function expect_colon(self, name)
  if self ~= game then error("write game:" .. name .. "(...), with a colon", 3) end
end

local function expect_square(name, x, y)
  x, y = tointeger(x), tointeger(y)
  if not (x and y) then error("game:" .. name .. " takes two whole numbers for a square: a column and a row", 3) end
  return x, y
end

local function expect_done(name, refusal)
  if refusal then error("game:" .. name .. ": " .. refusal, 3) end
end

-- An empty square holds false, so only a square off the board takes the slow way.
local OFF_BOARD = {}
function methods:get(x, y)
  local name = (columns[x] or OFF_BOARD)[y]
  if name == nil or self ~= game then
    expect_colon(self, "get")
    x, y = expect_square("get", x, y)
    name = (columns[x] or OFF_BOARD)[y]
  end
  if reports_squares and name ~= nil then reports_squares = native.saw_square(x, y) end
  return name or nil
end

local function expect_name(method, name)
  if name ~= nil and type(name) ~= "string" then
    error("game:" .. method .. " takes a cell's name or nothing, not a " .. type(name), 3)
  end
end

function methods:cells(typed)
  expect_colon(self, "cells")
  expect_name("cells", typed)
  local top, wanted = native.survey(typed)
  if not top then expect_done("cells", wanted) end
  if not typed then reports_squares = false end
  local found, count, width = {}, 0, #columns
  for y = 1, top do
    for x = 1, width do
      local name = columns[x][y]
      if name and (name == wanted or wanted == nil) then
        count = count + 1
        found[count] = { x = x, y = y, name = name }
      end
    end
  end
  return found
end

function methods:count(typed)
  expect_colon(self, "count")
  expect_name("count", typed)
  local count, refusal = native.count(typed)
  expect_done("count", refusal)
  return count
end

function methods:top()
  expect_colon(self, "top")
  return native.top()
end

function methods:runs(least, diagonals)
  expect_colon(self, "runs")
  least = tointeger(least)
  if not least or least < 2 then error("game:runs takes the least length of a run, a whole number from 2", 2) end
  return native.runs(least, diagonals and true or false)
end

function methods:data(x, y)
  expect_colon(self, "data")
  return native.data(expect_square("data", x, y))
end

-- Returns a copy. `data` may be a hook's argument, whose fields Rust cannot see and whose reads must be reported.
local function data_table(method, data)
  if type(data) ~= "table" then error("game:" .. method .. " takes a table of data, as in { turns = 3 }", 3) end
  local copy = {}
  for key, value in pairs(data) do copy[key] = value end
  return copy
end

function methods:update(x, y, data)
  expect_colon(self, "update")
  x, y = expect_square("update", x, y)
  expect_done("update", native.update(x, y, data_table("update", data)))
end

function methods:set(x, y, name, data)
  expect_colon(self, "set")
  x, y = expect_square("set", x, y)
  if name ~= nil and type(name) ~= "string" then
    error("game:set takes a cell's name or nil, not a " .. type(name), 2)
  end
  expect_done("set", native.set(x, y, name, type(data) == "table" and data_table("set", data) or nil))
end

function methods:move(x, y, to_x, to_y)
  expect_colon(self, "move")
  x, y = expect_square("move", x, y)
  expect_done("move", native.move(x, y, expect_square("move", to_x, to_y)))
end

function methods:swap(x, y, other_x, other_y)
  expect_colon(self, "swap")
  x, y = expect_square("swap", x, y)
  expect_done("swap", native.swap(x, y, expect_square("swap", other_x, other_y)))
end

function methods:raise()
  expect_colon(self, "raise")
  expect_done("raise", native.raise())
end

function methods:float(row)
  expect_colon(self, "float")
  row = tointeger(row)
  if not row then error("game:float takes a row, a whole number", 2) end
  expect_done("float", native.float(row))
end

function methods:drop_clumps()
  expect_colon(self, "drop_clumps")
  expect_done("drop_clumps", native.drop_clumps())
end

function methods:top_out()
  expect_colon(self, "top_out")
  expect_done("top_out", native.top_out())
end

for name, is_won in pairs({ win = true, lose = false }) do
  methods[name] = function(self, words)
    expect_colon(self, name)
    expect_done(name, native.finish(is_won))
    if type(words) == "string" then expect_done(name, native.last_words(words)) end
  end
end

-- Returns the number rounded down.
local function expect_in_range(name, what, number, least, most)
  if type(number) ~= "number" or not (number >= least and number <= most) then -- luacheck: ignore 581
    local range = " from " .. least .. " to " .. most
    error("game:" .. name .. " takes " .. what .. range .. ", not " .. describe(number), 3)
  end
  return tointeger(number // 1)
end

local function timer_name(method, name)
  if name ~= nil and type(name) ~= "string" then error("game:" .. method .. ": a timer's name is a string", 3) end
  return name or "timer"
end

local FRAMES_PER_DAY = 24 * 60 * 60 * 60

-- With at least one frame to wait, no timer can feed itself within a frame.
function methods:after(frames, name)
  expect_colon(self, "after")
  name = timer_name("after", name)
  expect_done("after", native.after(name, expect_in_range("after", "frames", frames, 1, FRAMES_PER_DAY)))
end

function methods:cancel(name)
  expect_colon(self, "cancel")
  expect_done("cancel", native.after(timer_name("cancel", name), nil))
end

function methods:time()
  expect_colon(self, "time")
  return native.time()
end

function methods:speed(percent)
  expect_colon(self, "speed")
  expect_done("speed", native.speed(expect_in_range("speed", "a percentage", percent, 0, 2000)))
end

function methods:send(amount)
  expect_colon(self, "send")
  expect_done("send", native.send(expect_in_range("send", "an amount of garbage", amount, 0, 1000000)))
end

function methods:limit(steps)
  expect_colon(self, "limit")
  if steps ~= nil then steps = expect_in_range("limit", "a number of steps", steps, 0, 1000000) end
  expect_done("limit", native.limit(steps))
end

function methods:next_board()
  expect_colon(self, "next_board")
  expect_done("next_board", native.next_board())
end

function methods:offer(title, cards)
  expect_colon(self, "offer")
  if type(title) ~= "string" or type(cards) ~= "table" then
    error('game:offer takes a title and a list of cards, as in game:offer("Pick one", { "a", "b" })', 2)
  end
  expect_done("offer", native.offer(title, cards))
end

function methods:cards(deck)
  expect_colon(self, "cards")
  if deck ~= nil and type(deck) ~= "string" then error("game:cards takes a deck's name or nothing", 2) end
  return native.cards(deck)
end

function methods:credit(label, points)
  expect_colon(self, "credit")
  native.credit(describe(label), expect_in_range("credit", "points", points, -(1 << 53), 1 << 53))
end

function methods:say(text)
  expect_colon(self, "say")
  native.say(describe(text))
end

function methods:talk(speech)
  expect_colon(self, "talk")
  if type(speech) ~= "table" then error('write game:talk{ name = "Mame", text = "Hello!" }, with braces', 2) end
  expect_done("talk", native.talk(speech))
end

function methods:play(path)
  expect_colon(self, "play")
  if type(path) ~= "string" then error("game:play takes the path of a sound in the mod's folder", 2) end
  expect_done("play", native.play(path))
end

function methods:show(label, value)
  expect_colon(self, "show")
  if not native.show(describe(label), value ~= nil and describe(value) or nil) then
    error("game:show has no room for another label; remove one with game:show(label, nil)", 2)
  end
end

-- Holds `score` and `turn`. When reads are recorded, those are kept apart, so that each read of them is noticed.
local now = is_recording and {} or facts

-- Holds `saved`, which is kept apart so that each use of it is noticed.
local keeper = {}

local function all_facts()
  local all = tools.copy(facts)
  all.score, all.turn, all.saved = game.score, game.turn, game.saved
  return all
end

setmetatable(game, {
  __index = setmetatable(facts, { __index = methods }),
  __newindex = function(_, key, value)
    if key == "saved" then
      if type(value) ~= "table" then error("game.saved must be a table; empty it with game.saved = {}", 2) end
      native.reach_saved()
      keeper.saved = value
      return
    end
    local advice = key == "score" and "change the score of the hook's second argument, as in link.score = 100"
      or "keep your own values in a local or a global"
    error("game." .. describe(key) .. " cannot be set; " .. advice, 2)
  end,
  __pairs = function() return pairs(all_facts()) end,
  __contents = all_facts,
})

setmetatable(methods, {
  __index = function(_, key)
    if key == "saved" then
      native.reach_saved()
      return keeper.saved
    end
    if not is_recording then return nil end
    if now[key] then native.saw_fact(key == "score") end
    return now[key]
  end,
})

if is_recording then
  tools.guards[game] = function() tools.give_up("other") end
end

local function enter(total, turn)
  now.score, now.turn, reports_squares = total, turn, is_recording
  if is_recording then tools.forget_walks() end
end

-- Calls a hook, and returns the score that it left, if it has read or set that.
local function fire(hook, total, turn, event, fields, score)
  enter(total, turn)
  local meta = fields and veil(event, fields, score)
  local returned = hook(game, event)
  unveil_all()
  if type(returned) == "number" then native.warn_of_returned_score() end
  return meta and meta.is_touched and meta.score
end

-- Calls the hook of an action, a timer or a pick. Returns false for an illegal action, or else any score.
local function prompt(hook, total, turn, argument, fields, name)
  enter(total, turn)
  local meta = fields and veil(argument, fields, 0, name)
  local returned = hook(game, argument)
  unveil_all()
  if returned == false and name == "act" then return false end
  return meta and meta.score
end

-- Calls a hook, and returns what it returned. With no `fields`, its argument is a plain table.
local function ask(hook, total, turn, argument, fields, name, ...)
  enter(total, turn)
  if fields then veil(argument, fields, nil, name) end
  local returned = hook(game, argument, ...)
  unveil_all()
  return returned
end

tools.name_library_functions()

return {
  fire = fire,
  prompt = prompt,
  ask = ask,
  keeper = keeper,
  restore = not is_recording and tools.checkpoint({ game, facts, keeper, tools.modules }) or nil,
  roots = { _G, getmetatable(""), game, keeper, tools.ids, tools.modules },
  libraries = { coroutine, math, string, table, utf8, getmetatable(""), tools.getmetatable(game), methods },
}

-- What a mod sees: `print`, the `game` object, and events whose `score` is checked as it is set.

---@class ApiNatives
---@field top fun(): integer The highest row that holds a cell.
---@field name fun(typed: string): string?, string? A cell's name as the board has it, or else why there is none.
---@field set fun(x: integer, y: integer, name: string?): string? This and the next two return why they were refused.
---@field move fun(x: integer, y: integer, to_x: integer, to_y: integer): string?
---@field finish fun(is_won: boolean): string?
---@field print fun(text: string)
---@field say fun(text: string)
---@field show fun(label: string, value: string?): boolean False if there is no room for the label.
---@field stray fun(key: string) A hook gave an event a field that it does not have.
---@field returned fun() A hook returned a number.
local native, tools, facts, columns = ...

local error, type, rawset, setmetatable, pairs = error, type, rawset, setmetatable, pairs
local tointeger, describe = math.tointeger, tools.describe

local SCORE_LIMIT = 1 << 53

function print(...)
  native.print(describe(...))
end

local game, methods = {}, {}

local function expect_colon(self, name)
  if self ~= game then error("write game:" .. name .. "(...), with a colon", 3) end
end

local function whole(name, x, y)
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
    x, y = whole("get", x, y)
    name = (columns[x] or OFF_BOARD)[y]
  end
  return name or nil
end

function methods:cells(wanted)
  expect_colon(self, "cells")
  if wanted ~= nil then
    if type(wanted) ~= "string" then error("game:cells takes a cell's name or nothing, not a " .. type(wanted), 2) end
    local refusal
    wanted, refusal = native.name(wanted)
    expect_done("cells", refusal)
  end
  local found, count, width = {}, 0, #columns
  for y = 1, native.top() do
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

function methods:set(x, y, name)
  expect_colon(self, "set")
  x, y = whole("set", x, y)
  if name ~= nil and type(name) ~= "string" then
    error("game:set takes a cell's name or nil, not a " .. type(name), 2)
  end
  expect_done("set", native.set(x, y, name))
end

function methods:move(x, y, to_x, to_y)
  expect_colon(self, "move")
  x, y = whole("move", x, y)
  expect_done("move", native.move(x, y, whole("move", to_x, to_y)))
end

function methods:win()
  expect_colon(self, "win")
  expect_done("win", native.finish(true))
end

function methods:lose()
  expect_colon(self, "lose")
  expect_done("lose", native.finish(false))
end

function methods:say(text)
  expect_colon(self, "say")
  native.say(describe(text))
end

function methods:show(label, value)
  expect_colon(self, "show")
  if not native.show(describe(label), value ~= nil and describe(value) or nil) then
    error("game:show has no room for another label; remove one with game:show(label, nil)", 2)
  end
end

setmetatable(game, {
  __index = setmetatable(facts, { __index = methods }),
  __newindex = function(_, key)
    local advice = key == "score" and "change the score of the hook's second argument, as in link.score = 100"
      or "keep your own values in a local or a global"
    error("game." .. describe(key) .. " cannot be set; " .. advice, 2)
  end,
  __pairs = function() return pairs(facts) end,
  __contents = function() return facts end,
})

-- An event's score is kept outside it, so that every assignment comes through __newindex.
local scores = tools.weak_keys()

local function with_score(event)
  local copy = tools.copy(event)
  copy.score = scores[event]
  return copy
end

local Event = {
  __index = function(event, key)
    if key == "score" then return scores[event] end
  end,
  __newindex = function(event, key, value)
    if key ~= "score" then
      if type(key) == "string" then native.stray(key) end
      rawset(event, key, value)
    elseif type(value) ~= "number" then
      error("score must be a number, not " .. (value == nil and "nil" or "a " .. type(value)), 2)
    elseif value >= -SCORE_LIMIT and value <= SCORE_LIMIT then
      scores[event] = value
    else
      error("score must be a number within ±2^53, not " .. (value == value and describe(value) or "NaN"), 2)
    end
  end,
  __pairs = function(event) return pairs(with_score(event)) end,
  __contents = with_score,
}

-- Calls a hook, and returns the score that it left.
local function fire(hook, event, score, total, turn)
  facts.score, facts.turn, scores[event] = total, turn, score
  local returned = hook(game, setmetatable(event, Event))
  if type(returned) == "number" then native.returned() end
  return scores[event]
end

-- Calls a hook, and returns what it returned.
local function ask(hook, total, turn, ...)
  facts.score, facts.turn = total, turn
  return (hook(game, ...))
end

return fire, ask, tools.checkpoint({ game, facts, Event })

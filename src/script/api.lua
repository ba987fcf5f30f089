-- What a mod sees: `print`, the `game` object, and events whose `score` is checked as it is set.

---@class ApiNatives
---@field get fun(x: integer, y: integer): string?
---@field print fun(text: string)
---@field say fun(text: string)
---@field show fun(label: string, value: string?): boolean False if there is no room for the label.
---@field stray fun(key: string) A hook gave an event a field that it does not have.
---@field returned fun() A hook returned a number.
local native, tools, facts = ...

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

function methods:get(x, y)
  expect_colon(self, "get")
  x, y = tointeger(x), tointeger(y)
  if not (x and y) then error("game:get takes two whole numbers: a column and a row", 2) end
  return native.get(x, y)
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
  __index = function(_, key) return facts[key] or methods[key] end,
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

return fire, tools.checkpoint({ game, facts, Event })

-- What a mod's test file has beside `game`: `test` and `expect`.

---@class CaseNatives
---@field add fun(name: string, setup: table, saved: table, check: function): string? Why it was refused.
local native, tools = ...

local error, type, pairs, describe = error, type, pairs, tools.describe

function test(name, setup, check)
  if type(name) ~= "string" or type(setup) ~= "table" or type(check) ~= "function" then
    error('write test("what it shows", { board = ..., queue = ..., moves = ... }, function(game, result) ... end)', 2)
  end
  local rest, saved = tools.copy(setup), setup.saved or {}
  if type(saved) ~= "table" then error("a setup's `saved` is a table", 2) end
  rest.saved = nil
  local refusal = native.add(name, rest, saved, check)
  if refusal then error(refusal, 2) end
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

local function quoted(value)
  return type(value) == "string" and '"' .. value .. '"' or describe(value)
end

function expect(found, wanted)
  if not same(found, wanted) then error("expected " .. quoted(wanted) .. ", but found " .. quoted(found), 2) end
end

-- A hook's second argument. It starts "veiled": as an empty table whose fields are kept in its metatable, so
-- that each read and each write is noticed. Before anything that bypasses a metatable, such as `rawget`, it is
-- unveiled: its fields are moved into it.

---@class ArgumentNatives
---@field saw_field fun(key: string, is_there: boolean)
---@field warn_of_stray_field fun(key: string) A hook gave its argument a field that it does not have.
---@field warn_of_read_only_field fun(key: string) A hook set a field to no effect.
local native, tools, is_recording = ...

local error, type, pairs, describe = error, type, pairs, tools.describe
local raw_next, rawset, guards = tools.raw_next, tools.rawset, tools.guards
local getmetatable, setmetatable = tools.getmetatable, tools.setmetatable

local MAX_SCORE = 1 << 53

-- The fields that each hook may set, other than `score`.
local WRITABLE = { nextPiece = { name = true, cells = true }, attack = { amount = true } }
local NOTHING = {}

-- The arguments of the running hook that are still veiled.
local veiled = {}

local function move_in(argument)
  local meta = getmetatable(argument)
  for key, value in raw_next, meta.fields do rawset(argument, key, value) end
  guards[argument], veiled[argument], meta.fields = nil, nil, nil
  if not meta.score then setmetatable(argument, nil) end
end

local function unveil(argument)
  local meta = getmetatable(argument)
  if not meta.fields then return end
  meta.is_touched = true
  if meta.reports_reads then native.saw_field("*", false) end
  move_in(argument)
end

local function index(argument, key)
  local meta = getmetatable(argument)
  local value = (meta.fields or NOTHING)[key]
  if key == "score" and meta.score then
    if meta.is_touched then return meta.score end
    meta.is_touched, value = true, meta.score
  end
  if meta.reports_reads and type(key) == "string" then native.saw_field(key, value ~= nil) end
  return value
end

local function assign(argument, key, value)
  local meta = getmetatable(argument)
  if key ~= "score" or not meta.score then
    local is_field = (meta.fields or NOTHING)[key] ~= nil
    if is_field and not meta.writable[key] then native.warn_of_read_only_field(key) end
    if not is_field and meta.score and type(key) == "string" then native.warn_of_stray_field(key) end
    if is_field or meta.reports_reads then unveil(argument) end
    rawset(argument, key, value)
  elseif type(value) ~= "number" then
    error("score must be a number, not " .. (value == nil and "nil" or "a " .. type(value)), 2)
  elseif value >= -MAX_SCORE and value <= MAX_SCORE then
    meta.score, meta.is_touched = value, true
  else
    error("score must be a number within ±2^53, not " .. (value == value and describe(value) or "NaN"), 2)
  end
end

local function contents(argument)
  local meta = getmetatable(argument)
  unveil(argument)
  if not meta.score then return argument end
  local copy = tools.copy(argument)
  copy.score = meta.score
  return copy
end

local function walk(argument)
  return pairs(contents(argument))
end

-- Hides `fields` behind the empty table `argument`, and returns its metatable. `score` is nil if it has none.
-- Reads of fields are reported only for an event (`hook` is nil) or a goal's test. With any other hook, the
-- whole argument counts as read.
local function veil(argument, fields, score, hook)
  local meta = {
    __index = index, __newindex = assign, __pairs = walk, __contents = contents,
    fields = fields, score = score, writable = WRITABLE[hook] or NOTHING,
    reports_reads = is_recording and (hook == nil or hook == "test"),
  }
  guards[argument], veiled[argument] = unveil, true
  setmetatable(argument, meta)
  local groups = fields.groups or NOTHING
  for i = 1, #groups do
    local group = {}
    veil(group, groups[i], nil, "onChain")
    groups[i] = group
  end
  return meta
end

-- Called after each hook, so that Rust can read the argument, and a mod can keep it.
local function unveil_all()
  for argument in raw_next, veiled do move_in(argument) end
end

return veil, unveil_all

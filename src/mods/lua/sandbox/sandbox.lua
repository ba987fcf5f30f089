-- Turns a fresh Lua state into one that is safe and gives the same result on every run.
-- It runs once, before the mod, and keeps the originals as locals where the mod cannot reach them.

---@class SandboxNatives
---@field charge fun(instructions: number) Counts work done in C against the budget.
---@field note_line fun() Notes which line of the mod is running.
---@field is_stopped fun(): boolean Whether a limit was hit.
---@field rethrow fun(err: any) Raises if a limit was hit.
---@field keys fun(t: table): any[], boolean The sortable keys, and whether they are all.
---@field serial fun(object: any): integer Higher for an object that was made later.
---@field metatable fun(value: any): table? A table's own, whatever its __metatable says.
---@field give_up fun(obstacle: string) Says that this mod's calls cannot be remembered.
---@field random fun(max: integer): integer From 0 to `max`, both read as unsigned.
---@field reseed fun(seed: string)
local native, is_recording, is_from_old_replay = ...

local error, select, type, rawget, rawset, getmetatable = error, select, type, rawget, rawset, getmetatable
local raw_tostring, raw_setmetatable, raw_xpcall = tostring, setmetatable, xpcall
local pack, unpack, concat, tointeger = table.pack, table.unpack, table.concat, math.tointeger
local raw_format, raw_next, rawequal = string.format, next, rawequal

dofile, loadfile, collectgarbage, warn, string.dump = nil, nil, nil, nil, nil

-- Libraries read these to learn of their system. `require` looks only at `loaded`.
if not is_from_old_replay then
  package = { config = "/\n;\n?\n!\n-\n", path = "?.lua;?/init.lua", cpath = "", loaded = {} }
end

local raw_load = load
function load(chunk, name, _, ...)
  return raw_load(chunk, name, "t", ...)
end

local function expect_table(name, value)
  if type(value) ~= "table" then
    error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(value) .. ")", 3)
  end
end

local function metafield(value, name)
  local meta = getmetatable(value) ~= nil and (native.metatable(value) or getmetatable(value))
  return type(meta) == "table" and rawget(meta, name) or nil
end

-- Only the host can make a weak table: see lua-patch/config.h.
local WEAK_KEYS = { ["__mode of the host"] = "k" }
local function weak_keys()
  return raw_setmetatable({}, WEAK_KEYS)
end

-- For each table of the host's that hides its fields behind a metatable, a function to call before a mod bypasses that.
local guards = {}
local function guard(value)
  if guards[value] then guards[value](value) end
end

for _, name in ipairs({ "getmetatable", "rawget", "rawset" }) do
  local raw = _G[name]
  _G[name] = function(value, ...)
    if guards[value] then guards[value](value) end
    return raw(value, ...)
  end
end

-- Limits ---------------------------------------------------------------------------------------

local find, match, gmatch, gsub = string.find, string.match, string.gmatch, string.gsub

-- An error from one of the host's scripts names its line, which may differ between play and recording.
-- So a mod that catches one cannot be recorded.
local function note_caught(err)
  if is_recording and type(err) == "string" and find(err, "[ochimono]", 1, true) then native.give_up("other") end
end

-- Whatever catches errors must let through the ones that stop a mod.
local function unless_stopped(ok, ...)
  if not ok then
    native.rethrow((...))
    note_caught((...))
  end
  return ok, ...
end

for library, names in next, { [_G] = { "pcall" }, [coroutine] = { "resume", "close" } } do
  for _, name in ipairs(names) do
    local catch = library[name]
    library[name] = function(...) return unless_stopped(catch(...)) end
  end
end

function xpcall(f, handler, ...)
  -- After the budget has run out, a handler would run with no budget at all.
  local function guarded(err)
    if native.is_stopped() then return err end
    note_caught(err)
    return handler(err)
  end
  return unless_stopped(raw_xpcall(f, guarded, ...))
end

-- The budget cannot see inside these, so each notes its line for the time limit's message.
local rep, move = string.rep, table.move
function string.find(...) native.note_line() return find(...) end
function string.match(...) native.note_line() return match(...) end
function string.gmatch(...) native.note_line() return gmatch(...) end
function string.gsub(...) native.note_line() return gsub(...) end

function string.rep(text, count, ...)
  native.note_line()
  native.charge((tointeger(count) or 0) // 16)
  return rep(text, count, ...)
end

function table.move(from, first, last, ...)
  native.charge((tointeger(last) or 0) + 0.0 - (tointeger(first) or 0))
  return move(from, first, last, ...)
end

-- The same result on every run ---------------------------------------------------------------------

-- Nothing may show when the collector runs: finalizers are refused, and lua-patch/config.h makes weak tables strong.
function setmetatable(t, meta)
  expect_table("setmetatable", t)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("a mod cannot use __gc", 2) end
  guard(t)
  return raw_setmetatable(t, meta)
end

-- `tostring` shows a number from this table in place of an address. It is part of a mod's state, so when that
-- is recorded, the collector must not change it.
local ids = is_recording and {} or weak_keys()
local has_address = { table = true, ["function"] = true, thread = true, userdata = true }
function tostring(value)
  if not has_address[type(value)] or metafield(value, "__tostring") then return raw_tostring(value) end
  if not ids[value] then
    ids.last = (ids.last or 0) + 1
    ids[value] = ids.last
  end
  return type(value) .. ": " .. ids[value]
end
local safe_tostring = tostring

function string.format(template, ...)
  local format, values = raw_format, pack(...)
  if type(template) == "string" and find(gsub(template, "%%%%", ""), "%%[-%d]*p") then
    error("a mod cannot format with %p", 2)
  end
  for i = 1, values.n do
    if has_address[type(values[i])] then values[i] = safe_tostring(values[i]) end
  end
  return format(template, unpack(values, 1, values.n))
end

-- A library's function has no serial number, so it is ordered by its name.
local library_names = {}
local function name_library_functions()
  library_names[ipairs({})], library_names[utf8.codes("")], library_names[utf8.codes("", true)] = "1", "2", "3"
  local libraries = { _G = _G, c = coroutine, m = math, s = string, sm = getmetatable(""), t = table, u = utf8 }
  for prefix, library in raw_next, libraries do
    for name, value in raw_next, library do
      local full, other = prefix .. name, library_names[value]
      if type(value) == "function" and not (other and other < full) then library_names[value] = full end
    end
  end
end

-- Numbers, strings and booleans in order, then the rest as they were made, then the libraries' functions.
local function sorted_keys(t)
  local keys, complete = native.keys(t)
  if complete then return keys end
  local by_rank = {}
  for key in raw_next, t do
    if type(key) == "userdata" then error("pairs and next cannot go through a key that is an error", 3) end
    if has_address[type(key)] then by_rank[library_names[key] or native.serial(key)] = key end
  end
  local ranks, count = native.keys(by_rank), #keys
  for i = 1, #ranks do keys[count + i] = by_rank[ranks[i]] end
  return keys
end

-- A walk with `next` sorts once, and goes on from there while each call continues the last.
local walks = weak_keys()
function next(t, after)
  expect_table("next", t)
  guard(t)
  local walk = walks[t]
  if is_recording and after ~= nil and not walk then native.give_up("walk") end
  if after == nil or not walk or not rawequal(walk.keys[walk.at], after) then
    -- The key may have been cleared since it was returned, so it is put back while sorting.
    local cleared = after ~= nil and rawget(t, after) == nil
    if cleared then rawset(t, after, true) end
    walk = { keys = sorted_keys(t), at = 0 }
    if cleared then rawset(t, after, nil) end
    while not rawequal(walk.keys[walk.at], after) do walk.at = walk.at + 1 end
    walks[t] = walk
  end
  local keys = walk.keys
  for at = walk.at + 1, #keys do
    local value = rawget(t, keys[at])
    if value ~= nil then
      walk.at = at
      return keys[at], value
    end
  end
  walk.at = #keys
  return nil
end
local safe_next = next

local FINISHED = {}

-- Each loop has its own list of the keys, so a loop inside another over the same table sorts only once.
-- Asked about any other table or key, the function that it returns is `next`.
function pairs(t)
  local custom = metafield(t, "__pairs")
  if custom then return custom(t) end
  expect_table("pairs", t)
  local keys, at, last = sorted_keys(t), 0, nil
  local count = #keys
  return function(walked, after)
    local goes_on = is_from_old_replay or (rawequal(walked, t) and rawequal(after, last))
    if not goes_on then return safe_next(walked, after) end
    while at < count do
      at = at + 1
      local value = rawget(t, keys[at])
      if value ~= nil then
        last = keys[at]
        return last, value
      end
    end
    last = FINISHED
    return nil
  end, t, nil
end

-- Lua's own sort takes its pivots from the clock. This merge sort is stable, and within the budget's sight.
local function merge(from, to, first, middle, last, less)
  local left, right = first, middle + 1
  for i = first, last do
    if left > middle or (right <= last and less(from[right], from[left])) then
      to[i], right = from[right], right + 1
    else
      to[i], left = from[left], left + 1
    end
  end
end

local min = math.min
function table.sort(list, less)
  expect_table("sort", list)
  less = less or function(a, b) return a < b end
  local count, from, to, run = #list, {}, {}, 1
  for i = 1, count do from[i] = list[i] end
  while run < count do
    for first = 1, count, 2 * run do
      merge(from, to, first, min(first + run - 1, count), min(first + 2 * run - 1, count), less)
    end
    from, to, run = to, from, 2 * run
  end
  for i = 1, count do list[i] = from[i] end
end

function math.random(low, high)
  if low == nil then return (native.random(-1) >> 11) * 2.0 ^ -53 end
  if high == nil and low == 0 then return native.random(-1) end
  if high == nil then low, high = 1, low end
  low, high = tointeger(low), tointeger(high)
  if not (low and high) then error("bad argument to 'random' (whole number expected)", 2) end
  if low > high then error("bad argument to 'random' (interval is empty)", 2) end
  return low + native.random(high - low)
end

function math.randomseed(seed, more)
  if seed ~= nil then native.reseed(safe_tostring(seed) .. " " .. safe_tostring(more)) end
end

-- For the host ---------------------------------------------------------------------------------

-- A value as a modder would want to read it: tables show what they hold.
local SHOWN_ITEMS = 24
local function describe(value, depth)
  if type(value) == "string" and depth > 0 then return '"' .. value .. '"' end
  if type(value) ~= "table" or metafield(value, "__tostring") then return safe_tostring(value) end
  if depth > 2 then return "{...}" end
  local contents = metafield(value, "__contents")
  if contents then value = contents(value) end
  local keys, complete = native.keys(value)
  local parts = {}
  for i = 1, min(#keys, SHOWN_ITEMS) do
    local label = keys[i] == i and "" or safe_tostring(keys[i]) .. " = "
    parts[i] = label .. describe(rawget(value, keys[i]), depth + 1)
  end
  if #keys > SHOWN_ITEMS or not complete then parts[#parts + 1] = "..." end
  return "{" .. concat(parts, ", ") .. "}"
end

local function describe_all(...)
  local parts = {}
  for i = 1, select("#", ...) do parts[i] = describe((select(i, ...)), 0) end
  return concat(parts, "\t")
end

local function locate(err)
  if native.is_stopped() then return err end
  native.note_line()
  return type(err) == "table" and describe(err, 0) or err
end

-- Calls `f`, and returns whether it finished, then its first result or its error.
local function protect(f, ...)
  local ok, result = raw_xpcall(f, locate, ...)
  return ok, result
end

local function copy(t)
  local result = {}
  for key, value in safe_next, t do result[key] = value end
  return result
end

local function remember(t, saved)
  if type(t) ~= "table" or saved[t] then return end
  local fields, count = {}, 0
  saved[t] = { fields = fields, meta = getmetatable(t) }
  for key, value in raw_next, t do
    fields[key], count = value, count + 1
    remember(value, saved)
  end
  saved[t].count = count
  remember(getmetatable(t), saved)
end

local function put_back(t, was)
  local fields, intact = was.fields, 0
  for key, value in raw_next, t do
    if rawequal(fields[key], value) then intact = intact + 1 else rawset(t, key, nil) end
  end
  if intact == was.count then return end
  for key, value in raw_next, fields do rawset(t, key, value) end
end

-- Notes every table that a mod can reach, from the libraries and from `more`. The function that
-- it returns undoes all that a mod has done since, or returns false if it cannot.
local function checkpoint(more)
  local saved = {}
  remember({ _G, getmetatable(""), more }, saved)
  return function()
    walks = weak_keys()
    for key in raw_next, ids do ids[key] = nil end
    for t, was in raw_next, saved do
      put_back(t, was)
      if not rawequal(getmetatable(t), was.meta) then return false end
    end
    return true
  end
end

local function forget_walks()
  if raw_next(walks) ~= nil then walks = weak_keys() end
end

-- Makes `next` use another table of walks, by default a new one, and returns the one that it has used.
local function swap_walks(other)
  local previous = walks
  walks = other or weak_keys()
  return previous
end

return protect, {
  describe = describe_all, copy = copy, checkpoint = checkpoint, name_library_functions = name_library_functions,
  guards = guards, ids = ids, forget_walks = forget_walks, swap_walks = swap_walks, give_up = native.give_up,
  raw_next = raw_next, rawset = rawset, getmetatable = getmetatable, setmetatable = raw_setmetatable,
}

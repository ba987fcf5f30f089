-- For a mod whose state is to be captured. It gives up wherever Lua would show what a snapshot does not hold.
--
-- The length of a table with holes depends on how the table has grown, and putting its contents
-- back does not put that back. So every way to take the length of a kept table is checked.

---@class RecordingNatives
---@field watch_lengths fun(source: string): string See lengths.rs.
local native, tools, kept = ...

local type, rawlen, raw_next, math_type, raw_load = type, rawlen, tools.raw_next, math.type, load

local function check(t)
  local length, count = rawlen(t), 0
  for key in raw_next, t do
    if math_type(key) == "integer" and key > 0 then
      if key > length then return tools.give_up("holes") end
      count = count + 1
    end
  end
  if count ~= length then tools.give_up("holes") end
end

local function checked(use)
  return function(t, ...)
    if kept[t] then check(t) end
    return use(t, ...)
  end
end

for _, name in ipairs({ "concat", "insert", "remove", "sort", "unpack" }) do table[name] = checked(table[name]) end
_G.rawlen = checked(rawlen)

function load(chunk, name, ...)
  if type(chunk) == "string" then return raw_load(native.watch_lengths(chunk), name or chunk, ...) end
  tools.give_up("other")
  return raw_load(chunk, name, ...)
end

local function give_up()
  tools.give_up("other")
end
tools.guards[true], tools.guards[false] = give_up, give_up

-- The metatable of booleans, since `#t` has become `true^t`.
return {
  __pow = function(sign, t)
    if sign ~= true then give_up() end
    if kept[t] then check(t) end
    return #t
  end,
}

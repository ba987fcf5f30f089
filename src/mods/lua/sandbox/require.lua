-- `require` for a mod that is a folder.

---@class RequireNatives
---@field find fun(name: string): string?, string? The path of a module's file, or nil and why there is none.
---@field compile fun(path: string): function
local native, tools = ...

local error, type, concat, setmetatable = error, type, table.concat, tools.setmetatable

-- What each file has returned. It is part of the mod's state.
local results = {}

-- A library may put itself in `package.loaded`, in place of returning itself.
local loaded = package and package.loaded or {}
tools.modules = { results, loaded }

-- The files that are being run, outermost first.
local running = { "init.lua" }
local leave = setmetatable({}, { __close = function() running[#running] = nil end })

function require(name)
  if type(name) ~= "string" then error('require takes a name, as in require("lib.count")', 2) end
  if loaded[name] ~= nil then return loaded[name] end
  local path, refusal = native.find(name)
  if not path then error(refusal, 2) end
  if results[path] ~= nil then return results[path] end
  for first = 1, #running do
    if running[first] == path then
      error("require runs in a circle: " .. concat(running, " needs ", first) .. " needs " .. path, 2)
    end
  end
  running[#running + 1] = path
  local _ <close> = leave
  local result = native.compile(path)(name)
  if result == nil then result = loaded[name] end
  results[path] = result == nil or result
  return results[path]
end

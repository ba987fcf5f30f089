-- Shows cells that do not fall, a stricter rule for groups, and a mod's own goal.

---@type Mod
mod = {
  name = "Viruses",
  description = "Viruses hang in the air. Only four in a straight line pop, and a virus counts as its color.",
  rules = { "tsu", "classic" },
  settings = { colors = 3 },
  options = {
    viruses = { default = 10, min = 1, max = 30, label = "Viruses in an endless game" },
  },
  cells = {},
  goals = {},
}

local SHELLS = { green = "#2f8a4a", blue = "#2f62b8", purple = "#7d45b0", red = "#b53248", yellow = "#b8902a" }
for color, shell in pairs(SHELLS) do
  local look = { shape = "spiky", color = shell, holds = color }
  mod.cells[color .. "_virus"] = { joins = color, falls = false, look = look }
end

---@param game Game
---@return integer
local function viruses_left(game)
  local left = 0
  for name in pairs(mod.cells) do left = left + game:count(name) end
  return left
end

local left = 0
local is_endless = false

mod.goals.cure = { label = "Clear every virus", test = function() return left == 0 end }

---@param game Game
---@param start Start
function beforeGame(game, start)
  is_endless = start.mode == "endless"
  local free = {}
  if is_endless and viruses_left(game) == 0 then
    for y = 1, game.height * 3 // 5 do
      for x = 1, game.width do table.insert(free, { x = x, y = y }) end
    end
  end
  for _ = 1, math.min(game.options.viruses, #free) do
    local at = table.remove(free, math.random(#free))
    -- Colors run in diagonal stripes, so that no line starts with four alike.
    game:set(at.x, at.y, game.colors[(at.x + at.y) % #game.colors + 1] .. "_virus")
  end
  left = viruses_left(game)
  game:show("Viruses", left)
end

-- `y * ROW + x` is one number for a square, to use as a key.
local ROW <const> = 100

-- A straight run is always part of one of the rule set's groups, so only those are searched.
---@param group Found
---@param runs Found[]
local function add_runs(group, runs)
  local has = {}
  for _, cell in ipairs(group.cells) do has[cell.y * ROW + cell.x] = cell end
  for _, cell in ipairs(group.cells) do
    for _, step in ipairs({ 1, ROW }) do
      local at = cell.y * ROW + cell.x
      local run = {}
      -- A run is found from its first cell only.
      if not has[at - step] then
        while has[at + #run * step] do table.insert(run, has[at + #run * step]) end
      end
      if #run >= 4 then table.insert(runs, { color = group.color, cells = run }) end
    end
  end
end

---@param groups Found[]
---@return Found[]
function findErase(_, groups)
  local runs = {}
  for _, group in ipairs(groups) do add_runs(group, runs) end
  return runs
end

---@param game Game
---@param turn Turn
function afterTurn(game, turn)
  local before = left
  left = viruses_left(game)
  turn.score = 100 * math.max(before - left, 0)
  game:show("Viruses", left)
  if is_endless and left == 0 then game:win() end
end

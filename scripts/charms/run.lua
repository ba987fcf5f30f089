-- How the run stands. These are plain variables: the game takes care of saving, undo and replays.

local CHARMS = require("list")
local TIERS = require("tiers")

local TARGETS = { 200, 300, 450, 1200, 2200, 3000, 6500, 10000, 13000 }

---@class Progress
---@field charms string[] The names of those that are held, in the order that they fire.
---@field gifts Pick[] The cards of other mods, which pay for themselves.
---@field bosses Boss[] One for every third board.
local run = {
  tier = 1,
  boards = 0, -- How many have been cleared.
  coins = 0,
  charms = {},
  gifts = {},
  bosses = {},
  pairs = 0, -- What this board began with.
  pairs_left = 0,
  quiet = 0, -- The moves since the last pop.
  start = 0, -- The score that does not count toward this board's target.
}

run.BOARDS = #TARGETS

---What this tier and those below it add up to.
---@param field "markup"|"pairs"|"slots"
---@return integer
function run.handicap(field)
  local total = 0
  for tier = 1, run.tier do total = total + (TIERS[tier][field] or 0) end
  return total
end

---What the held charms add up to.
---@param field "coins"|"pairs"
---@return integer
function run.bonus(field)
  local total = 0
  for _, name in ipairs(run.charms) do total = total + (CHARMS[name][field] or 0) end
  return total
end

---@return integer
function run.slots()
  return 6 + run.handicap("slots")
end

---@param game Game
---@return integer
function run.target(game)
  return TARGETS[math.min(run.boards + 1, run.BOARDS)] * game.options.targets // 100
end

---The boss of this board, or else the next one to come.
---@return Boss
function run.next_boss()
  return run.bosses[math.min(run.boards // 3 + 1, #run.bosses)]
end

---The boss of this board, if it has one.
---@return Boss?
function run.boss()
  return run.boards % 3 == 2 and run.next_boss() or nil
end

---The charms that work on this board.
---@return string[]
function run.awake()
  local boss = run.boss()
  return { table.unpack(run.charms, boss and boss.lulls and 2 or 1) }
end

return run

-- What lasts from run to run, in `game.saved`: the charms that feats have unlocked, and the tiers that are open.

local CHARMS = require("list")
local TIERS = require("tiers")

---@class Feat
---@field charm string It comes to the shop once the feat is done.
---@field text string
---@field is_done fun(run: Progress, turn: Turn): boolean

---@type Feat[]
local FEATS = {
  {
    charm = "lucky_cat", text = "To unlock a charm, beat a boss.",
    is_done = function(run) return run.boards >= 3 end,
  },
  {
    charm = "summit", text = "To unlock a charm, make a chain of five links.",
    is_done = function(_, turn) return turn.chain >= 5 end,
  },
  {
    charm = "piggy_bank", text = "To unlock a charm, save up 15 coins.",
    is_done = function(run) return run.coins >= 15 end,
  },
  {
    charm = "magpie", text = "To unlock a charm, hold six charms.",
    is_done = function(run) return #run.charms >= 6 end,
  },
  {
    charm = "whale", text = "To unlock a charm, pop 28 blobs in one chain.",
    is_done = function(_, turn) return turn.erased >= 28 end,
  },
  {
    charm = "snowball", text = "To unlock a charm, win a run.",
    is_done = function(run) return run.boards == run.BOARDS end,
  },
}

local unlocks = {}

---The feats that are still to do.
---@param game Game
---@return Feat[]
function unlocks.to_do(game)
  local unlocked = game.saved.unlocked or {}
  local feats = {}
  for _, feat in ipairs(FEATS) do
    if not unlocked[feat.charm] then table.insert(feats, feat) end
  end
  return feats
end

---Unlocks what this turn has earned. Charms are kept by name, so that two copies of the data can be merged.
---@param game Game
---@param run Progress
---@param turn Turn
function unlocks.check(game, run, turn)
  for _, feat in ipairs(unlocks.to_do(game)) do
    if feat.is_done(run, turn) then
      game.saved.unlocked = game.saved.unlocked or {}
      game.saved.unlocked[feat.charm] = true
      game:talk{
        name = CHARMS[feat.charm].label,
        portrait = "art/" .. feat.charm .. ".svg",
        text = "A new charm! From now on, the shop may have it.",
      }
    end
  end
end

---The highest tier that is open. Each size of the targets has its own, so an easy win opens no hard tier.
---@param game Game
---@return integer
function unlocks.top_tier(game)
  return (game.saved.tiers or {})[game.options.targets] or 1
end

---@param game Game
---@param won integer The tier that has just been won.
function unlocks.open_next_tier(game, won)
  if won < unlocks.top_tier(game) or won == #TIERS then return end
  game.saved.tiers = game.saved.tiers or {}
  game.saved.tiers[game.options.targets] = won + 1
  game:talk{
    name = TIERS[won + 1].label,
    portrait = "art/tier" .. won + 1 .. ".svg",
    text = "A harder tier is open. Choose it when you start your next run.",
  }
end

return unlocks

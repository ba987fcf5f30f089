-- What stands beside the board.

local CHARMS = require("list")
local TIERS = require("tiers")
local run = require("run")
local unlocks = require("unlocks")

local THIRD = 1.33 -- Three pictures of this size fill a row.

---@param canvas Canvas
local function draw_charms(canvas)
  local sleeping = #run.charms - #run.awake()
  for place = 1, run.slots() do
    local name = run.charms[place]
    if name then
      -- `credit` makes the picture jump whenever `game:credit` names that label.
      canvas:image{
        path = "art/" .. name .. ".svg", size = THIRD, color = place <= sleeping and "gray" or "white",
        credit = CHARMS[name].label, tip = CHARMS[name].label .. " · " .. CHARMS[name].text,
      }
    else
      canvas:image{ path = "art/slot.svg", size = THIRD }
    end
  end
  for _, gift in ipairs(run.gifts) do canvas:text{ text = gift.label } end
end

---@param canvas Canvas
local function draw_boss(canvas)
  local boss = run.next_boss()
  local path = "art/" .. boss.name .. ".svg"
  if run.boss() then
    canvas:image{ path = path, size = THIRD, credit = boss.label, tip = boss.label .. " · " .. boss.text }
  else
    canvas:image{ path = path, size = THIRD, color = "gray", tip = "The next boss · " .. boss.text }
  end
end

---@param game Game
---@param canvas Canvas
return function(game, canvas)
  canvas:bar{ label = "Target", value = game.score - run.start, max = run.target(game), color = "yellow" }
  canvas:bar{ label = "Pairs left", value = run.pairs_left, max = run.pairs, color = "blue" }
  canvas:bar{ label = "Board", value = math.min(run.boards + 1, run.BOARDS), max = run.BOARDS, color = "green" }
  canvas:image{
    path = "art/coin.svg", size = THIRD, text = math.min(run.coins, 9999),
    tip = "A board pays 4 coins, and 1 more for every 4 pairs left. A boss pays 3 more.",
  }
  local tier = TIERS[run.tier]
  local feat = unlocks.to_do(game)[1]
  canvas:image{
    path = "art/tier" .. run.tier .. ".svg", size = THIRD,
    tip = tier.label .. " · " .. tier.text .. (feat and " · " .. feat.text or ""),
  }
  draw_boss(canvas)
  draw_charms(canvas)
  if run.boss() then canvas:text{ text = run.boss().text, color = "orange" } end
end

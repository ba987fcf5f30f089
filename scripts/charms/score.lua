-- What a link pays under some charms.

local CHARMS = require("list")

---All that a charm may ask about a link.
---@class Facts
---@field chain integer
---@field blobs integer
---@field colors integer
---@field green integer How many such blobs it pops.
---@field blue integer
---@field purple integer
---@field red integer
---@field low integer Its blobs in the two lowest rows.
---@field walled integer Its blobs beside a wall.
---@field top integer The height of the stack.
---@field pairs_left integer
---@field quiet integer The moves since the last pop.
---@field boards integer Those that have been cleared.
---@field coins integer
---@field charms integer

local score = {}

---@param game Game
---@param link Link
---@param run Progress
---@return Facts
function score.facts(game, link, run)
  local facts = {
    chain = link.chain, blobs = link.erased, colors = link.colors, top = game:top(),
    green = 0, blue = 0, purple = 0, red = 0, low = 0, walled = 0,
    pairs_left = run.pairs_left, quiet = run.quiet, boards = run.boards, coins = run.coins, charms = #run.charms,
  }
  for _, group in ipairs(link.groups) do
    if group.color then facts[group.color] = (facts[group.color] or 0) + group.size end
    for _, cell in ipairs(group.cells) do
      if cell.y <= 2 then facts.low = facts.low + 1 end
      if cell.x == 1 or cell.x == game.width then facts.walled = facts.walled + 1 end
    end
  end
  return facts
end

local STAGES = { "points", "mult", "times" }

---When a charm fires: 1 for points, 2 for the multiplier, 3 for the whole, and 4 if it never does.
---@param name string
---@return integer
function score.stage(name)
  for number, stage in ipairs(STAGES) do
    if CHARMS[name][stage] then return number end
  end
  return #STAGES + 1
end

---Sums come before products, so the order in which charms were bought makes no difference.
---@param link Facts
---@param charms string[]
---@param credit? fun(label: string, points: integer) Is told what each has added.
---@return integer
function score.of(link, charms, credit)
  local parts = { points = 10 * link.blobs, mult = link.chain, times = 1 }
  local total = parts.points * parts.mult
  if credit then credit("Blobs × link", total) end
  for _, stage in ipairs(STAGES) do
    for _, name in ipairs(charms) do
      local effect = CHARMS[name][stage]
      local number = effect and effect(link)
      if number then
        parts[stage] = stage == "times" and parts[stage] * number or parts[stage] + number
        local before = total
        total = math.floor(parts.points * parts.mult * parts.times + 0.5)
        if credit and total ~= before then credit(CHARMS[name].label, total - before) end
      end
    end
  end
  return total
end

return score

-- How the CPU shops. It tries each purchase on some typical chains, and takes the one that pays most.

local run = require("run")
local score = require("score")
local shop = require("shop")

local COLORS = { "green", "blue", "purple", "red" }
local SIZES = { 4, 5, 4, 6, 5, 4 }

---A swap loses coins, so it has to raise the points by this factor.
local WORTH_A_SWAP = 1.15

---The points of four chains, one for each color that could come first.
---@param charms string[]
---@return integer
local function strength(charms)
  local total = 0
  for first = 1, #COLORS do
    for chain = 1, first % 3 + 3 do
      local blobs = SIZES[(first + chain) % #SIZES + 1]
      local link = {
        chain = chain, blobs = blobs, colors = 1, top = 9 - chain,
        green = 0, blue = 0, purple = 0, red = 0, low = 2, walled = 1,
        pairs_left = 6, quiet = 10, boards = 6, coins = 4, charms = #charms,
      }
      link[COLORS[(first + chain) % #COLORS + 1]] = blobs
      total = total + score.of(link, charms)
    end
  end
  return total
end

---The best charm to buy, and the one to sell for it if there is no room.
---@return string? bought
---@return string? sold
local function best_deal()
  local is_full = #run.charms >= run.slots()
  local to_beat = strength(run.charms) * (is_full and WORTH_A_SWAP or 1)
  local bought, sold
  for _, name in ipairs(shop.shelf) do
    for place = is_full and 1 or #run.charms + 1, is_full and #run.charms or #run.charms + 1 do
      local charms = { table.unpack(run.charms) }
      local replaced = charms[place]
      charms[place] = name
      local coins = run.coins + (replaced and shop.resale(replaced) or 0)
      local points = coins >= shop.price(name) and strength(charms) or 0
      if points > to_beat then to_beat, bought, sold = points, name, replaced end
    end
  end
  return bought, sold
end

---A careless shopper, to measure the careful one against: it buys the first charm that it can, and never sells.
---@return string
local function first_affordable()
  for _, name in ipairs(shop.shelf) do
    if #run.charms < run.slots() and shop.price(name) <= run.coins then return name end
  end
  return "leave"
end

---The name of the card to pick from the shop's offer.
---@param is_careful boolean
---@return string
return function(is_careful)
  if not is_careful then return first_affordable() end
  local bought, sold = best_deal()
  if shop.page == "selling" then return sold or "back" end
  if sold then return "sell" end
  local can_restock = run.coins >= shop.restock_price + 5
  return shop.gift or bought or can_restock and "restock" or "leave"
end

-- The shop between boards. It is an offer of cards, which is made again after each pick until the player leaves.

local CHARMS = require("list")
local run = require("run")
local score = require("score")
local unlocks = require("unlocks")

local SHELF_SIZE = 3
local COLORS = { "#5aa9f5", "#f5805a", "#c77df0", "#5fcf8a" } -- By `score.stage`.
local GRAY = "#555566"

---@class Shop
---@field page? "shelf"|"selling" It is nil while the shop is closed.
---@field shelf string[] The charms on sale.
---@field gift? string A card of another mod, which is free.
local shop = { shelf = {}, restock_price = 0 }

---@param name string
---@return integer
function shop.price(name)
  return CHARMS[name].price + run.handicap("markup")
end

---@param name string
---@return integer
function shop.resale(name)
  return (CHARMS[name].price + 1) // 2
end

---@param words string
---@param coins integer
---@return string
local function priced(words, coins)
  return words .. " · $" .. coins
end

---@param name string
---@return Card
function shop.card(name)
  local charm = CHARMS[name]
  return { label = charm.label, text = charm.text, image = "art/" .. name .. ".svg", color = COLORS[score.stage(name)] }
end

---@param name string
---@param coins integer
---@return Card
local function priced_card(name, coins)
  local card = shop.card(name)
  card.name = name
  card.label = priced(card.label, coins)
  return card
end

---Fills the shelf from the deck "charms", to which other mods can add.
---@param game Game
local function restock(game)
  local is_out = {}
  for _, name in ipairs(run.charms) do is_out[name] = true end
  for _, gift in ipairs(run.gifts) do is_out[gift.name] = true end
  for _, feat in ipairs(unlocks.to_do(game)) do is_out[feat.charm] = true end
  local own, others = {}, {}
  for _, name in ipairs(game:cards("charms")) do
    if not is_out[name] then table.insert(CHARMS[name] and own or others, name) end
  end
  for place = 1, SHELF_SIZE do shop.shelf[place] = table.remove(own, math.random(#own)) end
  shop.gift = others[1]
end

---@param game Game
local function offer_shelf(game)
  local cards = {}
  for place, name in ipairs(shop.shelf) do
    cards[place] = priced_card(name, shop.price(name))
    if shop.price(name) > run.coins then cards[place].color = GRAY end
  end
  if shop.gift then table.insert(cards, shop.gift) end
  table.insert(cards, { name = "restock", label = priced("New stock", shop.restock_price), image = "art/dice.svg" })
  if #run.charms > 0 then table.insert(cards, { name = "sell", label = "Sell a charm", image = "art/coin.svg" }) end
  local leave = { name = "leave", label = "Next board", image = "art/gate.svg" }
  local boss = run.boss()
  if boss then
    leave.text = boss.text
    leave.image = "art/" .. boss.name .. ".svg"
  end
  table.insert(cards, leave)
  game:offer(priced("Shop", run.coins), cards)
end

---@param game Game
local function offer_to_sell(game)
  local cards = {}
  for place, name in ipairs(run.charms) do cards[place] = priced_card(name, shop.resale(name)) end
  table.insert(cards, { name = "back", label = "Back", image = "art/gate.svg" })
  game:offer("Sell a charm", cards)
end

---@param list string[]
---@param name string
local function remove(list, name)
  for place, found in ipairs(list) do
    if found == name then return table.remove(list, place) end
  end
end

---Takes the coins, if the player has them.
---@param game Game
---@param coins integer
---@return boolean
local function pay(game, coins)
  if coins > run.coins then
    game:talk{ name = "Mame", portrait = "mame", text = "You do not have enough coins for that." }
    return false
  end
  run.coins = run.coins - coins
  return true
end

---@param game Game
---@param name string
local function buy(game, name)
  if #run.charms >= run.slots() then
    game:talk{ name = "Mame", portrait = "mame", text = "You have no room. Sell a charm first." }
  elseif pay(game, shop.price(name)) then
    remove(shop.shelf, name)
    table.insert(run.charms, name)
    table.sort(run.charms, function(one, other) return score.stage(one) < score.stage(other) end)
  end
end

---@param game Game
function shop.open(game)
  shop.page = "shelf"
  shop.restock_price = 1
  restock(game)
  offer_shelf(game)
end

---Whether this pick is from one of the shop's offers. Every mod hears every pick.
---@param pick Pick
---@return boolean
function shop.has_offered(pick)
  return shop.page ~= nil and (pick.title == "Sell a charm" or pick.title == priced("Shop", run.coins))
end

---@param game Game
---@param pick Pick
function shop.serve(game, pick)
  if pick.name == "leave" then
    shop.page = nil
    return
  elseif pick.name == "sell" then
    shop.page = "selling"
    return offer_to_sell(game)
  elseif shop.page == "selling" then
    shop.page = "shelf"
    if remove(run.charms, pick.name) then run.coins = run.coins + shop.resale(pick.name) end
  elseif pick.name == "restock" then
    if pay(game, shop.restock_price) then
      shop.restock_price = shop.restock_price + 1
      restock(game)
    end
  elseif pick.name == shop.gift then
    table.insert(run.gifts, { name = pick.name, label = pick.label })
    shop.gift = nil
  else
    buy(game, pick.name)
  end
  offer_shelf(game)
end

return shop

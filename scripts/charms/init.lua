-- A run of nine boards, with a shop between them and a score of its own.
--
-- This file has the hooks. To change the score, start with list.lua, which has the charms.

local BOSSES = require("bosses")
local CHARMS = require("list")
local TIERS = require("tiers")
local advice = require("advice")
local panel = require("panel")
local run = require("run")
local score = require("score")
local shop = require("shop")
local unlocks = require("unlocks")

---@type Mod
mod = {
  name = "Charms",
  description = "A run of nine boards with rising targets. Between them, buy charms that change the score.",
  rules = { "tsu", "classic" },
  run = true,
  options = {
    pairs = { default = 20, min = 1, max = 40, label = "Pairs for each board" },
    targets = { default = 100, min = 10, max = 300, label = "Targets, in percent" },
    advises = { default = true, label = "Tell the CPU which charms are good" },
  },
  goals = {
    finish = { label = "Meet the target of all nine boards", test = function() return run.boards == run.BOARDS end },
  },
  cards = {},
}

for name in pairs(CHARMS) do
  mod.cards[name] = shop.card(name)
  mod.cards[name].deck = "charms"
end

---Whether the last move was the pick that advice.lua would make. It is nil after any other kind of move.
---@type boolean?
local has_followed_advice

---Deals the board's pairs. Charms, the tier and a boss can all change their number.
---@param game Game
local function deal_pairs(game)
  local boss = run.boss()
  local extra = run.bonus("pairs") + run.handicap("pairs") + (boss and boss.pairs or 0)
  run.pairs = math.max(1, game.options.pairs + extra)
  run.pairs_left = run.pairs
  game:limit(run.pairs)
end

---@param game Game
local function begin_run(game)
  local bosses = { table.unpack(BOSSES) }
  for i = 1, run.BOARDS // 3 do run.bosses[i] = table.remove(bosses, math.random(#bosses)) end
  local cards = {}
  for i = 1, unlocks.top_tier(game) do
    cards[i] = { name = "tier" .. i, label = TIERS[i].label, text = TIERS[i].text, image = "art/tier" .. i .. ".svg" }
  end
  if #cards > 1 then game:offer("Choose a tier", cards) end
end

---@param game Game
local function leave_shop(game)
  deal_pairs(game)
  local boss = run.boss()
  if not boss then return end
  game:talk{ name = boss.label, portrait = "art/" .. boss.name .. ".svg", text = boss.text }
  if boss.on_start then boss.on_start(game) end
end

---@param game Game
local function clear_board(game)
  local coins = 4 + run.pairs_left // 4 + (run.boss() and 3 or 0) + run.bonus("coins")
  run.coins = run.coins + coins
  run.boards = run.boards + 1
  if run.boards == run.BOARDS then
    unlocks.open_next_tier(game, run.tier)
    game:win("Every target met. The charms are yours to keep.")
  else
    game:say("Board cleared!")
    game:next_board()
  end
end

---It is called for each board.
---@param game Game
function beforeGame(game)
  run.quiet = 0
  run.start = game.score
  if run.boards == 0 then begin_run(game) else shop.open(game) end
  deal_pairs(game)
end

---@param game Game
---@param pick Pick
function onPick(game, pick)
  has_followed_advice = nil
  if pick.title == "Choose a tier" then
    run.tier = pick.number
    deal_pairs(game)
  elseif shop.has_offered(pick) then
    has_followed_advice = pick.name == advice(game.options.advises)
    shop.serve(game, pick)
    if not shop.page then leave_shop(game) end
  end
end

---A drop's points count for the score, but not toward the target.
---@param landing Landing
function onLock(_, landing)
  run.start = run.start + landing.score
  run.pairs_left = run.pairs_left - 1
  has_followed_advice = nil
end

---@param game Game
---@param link Link
function onChain(game, link)
  local function credit(label, points) game:credit(label, points) end
  local facts = score.facts(game, link, run)
  local points = score.of(facts, run.awake(), credit)
  local boss = run.boss()
  local factor = boss and boss.times and boss.times(facts)
  link.score = math.floor(points * (factor or 1))
  if boss and factor then credit(boss.label, link.score - points) end
end

---@param game Game
---@param clear Clear
function onZenkeshi(game, clear)
  clear.score = run.target(game) // 4
end

---@param game Game
---@param turn Turn
function afterTurn(game, turn)
  run.quiet = turn.chain > 0 and 0 or run.quiet + 1
  local boss = run.boss()
  if game.score - run.start >= run.target(game) then
    clear_board(game)
  elseif run.pairs_left <= 0 then
    game:lose("The pairs ran out short of the target.")
  elseif boss and boss.on_turn then
    boss.on_turn(game, run.pairs_left)
  end
  unlocks.check(game, run, turn)
end

---It speaks only in the shop, and so leaves the building of chains to the CPU's own search.
---@return integer?
function worth()
  if has_followed_advice ~= nil then return has_followed_advice and 1000 or 0 end
end

draw = panel

-- A run: many boards, a choice of cards between them, and a score of its own. The charms are in list.lua.

local score = require("score")
local advice = require("advice")

---@type Mod
mod = {
  name = "Charms",
  description = "A run of boards with rising targets. After each, take one of three charms that change the score.",
  api = 2,
  rules = { "tsu", "classic" },
  run = true,
  options = {
    pairs = { default = 20, min = 1, max = 40, label = "Pairs for each board" },
    targets = { default = 100, min = 10, max = 300, label = "Targets, in percent" },
    advises = { default = true, label = "Tell the CPU which charms are good" },
  },
  cards = {},
}

for name, charm in pairs(require("list")) do
  local color = charm.points and "#5aa9f5" or charm.mult and "#f5805a" or "#c77df0"
  local mark = charm.points and "+" or charm.mult and "M" or "×"
  mod.cards[name] = { deck = "charms", label = charm.label, text = charm.text, color = color, mark = mark }
end

local TARGETS = { 240, 300, 450, 650, 1000, 1600, 2800, 5500, 13000, 32000 }

---@class Progress
local run = { boards = 0, charms = {}, saved = 0, pairs_left = 0, quiet = 0, start = 0, has_just_picked = false }

---@param game Game
---@return integer
local function target(game)
  return TARGETS[run.boards + 1] * game.options.targets // 100
end

-- The deck has other mods' charms in it too.
---@param game Game
local function offer(game)
  local held, deck, cards = {}, {}, {}
  for _, charm in ipairs(run.charms) do held[charm.name] = true end
  for _, name in ipairs(game:cards("charms")) do
    if not held[name] then table.insert(deck, name) end
  end
  for i = 1, 3 do cards[i] = table.remove(deck, math.random(#deck)) end
  game:offer("Take a charm", cards)
end

---@param game Game
function beforeGame(game)
  run.pairs_left, run.quiet, run.start = game.options.pairs, 0, game.score
  game:limit(run.pairs_left)
  if run.boards > 0 then offer(game) end
end

---@param pick Pick
function onPick(_, pick)
  if pick.title ~= "Take a charm" then return end
  table.insert(run.charms, { name = pick.name, label = pick.label })
  run.has_just_picked = true
end

-- A drop's points count for the score, but not toward the target.
---@param landing Landing
function onLock(_, landing)
  run.start, run.pairs_left, run.has_just_picked = run.start + landing.score, run.pairs_left - 1, false
end

---@param game Game
---@param clear Clear
function onZenkeshi(game, clear)
  clear.score = target(game) // 4
end

---@param game Game
---@param link Link
function onChain(game, link)
  local function credit(label, points) game:credit(label, points) end
  link.score = score.of(score.facts(game, link, run), run.charms, credit)
end

---@param game Game
---@param turn Turn
function afterTurn(game, turn)
  run.quiet = turn.chain > 0 and 0 or run.quiet + 1
  if game.score - run.start < target(game) then
    if run.pairs_left <= 0 then game:lose("The pairs ran out short of the target.") end
  elseif run.boards + 1 == #TARGETS then
    game:win("Every target met. The charms are yours to keep.")
  else
    run.boards, run.saved = run.boards + 1, run.saved + run.pairs_left
    game:say("Board cleared!")
    game:next_board()
  end
end

-- With no opinion of the boards, it leaves the building of chains to the CPU's own skill.
---@param game Game
---@return integer?
function worth(game)
  return run.has_just_picked and game.options.advises and advice(run.charms) or nil
end

---@param game Game
---@param canvas Canvas
function draw(game, canvas)
  canvas:bar{ label = "Target", value = game.score - run.start, max = target(game), color = "yellow" }
  canvas:bar{ label = "Pairs left", value = run.pairs_left, max = game.options.pairs, color = "blue" }
  canvas:bar{ label = "Board", value = run.boards + 1, max = #TARGETS, color = "green" }
  for _, charm in ipairs(run.charms) do
    canvas:text{ text = charm.label, color = mod.cards[charm.name] and mod.cards[charm.name].color or "white" }
  end
end

-- For versus. Each side has its own copy of a mod, so each has its own grudge.

---@type Mod
mod = {
  name = "Payback",
  description = "In versus, garbage that lands on you is remembered, and your next attack returns some of it.",
  options = {
    share = { default = 50, min = 0, max = 200, label = "Garbage returned, in percent" },
  },
}

local grudge = 0

---@param game Game
function onStart(game)
  game:show("Grudge", 0)
end

---@param game Game
---@param landing Landing
function onGarbage(game, landing)
  -- Under the tetromino rules garbage is counted in rows, each with one hole.
  local cells_each = game.rules == "tetromino" and game.width - 1 or 1
  grudge = grudge + #landing.cells // cells_each
  game:show("Grudge", grudge)
end

---@param game Game
---@param sending Attack
function attack(game, sending)
  local extra = grudge * game.options.share // 100
  if sending.amount == 0 or extra == 0 then return end
  sending.amount = sending.amount + extra
  grudge = 0
  game:say("Payback +" .. extra)
  game:show("Grudge", 0)
end

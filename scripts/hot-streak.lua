-- Rewards speed over patience: each move in a row that pops something raises a multiplier.

---@type Mod
mod = {
  name = "Hot streak",
  description = "Pop on move after move to build a multiplier. Too many quiet moves and it is gone.",
  options = {
    grace = { default = 1, min = 0, max = 5, label = "Quiet moves allowed" },
  },
}

-- Plain variables are all the state that a mod needs. Undo and reload take care of themselves.
local multiplier = 1
local quiet = 0

---@param game Game
function onStart(game)
  game:show("Streak", "x1")
end

---@param link Link
function onChain(_, link)
  link.score = link.score * multiplier
end

---@param game Game
---@param turn Turn
function onTurnEnd(game, turn)
  quiet = turn.chain > 0 and 0 or quiet + 1
  if turn.chain > 0 then
    multiplier = multiplier + 1
    game:say("Streak x" .. multiplier)
  elseif quiet > game.options.grace and multiplier > 1 then
    multiplier = 1
    game:say("Streak lost")
  end
  game:show("Streak", "x" .. multiplier)
end

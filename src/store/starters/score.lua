-- Change something and save.
-- The game in progress is played again at once.
-- Press F1 on a word for help.

---@type Mod
mod = {
  description = "Big groups and long chains pay extra.",
  options = {
    bonus = { default = 50, min = 0, max = 500 },
  },
}

-- Once for each group that pops. Its score starts at 0.
---@param game Game
---@param group Group
function onErase(game, group)
  if group.size >= 5 then
    group.score = game.options.bonus * group.size
    game:say("Big " .. (group.color or "row") .. "!")
  end
end

-- Once for each link of a chain, with its usual score.
---@param game Game
---@param link Link
function onChain(game, link)
  link.score = link.score + game.options.bonus * link.chain
  print("link", link.chain, "pays", link.score)
end

-- When a chain has emptied the board.
---@param game Game
---@param clear Clear
function onZenkeshi(game, clear)
  clear.score = clear.score * 2
  game:show("Last all clear", "move " .. game.turn)
end

-- A rule hook may change the board.
-- Take away the two lines of brackets to try this one.
--[[
function afterTurn(game, turn)
  local x = math.random(game.width)
  if turn.chain == 0 and not game:get(x, game.height) then game:set(x, game.height, "garbage") end
end
]]

-- A move of your own, which the player aims at a cell.
-- Change something and save. Press F1 on a word for help.

---@type Mod
mod = {
  description = "Three times a game, a hammer breaks any cell.",
  actions = {
    hammer = { label = "Hammer", key = "Q", target = "cell", uses = 3 },
  },
}

-- Return false if the action cannot be played there.
---@param game Game
---@param action Action
function act(game, action)
  if not game:get(action.x, action.y) then return false end
  game:set(action.x, action.y, nil)
  game:say("Crack!")
end

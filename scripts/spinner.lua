-- Shows actions with no target. A puzzle puts them in its queue, and free play offers a few beside the pairs.

---@type Mod
mod = {
  name = "Spinner",
  description = "A spin turns the board upside down, and a cross spin each half of it. Both middle columns can lose.",
  rules = { "tsu", "classic" },
  actions = {
    spin = { label = "Spin", key = "Q", uses = 3 },
    cross = { label = "Cross spin", key = "V", uses = 3 },
  },
}

-- Half a turn of these columns: the first square changes places with the last, and so on inward.
---@param game Game
---@param left integer
---@param right integer
local function turn_over(game, left, right)
  local width = right - left + 1
  for at = 0, width * game.height // 2 - 1 do
    local across = at % width
    local up = at // width
    game:swap(left + across, 1 + up, right - across, game.height - up)
  end
end

---@param game Game
---@param action Action
function act(game, action)
  -- What is hidden above the board is lost.
  for y = game.height + 1, game.rows do
    for x = 1, game.width do game:set(x, y, nil) end
  end
  if action.name == "spin" then
    turn_over(game, 1, game.width)
  else
    turn_over(game, 1, game.width // 2)
    turn_over(game, game.width // 2 + 1, game.width)
  end
end

-- The rule set watches the column to the left of the middle, and this the one to its right.
---@param game Game
function afterTurn(game)
  if game:get(game.width // 2 + 1, game.height) then game:top_out() end
end

---@param game Game
---@param canvas Canvas
function draw(game, canvas)
  canvas:mark{ x = game.width // 2 + 1, y = game.height, shape = "cross", color = "#b85f70" }
end

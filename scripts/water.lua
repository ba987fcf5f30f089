-- Shows a gravity that reads no square. It calls `game:float`, so the solver can reuse one call for every board.

---@type Mod
mod = {
  name = "Water",
  description = "Blobs float, and each that lands pushes its column down. One that stands out of the water loses.",
  rules = { "tsu", "classic" },
  options = {
    depth = { default = 8, min = 2, max = 20, label = "Rows of water" },
  },
}

---@param game Game
---@return integer
local function surface(game)
  return math.min(game.options.depth, game.height)
end

---@param game Game
---@return boolean
function settle(game)
  game:float(surface(game))
  return true
end

---@param game Game
---@param canvas Canvas
function draw(game, canvas)
  canvas:highlight{ y = 1, height = surface(game), color = "#2f8fff" }
end

---@param game Game
function afterTurn(game)
  if game:top() > surface(game) then game:top_out() end
end

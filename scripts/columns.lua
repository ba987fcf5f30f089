-- Shows how a mod deals a piece of its own, and decides what pops.

---@type Mod
mod = {
  name = "Columns",
  description = "Three blobs fall as one and cycle when turned. Three in a line pop, diagonals too.",
  rules = { "tsu", "classic" },
  settings = { colors = 5 },
  pieces = {
    triple = { shape = { "#", "#", "#" }, turn = "cycle" },
  },
}

local IS_COLOR = { green = true, blue = true, purple = true, red = true, yellow = true }

---@param game Game
---@param piece Piece
---@return Piece?
function nextPiece(game, piece)
  if not piece.random then return end
  local cells = {}
  for i = 1, 3 do cells[i] = game.colors[math.random(#game.colors)] end
  return { name = "triple", cells = cells }
end

-- The rule set's groups are thrown away. Lines may overlap: a cell goes with the first that names it.
---@param game Game
---@return Found[]
function findErase(game)
  local lines = {}
  for _, run in ipairs(game:runs(3, true)) do
    if IS_COLOR[run.name] then table.insert(lines, run) end
  end
  return lines
end

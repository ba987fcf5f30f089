-- A piece of its own, and its own idea of what pops.

---@type Mod
mod = {
  name = "Columns",
  description = "Three blobs fall as one and cycle when turned. Three in a line pop, diagonals too.",
  api = 1,
  rules = { "tsu", "classic" },
  settings = { colors = 5 },
  pieces = {
    triple = { shape = { "#", "#", "#" }, turn = "cycle" },
  },
}

local IS_COLOR = { green = true, blue = true, purple = true, red = true, yellow = true }
local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 } }

---@param game Game
---@param piece Piece
---@return Piece?
function nextPiece(game, piece)
  if not piece.random then return end
  local cells = {}
  for i = 1, 3 do cells[i] = game.colors[math.random(#game.colors)] end
  return { name = "triple", cells = cells }
end

-- The cells like `first` that follow it in one direction, as far as the board is visible.
---@param game Game
---@param first Filled
---@return Position[]
local function line_from(game, first, right, up)
  local line, x, y = {}, first.x, first.y
  while y <= game.height and game:get(x, y) == first.name do
    table.insert(line, { x = x, y = y })
    x, y = x + right, y + up
  end
  return line
end

-- The rule set's groups are thrown away. Lines may overlap: a cell goes with the first that names it.
---@param game Game
---@return Found[]
function findErase(game)
  local lines = {}
  for _, cell in ipairs(game:cells()) do
    for i = 1, IS_COLOR[cell.name] and #DIRECTIONS or 0 do
      local right, up = DIRECTIONS[i][1], DIRECTIONS[i][2]
      local line = game:get(cell.x + 2 * right, cell.y + 2 * up) == cell.name and line_from(game, cell, right, up)
      if line and #line >= 3 then table.insert(lines, { cells = line }) end
    end
  end
  return lines
end

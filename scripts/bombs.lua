-- Shows how a mod adds groups of its own to those that the rules have found.

---@type Mod
mod = {
  name = "Bombs",
  description = "A pop beside a bomb sets it off. It takes all around it, and sets off other bombs.",
  rules = { "tsu", "classic" },
  options = {
    reach = { default = 1, min = 1, max = 3, label = "Reach of a blast" },
    every = { default = 6, min = 1, max = 20, label = "Random pairs for each bomb" },
  },
  cells = {
    bomb = { letter = "*", look = { shape = "bomb", color = "#5d5a80" } },
  },
}

local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

-- `y * ROW + x` is one number for a square, to use as a key.
local ROW <const> = 100

---@param game Game
---@param piece Piece
function nextPiece(game, piece)
  if piece.random and piece.number % game.options.every == 0 and piece.cells then piece.cells[1] = "bomb" end
end

-- The visible squares around a bomb. Empty ones do no harm in a group.
---@param game Game
---@param bomb Position
---@return Position[]
local function blast(game, bomb)
  local cells = {}
  local reach = game.options.reach
  for y = math.max(bomb.y - reach, 1), math.min(bomb.y + reach, game.height) do
    for x = math.max(bomb.x - reach, 1), math.min(bomb.x + reach, game.width) do
      table.insert(cells, { x = x, y = y })
    end
  end
  return cells
end

---@param game Game
---@param groups Found[]
function findErase(game, groups)
  if #groups == 0 then return end
  -- Asking where the bombs are, and not what each square holds, lets the solver reuse this call.
  local lit = {}
  local unlit = {}
  for _, bomb in ipairs(game:cells("bomb")) do unlit[bomb.y * ROW + bomb.x] = bomb.y <= game.height end
  local function light(x, y)
    if unlit[y * ROW + x] then
      unlit[y * ROW + x] = false
      table.insert(lit, { x = x, y = y })
    end
  end
  for _, group in ipairs(groups) do
    for _, cell in ipairs(group.cells) do
      for _, side in ipairs(SIDES) do light(cell.x + side[1], cell.y + side[2]) end
    end
  end
  -- The list grows as blasts reach more bombs.
  for _, bomb in ipairs(lit) do
    local cells = blast(game, bomb)
    for _, cell in ipairs(cells) do light(cell.x, cell.y) end
    table.insert(groups, { cells = cells })
  end
  if #lit == 1 then game:say("Boom!") end
  if #lit > 1 then game:say("Boom x" .. #lit .. "!") end
end

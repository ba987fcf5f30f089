-- A mod for versus. It shows cells that have data, and how a mod decides what garbage is made of.

---@type Mod
mod = {
  name = "Crash gems",
  description = "Only a crash gem pops the color that it touches. Garbage counts down, and turns into color.",
  rules = { "tsu", "classic" },
  options = {
    chance = { default = 40, min = 0, max = 100, label = "Random pairs with a crash gem, in percent" },
  },
  cells = {},
}

local COLORS = { "green", "blue", "purple", "red", "yellow" }
local color_of = {}
for number, color in ipairs(COLORS) do
  mod.cells[color .. "_crash"] = { joins = color, look = { shape = "gem", mark = "!" } }
  mod.cells[color .. "_timer"] = {
    data = { turns = { default = 5, min = 1, max = 5 } },
    shows = "turns",
    breaks = true,
    letter = tostring(number),
    look = { shape = "cube", color = color },
  }
  color_of[color] = color
  color_of[color .. "_crash"] = color
end

---@param game Game
---@param piece Piece
function nextPiece(game, piece)
  if not (piece.random and piece.cells and color_of[piece.cells[2]]) then return end
  if math.random(100) <= game.options.chance then piece.cells[2] = color_of[piece.cells[2]] .. "_crash" end
end

local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

-- `y * ROW + x` is one number for a square, to use as a key.
local ROW <const> = 100

-- The cells of one color that are joined to `first`. It skips those in `seen`, and adds the others to that.
---@param game Game
---@param first Position
---@param color Color
---@param seen table<integer, boolean>
---@return Position[]
local function clump(game, first, color, seen)
  local cells = {}
  local function visit(x, y)
    if y <= game.height and not seen[y * ROW + x] and color_of[game:get(x, y)] == color then
      seen[y * ROW + x] = true
      table.insert(cells, { x = x, y = y })
    end
  end
  visit(first.x, first.y)
  for _, cell in ipairs(cells) do
    for _, side in ipairs(SIDES) do visit(cell.x + side[1], cell.y + side[2]) end
  end
  return cells
end

---@param game Game
---@return Found[]
function findErase(game)
  local groups = {}
  local seen = {}
  for _, color in ipairs(COLORS) do
    for _, crash in ipairs(game:cells(color .. "_crash")) do
      local cells = clump(game, crash, color, seen)
      if #cells > 1 then table.insert(groups, { cells = cells }) end
    end
  end
  return groups
end

-- Garbage that you have fought back against turns into color sooner.
local turns = 5

---@param tray Tray
function onIncoming(_, tray)
  if tray.canceled > 0 then turns = 3 end
  if tray.falling + tray.waiting == 0 then turns = 5 end
end

-- Garbage comes in stripes two columns wide, so it turns into clumps that are worth popping.
---@param game Game
---@param cells Filled[]
function placeGarbage(game, cells)
  for _, cell in ipairs(cells) do
    local stripe = (cell.x - 1) // 2
    cell.name = game.colors[stripe % #game.colors + 1] .. "_timer:turns=" .. turns
  end
  turns = 5
end

---@param game Game
function afterTurn(game)
  -- All are found first, since a search is slower for a hook that looks again after a change.
  local timers = {}
  for _, color in ipairs(COLORS) do timers[color] = game:cells(color .. "_timer") end
  for color, cells in pairs(timers) do
    for _, cell in ipairs(cells) do
      local left = game:data(cell.x, cell.y).turns - 1
      if left == 0 then game:set(cell.x, cell.y, color) else game:update(cell.x, cell.y, { turns = left }) end
    end
  end
end

-- Without advice, the CPU keeps its clumps until it is buried. So this rewards cells that touch their own color,
-- but rewards a low board more, most of all in the column where pairs come in.
---@param game Game
---@return integer
function worth(game)
  local joins = 0
  local colors = {}
  local heights = {}
  for _, cell in ipairs(game:cells()) do
    local at = cell.y * ROW + cell.x
    local color = color_of[cell.name]
    colors[at] = color
    heights[cell.x] = cell.y
    if color and colors[at - 1] == color then joins = joins + 1 end
    if color and colors[at - ROW] == color then joins = joins + 1 end
  end
  local points = 60 * joins
  for x = 1, game.width do
    local height = heights[x] or 0
    local danger = x == (game.width + 1) // 2 and 7 or 3
    points = points + 30 * height - danger * height * height
  end
  return points
end

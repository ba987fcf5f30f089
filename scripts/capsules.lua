-- Shows cells with bonds (`links = true`).
-- The game keeps the halves of a pair together, and parts them when one goes.

---@type Mod
mod = {
  name = "Capsules",
  description = "A capsule falls as one until a half of it pops. Line up four of a color to clear the germs.",
  rules = { "tsu", "classic" },
  settings = { colors = 3 },
  options = {
    germs = { default = 8, min = 1, max = 30, label = "Germs in an endless game" },
  },
  cells = {},
  goals = {},
}

local COLORS = { "green", "blue", "purple", "red", "yellow" }
for number, color in ipairs(COLORS) do
  mod.cells[color .. "_half"] = { joins = color, links = true, letter = tostring(number), look = { shape = "round" } }
  mod.cells[color .. "_germ"] = { joins = color, falls = false, look = { shape = "spiky", mark = "×" } }
end

---@param game Game
---@return integer
local function count_germs(game)
  local count = 0
  for _, color in ipairs(COLORS) do count = count + game:count(color .. "_germ") end
  return count
end

local germs = 0
local is_endless = false

mod.goals.cure = { label = "Clear every germ", test = function() return germs == 0 end }

---@param game Game
---@param start Start
function beforeGame(game, start)
  is_endless = start.mode ~= "puzzle"
  if is_endless and game:count() == 0 then
    local rows = game.height * 3 // 5
    while count_germs(game) < math.min(game.options.germs, game.width * rows) do
      local x = math.random(game.width)
      local y = math.random(rows)
      -- Colors run in diagonal stripes, so that no line starts with four alike.
      game:set(x, y, game.colors[(x + y) % #game.colors + 1] .. "_germ")
    end
  end
  germs = count_germs(game)
  game:show("Germs", germs)
end

---@param piece Piece
function nextPiece(_, piece)
  for index, name in ipairs(piece.cells or {}) do
    if mod.cells[name .. "_half"] then piece.cells[index] = name .. "_half" end
  end
end

-- `y * ROW + x` is one number for a square, to use as a key.
local ROW <const> = 100

-- The cells of a group that are in a straight line of four or more.
---@param group Found
---@return Position[]
local function lined_up(group)
  local has = {}
  for _, cell in ipairs(group.cells) do has[cell.y * ROW + cell.x] = true end
  -- How many of the group's cells follow `cell` in one direction.
  local function beyond(cell, step)
    local count = 0
    while has[cell.y * ROW + cell.x + (count + 1) * step] do count = count + 1 end
    return count
  end
  local found = {}
  for _, cell in ipairs(group.cells) do
    local width = 1 + beyond(cell, 1) + beyond(cell, -1)
    local height = 1 + beyond(cell, ROW) + beyond(cell, -ROW)
    if width >= 4 or height >= 4 then table.insert(found, cell) end
  end
  return found
end

---@param groups Found[]
function findErase(_, groups)
  for _, group in ipairs(groups) do group.cells = lined_up(group) end
end

---@param game Game
---@param turn Turn
function afterTurn(game, turn)
  if turn.chain == 0 then return end
  local before = germs
  germs = count_germs(game)
  turn.score = 100 * math.max(before - germs, 0)
  game:show("Germs", germs)
  if is_endless and before > 0 and germs == 0 then game:win() end
end

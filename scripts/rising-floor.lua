-- Moves the whole board between turns. It works under every rule set.

---@type Mod
mod = {
  name = "Rising floor",
  description = "A new row comes up from below, unless you keep clearing.",
  options = {
    every = { default = 3, min = 1, max = 10, label = "Quiet moves for each row" },
    row = { default = "", label = "The row, such as RRG.BO (empty for random)" },
  },
}

local BLOBS = { G = "green", B = "blue", P = "purple", R = "red", Y = "yellow", O = "garbage" }
local BLOCKS = { ["#"] = "gray" }

local quiet = 0
local next_row = ""

---@param game Game
---@return string
local function random_row(game)
  local letters = {}
  for x = 1, game.width do
    -- One number past the colors stands for garbage.
    local color = game.colors[math.random(#game.colors + 1)]
    if game.rules == "tetromino" then
      letters[x] = "#"
    else
      letters[x] = color and color:sub(1, 1):upper() or "O"
    end
  end
  if game.rules == "tetromino" then letters[math.random(game.width)] = "." end
  return table.concat(letters)
end

---@param game Game
local function plan(game)
  quiet = 0
  next_row = game.options.row:upper()
  if next_row == "" then next_row = random_row(game) end
  game:show("Next row", next_row)
  game:show("Rises in", game.options.every)
end

---@param game Game
local function rise(game)
  if game:top() == game.rows then return game:lose() end
  game:raise()
  local names = game.rules == "tetromino" and BLOCKS or BLOBS
  for x = 1, game.width do game:set(x, 1, names[next_row:sub(x, x)]) end
end

onStart = plan

---@param game Game
---@param turn Turn
function afterTurn(game, turn)
  if turn.chain > 0 then return end
  quiet = quiet + 1
  game:show("Rises in", game.options.every - quiet)
  if quiet >= game.options.every then
    rise(game)
    plan(game)
  end
end

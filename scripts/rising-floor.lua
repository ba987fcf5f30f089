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

local quiet, coming = 0, ""

---@param game Game
---@return string
local function random_row(game)
  local letters = {}
  for x = 1, game.width do
    local color = game.colors[math.random(#game.colors + 1)]
    letters[x] = game.rules == "tetromino" and "#" or color and color:sub(1, 1):upper() or "O"
  end
  if game.rules == "tetromino" then letters[math.random(game.width)] = "." end
  return table.concat(letters)
end

---@param game Game
local function plan(game)
  quiet, coming = 0, game.options.row ~= "" and game.options.row:upper() or random_row(game)
  game:show("Next row", coming)
  game:show("Rises in", game.options.every)
end

---@param game Game
local function rise(game)
  if game:top() == game.rows then return game:lose() end
  game:raise()
  local names = game.rules == "tetromino" and BLOCKS or BLOBS
  for x = 1, game.width do game:set(x, 1, names[coming:sub(x, x)]) end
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

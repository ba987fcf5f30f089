-- Lays out a board, and feeds more of it in from below.

---@type Mod
mod = {
  name = "Dig",
  description = "Gray rows with one hole each. More come up whenever a piece clears nothing.",
  rules = "tetromino",
  options = {
    rows = { default = 18, min = 1, max = 100, label = "Gray rows in all" },
    shown = { default = 9, min = 1, max = 15, label = "Gray rows on the board at once" },
  },
  goals = {},
}

-- The rows that have not come up yet.
local waiting = 0
local last_hole = 0

-- Gray rows only ever come from below, so the highest gray cell says how many there are.
---@param game Game
---@return integer
local function rows_on_board(game)
  local grays = game:cells("gray")
  return #grays > 0 and grays[#grays].y or 0
end

---@param game Game
local function add_row(game)
  -- No hole lies under the one before it, so each row has to be dug for.
  local hole = (last_hole + math.random(game.width - 1) - 1) % game.width + 1
  game:raise()
  for x = 1, game.width do
    if x ~= hole then game:set(x, 1, "gray") end
  end
  last_hole = hole
  waiting = waiting - 1
end

---@param game Game
local function refill(game)
  local room = math.min(game.options.shown, game.height * 3 // 4) - rows_on_board(game)
  for _ = 1, math.min(room, waiting) do
    if game:top() == game.rows then return game:top_out() end
    add_row(game)
  end
end

---@param game Game
---@return integer
local function rows_left(game)
  return waiting + rows_on_board(game)
end

mod.goals.floor = { label = "Dig down to the floor", test = function(game) return rows_left(game) == 0 end }

---@param game Game
function beforeGame(game)
  waiting = game.options.rows
  last_hole = math.random(game.width)
  refill(game)
  game:show("Gray rows left", rows_left(game))
end

---@param game Game
---@param turn Turn
function afterTurn(game, turn)
  -- Rows wait while a combo lasts, unless there is nothing left to dig.
  if turn.chain == 0 or rows_on_board(game) == 0 then refill(game) end
  game:show("Gray rows left", rows_left(game))
end

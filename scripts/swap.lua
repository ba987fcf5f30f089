-- A game with no falling pieces: two actions, and a timer.

---@type Mod
mod = {
  name = "Swap",
  description = "Nothing falls from above. Swap two neighbors to line up three, before the floor rises to the top.",
  rules = { "tsu", "classic" },
  settings = { colors = 5 },
  deals_pieces = false,
  actions = {
    swap = { label = "Swap", target = "cell", width = 2 },
    lift = { label = "Lift the floor", key = "L" },
  },
  options = {
    seconds = { default = 8, min = 1, max = 20, label = "Seconds before the first rise" },
  },
}

local IS_COLOR = { green = true, blue = true, purple = true, red = true, yellow = true }
local FIRST_ROWS = 5

local is_timed = false
local rises = 0

-- Each rise comes a little sooner than the last.
---@param game Game
---@param extra_frames integer
local function set_timer(game, extra_frames)
  local first_wait = 60 * game.options.seconds
  local wait = math.max(45, first_wait * 30 // (30 + rises))
  game:after(wait + extra_frames, "rise")
  game:show("Rows risen", rises)
end

-- No new cell is like the one to its left or the one above, so the floor never pops by itself.
---@param game Game
local function add_row(game)
  game:raise()
  local left
  for x = 1, game.width do
    local above = game:get(x, 2)
    local choices = {}
    for _, color in ipairs(game.colors) do
      if color ~= left and color ~= above then table.insert(choices, color) end
    end
    left = #choices > 0 and choices[math.random(#choices)] or game.colors[1]
    game:set(x, 1, left)
  end
end

---@param game Game
local function rise(game)
  if game:top() >= game.height then return game:lose("The stack has reached the top.") end
  add_row(game)
  rises = rises + 1
  set_timer(game, 0)
end

---@param game Game
---@param start Start
function beforeGame(game, start)
  is_timed = start.mode ~= "puzzle"
  if not is_timed then return end
  if game:count() == 0 then
    for _ = 1, math.min(FIRST_ROWS, game.height // 2) do add_row(game) end
  end
  set_timer(game, 0)
end

onTimer = rise

---@param game Game
---@param action Action
---@return boolean?
function act(game, action)
  if action.name == "lift" then
    if not is_timed or game:top() >= game.height then return false end
    action.score = 10
    return rise(game)
  end
  local x, y = action.x, action.y
  local left = game:get(x, y)
  local right = game:get(x + 1, y)
  if left == right or (left and not IS_COLOR[left]) or (right and not IS_COLOR[right]) then return false end
  game:swap(x, y, x + 1, y)
end

---@param game Game
---@return Found[]
function findErase(game)
  local lines = {}
  for _, run in ipairs(game:runs(3)) do
    if IS_COLOR[run.name] then table.insert(lines, run) end
  end
  return lines
end

-- A chain holds the floor still for a while.
---@param game Game
---@param turn Turn
function afterTurn(game, turn)
  if is_timed and turn.chain > 1 then set_timer(game, 60 * turn.chain) end
end

-- The CPU is to keep the stack low, and to put cells of one color side by side.
---@param game Game
---@return number
function worth(game)
  return 8 * #game:runs(2) - 20 * game:count() - 4 * game:top() ^ 2
end

---@param game Game
---@param canvas Canvas
function draw(game, canvas)
  if is_timed and game:top() >= game.height - 1 then
    canvas:highlight{ y = game.height, color = "red", pulse = true }
  end
end

-- Shows how a mod replaces the whole board, and remembers the old one in a plain variable.

---@type Mod
mod = {
  name = "Fever",
  description = "Each link fills a gauge. When it is full, ready-made chains come, one for each move.",
  rules = { "tsu", "classic" },
  options = {
    gauge = { default = 6, min = 1, max = 12, label = "Links to fill the gauge" },
    moves = { default = 3, min = 1, max = 10, label = "Moves in a fever" },
  },
}

-- Top row first. 1 is the color that sets it off, and each is one link longer than the last.
local CHAINS = {
  { ".23...", ".123..", ".123..", ".123.." },
  { "..432.", ".4321.", ".4321.", ".4321." },
  { ".2341.", ".12341", ".12341", ".12341" },
}

local links = 0
local moves_left = 0
local stage = 1
local put_away = {} ---@type Filled[]
local first_colors = {} ---@type string[]

-- This only watches, so that a chain can be made to suit the pair that comes next.
---@param piece Piece
function nextPiece(_, piece)
  first_colors[piece.number] = piece.cells and piece.cells[1]
end

---@param game Game
local function wipe(game)
  for _, cell in ipairs(game:cells()) do game:set(cell.x, cell.y, nil) end
end

---@param game Game
local function load_chain(game)
  local rows = CHAINS[stage]
  -- The first color of the next pair goes first, so that it sets the chain off.
  local colors = { "green", "blue", "purple", "red", "yellow" }
  for i, color in ipairs(colors) do
    if color == first_colors[game.turn + 1] then colors[1], colors[i] = color, colors[1] end
  end
  wipe(game)
  for y = 1, math.min(#rows, game.height) do
    local row = rows[#rows + 1 - y]
    for x = 1, math.min(#row, game.width) do game:set(x, y, colors[tonumber(row:sub(x, x))]) end
  end
end

---@param game Game
local function show(game)
  if moves_left > 0 then
    game:show("Fever", moves_left .. " to go")
  else
    game:show("Fever", links .. " of " .. game.options.gauge)
  end
end

onStart = show

---@param game Game
---@param turn Turn
function afterTurn(game, turn)
  if moves_left > 0 then
    moves_left = moves_left - 1
    local has_popped_it_all = turn.chain >= stage + 2
    if has_popped_it_all and stage < #CHAINS then stage = stage + 1 end
    if moves_left > 0 then
      load_chain(game)
    else
      wipe(game)
      for _, cell in ipairs(put_away) do game:set(cell.x, cell.y, cell.name) end
    end
  else
    links = links + turn.chain
    if links >= game.options.gauge then
      links = 0
      moves_left = game.options.moves
      stage = 1
      put_away = game:cells()
      game:say("Fever!")
      load_chain(game)
    end
  end
  show(game)
end

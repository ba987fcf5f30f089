---@param game Game
---@param y integer
---@return integer?
local function hole_in(game, y)
  for x = 1, game.width do
    if not game:get(x, y) then return x end
  end
end

test("each row has one hole, and never under the one before", {
  rules = "tetromino",
  options = { rows = 30, shown = 15 },
  queue = "O",
}, function(game)
  expect(game:count("gray"), 15 * 9)
  for y = 2, 15 do assert(hole_in(game, y) ~= hole_in(game, y - 1)) end
end)

test("no more rows come than there are in all", {
  rules = "tetromino",
  options = { rows = 2 },
  queue = "O O",
  moves = "1N",
}, function(game)
  expect(game:count("gray"), 2 * 9)
end)

test("no row comes up after a clear", {
  rules = "tetromino",
  options = { rows = 5, shown = 2 },
  board = "######....",
  queue = "I O",
  moves = "8N",
}, function(game, result)
  expect(game:count("gray"), 9)
  expect(result.shown["Gray rows left"], "5")
end)

test("a piece that clears nothing brings the missing rows", {
  rules = "tetromino",
  options = { rows = 5, shown = 2 },
  board = "######....",
  queue = "I O",
  moves = "8N 1N",
}, function(game, result)
  expect(game:count("gray"), 2 * 9)
  expect(result.shown["Gray rows left"], "5")
end)

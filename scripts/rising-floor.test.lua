test("the row comes up under the board", {
  options = { every = 2, row = "OYOYOY" },
  queue = "RG RG",
  moves = "1N 3N",
}, function(_, result)
  expect(result.board, { "G.G...", "R.R...", "OYOYOY" })
end)

test("a pop holds the floor still", {
  options = { every = 1 },
  board = "RRG...",
  queue = "RR",
  moves = "1N",
}, function(_, result)
  expect(result.board, { "..G..." })
end)

test("the new row can start a chain", {
  options = { every = 1, row = "RRGBGB" },
  queue = "RR",
  moves = "1N",
}, function(_, result)
  expect(result.chain, 1)
  expect(result.board, { "..GBGB" })
end)

test("pushing a cell off the top loses", {
  options = { every = 1 },
  settings = { height = 4 },
  board = "O..... O..... O..... O..... O.....",
  queue = "RG RG",
  moves = "6N",
}, function(_, result)
  expect(result.status, "lost")
end)

test("a tetromino row has one gap", {
  rules = "tetromino",
  options = { every = 1 },
  queue = "O",
  moves = "1N",
}, function(game)
  expect(#game:cells("gray"), 9)
end)

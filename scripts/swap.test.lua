test("three in a line pop", {
  mode = "puzzle",
  board = "RRGR..",
  queue = "swap",
  moves = "swap:3,1",
}, function(_, result)
  expect(result.board, { "...G.." })
end)

test("a cell that is swapped into the air falls", {
  mode = "puzzle",
  board = { "GG.R..", "RR.GG." },
  actions = { swap = 1 },
  moves = "swap:3,2",
}, function(_, result)
  expect({ result.chain, result.board }, { 1, { "GG.GG." } })
end)

test("an endless game opens on rows that do not pop", { seed = "a" }, function(game)
  expect({ game:count(), game.score }, { 30, 0 })
end)

test("the floor rises with time, and sooner each time", { seed = "a", moves = "timer timer" }, function(game, result)
  expect({ game:top(), result.shown["Rows risen"] }, { 7, "2" })
  expect(game:time(), 480 + 464)
end)

test("lifting the floor pays, and winds the timer up again", { seed = "a", moves = "lift@100 timer" }, function(game)
  expect({ game:top(), game.score, game:time() }, { 7, 10, 100 + 464 })
end)

test("a rise with no room loses", {
  settings = { height = 4 },
  moves = "timer timer timer",
}, function(_, result)
  expect({ result.status, result.words }, { "lost", "The stack has reached the top." })
end)

test("the CPU is told that like beside like is good", {
  mode = "puzzle",
  board = "RRG...",
  queue = "swap",
}, function(_, result)
  expect(result.worth, 8 - 60 - 4)
end)

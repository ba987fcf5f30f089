test("ice joins no group", { board = "Rr....", queue = "RR", moves = "1N" }, function(game)
  expect(game.score, 0)
end)

test("a pop beside ice thaws it", { board = "RRg.g.", queue = "RR", moves = "1N" }, function(_, result)
  expect(result.board, { "..G.g." })
end)

test("what thaws goes on with the chain", { board = "RRgGGG", queue = "RR", moves = "1N" }, function(_, result)
  expect(result.chain, 2)
  expect(result.board, {})
end)

test("a random pair brings ice", { seed = "a", options = { chance = 100 }, moves = "1N" }, function(game)
  expect(game:get(1, 2):sub(-4), "_ice")
end)

test("a virus hangs in the air, and blobs rest on it", {
  board = { "r.....", "......" },
  queue = "GB",
  moves = "12",
}, function(_, result)
  expect(result.board, { "G.....", "r.....", ".B...." })
end)

test("four that are not in a line stay", { board = "Rr....", queue = "RR", moves = "12" }, function(game)
  expect(#game:cells(), 4)
end)

test("a line takes its viruses and leaves its neighbors", {
  board = { "R.....", "rr...." },
  queue = "RR",
  moves = "34",
  goal = { kind = "cure" },
}, function(game, result)
  expect(result.board, { "R....." })
  expect(result.status, "won")
  expect(game.score, 40 + 200)
end)

test("an endless game starts with viruses", { seed = "a", options = { viruses = 30 } }, function(game, result)
  expect(#game:cells(), 30)
  expect(result.shown.Viruses, "30")
end)

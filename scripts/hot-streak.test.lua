test("the second pop in a row pays double", { board = "RR.BGG", queue = "RR GG", moves = "1N 6N" }, function(game)
  expect(game.score, 40 + 2 * 40)
end)

test("too many quiet moves end the streak", {
  board = "RR...B",
  queue = "RR GY GY",
  moves = "1N 1N 3N",
}, function(_, result)
  expect(result.said, { "Streak x2", "Streak lost" })
  expect(result.shown.Streak, "x1")
end)

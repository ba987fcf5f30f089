test("half of a link goes into the pot", { board = "RR...B", queue = "RR", moves = "1N" }, function(game, result)
  expect(game.score, 20)
  expect(result.shown.Jackpot, "100")
end)

test("an all clear wins the pot", { board = "RR....", queue = "RR", moves = "1N" }, function(game, result)
  expect(game.score, 20 + 2100 + 100)
  expect(result.shown.Jackpot, "0")
end)

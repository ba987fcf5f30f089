test("the floor pays nothing more", { board = "RR...B", queue = "RR", moves = "34" }, function(game)
  expect(game.score, 40)
end)

test("each row up pays more", { board = { "R.....", "R....B" }, queue = "RR", moves = "1N" }, function(game)
  expect(game.score, 40 + 5 * (0 + 1 + 4 + 9))
end)

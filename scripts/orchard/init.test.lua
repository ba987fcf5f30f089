test("blobs pay as they do without it", { board = "RR...G", queue = "RR", moves = "1N" }, function(game)
  expect(game.score, 40)
end)

test("it loads under the tetromino rules too", { rules = "tetromino", queue = "O", moves = "1N" }, function(game)
  expect(game:count("O"), 4)
end)

test("a pop beside a bomb takes the squares around it", {
  board = { "..BY..", "RR*GY." },
  queue = "RR",
  moves = "1N",
}, function(_, result)
  expect(result.board, { "....Y." })
  expect(result.said, { "Boom!" })
end)

test("a blast sets off the bombs that it reaches", { board = "RR**GY", queue = "RR", moves = "1N" }, function(_, result)
  expect(result.board, { ".....Y" })
  expect(result.said, { "Boom x2!" })
end)

test("bombs form no groups", { board = "**....", queue = "**", moves = "3N" }, function(game)
  expect(#game:cells("bomb"), 4)
end)

test("a random pair brings a bomb", { seed = "a", options = { every = 2 }, moves = "1N 3N" }, function(game)
  expect(game:cells("bomb"), { { x = 3, y = 1, name = "bomb" } })
end)

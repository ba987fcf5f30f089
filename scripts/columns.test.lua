test("each turn moves the bottom blob to the top", {
  queue = "triple:RGB triple:RGB",
  moves = "1N 3E",
}, function(_, result)
  expect(result.board, { "R.B...", "G.R...", "B.G..." })
end)

test("a diagonal pops", { board = { ".R....", "RY...." }, queue = "triple:RGB", moves = "3N" }, function(_, result)
  expect(result.board, { "..G...", ".YB..." })
end)

test("a square of four does not", { board = { "RR....", "RR...." } }, function(game)
  expect(#game:cells(), 4)
end)

test("random pieces are triples", { seed = "a", moves = "1N" }, function(game)
  expect(#game:cells(), 3)
end)

test("a piece turns about its middle", { queue = "U", moves = "2S" }, function(_, result)
  expect(result.board, { "OOO.......", "O.O......." })
end)

test("the long one clears five rows", {
  board = string.rep("#########. ", 5),
  queue = "I5",
  moves = "10E",
}, function(_, result)
  expect(result.board, {})
end)

test("one can be held", { queue = "X O", moves = "h1N h5N" }, function(game)
  expect({ #game:cells("O"), #game:cells("Z") }, { 4, 5 })
end)

test("random pieces have five squares", { seed = "a", options = { share = 100 }, moves = "5N 5N 5N" }, function(game)
  expect(#game:cells(), 15)
end)

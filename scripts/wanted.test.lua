test("no bounty is ever on yellow", { board = "YY...B", queue = "YY", moves = "1N" }, function(game)
  expect(game.score, 40)
end)

-- With this seed the first bounty is on blue.
test("the wanted color pays, and another is posted", {
  seed = "a",
  board = "BB...Y",
  queue = "BB",
  moves = "1N",
}, function(game, result)
  expect(game.score, 40 + 4 * 100)
  assert(result.shown.Wanted ~= "blue")
end)

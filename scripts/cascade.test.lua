test("a loose clump falls into a hole and clears another row", {
  board = { "T.........", "######....", ".#########" },
  queue = "I",
  moves = "8N",
  goal = { kind = "cascade", at_least = 2 },
}, function(game, result)
  expect(result.board, {})
  expect(result.status, "won")
  expect(game.score, 100 + 2 * 100 + 800)
end)

test("a clump falls whole", {
  board = { "TT........", "######....", ".#########" },
  queue = "I",
  moves = "8N",
}, function(_, result)
  expect(result.board, { "TT........", ".#########" })
end)

test("nothing falls until a row is cleared", { board = { "T.........", ".........." } }, function(game)
  expect(game:get(1, 2), "T")
end)

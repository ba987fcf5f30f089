test("a link pays double", { board = "RR...B", queue = "RR", moves = "1N" }, function(game)
  expect(game.score, 2 * 40)
end)

test("the factor is an option", {
  options = { factor = 7 },
  board = "RR...B",
  queue = "RR",
  moves = "1N",
}, function(game)
  expect(game.score, 7 * 40)
end)

test("it doubles the links of a rule mod too", {
  mods = { "viruses", "double-score" },
  board = "rr...G",
  queue = "RR",
  moves = "34",
}, function(game)
  expect(game.score, 2 * 40 + 200)
end)

test("a capsule rests on one half", {
  board = { "g.....", "......" },
  queue = "RB",
  moves = "12",
}, function(game, result)
  expect(result.board, { "42....", "g.....", "......" })
  expect(game:data(1, 3), { up = false, right = true, down = false, left = false })
end)

test("when one half pops, the other falls", {
  board = { "r.....", "r.....", "r....." },
  queue = "RB",
  moves = "12",
  goal = { kind = "cure" },
}, function(game, result)
  expect(result.board, { ".2...." })
  expect(game:data(2, 1).left, false)
  expect(result.status, "won")
  expect(game.score, 40 + 300)
end)

test("a whole capsule falls until either half is held up", {
  legend = { ["("] = "green_half:right", [")"] = "blue_half:left" },
  board = { "..()..", "..r...", "..ry..", "......" },
  queue = "RR",
  moves = "1N",
}, function(_, result)
  expect(result.board, { "..12..", "..r...", "4.ry..", "4....." })
end)

test("four that are not in a line stay", { board = "rr....", queue = "RR", moves = "12" }, function(game)
  expect(game:count(), 4)
end)

test("an endless game starts with germs", { seed = "a", options = { germs = 30 } }, function(game, result)
  expect(game:count(), 30)
  expect(result.shown.Germs, "30")
end)

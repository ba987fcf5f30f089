test("four of a color stay", { board = "RR....", queue = "RR", moves = "34" }, function(game)
  expect(game:count("red"), 4)
end)

test("a crash gem pops all that it is joined to, and the timers beside that", {
  board = { "R.....", "RR2..R" },
  queue = "Gr",
  moves = "32",
}, function(_, result)
  expect(result.board, { "..G..R" })
end)

test("a crash gem with nothing to pop waits", { queue = "Gr", moves = "12" }, function(_, result)
  expect(result.board, { "Gr...." })
end)

test("garbage comes as timers, which count down as they move", {
  mode = "versus",
  queue = "RG",
  moves = "g6w0c0 1N",
}, function(game, result)
  expect(result.board, { "G.....", "R.....", "112233" })
  expect(game:data(6, 1), { turns = 4 })
end)

test("garbage that was partly canceled starts lower", { mode = "versus", moves = "g0w6c2 g6w0c0" }, function(game)
  expect(game:data(1, 1), { turns = 3 })
end)

test("a timer that runs out turns into color, and may be popped at once", {
  legend = { ["!"] = "red_timer:turns=1" },
  board = "r!R...",
  queue = "GG",
  moves = "6N",
}, function(_, result)
  expect(result.board, { ".....G", ".....G" })
end)

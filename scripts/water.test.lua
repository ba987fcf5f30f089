local SHALLOW = { depth = 3 }

test("a blob floats, and the next pushes it down", { options = SHALLOW, queue = "RG BY", moves = "12 23" },
  function(_, result)
    expect(result.board, { "RBY...", ".G....", "......" })
  end)

test("what is under a pop comes up", {
  options = SHALLOW,
  board = { "RR....", "GB....", "Y....." },
  queue = "RR",
  moves = "34",
}, function(_, result)
  expect(result.board, { "GB....", "Y.....", "......" })
end)

test("a column that stands out of the water loses", { options = SHALLOW, queue = "RG BY", moves = "6N 6N" },
  function(_, result)
    expect(result.status, "lost")
  end)

test("but a move that meets the goal wins first", {
  options = SHALLOW,
  board = { "GRRR..", "B.....", "Y....." },
  queue = "PR",
  moves = "12",
  goal = { kind = "chain", at_least = 1 },
}, function(game, result)
  expect(game:top(), 4)
  expect(result.status, "won")
end)

test("the water is drawn", {}, function(_, result)
  expect(result.drawn, { { kind = "highlight", x = 1, y = 1 } })
end)

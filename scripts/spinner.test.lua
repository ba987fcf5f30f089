local BOARD = { "G.....", "RB...Y" }

test("a spin turns the whole board over", { board = BOARD, moves = "spin" }, function(_, result)
  expect(result.board, { ".....R", "Y...BG" })
end)

test("a cross spin turns each half by itself", { board = BOARD, moves = "cross" }, function(_, result)
  expect(result.board, { "..R...", ".BGY.." })
end)

test("what comes together pops", { board = { "R.....", "R.....", "GR....", "BRY..." }, moves = "spin" },
  function(_, result)
    expect(result.board, { ".....B", "...Y.G" })
  end)

test("what is hidden above the board is lost", {
  settings = { height = 6 },
  board = { "Y.....", "R.....", "G.....", "R.....", "G.....", "R.....", "G....." },
  moves = "spin",
}, function(game)
  expect(game:count("yellow"), 0)
  expect(game:get(6, 1), "red")
end)

test("the fourth column loses too", { settings = { height = 6 }, queue = "RG BY RG", moves = "4N 4N 4N" },
  function(_, result)
    expect(result.status, "lost")
  end)

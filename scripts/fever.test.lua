local function fever(moves)
  return { options = { gauge = 1 }, board = "RR...O", queue = "RR BB YY GG GG", moves = moves }
end

test("a full gauge loads a chain for the next pair", fever("1N"), function(game, result)
  expect(result.said, { "Fever!" })
  expect(game:get(2, 1), "blue")
end)

test("each chain that is set off brings a longer one", fever("1N 1N 6N"), function(_, result)
  expect(result.chain, 4)
  expect(result.shown.Fever, "1 to go")
end)

test("the old board comes back at the end", fever("1N 1N 6N 1N"), function(_, result)
  expect(result.chain, 5)
  expect(result.board, { ".....O" })
end)

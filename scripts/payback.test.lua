-- `g12` is twelve blobs from the opponent.

test("with no grudge it changes nothing", {
  mode = "versus",
  board = "RRR..B",
  queue = "RR",
  moves = "1N",
}, function(_, result)
  expect(result.sent, 1)
end)

test("half of the garbage goes back with the next attack", {
  mode = "versus",
  queue = "RR RG RR",
  moves = "g12 1N 23 1N",
}, function(_, result)
  expect(result.sent, 1 + 6)
  expect(result.shown.Grudge, "0")
end)

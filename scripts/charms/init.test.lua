local STAIRS = { ".Y....", ".GY...", ".GYYB." }

test("a link pays its blobs times its place in the chain", {
  board = STAIRS,
  queue = "GG",
  moves = "1N",
}, function(game)
  expect(game.score, 40 + 80)
end)

test("meeting the target brings the next board and three cards", {
  options = { targets = 10 },
  board = STAIRS,
  queue = "GG",
  moves = "1N",
}, function(_, result)
  expect({ #result.offered, result.board, result.said }, { 3, STAIRS, { "Board cleared!" } })
end)

test("a charm's points are listed under its name", {
  seed = "SEED",
  options = { targets = 10 },
  board = STAIRS,
  queue = "GG GG",
  moves = "1N pick:1 1N",
}, function(game, result)
  expect(result.credited, { ["Blobs × link"] = 120, Ladder = 60 })
  expect(game.score, 120 + 180)
end)

test("the CPU is told what a charm is worth, and nothing of a board", {
  options = { targets = 10 },
  board = STAIRS,
  queue = "GG GG",
  moves = "1N pick:1 6N",
}, function(_, result)
  expect(result.worth, nil)
end)

test("the last pair loses if it falls short", { options = { pairs = 2 }, moves = "1N 6N" }, function(_, result)
  expect({ result.status, result.words }, { "lost", "The pairs ran out short of the target." })
end)

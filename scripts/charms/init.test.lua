-- GG in the first column sets off two links on the first board, and five that clear the second.
local STAIRS = { ".Y....", ".GY...", ".GYYB." }
local LONG_STAIRS = { ".YRPG.", ".GYRPG", ".GYRPG", ".GYRPG" }

-- A fresh shop has three charms, and then these cards.
local RESTOCK, LEAVE = " pick:4 ", " pick:5 "
local TO_THE_BOSS = "1N" .. LEAVE .. "1N" .. LEAVE

-- With low targets, each `1N` clears a board. The seed decides the shop's stock and the bosses.
local function game_of(seed, moves, more)
  local setup = { seed = seed, moves = moves, options = { targets = 10 }, board = STAIRS, queue = ("GG "):rep(9) }
  for key, value in pairs(more or {}) do setup[key] = value end
  return setup
end

local function drawn(result, key, value)
  for _, item in ipairs(result.drawn) do
    if item[key] == value then return item end
  end
end

local function coins(result) return tonumber(drawn(result, "path", "art/coin.svg").text) end
local function pairs_left(result) return drawn(result, "label", "Pairs left").value end

test("a link pays its blobs times its place in the chain", game_of("a", "1N"), function(game)
  expect(game.score, 40 + 80)
end)

test("a cleared board pays coins and opens the shop", game_of("q", "1N"), function(_, result)
  expect(coins(result), 4 + 19 // 4)
  expect(result.offered, { "twins", "sprint", "plum", "restock", "leave" })
end)

test("a charm costs its price, and has a picture with a tip", game_of("q", "1N pick:2"), function(_, result)
  expect(coins(result), 8 - 4)
  expect(drawn(result, "path", "art/sprint.svg").tip, "Quick step · +3 to the multiplier for the first two links.")
end)

test("a charm's points are listed under its name", game_of("q", "1N pick:2" .. LEAVE .. "1N"), function(_, result)
  expect(result.credited, { ["Blobs × link"] = 120, ["Quick step"] = 2 * 3 * 40 })
end)

test("a charm sells for half", game_of("q", "1N pick:2 pick:4 pick:1"), function(_, result)
  expect(coins(result), 8 - 4 + 2)
  expect(drawn(result, "path", "art/sprint.svg"), nil)
end)

test("nothing is sold on credit", game_of("q", "1N pick:1 pick:1"), function(_, result)
  expect({ coins(result), result.offered[1] }, { 0, "sprint" })
  expect(result.talked, { "You do not have enough coins for that." })
end)

test("new stock costs more each time", game_of("b", "1N" .. RESTOCK:rep(3)), function(_, result)
  expect(coins(result), 8 - 1 - 2 - 3)
end)

test("the CPU is told nothing of a board", game_of("b", "1N" .. LEAVE .. "6N"), function(_, result)
  expect(result.worth, nil)
end)

test("the CPU is told not to leave a good charm behind", game_of("b", "1N" .. LEAVE), function(_, result)
  expect(result.worth, 0)
end)

test("the last pair loses if it falls short", { options = { pairs = 2 }, moves = "1N 6N" }, function(_, result)
  expect({ result.status, result.words }, { "lost", "The pairs ran out short of the target." })
end)

test("Tengu halves the first two links", game_of("c", TO_THE_BOSS .. "1N"), function(_, result)
  expect(result.credited, { ["Blobs × link"] = 120, Tengu = -60 })
end)

test("Kappa quarters a link with blue", game_of("h", TO_THE_BOSS .. "1N", {
  board = { ".B....", ".GB...", ".GBBY." },
}), function(_, result)
  expect(result.credited, { ["Blobs × link"] = 120, Kappa = -60 })
end)

test("Oni brings garbage", game_of("a", TO_THE_BOSS), function(game)
  expect(game:count("garbage"), 24)
end)

test("Kitsune puts a charm to sleep", game_of("f", "1N pick:1" .. LEAVE .. "1N pick:6 1N", {
  board = LONG_STAIRS,
}), function(_, result)
  expect({ result.chain, result.credited.Sunset }, { 5, nil })
  assert(drawn(result, "path", "art/sunset.svg"))
end)

test("Tanuki takes pairs", game_of("b", TO_THE_BOSS), function(_, result)
  expect(pairs_left(result), 15)
end)

test("Raijin drops garbage", game_of("d", TO_THE_BOSS .. "6N 5N"), function(game)
  expect(game:count("garbage"), 1)
end)

test("a feat unlocks a charm", game_of("a", "1N", { board = LONG_STAIRS }), function(_, result)
  expect(result.saved, { unlocked = { summit = true } })
end)

test("a win opens the next tier", game_of("c", ("1N" .. LEAVE):rep(8) .. "1N", {
  board = LONG_STAIRS,
  mods = { "double-score" },
}), function(_, result)
  expect({ result.status, result.saved.tiers, result.saved.unlocked.snowball }, { "won", { [10] = 2 }, true })
end)

test("a tier has the handicaps of those below it", game_of("q", "pick:4 1N pick:2", {
  saved = { tiers = { [10] = 4 } },
}), function(_, result)
  expect({ pairs_left(result), coins(result) }, { 18, 4 + 17 // 4 - 5 })
end)

test("a win with low targets opens no tier of higher ones", { saved = { tiers = { [10] = 4 } } }, function(_, result)
  expect(result.offered, {})
end)

-- Pieces are drawn in the `mod` table. The one hook deals them.

---@type Mod
mod = {
  name = "Pentominoes",
  description = "The eighteen pieces of five squares.",
  rules = "tetromino",
  options = {
    share = { default = 50, min = 0, max = 100, label = "Random pieces of five, in percent" },
  },
  pieces = {
    F = { cell = "T", shape = { ".##", "##.", ".#." } },
    F2 = { cell = "T", shape = { "##.", ".##", ".#." } },
    I5 = { cell = "I", shape = { "#####" } },
    L5 = { cell = "L", shape = { "...#", "####" } },
    J5 = { cell = "J", shape = { "#...", "####" } },
    N = { cell = "S", shape = { "..##", "###." } },
    N2 = { cell = "Z", shape = { "##..", ".###" } },
    P = { cell = "O", shape = { "##.", "###" } },
    P2 = { cell = "O", shape = { ".##", "###" } },
    T5 = { cell = "T", shape = { ".#.", ".#.", "###" } },
    U = { cell = "O", shape = { "#.#", "###" } },
    V = { cell = "J", shape = { "#..", "#..", "###" } },
    W = { cell = "S", shape = { "#..", "##.", ".##" } },
    X = { cell = "Z", shape = { ".#.", "###", ".#." } },
    Y = { cell = "L", shape = { "..#.", "####" } },
    Y2 = { cell = "I", shape = { ".#..", "####" } },
    S5 = { cell = "S", shape = { ".##", ".#.", "##." } },
    Z5 = { cell = "Z", shape = { "##.", ".#.", ".##" } },
  },
}

-- Each piece comes once before any comes again.
local bag = {} ---@type string[]

---@param game Game
---@param piece Piece
---@return string?
function nextPiece(game, piece)
  if not piece.random or math.random(100) > game.options.share then return end
  if #bag == 0 then
    for name in pairs(mod.pieces) do table.insert(bag, name) end
  end
  return table.remove(bag, math.random(#bag))
end

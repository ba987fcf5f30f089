-- The rule is all in the cells. The one hook only brings ice into an endless game.

---@type Mod
mod = {
  name = "Ice",
  description = "A frozen blob joins no group until a pop beside it thaws it.",
  rules = { "tsu", "classic" },
  options = {
    chance = { default = 25, min = 0, max = 100, label = "Random pairs with ice, in percent" },
  },
  cells = {},
}

for _, color in ipairs({ "green", "blue", "purple", "red", "yellow" }) do
  mod.cells[color .. "_ice"] = { breaks = color, look = { shape = "cube", color = "#bfe9ff", holds = color } }
end

---@param game Game
---@param piece Piece
function nextPiece(game, piece)
  if not (piece.random and piece.cells) then return end
  local frozen = piece.cells[2] .. "_ice"
  if mod.cells[frozen] and math.random(100) <= game.options.chance then piece.cells[2] = frozen end
end

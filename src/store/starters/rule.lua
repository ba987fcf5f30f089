-- A cell of your own, and a rule that puts it on the board.
-- Change something and save. Press F1 on a word for help.

---@type Mod
mod = {
  description = "Gems fall in. Pop something beside one to collect it.",
  options = {
    every = { default = 4, min = 1, max = 10, label = "Moves between gems" },
  },
  cells = {
    gem = { breaks = true, look = { shape = "gem", color = "#7fe7ff" } },
  },
}

-- A rule hook may change the board.
---@param game Game
function afterTurn(game)
  if game.turn % game.options.every ~= 0 then return end
  local x = math.random(game.width)
  local y = game.height
  while y > 1 and not game:get(x, y - 1) do y = y - 1 end
  if not game:get(x, y) then game:set(x, y, "gem") end
end

---@param link Link
function onChain(_, link)
  for _, cell in ipairs(link.broken) do
    if cell.name == "gem" then link.score = link.score + 500 end
  end
end

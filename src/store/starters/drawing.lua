-- A mod that only draws. Games under it still set records.
-- Change something and save. Press F1 on a word for help.

---@type Mod
mod = {
  description = "Marks the highest row, and shows how full the board is.",
}

-- After each turn, to describe the whole picture.
---@param game Game
---@param canvas Canvas
function draw(game, canvas)
  if game:top() > 0 then canvas:highlight({ y = game:top(), color = "yellow" }) end
  canvas:bar({ label = "Full", value = game:count(), max = game.width * game.height })
end

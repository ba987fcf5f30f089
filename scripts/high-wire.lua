-- Pays for living dangerously: the higher a blob is when it pops, the more it is worth.

---@type Mod
mod = {
  name = "High wire",
  description = "Blobs pay more the higher they pop. Dare to build near the top.",
}

---@param game Game
---@param group Group
function onErase(game, group)
  -- Rows count from 1 at the floor.
  for _, cell in ipairs(group.cells) do
    group.score = group.score + 5 * (cell.y - 1) * (cell.y - 1)
  end
  -- Cells come lowest first, so the last is the highest.
  if group.cells[#group.cells].y > game.height * 3 / 4 then
    game:say("Daredevil!")
  end
end

-- Only three or more of a color side by side pop.

function findErase(game)
  local rows = {}
  for _, run in ipairs(game:runs(3)) do
    if run.name ~= "garbage" and run.cells[1].y == run.cells[2].y then table.insert(rows, run) end
  end
  return rows
end

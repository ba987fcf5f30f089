-- Only three or more of a color in a row or a column pop.

function findErase(game)
  local lines = {}
  for _, run in ipairs(game:runs(3)) do
    if run.name ~= "garbage" then table.insert(lines, run) end
  end
  return lines
end

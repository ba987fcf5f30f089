-- After every third turn, each blob takes the next color.

function afterTurn(game)
  if game.turn % 3 ~= 0 then return end
  local following = {}
  for number, color in ipairs(game.colors) do following[color] = game.colors[number % #game.colors + 1] end
  for _, cell in ipairs(game:cells()) do game:set(cell.x, cell.y, following[cell.name] or cell.name) end
end

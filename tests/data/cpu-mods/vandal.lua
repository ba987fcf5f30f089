-- After each turn, one blob at random gets a color at random.

function afterTurn(game)
  local cells = game:cells()
  if #cells == 0 then return end
  local cell = cells[math.random(#cells)]
  game:set(cell.x, cell.y, game.colors[math.random(#game.colors)])
end

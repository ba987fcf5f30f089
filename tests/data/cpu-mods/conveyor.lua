-- After each turn the bottom row moves one square to the right, and comes round again.

function afterTurn(game)
  for x = game.width, 2, -1 do game:swap(x, 1, x - 1, 1) end
end

-- After each turn the odd rows move one square to the left, and come round again.

function afterTurn(game)
  for y = 1, game:top(), 2 do
    for x = 1, game.width - 1 do game:swap(x, y, x + 1, y) end
  end
end

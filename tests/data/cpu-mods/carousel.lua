-- After each turn the whole board moves one column to the right, and comes round again.

function afterTurn(game)
  for y = 1, game:top() do
    for x = game.width, 2, -1 do game:swap(x, y, x - 1, y) end
  end
end

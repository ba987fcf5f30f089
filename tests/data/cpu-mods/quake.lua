-- After every fifth turn, two columns at random change places.

function afterTurn(game)
  if game.turn % 5 ~= 0 then return end
  local one, other = math.random(game.width), math.random(game.width)
  for y = 1, game.rows do game:swap(one, y, other, y) end
end

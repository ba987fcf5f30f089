-- Every two seconds, garbage falls on a column at random.

function beforeGame(game)
  game:after(120)
end

function onTimer(game)
  game:set(math.random(game.width), game.rows, "garbage")
  game:after(120)
end

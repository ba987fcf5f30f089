mod = { api = 2 }
function beforeGame(game) game:after(90) end
function onTimer(game, timer)
  timer.score = 7
  game:after(90)
end
function afterTurn(game)
  if game.turn % 2 == 0 then game:offer("A prize", { { name = "small" }, { name = "large" } }) end
end
function onPick(_, pick) pick.score = pick.name == "large" and 500 or 50 end

-- An action that takes any one cell away, as often as the player likes.

mod = { actions = { chisel = { target = "cell" } } }

function act(game, action)
  if not game:get(action.x, action.y) then return false end
  game:set(action.x, action.y, nil)
end

-- An action that pays for each cell on the board, three times in a game.

mod = { actions = { cash = { uses = 3 } } }

function act(game, action)
  action.score = 100 * game:count()
end

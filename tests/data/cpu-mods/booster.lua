-- An action that triples what the next turn pays, three times in a game.

mod = { actions = { boost = { uses = 3 } } }

local boosted_turn

function act(game)
  boosted_turn = game.turn + 1
end

function onChain(game, link)
  if game.turn == boosted_turn then link.score = 3 * link.score end
end

-- Cells fall to the left as well as down. Blocks only slide, since their rows move down whole.

local function slide_left(game)
  for y = 1, game:top() do
    local free = 1
    for x = 1, game.width do
      if game:get(x, y) then
        if x > free then game:move(x, y, free, y) end
        free = free + 1
      end
    end
  end
end

local function fall(game)
  for x = 1, game.width do
    local free = 1
    for y = 1, game.rows do
      if game:get(x, y) then
        if y > free then game:move(x, y, x, free) end
        free = free + 1
      end
    end
  end
end

function settle(game)
  if game.rules ~= "tetromino" then fall(game) end
  slide_left(game)
  return game.rules ~= "tetromino"
end

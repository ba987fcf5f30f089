-- What some charms are worth to the CPU: the points of a typical chain on one of the last boards.

local score = require("score")

local COLORS = { "green", "blue", "purple", "red" }
local SIZES = { 4, 5, 4, 6, 5, 4 }

---@param charms Pick[]
---@return integer
return function(charms)
  local total = 0
  -- Once for each color that could come first.
  for first = 1, #COLORS do
    for chain = 1, first % 3 + 4 do
      local blobs = SIZES[(first + chain) % #SIZES + 1]
      local link = {
        chain = chain, blobs = blobs, colors = 1, top = 9 - chain,
        green = 0, blue = 0, purple = 0, red = 0, low = 2, walled = 1,
        pairs_left = 4, quiet = 12, boards = 8, saved = 60, charms = 8,
      }
      link[COLORS[(first + chain) % #COLORS + 1]] = blobs
      total = total + score.of(link, charms)
    end
  end
  return total
end

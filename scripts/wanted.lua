-- A bounty on one color at a time. math.random follows the game's seed, so a replay draws the same.

---@type Mod
mod = {
  name = "Wanted",
  description = "One color has a price on its head. Pop it to collect, and another is posted.",
  options = {
    bounty = { default = 100, min = 10, max = 500, label = "Bounty a blob" },
  },
}

local COLORS = { "green", "blue", "purple", "red" }
local wanted = math.random(#COLORS)

---@param game Game
function onStart(game)
  game:show("Wanted", COLORS[wanted])
end

---@param game Game
---@param group Group
function onErase(game, group)
  if group.color ~= COLORS[wanted] then return end
  group.score = group.score + game.options.bounty * group.size
  game:say("Bounty!")
  -- Step on by one to three places, so that the same color is never posted twice running.
  wanted = (wanted + math.random(#COLORS - 1) - 1) % #COLORS + 1
  game:show("Wanted", COLORS[wanted])
end

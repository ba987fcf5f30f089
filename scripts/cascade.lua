-- Shows how a mod puts its own gravity in place of the rule set's.

---@type Mod
mod = {
  name = "Cascade",
  description = "After a clear, each clump of one color falls by itself, and may fill more rows.",
  rules = "tetromino",
  goals = {
    cascade = {
      label = "Make {count} clears with one piece",
      count = 2,
      test = function(_, turn) return turn.chain end,
    },
  },
}

---@param game Game
---@param after Settling
function settle(game, after)
  if after.chain == 0 then return end
  game:drop_clumps()
  return true
end

---@param game Game
---@param link Link
function onChain(game, link)
  link.score = link.score * link.chain
  if link.chain > 1 then game:say("Cascade x" .. link.chain) end
end

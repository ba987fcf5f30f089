-- The simplest mod, and a good one to copy: every link pays more.

---@type Mod
mod = {
  name = "Double score",
  description = "Every link pays double, or whatever factor you choose.",
  options = {
    factor = { default = 2, min = 1, max = 10 },
  },
}

---@param game Game
---@param link Link
function onChain(game, link)
  link.score = link.score * game.options.factor
end

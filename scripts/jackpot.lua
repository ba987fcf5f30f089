-- Saves up part of every link, and pays out only to those who clear the whole board.

---@type Mod
mod = {
  name = "Jackpot",
  description = "Half of every link goes into a pot. An all clear wins it back, many times over.",
  options = {
    odds = { default = 5, min = 2, max = 20 },
  },
}

local pot = 0

---@param game Game
function onStart(game)
  game:show("Jackpot", 0)
end

---@param game Game
---@param link Link
function onChain(game, link)
  local stake = link.score // 2
  link.score = link.score - stake
  pot = pot + stake * game.options.odds
  game:show("Jackpot", pot)
end

---@param game Game
---@param clear Clear
function onZenkeshi(game, clear)
  clear.score = clear.score + pot
  pot = 0
  game:say("JACKPOT!")
  game:show("Jackpot", pot)
end

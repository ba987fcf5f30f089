-- Gravity of its own, in place of the rule set's.

---@type Mod
mod = {
  name = "Cascade",
  description = "After a clear, each clump of one color falls by itself, and may fill more rows.",
  api = 1,
  rules = "tetromino",
  goals = {
    cascade = {
      label = "Make {count} clears with one piece",
      count = 2,
      test = function(_, turn) return turn.chain end,
    },
  },
}

-- A square's key is y * ROW + x.
local ROW = 64
local SIDES = { 1, -1, ROW, -ROW }

---@class Clump
---@field keys integer[] Where its cells stood at first.
---@field drop integer
---@field rests? boolean

---@param cells Filled[]
---@return Clump[], table<integer, Clump>
local function find_clumps(cells)
  local names, clumps, clump_at = {}, {}, {}
  for _, cell in ipairs(cells) do names[cell.y * ROW + cell.x] = cell.name end
  for _, cell in ipairs(cells) do
    local first = cell.y * ROW + cell.x
    if not clump_at[first] then
      local clump = { keys = { first }, drop = 0 }
      clumps[#clumps + 1], clump_at[first] = clump, clump
      for _, key in ipairs(clump.keys) do
        for side = 1, #SIDES do
          local other = key + SIDES[side]
          if names[other] == cell.name and not clump_at[other] then
            clump.keys[#clump.keys + 1], clump_at[other] = other, clump
          end
        end
      end
    end
  end
  return clumps, clump_at
end

-- Sets down every clump that has met the floor or a resting one, and says whether any did.
---@param clumps Clump[]
---@param is_solid table<integer, boolean>
local function set_down(clumps, is_solid, drop)
  local any = false
  for _, clump in ipairs(clumps) do
    for _, key in ipairs(clump.rests and {} or clump.keys) do
      local under = key - (drop + 1) * ROW
      if under < ROW or is_solid[under] then
        clump.rests, clump.drop, any = true, drop, true
        for _, own in ipairs(clump.keys) do is_solid[own - drop * ROW] = true end
        break
      end
    end
  end
  return any
end

---@param game Game
---@param after Settling
function settle(game, after)
  if after.chain == 0 then return end
  local cells, is_solid, drop, resting = game:cells(), {}, 0, 0
  local clumps, clump_at = find_clumps(cells)
  -- All that are loose fall together, so that two that hook into each other do not hang in the air.
  while resting < #clumps do
    if not set_down(clumps, is_solid, drop) then drop = drop + 1 end
    while resting < #clumps and clumps[resting + 1].rests do resting = resting + 1 end
  end
  for _, cell in ipairs(cells) do
    local by = clump_at[cell.y * ROW + cell.x].drop
    if by > 0 then game:move(cell.x, cell.y, cell.x, cell.y - by) end
  end
  return true
end

---@param game Game
---@param link Link
function onChain(game, link)
  link.score = link.score * link.chain
  if link.chain > 1 then game:say("Cascade x" .. link.chain) end
end

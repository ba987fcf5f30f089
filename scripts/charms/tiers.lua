-- A win opens the next tier. Each tier keeps the handicaps of those before it.

---@class Tier
---@field label string
---@field text string
---@field markup? integer Added to each price.
---@field pairs? integer Added to each board's pairs.
---@field slots? integer Added to the room for charms.

---@type Tier[]
return {
  { label = "Paper lantern", text = "The usual run." },
  { label = "Bronze lantern", text = "Each charm costs 1 more.", markup = 1 },
  { label = "Silver lantern", text = "Higher prices, and 2 pairs fewer on each board.", pairs = -2 },
  { label = "Gold lantern", text = "Higher prices, fewer pairs, and room for only 5 charms.", slots = -1 },
}

-- Every third board has a boss, which twists one rule. Its picture is art/NAME.svg.

---@class Boss
---@field name string
---@field label string
---@field text string Its twist.
---@field pairs? integer Added to the board's pairs.
---@field lulls? boolean Whether the first charm does nothing.
---@field times? fun(link: Facts): number|false Scales a link, after the charms.
---@field on_start? fun(game: Game)
---@field on_turn? fun(game: Game, pairs_left: integer)

---@type Boss[]
return {
  {
    name = "tanuki", label = "Tanuki", text = "You have 5 pairs fewer.",
    pairs = -5,
  },
  {
    name = "kitsune", label = "Kitsune", text = "Your first charm sleeps.",
    lulls = true,
  },
  {
    name = "kappa", label = "Kappa", text = "Links with blue in them pay a quarter.",
    times = function(link) return link.blue > 0 and 0.25 end,
  },
  {
    name = "tengu", label = "Tengu", text = "The first two links of a chain pay half.",
    times = function(link) return link.chain <= 2 and 0.5 end,
  },
  {
    name = "oni", label = "Oni", text = "The board starts with four rows of garbage.",
    on_start = function(game)
      for _ = 1, 4 do
        game:raise()
        for x = 1, game.width do game:set(x, 1, "garbage") end
      end
    end,
  },
  {
    name = "raijin", label = "Raijin", text = "Garbage falls after every second pair.",
    on_turn = function(game, pairs_left)
      if pairs_left % 2 == 0 then game:set(math.random(game.width), game.rows, "garbage") end
    end,
  },
}

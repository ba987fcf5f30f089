-- A link pays its points times its multiplier. A charm adds `points`, adds to the `mult`, or `times` the whole.
-- Each function returns its number, or false if the charm does nothing for that link.

---@class Charm
---@field label string
---@field text string
---@field points? fun(link: Facts): number|false
---@field mult? fun(link: Facts): number|false
---@field times? fun(link: Facts): number|false

---@type table<string, Charm>
return {
  pebble = {
    label = "Pebble", text = "+20 points for each link.",
    points = function() return 20 end,
  },
  acorn = {
    label = "Acorn", text = "+5 points for each blob.",
    points = function(link) return 5 * link.blobs end,
  },
  clover = {
    label = "Clover", text = "+12 points for each green blob.",
    points = function(link) return 12 * link.green end,
  },
  raindrop = {
    label = "Raindrop", text = "+12 points for each blue blob.",
    points = function(link) return 12 * link.blue end,
  },
  plum = {
    label = "Plum", text = "+12 points for each purple blob.",
    points = function(link) return 12 * link.purple end,
  },
  ember = {
    label = "Ember", text = "+12 points for each red blob.",
    points = function(link) return 12 * link.red end,
  },
  anchor = {
    label = "Anchor", text = "+10 points for each blob in the two lowest rows.",
    points = function(link) return 10 * link.low end,
  },
  ivy = {
    label = "Ivy", text = "+10 points for each blob beside a wall.",
    points = function(link) return 10 * link.walled end,
  },
  pumpkin = {
    label = "Pumpkin", text = "+30 points for each blob past the fourth in a link.",
    points = function(link) return 30 * math.max(0, link.blobs - 4) end,
  },
  spark = {
    label = "Spark", text = "+80 points for the first link.",
    points = function(link) return link.chain == 1 and 80 end,
  },
  ladder = {
    label = "Ladder", text = "+12 points for each link so far in the chain.",
    points = function(link) return 12 * link.chain end,
  },
  purse = {
    label = "Purse", text = "+2 points for each pair left.",
    points = function(link) return 2 * link.pairs_left end,
  },
  tree_ring = {
    label = "Tree ring", text = "+10 points for each board cleared.",
    points = function(link) return 10 * link.boards end,
  },
  pepper = {
    label = "Pepper", text = "+2 to the multiplier.",
    mult = function() return 2 end,
  },
  square = {
    label = "Four corners", text = "+2 to the multiplier for a link of just four blobs.",
    mult = function(link) return link.blobs == 4 and 2 end,
  },
  feast = {
    label = "Feast", text = "+4 to the multiplier for a link of five blobs or more.",
    mult = function(link) return link.blobs >= 5 and 4 end,
  },
  prism = {
    label = "Prism", text = "+6 to the multiplier for a link of two colors or more.",
    mult = function(link) return link.colors >= 2 and 6 end,
  },
  sprint = {
    label = "Quick step", text = "+3 to the multiplier for the first two links.",
    mult = function(link) return link.chain <= 2 and 3 end,
  },
  echo = {
    label = "Echo", text = "Each link after the first adds 1 more to the multiplier.",
    mult = function(link) return link.chain - 1 end,
  },
  tea = {
    label = "Slow tea", text = "+1 to the multiplier for every 3 moves since the last pop.",
    mult = function(link) return link.quiet // 3 end,
  },
  kite = {
    label = "Kite", text = "+1 to the multiplier for every 3 rows of the stack.",
    mult = function(link) return link.top // 3 end,
  },
  magpie = {
    label = "Magpie", text = "+1 to the multiplier for each charm that you have.",
    mult = function(link) return link.charms end,
  },
  piggy_bank = {
    label = "Piggy bank", text = "+1 to the multiplier for every 12 pairs left over on earlier boards.",
    mult = function(link) return link.saved // 12 end,
  },
  dawn = {
    label = "Dawn", text = "+3 to the multiplier while 12 pairs or more are left.",
    mult = function(link) return link.pairs_left >= 12 and 3 end,
  },
  sunflower = {
    label = "Sunflower", text = "Every link pays 1.6 times as much.",
    times = function() return 1.6 end,
  },
  comet = {
    label = "Comet", text = "From the third link on, each pays double.",
    times = function(link) return link.chain >= 3 and 2 end,
  },
  summit = {
    label = "Summit", text = "From the fifth link on, each pays triple.",
    times = function(link) return link.chain >= 5 and 3 end,
  },
  twins = {
    label = "Twins", text = "Even links pay 2.5 times as much.",
    times = function(link) return link.chain % 2 == 0 and 2.5 end,
  },
  snowball = {
    label = "Snowball", text = "Each link pays a fifth more than the one before.",
    times = function(link) return 1.2 ^ (link.chain - 1) end,
  },
  sunset = {
    label = "Sunset", text = "Links with red or purple in them pay double.",
    times = function(link) return link.red + link.purple > 0 and 2 end,
  },
  lagoon = {
    label = "Lagoon", text = "Links with green or blue in them pay double.",
    times = function(link) return link.green + link.blue > 0 and 2 end,
  },
  last_call = {
    label = "Last call", text = "The last pair of a board pays double.",
    times = function(link) return link.pairs_left == 0 and 2 end,
  },
  firework = {
    label = "Firework", text = "The first link pays triple, and the others a quarter less.",
    times = function(link) return link.chain == 1 and 3 or 0.75 end,
  },
  whale = {
    label = "Whale", text = "A link of eight blobs or more pays triple.",
    times = function(link) return link.blobs >= 8 and 3 end,
  },
}

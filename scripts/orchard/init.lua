-- A skin. It has no hooks, so it can stay on everywhere and costs no record.

---@type Mod
mod = {
  name = "Orchard",
  description = "Fruit and crates at sunset, with a tune and sounds of their own.",
  skin = {
    backdrop = "backdrop.svg",
    music = "music.ogg",
    -- Each has a shape of its own, so that none is told by color alone.
    cells = {
      green = "cells/pear.svg",
      blue = "cells/blueberry.svg",
      purple = "cells/grapes.svg",
      red = "cells/apple.svg",
      yellow = "cells/lemon.svg",
      garbage = "cells/acorn.svg",
      hard_garbage = "cells/walnut.svg",
    },
    -- Those that are left out stay the game's own.
    sounds = { feat = "sounds/harvest.ogg", all_clear = "sounds/harvest.ogg" },
  },
}

for _, block in ipairs({ "I", "O", "T", "S", "Z", "J", "L", "gray" }) do
  mod.skin.cells[block] = "cells/crate-" .. block:lower() .. ".svg"
end

for _, cue in ipairs({ "shift", "turn", "land", "garbage", "pop", "win", "lose" }) do
  mod.skin.sounds[cue] = "sounds/" .. cue .. ".ogg"
end

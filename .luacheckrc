std = "lua54"
max_line_length = 120
exclude_files = { "tests/data", "target", "src/store/charms-0.2.0", "scripts/ochimono.d.lua" }

local a_mod = {
  globals = {
    "mod", "onStart", "onLock", "onGarbage", "onErase", "onChain", "onZenkeshi", "onTurnEnd", "onEnd",
    "beforeGame", "nextPiece", "findErase", "settle", "afterTurn", "attack", "draw",
    "onIncoming", "placeGarbage",
    "act", "onTimer", "onPick", "onOpponent", "worth",
  },
  -- The sandbox has none of these.
  not_globals = { "io", "os", "debug", "dofile", "loadfile", "collectgarbage" },
}
files["scripts"] = a_mod
files["scripts/**/*.test.lua"] = { read_globals = { "test", "expect" } }
files["src/mods/lua/test_file.lua"] = { globals = { "test", "expect" } }
files["src/store/starters"] = a_mod

-- Its job is to replace parts of the standard library.
files["src/mods/lua"] = { ignore = { "121", "122" } }

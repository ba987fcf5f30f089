#!/usr/bin/env bash
# How the strongest CPU plays under mods that move or recolor the board, or have actions, beside the weakest. Needs jq:
#   cargo build --release && benches/cpu.sh [GAMES] [SEED]
set -euo pipefail
cd "$(dirname "$0")/.."
program=${OCHIMONO:-target/release/ochimono}
games=${1:-5}
seed=${2:-fresh}
report=$(mktemp)
trap 'rm -f "$report"' EXIT
TIMEFORMAT='%U + %S'

measure() {
  local rules=$1 mod=$2 strength seconds
  for strength in 1 4; do
    seconds=$({ time "$program" match --rules "$rules" --mod "tests/data/cpu-mods/$mod.lua" --cpu "$strength" \
      --endless --pieces 100 --games "$games" --seed "$seed" --threads 1 --json >"$report"; } 2>&1)
    jq -r --arg name "$rules, $mod, CPU $strength" '
      def median: sort | .[(length - 1) / 2 | floor];
      [.games[].boards[0]]
      | "\($name): lost \(map(select(.status == "lost")) | length), median score \(map(.score) | median), "
        + "\(1000 * ('"$seconds"') / (map(.moves) | add) | round) ms a move"' "$report"
  done
}

for mod in sideways conveyor carousel shear quake seasons vandal drizzle booster cash-in chisel; do measure tsu "$mod"; done
for mod in sideways conveyor carousel shear quake booster cash-in chisel; do measure tetromino "$mod"; done

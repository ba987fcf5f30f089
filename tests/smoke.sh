#!/usr/bin/env bash
# Drives the real window from the home screen through a puzzle. Needs X11 and xdotool:
#   xvfb-run -s '-noreset -screen 0 1280x800x24' tests/smoke.sh target/debug/ochimono [x11|wayland|wine]
set -euo pipefail
# shellcheck source=tests/window.sh
source "$(dirname "$0")/window.sh"

progress=$OCHIMONO_HOME/progress.toml

# A press that comes before the puzzle has opened is dropped, so each try starts it afresh.
try_the_puzzle() {
  xdotool key --delay 400 r Left Left space
  for _ in {1..80}; do
    [[ -f $progress ]] && return
    sleep 0.1
  done
  return 1
}

# shellcheck disable=SC2119
launch
sleep 2
xdotool key --delay 400 Down Return Right Right Return
wait_for "a solved puzzle" try_the_puzzle
for line in '[levels."basics/03-knock-on"]' 'solved = true' 'score = 360' 'chain = 2'; do
  grep -Fxq "$line" "$progress" || { echo "progress.toml lacks: $line" >&2; exit 1; }
done
echo "smoke test: the third puzzle was picked and solved in the real window, on $system"

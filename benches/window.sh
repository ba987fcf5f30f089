#!/usr/bin/env bash
# Launch time, idle CPU and memory of the real window. Needs Linux, X11 and xdotool:
#   cargo build --release && xvfb-run -s '-noreset -screen 0 1280x800x24' benches/window.sh
set -euo pipefail
# shellcheck source=tests/window.sh
source "$(dirname "$0")/../tests/window.sh"

milliseconds() { date +%s%3N; }
cpu_ticks() { awk '{ print $14 + $15 }' "/proc/$pid/stat"; }
megabytes() { awk -v key="$1:" '$1 == key { printf "%.0f", $2 * 1024 / 1e6 }' "/proc/$pid/status"; }

# The window is only shown once its first frame has been painted.
for _ in {1..11}; do
  start=$(milliseconds)
  launch
  echo $(($(milliseconds) - start))
  quit
done | sort -n | awk '{ t[NR] = $1 } END { print "launch: median " t[6] " ms, worst " t[NR] " ms of " NR }'

for arguments in "" "edit expert/05-double-figures" "play hot-streak/01-save-the-best-for-last" "play demo/twin-chains"; do
  # shellcheck disable=SC2086
  launch $arguments
  # The home screen's board plays for 30 seconds after the last input.
  if [[ -z $arguments ]]; then sleep 33; else sleep 8; fi
  before=$(cpu_ticks)
  sleep 10
  echo "ochimono $arguments: $(($(cpu_ticks) - before)) CPU ticks in 10 idle seconds;" \
    "resident $(megabytes VmRSS) MB (peak $(megabytes VmHWM)), of which $(megabytes RssFile) are shared files"
  quit
done

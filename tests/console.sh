#!/usr/bin/env bash
# Starts the Windows program under Wine as a double click does, with a console of its own. That console must
# close, and the window must stay. .ci/windows runs this.
set -euo pipefail
# shellcheck source=tests/window.sh
source "$(dirname "$0")/window.sh" "$1" wine

has_console() { xdotool search --onlyvisible --class conhost >/dev/null; }
has_no_console() { ! has_console; }

# No process of ours lasts as long as the window, so `wait_for` watches one that only waits.
sleep 600 &
pid=$!
wine start /unix "$binary"
wait_for "a window" find_window
wait_for "a closed console" has_no_console

wine start cmd
wait_for "a console for the command prompt, which shows that this test can see one" has_console
echo "console test: a double click leaves only the window"

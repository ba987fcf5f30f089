# shellcheck shell=bash
# Starts and stops the real window with a data folder of its own. For `source`.

binary=${1:-target/release/ochimono}
OCHIMONO_HOME=$(mktemp -d)
export OCHIMONO_HOME
pid=
trap 'quit; rm -rf "$OCHIMONO_HOME"' EXIT

# wait_for WHAT COMMAND...
wait_for() {
  local what=$1 deadline=$((SECONDS + 60))
  shift
  until "$@"; do
    if ((SECONDS > deadline)) || ! kill -0 "$pid"; then
      echo "never happened: $what" >&2
      exit 1
    fi
    sleep 0.005
  done
}

find_window() { window=$(xdotool search --onlyvisible --pid "$pid" 2>/dev/null); }

launch() {
  "$binary" "$@" &
  pid=$!
  wait_for "a window" find_window
  # With no window manager, nothing else gives it the keyboard.
  xdotool windowfocus "$window"
}

quit() {
  if [[ -n $pid ]]; then
    kill "$pid" 2>/dev/null || true
    wait "$pid" || true
  fi
  pid=
}

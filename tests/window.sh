# shellcheck shell=bash
# Starts and stops the real window with a data folder of its own. For `source`.

binary=${1:-target/release/ochimono}
# x11, wayland or wine. Each shows an X11 window, to which xdotool can send keys.
system=${2:-x11}
OCHIMONO_HOME=$(mktemp -d)
export OCHIMONO_HOME
pid=
compositor=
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

find_window() {
  case $system in
    x11) window=$(xdotool search --onlyvisible --pid "$pid" 2>/dev/null) ;;
    wayland) window=$(xdotool search --onlyvisible --class weston 2>/dev/null) ;;
    wine) window=$(xdotool search --onlyvisible --name '^Ochimono$' 2>/dev/null) ;;
  esac
}

# Shows a Wayland desktop in an X11 window. Its shell gives the keyboard to each new window.
start_weston() {
  export XDG_RUNTIME_DIR=$OCHIMONO_HOME WAYLAND_DISPLAY=wayland-test
  weston --backend=x11-backend.so --shell=kiosk-shell.so --use-pixman --no-config --width=1280 --height=800 \
    --socket="$WAYLAND_DISPLAY" --log="$OCHIMONO_HOME/weston.log" &
  compositor=$!
  pid=$compositor wait_for "Weston's socket" test -S "$XDG_RUNTIME_DIR/$WAYLAND_DISPLAY"
}

launch() {
  local runner=()
  case $system in
    wayland) start_weston && runner=(env -u DISPLAY) ;;
    wine) runner=(wine) ;;
  esac
  "${runner[@]}" "$binary" "$@" &
  pid=$!
  wait_for "a window" find_window
  # With no window manager, nothing else gives it the keyboard.
  xdotool windowfocus "$window"
}

quit() {
  local process
  for process in $pid $compositor; do
    kill "$process" 2>/dev/null || true
    wait "$process" || true
  done
  pid='' compositor=''
}

name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - name: Install what gamepads need
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libudev-dev
      - run: cargo test --locked --features gamepad
      - run: cargo build --locked --release --features gamepad
      # An artifact is a zip that keeps no permissions, so the program travels in a tar.
      - if: runner.os != 'Windows'
        run: tar -czf ochimono.tar.gz -C target/release ochimono
      - uses: actions/upload-artifact@v4
        with:
          name: ochimono-${{ runner.os }}
          path: ${{ runner.os == 'Windows' && 'target/release/ochimono.exe' || 'ochimono.tar.gz' }}
          if-no-files-found: error

name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: packaging/version "$GITHUB_REF_NAME"
      - run: rustup update stable
      - run: cargo build --locked --release --features gamepad
      - uses: actions/upload-artifact@v4
        with: { name: macos, path: target/release/ochimono }

  downloads:
    needs: macos
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: macos, path: target/macos }
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - run: web/build
      - run: packaging/download linux
      - run: packaging/download windows
      - run: packaging/download macos target/macos/ochimono
      - run: packaging/site
      - uses: actions/upload-artifact@v4
        with: { name: downloads, path: target/downloads }
      - uses: actions/upload-pages-artifact@v3
        with: { path: target/site }

  release:
    needs: downloads
    runs-on: ubuntu-latest
    permissions: { contents: write }
    steps:
      - uses: actions/download-artifact@v4
        with: { name: downloads }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md." ./ochimono-*
        env: { GH_TOKEN: "${{ github.token }}" }

  pages:
    needs: downloads
    runs-on: ubuntu-latest
    permissions: { pages: write, id-token: write }
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4

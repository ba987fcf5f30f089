# shellcheck shell=bash
# Installs the tools that the other scripts need, unless they are there. For `source`, in the project's folder.

# Holds what comes from conda-forge.
tools=${OCHIMONO_TOOLS:-$PWD/target/tools}

# step COMMAND...: names a command, and runs it.
step() {
  echo "== $*"
  "$@"
}

# install_packages NAME...: installs packages of Debian or Ubuntu.
install_packages() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || root=(sudo "${root[@]}")
  "${root[@]}" apt-get update -qq
  "${root[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# use_conda_packages FOLDER NAME...: installs packages of conda-forge together, and puts their programs on PATH.
use_conda_packages() {
  local prefix=$tools/$1
  shift
  if [[ ! -f $prefix/.complete ]]; then
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@" >/dev/null || return
    touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}

# use_programs NAME...: takes each program that is missing from conda-forge's package of that name.
use_programs() {
  local name
  for name; do
    command -v "$name" >/dev/null || use_conda_packages "$name" "$name"
  done
}

# use_rust_target TRIPLE: makes `cargo build --target TRIPLE` work in this shell.
use_rust_target() {
  local target=$1 version=1.96.0
  [[ -d $(rustc --print target-libdir --target "$target") ]] && return
  rustup target add "$target" && return
  echo "rustup cannot add $target, so conda-forge's Rust $version is used" >&2
  if [[ $target == *-windows-gnu ]]; then
    # conda-forge has no standard library for this target, so Cargo builds one.
    use_conda_packages "rust-$version-src" "rust=$version" "rust-src=$version"
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
  else
    use_conda_packages "rust-$version-$target" "rust=$version" "rust-std-$target=$version"
  fi
}

# shellcheck shell=bash
# Makes Cargo able to build for a browser in this shell. For `source`, in the project's folder.

source .ci/tools.sh

# Lua is C. On a system without apt, set these three to clang 22 or later, and to wasi-libc.
if [[ -z ${WASI_CLANG:-} ]]; then
  install_packages clang-22 llvm-22 wasi-libc
  WASI_CLANG=clang-22
fi
: "${WASI_INCLUDE:=/usr/include/wasm32-wasi}" "${WASI_LIB:=/usr/lib/wasm32-wasi}"
use_rust_target wasm32-unknown-unknown

export CC_wasm32_unknown_unknown=$WASI_CLANG
export AR_wasm32_unknown_unknown=${WASI_CLANG%clang*}llvm-ar${WASI_CLANG##*clang}
export CFLAGS_wasm32_unknown_unknown="--target=wasm32-wasip1 -isystem $WASI_INCLUDE -O2"
# Inlining less than the usual 225 makes the page smaller. It does not touch what is marked `#[inline]`.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 -C llvm-args=-inlinedefault-threshold=75"
export WASI_LIB

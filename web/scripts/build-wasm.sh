#!/usr/bin/env bash
# Compiles crates/fewest-wasm into web/generated. Missing tools go into the user's cache folder.
set -euo pipefail
cd "$(dirname "$0")/../.."

target=wasm32-unknown-unknown
tools=${XDG_CACHE_HOME:-$HOME/.cache}/fewest-tools
bindgen_version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' crates/fewest-wasm/Cargo.toml)
bindgen_home=$tools/wasm-bindgen-$bindgen_version
# conda-forge has the compiler and the target's library as a matching pair in this version.
conda_rust=1.96.0

fail() {
    echo "error: $*" >&2
    exit 1
}

has_target() {
    [ -d "$(rustc --print target-libdir --target $target)" ]
}

command -v cargo > /dev/null || fail "the build needs Rust: install cargo and rustc with rustup"

PATH=$bindgen_home/bin:$PATH
installer=
if [ "$(wasm-bindgen --version 2> /dev/null)" != "wasm-bindgen $bindgen_version" ]; then
    echo "Installing wasm-bindgen $bindgen_version in $bindgen_home"
    cargo install --quiet "wasm-bindgen-cli@$bindgen_version" --no-default-features \
        --bin wasm-bindgen --debug --config profile.dev.debug=false --root "$bindgen_home" &
    installer=$!
    trap 'kill $installer 2> /dev/null || true' EXIT
fi

if ! has_target; then
    if [ ! -x "$tools/rust/bin/cargo" ]; then
        command -v micromamba > /dev/null ||
            fail "the build needs Rust's WebAssembly target: run 'rustup target add $target'"
        echo "Installing Rust $conda_rust with the $target target in $tools/rust"
        micromamba create --yes --quiet --prefix "$tools/rust" --channel conda-forge \
            "rust=$conda_rust" "rust-std-$target=$conda_rust"
    fi
    PATH=$tools/rust/bin:$PATH
    has_target || fail "$tools/rust is incomplete: remove it and build again"
fi

# A folder of its own, since another compiler would make the native build start afresh.
out=${CARGO_TARGET_DIR:-target}/web
# A first visit must fetch under 1.5 MB. Even when it optimises for size, LLVM inlines whatever is
# marked `#[inline]` up to a cost of 325; these costs slow a search by a fifth at most.
# LTO saves nothing once the functions are sorted.
flags="'-Ctarget-feature=+simd128', '-Cllvm-args=-inline-threshold=25 -inlinehint-threshold=50'"
cargo build --package fewest-wasm --release --target $target --target-dir "$out" \
    --config 'profile.release.opt-level="s"' --config profile.release.lto=false \
    --config profile.release.codegen-units=1 --config "target.$target.rustflags=[$flags]"

if [ -n "$installer" ]; then
    wait "$installer" || fail "could not install wasm-bindgen-cli $bindgen_version"
    trap - EXIT
fi
# The names stay for `npm run build:order`, which sorts the functions by them: copies of one generic
# function then lie within gzip's window. It also takes the names off.
wasm-bindgen --target web --omit-default-module-path \
    --out-dir web/generated "$out/$target/release/fewest_wasm.wasm"

# shellcheck shell=bash
# Sourced by the scripts beside it. Finds each tool, or installs it in the user's cache folder.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/hidden-profile-playground
# For machines where rustup cannot download. The compiler and its wasm library must be the same version.
CONDA_RUST=1.96.0
TRUNK=0.21.14
BINARYEN=121
BINDGEN=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
export PATH="$CACHE/rust/bin:$CACHE/trunk/bin:$CACHE/wasm-opt/bin:$CACHE/wasm-bindgen-$BINDGEN/bin:$PATH"

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$*" >&2
  exit 1
}

free_port() { node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })'; }

# from_conda FOLDER PACKAGE...
from_conda() {
  has micromamba || fail "Could not install ${*:2}. Install it yourself, or install micromamba and try again."
  micromamba create --quiet --yes --prefix "$CACHE/$1" --channel conda-forge "${@:2}"
  hash -r
}

# from_debian PACKAGE...
from_debian() {
  has apt-get || return 1
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# need_program COMMAND CONDA_PACKAGE
need_program() {
  export PATH="$PATH:$CACHE/$1/bin"
  has "$1" || from_conda "$1" "$2"
}

# can_get COMMAND, for a tool that only conda-forge can be relied on to have.
can_get() {
  if has "$1" || has micromamba; then
    need_program "$1" "$1"
    has "$1" || fail "Could not install $1."
  else
    echo "Going on without $1. Install it, or install micromamba." >&2
    return 1
  fi
}

need_wasm_tools() {
  has cargo || fail "Rust is needed. Install it with rustup."
  if [ ! -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]; then
    rustup target add wasm32-unknown-unknown 2>/dev/null ||
      from_conda rust "rust=$CONDA_RUST" "rust-std-wasm32-unknown-unknown=$CONDA_RUST"
  fi
  if has micromamba; then
    need_program trunk "trunk=$TRUNK"
    need_program wasm-opt "binaryen=$BINARYEN"
  fi
  has trunk || cargo install --locked trunk --version "$TRUNK" --root "$CACHE/trunk"
  # Trunk can download its two helpers, but only from GitHub. With one here already, the other is built instead.
  if has wasm-opt; then
    export TRUNK_OFFLINE=true
    [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $BINDGEN" ] ||
      cargo install wasm-bindgen-cli --version "$BINDGEN" --bin wasm-bindgen --root "$CACHE/wasm-bindgen-$BINDGEN"
  fi
}

need_chromium() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
  [ -n "${CHROMIUM:-}" ] || has chromium || npx playwright install chromium 2>/dev/null || from_debian chromium ||
    fail "Chromium is needed. Install it, or set CHROMIUM to its path."
  CHROMIUM=${CHROMIUM:-$(command -v chromium || true)}
  export CHROMIUM
  # A bare server may have none of the fonts that the page asks for.
  if has fc-list && ! fc-list : family | grep -E '(Roboto|Noto Sans|Ubuntu|Cantarell|Liberation Sans|DejaVu Sans Condensed)$' >/dev/null; then
    from_debian fonts-liberation || echo "Going on with a fallback font, which may fail the tests of layout." >&2
  fi
}

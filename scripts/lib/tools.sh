# shellcheck shell=bash
# Sourced by the scripts beside it. Finds each tool, or installs it in the user's cache folder.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/hidden-profile-playground
# For machines where rustup cannot download. The compiler and its wasm library must be the same version.
CONDA_RUST=1.96.0
TRUNK=0.21.14
BINARYEN=121
SPLITTER=0.2.4
ESBUILD=0.25.10
export TARGET=${CARGO_TARGET_DIR:-target}
BINDGEN=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
for folder in rust/bin trunk/bin wasm-opt/bin binaryen/node_modules/.bin esbuild/node_modules/.bin "wasm-bindgen-$BINDGEN/bin" "wasm-split-$SPLITTER/bin"; do
  export PATH="$CACHE/$folder:$PATH"
done
# The convention takes any value, and Trunk takes only true or false.
if [ -n "${NO_COLOR:-}" ]; then export NO_COLOR=true; else unset NO_COLOR; fi

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$*" >&2
  exit 1
}

free_port() { node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })'; }

# gzipped_copy SITE FOLDER. The static server sends NAME.gz where there is one. Weights hardly compress.
gzipped_copy() {
  rm -rf "$2"
  cp -R "$1" "$2"
  find "$2" -type f ! -name '*.gguf' -exec gzip -9 --keep {} +
}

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

# leave_out CHECK. A contributor's machine may lack the tools for a check. CI may not.
leave_out() {
  [ -z "${CI:-}" ] || fail "CI must run every check, and cannot run $1."
  echo "LEFT OUT: $1." >&2
}

# can_get COMMAND, for a tool that only conda-forge can be relied on to have.
can_get() {
  export PATH="$PATH:$CACHE/$1/bin"
  has "$1" || { has micromamba && need_program "$1" "$1" && has "$1"; }
}

# An older Binaryen, such as Debian 12's, lacks the flags that the build gives it.
has_recent_binaryen() {
  local version
  version=$(wasm-opt --version 2>/dev/null | sed -n 's/.*version \([0-9]*\).*/\1/p')
  [ "${version:-0}" -ge "$BINARYEN" ]
}

need_wasm_tools() {
  has cargo || fail "Rust is needed. Install it with rustup."
  has node || fail "Node 20 or later is needed."
  if [ ! -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]; then
    rustup target add wasm32-unknown-unknown 2>/dev/null ||
      from_conda rust "rust=$CONDA_RUST" "rust-std-wasm32-unknown-unknown=$CONDA_RUST"
  fi
  if has micromamba; then has trunk || from_conda trunk "trunk=$TRUNK"; fi
  # Trunk's own lock file pins a libdeflate-sys that new versions of GCC refuse.
  has trunk || cargo install trunk --version "$TRUNK" --root "$CACHE/trunk"
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $BINDGEN" ] ||
    cargo install --locked --path crates/bindgen --profile quick --root "$CACHE/wasm-bindgen-$BINDGEN"
  hash -r
  export TRUNK_OFFLINE=true
}

need_binaryen() {
  if has micromamba; then has_recent_binaryen || from_conda wasm-opt "binaryen=$BINARYEN"; fi
  has_recent_binaryen || npm install --no-audit --no-fund --prefix "$CACHE/binaryen" "binaryen@$BINARYEN"
  hash -r
}

# What makes the published site small.
need_release_tools() {
  need_packages
  need_wasm_tools
  need_binaryen
  has xz || from_debian xz-utils || need_program xz xz
  has esbuild || npm install --no-audit --no-fund --prefix "$CACHE/esbuild" "esbuild@$ESBUILD"
  [ -x "$CACHE/wasm-split-$SPLITTER/bin/wasm-split-cli" ] ||
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo install --locked wasm_split_cli_support --version "$SPLITTER" \
      --features build-binary --root "$CACHE/wasm-split-$SPLITTER"
  hash -r
}

need_packages() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

# need_python NAME PIP_ARGUMENT... Sets PYTHON to that of a virtual environment which has the packages.
need_python() {
  has python3 || from_debian python3 || fail "Python 3.10 or later is needed."
  python3 -c 'import ensurepip' 2>/dev/null || from_debian python3-venv || fail "Python's venv module is needed."
  export PYTHON=$CACHE/python-$1/bin/python
  "$PYTHON" -m pip --version >/dev/null 2>&1 || python3 -m venv --clear "$CACHE/python-$1"
  "$PYTHON" -m pip install --quiet --disable-pip-version-check "${@:2}"
}

need_chromium() {
  need_packages
  # The headless shell runs the tests in two thirds of the whole browser's time. With no CHROMIUM, Playwright uses its own.
  [ -n "${CHROMIUM:-}" ] || has chromium-headless-shell || has chromium ||
    npx playwright install --only-shell chromium 2>/dev/null || from_debian chromium-headless-shell ||
    fail "Chromium is needed. Install it, or set CHROMIUM to its path."
  CHROMIUM=${CHROMIUM:-$(command -v chromium-headless-shell || command -v chromium || true)}
  export CHROMIUM
  # A bare server may have none of the fonts that the page asks for.
  if has fc-list && ! fc-list : family | grep -E '(Roboto|Noto Sans|Ubuntu|Cantarell|Liberation Sans|DejaVu Sans Condensed)$' >/dev/null; then
    from_debian fonts-liberation || echo "Going on with a fallback font, which may fail the tests of layout." >&2
  fi
}

# shellcheck shell=bash
# Sourced after tools.sh. Builds the program that fetches, quantises and runs FLAN-T5.

# Builds the release program, unless PROGRAM names one already.
need_program_built() {
  if [ -z "${PROGRAM:-}" ]; then cargo build --locked --release --package hidden-profile-cli; fi
  export PROGRAM=${PROGRAM:-$TARGET/release/hidden-profile}
}

build_engine() {
  RUSTFLAGS="-C target-feature=+simd128" cargo build --locked --release --package hidden-profile-t5 --target wasm32-unknown-unknown
}

# need_site_with_model base|small. Sets MODEL_SITE to a copy of dist/ that has the model, and leaves dist/ as it is.
need_site_with_model() {
  need_program_built
  export MODEL_SITE=$TARGET/site-$1
  rm -rf "$MODEL_SITE"
  cp -R dist "$MODEL_SITE"
  scripts/add-model "$1" "$MODEL_SITE"
}

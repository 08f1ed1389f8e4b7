# shellcheck shell=bash
# Sourced after tools.sh. Builds the program that fetches, quantises and runs FLAN-T5.

export PROGRAM=$TARGET/release/hidden-profile

need_program_built() { cargo build --locked --release --package hidden-profile-cli; }

# need_site_with_model base|small. Sets MODEL_SITE to a copy of dist/ that has the model, and leaves dist/ as it is.
need_site_with_model() {
  export MODEL_SITE=$TARGET/site-$1
  rm -rf "$MODEL_SITE"
  cp -R dist "$MODEL_SITE"
  scripts/add-model "$1" "$MODEL_SITE"
}

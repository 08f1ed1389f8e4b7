# shellcheck shell=bash
# Sourced after tools.sh. Fetches the official FLAN-T5 files, and builds the program that quantises and runs them.

TARGET=${CARGO_TARGET_DIR:-target}
export PROGRAM=$TARGET/release/hidden-profile

need_program_built() { cargo build --locked --release --package hidden-profile-cli; }

sha256() { if has sha256sum; then sha256sum "$1"; else shasum -a 256 "$1"; fi | cut -d ' ' -f 1; }

# download_checked ADDRESS FILE SHA256. It resumes, and only a file with the right hash gets its name.
download_checked() {
  [ ! -f "$2" ] || return 0
  echo "Downloading $1" >&2
  local show=--progress-bar
  [ -t 2 ] || show=--no-progress-meter
  if [ ! -f "$2.part" ] || [ "$(sha256 "$2.part")" != "$3" ]; then
    curl --fail --location --retry 3 --continue-at - "$show" --output "$2.part" "$1" ||
      fail "The download failed. Run this again to resume it."
  fi
  if [ "$(sha256 "$2.part")" != "$3" ]; then
    rm "$2.part"
    fail "$1 arrived damaged, and was deleted. Run this again."
  fi
  mv "$2.part" "$2"
}

# need_weights base|small. Sets WEIGHTS to their folder.
need_weights() {
  local revision configuration tensors
  case $1 in
  base)
    revision=7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
    configuration=7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940
    tensors=1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8
    ;;
  small)
    revision=0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab
    configuration=439aa0fecf5a5546a1def68b1fc45e538e2c94528ce805378daf091e2bf6e4de
    tensors=495fa51e204676f1a857a9fc13c4c89f3f5ba9f480b898cebca02add25e6d749
    ;;
  *) fail "There is no model called $1. Choose base or small." ;;
  esac
  local address=${HF_ENDPOINT:-https://huggingface.co}/google/flan-t5-$1/resolve/$revision
  WEIGHTS=$CACHE/models/flan-t5-$1
  mkdir -p "$WEIGHTS"
  download_checked "$address/config.json" "$WEIGHTS/config.json" $configuration
  download_checked "$address/tokenizer.json" "$WEIGHTS/tokenizer.json" fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a
  download_checked "$address/model.safetensors" "$WEIGHTS/model.safetensors" $tensors
}

# need_site_with_model base|small. Sets MODEL_SITE to a copy of dist/ that has the model, and leaves dist/ as it is.
need_site_with_model() {
  export MODEL_SITE=$TARGET/site-$1
  rm -rf "$MODEL_SITE"
  cp -R dist "$MODEL_SITE"
  scripts/add-model "$1" "$MODEL_SITE"
}

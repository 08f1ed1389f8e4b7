name: Test, and publish to GitHub Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  RUSTUP_TOOLCHAIN: 1.96.0

jobs:
  test:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default --target wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v5
        with:
          path: ~/.cache/hidden-profile-playground
          key: tools-ubuntu-24.04-${{ hashFiles('scripts/lib/tools.sh', 'Cargo.lock') }}
      # The scripts get Trunk, Binaryen, two linters and geckodriver through it.
      - uses: mamba-org/setup-micromamba@v3
      - id: pages
        if: github.event_name != 'pull_request'
        uses: actions/configure-pages@v6
      # It leaves the build that it tested in dist/.
      - run: scripts/test
        shell: bash -el {0}
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - run: scripts/add-model
        if: github.event_name != 'pull_request'
        shell: bash -el {0}
      - uses: actions/upload-pages-artifact@v5
        if: github.event_name != 'pull_request'
        with:
          path: dist

  publish:
    needs: test
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

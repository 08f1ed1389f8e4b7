name: Test, and publish to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

env:
  RUSTUP_TOOLCHAIN: 1.96.0

jobs:
  test:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default --target wasm32-unknown-unknown
      # The scripts get Trunk, Binaryen, two linters and geckodriver through it.
      - uses: mamba-org/setup-micromamba@v3
      - id: pages
        uses: actions/configure-pages@v6
      # It leaves the build that it tested in dist/.
      - run: scripts/test
        shell: bash -el {0}
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - run: scripts/add-model
        shell: bash -el {0}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

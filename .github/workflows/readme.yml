# Runs the README's two commands in a fresh clone, on each kind of laptop. Each system uses its own
# shell, which on Windows is PowerShell. `.ci/run` is the full check.
name: README
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  start-and-test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        # On Node 20, the launcher has to fetch a newer one.
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          # The action would look for pnpm, which the launcher has yet to install.
          package-manager-cache: false
      # The chat ends with its input, and fails if the call does. The call needs no model and no network.
      - run: echo '/call search_handbook query=refund' | npm start "--" --model manual
      - run: npm test

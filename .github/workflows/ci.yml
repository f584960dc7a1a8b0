name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04 # .ci/install-browsers names its packages.
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # tests/test_releases.py reads earlier releases from the history.
      - uses: actions/setup-python@v7
        with:
          # The last one runs the whole suite. The others run tests/tracing.
          python-version: |
            3.11
            3.12
            3.13
            3.14
            3.15
          cache: pip
      - run: .ci/run

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, python: "3.11" }
          - { os: macos-latest, python: "3.14" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          path: Zoë Müller # A folder as a student's may be named.
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install, and run the tests that need no browser
        working-directory: Zoë Müller
        run: python start.py test --all --ignore tests/browser
        env:
          CI: "" # Here a test may skip for lack of a tool. The Linux job runs them all.

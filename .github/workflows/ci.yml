name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # tests/test_releases.py reads earlier releases from the history.
      - uses: actions/setup-python@v5
        with:
          # The last one runs the whole suite. The others run tests/tracing.
          python-version: |
            3.11
            3.12
            3.13
          cache: pip
      - run: .ci/run

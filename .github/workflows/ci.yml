name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: pyproject.toml
      - uses: mamba-org/setup-micromamba@v2 # for Lean
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports-${{ matrix.python }}
          path: reports

  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install into a virtual environment, as a user would
        run: |
          python -m venv .venv
          source .venv/*/activate
          pip install .
      - run: |
          source .venv/*/activate
          verify check --out reports
          verify init "$RUNNER_TEMP/course"
          cd "$RUNNER_TEMP/course" && verify check

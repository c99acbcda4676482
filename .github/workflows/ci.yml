name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # .ci/run installs Lean and actionlint with micromamba.
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run
      - name: Recheck every slow claim
        if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
        run: |
          source .ci/tools
          .venv/bin/sudokuvs verify --deep --no-skips
          git diff --exit-code

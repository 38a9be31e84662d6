name: Checks

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 1 * *" # monthly, because a notebook can break when a library under it moves

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

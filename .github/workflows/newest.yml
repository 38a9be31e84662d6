name: Newest libraries

on:
  schedule:
    - cron: "17 5 1 * *" # monthly, because a notebook can break when a library under it moves
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x" # a library's newest release may need a recent Python
      - name: Move the pins to the newest releases that pyproject.toml allows
        run: python tools/pin_newest.py
      - run: bash .ci/run

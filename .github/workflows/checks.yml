name: Checks

# This workflow has no schedule. After 60 days without a commit, GitHub switches off any workflow
# that has one, and then it would not run on a push either.
on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  # The README's test command. It is a job of its own, so that a push has an answer in minutes.
  quick:
    strategy:
      fail-fast: false # a failure on one system should not hide the results of the others
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          path: José # many students' folders have a letter that is not ASCII
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python start.py test
        working-directory: José

  # Every check, with the browsers and the website.
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run

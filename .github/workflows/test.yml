name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      # Tests that need Chromium, bubblewrap or LaTeX skip where it is absent, and say so.
      - run: python run.py test

  # A lecturer's laptop has no sandbox. This has no test tools and no extra either.
  grading:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, macos-15-intel, windows-latest, windows-11-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install as a lecturer would, compiling nothing
        run: "python -m pip install --only-binary :all: ."
      - name: Set an assignment, answer it in a kernel, and grade it
        run: python tests/setup/grade_as_installed.py

  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: python:3.11-bookworm
      options: --privileged # bubblewrap makes namespaces
    steps:
      - uses: actions/checkout@v7
      - run: .ci/run

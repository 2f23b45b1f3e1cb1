# A GitHub Actions workflow that builds the stand-alone folder. Copy it to .github/workflows/ to use it.
name: Stand-alone builds

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install ".[bundle]"
      - run: python packaging/build.py
      # An artifact by itself would lose the programs' permissions.
      - run: tar -czf "bomber-campaign-$RUNNER_OS.tar.gz" -C dist bomber-campaign
      - uses: actions/upload-artifact@v4
        with:
          name: bomber-campaign-${{ runner.os }}
          path: bomber-campaign-*.tar.gz

# A GitHub Actions workflow that builds the game and starts it. Copy it to .github/workflows/ to use it.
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
        include:
          - { os: windows-latest, qt: windows, product: bomber-campaign }
          - { os: macos-latest, qt: cocoa, product: Bomber Campaign.app }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - run: python -m pip install ".[bundle]"
      - name: Build it, then fly, export and open a tour in a real window with it
        run: python packaging/build.py
        env:
          QT_QPA_PLATFORM: ${{ matrix.qt }}
      # An artifact by itself would lose the programs' permissions.
      - run: tar -czf "bomber-campaign-$RUNNER_OS.tar.gz" -C dist "${{ matrix.product }}"
      - uses: actions/upload-artifact@v7
        with:
          name: bomber-campaign-${{ runner.os }}
          path: bomber-campaign-*.tar.gz

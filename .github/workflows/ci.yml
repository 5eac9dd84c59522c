name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, command: .ci/run }
          - { os: macos-latest, command: scripts/test }
          - { os: windows-latest, command: scripts/test }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --component clippy,rustfmt && rustup default stable
      - if: runner.os == 'macOS'
        run: brew install ffmpeg
      - if: runner.os == 'Windows'
        run: choco install ffmpeg
      - run: ${{ matrix.command }}

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Ubuntu, so that the binary runs with older C libraries too.
          - { os: ubuntu-22.04, name: linux-x86_64, program: petri }
          - { os: macos-latest, name: macos-arm64, program: petri }
          - { os: windows-latest, name: windows-x86_64, program: petri.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build, and add the desktop and shell files
        run: scripts/run extras petri/share
      - name: Check that the C runtime is inside the binary
        if: runner.os == 'Windows'
        run: |
          ! grep --ignore-case --text --quiet --fixed-strings vcruntime140.dll target/release/petri.exe
      - name: Pack
        run: |
          cp target/release/${{ matrix.program }} README.md LICENSE-APACHE LICENSE-MIT petri/
          cp -R docs petri/
          tar -czf petri-${{ matrix.name }}.tar.gz petri
      - uses: actions/upload-artifact@v4
        with:
          name: petri-${{ matrix.name }}
          path: petri-${{ matrix.name }}.tar.gz

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" petri-*.tar.gz --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

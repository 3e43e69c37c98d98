# Builds a wheel and a binary for each platform, and tries both. A tag drafts a release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, glibc: "2.17" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, glibc: "2.17" }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
      GLIBC: ${{ matrix.glibc }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Build the binary
        run: |
          if [ -n "$GLIBC" ]; then
            # Zig links against an older glibc than the runner has.
            python -m pip install cargo-zigbuild
            cargo zigbuild --locked --release --package siglum-cli --target "$TARGET.$GLIBC"
            install -D "target/$TARGET/release/siglum" installed/bin/siglum
          else
            cargo install --locked --path crates/siglum-cli --root installed
          fi
          cp README.md LICENSE-MIT LICENSE-APACHE installed/bin/
          python scripts/write_notices.py siglum-cli >installed/bin/NOTICES.txt
          python scripts/write_notices.py siglum-python >python/siglum/NOTICES.txt
          mkdir dist
          python -c 'import os, shutil; shutil.make_archive("dist/siglum-" + os.environ["TARGET"], "zip" if os.name == "nt" else "gztar", "installed/bin")'

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --release --out dist --target-dir target/wheel

      - name: Try both
        run: |
          printf 'id\ttext\n11.43\tAnd Solomon slept with his fathers, and was buried in the city of David.\n' >kings.tsv
          printf 'id\ttext\n9.31\tSolomon slept with his fathers, and he was buried in the city of David.\n' >chronicles.tsv
          python -m pip install dist/*.whl
          for command in installed/bin/siglum siglum; do
            "$command" align --quiet --source kings.tsv --target chronicles.tsv --format csv | grep '^9.31,11.43,'
          done
          python -c 'import siglum; assert siglum.align("kings.tsv", "chronicles.tsv").to_dict()["links"]'

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          args: --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: source
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

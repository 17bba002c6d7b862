# This workflow passes actionlint, but has not yet been run on GitHub.
name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: .ci/run

  installer:
    needs: checks
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, type: deb }
          - { os: windows-2022, type: msi }
          - { os: macos-15, type: dmg }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - if: matrix.type == 'deb'
        run: sudo apt-get update && sudo apt-get install -y fakeroot binutils
      - run: mvn -B -ntp -Pinstaller -pl app -am package
      - uses: actions/upload-artifact@v4
        with:
          name: contrail-${{ matrix.type }}
          path: app/target/installer/*.${{ matrix.type }}
          if-no-files-found: error

name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test-and-build:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # Named, so that a format that cannot be built fails the job instead of being left out.
          - { system: Linux, runner: ubuntu-latest, formats: AppImage deb tar.gz }
          - { system: macOS, runner: macos-latest, formats: "" }
          - { system: Windows, runner: windows-latest, formats: "" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install Node 20, for the tests of the command on an old Node
        uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm

      - name: Prepare the Linux desktop
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb xauth dbus dunst xdotool faketime 7zip \
            libgtk-3-0t64 libnss3 libgbm1 libasound2t64 fonts-dejavu-core
          # Ubuntu denies unpacked programs the namespaces that Chromium's sandbox needs.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - run: npm ci --ignore-scripts
      - name: Fetch the official Electron
        id: electron
        run: node node_modules/electron/install.js

      - run: npm test
      - name: Keep what failed tests left
        if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: test-results-${{ matrix.system }}
          path: test-results
          if-no-files-found: ignore

      # A failing test fails the job, and still leaves installers to try.
      - name: Build the releases
        id: releases
        if: ${{ !cancelled() && steps.electron.outcome == 'success' }}
        run: node scripts/run.js dist ${{ matrix.formats }}
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: "false"
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() && steps.releases.outcome == 'success' }}
        with:
          name: Dogear-${{ matrix.system }}
          path: |
            dist/Dogear-*
            !dist/*.blockmap
          if-no-files-found: error

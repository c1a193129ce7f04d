# Copy this to .github/workflows/, and put your own copy of healfix in place of your-org/healfix@main.
name: e2e

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: e2e-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - uses: your-org/healfix@main
        with:
          post: false
      - name: Install the browser
        run: go run github.com/mxschmitt/playwright-go/cmd/playwright install --with-deps chromium
      - name: Run this shard's tests
        env:
          SHARD: ${{ strategy.job-index }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          tests=$(go test -tags e2e -list '^Test' ./... | grep '^Test' | sort -u | awk "NR % $SHARDS == $SHARD" | paste -sd '|' -)
          healfix test -tags e2e -run "^($tests)$" ./...
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: sidecar-${{ matrix.shard }}
          path: .healfix
          include-hidden-files: true
          overwrite: true
          retention-days: 3

  report:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read # write, with "push: true" below
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - uses: actions/download-artifact@v8
        with:
          pattern: sidecar-*
          path: ${{ runner.temp }}/shards
      - uses: your-org/healfix@main
        with:
          sidecars: ${{ runner.temp }}/shards
      - run: healfix report -o healfix.html
      - uses: actions/upload-artifact@v7
        with:
          name: healfix-report
          path: healfix.html
          overwrite: true

#!/usr/bin/env bash
# Takes a copy of examples/shop through the whole loop. Each step is checked, so CI runs this too.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -o "$scratch/bin/" ./cmd/...
cp -R examples/shop "$scratch/shop"
cd "$scratch/shop"
PLAYWRIGHT_NODEJS_PATH=$(command -v node)
export PATH=$scratch/bin:$PATH PLAYWRIGHT_NODEJS_PATH PLAYWRIGHT_DRIVER_PATH=$HOME/.cache/healfix-dev/driver/1.64.1

say() { printf '\n== %s\n' "$*"; }
passes() { echo "\$ $*"; "$@"; }
fails() {
  echo "\$ $*"
  if "$@"; then
    echo "demo: that should have failed" >&2
    exit 1
  fi
}

say "1. Record: a green run notes what each locator reaches."
passes healfix test ./...

say "2. Redesign: the markup changes, the shop works as before, and the plain tests break."
export SHOP_DESIGN=redesign
fails go test -count=1 -failfast ./...

say "3. Heal: the same tests pass."
passes healfix test ./...

say "4. Vet: each healed locator is reported where it is written."
fails go vet -vettool="$scratch/bin/healvet" ./...

say "5. Diff and apply."
passes healfix diff ./...
passes healfix apply ./...

say "6. The plain tests are green again."
passes go test -count=1 ./...
passes healfix test ./...

say "7. A real bug stays red: the order button is gone, and the button beside it is left alone."
export SHOP_DESIGN=broken
fails healfix test ./...

say "Done. The demo ran in a copy, so the checkout is unchanged."

#!/usr/bin/env bash
# Runs every static check. "make lint" installs the tools first.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
step() { echo "lint: $*"; "$@"; }

step go vet -tags tesseract ./...
step golangci-lint run
step npx tsc --checkJs -p .
step go mod tidy -diff
(cd examples/shop && step go vet ./...)

echo "lint: generated code is current"
before=$(cat runtime/heal/*_gen.go | cksum)
go generate ./runtime/heal
if [[ $(cat runtime/heal/*_gen.go | cksum) != "$before" ]]; then
  echo "go generate changed runtime/heal; commit the result" >&2
  exit 1
fi

# As a local action in a repository of its own, action.yml and its inputs are checked too.
mkdir -p "$scratch/.git" "$scratch/.github/workflows"
cp action.yml "$scratch"
sed 's|your-org/healfix@main|./|' examples/github/e2e.yml >"$scratch/.github/workflows/e2e.yml"
(cd "$scratch" && step actionlint)

for system in darwin windows; do
  step env GOOS=$system CGO_ENABLED=0 go build -o "$scratch" ./cmd/...
done

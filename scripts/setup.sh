#!/usr/bin/env bash
# Installs what is missing for one job: demo, test or lint. With everything there it only looks.
# System packages come from apt; elsewhere the script names what to install.
set -euo pipefail
cd "$(dirname "$0")/.."
job=${1:-test}
cache=$HOME/.cache/healfix-dev

missing=()
program() { command -v "$1" >/dev/null || missing+=("${2:-$1}"); }
package() { ! command -v dpkg-query >/dev/null || [[ $(dpkg-query -W -f '${Status}' "$1" 2>/dev/null) == *' installed' ]] || missing+=("$1"); }

program git
program node nodejs
program npm
program g++
program tesseract tesseract-ocr
package libtesseract-dev
package libleptonica-dev
if [[ $job != lint ]]; then
  program chromium
  package fonts-liberation
fi
if [[ $job == test ]]; then
  program firefox-esr
  program pre-commit
  package tesseract-ocr-deu
  package fonts-dejavu-core
fi

if ((${#missing[@]})); then
  if ! command -v apt-get >/dev/null; then
    echo "setup: install these, then run it again: ${missing[*]}" >&2
    exit 1
  fi
  sudo=()
  ((EUID == 0)) || sudo=(sudo)
  echo "setup: installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
fi

# Each playwright-go accepts one version of its driver, which is npm's playwright-core.
driver() {
  local dir=$cache/driver/$1
  [[ -d $dir/package ]] && return
  echo "setup: installing Playwright driver $1"
  mkdir -p "$dir"
  local scratch
  scratch=$(mktemp -d "$dir/unpack.XXXXXX")
  (cd "$scratch" && tar xzf "$(npm pack --silent "playwright-core@$1")" && mv package "$dir")
  rm -r "$scratch"
}

tool() {
  local name=${1##*/}
  [[ -x $cache/bin/${name%@*} && -e $cache/bin/.$name ]] && return
  echo "setup: building $name"
  GOBIN=$cache/bin go install "$1"
  touch "$cache/bin/.$name"
}

[[ $job == lint ]] || driver 1.64.1
if [[ $job == test ]]; then
  driver 1.62.1
  driver 1.52.0
fi
if [[ $job != demo && ! node_modules/.package-lock.json -nt package-lock.json ]]; then
  npm ci --silent --no-audit --no-fund
fi
if [[ $job == lint ]]; then
  tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
  tool github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
fi

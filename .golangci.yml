version: "2"
run:
  build-tags: [tesseract]
  timeout: 20m
linters:
  default: standard
  enable: [bodyclose, copyloopvar, durationcheck, errorlint, misspell, nolintlint, unconvert, wastedassign]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
      # The shim forwards deprecated methods too, and spells out where it calls playwright-go's own object.
      - path: ^runtime/heal/
        text: "^(SA1019|QF1008):"
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0

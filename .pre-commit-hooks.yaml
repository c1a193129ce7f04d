- id: healvet
  name: healvet
  description: Report healed, brittle, broken and flaky uses of playwright-go.
  entry: healvet
  language: golang
  types: [go]
  exclude: (^|/)(vendor|testdata|\.healfix)/
  # One process loads each package once.
  require_serial: true

- id: healfix
  name: healfix
  description: Show the proven fixes for healed locators, and fail while there are any.
  entry: healfix diff -exit-code
  args: [./...]
  language: golang
  pass_filenames: false
  # Heals come from test runs, whatever the commit holds.
  always_run: true

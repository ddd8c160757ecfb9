version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocheckcompilerdirectives, unconvert, usestdlibvars, wastedassign]
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0

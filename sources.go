// Package healfix holds the sources that the healfix command copies or compiles on a user's machine,
// so that an installed binary needs nothing from the checkout that it was built in.
// The API for tests is in package runtime/heal.
package healfix

import "embed"

// Sources holds the runtime packages, the OCR helper, and the files that pin their libraries.
//
//go:embed runtime strategies internal/locator internal/selector internal/settings internal/sidecar
//go:embed vision go.mod go.sum LICENSE
var Sources embed.FS

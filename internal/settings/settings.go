// Package settings resolves healfix's settings: Go options, then the environment, then .healfix/config.toml.
package settings

import "time"

// Mode says what the shim does about a broken locator.
type Mode string

// The modes.
const (
	Off     Mode = "off"
	Auto    Mode = "auto"
	Suggest Mode = "suggest"
	Assist  Mode = "assist"
)

// Settings holds every setting. A field's environment variable is HEALFIX_ and its key in capitals.
type Settings struct {
	Mode Mode `toml:"mode"`
	// Dir is the sidecar folder. Load makes it absolute.
	Dir string `toml:"dir"`

	HealScore   int      `toml:"heal_score"`
	ReviewScore int      `toml:"review_score"`
	Strategies  []string `toml:"strategies"` // empty means all
	// TestIDAttribute overrides the attribute that Playwright is set to.
	TestIDAttribute string `toml:"test_id_attribute"`

	// SettleLimit is the longest wait for a page to go quiet before the first attempt.
	SettleLimit time.Duration `toml:"settle_limit"`
	// GateLimit is the gate's time in round 0; each round adds a second.
	GateLimit time.Duration `toml:"gate_limit"`
	Rounds    int           `toml:"rounds"`
	// SkipSteps switches off steps of the ladder: reveal, find-again, gate, ocr,
	// or single reveal steps: front, scroll, lazy, network, animation, overlay.
	SkipSteps []string `toml:"skip_steps"`

	OCRConfidence float64       `toml:"ocr_confidence"`
	OCRTimeout    time.Duration `toml:"ocr_timeout"`
	OCRAttempts   int           `toml:"ocr_attempts"`
	OCRLanguages  []string      `toml:"ocr_languages"`
	// OCRPatterns are regular expressions for text on the screen, tried last.
	OCRPatterns []string `toml:"ocr_patterns"`

	// SkipTests and SkipLocators are regular expressions for test names and locators that are left alone.
	SkipTests    []string `toml:"skip_tests"`
	SkipLocators []string `toml:"skip_locators"`

	Quiet       bool `toml:"quiet"`
	Learning    bool `toml:"learning"`
	Screenshots bool `toml:"screenshots"`
	// Harden makes a run look for sturdier forms of brittle locators that work.
	Harden bool `toml:"harden"`

	// VetEnable and VetDisable name healvet checks; VetBanned holds regular expressions for selectors.
	VetEnable  []string `toml:"vet_enable"`
	VetDisable []string `toml:"vet_disable"`
	VetBanned  []string `toml:"vet_banned"`

	// root is the module that Load read them for.
	root string
}

// Default returns the settings that hold when nothing is set.
func Default() Settings {
	return Settings{
		Mode: Off, Dir: ".healfix",
		HealScore: 90, ReviewScore: 70,
		SettleLimit: 3 * time.Second, GateLimit: 2 * time.Second, Rounds: 3,
		OCRConfidence: 0.6, OCRTimeout: 5 * time.Second, OCRAttempts: 2, OCRLanguages: []string{"eng"},
		Learning: true, Screenshots: true,
	}
}

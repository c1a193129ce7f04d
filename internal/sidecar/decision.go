package sidecar

import (
	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/strategies"
)

// A Decision is a person's answer on one candidate for one locator.
type Decision struct {
	// Locator is the broken chain's String, and Page the strategies.Page.Path where it broke.
	Locator  string             `json:"locator"`
	Page     string             `json:"page,omitempty"`
	Approved bool               `json:"approved"`
	Element  strategies.Element `json:"element"`
	// Fix is the replacement that was approved or typed.
	Fix *locator.Fix `json:"fix,omitempty"`
}

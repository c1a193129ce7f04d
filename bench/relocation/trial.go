package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/healfix/healfix/strategies"
)

// A label is what the cases of both sets share. Accept serves fitting alone.
type label struct {
	ID     string   `json:"id"`
	Site   string   `json:"site"`
	Accept []string `json:"accept"`
	Remove string   `json:"remove"`
}

// A trial is one search: in the new page as it is, or with the labelled element removed.
type trial struct {
	label
	removed bool
	want    strategies.Fingerprint
	now     strategies.Snapshot
}

// match searches as for a click. With nil for weights it uses the defaults.
func (t trial) match(weights *strategies.Weights) []strategies.Candidate {
	return strategies.Match(t.want, t.now, strategies.Query{Need: strategies.NeedClick, Weights: weights})
}

type pick struct {
	ID      string  `json:"id"`
	Removed bool    `json:"removed"`
	XPath   *string `json:"xpath"`
	Score   int     `json:"score"`
}

func (t trial) pick(weights *strategies.Weights) pick {
	p := pick{ID: t.ID, Removed: t.removed}
	if candidates := t.match(weights); len(candidates) > 0 {
		p.XPath, p.Score = &candidates[0].Element.Path, candidates[0].Score
	}
	return p
}

// readFile reads a file of the data set, which may be gzipped.
func readFile(dir, name string) (string, error) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	var reader io.Reader = file
	if strings.HasSuffix(name, ".gz") {
		if reader, err = gzip.NewReader(file); err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
	}
	content, err := io.ReadAll(reader)
	return string(content), err
}

func readLines[T any](dir, name string) ([]T, error) {
	content, err := readFile(dir, name)
	if err != nil {
		return nil, err
	}
	var values []T
	for decoder := json.NewDecoder(strings.NewReader(content)); decoder.More(); {
		var value T
		if err := decoder.Decode(&value); err != nil {
			return nil, fmt.Errorf("%s: value %d: %w", name, len(values)+1, err)
		}
		values = append(values, value)
	}
	return values, nil
}

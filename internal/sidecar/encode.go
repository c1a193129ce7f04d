package sidecar

import (
	"bytes"
	"encoding/json"
	"strings"
)

// encodeLine writes a value as one line of JSON, with "<", ">" and "&" as they are.
func encodeLine(value any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return line.Bytes(), err
}

// encodeIndented is for files that people read in diffs. Lists of plain values, and objects
// from flatDepth down, stay on one line: json.Indent would spend twenty on each element.
func encodeIndented(value any, flatDepth int) ([]byte, error) {
	compact, err := encodeLine(value)
	if err != nil {
		return nil, err
	}
	var out []byte
	var broken []bool // for each open bracket, whether its items get a line each
	newline := func() { out = append(out, "\n"+strings.Repeat("  ", len(broken))...) }
	for i := 0; i < len(compact); i++ {
		inBroken := len(broken) == 0 || broken[len(broken)-1]
		switch c := compact[i]; c {
		case '"':
			end := stringEnd(compact, i)
			out, i = append(out, compact[i:end+1]...), end
		case '{', '[':
			breaks := inBroken && (c == '{' && len(broken) < flatDepth || c == '[' && compact[i+1] == '{')
			out, broken = append(out, c), append(broken, breaks)
			if breaks {
				newline()
			}
		case '}', ']':
			if broken = broken[:len(broken)-1]; inBroken {
				newline()
			}
			out = append(out, c)
		case ',', ':':
			if out = append(out, c); c == ',' && inBroken {
				newline()
			} else {
				out = append(out, ' ')
			}
		default:
			out = append(out, c)
		}
	}
	return out, nil
}

// stringEnd returns the index of the quote that closes the JSON string at start.
func stringEnd(data []byte, start int) int {
	i := start + 1
	for ; data[i] != '"'; i++ {
		if data[i] == '\\' {
			i++
		}
	}
	return i
}

package facts

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/healfix/healfix/strategies"
)

// ErrPageTooLarge is returned for a page past the script's limits.
var ErrPageTooLarge = errors.New("the page is too large to search")

const (
	// columns counts a line's values: the ref, the parent, the XPath step, and COLUMNS of describe.js.
	columns = 37
	// ditto stands for the value in the line above.
	ditto = " "
)

// DecodeSnapshot reads what the script's snapshot function returned.
func DecodeSnapshot(text string) (strategies.Snapshot, error) {
	if reason, refused := strings.CutPrefix(text, "refused\t"); refused {
		return strategies.Snapshot{}, fmt.Errorf("%w: %s", ErrPageTooLarge, reason)
	}
	lines := strings.Split(text, "\n")
	head := strings.Split(lines[0], "\t")
	if len(lines) < 3 || len(head) != 4 || head[0] != "page" {
		return strategies.Snapshot{}, errors.New("the page's snapshot has no header")
	}
	snapshot := strategies.Snapshot{Page: strategies.Page{
		Path: head[1], Title: head[2], Password: head[3] != "",
		Headings: split(lines[1], "\t"), Controls: split(lines[2], "\t"),
	}}
	lines = lines[3:]
	snapshot.Elements = make([]strategies.Element, 0, min(len(lines), len(text)/columns))
	paths := make(map[int]string, cap(snapshot.Elements))
	var values [columns]string
	for i, line := range lines {
		element, err := decodeLine(line, &values)
		if err != nil {
			return strategies.Snapshot{}, fmt.Errorf("element %d of the page's snapshot: %w", i+1, err)
		}
		element.Path = paths[element.Parent] + element.Path
		paths[element.Ref] = element.Path
		snapshot.Elements = append(snapshot.Elements, element)
	}
	return snapshot, nil
}

// decodeLine reads one element, with its last step for a path. v carries the values from line to line.
func decodeLine(line string, v *[columns]string) (strategies.Element, error) {
	if n := strings.Count(line, "\t") + 1; n != columns {
		return strategies.Element{}, fmt.Errorf("%d values, want %d", n, columns)
	}
	for i := range v {
		var value string
		if value, line, _ = strings.Cut(line, "\t"); value != ditto {
			v[i] = value
		}
	}
	ref, refErr := strconv.Atoi(v[0])
	parent, parentErr := strconv.Atoi(v[1])
	box, boxErr := decodeBox(v[26])
	return strategies.Element{
		Ref: ref, Parent: parent, Path: v[2],
		Tag: v[3], Role: v[4], Name: v[5], Label: v[6], Text: v[7], Placeholder: v[8], Title: v[9], Alt: v[10],
		ID: v[11], TestID: v[12], Field: v[13], Type: v[14], Href: v[15], Src: v[16],
		Classes: split(v[17], " "), Data: decodeData(v[18]), Icon: v[19], Caption: v[20], Near: v[21],
		Record: v[22], Heading: v[23], Within: split(v[24], " "), States: split(v[25], " "),
		Box: box, Color: v[27], Background: v[28], Font: v[29],
		Listed: v[30] != "", Group: v[31] != "", Item: v[32] != "", Editable: v[33] != "",
		Clickable: v[34] != "", Hidden: v[35] != "", Disabled: v[36] != "",
	}, errors.Join(refErr, parentErr, boxErr)
}

func decodeBox(text string) (box strategies.Box, err error) {
	if text == "" {
		return box, nil
	}
	for _, side := range []*int{&box.X, &box.Y, &box.W, &box.H} {
		var number string
		number, text, _ = strings.Cut(text, " ")
		if *side, err = strconv.Atoi(number); err != nil {
			break
		}
	}
	return box, err
}

func decodeData(text string) map[string]string {
	if text == "" {
		return nil
	}
	data := map[string]string{}
	for pair := range strings.SplitSeq(text, "\x1f") {
		name, value, _ := strings.Cut(pair, "=")
		data[name] = value
	}
	return data
}

func split(text, separator string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(text, separator)
}

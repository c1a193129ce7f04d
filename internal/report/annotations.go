package report

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/healfix/healfix/runtime/plain"
)

// shownAnnotations is how many of each level GitHub shows for one step.
const shownAnnotations = 10

var (
	messageEscapes  = strings.NewReplacer("%", "%25")
	propertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// Below returns the report with its files named from the top of a repository, in whose folder the module lies.
func (r Report) Below(folder string) Report {
	r.Items = slices.Clone(r.Items)
	for i, item := range r.Items {
		if item.File != "" {
			r.Items[i].File = path.Join(folder, item.File)
		}
	}
	return r
}

// Annotations is the report as workflow commands of GitHub Actions, one an item.
func (r Report) Annotations() string {
	byLevel := map[string][]string{}
	for _, item := range r.Items {
		level := item.Kind.Level()
		properties := "title=" + propertyEscapes.Replace("healfix: "+string(item.Kind))
		if item.File != "" {
			properties = fmt.Sprintf("file=%s,line=%d,%s", propertyEscapes.Replace(plain.Line(item.File)), item.Line, properties)
		}
		message := messageEscapes.Replace(plain.Line(item.What())) + "%0A" + messageEscapes.Replace(plain.Line(join("; ", item.Who(), item.Why())))
		byLevel[level] = append(byLevel[level], fmt.Sprintf("::%s %s::%s\n", level, properties, message))
	}
	var text strings.Builder
	for _, level := range []string{"error", "warning", "notice"} {
		if count := len(byLevel[level]); count > shownAnnotations {
			fmt.Fprintf(&text, "::%s title=healfix::GitHub shows only the first of %s; the step's log has them all\n", level, Plural(count, level))
		}
		text.WriteString(strings.Join(byLevel[level], ""))
	}
	return text.String()
}

package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/healfix/healfix/internal/markdown"
)

// cellRunes keeps one endless locator from crowding the other rows out.
const cellRunes = 400

// Markdown is the report for GitHub, within limit bytes. Where the whole is longer,
// it leaves out the totals and then the last items, and says so.
func (r Report) Markdown(limit int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "### healfix: %s\n\n%s.\n", r.Headline(), r.Totals.Verdicts())
	if len(r.Items) == 0 {
		return text.String()
	}
	text.WriteString("\n" + markdown.Header("Result", "Where", "Locator", "Score", "Why"))
	const omission = "\nThere is no room here for %s; `healfix report` shows everything.\n"
	limit -= len(omission) + len("the other 1000000000 items")
	for i, item := range r.Items {
		row := item.markdownRow()
		if text.Len()+len(row) > limit {
			return text.String() + fmt.Sprintf(omission, "the other "+Plural(len(r.Items)-i, "item"))
		}
		text.WriteString(row)
	}
	totals := r.Totals.markdown()
	if text.Len()+len(totals) > limit {
		totals = fmt.Sprintf(omission, "the totals")
	}
	return text.String() + totals
}

func (item Item) markdownRow() string {
	locators, score := markdown.Code(clip(item.Old)), ""
	switch {
	case item.Replaced():
		locators += "<br>→ " + markdown.Code(clip(item.New))
	case item.Nearest():
		locators += "<br>nearest: " + markdown.Code(clip(item.New))
	}
	if item.Scored() {
		score = strconv.Itoa(*item.Score)
	}
	where := join("<br>", markdown.Code(clip(item.Where())), markdown.Prose(clip(item.Who())))
	return markdown.Row(markdown.Prose(string(item.Kind)), where, locators, score, markdown.Prose(clip(item.Why())))
}

func (t Totals) markdown() string {
	var tables []string
	for _, table := range t.Tables() {
		var text strings.Builder
		text.WriteString(markdown.Header(append([]string{"by " + table.By}, table.Columns()...)...))
		for _, row := range table.Rows {
			text.WriteString(markdown.Row(append([]string{markdown.Prose(clip(row.Name))}, row.Figures()...)...))
		}
		tables = append(tables, text.String())
	}
	if tables == nil {
		return ""
	}
	return "\n" + markdown.Details("Totals", strings.Join(tables, "\n"))
}

func clip(text string) string {
	if runes := []rune(text); len(runes) > cellRunes {
		return string(runes[:cellRunes]) + "…"
	}
	return text
}

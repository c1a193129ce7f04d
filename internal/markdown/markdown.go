// Package markdown puts text from pages and tests into GitHub's Markdown so that it stays text.
//
// Backslashes are not enough there: GitHub turns @names, #numbers, :emoji: and addresses
// into links after it has read the escapes. It leaves only code alone.
package markdown

import (
	"regexp"
	"strings"

	"github.com/healfix/healfix/runtime/plain"
)

var (
	backticks    = regexp.MustCompile("`+")
	ordinaryWord = regexp.MustCompile(`^\(?(?:[\pL\pM]+(?:['-][\pL\pM]+)*|\d+)\)?[,;:.]?$`)
)

// Code returns text as a code span on one line.
func Code(text string) string {
	if text = strings.TrimSpace(plain.Line(text)); text == "" {
		return ""
	}
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	fence := fenceFor(text, 1)
	return fence + text + fence
}

// Prose returns a sentence with its ordinary words as they are, and the others as code.
// It must not start a line, where a number would begin a list.
func Prose(text string) string {
	var parts, odd []string
	flush := func() {
		if odd != nil {
			parts, odd = append(parts, Code(strings.Join(odd, " "))), nil
		}
	}
	// A quotation or a call stays in one piece.
	quoted, calls := false, 0
	for _, word := range strings.Fields(text) {
		if !quoted && calls == 0 && ordinaryWord.MatchString(word) {
			flush()
			parts = append(parts, word)
		} else {
			odd = append(odd, word)
			calls = max(0, calls+strings.Count(strings.TrimPrefix(word, "("), "(")-strings.Count(word, ")"))
		}
		quoted = quoted != (strings.Count(word, `"`)%2 == 1)
	}
	flush()
	return strings.Join(parts, " ")
}

// Block returns whole lines as a fenced block.
func Block(language, lines string) string {
	fence := fenceFor(lines, 3)
	return fence + language + "\n" + lines + fence + "\n"
}

// Row returns one line of a table whose cells are already Markdown.
func Row(cells ...string) string {
	var row strings.Builder
	for _, cell := range cells {
		row.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	return row.String() + "|\n"
}

// Header returns the first two lines of a table.
func Header(titles ...string) string {
	return Row(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

// Details returns a section that is folded under its title.
func Details(title, content string) string {
	return "<details><summary>" + title + "</summary>\n\n" + content + "\n</details>\n"
}

// fenceFor returns a run of backticks that is longer than any in the text.
func fenceFor(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

package bot

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/healfix/healfix/internal/markdown"
	"github.com/healfix/healfix/internal/report"
)

const (
	// GitHub counts a comment in characters, which are never more than its bytes.
	commentBytes = 65536
	// A step's summary may have 1 MiB. This leaves some to the rest of the step.
	jobSummaryBytes = 1000 << 10
	// tableBytes is the room that a patch must leave to the table.
	tableBytes   = 12 << 10
	shownLeftOut = 20
)

// A summary is the content of the comment and of the job summary.
type summary struct {
	report report.Report
	// folder is the module's, and commit the one that the fixes apply to.
	folder, commit string
	fixes          fixes
	// notes are sentences in Markdown.
	notes []string
}

func (s summary) comment() string {
	return s.text(commentBytes, mark("summary", s.folder)+commitMark(s.commit))
}

// text is at most limit bytes long. It never cuts the patch, half of which would not apply.
func (s summary) text(limit int, opening string) string {
	closing := s.leftOut()
	for _, note := range s.notes {
		closing += "\n" + note + "\n"
	}
	closing += fmt.Sprintf("\n<sub>Commit %.7s", s.commit)
	if s.folder != "." {
		closing += ", module " + markdown.Code(s.folder)
	}
	closing += "</sub>\n"
	limit -= len(opening) + len(closing)
	patch := s.patch()
	if len(patch) > limit-tableBytes {
		patch = "\nThe patch is too long to show here. The job summary has it, up to 1 MiB, and `healfix diff ./...` prints it.\n"
	}
	return opening + s.report.Markdown(limit-len(patch)) + patch + closing
}

func (s summary) patch() string {
	patch := s.fixes.patch
	if patch == "" {
		return ""
	}
	content := "Copy it, and paste it into `git apply` at the top of the repository.\n\n" + markdown.Block("diff", patch)
	if strings.Contains(patch, "\r") {
		var encoded strings.Builder
		for line := range slices.Chunk([]byte(patch), 57) {
			encoded.WriteString(base64.StdEncoding.EncodeToString(line) + "\n")
		}
		content = markdown.Block("diff", patch) + "\nA web page drops this patch's CRLF line ends. Paste the text below into " +
			"`base64 -d | git apply` at the top of the repository.\n\n" + markdown.Block("text", encoded.String())
	}
	return "\n" + markdown.Details("Patch for "+report.Plural(len(s.fixes.items), "locator"), content)
}

func (s summary) leftOut() string {
	left := s.fixes.left
	if len(left) == 0 {
		return ""
	}
	list := "\nNot in the patch:\n"
	for _, item := range left[:min(len(left), shownLeftOut)] {
		list += fmt.Sprintf("- %s: %s\n", markdown.Code(fmt.Sprintf("%.200s:%d", item.file, item.line)), markdown.Prose(fmt.Sprintf("%.300s", item.reason)))
	}
	if more := len(left) - shownLeftOut; more > 0 {
		list += fmt.Sprintf("- and %d more, which `healfix diff ./...` lists\n", more)
	}
	return list
}

// comment leaves one comment of the bot's, or none where there has never been anything to tell.
func (r *run) comment(own []*github.IssueComment) error {
	body, issues := r.summary.comment(), r.client.Issues
	switch {
	case len(own) == 0 && len(r.summary.report.Items) == 0:
		r.say("%s; no comment is needed", r.summary.report.Headline())
		return nil
	case len(own) == 0:
		return r.write("post the comment", body, func(body string) error {
			_, _, err := issues.CreateComment(r.ctx, r.owner(), r.name(), r.Number, github.IssueCommentRequest{Body: body})
			return err
		})
	}
	// Two runs at once may each have posted one.
	for _, double := range own[1:] {
		if err := r.write("delete a second comment", "", func(string) error {
			return unlessGone(issues.DeleteComment(r.ctx, r.owner(), r.name(), double.GetID()))
		}); err != nil {
			return err
		}
	}
	if sameText(own[0].GetBody(), body) {
		r.say("the comment is up to date")
		return nil
	}
	return r.write("update the comment", body, func(body string) error {
		_, _, err := issues.UpdateComment(r.ctx, r.owner(), r.name(), own[0].GetID(), github.IssueCommentRequest{Body: body})
		return err
	})
}

// sameText allows for a server that trims what it stores.
func sameText(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }

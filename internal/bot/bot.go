// Package bot tells a GitHub pull request what healfix found: in one comment that it keeps
// up to date, in suggestions on the lines of the diff, and on request in a pull request of fixes.
//
// It keeps no state. Each run reads what earlier ones left on GitHub, and writes only the difference.
package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/runtime/plain"
)

// Findings are what there is to tell about one module.
type Findings struct {
	// Root is the module's folder, within a git checkout.
	Root   string
	Report report.Report
	// Items and Changes come from the planner.
	Items   []plan.Item
	Changes []patch.Change
}

// Options say where and how to tell them.
type Options struct {
	Target
	// Remote is the git remote that has the pull request's commits.
	Remote string
	// Push asks for a branch with the fixes, and a pull request from it.
	Push   bool
	DryRun bool
	// JobSummary is the file that GitHub Actions shows on the run's page, if any.
	JobSummary string
	Out        io.Writer

	clock clock
}

// A run is one visit to a pull request.
type run struct {
	Options
	ctx      context.Context
	client   *github.Client
	checkout *checkout
	pull     *github.PullRequest
	summary  summary
}

// Run brings the pull request up to date with the findings. Whatever keeps it from that,
// they still reach the job summary and annotations; a token that may not write is no error.
func Run(ctx context.Context, findings Findings, o Options) (err error) {
	defer func() {
		if err != nil {
			err = errors.New(plain.Line(o.conceal(err.Error())))
		}
	}()
	r := &run{Options: o, ctx: ctx}
	if r.checkout, err = openCheckout(ctx, findings.Root, o.Remote); err != nil {
		return err
	}
	r.summary = summary{report: findings.Report.Below(r.checkout.folder), folder: r.checkout.folder}
	if err := r.aimAt(r.checkout.head, findings); err != nil {
		return err
	}
	if r.DryRun && r.Token == "" {
		return r.write("comment (with no token, nothing was read from GitHub)", r.summary.comment(), nil)
	}
	err = r.visit(findings)
	if err != nil {
		if errors.Is(err, errReadOnly) {
			r.say("%v, so the findings go to the job summary and annotations", err)
			err = nil
		}
		r.print(r.summary.report.Annotations())
		if r.JobSummary == "" {
			r.print(quote(r.summary.text(jobSummaryBytes, "")))
		}
	}
	return errors.Join(err, r.writeJobSummary())
}

// aimAt words the fixes as changes to a commit.
func (r *run) aimAt(commit string, findings Findings) error {
	fixes, err := r.checkout.port(commit, findings)
	if err == nil {
		r.summary.commit, r.summary.fixes = commit, fixes
	}
	return err
}

func (r *run) visit(findings Findings) (err error) {
	if r.client, err = r.connect(); err != nil {
		return err
	}
	state, err := r.readState()
	if err != nil {
		return r.explain(err)
	}
	head := r.pull.GetHead().GetSHA()
	r.checkout.authorize(r.pull.GetBase().GetRepo().GetCloneURL(), r.Token)
	switch {
	case r.pull.GetState() != "open":
		r.say("pull request %d is closed; nothing was posted", r.Number)
		return nil
	case !r.checkout.tests(head):
		return r.commentLate(state, head)
	case head != r.checkout.head:
		if err := r.aimAt(head, findings); err != nil {
			return err
		}
	}
	// The comment comes last, and tells what became of the other two even if they failed.
	var pushErr error
	if r.Push {
		pushErr = r.offerBranch()
	}
	suggestErr := r.suggest(state)
	if err := r.comment(state.comments); err != nil {
		return err
	}
	if errors.Is(suggestErr, errReadOnly) {
		return suggestErr
	}
	return errors.Join(pushErr, suggestErr)
}

// commentLate serves a run whose commit is no longer the head. Its fixes are
// unproven there, and the run for the new head may have finished first.
func (r *run) commentLate(state state, head string) error {
	r.note("The tests did not run on the pull request's head, which is now %.7s, so no fix is suggested or pushed.", head)
	if len(state.comments) > 0 && strings.Contains(state.comments[0].GetBody(), commitMark(head)) {
		r.say("the comment is about the newer commit, and stays as it is")
		return nil
	}
	return r.comment(state.comments)
}

var errReadOnly = errors.New("the token may not write to this pull request")

// write sends one change to GitHub, or only prints it in a dry run.
func (r *run) write(action, body string, send func(body string) error) error {
	if r.DryRun {
		r.say("would %s", action)
		r.print(quote(body))
		return nil
	}
	err := send(r.conceal(body))
	switch {
	case err == nil:
		r.say("%s: done", action)
		return nil
	case status(err) == http.StatusForbidden, status(err) == http.StatusNotFound:
		// GitHub hides what a token may not touch behind 404.
		return fmt.Errorf("%w (%s)", errReadOnly, answer(err))
	}
	return fmt.Errorf("cannot %s: %w", action, r.explain(err))
}

func (r *run) writeJobSummary() error {
	if r.JobSummary == "" || r.DryRun {
		return nil
	}
	file, err := os.OpenFile(r.JobSummary, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(r.conceal(r.summary.text(jobSummaryBytes, "")))
	return errors.Join(err, file.Close())
}

// note adds a sentence to the comment and to the log.
func (r *run) note(format string, args ...any) {
	r.summary.notes = append(r.summary.notes, fmt.Sprintf(format, args...))
	r.say(format, args...)
}

func (r *run) say(format string, args ...any) {
	r.print("healfix: " + plain.Line(fmt.Sprintf(format, args...)) + "\n")
}

func (r *run) print(text string) { _, _ = io.WriteString(r.Out, r.conceal(text)) }

// quote keeps a body's lines from reading as workflow commands in the log.
func quote(body string) string {
	var quoted strings.Builder
	for line := range strings.Lines(body) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		for i, cell := range cells {
			cells[i] = plain.Line(cell)
		}
		quoted.WriteString("  > " + strings.Join(cells, "\t") + "\n")
	}
	return quoted.String()
}

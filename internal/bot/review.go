package bot

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/healfix/healfix/internal/markdown"
	"github.com/healfix/healfix/internal/report"
)

const (
	// reviewSize keeps a request well inside the ten seconds that GitHub gives it.
	reviewSize = 15
	// maxSuggestions is where one patch serves a reader better than more clicks.
	maxSuggestions = 60
)

// suggest makes the bot's suggestions match the fixes: it keeps those that still hold, clears the others and adds what is new.
func (r *run) suggest(state state) error {
	wanted := r.summary.fixes.suggestions(state.diffs, mark("suggestion", r.checkout.folder))
	wanted = wanted[:min(len(wanted), maxSuggestions)]
	shown := len(wanted)
	for _, posted := range state.suggestions {
		if i := slices.IndexFunc(wanted, func(s suggestion) bool { return s.is(posted) }); i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
		} else if err := r.clear(posted, state.answered[posted.GetID()]); err != nil {
			return err
		}
	}
	for batch := range slices.Chunk(wanted, reviewSize) {
		refusal, err := r.review(batch)
		if err != nil {
			return err
		}
		if refusal != "" {
			shown -= len(batch)
			r.note("GitHub refused %s (%s); the patch has those fixes.", report.Plural(len(batch), "suggestion"), markdown.Code(refusal))
		}
	}
	if shown > 0 {
		r.note("The diff has %s to take with one click.", report.Plural(shown, "suggestion"))
	}
	return nil
}

// is reports whether a posted comment makes this suggestion. An outdated comment has no line.
func (s suggestion) is(posted *github.PullRequestComment) bool {
	return posted.GetPath() == s.file.path && posted.GetLine() == s.last && cmp.Or(posted.GetStartLine(), s.last) == s.first &&
		strings.Contains(posted.GetBody(), strings.TrimSpace(s.block))
}

// clear deletes a suggestion, or only empties it where that would strand people's replies.
func (r *run) clear(posted *github.PullRequestComment, answered bool) error {
	pulls, id := r.client.PullRequests, posted.GetID()
	if !answered {
		return r.write("delete a resolved suggestion in "+posted.GetPath(), "", func(string) error {
			return unlessGone(pulls.DeleteComment(r.ctx, r.owner(), r.name(), id))
		})
	}
	return r.write("withdraw a resolved suggestion in "+posted.GetPath(), "**healfix**: this suggestion no longer applies.\n", func(body string) error {
		_, _, err := pulls.UpdateComment(r.ctx, r.owner(), r.name(), id, github.UpdatePullRequestCommentRequest{Body: body})
		return err
	})
}

// review posts suggestions. GitHub may refuse sound ones, as after a push at this very moment.
func (r *run) review(batch []suggestion) (refusal string, err error) {
	// Without an event the review would stay pending, and this event needs a body.
	request := &github.PullRequestReviewRequest{
		CommitID: new(r.summary.commit), Event: new("COMMENT"),
		Body: new("healfix suggests new locators. Its comment on this pull request has the evidence."),
	}
	var shown strings.Builder
	for _, s := range batch {
		comment := &github.DraftReviewComment{Path: new(s.file.path), Body: new(r.conceal(s.body)), Side: new("RIGHT"), Line: new(s.last)}
		if s.first < s.last {
			comment.StartSide, comment.StartLine = comment.Side, new(s.first)
		}
		request.Comments = append(request.Comments, comment)
		fmt.Fprintf(&shown, "%s, lines %d to %d:\n%s", s.file.path, s.first, s.last, s.body)
	}
	err = r.write("post a review with "+report.Plural(len(batch), "suggestion"), shown.String(), func(string) error {
		_, _, err := r.client.PullRequests.CreateReview(r.ctx, r.owner(), r.name(), r.Number, request)
		if status(err) == http.StatusUnprocessableEntity {
			refusal = answer(err)
		}
		return err
	})
	if refusal != "" {
		return refusal, nil
	}
	return "", err
}

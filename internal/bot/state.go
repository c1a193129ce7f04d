package bot

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/google/go-github/v93/github"
)

// state is what the pull request holds before the run writes.
type state struct {
	// comments and suggestions are the bot's own, for this module.
	comments    []*github.IssueComment
	suggestions []*github.PullRequestComment
	// answered holds the ids of the review comments that have replies.
	answered map[int64]bool
	// diffs has the pull request's hunks by file. GitHub lists 3,000 files at most, and no hunks of a very large one.
	diffs map[string]string
}

// mark opens each of the bot's texts, unseen. Every module of a repository has its own.
func mark(kind, folder string) string {
	return "<!-- healfix " + kind + " " + url.QueryEscape(folder) + " -->\n"
}

func commitMark(commit string) string { return "<!-- healfix commit " + commit + " -->\n" }

func (r *run) readState() (s state, err error) {
	// An app's token, which GitHub Actions hands out too, may not ask who it is.
	self, _, err := r.client.Users.Get(r.ctx, "")
	if err != nil && status(err) != http.StatusForbidden {
		return s, err
	}
	// Anyone can copy a mark, and a token that may write could edit their comment.
	own := func(author *github.User, body, kind string) bool {
		return strings.HasPrefix(body, strings.TrimSpace(mark(kind, r.checkout.folder))) &&
			(self == nil && author.GetType() == "Bot" || self != nil && author.GetLogin() == self.GetLogin())
	}

	s.comments, err = all(r.client.Issues.ListCommentsIter(r.ctx, r.owner(), r.name(), r.Number, &github.IssueListCommentsOptions{ListOptions: fullPages}))
	if err != nil {
		return s, err
	}
	s.comments = slices.DeleteFunc(s.comments, func(c *github.IssueComment) bool { return !own(c.User, c.GetBody(), "summary") })

	remarks, err := all(r.client.PullRequests.ListCommentsIter(r.ctx, r.owner(), r.name(), r.Number, &github.PullRequestListCommentsOptions{ListOptions: fullPages}))
	if err != nil {
		return s, err
	}
	s.answered = map[int64]bool{}
	for _, remark := range remarks {
		s.answered[remark.GetInReplyTo()] = true
		if own(remark.User, remark.GetBody(), "suggestion") {
			s.suggestions = append(s.suggestions, remark)
		}
	}

	files, err := all(r.client.PullRequests.ListFilesIter(r.ctx, r.owner(), r.name(), r.Number, new(fullPages)))
	if err != nil {
		return s, err
	}
	s.diffs = map[string]string{}
	for _, file := range files {
		s.diffs[file.GetFilename()] = file.GetPatch()
	}

	// The head is read last, so that a push during the reading counts as a move.
	r.pull, _, err = r.client.PullRequests.Get(r.ctx, r.owner(), r.name(), r.Number)
	return s, err
}

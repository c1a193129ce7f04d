package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/google/go-github/v93/github"
)

func validBody(body string) bool { return body != "" && utf8.RuneCountInString(body) <= 65536 }

// readBody answers the request itself if the body will not do.
func readBody(w http.ResponseWriter, r *http.Request) *string {
	var request github.IssueCommentRequest
	if json.NewDecoder(r.Body).Decode(&request) != nil || !validBody(request.Body) {
		Refuse(w, http.StatusUnprocessableEntity, "Validation Failed", "body is blank or too long (maximum is 65536 characters)")
		return nil
	}
	return &request.Body
}

func (s *Server) createComment(w http.ResponseWriter, r *http.Request) {
	if body := readBody(w, r); body != nil {
		comment := &github.IssueComment{ID: s.NextID(), User: s.User, Body: body}
		s.Comments = append(s.Comments, comment)
		reply(w, http.StatusCreated, comment)
	}
}

func (s *Server) onComment(w http.ResponseWriter, r *http.Request) {
	change(w, r, &s.Comments, func(c *github.IssueComment, body *string) { c.Body = body })
}

func (s *Server) onReviewComment(w http.ResponseWriter, r *http.Request) {
	change(w, r, &s.ReviewComments, func(c *github.PullRequestComment, body *string) { c.Body = body })
}

// change edits or deletes a comment, whoever wrote it.
func change[C interface{ GetID() int64 }](w http.ResponseWriter, r *http.Request, comments *[]C, edit func(C, *string)) {
	switch i := slices.IndexFunc(*comments, func(c C) bool { return strconv.FormatInt(c.GetID(), 10) == r.PathValue("id") }); {
	case i < 0:
		http.NotFound(w, r)
	case r.Method == http.MethodDelete:
		*comments = slices.Delete(*comments, i, i+1)
		w.WriteHeader(http.StatusNoContent)
	default:
		if body := readBody(w, r); body != nil {
			edit((*comments)[i], body)
			reply(w, http.StatusOK, (*comments)[i])
		}
	}
}

// listReviewComments takes the line from a comment whose line has changed since.
func (s *Server) listReviewComments(w http.ResponseWriter, r *http.Request) {
	head := s.refresh(s.Pulls[0]).GetHead().GetSHA()
	for _, c := range s.ReviewComments {
		if c.Line != nil && c.GetCommitID() != head && s.lineOf(c, c.GetCommitID()) != s.lineOf(c, head) {
			c.StartLine, c.Line = nil, nil
		}
	}
	page(s, w, r, s.ReviewComments)
}

func (s *Server) lineOf(c *github.PullRequestComment, commit string) string {
	lines := strings.Split(s.Git("show", commit+":"+c.GetPath()), "\n")
	return append(lines, "")[min(c.GetLine()-1, len(lines))]
}

// createReview takes all of a review's comments or none.
func (s *Server) createReview(w http.ResponseWriter, r *http.Request) {
	var review github.PullRequestReviewRequest
	if json.NewDecoder(r.Body).Decode(&review) != nil || review.GetEvent() == "COMMENT" && !validBody(review.GetBody()) {
		Refuse(w, http.StatusUnprocessableEntity, "Invalid request")
		return
	}
	if review.Event == nil {
		s.t.Error("a review without an event stays pending, where nobody sees it")
	}
	commit := cmp.Or(review.GetCommitID(), s.refresh(s.Pulls[0]).GetHead().GetSHA())
	files, comments := s.files(commit), s.ReviewComments
	for _, c := range review.Comments {
		i := slices.IndexFunc(files, func(f *github.CommitFile) bool { return f.GetFilename() == c.GetPath() })
		if i < 0 || !validBody(c.GetBody()) || !inOneHunk(files[i].GetPatch(), c) {
			s.t.Errorf("the comment on %s:%d fails the whole review", c.GetPath(), c.GetLine())
			Refuse(w, http.StatusUnprocessableEntity, "Unprocessable Entity", "Pull request review thread line must be part of the diff")
			return
		}
		comments = append(comments, &github.PullRequestComment{
			ID: s.NextID(), User: s.User, CommitID: &commit, Path: c.Path, Body: c.Body, StartLine: c.StartLine, Line: c.Line,
		})
	}
	s.ReviewComments = comments
	reply(w, http.StatusOK, github.PullRequestReview{ID: s.NextID()})
}

func inOneHunk(diff string, c *github.DraftReviewComment) bool {
	if c.GetSide() != "RIGHT" || c.StartLine != nil && (c.GetStartSide() != "RIGHT" || c.GetStartLine() >= c.GetLine()) {
		return false
	}
	hunkOf, hunk, next := map[int]int{}, 0, 0
	for line := range strings.Lines(diff) {
		switch line[0] {
		case '@':
			hunk++
			_, _ = fmt.Sscanf(line[strings.Index(line, "+"):], "+%d", &next)
		case ' ', '+':
			hunkOf[next] = hunk
			next++
		}
	}
	return hunkOf[c.GetLine()] > 0 && hunkOf[c.GetLine()] == hunkOf[cmp.Or(c.GetStartLine(), c.GetLine())]
}

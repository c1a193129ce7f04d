package githubtest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-github/v93/github"
)

const maxFiles = 3000

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /user", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, s.User) })
	// Comments and files are served for the first pull request only.
	for route, handler := range map[string]http.HandlerFunc{
		"GET pulls":                   s.listPulls,
		"POST pulls":                  s.createPull,
		"GET pulls/{id}":              s.onPull,
		"PATCH pulls/{id}":            s.onPull,
		"GET pulls/1/files":           func(w http.ResponseWriter, r *http.Request) { page(s, w, r, s.files(s.Pulls[0].GetHead().GetRef())) },
		"GET pulls/1/comments":        s.listReviewComments,
		"POST pulls/1/reviews":        s.createReview,
		"PATCH pulls/comments/{id}":   s.onReviewComment,
		"DELETE pulls/comments/{id}":  s.onReviewComment,
		"GET issues/1/comments":       func(w http.ResponseWriter, r *http.Request) { page(s, w, r, s.Comments) },
		"POST issues/1/comments":      s.createComment,
		"PATCH issues/comments/{id}":  s.onComment,
		"DELETE issues/comments/{id}": s.onComment,
	} {
		mux.Handle(strings.Replace(route, " ", " /repos/"+Repo+"/", 1), handler)
	}
	return mux
}

// Open opens a pull request between two branches.
func (s *Server) Open(head, base string) *github.PullRequest {
	repo := &github.Repository{ID: new(int64(1)), CloneURL: &s.cloneURL}
	pull := &github.PullRequest{
		Number: new(len(s.Pulls) + 1), State: new("open"),
		Head: &github.PullRequestBranch{Ref: &head, Repo: repo}, Base: &github.PullRequestBranch{Ref: &base, Repo: repo},
	}
	s.Pulls = append(s.Pulls, s.refresh(pull))
	return pull
}

// refresh follows an open pull request's branch.
func (s *Server) refresh(pull *github.PullRequest) *github.PullRequest {
	if pull.GetState() == "open" {
		pull.Head.SHA = new(s.Git("rev-parse", pull.GetHead().GetRef()))
	}
	return pull
}

func (s *Server) listPulls(w http.ResponseWriter, r *http.Request) {
	var found []*github.PullRequest
	for _, pull := range slices.Backward(s.Pulls) {
		if r.FormValue("head") == "octo:"+pull.GetHead().GetRef() && (r.FormValue("state") == "all" || pull.GetState() == "open") {
			found = append(found, s.refresh(pull))
		}
	}
	page(s, w, r, found)
}

func (s *Server) createPull(w http.ResponseWriter, r *http.Request) {
	var request github.CreatePullRequest
	switch {
	case json.NewDecoder(r.Body).Decode(&request) != nil, request.GetTitle() == "":
		Refuse(w, http.StatusUnprocessableEntity, "Invalid request")
	case slices.ContainsFunc(s.Pulls, func(p *github.PullRequest) bool {
		return p.GetState() == "open" && p.GetHead().GetRef() == request.Head
	}):
		Refuse(w, http.StatusUnprocessableEntity, "Validation Failed", "A pull request already exists")
	case s.Git("rev-list", request.Base+".."+request.Head) == "":
		Refuse(w, http.StatusUnprocessableEntity, "Validation Failed", "No commits between the branches")
	default:
		pull := s.Open(request.Head, request.Base)
		pull.Title, pull.Body = request.Title, request.Body
		reply(w, http.StatusCreated, pull)
	}
}

func (s *Server) onPull(w http.ResponseWriter, r *http.Request) {
	number, _ := strconv.Atoi(r.PathValue("id"))
	if number < 1 || number > len(s.Pulls) {
		http.NotFound(w, r)
		return
	}
	pull := s.refresh(s.Pulls[number-1])
	if r.Method == http.MethodPatch && json.NewDecoder(r.Body).Decode(pull) != nil {
		Refuse(w, http.StatusBadRequest, "Problems parsing JSON")
		return
	}
	reply(w, http.StatusOK, pull)
}

// files is the first pull request's diff up to a commit.
func (s *Server) files(head string) (files []*github.CommitFile) {
	span := s.Pulls[0].GetBase().GetRef() + "..." + head
	names := strings.Split(s.Git("diff", "--name-only", "-z", span), "\x00")
	for i, diff := range strings.Split("\n"+s.Git("diff", span), "\ndiff --git ")[1:] {
		_, hunks, _ := strings.Cut(diff, "\n@@")
		files = append(files, &github.CommitFile{Filename: &names[i], Patch: new("@@" + hunks)})
	}
	return files[:min(len(files), maxFiles)]
}

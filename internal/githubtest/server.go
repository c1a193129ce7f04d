// Package githubtest is a GitHub on loopback for tests: one repository, with git over HTTP and the part of
// the REST API that the bot uses. It refuses what GitHub's documentation says that GitHub refuses, and
// fails the test when a client goes against what that documentation asks of it.
package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/google/go-github/v93/github"
)

// The repository and the token that the server knows.
const (
	Repo  = "octo/shop"
	Token = "token-for-tests-only"
)

// A Server's fields may be read and set between a client's runs.
type Server struct {
	// API is the root of the REST API, which has a path as on Enterprise Server.
	API string
	// Now is the server's clock.
	Now func() time.Time
	// User is the token's owner; an app by default.
	User *github.User
	// ReadOnly denies every write, and NoPush only those through git.
	ReadOnly, NoPush bool
	// Intercept sees each API request first, and reports whether it has answered.
	Intercept func(http.ResponseWriter, *http.Request) bool

	Pulls          []*github.PullRequest
	Comments       []*github.IssueComment
	ReviewComments []*github.PullRequestComment
	// Writes lists the changes that were asked for, as "POST /repos/…" or "git push".
	Writes []string

	t               testing.TB
	bare, cloneURL  string
	mutex           sync.Mutex
	lastID          int64
	lastWrite, wake time.Time
}

// New starts a server with an empty repository, until the test ends.
func New(t testing.TB) *Server {
	s := &Server{t: t, Now: time.Now, User: &github.User{Login: new("github-actions[bot]"), Type: new("Bot")}}
	mux := http.NewServeMux()
	mux.Handle("/api/v3/", http.StripPrefix("/api/v3", s.guard(s.routes())))
	mux.Handle("/shop.git/", s.gitHandler())
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.API, s.cloneURL = server.URL+"/api/v3", server.URL+"/shop.git"
	return s
}

func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		w.Header().Set("Date", s.Now().UTC().Format(http.TimeFormat))
		if s.Now().Before(s.wake) {
			s.t.Errorf("%s %s came %v before the rate limit ended", r.Method, r.URL, s.wake.Sub(s.Now()))
		}
		write := r.Method != http.MethodGet
		if write {
			if gap := s.Now().Sub(s.lastWrite); gap < time.Second {
				s.t.Errorf("%s %s came only %v after the last write", r.Method, r.URL, gap)
			}
			s.lastWrite, s.Writes = s.Now(), append(s.Writes, r.Method+" "+r.URL.Path)
		}
		switch {
		case s.Intercept != nil && s.Intercept(w, r):
		case r.Header.Get("Authorization") != "Bearer "+Token:
			Refuse(w, http.StatusUnauthorized, "Bad credentials")
		case write && s.ReadOnly, r.URL.Path == "/user" && s.User.GetType() == "Bot":
			Refuse(w, http.StatusForbidden, "Resource not accessible by integration")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// Limit makes it a fault to send a request during the given time. It is for use in Intercept.
func (s *Server) Limit(duration time.Duration) { s.wake = s.Now().Add(duration) }

// Refuse answers with an error in GitHub's form.
func Refuse(w http.ResponseWriter, status int, message string, details ...string) {
	reply(w, status, map[string]any{"message": message, "errors": details})
}

func reply(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
}

// page answers with one page of a list: 30 items unless asked, and 100 at most.
func page[T any](s *Server, w http.ResponseWriter, r *http.Request, items []T) {
	query := r.URL.Query()
	size, err := strconv.Atoi(query.Get("per_page"))
	if err != nil {
		size = 30
	}
	number, _ := strconv.Atoi(query.Get("page"))
	pages := slices.Collect(slices.Chunk(items, min(size, 100)))
	if number = max(number, 1); number < len(pages) {
		query.Set("page", strconv.Itoa(number+1))
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, s.API, r.URL.Path, query.Encode()))
	}
	reply(w, http.StatusOK, append(pages, []T{})[min(number-1, len(pages))])
}

// NextID returns an id that nothing has yet.
func (s *Server) NextID() *int64 {
	s.lastID++
	return new(s.lastID)
}

package bot

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/healfix/healfix/internal/githubtest"
)

// The server fails the test if a request comes before a limit has ended.
func TestRateLimitsAreWaitedOut(t *testing.T) {
	w := newWorld(t)
	// The two clocks need not agree.
	w.hub.Now = func() time.Time { return w.clock.Now().Add(-time.Hour) }
	exhaust := func(out http.ResponseWriter) {
		w.hub.Limit(5 * time.Minute)
		out.Header().Set("X-Ratelimit-Remaining", "0")
		out.Header().Set("X-Ratelimit-Reset", fmt.Sprint(w.hub.Now().Add(5*time.Minute).Unix()))
	}
	attempts := map[string]int{}
	w.hub.Intercept = func(out http.ResponseWriter, r *http.Request) bool {
		request := r.Method + " " + strings.TrimPrefix(r.URL.Path, "/repos/"+githubtest.Repo+"/")
		attempts[request]++
		switch fmt.Sprint(request, " ", attempts[request]) {
		case "GET pulls/1/comments 1":
			exhaust(out) // with the last request that was allowed
			return false
		case "GET pulls/1/files 1":
			exhaust(out)
			githubtest.Refuse(out, http.StatusForbidden, "API rate limit exceeded")
		case "GET pulls/1 1":
			githubtest.Refuse(out, http.StatusBadGateway, "Server Error")
		case postReview + " 1":
			w.hub.Limit(90 * time.Second)
			out.Header().Set("Retry-After", "90")
			githubtest.Refuse(out, http.StatusTooManyRequests, "Slow down")
		case postComment + " 1", postComment + " 2":
			w.hub.Limit(time.Duration(attempts[request]) * time.Minute)
			githubtest.Refuse(out, http.StatusForbidden, "You have exceeded a secondary rate limit")
		default:
			return false
		}
		return true
	}
	w.run()
	w.wantWrites(postReview, postReview, postComment, postComment, postComment)
	w.wantSuggestions(30)
	w.wantText(w.comment(), "2 healed")
}

func TestHopelessWaitsEndTheRun(t *testing.T) {
	for name, c := range map[string]struct {
		status           int
		retryAfter, want string
		attempts         int
	}{
		"long limit":    {http.StatusForbidden, "3000", "rate limit for another 50m0s", 1},
		"endless limit": {http.StatusForbidden, "1", "still over GitHub's rate limit", maxAttempts},
		"timed-out POST, which may have been carried out": {http.StatusGatewayTimeout, "", "504", 1},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.update(suite(map[int]string{5: click("outside")}))
			w.hub.Intercept = func(out http.ResponseWriter, r *http.Request) bool {
				if r.Method == http.MethodPost {
					out.Header().Set("Retry-After", c.retryAfter)
					githubtest.Refuse(out, c.status, "")
				}
				return r.Method == http.MethodPost
			}
			w.wantText(fmt.Sprint(w.post(w.findings())), c.want)
			w.wantText(w.jobOutput, "1 healed")
			if len(w.hub.Writes) != c.attempts {
				t.Errorf("writes: %q", w.hub.Writes)
			}
		})
	}
}

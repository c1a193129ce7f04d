package bot

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"time"

	"github.com/google/go-github/v93/github"
)

// fullPages asks for the most that GitHub puts on a page.
var fullPages = github.ListOptions{PerPage: 100}

func (r *run) connect() (*github.Client, error) {
	network := http.DefaultTransport.(*http.Transport).Clone()
	network.ResponseHeaderTimeout = time.Minute
	return github.NewClient(
		github.WithURLs(&r.API, nil), github.WithAuthToken(r.Token), github.WithUserAgent("healfix"),
		github.WithTransport(&pacer{next: network, clock: cmp.Or[clock](r.clock, realClock{}), say: r.say}),
		github.WithDisableRateLimitCheck(), // it would fail where the pacer waits
	)
}

// all reads every page of a list.
func all[T any](pages iter.Seq2[T, error]) ([]T, error) {
	var items []T
	for item, err := range pages {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// status is the HTTP status of a request that GitHub refused, and otherwise 0.
func status(err error) int {
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return refusal.Response.StatusCode
	}
	return 0
}

// answer is GitHub's own words for a refusal.
func answer(err error) string {
	refusal, ok := errors.AsType[*github.ErrorResponse](err)
	if !ok {
		return err.Error()
	}
	text := fmt.Sprintf("%d %s", status(err), cmp.Or(refusal.Message, http.StatusText(status(err))))
	for _, detail := range refusal.Errors {
		text += ": " + cmp.Or(detail.Message, detail.Field+" is "+detail.Code)
	}
	return fmt.Sprintf("%.500s", text)
}

// unlessGone lets a deletion succeed when another run was quicker.
func unlessGone(_ *github.Response, err error) error {
	if status(err) == http.StatusNotFound {
		return nil
	}
	return err
}

// explain adds the likely mend to a refusal.
func (t Target) explain(err error) error {
	switch status(err) {
	case 0:
		return err
	case http.StatusUnauthorized:
		return fmt.Errorf("GitHub refused the token (%s); check GITHUB_TOKEN", answer(err))
	case http.StatusForbidden:
		return fmt.Errorf(`GitHub answered %s; the job needs the permission "pull-requests: write"`, answer(err))
	case http.StatusNotFound:
		return fmt.Errorf("%s shows this token no pull request %d in %s; on Enterprise Server, the address ends in /api/v3", t.API, t.Number, t.Repo)
	}
	return fmt.Errorf("GitHub answered %s", answer(err))
}

package bot

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"strings"
)

// A Target is a pull request, and the way to it.
type Target struct {
	// API is the root of the REST API, such as https://git.example.com/api/v3.
	API string
	// Repo is "owner/name".
	Repo   string
	Number int
	Token  string
}

var repoName = regexp.MustCompile(`^[\w-][\w.-]*/[\w.-]+$`)

// FromEnvironment fills in what the target lacks from the variables of GitHub Actions.
func (t Target) FromEnvironment() (Target, error) {
	t.API = strings.TrimSpace(cmp.Or(t.API, os.Getenv("GITHUB_API_URL"), "https://api.github.com"))
	t.Repo = strings.TrimSpace(cmp.Or(t.Repo, os.Getenv("GITHUB_REPOSITORY")))
	t.Token = strings.TrimSpace(cmp.Or(t.Token, os.Getenv("GITHUB_TOKEN"), os.Getenv("GH_TOKEN")))
	file := os.Getenv("GITHUB_EVENT_PATH")
	if t.Number != 0 || file == "" {
		return t, nil
	}
	var event struct {
		Pull struct {
			Number int `json:"number"`
		} `json:"pull_request"`
	}
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &event)
	}
	if err != nil {
		return t, fmt.Errorf("GITHUB_EVENT_PATH: %w", err)
	}
	t.Number = event.Pull.Number
	return t, nil
}

// Check names the first thing that is missing or wrong.
func (t Target) Check() error {
	api, err := url.Parse(t.API)
	switch {
	case t.Number <= 0:
		return errors.New("no pull request; run on a pull_request event, or pass -number")
	case !repoName.MatchString(t.Repo):
		return errors.New("no repository of the form owner/name; set GITHUB_REPOSITORY or pass -repo")
	case t.Token == "":
		return errors.New("no token; set GITHUB_TOKEN, or pass -dry-run to see the comment")
	case err != nil || api.Host == "" || api.User != nil || !encrypted(api):
		return errors.New("the API's address must have the form https://git.example.com/api/v3; see GITHUB_API_URL or -api-url")
	}
	return nil
}

// encrypted reports whether a token is safe on its way to the address.
func encrypted(address *url.URL) bool {
	ip, _ := netip.ParseAddr(address.Hostname())
	return address.Scheme == "https" || address.Scheme == "http" && (ip.IsLoopback() || address.Hostname() == "localhost")
}

func (t Target) owner() string { return t.Repo[:strings.Index(t.Repo, "/")] }

func (t Target) name() string { return t.Repo[strings.Index(t.Repo, "/")+1:] }

// conceal hides the token, should a server, git or a page have echoed it.
func (t Target) conceal(text string) string {
	if len(t.Token) < 8 {
		return text // a stand-in such as "x" is no secret, and is part of many words
	}
	return strings.NewReplacer(t.Token, "***", basicCredentials(t.Token), "***").Replace(text)
}

// basicCredentials is the token as git sends it.
func basicCredentials(token string) string {
	return base64.StdEncoding.EncodeToString([]byte("x-access-token:" + token))
}

package bot

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-github/v93/github"

	"github.com/healfix/healfix/internal/githubtest"
	"github.com/healfix/healfix/internal/plan"
)

const (
	postReview  = "POST pulls/1/reviews"
	postComment = "POST issues/1/comments"
	editComment = "PATCH issues/comments/"
)

var person = &github.User{Login: new("dev"), Type: new("User")}

func TestRerunDuplicatesNothingAndClearsWhatIsResolved(t *testing.T) {
	w := newWorld(t)
	w.run()
	w.wantWrites(postReview, postComment)
	w.wantText(w.comment(), "2 healed", "`"+testFile+":5`", "1 suggestion")
	w.wantPatchFixesAll(w.block(w.comment(), "diff"))
	w.wantSuggestions(30)

	w.run()
	w.wantWrites()

	w.update(suite(map[int]string{5: click("outside"), 30: fixed(click("inside"))}))
	w.run()
	w.wantWrites("DELETE pulls/comments/", editComment)
	w.wantPatchFixesAll(w.block(w.comment(), "diff"))

	w.update(fixed(w.tests()))
	w.run()
	w.wantWrites(editComment)
	if w.wantText(w.comment(), "nothing to heal"); strings.Contains(w.comment(), "#old") {
		t.Errorf("the comment still says:\n%s", w.comment())
	}
}

func TestNothingToTellOrNobodyToTellPostsNothing(t *testing.T) {
	w := newWorld(t)
	w.hub.Pulls[0].State = new("closed")
	w.run()
	w.wantWrites()
	w.hub.Pulls[0].State = new("open")
	w.update(fixed(w.tests()))
	w.run()
	w.wantWrites()
	w.wantText(w.jobOutput, "nothing to heal")
}

func TestSuggestionsStayWithinOneHunk(t *testing.T) {
	w := newWorld(t)
	w.git("checkout", "--quiet", "main")
	lines := map[int]string{5: click("far"), 16: click("above"), 17: click("top"), 23: click("bottom"), 24: click("below")}
	w.commit(testFile, suite(lines))
	w.git("checkout", "--quiet", "-B", "feature")
	lines[20], lines[35], lines[36] = click("one")+";"+click("two")+" // ```", click("pair"), click("mate")
	lines[38] = click("needs-the-far-one")
	w.update(suite(lines))
	findings := w.findings()
	items := findings.Items
	items[7].Edits, items[9].Edits = append(items[7].Edits, items[8].Edits...), append(items[9].Edits, items[0].Edits...)
	findings.Items = append(items[1:8:8], items[9])
	w.check(w.post(findings))
	w.wantSuggestions(17, 20, 23, 36)
	w.wantPatchFixesAll(w.block(w.comment(), "diff"))
	w.check(w.post(findings))
	w.wantWrites()
}

func TestOutdatedSuggestionIsReplacedAndRepliesSurvive(t *testing.T) {
	w := newWorld(t)
	w.run()
	first := w.hub.ReviewComments[0]
	w.hub.ReviewComments = append(w.hub.ReviewComments, &github.PullRequestComment{ID: w.hub.NextID(), User: person, InReplyTo: first.ID, Body: new("Why?")})
	w.update("// a new first line\n" + w.tests())
	w.run()
	w.wantWrites("PATCH pulls/comments/", postReview, editComment)
	w.wantText(first.GetBody(), "no longer applies")
	w.run()
	w.wantWrites()
	w.hub.ReviewComments = w.hub.ReviewComments[2:]
	w.wantSuggestions(31)
}

func TestOwnTextsAreFoundOnAnyPageAndOthersAreLeftAlone(t *testing.T) {
	for name, user := range map[string]*github.User{"app": {Login: new("ci[bot]"), Type: new("Bot")}, "person": {Login: new("lead"), Type: new("User")}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.hub.User = user
			for i := range 210 {
				w.check(os.WriteFile(filepath.Join(w.dev, fmt.Sprintf("a%d.txt", i)), []byte("text\n"), 0o666))
				w.hub.Comments = append(w.hub.Comments, &github.IssueComment{ID: w.hub.NextID(), User: person, Body: new(mark("summary", module))})
				w.hub.ReviewComments = append(w.hub.ReviewComments, &github.PullRequestComment{ID: w.hub.NextID(), User: person, Body: new(mark("suggestion", module))})
			}
			w.hub.Comments[0].User, w.hub.Comments[0].Body = user, new(mark("summary", "another module"))
			w.update(w.tests())
			w.run()
			w.wantWrites(postReview, postComment)
			double := *w.hub.Comments[210]
			double.ID = w.hub.NextID()
			w.hub.Comments = append(w.hub.Comments, &double)
			w.run()
			w.wantWrites(fmt.Sprint("DELETE issues/comments/", double.GetID()))
		})
	}
}

func TestFixesFromATrialMergeAreCarriedOverToTheHead(t *testing.T) {
	w := newWorld(t)
	w.git("checkout", "--quiet", "main")
	w.commit(testFile, click("only-on-main")+"\n// and a line more\n"+w.tests())
	w.git("checkout", "--quiet", "--detach")
	w.git("merge", "--quiet", "--no-edit", "feature")
	w.hub.Push(w.dev, "HEAD:refs/pull/1/merge")
	w.git("checkout", "--quiet", "feature")
	w.ci, w.options.Push = w.hub.Checkout("refs/pull/1/merge"), true
	w.run()
	w.wantSuggestions(30)
	w.wantPatchFixesAll(w.block(w.comment(), "diff"))
	w.wantText(w.comment(), "Not in the patch:\n- `"+testFile+":1`")
	if parent := w.hub.Git("rev-parse", fixBranch+"^"); parent != w.git("rev-parse", "feature") {
		t.Errorf("the fixes sit on %s", parent)
	}
}

func TestLateRunSuggestsNothingAndYieldsToTheNewerOne(t *testing.T) {
	w := newWorld(t)
	late := w.ci
	w.options.Push = true
	w.hub.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasSuffix(r.URL.Path, "/files") {
			w.commit("README", "pushed while the bot reads")
		}
		return false
	}
	w.run()
	w.wantWrites(postComment)
	w.wantText(w.comment(), "which is now "+w.git("rev-parse", "HEAD")[:7])

	w.hub.Intercept, w.ci = nil, w.hub.Checkout("feature")
	w.run()
	w.wantSuggestions(30)
	w.ci = late
	w.run()
	w.wantWrites()
}

func TestRefusedReviewStillLeavesTheComment(t *testing.T) {
	w := newWorld(t)
	w.hub.Intercept = func(out http.ResponseWriter, r *http.Request) bool {
		refuse := strings.HasSuffix(r.URL.Path, "/reviews")
		if refuse {
			githubtest.Refuse(out, http.StatusUnprocessableEntity, "Unprocessable Entity", "The commitOID is not part of the pull request")
		}
		return refuse
	}
	w.run()
	w.wantText(w.comment(), "GitHub refused 1 suggestion", "commitOID")
	w.wantPatchFixesAll(w.block(w.comment(), "diff"))
}

func TestOversizedFindingsFitAndThePatchIsNeverCut(t *testing.T) {
	for count, patchInComment := range map[int]bool{500: true, 3000: false} {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			w := newWorld(t)
			var source strings.Builder
			for i := range count {
				source.WriteString(click(fmt.Sprint("ünï-", i)) + "\n")
			}
			w.update(source.String())
			w.run()
			w.wantText(w.comment(), fmt.Sprint(count, " healed"), "There is no room here for the other")
			if patchInComment {
				w.wantPatchFixesAll(w.block(w.comment(), "diff"))
			} else {
				w.wantText(w.comment(), "The patch is too long")
			}
			w.wantPatchFixesAll(w.block(w.jobOutput, "diff"))
			if len(w.hub.ReviewComments) != maxSuggestions {
				t.Errorf("%d suggestions", len(w.hub.ReviewComments))
			}
			w.run()
			w.wantWrites()
		})
	}
}

func TestLineEndsSurvive(t *testing.T) {
	w := newWorld(t)
	w.options.Push = true
	w.commit(".gitattributes", "*.go text eol=crlf\n")
	w.ci = w.hub.Checkout("feature")
	w.run()
	w.wantSuggestions(30)
	if got := w.hub.Git("show", fixBranch+":"+testFile) + "\n"; got != fixed(w.tests()) {
		t.Errorf("from a checkout that converts line ends, the branch has %q", got)
	}

	w.commit(".gitattributes", "")
	w.update(strings.ReplaceAll(w.tests(), "\n", "\r\n"))
	w.run()
	w.wantSuggestions()
	diff, err := base64.StdEncoding.DecodeString(w.block(w.comment(), "text"))
	w.check(err)
	w.wantPatchFixesAll(string(diff))
}

func TestBlockedFixIsNamed(t *testing.T) {
	w := newWorld(t)
	findings := w.findings()
	findings.Items[0].Status, findings.Items[0].Message = plan.Blocked, "the file is generated by @someone"
	w.check(w.post(findings))
	w.wantText(w.comment(), ":5`: the file is generated by `@someone`", "Patch for 1 locator")
}

func TestReadOnlyTokenFallsBackToJobSummaryAndAnnotations(t *testing.T) {
	w := newWorld(t)
	w.hub.ReadOnly, w.options.Push = true, true
	w.run()
	w.wantText(w.log, "may not write", "\n::notice file="+testFile+",line=5,")
	w.wantPatchFixesAll(w.block(w.jobOutput, "diff"))
}

func TestDryRunPrintsAndSendsNothing(t *testing.T) {
	w := newWorld(t)
	w.options.DryRun, w.options.Push = true, true
	w.run()
	w.wantWrites()
	w.wantText(w.log, "would push the fixes to "+fixBranch, "would open the pull request", "would post a review with 1 suggestion", "would post the comment",
		"  > +"+fixed(click("outside")))

	w.options.Token = ""
	w.hub.Intercept = func(http.ResponseWriter, *http.Request) bool {
		t.Error("a request without a token")
		return false
	}
	w.run()
	w.wantText(w.log, "  > ### healfix: 2 healed")
}

func TestTroubleNamesItsCauseAndLosesNoFinding(t *testing.T) {
	w := newWorld(t)
	sound := w.options
	for want, spoil := range map[string]func(){
		"check GITHUB_TOKEN":        func() { w.options.Token = "expired-token" },
		"no pull request 7":         func() { w.options.Number = 7 },
		"the address ends in /api/": func() { w.options.API = strings.TrimSuffix(w.hub.API, "/api/v3") },
		"400 cannot read Bearer ***": func() {
			w.hub.Intercept = func(out http.ResponseWriter, r *http.Request) bool {
				githubtest.Refuse(out, http.StatusBadRequest, "cannot read "+r.Header.Get("Authorization"))
				return true
			}
		},
	} {
		w.options, w.hub.Intercept = sound, nil
		spoil()
		w.wantText(fmt.Sprint(w.post(w.findings())), want)
		w.wantText(w.jobOutput, "2 healed")
	}
}

func TestTargetIsChecked(t *testing.T) {
	sound := Target{API: "https://git.example.com/api/v3", Repo: "octo/shop.js", Number: 1, Token: "t"}
	if err := sound.Check(); err != nil {
		t.Error(err)
	}
	for _, c := range []struct {
		want  string
		spoil func(*Target)
	}{
		{"-number", func(t *Target) { t.Number = 0 }},
		{"owner/name", func(t *Target) { t.Repo = "shop" }},
		{"GITHUB_TOKEN", func(t *Target) { t.Token = "" }},
		{"https://", func(t *Target) { t.API = "http://git.example.com/api/v3" }},
		{"https://", func(t *Target) { t.API = "git.example.com" }},
	} {
		target := sound
		c.spoil(&target)
		if err := target.Check(); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v, want %q", target, err, c.want)
		}
	}
}

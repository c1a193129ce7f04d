package ocr_test

import (
	"testing"

	"github.com/healfix/healfix/internal/ocrtest"
	"github.com/healfix/healfix/runtime/heal"
)

// The other tests have a view of their own; this one goes through the shim, as plain go test does.
func TestExplicitTargetsThroughTheShim(t *testing.T) {
	t.Parallel()
	form := ocrtest.Serve(t, closedRoot(`<label>Email<br><input name=email></label><br>
		<label>Plan<br><select name=plan><option>Free<option>Team</select></label><br><input name=code><br><button>Sign up</button>`))
	page := show(t, newPage(t, 1), `<iframe src="`+form+`" width=500 height=300></iframe>`)
	page.SetDefaultTimeout(float64(patience.Milliseconds()))
	dir := t.TempDir()
	wrapped := heal.Wrap(t, page, heal.WithMode(heal.Auto), heal.WithSettings(func(s *heal.Settings) { s.OCRTimeout, s.Dir = patience, dir }))
	must(t, heal.FillText(wrapped, "Email", "ada@example.com"))
	must(t, heal.SelectText(wrapped, "Plan", "Team"))
	must(t, heal.ClickText(wrapped, "Sign up"))
	if got, want := ocrtest.Record(t, page), "Sign up; email=ada@example.com; plan=Team"; got != want {
		t.Errorf("the page received %q, want %q", got, want)
	}
}

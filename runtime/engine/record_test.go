package engine_test

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/heal"
)

func TestWorkingLocatorsAreLeftAlone(t *testing.T) {
	tell(t, []story{
		{name: "a slow element", page: booking, test: click("#reserve"), hits: "reserve",
			edits: []string{reserveButton, later(`quote.insertAdjacentHTML('beforebegin', '` + reserveButton + `')`)}},
		{name: "a reworded element", page: booking, edits: []string{"Reserve berth", "Book"}, test: click("#reserve"), hits: "reserve"},
		{name: "an expected timeout", page: booking, test: func(u user) {
			want(errors.Is(u.at("#reserve-berth").Click(playwright.LocatorClickOptions{Timeout: new(700.0)}), playwright.ErrTimeout), true)
		}},
		{name: "an invalid selector", page: booking, test: func(u user) {
			err := u.at("button[").Click()
			want(err != nil && !errors.Is(err, playwright.ErrTimeout), true)
		}},
		{name: "an expected strict-mode violation", page: fleet, test: func(u user) {
			want(strings.Contains(u.at(".moor").Click().Error(), "strict mode violation"), true)
		}},
		{name: "a shifted position is only reported", page: fleet, edits: []string{petrel + skua, skua + petrel}, test: click("tr:nth-child(2) .moor"),
			hits: "moor-Petrel", events: "drifted", reason: "Skua"},
		{name: "a position whose record is gone", page: fleet, edits: []string{skua, ""}, test: click("tr:nth-child(2) .moor"), hits: "moor-Tern"},
		{name: "hardening", page: booking, test: click("xpath=/html/body/main/form/p/button[1]"), hits: "reserve", events: "brittle", fix: byReserveRole,
			options: []heal.Option{heal.WithSettings(func(s *heal.Settings) { s.Harden = true })}},
	})
}

const echoing = booking + `<p id="echo" role="status"></p><p id="stamp"></p><p>Word <b id="word"></b></p><p id="key">sk_live_4eC39HqLyjWDarjtT1zdp7dc</p><script>
vessel.oninput = pin.oninput = e => { echo.textContent = 'Saved ' + e.target.value; document.title = e.target.value };
stamp.textContent = 'Ticket X' + Math.random().toString().slice(2, 8);
word.textContent = Math.random().toString(36).replace(/[^a-z]/g, '')</script>`

func typeSecrets(u user) {
	get(u.Goto(u.URL() + "?token=" + rand.Text()))
	must(u.at("#vessel").Fill("Classified " + rand.Text()))
	must(u.expect("#echo").ToContainText("Saved"))
	must(u.at("#pin").Fill("Classified\"" + rand.Text()))
	get(u.at("#echo").TextContent())
	get(u.at("#stamp").TextContent())
	get(u.at("#word").TextContent())
	get(u.at("#key").TextContent())
	want(get(u.at(".missing").Count()), 0)
}

func TestASecondRunChangesNoByte(t *testing.T) {
	s := newStage(t)
	s.record(echoing, typeSecrets)
	first := s.files("baseline")
	s.record(echoing, typeSecrets)
	if second := s.files("baseline"); first != second || !strings.Contains(first, `#stamp`) {
		t.Errorf("the baseline was\n%s\nand is\n%s", first, second)
	}
}

func TestNothingTypedOrSecretIsStored(t *testing.T) {
	s := newStage(t)
	s.record(echoing, typeSecrets)
	healed := s.run(edited(t, echoing, `id="echo"`, `id="reply"`, "echo.", "reply."), ample, typeSecrets)
	refused := s.run(edited(t, echoing, `id="pin"`, `id="code" disabled`, " pin.", " code."), brief, typeSecrets)
	if healed.outcomes() != "healed healed" || refused.outcomes() != "refused" {
		t.Fatalf("events %q and %q, want two heals and a refusal: %v", healed.outcomes(), refused.outcomes(), healed.err)
	}
	for _, secret := range []string{"Classified", "sk_live", "token="} {
		if before, after, found := strings.Cut(s.files("."), secret); found {
			t.Errorf("the sidecar holds %q between %q and %.60q", secret, before[max(0, len(before)-60):], after)
		}
	}
}

func TestOnlyAPassingTestRecords(t *testing.T) {
	s := newStage(t)
	r := s.run(booking, ample, func(u user) {
		must(u.at("#reserve").Click())
		want(1, 2)
	})
	if r.Verdict != sidecar.Failed || s.files("baseline") != "" {
		t.Errorf("verdict %q, baseline %q; want a failure and none", r.Verdict, s.files("baseline"))
	}
}

func TestALookAlikeThatCameLaterIsNoHeir(t *testing.T) {
	const twin = `<button id="again" class="cta" o="again">Reserve berth</button>`
	s := newStage(t)
	s.record(booking, click("#reserve"))
	s.record(edited(t, booking, reserveButton, reserveButton+twin), click("#reserve"))
	if r := s.run(edited(t, booking, reserveButton, twin), brief, click("#reserve")); r.hits != "" || r.outcomes() != "refused" {
		t.Errorf("acted on %q with events %q, want a refusal", r.hits, r.outcomes())
	}
}

func TestADamagedBaselineFailsNoTestAndStays(t *testing.T) {
	s := newStage(t)
	s.record(booking, click("#reserve"))
	file := get(filepath.Glob(filepath.Join(s.dir, "baseline", "*", "*", "*.json")))[0]
	must(os.WriteFile(file, []byte("{"), 0o644))
	if r := s.run(booking, ample, click("#reserve")); r.err != nil || r.outcomes() != "fault" || s.files("baseline") != "{" {
		t.Errorf("error %v, events %q, baseline %q; want a pass, a fault and no change", r.err, r.outcomes(), s.files("baseline"))
	}
}

type panicking struct{}

func (panicking) Name() string { return "panicking" }

func (panicking) Compare(_, _ *heal.Element) (float64, string, bool) { panic("a bug") }

func TestAPanicInsideLeavesTheCallAsItWas(t *testing.T) {
	s := newStage(t)
	s.record(booking, click("#reserve"))
	slow := edited(t, booking, reserveButton, later(`quote.insertAdjacentHTML('beforebegin', '`+reserveButton+`')`))
	if r := s.run(slow, ample, click("#reserve"), heal.WithCustomStrategy(panicking{})); r.err != nil || r.hits != "reserve" {
		t.Errorf("error %v, acted on %q; want the plain click", r.err, r.hits)
	}
}

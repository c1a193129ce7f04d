package review_test

import (
	"bytes"
	"image/jpeg"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healfix/healfix/internal/sidecar"
)

func TestFromARedesignToAGreenPlainRun(t *testing.T) {
	s := recordedShop(t)
	s.fails(s.healing(".", redesign), "TestCoupon", "TestGiftWrap")
	p := openTab(t, s.review())
	p.sees("#totals", "3 healed", "1 needs review", "1 failed")

	p.on("Redeem")
	p.sees("#card", "TestCoupon", "e2e/cart_test.go:28", "Why it scores", "selector drift")
	p.sees("#preview .added", "Use code")
	p.accessible("run-review")
	p.press("a")
	p.did("Wrote e2e/cart_test.go:28")

	p.on("#email")
	p.press("j")
	p.on("#pay")
	p.sees("#preview .added")
	p.accessible("run-healed")
	p.press("A", "Enter")
	p.sees("#status", "Wrote 3 heals to 1 file")

	p.on("#gift-wrap")
	p.sees("#card", "may be a real bug")
	p.sees("#approve:disabled")
	p.accessible("run-failed")
	p.press("v")
	p.sees("#insights", `id "pay" became "submit-order"`, "is gone from /checkout")
	p.accessible("run-insights")

	s.fails(s.plain(".", redesign), "TestGiftWrap")
}

func TestScreenshotsHideWhatWasTypedAndStayOutOfGit(t *testing.T) {
	s := recordedShop(t)
	unmasked := filepath.Join(t.TempDir(), "page.jpg")
	var after *sidecar.Shot
	// A picture that takes too long is given up, which a busy machine can cause.
	for try := 0; after == nil; try++ {
		if try == 5 {
			t.Fatal("the heal that follows the typing has no picture")
		}
		s.passes(s.healing("PlaceOrder", redesign, "SHOP_SNAPSHOT="+unmasked))
		after = s.latest("#pay").After
	}
	page := must(jpeg.Decode(bytes.NewReader(must(s.store.ReadShot(after.File)))))
	if red, _, blue, _ := page.At(after.Box.X+30, after.Box.Y+after.Box.H/2).RGBA(); blue < red*3/2 {
		t.Errorf("the outline %v is not on the violet button", after.Box)
	}

	read := func(picture string) string {
		return strings.ToLower(string(must(exec.Command("tesseract", picture, "-", "--psm", "11").Output())))
	}
	// The page shows the message twice: in its field, and on the gift card.
	if text := read(unmasked); strings.Count(text, "walrus") != 2 || !strings.Contains(text, "marzipan") {
		t.Fatalf("the typed words cannot be read even in the test's own screenshot:\n%s", text)
	}
	for _, picture := range must(filepath.Glob(filepath.Join(s.store.Dir, "shots", "*.jpg"))) {
		if text := read(picture); !strings.Contains(text, "checkout") || strings.Contains(text, "walrus") || strings.Contains(text, "marzipan") {
			t.Errorf("%s reads:\n%s", filepath.Base(picture), text)
		}
	}

	s.passes(s.command(nil, "git", "init", "-q"))
	if added := string(must(s.command(nil, "git", "add", "-n", ".").Output())); strings.Contains(added, ".jpg") || !strings.Contains(added, "baseline") {
		t.Errorf("git would %s", added)
	}
}

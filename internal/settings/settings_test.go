package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

// load reads a module with the given settings file and environment.
func load(t *testing.T, file string, environ ...string) (Settings, error) {
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, ".healfix"), 0o777); err != nil {
		t.Fatal(err)
	}
	if file != "" {
		if err := os.WriteFile(filepath.Join(root, File), []byte(file), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
	return Load(root)
}

func TestNothingIsNeeded(t *testing.T) {
	s, err := load(t, "", "HEALFIX_MODE=", RunVariable+"=1", OCRHelperVariable+"=/bin/x")
	if err != nil || s.Environ() != nil || s.Dir != filepath.Join(s.root, ".healfix") || !filepath.IsAbs(s.Dir) {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestEnvironmentOverridesTheFile(t *testing.T) {
	const file = "mode = 'suggest' # ours\nheal_score = 95\nsettle_limit = '1s'\nskip_tests = ['^TestA$']\n"
	for _, file := range []string{file, "\uFEFF" + strings.ReplaceAll(file, "\n", "\r\n")} {
		s, err := load(t, file, "HEALFIX_MODE=auto")
		want := []string{"HEALFIX_MODE=auto", "HEALFIX_HEAL_SCORE=95", "HEALFIX_SETTLE_LIMIT=1s", `HEALFIX_SKIP_TESTS=["^TestA$"]`}
		if err != nil || !slices.Equal(s.Environ(), want) {
			t.Errorf("got %q, %v", s.Environ(), err)
		}
	}
}

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"MODE= Auto\r":                 "MODE=auto",
		"QUIET=Yes":                    "QUIET=true",
		"LEARNING=0":                   "LEARNING=false",
		"OCR_CONFIDENCE=75 %":          "OCR_CONFIDENCE=0.75",
		"OCR_CONFIDENCE=0,8":           "OCR_CONFIDENCE=0.8",
		"GATE_LIMIT=500 MS":            "GATE_LIMIT=500ms",
		"OCR_LANGUAGES=eng+deu":        `OCR_LANGUAGES=["eng","deu"]`,
		"SKIP_STEPS=ocr, overlay,":     `SKIP_STEPS=["ocr","overlay"]`,
		"SKIP_TESTS=TestA, TestB/x":    `SKIP_TESTS=["TestA","TestB/x"]`,
		"SKIP_TESTS=TestA{1,2}":        `SKIP_TESTS=["TestA{1,2}"]`,
		"SKIP_LOCATORS=h1, h2":         `SKIP_LOCATORS=["h1, h2"]`,
		"SKIP_LOCATORS=[a,b]":          `SKIP_LOCATORS=["[a,b]"]`,
		`VET_BANNED=[ "a{1,2}", "b" ]`: `VET_BANNED=["a{1,2}","b"]`,
	} {
		t.Run(typed, func(t *testing.T) {
			s, err := load(t, "", prefix+typed)
			if err != nil || !slices.Equal(s.Environ(), []string{prefix + want}) {
				t.Errorf("got %q, %v", s.Environ(), err)
			}
		})
	}
}

func TestEverySettingSurvivesTheEnvironment(t *testing.T) {
	patterns := []string{`a{1,3}, "b"`, `\[x\]=\d`, "é\n"}
	want := Settings{
		Mode: Assist, Dir: t.TempDir(), HealScore: 99, ReviewScore: 98, Strategies: []string{"text"}, TestIDAttribute: "data-qa",
		SettleLimit: time.Millisecond, GateLimit: time.Minute, Rounds: 1, SkipSteps: []string{"gate"},
		OCRConfidence: 0.333, OCRTimeout: 1500 * time.Microsecond, OCRAttempts: 3, OCRLanguages: []string{"deu", "chi_sim"}, OCRPatterns: patterns,
		SkipTests: patterns, SkipLocators: patterns, Quiet: true, Harden: true,
		VetEnable: []string{"a"}, VetDisable: []string{"b"}, VetBanned: patterns,
	}
	got, err := load(t, "", want.Environ()...)
	if got.root = ""; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadSettingIsNamed(t *testing.T) {
	for given, want := range map[string]string{
		"HEALFIX_MOED=auto":                       "HEALFIX_MOED: unknown setting; did you mean HEALFIX_MODE?",
		"HEALFIX_COLOUR=1":                        "HEALFIX_COLOUR: unknown setting; the settings are HEALFIX_MODE, ",
		"HEALFIX_MODE=on":                         `HEALFIX_MODE: "on" is not one of off, auto, suggest, assist`,
		"HEALFIX_HEAL_SCORE=0.9":                  `HEALFIX_HEAL_SCORE: "0.9" is not a whole number`,
		"HEALFIX_HEAL_SCORE=60":                   "review_score: 70 is above heal_score, 60",
		"HEALFIX_ROUNDS=4":                        "HEALFIX_ROUNDS: 4 is not between 0 and 3",
		"HEALFIX_OCR_CONFIDENCE=NaN":              "NaN is not between 0 and 1",
		"HEALFIX_QUIET=maybe":                     "neither true nor false",
		"HEALFIX_OCR_LANGUAGES=../x":              "is not a Tesseract language",
		`HEALFIX_SKIP_TESTS=["\d"]`:               "a backslash is written twice",
		"HEALFIX_DIR=.":                           "holds the module itself",
		"heal-score = 90":                         `config.toml: "heal-score": unknown setting; did you mean heal_score?`,
		"[ocr]\ntimeout = '1s'":                   `"ocr.timeout": unknown setting; did you mean ocr_timeout?`,
		"ocr_timeout = 5000":                      `"ocr_timeout": "5000" is not a time with a unit`,
		"gate_limit = '-1s'":                      "-1s is not between 0s and 10m0s",
		"mode = ['auto']":                         `"mode": takes one value`,
		"mode = 'auto'\nquiet = \n":               "config.toml: toml: line 2",
		"skip_steps = ['scrol']":                  `"scrol" is not one of reveal,`,
		"skip_tests = ['(']":                      `"skip_tests": error parsing regexp`,
		"skip_locators = ['']":                    `"skip_locators": holds an empty value`,
		`dir = "C:\temp"`:                         "in 'single quotes'",
		`skip_tests = ["\bTestA\b"]`:              "in 'single quotes'",
		"vet_enable = [1]":                        "item 1 is not a string",
		"test_id_attribute = 'a]'":                "is not an attribute name",
		strings.Repeat("#", 1<<20):                "over the limit of 256 KiB",
		"dir='" + strings.Repeat("a", 5000) + "'": "over the limit of 4096",
	} {
		t.Run(given[:min(len(given), 30)], func(t *testing.T) {
			file, environ := given, []string(nil)
			if strings.HasPrefix(given, prefix) {
				file, environ = "", []string{given}
			}
			if _, err := load(t, file, environ...); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		})
	}
}

func TestManualListsEverySetting(t *testing.T) {
	manual, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range new(Settings).fields() {
		if !strings.Contains(string(manual), "| `"+f.key+"` |") {
			t.Errorf("docs/settings.md lacks %s", f.key)
		}
	}
}

func TestModuleRootIsTheNearest(t *testing.T) {
	root, err := ModuleRoot(".")
	if want, _ := filepath.Abs("../.."); err != nil || root != want {
		t.Errorf("got %s, %v", root, err)
	}
	if _, err := ModuleRoot(t.TempDir()); err == nil || !strings.Contains(err.Error(), "no go.mod in") {
		t.Errorf("outside a module: %v", err)
	}
}

// FuzzFile checks that whatever the file may say reaches a test process unchanged.
func FuzzFile(f *testing.F) {
	f.Add("mode = 'Auto'\nocr_confidence = '60%'\ngate_limit = '1.5 s'\nskip_tests = 'a,b'\nvet_banned = ['[\"]', 'b']\nquiet = true")
	f.Fuzz(func(t *testing.T, file string) {
		first, second := Default(), Default()
		if first.applyTOML([]byte(file)) != nil {
			return
		}
		if err := second.readEnvironment(first.Environ()); err != nil || !slices.Equal(first.Environ(), second.Environ()) {
			t.Errorf("%q reads back as %q, %v", first.Environ(), second.Environ(), err)
		}
	})
}

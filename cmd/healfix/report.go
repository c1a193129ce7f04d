package main

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/healfix/healfix/internal/bot"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/report"
)

func init() {
	register(command{
		name: "report", args: "[-format name] [-o file]", summary: "tell what the latest runs healed and refused",
		help: `Report lists each heal and refusal in the latest run of every test of the module, with totals
by strategy, cause and test. The html format is one file with its screenshots inside, and
github is annotations for GitHub Actions. The status is 0 whatever the report says.

Example:
  healfix report -o healfix.html`,
		run: runReport,
	})
}

func runReport(flags *flag.FlagSet, args []string) error {
	format := flags.String("format", "", "text, json, markdown, html or github (default: by the ending of -o, or text)")
	file := flags.String("o", "", "write to this `file` instead of stdout")
	if err := parseFlagsOnly(flags, args); err != nil {
		return err
	}
	evidence, store, config, err := plan.Read(".")
	if err != nil {
		return err
	}
	r := report.New(evidence.Runs, evidence.Decisions, config.HealScore)
	byEnding := map[string]string{".json": "json", ".md": "markdown", ".html": "html", ".htm": "html"}
	var text string
	switch strings.ToLower(cmp.Or(*format, byEnding[strings.ToLower(filepath.Ext(*file))], "text")) {
	case "text":
		text = r.Text()
	case "json":
		text = r.JSON()
	case "markdown", "md":
		text = r.Markdown(math.MaxInt)
	case "html":
		if text, err = r.HTML(store); err != nil {
			return err
		}
	case "github":
		text = r.Below(bot.Folder(store.Root)).Annotations()
	default:
		return fmt.Errorf("unknown format %q; use text, json, markdown, html or github", *format)
	}
	if len(evidence.Runs) == 0 {
		fmt.Fprintf(os.Stderr, "healfix report: %s holds no run; \"healfix test\" makes one\n", store.Dir)
	}
	if *file != "" {
		return os.WriteFile(*file, []byte(text), 0o666)
	}
	_, err = fmt.Print(text)
	return err
}

package instrument

import (
	"fmt"
	"io"

	"github.com/healfix/healfix/internal/patch"
	"github.com/healfix/healfix/internal/plan"
	"github.com/healfix/healfix/internal/report"
	"github.com/healfix/healfix/internal/settings"
	"github.com/healfix/healfix/internal/sidecar"
	"github.com/healfix/healfix/runtime/plain"
)

// Conclude writes each module's summary, makes the fixes that a person asked to save in assist mode,
// and returns the run's events.
func (r Result) Conclude(w io.Writer) ([]sidecar.Event, error) {
	var events []sidecar.Event
	for _, m := range r.modules {
		if len(r.modules) > 1 {
			notef(w, "in %s", plain.Line(m.store.Root))
		}
		if m.settings.Mode == settings.Off && len(m.runs) == 0 {
			notef(w, "healing was off, by HEALFIX_MODE or %s", settings.File)
			continue
		}
		report.Summary(w, m.runs, m.settings.HealScore)
		for _, run := range m.runs {
			events = append(events, run.Events...)
		}
		if m.unwritable != nil {
			notef(w, "nothing of this run is kept: %s; HEALFIX_DIR can name a writable copy of the sidecar", plain.Line(m.unwritable.Error()))
		} else if err := m.saveChoices(w); err != nil {
			return nil, fmt.Errorf("saving the chosen locators: %w", err)
		}
	}
	return events, nil
}

// saveChoices waits for the end of the run, because an edit would move the lines under the running tests.
func (m module) saveChoices(w io.Writer) error {
	var ids []string
	for _, run := range m.runs {
		for _, event := range run.Events {
			if event.Save {
				ids = append(ids, event.ID)
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	evidence, _, _, err := plan.Read(m.store.Root)
	if err != nil {
		return err
	}
	program, err := plan.Load(m.store.Root, []string{"./..."}, nil, evidence)
	if err != nil {
		return err
	}
	items := program.Plan(plan.Options{MinScore: m.settings.HealScore, Only: ids})
	changes, err := program.Changes(items)
	if err != nil {
		return err
	}
	if _, err := patch.Apply(m.store, changes); err != nil {
		return err
	}
	for _, item := range items {
		where := plain.Line(fmt.Sprintf("%s:%d", item.File, item.Line))
		if item.Status == plan.Fixable {
			notef(w, `%s: saved %s; "healfix undo" reverts that`, where, plain.Line(item.New))
		} else {
			notef(w, "%s: not saved: %s", where, plain.Line(item.Message))
		}
	}
	return nil
}

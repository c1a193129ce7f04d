package report

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/healfix/healfix/runtime/plain"
)

// A Table is one breakdown of the calls that needed help.
type Table struct {
	// By is what the rows are named after.
	By   string
	Rows []Row
}

// Tables returns the breakdowns that have rows.
func (t Totals) Tables() []Table {
	var tables []Table
	for _, table := range []Table{{"strategy", t.ByStrategy}, {"cause", t.ByCause}, {"test", t.ByTest}} {
		if len(table.Rows) > 0 {
			tables = append(tables, table)
		}
	}
	return tables
}

// Columns names what Row.Figures returns.
func (Table) Columns() []string {
	return []string{"calls", "healed", "recovered", "suggested", "refused", "success", "mean score"}
}

// Figures returns the row's numbers as text.
func (r Row) Figures() []string {
	var figures []string
	for _, count := range []int{r.Calls, r.Healed, r.Recovered, r.Suggested, r.Refused} {
		figures = append(figures, strconv.Itoa(count))
	}
	mean := "-"
	if r.Healed > 0 {
		mean = fmt.Sprintf("%.1f", r.MeanScore)
	}
	return append(figures, fmt.Sprintf("%d%%", r.Success()), mean)
}

// Text is the report for a terminal.
func (r Report) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "healfix: %s\n%s\n", r.Headline(), r.Totals.Verdicts())
	if len(r.Items) > 0 {
		text.WriteString("\n")
	}
	for _, item := range r.Items {
		text.WriteString(item.lines(""))
	}
	// Names come last, where a long or wide one cannot push the figures out of line.
	for _, table := range r.Totals.Tables() {
		columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
		_, _ = fmt.Fprintf(columns, "\n%s\t  by %s\n", strings.Join(table.Columns(), "\t"), table.By)
		for _, row := range table.Rows {
			_, _ = fmt.Fprintf(columns, "%s\t  %s\n", strings.Join(row.Figures(), "\t"), plain.Line(row.Name))
		}
		_ = columns.Flush() // a strings.Builder takes everything
	}
	if next := r.Next(); next != "" {
		fmt.Fprintf(&text, "\nnext: %s\n", next)
	}
	return text.String()
}

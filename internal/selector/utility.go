package selector

import (
	"regexp"
	"strings"
)

const (
	// breakpoint is Bootstrap's infix, as in col-md-6.
	breakpoint = `(-(sm|md|lg|xl|xxl|xs))?`
	amount     = `(\d+(\.\d+)?|\d+/\d+|px|auto|full)`
	size       = `(xs|sm|md|lg|\d?xl)`
	colour     = `(white|black|transparent|(slate|gray|zinc|neutral|stone|red|orange|amber|yellow|lime|green|emerald|teal|cyan|sky|` +
		`blue|indigo|violet|purple|fuchsia|pink|rose)-\d{2,3})(/\d+)?`
)

// utilities matches whole families by their values, since a prefix alone also fits names such as text-editor or order-total.
var utilities = regexp.MustCompile(`^(` + strings.Join([]string{
	// Spacing and size.
	`([mp][trblxyse]?|g[xy]?|gap(-[xy])?|space-[xy])` + breakpoint + `-n?` + amount,
	`((min-|max-)?[wh]|m[wh]|v[wh]|size|basis)-(` + amount + `|` + size + `|screen|fit|min|max|none|prose)`,
	`(inset(-[xy])?|translate-[xy]|z|opacity|scale|rotate|duration|delay|leading)-` + amount,
	`(top|right|bottom|left|start|end)-(0|50|100|1/2|full|auto|px)`,
	// Layout.
	`flex|grid|block|inline|inline-(block|flex|grid)|relative|absolute|fixed|sticky|grow|shrink|(grow|shrink)-0|clearfix|container-fluid`,
	`d` + breakpoint + `-(flex|grid|block|inline|inline-block|inline-flex|table|table-cell)`,
	`flex` + breakpoint + `-(1|auto|none|fill|(row|col|column|wrap)(-reverse)?|nowrap|(grow|shrink)(-[01])?)`,
	`(items|self|justify|justify-(content|items|self)|align-(content|items|self)|place-(content|items|self))` + breakpoint +
		`-(start|end|center|between|around|evenly|stretch|baseline)`,
	`(grid-(cols|rows)|(col|row)-(span|start|end)|row-cols` + breakpoint + `)-` + amount,
	`(col|offset)` + breakpoint + `-(\d|1[0-2]|auto)|col-(sm|md|lg|xl|xxl)|order-(sm|md|lg|xl|xxl)-\d+`,
	`(float|pull)` + breakpoint + `-(left|right|start|end|none)|position-(static|relative|absolute|fixed|sticky)`,
	`overflow(-[xy])?-(auto|hidden|scroll|visible|clip)|align-(top|middle|bottom|baseline)|object-(cover|contain|fill)`,
	// Type.
	`text-(` + size + `|base|nowrap|wrap|truncate|ellipsis|uppercase|lowercase|capitalize|decoration-none)`,
	`text` + breakpoint + `-(left|center|right|start|end|justify)`,
	`(font|fw)-(thin|light|normal|medium|semibold|bold|extrabold|black|sans|serif|mono)|fs-[1-6]|lh-(1|sm|base|lg)`,
	`(leading|tracking)-(none|tight|tighter|snug|normal|relaxed|loose|wide|wider|widest)|whitespace-(normal|nowrap|pre(-\w+)?)`,
	`uppercase|lowercase|capitalize|italic|underline|truncate|antialiased`,
	// Paint.
	`(text|bg|border|ring|fill|stroke|divide|from|via|to)-` + colour,
	`rounded(-[trblse]{1,2})?(-(` + size + `|none|full|circle|pill|[0-5]))?|shadow(-(` + size + `|none|inner))?`,
	`border(-[trblxy]|-top|-bottom|-start|-end)?(-[0-8])?|ring-\d|divide-[xy]|outline-none`,
	`cursor-(pointer|default)|select-none|transition(-(all|colors|opacity|transform))?|ease-(in|out|in-out)`,
	// Tailwind's arbitrary values.
	`[a-z-]+-\[.+\]`,
}, "|") + `)$`)

// variant matches Tailwind's prefixes, such as md: and hover:.
var variant = regexp.MustCompile(`^((max-)?` + size + `|dark|print|first|last|odd|even|disabled|active|(group-|peer-)?(hover|focus(-\w+)?)|[a-z-]*\[.+\]):.`)

// Utility reports whether a class is one of Tailwind's or Bootstrap's that say how an element looks and not what it is.
// Classes that carry meaning or state, such as btn-primary, text-danger and hidden, are not.
func Utility(class string) bool {
	return utilities.MatchString(strings.Trim(class, "!-")) || variant.MatchString(class)
}

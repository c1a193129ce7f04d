package selector

import (
	"regexp"
	"strings"
)

// A scheme is one tool's way of making names. Its pattern marks what varies between builds
// or renders as the group "hash"; the rest of the name is its stem.
type scheme struct {
	pattern *regexp.Regexp
	// confirm, if set, must accept the hash's letters and digits: the pattern alone also fits written names.
	confirm func(hash string) bool
}

func named(pattern string, confirm func(string) bool) scheme {
	return scheme{regexp.MustCompile(pattern), confirm}
}

var schemes = []scheme{
	// UUIDs and timestamps.
	named(`(?i)(?P<hash>[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})`, nil),
	named(`(^|[_-])(?P<hash>\d{10,})($|[_-])`, nil),
	// React's useId in versions 18, 19.0 and 19.1 on, alone or inside a library's id.
	named(`(?P<hash>:[rR][0-9a-zA-Z]+:|«[rR][0-9a-zA-Z]+»|(^|\b)_[rR]_[0-9a-zA-Z]*_)`, nil),
	// Counters: Ember, MUI and JSS, Radix, Vue, jQuery UI, Ext JS, GWT, JSF, YUI, PrimeReact, Element, Ant Design and others.
	named(`^(?P<hash>(ember|jss|mui-|radix-|radix-vue-|v-|ui-id-|ext-gen|ext-comp-|ext-element-|gwt-uid-|yui_|pr_id_|pn_id_|pv_id_|`+
		`el-id-|rc_select_|rc-tabs-|react-select-|react-aria-?|react-tabs-|downshift-|tippy-|jsx-|__BVID__)\d+([_-]\d+)*)($|[_-])`, nil),
	named(`(^|:)(?P<hash>j_idt?\d+)`, nil),
	named(`^(makeStyles|Mui[A-Z]\w*|Private[A-Z]\w*|headlessui|mat|cdk|ngb|reka)-[a-zA-Z-]+(?P<hash>(-\d+)+)$`, nil),
	// Angular's and Vue's scoped styles.
	named(`^(?P<hash>(ng-tns|_ngcontent|_nghost)-[\w-]+|data-v-[0-9a-f]{6,})$`, nil),
	// styled-components.
	named(`(^|-)(?P<hash>sc-[0-9a-z]{5,8}-\d+)$`, nil),
	named(`^(?P<hash>sc-[a-zA-Z]{5,8})$`, func(hash string) bool { return hash != strings.ToLower(hash) && !isCamelWords(hash[3:]) }),
	// emotion, Svelte and Astro.
	named(`^(?P<hash>(css|emotion|svelte|astro|tss|mui)-[0-9a-z]{1,8})($|-)`, func(hash string) bool {
		_, hash, _ = strings.Cut(hash, "-")
		return strings.ContainsAny(hash, "0123456789") && (len(hash) >= 5 || hash[0] <= '9') || len(hash) >= 5 && !isWord(hash)
	}),
	// CSS modules, as Vite, Create React App and Next.js name them.
	named(`^_[a-zA-Z][\w-]*(?P<hash>_[0-9a-z]{5}_\d+)$`, nil),
	named(`^[A-Z][a-zA-Z0-9]*_[a-zA-Z0-9-]+(?P<hash>__[\w+-]{5})$`, nil),
	named(`^[a-z][a-zA-Z0-9-]*_[a-zA-Z0-9-]+(?P<hash>__[\w+-]{5})$`, func(hash string) bool { return !isCamelWords(hash[2:]) }),
	named(`-module_.*[a-zA-Z0-9](?P<hash>(__+|--)[\w+-]{5,8})$`, func(hash string) bool { return !isCamelWords(strings.Trim(hash, "_-")) }),
}

var (
	segment     = regexp.MustCompile(`[a-zA-Z0-9]+`)
	hexHash     = regexp.MustCompile(`^([0-9a-f]{6,}|[0-9A-F]{6,})$`)
	hump        = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+|[0-9]+`)
	capitalised = regexp.MustCompile(`[A-Z][a-z]`)
	// unspeakable finds letters that no word joins.
	unspeakable = regexp.MustCompile(`[^aeiouy]{5}|q[^ul]|[jvx][^aeiouycpt]|[^aeiouynr]x|[^aeiouybdn]j|[bcdfgkmp][qvz]|^[^aeiouys][^aeiouyhlrw]`)
	// shortWords are those that people write in names although they are brief or have no vowel.
	shortWords = set(`btn txt lbl img msg dlg frm tbl chk ddl cmd ctl ctrl cfg src dst pwd std tmp hdr ftr lnk mgr pkg nth
		css html http https xml pdf csv svg png jpg sql sms dns ssl tls ssh ftp cms crm faq json ajax
		id ok ui is on no to my go up by in of`)
)

// Generated reports whether a tool made up an id or class, so that it may differ after the next build or render.
func Generated(idOrClass string) bool {
	_, _, found := findHash(idOrClass)
	return found
}

// Stem returns a generated name without its hash, which may leave nothing. Any other name comes back as it is.
func Stem(hashedClass string) string {
	stem := hashedClass
	for start, end, found := findHash(stem); found; start, end, found = findHash(stem) {
		before, after := strings.TrimRight(stem[:start], "_-:"), stem[end:]
		stem = strings.Trim(before+after, "_-:")
	}
	return stem
}

func findHash(name string) (start, end int, found bool) {
	// Most names are lower-case words, and a page has thousands.
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz-") == "" && !strings.HasPrefix(name, "css-") && !strings.HasPrefix(name, "svelte-") {
		return 0, 0, false
	}
	for _, s := range schemes {
		if match := s.pattern.FindStringSubmatchIndex(name); match != nil {
			group := 2 * s.pattern.SubexpIndex("hash")
			if start, end = match[group], match[group+1]; s.confirm == nil || s.confirm(name[start:end]) {
				return start, end, true
			}
		}
	}
	for _, span := range segment.FindAllStringIndex(name, -1) {
		if isRandom(name[span[0]:span[1]]) {
			return span[0], span[1], true
		}
	}
	return 0, 0, false
}

// isRandom reports whether a run of letters and digits looks like a hash: it keeps changing
// between digits, capitals and small letters, and few of its letters spell words.
func isRandom(run string) bool {
	const shortestHash = 5
	if len(run) < shortestHash {
		return false
	}
	humps := splitHumps(run)
	var letters, spelt, numbers int
	for _, h := range humps {
		if isDigit(h[0]) {
			numbers++
			continue
		}
		letters += len(h)
		if isWord(h) {
			spelt += len(h)
		}
	}
	if hexHash.MatchString(run) && numbers > 0 && (len(humps) >= 4 || len(humps) == 3 && letters >= 2 && spelt < 4 || len(run) >= 12 && letters > 0) {
		return true
	}
	// Two letters among digits are a size, a cell or a date, such as r1c12.
	return len(humps) >= 3 && letters >= 3 && (2*spelt < letters || numbers >= 3 && spelt <= 3)
}

// splitHumps splits getXMLHttp2 into get, XML, Http and 2.
func splitHumps(name string) []string {
	return hump.FindAllString(capitalised.ReplaceAllString(name, " $0"), -1)
}

func isWord(letters string) bool {
	letters = strings.ToLower(letters)
	return shortWords[letters] || len(letters) >= 3 && strings.ContainsAny(letters, "aeiouy") && !unspeakable.MatchString(letters)
}

// isCamelWords reports whether a name is words alone, perhaps with a number at its end.
func isCamelWords(name string) bool {
	for _, h := range splitHumps(strings.TrimRight(name, "0123456789")) {
		if isDigit(h[0]) || !isWord(h) {
			return false
		}
	}
	return true
}

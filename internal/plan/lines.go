package plan

import (
	"go/ast"
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/sidecar"
)

// A frame is where a recorded line is today. Without a file, it is either gone or not loaded.
type frame struct {
	file *file
	gone bool
	// lines holds the line, or for one that was edited, the places where its neighbours say it should be.
	lines  []int
	edited bool
	// nearby holds the lines that may be its fixed form, unless it is surely untouched.
	nearby []int
}

func (f *frame) calls() (calls []node) {
	for _, line := range f.lines {
		calls = append(calls, f.file.callsOn(line)...)
	}
	return calls
}

// widened returns the frame with its nearby lines.
func (f *frame) widened() *frame {
	lines := slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.lines, f.nearby))))
	return &frame{file: f.file, gone: f.gone, edited: f.edited, lines: lines}
}

// A region is the lines of a declaration, or of a whole file.
type region struct {
	file        *file
	first, last int
}

// nearbyLines bounds the search for a fix that has been applied. A miss only turns "done" into "stale".
const nearbyLines = 25

// frames finds the lines of one run again. They all stem from one version of the source, so they place each other.
func (s *source) frames(run *sidecar.TestRun) map[locator.Site]*frame {
	found := map[locator.Site]*frame{}
	regions := map[region][]locator.Site{}
	eachStackOf(run, func(stack locator.Stack) {
		for _, site := range stack {
			if found[site] == nil {
				r, gone := s.regionOf(site)
				found[site] = &frame{file: r.file, gone: gone}
				if r.file != nil {
					regions[r] = append(regions[r], site)
				}
			}
		}
	})
	for r, sites := range regions {
		sums := map[int]string{}
		for _, site := range sites {
			sums[site.Line] = site.Sum
		}
		aligned := r.align(sums)
		for _, site := range sites {
			found[site] = aligned[site.Line]
		}
	}
	return found
}

// regionOf returns the function that held a site, which may have moved to another file of its package.
func (s *source) regionOf(site locator.Site) (r region, gone bool) {
	home := s.named(site.File)
	if home == nil {
		if _, err := os.Stat(absolute(s.root, site.File)); err == nil {
			return region{}, false
		}
	}
	// "example.com/app.(*Cart).Open.func1" has the words Cart, Open and func1, after its package.
	words := strings.FieldsFunc(site.Func[strings.LastIndex(site.Func, "/")+1:], func(r rune) bool { return strings.ContainsRune(".()*[]-", r) })
	if len(words) < 2 || words[1] == "init" || words[1] == "glob" {
		if home == nil {
			return region{}, true
		}
		return region{home, 1, home.lines.LineCount()}, false
	}
	if home != nil {
		if r, ok := home.function(words[1:]); ok {
			return r, false
		}
	}
	for _, f := range s.siblings(site.File) {
		if r, ok := f.function(words[1:]); ok {
			return r, false
		}
	}
	return region{}, true
}

// function prefers the last word, because an inlined function's closures are named after its caller too.
func (f *file) function(words []string) (region, bool) {
	for i, word := range slices.Backward(words) {
		for _, n := range f.declared(word) {
			declaration := n.Node().(*ast.FuncDecl)
			if declaration.Recv.NumFields() == 0 || (i > 0 && receiverName(declaration) == words[i-1]) {
				return region{f, f.line(declaration.Pos()), f.line(declaration.End())}, true
			}
		}
	}
	return region{}, false
}

func receiverName(method *ast.FuncDecl) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(method.Recv.List[0].Type), "*"), "[")
	return name
}

func (r region) holds(line int, sum string) bool {
	return r.first <= line && line <= r.last && (sum == "" || r.file.sum(line) == sum)
}

// align places recorded lines, given by number and sum.
func (r region) align(sums map[int]string) map[int]*frame {
	a := alignment{region: r, sums: sums, recorded: slices.Sorted(maps.Keys(sums)), now: map[int]int{}, taken: map[int]bool{}}
	if slices.ContainsFunc(a.recorded, func(line int) bool { return !r.holds(line, sums[line]) }) {
		a.byText()
		a.byNeighbours()
	} else {
		for _, line := range a.recorded {
			a.place(line, line)
		}
	}
	frames := map[int]*frame{}
	for i, line := range a.recorded {
		frames[line] = a.frame(i)
	}
	return frames
}

type alignment struct {
	region
	sums     map[int]string
	recorded []int
	// now maps recorded lines to today's, which taken lists.
	now   map[int]int
	taken map[int]bool
	// alike holds today's lines by sum.
	alike map[string][]int
}

func (a *alignment) place(recorded, line int) { a.now[recorded], a.taken[line] = line, true }

// byText pairs equal lines in order, where there are as many of them as were recorded.
func (a *alignment) byText() {
	a.alike = map[string][]int{}
	for line := a.first; line <= a.last; line++ {
		a.alike[a.file.sum(line)] = append(a.alike[a.file.sum(line)], line)
	}
	twins := map[string][]int{}
	for _, line := range a.recorded {
		twins[a.sums[line]] = append(twins[a.sums[line]], line)
	}
	for sum, recorded := range twins {
		if len(recorded) == len(a.alike[sum]) {
			for i, line := range recorded {
				a.place(line, a.alike[sum][i])
			}
		}
	}
}

// byNeighbours places each other line at its old distance from a placed one.
func (a *alignment) byNeighbours() {
	if len(a.now) == 0 {
		a.byShift()
	}
	for i, line := range a.recorded {
		for _, expected := range a.expected(i) {
			if a.now[line] == 0 && !a.taken[expected] && a.holds(expected, a.sums[line]) {
				a.place(line, expected)
			}
		}
	}
}

// byShift places lines that all have twins, by the one shift that explains the most of them.
func (a *alignment) byShift() {
	votes := map[int]int{}
	for _, line := range a.recorded {
		for _, twin := range a.alike[a.sums[line]] {
			votes[twin-line]++
		}
	}
	var best []int
	for shift, count := range votes {
		if len(best) == 0 || count > votes[best[0]] {
			best = []int{shift}
		} else if count == votes[best[0]] {
			best = append(best, shift)
		}
	}
	for _, line := range a.recorded {
		if len(best) == 1 && a.holds(line+best[0], a.sums[line]) {
			a.place(line, line+best[0])
		}
	}
}

// expected returns where the nearest placed lines before and after it put a recorded line.
func (a *alignment) expected(index int) (lines []int) {
	for _, step := range []int{-1, 1} {
		for i := index + step; i >= 0 && i < len(a.recorded); i += step {
			if neighbour := a.recorded[i]; a.now[neighbour] != 0 {
				lines = append(lines, a.recorded[index]+a.now[neighbour]-neighbour)
				break
			}
		}
	}
	if lines == nil {
		return []int{a.recorded[index]}
	}
	return slices.Compact(lines)
}

func (a *alignment) frame(index int) *frame {
	f := &frame{file: a.file}
	expected := a.expected(index)
	free := func(line int) bool { return a.holds(line, "") && !a.taken[line] }
	centre := a.now[a.recorded[index]]
	if centre != 0 {
		f.lines = []int{centre}
		if centre == a.recorded[index] || slices.Contains(expected, centre) {
			return f
		}
	} else {
		f.edited, centre = true, min(max(expected[0], a.first), a.last)
		f.lines = slices.DeleteFunc(expected, func(line int) bool { return !free(line) })
	}
	for _, middle := range append(a.expected(index), centre) {
		for line := middle - nearbyLines; line <= middle+nearbyLines; line++ {
			if free(line) && !slices.Contains(f.nearby, line) {
				f.nearby = append(f.nearby, line)
			}
		}
	}
	return f
}

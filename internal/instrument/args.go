package instrument

import (
	"path/filepath"
	"slices"
	"strings"
)

// valueFlags are the flags of go test that take the next argument as their value.
var valueFlags = strings.Fields(`C p asmflags buildmode compiler gccgoflags gcflags installsuffix ldflags mod modfile
	overlay pgo pkgdir tags toolexec debug-actiongraph debug-runtime-trace debug-trace covermode coverpkg coverprofile
	o exec vet bench benchtime blockprofile blockprofilerate count cpu cpuprofile fuzz fuzztime fuzzminimizetime list
	memprofile memprofilerate mutexprofile mutexprofilefraction outputdir parallel run shuffle skip timeout trace`)

// switchFlags are the flags of go test that stand alone.
var switchFlags = strings.Fields(`a n v x c json race msan asan cover work buildvcs linkshared modcacherw trimpath
	artifacts benchmem failfast fullpath short`)

// An argument is a flag with its value, a package pattern, or a word for the test binary.
type argument struct {
	words       []string
	flag, value string
	pattern     bool
}

// A CommandLine is the arguments of go test, understood as the go command understands them.
type CommandLine []argument

// Parse splits the arguments of go test. The switches named in own are recognised beside the go command's.
func Parse(args []string, own ...string) CommandLine {
	var line CommandLine
	// The package list ends at the first flag after it, or at a flag that only the test binary knows.
	inPatterns, patternsOver, awaitsValue := false, false, false
	for len(args) > 0 {
		word := args[0]
		name, value, hasValue := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(word, "-"), "-"), "=")
		name = strings.TrimPrefix(name, "test.")
		isFlag := len(word) > 1 && word[0] == '-'
		if word == "--" || isFlag && name == "args" || !isFlag && patternsOver && !awaitsValue {
			return append(line, argument{words: args})
		}
		next := argument{words: args[:1]}
		awaitsValue = false
		switch {
		case !isFlag:
			next.pattern = !patternsOver
		case slices.Contains(valueFlags, name) && hasValue:
			next.flag, next.value = name, value
		case slices.Contains(valueFlags, name) && len(args) > 1:
			next = argument{words: args[:2], flag: name, value: args[1]}
		case slices.Contains(switchFlags, name) || slices.Contains(own, name):
			next.flag, next.value = name, "true"
			if hasValue {
				next.value = value
			}
		default:
			patternsOver, awaitsValue = true, !hasValue
		}
		if next.flag != "" && inPatterns && !slices.Contains(own, name) {
			patternsOver = true
		}
		inPatterns = inPatterns || next.pattern
		line, args = append(line, next), args[len(next.words):]
	}
	return line
}

// Value returns the last value of a flag; a bare switch has the value "true".
func (l CommandLine) Value(flag string) (value string, set bool) {
	for _, a := range slices.Backward(l) {
		if a.flag == flag {
			return a.value, true
		}
	}
	return "", false
}

// Without returns the command line less the named flags.
func (l CommandLine) Without(flags ...string) CommandLine {
	return slices.DeleteFunc(slices.Clone(l), func(a argument) bool { return slices.Contains(flags, a.flag) })
}

// Words returns the arguments as they were given.
func (l CommandLine) Words() []string {
	return l.wordsOf(func(argument) bool { return true })
}

func (l CommandLine) patterns() []string {
	return l.wordsOf(func(a argument) bool { return a.pattern })
}

// Only returns the named flags as they were given.
func (l CommandLine) Only(flags ...string) []string {
	return l.wordsOf(func(a argument) bool { return slices.Contains(flags, a.flag) })
}

func (l CommandLine) wordsOf(keep func(argument) bool) []string {
	var words []string
	for _, a := range l {
		if keep(a) {
			words = append(words, a.words...)
		}
	}
	return words
}

// withFile adds a file to a package that is given as a list of files, in the form of the first of them.
func (l CommandLine) withFile(name string) CommandLine {
	first := slices.IndexFunc(l, func(a argument) bool { return a.pattern })
	dir, _ := filepath.Split(l[first].words[0])
	return slices.Insert(slices.Clone(l), first, argument{words: []string{dir + name}, pattern: true})
}

// with returns the command line with one flag set anew. It goes first, where the go command always sees it.
func (l CommandLine) with(flag, value string) CommandLine {
	return slices.Insert(l.Without(flag), 0, argument{words: []string{"-" + flag + "=" + value}, flag: flag, value: value})
}

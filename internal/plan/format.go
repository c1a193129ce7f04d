package plan

import (
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"
)

// verbs matches a verb of package fmt, or "%%", with its flags and its argument's index.
var verbs = regexp.MustCompile(`%([-+# 0-9.*]*)(?:\[(\d+)\])?([a-zA-Z%])`)

// sprintf follows a call of fmt.Sprintf into its format and its operands.
func (t *tracer) sprintf(call node, args []node, in *activation) *term {
	var terms []*term
	for _, format := range spellings(t.trace(args[0], in, nil)) {
		if format == nil {
			terms = append(terms, computed(call))
			continue
		}
		var parts []*term
		next := 1
		for _, piece := range format {
			parts = append(parts, t.formatted(piece, call, args, &next, in)...)
		}
		terms = append(terms, concatenation(parts...))
	}
	return oneOf(terms...)
}

// sprint follows fmt.Sprint, which puts a space between two operands that are no strings.
func (t *tracer) sprint(args []node, in *activation) *term {
	var parts []*term
	for i, arg := range args {
		if i > 0 && !isString(t.typeOf(arg)) && !isString(t.typeOf(args[i-1])) {
			continue // one hole stands for both
		}
		parts = append(parts, t.operand(arg, 'v', in))
	}
	return concatenation(parts...)
}

// join follows strings.Join of a list that is written in the call.
func (t *tracer) join(list, separator node, in *activation) *term {
	var parts []*term
	for i, element := range children(list, edge.CompositeLit_Elts) {
		if i > 0 {
			parts = append(parts, t.trace(separator, in, nil))
		}
		parts = append(parts, t.trace(element, in, nil))
	}
	return concatenation(parts...)
}

// mostSpellings bounds the formats that one call may be given.
const mostSpellings = 256

// spellings lists the strings of a term as runs of fixed text; a nil run stands for those that are computed.
func spellings(t *term) (all [][]segment) {
	switch {
	case t == nil:
	case t.kind == fixedText && !t.format:
		all = [][]segment{{t.segment}}
	case t.kind == choice:
		for _, part := range t.parts {
			all = append(all, spellings(part)...)
		}
	case t.kind == sequence && len(t.parts) == 2:
		for _, head := range spellings(t.parts[0]) {
			for _, tail := range spellings(t.parts[1]) {
				if head == nil || tail == nil {
					all = append(all, nil)
				} else {
					all = append(all, append(head[:len(head):len(head)], tail...))
				}
			}
		}
	default:
		all = [][]segment{nil}
	}
	if len(all) > mostSpellings {
		return [][]segment{nil}
	}
	return all
}

// formatted splits one piece of a format at its verbs. Empty stretches stay, as a fix may put text there.
func (t *tracer) formatted(piece segment, call node, args []node, next *int, in *activation) (parts []*term) {
	format, done := piece.text, 0
	textUpTo := func(end int) {
		piece.text, piece.from, piece.to, piece.format = strings.ReplaceAll(format[done:end], "%%", "%"), done, end, true
		parts = append(parts, &term{segment: piece})
	}
	for _, at := range verbs.FindAllStringSubmatchIndex(format, -1) {
		flags, verb := format[at[2]:at[3]], format[at[6]]
		if verb == '%' {
			continue
		}
		textUpTo(at[0])
		done = at[1]
		*next += strings.Count(flags, "*")
		if at[4] >= 0 {
			*next, _ = strconv.Atoi(format[at[4]:at[5]]) // out of range either way if it overflows
		}
		operand := computed(call)
		if 0 < *next && *next < len(args) && flags == "" {
			operand = t.operand(args[*next], verb, in)
		}
		parts = append(parts, operand)
		*next++
	}
	textUpTo(len(format))
	return parts
}

func (t *tracer) operand(arg node, verb byte, in *activation) *term {
	// A type with methods may print itself in its own way.
	if typ := t.typeOf(arg); !isString(typ) || types.NewMethodSet(typ).Len() > 0 {
		return computed(arg)
	}
	switch verb {
	case 's', 'v':
		return t.trace(arg, in, nil)
	case 'q':
		return concatenation(fixed(`"`), quoted(t.trace(arg, in, nil)), fixed(`"`))
	}
	return computed(arg)
}

// quoted returns a term as %q prints it, without the quotes.
func quoted(t *term) *term {
	if t == nil {
		return nil
	}
	copied := &term{kind: t.kind, guessed: t.guessed, segment: t.segment}
	inner := strconv.Quote(t.text)
	copied.text, copied.quoted = inner[1:len(inner)-1], true
	for _, part := range t.parts {
		copied.parts = append(copied.parts, quoted(part))
	}
	return copied
}

package plan

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/dave/dst"
	"github.com/dave/dst/decorator"

	"github.com/healfix/healfix/internal/locator"
	"github.com/healfix/healfix/internal/pwtypes"
)

// A printer writes links as Go calls for one place in a file.
type printer struct {
	*source
	file *file
	at   token.Pos
	// spare holds how the old calls gave each value, and kept those of them that the new calls use.
	spare map[string][]*written
	kept  map[*written]bool
	// library is set once the calls name playwright-go.
	library *library
}

// valueKey is the same for values that one expression can give.
func valueKey(link locator.Link, name string, value locator.Value) string {
	if value.Kind == locator.KindNumber || value.Kind == locator.KindFlag {
		return name + ": " + value.String()
	}
	if link.Method == "GetByRole" && name == "" {
		return "role " + value.String()
	}
	return value.String()
}

// print returns the calls as they follow the receiver's dot, and the type of their result.
func (p *printer) print(receiver node, links locator.Chain) (text string, result types.Type, err error) {
	calls, result, err := p.calls(dst.NewIdent("_"), p.typeOf(receiver), links)
	if err != nil {
		return "", nil, err
	}
	// dst prints whole files, so the calls get one of their own.
	var out strings.Builder
	declaration := &dst.GenDecl{Tok: token.VAR, Specs: []dst.Spec{&dst.ValueSpec{Names: []*dst.Ident{dst.NewIdent("_")}, Values: []dst.Expr{calls}}}}
	if err := decorator.Fprint(&out, &dst.File{Name: dst.NewIdent("p"), Decls: []dst.Decl{declaration}}); err != nil {
		return "", nil, err
	}
	_, text, _ = strings.Cut(strings.TrimSpace(out.String()), "= _.")
	return text, result, nil
}

func (p *printer) calls(on dst.Expr, typ types.Type, links locator.Chain) (dst.Expr, types.Type, error) {
	for _, link := range links {
		found, _, _ := types.LookupFieldOrMethod(typ, true, p.file.pkg, link.Method)
		function, _ := found.(*types.Func)
		if function == nil || !pwtypes.Declares(function) || !makesLocator(function.Signature()) {
			return nil, nil, fmt.Errorf("%s has no %s of playwright-go's", types.TypeString(typ, (*types.Package).Name), link.Method)
		}
		args, err := p.arguments(function, link)
		if err != nil {
			return nil, nil, err
		}
		on = &dst.CallExpr{Fun: &dst.SelectorExpr{X: on, Sel: dst.NewIdent(link.Method)}, Args: args}
		typ = function.Signature().Results().At(0).Type()
	}
	return on, typ, nil
}

func (p *printer) arguments(function *types.Func, link locator.Link) (args []dst.Expr, err error) {
	parameters := slices.Collect(function.Signature().Params().Variables())
	if link.Arg != nil && len(parameters) > 0 {
		arg, err := p.value(function.Pkg(), link, "", *link.Arg, parameters[0].Type())
		if err != nil {
			return nil, err
		}
		args, parameters = append(args, arg), parameters[1:]
	}
	if len(link.Options) == 0 {
		return args, nil
	}
	var options types.Type
	if len(parameters) == 1 && function.Signature().Variadic() {
		options = parameters[0].Type().(*types.Slice).Elem()
	}
	if options == nil || pwtypes.Name(options) == "" {
		return nil, fmt.Errorf("%s takes no options", link.Method)
	}
	literal := &dst.CompositeLit{}
	if literal.Type, err = p.qualified(function.Pkg(), pwtypes.Name(options)); err != nil {
		return nil, err
	}
	// Exact qualifies the text, and reads best after it.
	names := slices.Sorted(maps.Keys(link.Options))
	if at := slices.Index(names, "Exact"); at >= 0 {
		names = append(slices.Delete(names, at, at+1), "Exact")
	}
	for _, name := range names {
		field, _, _ := types.LookupFieldOrMethod(options, false, nil, name)
		if field == nil {
			return nil, fmt.Errorf("this playwright-go's %s has no option %s", link.Method, name)
		}
		value, err := p.value(function.Pkg(), link, name, link.Options[name], field.Type())
		if err != nil {
			return nil, err
		}
		literal.Elts = append(literal.Elts, &dst.KeyValueExpr{Key: dst.NewIdent(name), Value: value})
	}
	return append(args, literal), nil
}

func (p *printer) value(playwright *types.Package, link locator.Link, name string, value locator.Value, typ types.Type) (dst.Expr, error) {
	for _, w := range p.spare[valueKey(link, name, value)] {
		if text := p.file.text(w.expression.Node()); !p.kept[w] && types.AssignableTo(p.typeOf(w.expression), typ) {
			p.kept[w] = true
			return &dst.BasicLit{Kind: token.STRING, Value: text}, nil // printed as it stands
		}
	}
	_, pointer := typ.(*types.Pointer)
	plain := &dst.BasicLit{Kind: token.STRING, Value: value.String()}
	switch {
	case locator.Masks.MatchString(value.Text):
		return nil, errMasked
	case value.Kind == locator.KindChain || value.Kind == locator.KindPattern:
		return nil, errors.New("the fix needs a nested locator or a regexp that the call does not have")
	case pwtypes.Name(typ) == "AriaRole" && roleConstant(playwright, value.Text) != "":
		role, err := p.qualified(playwright, roleConstant(playwright, value.Text))
		return &dst.StarExpr{X: role}, err
	case pointer:
		wrap, err := p.qualified(playwright, map[locator.Kind]string{locator.KindFlag: "Bool", locator.KindNumber: "Int", locator.KindText: "String"}[value.Kind])
		return &dst.CallExpr{Fun: wrap, Args: []dst.Expr{plain}}, err
	}
	return plain, nil
}

func (p *printer) qualified(playwright *types.Package, name string) (_ dst.Expr, err error) {
	if p.library == nil {
		if p.library, err = p.file.libraryAt(playwright, p.at); err != nil {
			return nil, err
		}
	}
	if p.library.name == "." {
		return dst.NewIdent(name), nil
	}
	return &dst.SelectorExpr{X: dst.NewIdent(p.library.name), Sel: dst.NewIdent(name)}, nil
}

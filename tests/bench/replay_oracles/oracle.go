// The oracle for Go, on the standard library's go/ast.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
)

type open struct {
	node       ast.Node
	kind, name string
	start      int
}

func read(path string) any {
	set := token.NewFileSet()
	file, err := parser.ParseFile(set, path, nil, 0)
	if err != nil {
		return nil
	}
	tokens, marks, sites := []string{}, [][]any{}, [][]any{}
	site := func(kind string, at token.Pos, text string) {
		sites = append(sites, []any{kind, set.Position(at).Line, set.Position(at).Column - 1, text})
	}
	var stack []open
	ast.Inspect(file, func(node ast.Node) bool {
		if node == nil {
			top := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if _, skipped := top.node.(*ast.ParenExpr); !skipped {
				tokens = append(tokens, ")")
			}
			if top.kind != "" {
				first, last := set.Position(top.node.Pos()).Line, set.Position(top.node.End()).Line
				marks = append(marks, []any{top.kind, top.name, first, last, top.start, len(tokens)})
			}
			return true
		}
		this, label := open{node: node, start: len(tokens)}, fmt.Sprintf("%T", node)
		switch n := node.(type) {
		case *ast.FuncDecl:
			this.kind, this.name = "function", n.Name.Name
			if n.Recv != nil {
				this.name = strings.TrimPrefix(types.ExprString(n.Recv.List[0].Type), "*") + "." + this.name
			}
		case *ast.TypeSpec:
			if len(stack) == 2 {
				this.kind, this.name = "definition", n.Name.Name
			}
		case *ast.ValueSpec:
			if len(stack) == 2 && n.Names[0].Name != "_" {
				this.kind, this.name = "definition", n.Names[0].Name
			}
			label += implied(stack[len(stack)-1].node.(*ast.GenDecl), n)
		case *ast.Ident:
			label = role(n) + n.Name
		case *ast.BasicLit:
			label = constant.MakeFromLiteral(n.Value, n.Kind, 0).ExactString()
			if kind, ok := map[token.Token]string{token.INT: "number", token.STRING: "string"}[n.Kind]; ok {
				site(kind, n.Pos(), n.Value)
			}
		case *ast.CallExpr:
			label += fmt.Sprint(n.Ellipsis.IsValid())
			if called, ok := n.Fun.(*ast.SelectorExpr); ok {
				site("call", called.Sel.Pos(), called.Sel.Name)
			} else if called, ok := n.Fun.(*ast.Ident); ok {
				site("call", called.Pos(), called.Name)
			}
		case *ast.BinaryExpr:
			label += n.Op.String()
			site("operator", n.OpPos, n.Op.String())
		case *ast.UnaryExpr:
			label += n.Op.String()
		case *ast.AssignStmt:
			label += n.Tok.String()
		case *ast.IncDecStmt:
			label += n.Tok.String()
		case *ast.BranchStmt:
			label += n.Tok.String()
		case *ast.RangeStmt:
			label += n.Tok.String()
		case *ast.ChanType:
			label += fmt.Sprint(n.Dir)
		case *ast.SliceExpr:
			label += fmt.Sprint(n.Low == nil)
		}
		switch node.(type) {
		case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt:
			switch stack[len(stack)-1].node.(type) {
			case *ast.BlockStmt, *ast.CaseClause:
				if stack[1].kind == "function" {
					this.kind, this.name = "statement", stack[1].name
				}
			}
		}
		if _, skipped := node.(*ast.ParenExpr); !skipped {
			tokens = append(tokens, label)
		}
		stack = append(stack, this)
		return true
	})
	return map[string]any{"tokens": tokens, "marks": marks, "sites": sites}
}

func role(name *ast.Ident) string {
	if name.Obj == nil || name.Obj.Pos() != name.Pos() || name.Obj.Kind == ast.Fun || name.Obj.Kind == ast.Typ {
		return "id:"
	}
	if _, isParameter := name.Obj.Decl.(*ast.Field); isParameter {
		return "arg:"
	}
	return "let:"
}

// A constant can take its expression and its iota from the lines above it.
func implied(group *ast.GenDecl, spec *ast.ValueSpec) string {
	index := slices.Index(group.Specs, ast.Spec(spec))
	for at := index; at >= 0 && group.Tok == token.CONST; at-- {
		if values := group.Specs[at].(*ast.ValueSpec).Values; len(values) > 0 {
			if written := types.ExprString(values[0]); strings.Contains(written, "iota") {
				return fmt.Sprint("const", written, index)
			}
			break
		}
	}
	return group.Tok.String()
}

func main() {
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		json.NewEncoder(os.Stdout).Encode(read(paths.Text()))
	}
}

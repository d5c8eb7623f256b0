package expr

import (
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// namesListed is the most names that a hint offers.
const namesListed = 40

func fieldNode(op Op, f plan.Field) *Node {
	n := &Node{Op: op, Name: f.Name, Type: f.Type, Role: f.Role, Codes: f.Codes}
	if f.Type.Numeric() {
		n.Unit = unit.Of(f.Unit)
	}
	return n
}

func (c *checker) field(s *syntax) *Node {
	f, ok := c.scope.Input.Field(s.name)
	if !ok {
		return c.fail(unknownField(s.name, c.scope.Input, c.otherReading(s.name)))
	}
	s.name = f.Name
	if _, isKey := findName(f.Name, c.scope.Keys); !isKey && c.ungrouped() {
		return c.needsAggregate(s, f.Type.Numeric())
	}
	return fieldNode(OpField, f)
}

func (c *checker) ungrouped() bool { return c.scope.Grouped && c.aggregate == "" }

func (c *checker) needsAggregate(s *syntax, numeric bool) *Node {
	example := "min"
	if numeric {
		example = "sum"
	}
	return c.fail(plan.Errorf(plan.CodeBadExpression, "%s has a value for every row, but here one value must stand for many rows", s).
		WithHint("Put it inside an aggregate, such as %s(%s).", example, s))
}

// otherReading suggests what a name that is not a field may have meant.
func (c *checker) otherReading(name string) string {
	if measure, ok := findName(name, measures); ok && c.scope.Input.Kind != plan.Table {
		return "For the shape's " + measure + ", write $" + measure + ". "
	}
	if parameter, ok := findName(name, sortedKeys(c.scope.Parameters)); ok {
		return "For the parameter, write :" + parameter + ". "
	}
	for _, input := range sortedKeys(c.scope.Others) {
		if f, ok := c.scope.Others[input].Field(name); ok {
			return "For the field of " + input + ", write " + Ident(input) + "." + Ident(f.Name) + ". "
		}
	}
	return ""
}

func unknownField(name string, typ plan.Type, reading string) plan.Diagnostic {
	d := plan.Errorf(plan.CodeUnknownField, "there is no field %q", excerpt(name))
	if len(typ.Fields) == 0 {
		return d.WithHint("%sThe input has no fields.", reading)
	}
	names := make([]string, len(typ.Fields))
	for i, f := range typ.Fields {
		names[i] = f.Name
	}
	return d.WithHint("%s%sThe fields are %s.", reading, words.Suggest(excerpt(name), names), words.Some(names, namesListed))
}

// other resolves a dotted name: a field that has a dot in its name, or one of another input.
func (c *checker) other(s *syntax) *Node {
	whole := s.input + "." + s.name
	inputs := sortedKeys(c.scope.Others)
	input, isInput := findName(s.input, inputs)
	if _, isField := c.scope.Input.Field(whole); isField || len(inputs) == 0 {
		s.op, s.name = OpField, whole
		return c.field(s)
	}
	if !isInput {
		return c.fail(plan.Errorf(plan.CodeUnknownField, "%s reads %q, which is not an input here", s, s.input).
			WithHint("%sThe names that may come before a dot are %s.", words.Suggest(excerpt(s.input), inputs), words.Some(inputs, namesListed)))
	}
	s.input = input
	f, ok := c.scope.Others[input].Field(s.name)
	if !ok && strings.EqualFold(s.name, "count") {
		return &Node{Op: OpRows, Input: input, Type: plan.Integer, Role: plan.Count}
	}
	if !ok {
		d := unknownField(s.name, c.scope.Others[input], "")
		d.Message += " in " + input
		return c.fail(d)
	}
	s.name = f.Name
	n := fieldNode(OpOther, f)
	n.Input = input
	return n
}

var measures = []string{"area", "length", "perimeter", "x", "y"}

func (c *checker) measure(s *syntax) *Node {
	name, ok := findName(s.name, measures)
	if !ok {
		return c.fail(plan.Errorf(plan.CodeBadExpression, "there is no measure %s", s).
			WithHint("The measures are $area, $length, $perimeter, $x and $y."))
	}
	s.name = name
	if d, ok := unmeasurable(name, c.scope.Input); ok {
		return c.fail(d)
	}
	if c.ungrouped() {
		return c.needsAggregate(s, true)
	}
	n := &Node{Op: OpMeasure, Name: name, Type: plan.Number}
	if name == "x" || name == "y" {
		return n
	}
	n.Role, n.measured, n.Unit = plan.Count, true, unit.Metre
	wanted := unit.Of(c.scope.LengthUnit)
	if wanted.IsNone() {
		wanted = unit.Metre
	} else if !wanted.Compatible(unit.Metre) {
		n.Unit = wanted
	}
	if name == "area" {
		n.Unit, wanted = n.Unit.Pow(2), wanted.Pow(2)
	}
	return c.convert(n, wanted)
}

// unmeasurable refuses a measure that would be missing or zero for every row.
func unmeasurable(name string, typ plan.Type) (plan.Diagnostic, bool) {
	refuse := func(has, hint string) (plan.Diagnostic, bool) {
		return plan.Errorf(plan.CodeGeometryType, "$%s cannot be measured, because the input %s", name, has).WithHint("%s", hint), true
	}
	switch g := typ.Geometry; {
	case typ.Kind != plan.Features && typ.Kind != plan.Raster:
		return refuse("has no shapes", "Measure in an earlier step, or make shapes with the points operation.")
	case name == "x" || name == "y":
	case typ.Kind == plan.Raster && name != "area":
		return refuse("is a raster", "Use $area, or polygonize it first.")
	case g == plan.Point:
		return refuse("is points", "Count them, or buffer them into areas first.")
	case g == plan.Line && name != "length":
		return refuse("is lines", "Use $length, or buffer them into areas first.")
	case g == plan.Polygon && name == "length":
		return refuse("is areas", "Use $perimeter for the length of their outlines.")
	}
	return plan.Diagnostic{}, false
}

// parameter replaces s by the parameter's value.
func (c *checker) parameter(s *syntax) *Node {
	names := sortedKeys(c.scope.Parameters)
	name, ok := findName(s.name, names)
	if !ok {
		hint := "Declare it under parameters at the top of the plan."
		if len(names) > 0 {
			hint = words.Suggest(excerpt(s.name), names) + "The parameters are " + words.Some(names, namesListed) + "."
		}
		return c.fail(plan.Errorf(plan.CodeBadParam, "there is no parameter %s", s).WithHint("%s", hint))
	}
	filled, ok := parameterSyntax(c.scope.Parameters[name])
	if !ok {
		return c.fail(plan.Errorf(plan.CodeBadParam, "the parameter %s is not a single value", s).
			WithHint("Give it a number, a quantity or text; a list may only follow IN."))
	}
	*s = *filled
	return literal(s.value, s.unit)
}

func parameterSyntax(value any) (*syntax, bool) {
	s := &syntax{op: OpLiteral, value: value, parameter: true}
	switch v := value.(type) {
	case nil, bool, int64, string:
	case float64:
		return s, !math.IsNaN(v) && !math.IsInf(v, 0)
	case int:
		s.value = int64(v)
	case time.Time:
		s.value = v.Format(time.RFC3339Nano)
	default:
		return nil, false
	}
	return s, true
}

// spread replaces each parameter that holds a list by the list's items.
func (c *checker) spread(members []*syntax) []*syntax {
	var out []*syntax
	for _, s := range members {
		if s.op != opParameter {
			out = append(out, s)
			continue
		}
		name, _ := findName(s.name, sortedKeys(c.scope.Parameters))
		list, _ := c.scope.Parameters[name].([]any)
		if len(list) == 0 || len(out) > maxNodes {
			out = append(out, s)
			continue
		}
		for _, item := range list {
			filled, ok := parameterSyntax(item)
			if !ok {
				filled = s
			}
			out = append(out, filled)
		}
	}
	return out
}

// findName finds a name without regard to case; an exact match wins.
func findName(name string, names []string) (string, bool) {
	if slices.Contains(names, name) {
		return name, true
	}
	for _, candidate := range names {
		if strings.EqualFold(candidate, name) {
			return candidate, true
		}
	}
	return "", false
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

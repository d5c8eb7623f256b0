package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/table"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// maxNamed is the number of rows that a sentence lists by name.
const maxNamed = 5

// An Answer is a finished run, to be put into a sentence. The sentence is made
// from the steps that ran, never from the question, so it cannot claim more than was computed.
type Answer struct {
	Steps  []op.Bound
	Output string
	// Titles gives the layers' names as their files spell them.
	Titles map[string]string
	// Noun is what the planner took the rows to be; it may be empty.
	Noun string
	// Polar says that the question was whether there is any row.
	Polar   bool
	Table   *table.Table
	Outcome *plan.Outcome
}

// Sentence states the answer. For nothing found, it gives the evidence too.
func (a *Answer) Sentence() string {
	text := a.statement()
	if a.Polar {
		text = map[bool]string{true: "Yes. ", false: "No. "}[a.Table.Len > 0] + text
	}
	for _, d := range a.Outcome.Diagnostics {
		brief := !a.Polar || len(d.Message) <= maxConditions
		if d.Code == plan.CodeEmpty && brief && (a.Table.Len == 0 || a.Table.Len == 1 && a.isNothing()) {
			return sentence(text + ": " + d.Message)
		}
	}
	return sentence(text)
}

func (a *Answer) isNothing() bool {
	return !slices.ContainsFunc(a.Table.Columns, func(c *table.Column) bool {
		return !c.IsNull(0) && (!c.Type.Numeric() || c.Float(0) != 0)
	})
}

func (a *Answer) statement() string {
	b, _ := a.step(a.Output)
	if text := cmp.Or(a.pattern(b), a.learning(b), a.bestOfEach(b)); text != "" {
		return text
	}
	_, bySensor := a.alertBehind(b)
	switch {
	case bySensor && a.Table.Len > 0 && a.Table.Len <= maxNamed:
		return a.subjectOf(a.Output, "").counted(a.Table.Len) + ": " + a.named(a.Table.Columns[0], nil)
	case b.Op != nil && b.Op.Name == "aggregate" && len(b.Fields("by")) == 0 && a.Table.Len == 1:
		return a.totals(b)
	case b.Op != nil && b.Op.Name == "sort" && b.Has("limit") && a.Table.Len > 0:
		return a.ranking(b)
	case isTrips(b) && a.Table.Len == 1:
		return a.oneTrip(b)
	case a.Table.Len == 1 && a.Table.Geom == nil && b.Out.Kind == plan.Table && len(a.Table.Columns) <= 3:
		return words.Capital(a.cellsOf(a.Table.Columns))
	}
	s := a.subjectOf(a.Output, a.Noun)
	if c := a.measured(a.Output); c != nil && a.Table.Len > 0 {
		return a.spread(s, c)
	}
	text := s.counted(a.Table.Len)
	if label := a.label(); label != nil && label.NullCount() < a.Table.Len && a.Table.Len <= maxNamed {
		if names := a.named(label, nil); !strings.Contains(text, "'"+names+"'") {
			text += ": " + names
		}
	}
	return text
}

// totals words the one row of an aggregate over a whole input.
func (a *Answer) totals(b op.Bound) string {
	s, formulas := a.subjectOf(b.Inputs[0], a.Noun), b.Formulas("values")
	if len(formulas) == 1 && a.Table.Column(formulas[0].Name) != nil {
		c := a.Table.Column(formulas[0].Name)
		if formulas[0].Expr.String() == "count()" {
			return s.counted(int(c.Float(0)))
		}
		if measure := measureWords(formulas[0].Expr.String(), a.count(b.Inputs[0])); measure != "" {
			return s.about(a.count(b.Inputs[0]), "the "+measure+" is "+a.cell(c, 0))
		}
	}
	return s.about(a.count(b.Inputs[0]), a.cellsOf(a.Table.Columns))
}

// measureWords names an aggregate of one field or measure: "total area". It is empty for other expressions.
func measureWords(expression string, rows int) string {
	if inner, ok := strings.CutPrefix(expression, "convert("); ok && strings.HasSuffix(inner, "')") && strings.Count(inner, ",") == 1 {
		expression, _, _ = strings.Cut(inner, ",")
	}
	function, argument, _ := strings.Cut(strings.TrimSuffix(expression, ")"), "(")
	adjective := map[string]string{
		"sum": "total", "avg": "average", "min": "lowest", "max": "highest", "median": "median",
		"stddev": "standard deviation of", "count_distinct": "number of different values of",
	}[function]
	if adjective == "" || strings.ContainsAny(argument, "()+-*/,'") {
		return ""
	}
	name := fieldWords(strings.Trim(argument, `$"`))
	if name == "percent" {
		name = "percentage"
	}
	// One row has no highest or average, only its value.
	if rows == 1 && slices.Contains([]string{"min", "max", "avg", "median"}, function) {
		return name
	}
	return adjective + " " + name
}

// ranking words the first rows of a sort.
func (a *Answer) ranking(b op.Bound) string {
	s, by := a.subjectOf(b.Inputs[0], a.Noun), b.Fields("by")
	end := "lowest"
	if b.Flag("descending") {
		end = "highest"
	}
	label, key := a.label(), a.Table.Column(by[0])
	among := "Of " + s.these(a.count(b.Inputs[0])) + ", "
	switch measure := end + " " + fieldWords(by[0]); {
	case key == nil || label == key:
		return fmt.Sprintf("%sthese are the first %s by %s", among, words.Count(a.Table.Len), fieldWords(by[0]))
	case label != nil && a.Table.Len == 1:
		return fmt.Sprintf("%s%s has the %s: %s", among, a.name(label, 0), measure, a.cell(key, 0))
	case a.Table.Len == 1:
		return fmt.Sprintf("%sthe %s is %s", among, measure, a.cell(key, 0))
	case label != nil && a.Table.Len <= maxNamed:
		return fmt.Sprintf("%sthe %d with the %s are %s", among, a.Table.Len, measure, a.named(label, key))
	default:
		return fmt.Sprintf("%sthe %s with the %s run from %s to %s", among, words.Count(a.Table.Len), measure,
			a.placedCell(key, 0), a.placedCell(key, a.Table.Len-1))
	}
}

// measured returns the column of numbers that a step was run to make, if it is not a selection.
func (a *Answer) measured(name string) *table.Column {
	b, ok := a.step(name)
	if !ok {
		return nil
	}
	var made []string
	for _, f := range append(slices.Clone(b.Formulas("values")), b.Formulas("fields")...) {
		made = append(made, f.Name)
	}
	switch b.Op.Name {
	case "sort":
		made = b.Fields("by")[:1]
		if c := a.Table.Column(made[0]); c == nil || !c.Type.Numeric() {
			return a.measured(b.Inputs[0])
		}
	case "nearest", "route", "od_matrix":
		made = []string{tripField(b)}
	case "predict", "interpolate":
		if made = []string{"prediction"}; len(b.In) > 0 && b.In[0].Kind == plan.Model && b.In[0].Model.Classifies {
			made = []string{"probability"}
		}
	case "trend":
		made = []string{"slope"}
	case "tracks":
		made = []string{"distance"}
	}
	for _, field := range slices.Backward(made) {
		if c := a.Table.Column(field); c != nil && c.Type.Numeric() {
			return c
		}
	}
	return nil
}

// spread words the range of a measure over the result's rows.
func (a *Answer) spread(s subject, c *table.Column) string {
	low, high := -1, -1
	for i := range a.Table.Len {
		if c.IsNull(i) {
			continue
		}
		if low < 0 || c.Float(i) < c.Float(low) {
			low = i
		}
		if high < 0 || c.Float(i) > c.Float(high) {
			high = i
		}
	}
	measure, things := fieldWords(c.Name), s.these(a.Table.Len)
	switch label := a.label(); {
	case low < 0:
		return s.counted(a.Table.Len) + "; none has a value for " + measure
	case a.Table.Len == 1 && label != nil:
		return fmt.Sprintf("For %s, %s is %s", a.name(label, 0), measure, a.cell(c, 0))
	case a.Table.Len == 1:
		return s.about(1, "the "+measure+" is "+a.cell(c, 0))
	case a.cell(c, low) == a.cell(c, high) && c.NullCount() == 0:
		return fmt.Sprintf("For each of %s, %s is %s", things, measure, a.cell(c, low))
	case a.cell(c, low) == a.cell(c, high):
		return fmt.Sprintf("Across %s, the only value of %s is %s", things, measure, a.cell(c, low))
	}
	return fmt.Sprintf("Across %s, %s ranges from %s to %s", things, measure, a.placedCell(c, low), a.placedCell(c, high))
}

// label returns the column that best names the result's rows, or nil.
func (a *Answer) label() *table.Column {
	for b, ok := a.step(a.Output); ok && len(b.Inputs) > 0; b, ok = a.step(b.Inputs[0]) {
		if by := b.Fields("by"); len(by) == 1 && b.Op.Name != "sort" {
			return a.Table.Column(by[0])
		} else if len(by) > 1 && b.Op.Name != "sort" {
			return nil
		}
	}
	// A field copied from a second input names that input's feature, not this row.
	for _, named := range []func(string) bool{
		func(name string) bool { return name == "name" },
		func(name string) bool { return strings.HasSuffix(name, "name") || strings.HasPrefix(name, "name_") },
	} {
		for _, c := range a.Table.Columns {
			if c.Type == plan.Text && named(strings.ToLower(c.Name)) && a.ownField(a.Output, c.Name) {
				return c
			}
		}
	}
	return nil
}

// ownField reports whether a field of a step comes down its chain of first inputs.
func (a *Answer) ownField(step, field string) bool {
	b, ok := a.step(step)
	if !ok || len(b.Inputs) == 0 {
		return true
	}
	i := slices.IndexFunc(b.Carried, func(c op.Carry) bool { return c.To == field })
	return i < 0 || b.Carried[i].Input == rowsFrom(b) && a.ownField(b.Inputs[rowsFrom(b)], b.Carried[i].From)
}

func (a *Answer) name(label *table.Column, row int) string {
	text := label.Text(row)
	if label.IsNull(row) || strings.TrimSpace(text) == "" {
		return "one with no " + fieldWords(label.Name)
	}
	if meaning, ok := resultField(a.Outcome, label.Name).Codes[text]; ok {
		text = meaning
	} else if label.Type.Numeric() && !strings.EqualFold(label.Name, "year") {
		text = fieldWords(label.Name) + " " + text
	}
	return Cut(text, 60)
}

// named lists the rows by name, each with its value in the column of, if that is not nil.
func (a *Answer) named(label, of *table.Column) string {
	names := make([]string, a.Table.Len)
	for i := range names {
		if names[i] = a.name(label, i); of != nil {
			names[i] += " (" + a.cell(of, i) + ")"
		}
	}
	return words.List(names, "and")
}

func (a *Answer) placedCell(c *table.Column, row int) string {
	if label := a.label(); label != nil && !label.IsNull(row) {
		return a.cell(c, row) + " (" + a.name(label, row) + ")"
	}
	return a.cell(c, row)
}

func (a *Answer) cellsOf(columns []*table.Column) string {
	var parts []string
	for _, c := range columns {
		parts = append(parts, fieldWords(c.Name)+" is "+a.cell(c, 0))
	}
	return words.Some(parts, maxNamed)
}

func (a *Answer) cell(c *table.Column, row int) string {
	switch {
	case c.IsNull(row):
		return "undefined"
	case !c.Type.Numeric():
		return Cut(c.Text(row), 60)
	}
	v, unit := c.Float(row), a.Outcome.Units[c.Name]
	if unit == "" && strings.Contains(strings.ToLower(c.Name), "year") && v == math.Trunc(v) {
		return c.Text(row)
	}
	return quantity(v, unit)
}

func (a *Answer) step(name string) (op.Bound, bool) {
	i := slices.IndexFunc(a.Steps, func(b op.Bound) bool { return b.Name == name })
	if i < 0 {
		return op.Bound{}, false
	}
	return a.Steps[i], true
}

func (a *Answer) count(name string) int {
	n, _ := countOf(a.Outcome.Method, name)
	return n
}

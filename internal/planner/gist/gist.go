// Package gist restates a freely worded question in the plain words that the built-in grammar reads.
//
// Its input is a chart: every run of the question's words with each thing that it could be, such as a layer, a value,
// a bound or a cue like "how many". The pieces are put together by what they are rather than by the order they come in.
// Each must find its place, or there is no restatement. The package plans nothing: the grammar reads what it writes.
package gist

import (
	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

// A Layer is what is known of a vector layer or a table.
type Layer struct {
	Name     string
	Geometry plan.Geometry
	Fields   []*Field
	// Keys holds, for a table, the field that it shares with each layer of features.
	Keys map[*Layer]*Field
	// Logs are, for features, the tables of dated readings whose key names them.
	Logs []*Layer
	// Mover is the field that says whose each timed point is, or nil.
	Mover *Field
	// Says reports whether the layer's name or description says a word of all its rows.
	Says func(word string) bool
}

// A Field is a column of a layer or, with no Layer, a surface of cells.
type Field struct {
	Layer *Layer
	// Word is, for a stored surface, the last word of its layer's name.
	Name, Word string
	Unit       unit.Unit
	Kind       FieldKind
	// Names is set where a value picks out one thing, Adds where values may be totalled, and Money where they are sums of it.
	Names, Adds, Money bool
	// Qualifies is set where values say something of a thing, and are no nouns for it: its owner, its condition.
	Qualifies bool
	// Says reports whether the field's name or description has a word.
	Says func(word string) bool
}

// A FieldKind says what a field holds.
type FieldKind uint8

// The kinds of field. A Year is one of an attribute, as of building.
const (
	Category FieldKind = iota
	Number
	Date
	Year
)

// The roles of the pieces that the data or a number gives. Every other role is a cue: see cues.txt.
const (
	// LayerRole names Layer, and FieldRole names Field.
	LayerRole = "layer"
	FieldRole = "field"
	// ValueRole is a value of Field, with its label in Text.
	ValueRole = "value"
	// TestRole is a whole condition on Layer that the grammar reads, in Text.
	TestRole = "test"
	// BoundRole compares with Low, or with Low and High, in Unit.
	BoundRole = "bound"
	// TimeRole is a stretch of time, in Text.
	TimeRole = "time"
	UnitRole = "unit"
	// SaidRole is the word in Text, which is idle if a layer or field that is used says it.
	SaidRole = "said"
)

// The Text of a field that a verb or an adjective stands for: "inspected", "tallest".
const (
	AsVerb      = "verb"
	AsAdjective = "adjective"
)

// A Piece is one meaning of some words.
type Piece struct {
	Role, Text string
	// Word is the first word of a cue.
	Word string
	// Loose is set where only a part of a name or a description was said.
	Plural, Loose bool
	Layer         *Layer
	// Field is also set for a test of one field.
	Field *Field
	// Op is "<", "<=", ">", ">=", "between", "outside", "within", or empty for a bare number.
	Op        string
	Low, High float64
	Unit      unit.Unit
	Money     bool
}

// An Edge says that the words From:To may be some pieces, or none. The likelier it is, the less it costs.
type Edge struct {
	From, To, Cost int
	Pieces         []Piece
}

func (l *Layer) isTable() bool { return l.Geometry == "" }

func (l *Layer) fieldsWhere(keep func(*Field) bool) (found []*Field) {
	for _, f := range l.Fields {
		if keep(f) {
			found = append(found, f)
		}
	}
	return found
}

func (l *Layer) dates() []*Field { return l.fieldsWhere(func(f *Field) bool { return f.Kind == Date }) }

func (f *Field) picksOne() bool { return f != nil && f.Names }

func (f *Field) isSurface() bool { return f.Layer == nil }

func (f *Field) isNumeric() bool { return f.Kind == Number || f.Kind == Year }

// takes reports whether the field can be compared with a bound.
func (f *Field) takes(b Piece) bool {
	switch {
	case !f.isNumeric():
		return false
	case b.Money:
		return f.Money
	}
	return b.Unit.IsNone() || alike(b.Unit, f.Unit)
}

var (
	metre   = unit.Of("m")
	hectare = unit.Of("ha")
	minute  = unit.Of("min")
	pace    = unit.Of("km/h")
)

func alike(a, b unit.Unit) bool {
	if a.IsNone() || b.IsNone() {
		return false
	}
	_, err := unit.Between(a, b)
	return err == nil
}

// only gives the one item of a list, or the zero value.
func only[T any](items []T) (item T) {
	if len(items) == 1 {
		return items[0]
	}
	return item
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

package sedona

import (
	"context"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/backend/note"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/plan"
)

// A step is a bound step being translated.
type step struct {
	op.Bound
	*work
	ctx context.Context
	in  []*relation
	out *relation

	guards     []guard
	statements []string
	items      []string
	checks     []check
	// builds is set where the step makes shapes, which must then be validated.
	builds bool
	notes  []plan.Diagnostic
	// err is the first reason why the step cannot run. The translation goes on, to no use.
	err error
}

// A guard is a query that gives a row if the data is such that SQL would get what wrong.
type guard struct{ query, what string }

// A check is figures that are taken with a step, and what follows from them.
type check struct {
	figures []string
	from    string
	judge   func(figures string)
}

func (w *work) translate(ctx context.Context, b op.Bound, in []*relation) *step {
	s := &step{Bound: b, work: w, ctx: ctx, in: in, out: &relation{name: w.newName("step", b.Name), system: b.Out.CRS, repeated: note.Repeated{}}}
	query := translations[b.Op.Name](s)
	s.statements = append(s.statements, w.store(s.out.name, query, s.out.shapes)...)
	return s
}

func (s *step) refuse(what string) {
	if s.err == nil {
		s.err = unsupported(what)
	}
}

// refuseIfAny stops the step if "FROM ..." gives a row.
func (s *step) refuseIfAny(from, what string) {
	if g := (guard{"SELECT 'found' " + from + " LIMIT 1", what}); !slices.Contains(s.guards, g) {
		s.guards = append(s.guards, g)
	}
}

func (s *step) note(notes ...plan.Diagnostic) {
	for _, d := range notes {
		if d = d.At(s.Name); !slices.Contains(s.notes, d) {
			s.notes = append(s.notes, d)
		}
	}
}

// ifAny makes a note of the rows that "FROM ..." gives, if there are any.
func (s *step) ifAny(from string, word func(n int) plan.Diagnostic) {
	s.counts(from, func(n []int) {
		if n[0] > 0 {
			s.note(word(n[0]))
		}
	}, "count(*)")
}

func (s *step) noteShapeless(inputs ...int) {
	for _, i := range inputs {
		s.ifAny("FROM "+s.in[i].name+" WHERE _shape IS NULL", func(n int) plan.Diagnostic { return note.Shapeless(s.Bound, i, n) })
	}
}

// shaped selects the rows of an input that have a shape.
func (s *step) shaped(input int) string {
	return "(SELECT * FROM " + s.in[input].name + " WHERE _shape IS NOT NULL)"
}

// helper stores rows for the step's own use.
func (s *step) helper(purpose, query string, shapes bool) string {
	name := s.newName(purpose, s.Name)
	s.statements = append(s.statements, s.store(name, query, shapes)...)
	return name
}

// define gives the output a field, if its type has one of that name.
func (s *step) define(name, sql string) {
	f, ok := s.Out.Field(name)
	if !ok || f.Name != name {
		return
	}
	if f.Type == plan.Time {
		s.refuse("keep the time zones of " + name)
	}
	if !strings.HasSuffix(sql, "."+column(name)) {
		sql = as(sql, f.Type) + " AS " + column(name)
	}
	s.out.fields, s.items = append(s.out.fields, f), append(s.items, sql)
}

// carry defines the fields that the output copies from an input, which the query calls alias.
func (s *step) carry(input int, alias string) {
	for _, c := range s.Carried {
		if _, ok := s.in[input].field(c.From); ok && c.Input == input {
			s.define(c.To, alias+"."+column(c.From))
			s.out.repeated[c.To] = s.in[input].repeated[c.From]
		}
	}
}

// query selects the defined fields. An empty origin makes each row its own, and an empty shape leaves shapes out.
func (s *step) query(row, origin, shape, from string) string {
	if origin == "" {
		origin = "xxhash64(" + of("step "+s.Name) + ", " + row + ")"
	}
	items := slices.Concat([]string{row + " AS _row", origin + " AS _origin"}, s.items)
	if s.out.shapes = shape != "" && s.Out.Kind != plan.Table && (!s.Bare || s.builds || s.Op.Places); s.out.shapes {
		items = append(items, shape+" AS _shape")
	}
	slices.SortStableFunc(s.out.fields, func(a, b plan.Field) int {
		place := func(f plan.Field) int {
			return slices.IndexFunc(s.Out.Fields, func(g plan.Field) bool { return g.Name == f.Name })
		}
		return place(a) - place(b)
	})
	return "SELECT " + list(items...) + "\n" + from
}

// numbered gives a query's rows a new _row, in the order of that which they have. The numbers rise, with gaps, so that no one worker need see all rows.
func numbered(query string) string {
	return "SELECT monotonically_increasing_id() AS _row, * EXCEPT (_row) FROM (\n" + query + "\nORDER BY _row)"
}

// ownShape is the shape of the first input under the alias a, if it has one.
func (s *step) ownShape() string {
	if s.in[0].shapes {
		return "a._shape"
	}
	return ""
}

// keep gives rows of the first input, which the rest of the query calls a.
func (s *step) keep(rest string) string {
	s.carry(0, "a")
	return s.query("a._row", "a._origin", s.ownShape(), "FROM "+s.in[0].name+" a"+rest)
}

// pairs gives the rows of a table p, in an order. Its columns _a and _b are rows of the first two inputs, or null, which are joined in as a and b.
func (s *step) pairs(p, order, shape string) string {
	s.carry(0, "a")
	s.carry(1, "b")
	s.markRepeats(p, "_a", "_b")
	return numbered(s.query("struct("+order+")", "a._origin", shape, "FROM "+p+" p LEFT JOIN "+s.in[0].name+" a ON a._row = p._a LEFT JOIN "+s.in[1].name+" b ON b._row = p._b"))
}

// markRepeats notes which fields now stand on several rows, so that a later sum can warn of it. There is a key for each input.
func (s *step) markRepeats(pairs string, keys ...string) {
	var surplus []string
	for _, key := range keys {
		surplus = append(surplus, "count("+key+") - count(DISTINCT "+key+")")
	}
	s.counts("FROM "+pairs, func(n []int) {
		for _, c := range s.Carried {
			if n[c.Input] > 0 {
				s.out.repeated[c.To] = s.Name
			}
		}
	}, surplus...)
}

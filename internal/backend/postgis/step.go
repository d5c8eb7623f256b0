package postgis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/geoplan/geoplan/internal/backend"
	"github.com/geoplan/geoplan/internal/backend/embedded"
	"github.com/geoplan/geoplan/internal/backend/note"
	"github.com/geoplan/geoplan/internal/backend/origin"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/table"
	"github.com/geoplan/geoplan/plan"
)

// errHandOver says that a step is for the embedded engine.
var errHandOver = errors.New("the step is handed over")

// A relation is what a Ref of this back end stands for: a table, a view, or a part of one statement.
type relation struct {
	name   string // unquoted
	typ    plan.Type
	fields []plan.Field // those that it has
	shapes bool
	count  int
	// view is set for a table of the user's, and indexed if that has a spatial index.
	view, indexed bool
	// base, if set, has the same shapes under the same _row, among others, and an index on them.
	base *relation
	// merged is set for a plain selection that the planner merges into what follows it in one statement.
	merged   bool
	repeated note.Repeated
	// cells is the embedded engine's Ref for a raster, which has no table.
	cells backend.Ref
}

func (r *relation) String() string { return quote(r.name) }

func (r *relation) field(name string) (plan.Field, bool) {
	i := slices.IndexFunc(r.fields, func(f plan.Field) bool { return f.Name == name })
	if i < 0 {
		return plan.Field{}, false
	}
	return r.fields[i], true
}

// work is what running and compiling share.
type work struct {
	backend.Options
	values
	local   backend.Session
	names   map[string]int
	origins origin.Numbers
}

func newWork(ctx context.Context, options backend.Options) *work {
	local, _ := embedded.New().Open(ctx, options) // it cannot fail
	return &work{Options: options, local: local, names: map[string]int{}}
}

// newName gives a table a name of its own. The prefix keeps it from hiding a type of that name.
func (w *work) newName(prefix, name string) string {
	name = prefix + "_" + safeName(name)
	if w.names[name]++; w.names[name] > 1 {
		return name + " " + strconv.Itoa(w.names[name])
	}
	return name
}

// A step is a bound step being translated.
type step struct {
	op.Bound
	*work
	ctx context.Context
	in  []*relation
	out *relation
	// most is the size gate's bound.
	most int

	// uploads and setup come before the query. In setup, {create} begins a table.
	uploads []upload
	setup   []string
	items   []string
	checks  []check
	// unfit has queries that are asked first, and late those asked after the setup. A row from any means that SQL would give a wrong answer.
	unfit, late []string
	// builds is set where the step makes shapes, which must then be validated.
	builds bool
	// handOver is set where the step is known to be unfit, and retry where a failure of its SQL may only mean that it is.
	handOver, retry bool
	// advise has the embedded engine look at the inputs too, for its notes.
	advise bool
	notes  []plan.Diagnostic
	err    error
}

type upload struct {
	to   *relation
	rows *table.Table
}

// A check is figures that are taken with a step, and what follows from them.
type check struct {
	figures []string
	judge   func(figures []string)
}

func (w *work) newStep(ctx context.Context, b op.Bound, in []*relation) *step {
	s := &step{Bound: b, work: w, ctx: ctx, in: in, most: op.MostRows}
	s.out = &relation{name: w.newName("step", b.Name), typ: b.Out, repeated: note.Repeated{}}
	return s
}

// translate gives the step's query, unless it is to be handed over.
func (s *step) translate() (query string, err error) {
	cells := slices.IndexFunc(s.in, func(r *relation) bool { return r.cells != nil })
	switch translation := translations[s.Op.Name]; {
	case translation == nil, cells >= 0 && !s.ReadsRaster():
		s.handOver = true
	default:
		query = translation(s)
	}
	if s.handOver {
		return "", errHandOver
	}
	return query, s.err
}

func (s *step) note(notes ...plan.Diagnostic) {
	for _, d := range notes {
		if d = d.At(s.Name); !slices.Contains(s.notes, d) {
			s.notes = append(s.notes, d)
		}
	}
}

// counts has judge told of the results of queries that each give a whole number.
func (s *step) counts(judge func(n []int), queries ...string) {
	s.checks = append(s.checks, check{queries, func(figures []string) {
		n := make([]int, len(figures))
		for i, figure := range figures {
			n[i], _ = strconv.Atoi(figure) // null is none
		}
		judge(n)
	}})
}

// ifAny makes a note of the rows that "FROM ..." gives, if there are any.
func (s *step) ifAny(from string, word func(n int) plan.Diagnostic) {
	s.counts(func(n []int) {
		if n[0] > 0 {
			s.note(word(n[0]))
		}
	}, "SELECT count(*) "+from)
}

// handOverIfAny leaves the step to the embedded engine if "FROM ..." gives a row.
func (s *step) handOverIfAny(from string) {
	if !slices.Contains(s.unfit, "SELECT "+from) {
		s.unfit = append(s.unfit, "SELECT "+from)
	}
}

func (s *step) noteShapeless(inputs ...int) {
	for _, i := range inputs {
		s.ifAny("FROM "+s.in[i].String()+" WHERE _shape IS NULL", func(n int) plan.Diagnostic { return note.Shapeless(s.Bound, i, n) })
	}
}

// helper makes a table for the step's own use, with an index if one is given.
func (s *step) helper(purpose, query, index string) string {
	name := quote(s.newName(purpose, s.Name))
	s.setup = append(s.setup, "{create} "+name+" AS\n"+query)
	if index != "" {
		s.setup = append(s.setup, "CREATE INDEX ON "+name+" "+index)
	}
	s.setup = append(s.setup, "ANALYZE "+name)
	return name
}

const spatialIndex = "USING gist (_shape)"

// indexed gives an input with an index on its shapes.
func (s *step) indexed(input int) string {
	switch r := s.in[input]; {
	case r.indexed:
	case r.view:
		return s.helper("copy", "SELECT * FROM "+r.String(), spatialIndex)
	default:
		s.setup = append(s.setup, "CREATE INDEX IF NOT EXISTS "+quote("index_"+r.name)+" ON "+r.String()+" "+spatialIndex)
	}
	return s.in[input].String()
}

// define gives the output a field, if its type has one of that name. A time's zone is UTC unless one is given.
func (s *step) define(name, sql string, zone ...string) {
	i := slices.IndexFunc(s.Out.Fields, func(f plan.Field) bool { return f.Name == name })
	if i < 0 {
		return
	}
	f := s.Out.Fields[i]
	if !strings.HasSuffix(sql, "."+column(name)) {
		sql = "(" + sql + ")::" + sqlTypes[f.Type] + " AS " + column(name)
	}
	s.out.fields, s.items = append(s.out.fields, f), append(s.items, sql)
	if f.Type == plan.Time {
		s.items = append(s.items, "("+cmp.Or(append(zone, "0")...)+")::int4 AS "+zoneColumn(name))
	}
}

// carry defines the fields that the output copies from an input, which the query calls alias.
func (s *step) carry(input int, alias string) {
	for _, c := range s.Carried {
		if f, ok := s.in[input].field(c.From); ok && c.Input == input {
			s.define(c.To, alias+"."+column(c.From), zoneOf(alias, f))
			s.out.repeated[c.To] = s.in[input].repeated[c.From]
		}
	}
}

func zoneOf(alias string, f plan.Field) string {
	if f.Type != plan.Time {
		return "0"
	}
	return alias + "." + zoneColumn(f.Name)
}

// query selects the defined fields. An empty origin makes each row its own, and an empty shape leaves shapes out.
func (s *step) query(row, origin, shape, from string) string {
	if origin == "" {
		origin = s.ownOrigin(row)
	}
	items := slices.Concat([]string{"(" + row + ")::int8 AS _row", origin + " AS _origin"}, s.items)
	wanted := s.Out.Kind != plan.Table && (!s.Bare || s.builds || s.Stepwise || s.Op.Places)
	if s.out.shapes = wanted && shape != ""; s.out.shapes {
		items = append(items, shape+" AS _shape")
	}
	return "SELECT " + list(items...) + "\n" + from
}

func (s *step) ownOrigin(row string) string {
	return fmt.Sprintf("%d # (%s)", s.origins.Start(table.MadeBy(s.Name).Layer), row)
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
	s.out.base = s.in[0].base
	return s.query("a._row", "a._origin", s.ownShape(), "FROM "+s.in[0].String()+" a"+rest)
}

// pairs gives the rows of a table p, in the order of its columns first and second.
// They are rows of the first two inputs, or null, and are joined in as a and b.
func (s *step) pairs(p, order, shape string) string {
	s.carry(0, "a")
	s.carry(1, "b")
	s.markRepeats(p, 0, "first")
	s.markRepeats(p, 1, "second")
	return s.query("row_number() OVER (ORDER BY "+order+")", "a._origin", shape,
		fill("FROM {p} p LEFT JOIN {a} a ON a._row = p.first LEFT JOIN {b} b ON b._row = p.second", "p", p, "a", s.in[0].String(), "b", s.in[1].String()))
}

// limited makes a helper of pairs, and stops making them once they pass the size gate.
func (s *step) limited(query string) string {
	if s.most < op.MostRows {
		query += "\nLIMIT " + strconv.Itoa(s.most+1)
	}
	return s.helper("pairs", query, "")
}

// markRepeats notes which fields now stand on several rows, so that a later sum can warn of it.
func (s *step) markRepeats(pairs string, input int, key string) {
	s.counts(func(n []int) {
		for _, c := range s.Carried {
			if c.Input == input && n[0] > 0 {
				s.out.repeated[c.To] = s.Name
			}
		}
	}, "SELECT count("+key+") - count(DISTINCT "+key+") FROM "+pairs)
}

// made evaluates a shape once, as made._shape, which is null if the shape is empty.
func made(shape string) string {
	return "\nLEFT JOIN LATERAL (SELECT " + shape + " AS _shape OFFSET 0) made ON NOT ST_IsEmpty(made._shape)"
}

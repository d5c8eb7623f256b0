package sedona

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/backend/note"
	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/plan"
)

// aggregate translates a call. A share, if given, scales each row's part in a sum of amounts.
func (c scope) aggregate(n *expr.Node, share string) string {
	args := append(c.each(n.Args), "1")
	x, value := args[0], ""
	if (n.Name == "sum" || n.Name == "avg") && n.Args[0].Type == plan.Bool {
		x = "int(" + x + ")"
	}
	switch n.Name {
	case "count", "min", "max", "avg", "median":
		value = n.Name + "(" + x + ")"
	case "count_distinct":
		value = "count(DISTINCT " + x + ")"
	case "sum":
		if share != "" && !n.ReadsSize() {
			x += " * " + share
		}
		value = "CASE WHEN count(*) = 0 THEN 0 ELSE sum(" + x + ") END"
	case "stddev":
		value = "stddev_samp(" + x + ")"
	case "corr":
		value = fill("try_divide(regr_sxy({xy}), sqrt(regr_sxx({xy}) * regr_syy({xy})))", "xy", list(x, args[1]))
	default:
		value = "percentile(" + x + ", " + args[1] + " / 100D)"
	}
	return as(value, n.Type)
}

// defineValues defines the fields of the parameter values. It returns the items that a
// query of the groups, which the outer one calls g, must select for them.
func (s *step) defineValues(inner scope, share string, finish func(n *expr.Node, value string) string) (items []string) {
	outer := scope{step: s, alias: "g", call: func(n *expr.Node) string {
		name := fmt.Sprintf("_%s_%d", n.Name, len(items)+1)
		items = append(items, inner.aggregate(n, share)+" AS "+name)
		return finish(n, "g."+name)
	}}
	for _, f := range s.Formulas("values") {
		s.define(f.Name, outer.sql(f.Expr.Root()))
	}
	return items
}

// grouped defines the groups' keys and values, and gives "FROM (...) g" with a row for each group of the first input. Extra items are selected too.
func (s *step) grouped(extra ...string) string {
	var keys []string
	for _, name := range s.Fields("by") {
		keys = append(keys, "a."+column(name))
	}
	s.carry(0, "g")
	clear(s.out.repeated)
	items := slices.Concat([]string{"coalesce(min(a._row), 1L) AS _row"}, keys, extra, s.defineValues(s.rows(), "", func(_ *expr.Node, value string) string { return value }))
	s.cautionValues(s.rows(), s.in[0].name+" a", 0, keys)
	rest := ""
	if len(keys) > 0 {
		rest = " GROUP BY " + list(keys...)
	} else if s.Op.Name != "aggregate" {
		rest = " HAVING count(*) > 0" // there would be no shape to show for it
	}
	return "FROM (SELECT " + list(items...) + "\n  FROM " + s.in[0].name + " a" + rest + ") g"
}

func anyNull(values []string) string {
	return "(" + strings.Join(append(slices.Clone(values), "1"), " IS NULL OR ") + " IS NULL)"
}

func columnsOf(alias string, fields []string) (columns []string) {
	for _, name := range fields {
		columns = append(columns, alias+"."+column(name))
	}
	return columns
}

// cautionValues notes the nulls that a step's aggregates leave out of rows, and what
// its sums may count twice. The rows are those of an input, and are summed by keys.
func (s *step) cautionValues(c scope, rows string, input int, keys []string) {
	var calls []expr.Aggregate
	expressions, _ := s.Expressions()
	for _, e := range expressions {
		nodes := e.Calls()
		for i, call := range e.Aggregates() {
			if calls = append(calls, call); call.Func == "count" {
				continue
			}
			lacking := anyNull(c.each(nodes[i].Args))
			if strings.Contains(call.Text, "CASE") { // a null that it gives on purpose, from values that are all there, is none
				lacking += " AND " + anyNull(columnsOf(c.alias, e.Part(nodes[i]).Fields()))
			}
			s.ifAny("FROM "+rows+" WHERE "+lacking, func(n int) plan.Diagnostic { return note.Skipped(call, n) })
			if join := s.in[input].repeated.By(call.Fields); call.Func == "sum" && len(call.Measures) == 0 && join != "" {
				s.ifAny("FROM (SELECT 1 FROM "+rows+" GROUP BY "+list(columnsOf(c.alias, call.Fields)...)+" HAVING count(*) > 1)", func(int) plan.Diagnostic { return note.Repeats(call, join) })
			}
		}
	}
	if sum := note.SumOfSizes(calls); sum != nil && s.in[input].shapes {
		s.cautionOverlaps(*sum, input, keys)
	}
}

// cautionOverlaps looks at a sample of the shapes, for others in the same sum that repeat or overlap them.
func (s *step) cautionOverlaps(sum expr.Aggregate, input int, keys []string) {
	const sample = 2000
	together, scale := "a._row <> b._row", 1.0
	for _, key := range keys {
		together += " AND NOT (" + key + " IS DISTINCT FROM b" + key[1:] + " OR a._row < 0)" // written so that Spark does not join on the key
	}
	s.counts("FROM "+s.in[input].name, func(n []int) { scale = max(1, float64(n[0])/sample) }, "count(*)")
	from := fmt.Sprintf("FROM (SELECT /*+ BROADCAST(a) */ a._row, b._row < a._row AS later, a._shape AS x, b._shape AS y, ST_OrderingEquals(a._shape, b._shape) AS same\n"+
		"  FROM (SELECT * FROM %s ORDER BY xxhash64(_row) LIMIT %d) a JOIN %[1]s b ON ST_Intersects(a._shape, b._shape) AND %[3]s)", s.shaped(input), sample, together)
	s.counts(from, func(n []int) {
		s.note(note.Overlaps(sum, s.Inputs[input], int(math.Round(scale*float64(n[0]))), int(math.Round(scale*float64(n[1]))))...)
	}, "size(collect_set(CASE WHEN later AND same AND ST_Dimension(x) > 0 THEN _row END))",
		"size(collect_set(CASE WHEN ST_Dimension(x) = 2 AND NOT same AND ST_Area(ST_Intersection(x, y)) > 1e-3 * least(ST_Area(x), ST_Area(y)) THEN _row END))")
}

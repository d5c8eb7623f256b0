package postgis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/backend/note"
	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/plan"
)

// An aggregator translates the calls of aggregates over a scope's rows.
type aggregator struct {
	scope
	// share scales each row's part in a sum of amounts.
	share string
	// fraction is how much each row counts in every aggregate.
	fraction string
}

// translate gives a call's value and zone. Numbers are added as decimals, so
// that the total does not depend on the order in which parallel workers take them.
func (g aggregator) translate(n *expr.Node) (value, zone string) {
	x, zone := "1", "0"
	if len(n.Args) > 0 {
		x = g.ordered(n.Args[0])
	}
	counted := "count(" + x + ")"
	if g.fraction != "" {
		counted = fill("coalesce(sum({f}::numeric) FILTER (WHERE {x} IS NOT NULL), 0)", "f", g.fraction, "x", x)
		g.handOver = g.handOver || !slices.Contains([]string{"count", "sum", "avg", "min", "max"}, n.Name)
	}
	switch n.Name {
	case "count":
		value = counted
	case "count_distinct":
		value = "count(DISTINCT " + x + ")"
	case "min", "max":
		if value = n.Name + "(" + x + ")"; n.Type == plan.Bool {
			value = n.Name + "(" + x + "::int4)"
		} else if n.Type == plan.Time {
			zone = fill("(array_agg({z} ORDER BY {x} {way} NULLS LAST, {a}._row))[1]", "z", g.zone(n.Args[0]), "x", x, "a", g.alias,
				"way", map[string]string{"min": "ASC", "max": "DESC"}[n.Name])
		}
	case "sum":
		value = "CASE WHEN count(*) = 0 THEN 0 ELSE sum(" + g.weighed(n, x) + ") END"
	case "avg":
		value = "sum(" + g.weighed(n, x) + ")::float8 / nullif(" + counted + ", 0)::float8"
	case "stddev":
		value = "stddev_samp(" + x + "::numeric)"
	case "corr":
		value = "corr(" + x + ", " + g.sql(n.Args[1]) + ")"
	default:
		value = "percentile_cont(" + g.percentile(n) + ") WITHIN GROUP (ORDER BY " + x + ")"
	}
	return plainText("("+value+")::"+sqlTypes[n.Type], n.Type), zone
}

func (g aggregator) percentile(n *expr.Node) string {
	if n.Name == "median" {
		return "0.5"
	}
	return g.sql(n.Args[1]) + " / 100::float8"
}

func (g aggregator) weighed(n *expr.Node, x string) string {
	if n.Args[0].Type == plan.Bool {
		x += "::int4"
	}
	if weight := cmp.Or(g.fraction, g.share); g.fraction != "" || weight != "" && n.Name == "sum" && !n.ReadsSize() {
		x = "(" + x + " * " + weight + ")"
	}
	return x + "::numeric"
}

// defineValues defines the fields of the parameter values. It returns the items that a
// query of the groups, which the outer one calls g, must select for them.
func (s *step) defineValues(translate func(*expr.Node) (value, zone string), finish func(n *expr.Node, value string) string) (items []string) {
	outer := scope{step: s, alias: "g"}
	names := map[*expr.Node]string{}
	outer.call = func(n *expr.Node) (value, zone string) {
		if names[n] == "" {
			names[n] = fmt.Sprintf("_%s_%d", n.Name, len(names)+1)
			value, zone := translate(n)
			if items = append(items, value+" AS "+names[n]); n.Type == plan.Time {
				items = append(items, zone+" AS "+names[n]+"_zone")
			}
		}
		if value = "g." + names[n]; finish != nil {
			value = finish(n, value)
		}
		return value, "g." + names[n] + "_zone"
	}
	for _, f := range s.Formulas("values") {
		s.define(f.Name, outer.sql(f.Expr.Root()), outer.zone(f.Expr.Root()))
	}
	return items
}

// groupKeys gives the first input's columns for the parameter by, and the items that select them from groups.
func (s *step) groupKeys() (keys, items []string) {
	for _, name := range s.Fields("by") {
		keys, items = append(keys, "a."+column(name)), append(items, "a."+column(name))
		if f, _ := s.in[0].field(name); f.Type == plan.Time {
			items = append(items, "(array_agg(a."+zoneColumn(name)+" ORDER BY a._row))[1] AS "+zoneColumn(name))
		}
	}
	return keys, items
}

// grouped defines the groups' keys and values, and gives "FROM (...) g" with a row
// for each group of source, which has the first input's columns. Extra items are selected too.
func (s *step) grouped(source string, extra ...string) string {
	keys, items := s.groupKeys()
	s.carry(0, "g")
	clear(s.out.repeated)
	items = slices.Concat([]string{"coalesce(min(a._row), 1) AS _row"}, items, extra, s.defineValues(aggregator{scope: s.rows()}.translate, nil))
	s.cautionValues(s.rows(), s.in[0].String()+" a", 0, keys)
	rest := ""
	if len(keys) > 0 {
		rest = " GROUP BY " + list(keys...)
	} else if s.Op.Name != "aggregate" {
		rest = " HAVING count(*) > 0" // there would be no shape or series to show for it
	}
	return "FROM (SELECT " + list(items...) + "\n  FROM " + source + " a" + rest + ") g"
}

// cautionValues notes the nulls that a step's aggregates leave out of rows, and what
// its sums may count twice. The rows are those of an input, and are summed by keys.
func (s *step) cautionValues(c scope, rows string, input int, keys []string) {
	var calls []expr.Aggregate
	expressions, _ := s.Expressions()
	for _, e := range expressions {
		nodes := e.Calls()
		for i, call := range e.Aggregates() {
			calls = append(calls, call)
			s.noteSkipped(c, rows, call, nodes[i], e.Part(nodes[i]).Fields())
			s.cautionRepeats(c, rows, input, call)
		}
	}
	if sum := note.SumOfSizes(calls); sum != nil && s.in[input].shapes {
		s.cautionOverlaps(*sum, input, keys)
	}
}

func (s *step) noteSkipped(c scope, rows string, call expr.Aggregate, n *expr.Node, fields []string) {
	if n.Name == "count" {
		return
	}
	lacking := "num_nulls(" + list(c.each(n.Args, c.sql)...) + ") > 0"
	// A null that a CASE gives on purpose, from values that are all there, is none.
	if strings.Contains(call.Text, "CASE") {
		for i, name := range fields {
			fields[i] = c.alias + "." + column(name)
		}
		lacking += " AND num_nulls(" + list(append(fields, "1")...) + ") > 0"
	}
	s.ifAny("FROM "+rows+" WHERE "+lacking, func(n int) plan.Diagnostic { return note.Skipped(call, n) })
}

// cautionRepeats warns if a join repeated every field in a sum, and no selection since has left one copy of each.
func (s *step) cautionRepeats(c scope, rows string, input int, sum expr.Aggregate) {
	join := s.in[input].repeated.By(sum.Fields)
	if sum.Func != "sum" || len(sum.Measures) > 0 || join == "" {
		return
	}
	var columns []string
	for _, name := range sum.Fields {
		columns = append(columns, c.alias+"."+column(name))
	}
	s.ifAny("FROM (SELECT FROM "+rows+" GROUP BY "+list(columns...)+" HAVING count(*) > 1) copies", func(int) plan.Diagnostic { return note.Repeats(sum, join) })
}

// cautionOverlaps looks at a sample of the shapes, for others in the same sum that repeat or overlap them.
func (s *step) cautionOverlaps(sum expr.Aggregate, input int, keys []string) {
	const sample = 2000
	together := "a._row <> b._row AND a._shape && b._shape"
	for _, key := range keys {
		together += " AND " + key + " IS NOT DISTINCT FROM b" + key[1:]
	}
	count := func(test string) string {
		return fmt.Sprintf("SELECT count(*) FROM (SELECT * FROM %s ORDER BY hashint8(_row) LIMIT %d) a WHERE EXISTS (SELECT FROM %s b WHERE %s AND %s)",
			s.in[input], sample, s.indexed(input), together, test)
	}
	scale := max(1, float64(s.in[input].count)/sample)
	s.counts(func(n []int) {
		s.note(note.Overlaps(sum, s.Inputs[input], int(math.Round(scale*float64(n[0]))), int(math.Round(scale*float64(n[1]))))...)
	}, count("b._row < a._row AND ST_Dimension(a._shape) > 0 AND a._shape = b._shape"),
		count("ST_Dimension(a._shape) = 2 AND NOT a._shape = b._shape AND CASE WHEN ST_Relate(a._shape, b._shape, '2********') "+
			"THEN ST_Area(ST_Intersection(a._shape, b._shape)) > 1e-3 * least(ST_Area(a._shape), ST_Area(b._shape)) END"))
}

package postgis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/geoplan/geoplan/internal/backend/note"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/table"
	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

var rowQueries = map[string]func(*step) string{
	"select": (*step).selectRows, "compute": (*step).compute, "keep_fields": func(s *step) string { return s.keep("") },
	"aggregate": func(s *step) string { return s.query("g._row", "", "", s.grouped(s.in[0].String())) },
	"sort":      (*step).sort, "join": (*step).join, "merge": (*step).merge,
}

func (s *step) selectRows() string {
	where := s.Expr("where")
	condition := s.rows().sql(where.Root())
	s.cautionValues(s.rows(), s.in[0].String()+" a", 0, nil)
	figures := []string{"count(*)"}
	for _, name := range where.Fields() {
		figures = append(figures, "count(*) - count("+column(name)+")")
	}
	s.checks = append(s.checks, check{[]string{"SELECT concat_ws(' ', " + list(figures[:min(len(figures), 90)]...) + ") FROM " + s.in[0].String() + " a WHERE " + condition + " IS NULL"},
		func(figures []string) {
			counts := strings.Fields(figures[0])
			var missing []string
			for i, count := range counts[1:] {
				if count != "0" {
					missing = append(missing, where.Fields()[i])
				}
			}
			if n, _ := strconv.Atoi(counts[0]); n > 0 {
				s.note(note.Undecided(s.Bound, n, missing))
			}
		}})
	return s.keep("\nWHERE " + condition)
}

func (s *step) compute() string {
	c := s.rows()
	for _, f := range s.Formulas("fields") {
		s.define(f.Name, c.sql(f.Expr.Root()), c.zone(f.Expr.Root()))
		if len(f.Expr.Measures()) == 0 {
			s.out.repeated[f.Name] = s.in[0].repeated.By(f.Expr.Fields())
		}
	}
	s.cautionValues(c, s.in[0].String()+" a", 0, nil)
	return s.keep("")
}

func (s *step) sort() string {
	var keys, columns []string
	for _, name := range s.Fields("by") {
		f, _ := s.in[0].field(name)
		key := inOrder("a."+column(name), f.Type)
		if columns = append(columns, "a."+column(name)); s.Flag("descending") {
			key += " DESC"
		}
		keys = append(keys, key+" NULLS LAST")
	}
	order, from := "ORDER BY "+list(keys...)+", a._row", s.in[0].String()+" a"
	if s.Has("limit") {
		s.noteCut(from, order, columns)
		from = fmt.Sprintf("(SELECT * FROM %s %s LIMIT %s) a", from, order, s.of(int64(s.Int("limit"))))
	}
	s.carry(0, "a")
	return s.query("row_number() OVER ("+order+")", "a._origin", s.ownShape(), "FROM "+from)
}

// noteCut tells of what a sort's limit does beside keeping the first rows.
func (s *step) noteCut(from, order string, columns []string) {
	first, _ := s.in[0].field(s.Fields("by")[0])
	limit := int64(s.Int("limit"))
	tie := fmt.Sprintf("SELECT '=' || min(%s) FROM (SELECT * FROM %s %s OFFSET %s LIMIT 2) a WHERE num_nulls(%s) = 0 GROUP BY %[5]s HAVING count(*) = 2",
		cast(columns[0], zoneOf("a", first), first.Type, plan.Text), from, order, s.of(max(0, limit-1)), list(columns...))
	s.counts(func(n []int) {
		if n[0] > int(limit) && n[1] > 0 {
			s.note(note.RankedLast(s.Bound, n[1], first.Name))
		}
	}, "SELECT count(*) FROM "+from, "SELECT count(*) FROM "+from+" WHERE "+columns[0]+" IS NULL")
	s.checks = append(s.checks, check{[]string{tie}, func(figures []string) {
		if value, tied := strings.CutPrefix(figures[0], "="); tied && limit > 0 {
			s.note(note.Tie(s.Bound, first.Name, value))
		}
	}})
}

// matching gives the two sides of the parameter on, each pair in one type and unit.
func (s *step) matching() (left, right []string) {
	for _, key := range s.Keys("on") {
		a, _ := s.in[0].field(key.A)
		b, _ := s.in[1].field(key.B)
		typ := table.CommonType(a.Type, b.Type)
		x, y := cast("a."+column(a.Name), zoneOf("a", a), a.Type, typ), cast("b."+column(b.Name), zoneOf("b", b), b.Type, typ)
		if !key.Conversion.IsIdentity() {
			y = s.scaled(y, key.Conversion) + "::numeric::float8" // to 15 digits, so that 1.1 km is 1100 m
		}
		left, right = append(left, x), append(right, y)
	}
	return left, right
}

func equal(left, right []string) string {
	tests := []string{"true"}
	for i := range left {
		tests = append(tests, left[i]+" = "+right[i])
	}
	return strings.Join(tests[min(1, len(left)):], " AND ")
}

func (s *step) join() string {
	kind := "LEFT JOIN"
	if s.Word("keep") == "matched" {
		kind = "JOIN"
	}
	p := s.limited(fmt.Sprintf("SELECT a._row AS first, b._row AS second FROM %s a %s %s b ON %s", s.in[0], kind, s.in[1], equal(s.matching())))
	// Unless each row has one match and each of the other's is used, the keys deserve a closer look.
	s.counts(func(n []int) {
		s.advise = n[0] != s.in[0].count || n[1] != s.in[0].count || n[2] != s.in[1].count
	}, "SELECT count(second) FROM "+p, "SELECT count(DISTINCT first) FROM "+p+" WHERE second IS NOT NULL", "SELECT count(DISTINCT second) FROM "+p)
	return s.pairs(p, "p.first, p.second", s.ownShape())
}

func (s *step) merge() string {
	shapes := slices.ContainsFunc(s.in, func(r *relation) bool { return r.shapes })
	var fields []plan.Field
	for _, f := range s.Out.Fields {
		if slices.ContainsFunc(s.Carried, func(c op.Carry) bool { return c.To == f.Name }) {
			fields = append(fields, f)
			s.define(f.Name, "a."+column(f.Name), zoneOf("a", f))
		}
	}
	var parts []string
	for i, in := range s.in {
		items := []string{fmt.Sprintf("%d AS _input, a._row, a._origin, %s AS _source", i, s.of(s.Inputs[i]))}
		for _, f := range fields {
			items = append(items, s.restated(i, f))
		}
		if in.shapes {
			items = append(items, "a._shape")
		} else if shapes {
			items = append(items, "NULL::geometry AS _shape")
		}
		parts = append(parts, "SELECT "+list(items...)+" FROM "+in.String()+" a")
	}
	s.define("source", "a._source")
	return s.query("row_number() OVER (ORDER BY a._input, a._row)", "a._origin", map[bool]string{true: "a._shape"}[shapes], "FROM ("+strings.Join(parts, "\n  UNION ALL ")+") a")
}

// restated selects an input's values for a merged field, in that field's type and unit.
func (s *step) restated(input int, to plan.Field) string {
	sql, zone := "NULL::"+sqlTypes[to.Type], "0"
	for _, c := range s.Carried {
		held, ok := s.in[input].field(c.From)
		if !ok || c.Input != input || c.To != to.Name {
			continue
		}
		zone = zoneOf("a", held)
		sql = cast("a."+column(c.From), zone, held.Type, to.Type)
		if from, _ := s.In[input].Field(c.From); from.Unit != to.Unit && to.Type == plan.Number {
			conversion, err := unit.Between(unit.Of(from.Unit), unit.Of(to.Unit))
			sql, s.handOver = s.scaled(sql, conversion), s.handOver || err != nil
		}
		if join := s.in[input].repeated[c.From]; join != "" {
			s.out.repeated[to.Name] = join
		}
	}
	if sql += " AS " + column(to.Name); to.Type == plan.Time {
		sql += ", " + zone + " AS " + zoneColumn(to.Name)
	}
	return sql
}

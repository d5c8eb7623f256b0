package sedona

import (
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/backend/note"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/table"
	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

var rowQueries = map[string]func(*step) string{
	"select": (*step).selectRows, "compute": (*step).compute, "keep_fields": func(s *step) string { return s.keep("") },
	"aggregate": func(s *step) string { return s.query("g._row", "", "", s.grouped()) },
	"sort":      (*step).sort, "join": (*step).join, "merge": (*step).merge,
}

func (s *step) selectRows() string {
	where := s.Expr("where")
	condition := s.rows().sql(where.Root())
	s.cautionValues(s.rows(), s.in[0].name+" a", 0, nil)
	figures := []string{"count(*)"}
	for _, name := range where.Fields() {
		figures = append(figures, "count_if("+column(name)+" IS NULL)")
	}
	s.counts("FROM "+s.in[0].name+" a WHERE "+condition+" IS NULL", func(n []int) {
		var missing []string
		for i, name := range where.Fields() {
			if n[1+i] > 0 {
				missing = append(missing, name)
			}
		}
		if n[0] > 0 {
			s.note(note.Undecided(s.Bound, n[0], missing))
		}
	}, figures...)
	return s.keep("\nWHERE " + condition)
}

func (s *step) compute() string {
	for _, f := range s.Formulas("fields") {
		if s.define(f.Name, s.rows().sql(f.Expr.Root())); len(f.Expr.Measures()) == 0 {
			s.out.repeated[f.Name] = s.in[0].repeated.By(f.Expr.Fields())
		}
	}
	s.cautionValues(s.rows(), s.in[0].name+" a", 0, nil)
	return s.keep("")
}

func (s *step) sort() string {
	columns, way := columnsOf("a", s.Fields("by")), " NULLS LAST, "
	if s.Flag("descending") {
		way = " DESC" + way
	}
	from := "SELECT * FROM " + s.in[0].name + " a ORDER BY " + strings.Join(columns, way) + way + "a._row"
	if s.Has("limit") {
		limit, first := s.Int("limit"), s.Fields("by")[0]
		s.counts("FROM "+s.in[0].name+" a", func(n []int) {
			if n[0] > limit && n[1] > 0 {
				s.note(note.RankedLast(s.Bound, n[1], first))
			}
		}, "count(*)", "count_if("+columns[0]+" IS NULL)")
		value := "string(a." + column(first) + ")"
		if f, _ := s.in[0].field(first); f.Type == plan.Date {
			value = s.cast(columns[0], f.Type, plan.Text)
		}
		ties := fmt.Sprintf("FROM (SELECT min(%s) AS tied FROM (%s LIMIT 2 OFFSET %d) a WHERE NOT %s GROUP BY %s HAVING count(*) = 2)", value, from, max(0, limit-1), anyNull(columns), list(columns...))
		s.checks = append(s.checks, check{[]string{"'=' || min(tied)"}, ties, func(figure string) {
			if value, tied := strings.CutPrefix(figure, "="); tied && limit > 0 {
				s.note(note.Tie(s.Bound, first, strings.TrimSuffix(value, ".0")))
			}
		}})
		from += fmt.Sprint(" LIMIT ", limit)
	}
	s.carry(0, "a")
	return s.query("monotonically_increasing_id()", "a._origin", s.ownShape(), "FROM ("+from+") a")
}

func (s *step) join() string {
	var tests []string
	for _, key := range s.Keys("on") {
		a, _ := s.in[0].field(key.A)
		b, _ := s.in[1].field(key.B)
		if !key.Conversion.IsIdentity() {
			s.refuse("join on fields in different units")
		}
		typ := table.CommonType(a.Type, b.Type)
		tests = append(tests, s.cast("a."+column(a.Name), a.Type, typ)+" = "+s.cast("b."+column(b.Name), b.Type, typ))
	}
	all := s.helper("pairs", fmt.Sprintf("SELECT a._row AS _a, b._row AS _b FROM %s a FULL JOIN %s b ON %s", s.in[0], s.in[1], strings.Join(append(tests, "true"), " AND ")), false)
	s.counts("FROM "+all, func(n []int) {
		for i, count := range n[:2] {
			if count > 0 {
				word := []func(plan.Code, string, ...any) plan.Diagnostic{plan.Warnf, plan.Notef}[i]
				s.note(word(plan.CodeUnmatchedKeys, "%s of %s matched nothing in %s", words.Plural(count, "row"), s.Inputs[i], s.Inputs[1-i]))
			}
		}
		if n[2] > 0 {
			s.note(plan.Notef(plan.CodeUnmatchedKeys, "keys are repeated in %s, so rows of %s appear more than once", s.Inputs[1], s.Inputs[0]))
		}
	}, "count_if(_b IS NULL)", "count_if(_a IS NULL)", "count(_a) - count(DISTINCT _a)")
	kept := "_a IS NOT NULL"
	if s.Word("keep") == "matched" {
		kept += " AND _b IS NOT NULL"
	}
	return s.pairs("(SELECT * FROM "+all+" WHERE "+kept+")", "p._a, p._b", s.ownShape())
}

func (s *step) merge() string {
	shapes := slices.ContainsFunc(s.in, func(r *relation) bool { return r.shapes })
	var fields []plan.Field
	for _, f := range s.Out.Fields {
		if slices.ContainsFunc(s.Carried, func(c op.Carry) bool { return c.To == f.Name }) {
			fields = append(fields, f)
			s.define(f.Name, "a."+column(f.Name))
		}
	}
	var parts []string
	for i, in := range s.in {
		items := []string{fmt.Sprintf("%d AS _input, a._row, a._origin, %s AS _source", i, of(s.Inputs[i]))}
		for _, f := range fields {
			items = append(items, s.restated(i, f)+" AS "+column(f.Name))
		}
		if in.shapes {
			items = append(items, "a._shape")
		} else if shapes {
			items = append(items, "ST_GeomFromWKT(string(NULL)) AS _shape")
		}
		parts = append(parts, "SELECT "+list(items...)+" FROM "+in.name+" a")
	}
	s.define("source", "a._source")
	return numbered(s.query("struct(a._input, a._row)", "a._origin", map[bool]string{true: "a._shape"}[shapes], "FROM ("+strings.Join(parts, "\n  UNION ALL ")+") a"))
}

// restated gives an input's values for a merged field, in that field's type and unit.
func (s *step) restated(input int, to plan.Field) string {
	sql := as("NULL", to.Type)
	for _, c := range s.Carried {
		held, ok := s.in[input].field(c.From)
		if !ok || c.Input != input || c.To != to.Name {
			continue
		}
		sql = s.cast("a."+column(c.From), held.Type, to.Type)
		if from, _ := s.In[input].Field(c.From); from.Unit != to.Unit && to.Type == plan.Number {
			conversion, err := unit.Between(unit.Of(from.Unit), unit.Of(to.Unit))
			if sql = scaled(sql, conversion); err != nil {
				s.refuse("merge " + to.Name + ", whose units differ")
			}
		}
		if join := s.in[input].repeated[c.From]; join != "" {
			s.out.repeated[to.Name] = join
		}
	}
	return sql
}

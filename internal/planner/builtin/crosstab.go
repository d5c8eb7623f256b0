package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/plan"
)

// splitFurther adds a second grouping: "by borough and year". In "which borough
// has the most per year" a rate may be meant, so that is not read.
func (p *parser) splitFurther(q *query, g *grouping, afterPer bool) bool {
	if q.group.then != nil || afterPer && q.group.asked || g.zones != nil && q.group.zones != nil {
		return false
	}
	p.charge(2)
	first := *q.group
	first.then = g
	q.group = &first
	return true
}

// commonestClause reads "the most common weapon", which ranks a field's values by their count.
func (p *parser) commonestClause(q *query) bool {
	start := p.pos
	limit, _ := p.count()
	way := p.oneOf([]string{"most (common|frequent)|commonest", "least (common|frequent)|rarest"})
	if way == 0 || q.rank != nil && q.rank.at >= 0 || q.last() != nil {
		return false
	}
	if q.group == nil || !q.group.asked {
		g, ok := p.grouping(q, true)
		if ok && g.zones != nil && g.zones.layer == q.subject.layer && len(g.zones.conditions) == 0 { // "the most common tree"
			kinds := slices.DeleteFunc(slices.Clone(q.subject.layer.fields), func(f *field) bool { return !f.namesKinds() && f.use() != classUse })
			if len(kinds) == 1 {
				p.assume("the kind is %s", kinds[0].Name)
				g = &grouping{field: kinds[0]}
			}
		}
		if !ok || g.zones != nil {
			return false
		}
		g.asked, g.plural, g.then = true, p.token(p.pos-1).plural(), q.group
		q.group = g
	}
	if f := q.group.field; f != nil && q.group.zones == nil && (f.profile().Nulls > 0 || slices.Contains(f.storedValues(), "")) {
		q.subject.add(f.given(), start)
	}
	q.subject.anchored = true
	q.rank, q.limit = &ranking{at: start, descending: way == 1}, max(q.limit, limit)
	return p.addMeasure(q, countMeasure(), start)
}

// ranksRows reports whether a ranking beside a grouping chooses among the rows of each
// group, as in "which school has the most pupils in each ward", rather than among the groups.
func (p *parser) ranksRows(q *query) bool {
	r := q.rank
	if q.group.asked || !q.subject.headed || r.by.aggregate != "" || r.limit < 0 || q.share > 0 {
		return false
	}
	if r.at >= 0 {
		return true
	}
	for i, t := range p.tokens {
		if isListed("top bottom", t.word) && !p.token(i+2).functional() {
			return true
		}
	}
	return false
}

// resolveBestOfEach turns the grouping into the one within which rows are ranked.
func (p *parser) resolveBestOfEach(q *query) bool {
	if q.group.asked { // "in which ward is the oldest house" asks for one
		return false
	}
	q.within, q.group = q.group, nil
	q.measures = slices.DeleteFunc(q.measures, func(m *measure) bool { return m == q.rank.by })
	return q.within.then == nil && q.share == 0 && q.target == nil && len(q.measures) == 0 && q.overall == ""
}

// bestRows keeps the row that ranks first in each group.
func (b *builder) bestRows(q *query, rows string) string {
	m, s := q.rank.by, q.subject
	if m.guard != "" {
		rows = b.where("known", rows, m.guard)
	}
	if m.expression == "$x" || m.expression == "$y" {
		b.unsupported("that position within each group")
	}
	column := b.column(m, s)
	if m.field != nil && m.field.Type != plan.Text && m.per == nil && m.unit.symbol == "" {
		column = m.field.Name
	} else {
		rows = b.compute("measured", rows, plan.Map{{Key: column, Value: b.rowValue(m, s)}})
	}
	if q.within.zones != nil && s.geometry() != plan.Point {
		b.assume("a feature that lies in several zones counts in each")
	}
	return b.bestOfEach(b.labelled(rows, q.within, s), b.groupColumn(q.within, s), column, q.rank)
}

// bestOfEach keeps the rows that have their group's highest or lowest value.
func (b *builder) bestOfEach(rows, group, column string, r *ranking) string {
	if r.limit != 1 || r.only {
		b.refuse(plan.Errorf(plan.CodeNotUnderstood, "the built-in planner can pick only the first of each group").
			WithHint("Ask for one in each group, or about one group at a time."))
	}
	b.assume("rows that tie for first place in a group are all kept")
	end, function := "lowest", "min"
	if r.descending {
		end, function = "highest", "max"
	}
	best := slug(end + " in " + group)
	extremes := b.aggregate(end+"_of_each", rows, group, plan.Map{{Key: best, Value: function + "(" + expr.Ident(column) + ")"}})
	compared := b.step("compared", "join", map[string]any{"on": group}, rows, extremes)
	return b.step("in_order", "sort", map[string]any{"by": group}, b.where(end, compared, expr.Ident(column)+" = "+best))
}

// crossTabulate gives the values for each pair of groups that has any rows.
func (b *builder) crossTabulate(q *query, rows string, values plan.Map) string {
	g, s := q.group, q.subject
	if q.share > 0 || q.overall != "" || slices.ContainsFunc(q.measures, func(m *measure) bool {
		return m.per != nil && (m.per.field == nil || m.per.field.layer != s.layer) || (g.zones != nil || g.then.zones != nil) && strings.HasPrefix(m.expression, "$")
	}) {
		b.unsupported("that measure for two groupings at once")
	}
	if g.zones != nil || g.then.zones != nil {
		rows = b.placed(q, rows)
	}
	b.assume("a pair of groups with no rows is left out")
	by := []any{b.groupColumn(g, s), b.groupColumn(g.then, s)}
	return b.step("by_both", "aggregate", map[string]any{"by": by, "values": values}, b.labelled(b.labelled(rows, g, s), g.then, s))
}

// labelled gives rows the column that says which group each is in.
func (b *builder) labelled(rows string, g *grouping, s *set) string {
	column := b.groupColumn(g, s)
	switch {
	case g.zones == nil && g.part != "":
		return b.compute("dated", rows, plan.Map{{Key: column, Value: g.part + "(" + g.field.ident() + ")"}})
	case g.zones == nil:
		return rows
	}
	label := g.field
	if label == nil && g.zones.layer != nil {
		label = g.zones.layer.labelField()
	}
	if label == nil || g.distance.unit.symbol != "" || g.zones.geometry() != plan.Polygon || s.geometry() == "" {
		b.unsupported("that for each of " + g.zones.String() + ", which must be areas with a field that tells them apart")
		return rows
	}
	zones := b.compute("labelled", b.set(g.zones), plan.Map{{Key: column, Value: label.ident()}})
	if g.field != nil {
		zones = b.step("zones", "dissolve", map[string]any{"by": column}, zones)
	}
	return b.step("in_zones", "spatial_join", nil, rows, zones)
}

func (b *builder) groupColumn(g *grouping, s *set) string {
	switch {
	case g.zones == nil:
		return g.column()
	case g.field != nil:
		return b.column(&measure{name: g.field.Name}, s)
	case g.zones.layer == nil:
		return "zone"
	}
	return b.column(&measure{name: g.zones.layer.noun}, s)
}

// labelField gives a field whose values tell the rows apart, a name for preference, or nil.
func (l *layer) labelField() *field {
	i := slices.IndexFunc(l.describe().fields, func(f *field) bool {
		return f.use() == nameUse && f.profile().Distinct > 0 && f.profile().Distinct == f.profile().Rows-f.profile().Nulls
	})
	if i < 0 {
		return l.keyField()
	}
	return l.fields[i]
}

// keyField gives a field that identifies every row, or nil.
func (l *layer) keyField() *field {
	if i := slices.IndexFunc(l.describe().fields, (*field).identifies); i >= 0 {
		return l.fields[i]
	}
	return nil
}

// catchmentClause reads the last words of "which station has the most crashes within 500 m".
func (p *parser) catchmentClause(q *query) bool {
	g := q.group
	if g == nil || g.zones == nil || g.field != nil || g.distance.unit.symbol != "" || !p.eat("within") {
		return false
	}
	d, ok := p.distance()
	if p.eat("of (it|them)"); !ok || p.next().kind != markToken {
		return false
	}
	near := *g
	near.distance = d
	q.group = &near
	return true
}

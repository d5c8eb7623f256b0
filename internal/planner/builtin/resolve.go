package builtin

import (
	"slices"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

// resolve settles what the clauses left open. It reports false if they do not add up to a question.
func (p *parser) resolve(q *query) bool {
	s := q.subject
	if s.isLand() {
		s.anchored = len(s.conditions) > 0 && (s.anchored || q.last() != nil || q.amount || p.mentions("buffer"))
		p.charge(4)
	}
	if g := q.group; !s.anchored && g != nil && g.zones == nil && g.field != nil && q.last() != nil && q.last().dimension() != 0 {
		s.anchored = true // "the area of each borough"
		p.assume("%s comes from %s", g.field.Name, s.layer.name)
	}
	if !s.anchored || p.countsItsPlace(q) || s.isLand() && q.last() != nil && q.last().isCount() {
		return false
	}
	p.finishSet(s)
	p.resolveEach(q)
	p.resolveAggregates(q)
	if q.changeYears && !q.usesChange() || !p.resolvePolar(q) || !p.resolveLayers(q) || !q.resolveContest() {
		return false
	}
	if q.analysis != nil {
		return len(q.pending) == 0
	}
	return p.resolveNearest(q) && p.resolveShare(q) && p.resolveMeasures(q) && p.resolveRank(q) && p.resolveGroup(q) && p.resolveEditions(q)
}

// resolveEach turns "within 500 m of each school" into a grouping.
func (p *parser) resolveEach(q *query) {
	q.subject.conditions = slices.DeleteFunc(slices.Clone(q.subject.conditions), func(c clause) bool {
		placed, ok := c.condition.(placement)
		if !ok || placed.negate {
			return false
		}
		if q.last() == nil { // "which district is each farm in"
			if placed.other.each && placed.relation == "intersects" && q.subject.geometry() == plan.Polygon && (!q.subject.plural || p.mentions("is each")) && q.group == nil && q.rank == nil && q.share == 0 && q.tagged == nil {
				tagged := *placed.other
				tagged.each, q.tagged = false, &tagged
				return true
			}
			return false
		}
		name := placed.other.valueTest(nameUse)
		compared := name != nil && name.compared // "in Hill versus Vale"
		through := (placed.relation == "crosses" || placed.relation == "intersects") && placed.other.geometry() == plan.Polygon
		if placed.other.each = placed.other.each || compared; !placed.other.each || q.group != nil || !placed.inside && !through {
			return false
		}
		zones := *placed.other
		zones.each = false
		q.group = &grouping{zones: &zones, distance: placed.distance}
		return true
	})
}

// resolveAggregates places the aggregates that no measure followed.
func (p *parser) resolveAggregates(q *query) {
	for _, aggregate := range q.pending {
		switch last := q.last(); {
		case last == nil && q.group != nil && q.group.asked && q.rank == nil && q.having == nil: // "which wards have total sales above ..." is of no count
			return
		case last == nil && aggregate == "sum":
			q.measures = []*measure{countMeasure()}
		case (last == nil || last.isCount()) && aggregate != "sum" && q.subject.headed && !q.subject.plural && !p.mentions("number of|how many"):
			return // "the mean door count" of a log is of its readings, not of their number
		case last == nil || last.isCount() && aggregate != "sum":
			if q.overall = aggregate; last == nil {
				q.measures = []*measure{countMeasure()}
			}
		case last.aggregate == "":
			last.aggregate = aggregate
		case aggregate != "sum":
			return
		}
	}
	q.pending = nil
}

// asksForOne picks one of several that were named in the plural: "of the wells, which is".
const asksForOne = "which [1] (is|was|has|lies|gets) (the|nearest|closest)"

// resolveNearest makes what the neighbours are sought for the subject, and the neighbours its target.
func (p *parser) resolveNearest(q *query) bool {
	distances := slices.ContainsFunc(q.measures, func(m *measure) bool { return m.expression == "distance" })
	if q.nearest == 0 {
		return distances == (q.target != nil)
	}
	if q.target == nil && q.group != nil && q.group.zones != nil && q.group.field == nil && !q.group.asked {
		q.target, q.group = q.group.zones, nil
		q.target.each = true
	}
	if q.target == nil || q.rank != nil || q.share > 0 || len(q.measures) > 1 || !distances && q.last() != nil {
		return false
	}
	if q.nearest = max(q.limit, 1); q.limit == 0 && q.subject.plural && q.target.particular() {
		q.nearest = 5
		p.assume("the five nearest are given")
	}
	anyOne := !q.target.each && p.mentions("to (1|any) of")
	if p.travel == nil && q.group == nil && (q.target.wholeOfSeveral() || anyOne) && (!q.subject.plural || p.mentions(asksForOne) || q.limit > 0 || q.target.particular()) {
		q.limit, q.nearest = q.nearest, 0
		q.measures, q.rank = []*measure{distanceMeasure()}, &ranking{}
		return true
	}
	q.subject, q.target, q.limit = q.target, q.subject, 0
	q.subject.each = false
	if !distances {
		q.measures = []*measure{distanceMeasure()}
	}
	return true
}

// resolveShare divides the conditions between the whole and the part.
func (p *parser) resolveShare(q *query) bool {
	if q.share == 0 {
		return true
	}
	s := q.subject
	var whole []clause
	for _, c := range s.conditions {
		if q.pivot > q.share && c.at >= q.pivot-1 || q.pivot <= q.share && c.at >= q.share && c.at == s.conditions[len(s.conditions)-1].at {
			q.part = append(q.part, c)
		} else {
			whole = append(whole, c)
		}
	}
	if m := q.last(); m != nil && m.field != nil && (len(q.measures) == 2 || len(q.part) == 0 || q.pivot <= q.share) {
		bothSaid := len(q.measures) == 2
		if total := m.field.layer.fieldFor("population"); len(q.measures) == 1 && total != nil && (m.field.hasTerm("population") || slices.Contains(p.terms(knowledge.Words(m.field.Description)), "population")) && m.field != total {
			q.measures = []*measure{p.fieldMeasure(total), m}
		}
		if len(q.measures) == 2 && q.measures[0].field != nil { // one field as a share of another
			part, total := m, q.measures[0]
			if bothSaid && (p.after("of", m.at) || p.after("of", m.at-1)) {
				part, total = total, part
			}
			part.per, part.scale, part.additive = total, 100, true
			q.measures, q.part, q.share = []*measure{part}, nil, 0
			return part.field.role() != plan.Rate && total.field.role() != plan.Rate
		}
	}
	if len(q.part) == 0 && len(whole) > 0 && q.pivot <= q.share { // "how many ... , as a percentage" has no part
		return false
	}
	s.conditions = whole
	if q.last() == nil {
		m := countMeasure()
		if size := p.sizeOf(s); size != nil && !s.plural {
			m = size
		}
		q.measures = []*measure{m}
	}
	m := q.last()
	if m.aggregate == "" {
		m.aggregate = "sum"
	}
	return len(q.part) > 0 && len(q.measures) == 1 && m.per == nil && (m.isCount() || m.aggregate == "sum") && !s.isLand()
}

func (p *parser) resolveMeasures(q *query) bool {
	s := q.subject
	if q.amount && q.last() != nil && q.last().isCount() && q.share == 0 && !p.mentions("how many|number of|count") {
		return false
	}
	if q.amount && q.last() == nil {
		size := p.sizeOf(s)
		if size == nil {
			return false
		}
		q.measures = []*measure{size}
	}
	if m := q.last(); m != nil && m.aggregate == "avg" && m.field != nil && m.per == nil && q.options.weighted && s.geometry() == plan.Polygon &&
		(q.group == nil || q.group.zones == nil) && !slices.ContainsFunc(s.conditions, func(c clause) bool { _, own := asTest(c.condition); return !own }) {
		m.weight, q.options.weighted = areaMeasure(), false
	}
	converts := q.unit.symbol == ""
	for _, m := range q.measures {
		if q.unit.symbol != "" && m.takes(q.unit) {
			m.unit, converts = q.unit, true
		}
	}
	if len(q.measures) == 2 && q.measures[0].expression == q.measures[1].expression && q.measures[1].per == nil &&
		(q.measures[1].aggregate == "" || q.measures[1].aggregate == q.measures[0].aggregate) {
		q.measures = q.measures[:1] // said twice
	}
	return converts && len(q.pending) == 0 && (!q.shown || q.last() == nil || !q.last().isCount())
}

func (p *parser) resolveRank(q *query) bool {
	r, s := q.rank, q.subject
	if r == nil {
		return q.limit == 0
	}
	p.joinSegments(q)
	if g := q.group; g != nil && g.zones != nil && g.field == nil && len(g.zones.conditions) == 0 && r.adjective && s.headed && sharedKey(s.layer, g.zones.layer) != nil {
		name := sharedKey(s.layer, g.zones.layer).Name
		q.group = &grouping{field: s.layer.fieldNamed(name)}
	}
	grouped := q.group != nil && (q.group.field != nil || q.group.zones != nil)
	ofGroups := grouped && (!r.adjective || q.group.asked && (!s.headed || q.group.field == s.segmentedBy() && q.group.field != nil))
	if r.by == nil {
		i := slices.IndexFunc(q.measures, func(m *measure) bool { return m.at >= r.at })
		switch {
		case i >= 0 && q.measures[i].isCount() && p.after("by", q.last().at): // "the most orders by value"
			r.by, q.measures = q.last(), slices.Delete(slices.Clone(q.measures), i, i+1)
		case i >= 0:
			r.by = q.measures[i]
		case q.last() != nil:
			r.by = q.measures[0]
		case ofGroups:
			r.by = countMeasure()
		default:
			return false
		}
	}
	if ofGroups && p.ranksRows(q) {
		ofGroups = false
	}
	plural := s.plural
	if ofGroups {
		plural = q.group.plural || !q.group.asked
	}
	if r.at >= 0 && p.mentions("which (of|1)") && p.mentions("(is|was|has) the") { // "which of the parks is the largest"
		plural = false
	}
	if r.at > 1 && p.after("has", r.at-1) && p.mentions("which") { // "among the parks, which has the most"
		plural = false
	}
	switch {
	case q.limit > 0:
		r.limit = q.limit
	case r.limit < 0:
		r.limit = 0
	case !plural:
		r.limit = 1
	case r.adjective && q.last() != nil && !ofGroups:
		return false
	}
	// In "which ward has the school with the most pupils", a school is ranked and not a ward's total.
	if ofGroups && q.group.asked && s.headed && !s.plural && r.by.field != nil && r.by.aggregate == "" && p.mentions("(has|with|have) the") && p.firstMention(s.layer) < r.at {
		r.by.aggregate = map[bool]string{true: "max", false: "min"}[r.descending]
	}
	if q.target != nil && q.target.each {
		return false
	}
	if ofGroups {
		if !slices.Contains(q.measures, r.by) {
			q.measures = append([]*measure{r.by}, q.measures...)
		}
		if q.group.asked {
			q.within = q.group.then
		}
		return true
	}
	if grouped {
		return p.resolveBestOfEach(q)
	}
	if r.by.isCount() || r.by.aggregate != "" && r.by.aggregate != "sum" {
		return false
	}
	if q.share > 0 || r.by.expression == "distance" {
		q.group = &grouping{}
		return q.share == 0 || !r.adjective
	}
	r.by.aggregate = ""
	s.pick, q.rank = r, nil
	// In "how many of the ten largest are ...", what follows the verb narrows the ten.
	if i := slices.IndexFunc(s.conditions, func(c clause) bool { return c.at >= q.pivot-1 }); r.adjective && r.at < q.pivot-1 && i >= 0 {
		s.conditions, s.afterPick = s.conditions[:i:i], s.conditions[i:]
	}
	q.measures = slices.DeleteFunc(q.measures, func(m *measure) bool { return m == r.by || m.expression == r.by.expression && p.after("by", m.at) })
	return true
}

// resolveGroup decides whether measures are given row by row, by group or in all.
func (p *parser) resolveGroup(q *query) bool {
	s := q.subject
	if q.group == nil && q.last() != nil {
		for _, c := range s.conditions {
			if t, ok := c.condition.(*test); ok && len(t.items) > 1 && (t.compared || t.use() == nameUse && q.last().aggregate == "") {
				q.group = &grouping{field: t.field}
			}
		}
	}
	// "The average distance from each school" is one figure.
	if g, m := q.group, q.last(); g != nil && g.field == nil && g.zones == nil && len(q.measures) == 1 && m.expression == "distance" && q.rank == nil && q.nearest <= 1 &&
		isListed("avg median max stddev", m.aggregate) {
		q.group = nil
	}
	g := q.group
	byRow := g != nil && g.field == nil && g.zones == nil
	if g != nil && !byRow && q.last() == nil && q.options.merge == "" {
		if g.asked && g.zones != nil && s.geometry() != "" {
			return false
		}
		q.measures = []*measure{countMeasure()}
	}
	for _, m := range q.measures {
		switch {
		case byRow && q.share == 0:
			if m.isCount() || m.field != nil && isListed("max min avg median", m.aggregate) && s.layer != nil && s.layer.typ.Kind == plan.Table {
				return false
			}
			m.aggregate = ""
		case m.aggregate == "sum" && m.field != nil && m.field.role() == plan.Rate:
			p.refuse(unanswerable("%s is a rate or an average, so its total means nothing", m.name).WithHint("Ask for its average or median."))
		case m.aggregate != "":
		case m.derived && g == nil && s.headed && s.plural:
		case m.additive, g != nil && m.field != nil && m.field.role() == plan.Count, m.field != nil && m.field.role() == "" && (q.amount && (s.plural || !s.headed || g != nil) || g != nil && m.per != nil):
			m.aggregate = "sum"
		case m.expression == "distance" && g == nil && s.particular() && s.literal == nil && q.nearest == 0:
			m.aggregate = "min"
		case g != nil:
			said := p.text(m.at, m.end)
			p.offer([]plan.Choice{{Label: "the average", Question: p.reword(m.at, m.at, "average")}, {Label: "the maximum", Question: p.reword(m.at, m.at, "maximum")}},
				"each group has many values of %q", said)
			p.blameWording()
		}
	}
	aggregated := slices.ContainsFunc(q.measures, func(m *measure) bool { return m.aggregate != "" })
	return (!aggregated || g != nil || !slices.ContainsFunc(q.measures, func(m *measure) bool { return m.aggregate == "" })) &&
		(q.overall == "" || g != nil && !byRow)
}

// resolveEditions checks that a year that dates no rows picked the fields used.
func (p *parser) resolveEditions(q *query) bool {
	s := q.subject
	years := 0
	for _, c := range s.conditions {
		if year, ok := c.condition.(edition); ok {
			years++
			if slices.ContainsFunc(q.measures, func(m *measure) bool { return m.field != nil && m.field.year != 0 && m.field.year != int(year) }) {
				return false
			}
		}
	}
	return years <= 1
}

package builtin

import (
	"slices"

	"github.com/geoplan/geoplan/plan"
)

// groupClause reads "by borough", "in each neighborhood", "per year".
func (p *parser) groupClause(q *query) bool {
	further := q.group != nil && q.group.end == p.pos && p.eat("and [then] [by]|, then by")
	if !further && !p.eat("[broken down|grouped|split] by|per|[for|in|of|on|from|within|inside] (each|every)") {
		return false
	}
	if p.after("by", p.pos) && q.rank != nil && q.rank.by == nil && q.last() == nil {
		return false // "top 5 by ..." names the measure
	}
	perRow := p.after("per", p.pos)
	// "The total value of every parcel" is one figure.
	pooled := p.after("every", p.pos) && p.after("of", p.pos-1) && q.last() != nil && q.last().aggregate != ""
	// In "how many homes are served by the tanks", the tanks are who does it, and no grouping.
	passive := p.after("by", p.pos) && p.mentions("how many|how much") && p.mentions("is|are|was|were") && !p.mentions("each|every|there|broken down|grouped|split")
	g, ok := p.grouping(q, false)
	if !ok {
		return false
	}
	if f := g.field; perRow && f != nil && g.part == "" && f.addsUp() && (q.last() == nil || q.last().field != nil) {
		return false // "energy per occupant" is a rate
	}
	own := g.zones != nil && g.zones.layer == q.subject.layer && g.zones.layer != nil
	g.end = p.pos
	switch {
	case own && further, !own && passive && g.zones != nil && g.zones.plural && sharedKey(q.subject.layer, g.zones.layer) != nil:
		return false
	case own && q.nearest == 0 && !p.mentions("nearest|closest") || own && p.mentions("distance|how far|from each|whose (nearest|closest)"):
		s := *q.subject
		s.conditions, s.headed, s.anchored, s.said = slices.Concat(s.conditions, g.zones.conditions), true, true, g.zones.said
		if *q.subject = s; q.group == nil && !pooled && (!passive || !g.zones.plural) && (!perRow || q.last() == nil || q.last().aggregate == "") {
			q.group = &grouping{}
		}
		return true
	case q.group != nil && (q.group.field != nil || q.group.zones != nil):
		return g.field != nil && g.field == q.group.field && g.part == q.group.part || p.splitFurther(q, g, perRow)
	}
	q.group = g
	return true
}

// askedGroupClause reads the groups that a question asks for: "which five neighborhoods have ...".
func (p *parser) askedGroupClause(q *query) bool {
	ranked := q.rank != nil && (q.rank.adjective || q.rank.at < 0)
	if q.group != nil || q.last() != nil || q.subject.headed || q.subject.layer == nil || p.next().functional() {
		return false
	}
	opened := ranked || q.limit > 0 || p.pos == 0 || p.after("which what rank", p.pos)
	if !opened && !p.after("the", p.pos) {
		return false
	}
	g, ok := p.grouping(q, true)
	if !ok || !opened && !p.at("(with|(that|which) (has|have|had)|having) the (most|fewest|least|highest|lowest|greatest|largest|smallest)|ranked by") &&
		(g.zones != nil || !p.at("(with|(that|which|who) (have|had)|having) (at least|(more|fewer|less) than|over)")) || g.zones != nil && (g.zones.layer == q.subject.layer || g.zones.particular()) || g.field != nil && g.part == "" && g.field.numeric() && !g.field.hasTerm("year") {
		return false
	}
	p.charge(2)
	g.asked, g.plural = true, g.zones != nil && g.zones.plural || p.token(p.pos-1).plural()
	q.group = g
	return true
}

func (p *parser) grouping(q *query, asked bool) (*grouping, bool) {
	l := q.subject.layer
	if l == nil {
		return nil, false
	}
	return longest(p,
		func() (*grouping, bool) {
			f, ok := p.field(l)
			if ok && (f.use() == classUse || f.use() == otherUse && !slices.ContainsFunc(l.fields, func(other *field) bool { return other.hasTerm("type") })) {
				p.eat("type|class")
			}
			if ok && f.use() == nameUse && f.identifies() && l.names[p.token(p.pos-1).word] == properName {
				return nil, false // "each district" is each row of districts
			}
			if ok && q.last() != nil && q.last().aggregate != "" && l.names[p.token(p.pos-1).word] > 0 && f.Type == plan.Text && !f.identifies() {
				p.charge(-1) // "the maximum by probe" is not of each row of probe_data
			}
			usable := ok && f.profile().Nulls < f.profile().Rows && f.Type != plan.Number || ok && f.hasTerm("year")
			return &grouping{field: f}, usable && (!asked || f.use() != nameUse)
		},
		func() (*grouping, bool) {
			part := p.oneOf([]string{"year", "month [of the year]", "weekday|day of [the] week", "hour [of [the] day]"})
			if part == 0 || l.timeField(false) == nil {
				return nil, false
			}
			name := []string{"year", "month", "weekday", "hour"}[part-1]
			if name == "month" {
				p.assume("a month takes in that month of every year asked about")
			}
			return &grouping{field: l.timeField(false), part: name}, true
		},
		func() (*grouping, bool) { return p.nearestGrouping(q) },
		func() (*grouping, bool) { return p.zoneGrouping(q) },
		func() (*grouping, bool) { return p.foreignGrouping(q) })
}

func (p *parser) zoneGrouping(q *query) (*grouping, bool) {
	zones, ok := p.nounPhrase()
	if !ok || zones.layer == nil && zones.parts == nil {
		return nil, false
	}
	if zones.each = false; zones.layer != q.subject.layer {
		p.charge(1)
	}
	if zones.loose > 0 && zones.layer != q.subject.layer && slices.ContainsFunc(zones.conditions, func(c clause) bool { _, spatial := c.condition.(placement); return spatial }) {
		p.checkAttachment(q.subject, zones)
	}
	// Fixes belong to the vehicle that they name, wherever it is parked.
	if l := zones.layer; l != nil && l != q.subject.layer && l.geometry() == plan.Point && q.subject.geometry() == plan.Point && len(zones.conditions) == 0 && !p.mentions("nearest|closest|of (it|them)") {
		if key := l.keyField(); key != nil && l.names[key.keys[0]] == properName && q.subject.layer.fieldNamed(key.Name) != nil {
			return &grouping{field: q.subject.layer.fieldNamed(key.Name)}, true
		}
	}
	// "Each flood zone" means each class where the areas have no names but the noun is a field.
	if l := zones.layer; l != nil && l != q.subject.layer && !slices.ContainsFunc(l.describe().fields, func(f *field) bool { return f.use() == nameUse }) {
		for _, f := range l.fields {
			if f.use() == classUse && f.hasTerm(p.token(p.pos-1).word) {
				p.eat("type|class")
				p.assume("the areas of %s are merged by %s", l.name, f.Name)
				p.try(func() bool { return p.eat("{") && p.listsAll(f) && p.eat("}") })
				return &grouping{zones: zones, field: f}, true
			}
		}
	}
	return &grouping{zones: zones}, true
}

// listsAll reads a list of every value of a field, which narrows nothing.
func (p *parser) listsAll(f *field) bool {
	t, ok := p.values(f.layer, f)
	return ok && len(t.values) == f.profile().Distinct
}

// foreignGrouping reads a field of another layer, which a key or its areas link to the subject.
func (p *parser) foreignGrouping(q *query) (g *grouping, ok bool) {
	if p.next().functional() || p.reach(func() bool { _, own := p.field(q.subject.layer); return own }) > 0 && p.reach(func() bool { _, ok := p.head(q.subject.layer); return ok }) > 0 {
		return nil, false
	}
	for _, l := range p.searchable() {
		if l == q.subject.layer || l.geometry() != plan.Polygon && sharedKey(q.subject.layer, l) == nil {
			continue
		}
		if p.try(func() bool {
			f, found := p.field(l)
			g = &grouping{field: f, zones: &set{layer: l, headed: true}}
			return found && f.Type == plan.Text && (f.use() == placeUse || f.use() == classUse)
		}) {
			p.charge(2)
			p.assume("%s comes from %s", g.field.Name, l.name)
			return g, true
		}
	}
	return nil, false
}

// sharedKey gives a field that both layers have and that identifies each row of the second, or nil.
func sharedKey(from, to *layer) *field {
	if from == nil || to == nil || from.describe().typ.Kind != plan.Table && to.describe().typ.Kind != plan.Table {
		return nil
	}
	for _, f := range to.describe().fields {
		if theirs, ok := from.typ.Field(f.Name); ok && theirs.Type == f.Type && !isListed("id fid objectid", f.keys[0]) && f.identifies() {
			return f
		}
	}
	return nil
}

func (f *field) identifies() bool {
	return (f.Type == plan.Text || f.Type == plan.Integer || f.hasTerm("id objectid")) && f.profile().Rows > 0 && f.profile().Distinct == f.profile().Rows
}
